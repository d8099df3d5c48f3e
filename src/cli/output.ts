import { explainError, GitHubError } from "hubkeep";
import type { Vocabulary } from "hubkeep/define";
import { EXIT } from "./exit.js";
import { commandName, kebab, shellWord } from "./names.js";
import type { Io } from "./types.js";

/** What reaches the library from elsewhere than a flag of that name. */
const NOT_FLAGS = new Map(
  Object.entries({
    url: "the URL",
    defaultRepo: "the repository (-R or GITHUB_REPOSITORY)",
    conversationId: "HUBKEEP_CONVERSATION",
  }),
);

export const FLAG_NAMES: Vocabulary = {
  field([first = "", ...inner]) {
    const name = NOT_FLAGS.get(String(first)) ?? `--${kebab(String(first))}`;
    return name + inner.map((key) => (typeof key === "number" ? `[${key}]` : `.${key}`)).join("");
  },
  operation: (name) => `hubkeep ${commandName(name)}`,
};

/** The library's advice, where a command line has another way to follow it. */
const ADVICE: [RegExp, string][] = [
  [
    /(could be one label or several;) give a list/g,
    `$1 repeat the flag, or give a JSON list such as '["a, b"]'`,
  ],
  [/--repo: is required, as "owner\/name"/, "$&, outside a clone"],
  [
    /Check the folder and its disk\./,
    "Check the folder and its disk, or set XDG_STATE_HOME to a folder that can be written.",
  ],
  [/Install it \(`brew install gh`.*set ghPath\./, "Set GH_TOKEN, or install gh and sign in."],
];

export function describeFailure(error: GitHubError): string {
  return ADVICE.reduce((text, [from, to]) => text.replace(from, to), explainError(error, FLAG_NAMES));
}

/** Prints a `GitHubError` and gives its exit code. Anything else is a bug, and is thrown on with its stack. */
export function printFailure(error: unknown, io: Io): number {
  if (!(error instanceof GitHubError)) throw error;
  io.stderr.write(`${describeFailure(error)}\n`);
  return error.code === "invalid_input" ? EXIT.usage : EXIT.failed;
}

export function printJson(data: unknown, io: Io): void {
  // An error's message is not among its enumerable keys.
  const withMessages = (_key: string, value: unknown): unknown =>
    value instanceof GitHubError ? { ...value, name: undefined, message: value.message } : value;
  io.stdout.write(`${JSON.stringify(data ?? null, withMessages)}\n`);
}

const CONTINUATION = /^(\[clipped[^\]\n]*\] [^\n]*? repeat with) (\w+: [^\n]*)$/gm;
const FIELD = /(\w+): ("[^"]*"|\[[\d,]*\]|\d+)(?: and)?/g;

/**
 * Words a page's `repeat with cursor: "…"` as a flag.
 * @param hasSeveral Each of several items can end in such a line. Otherwise only the last line is ours.
 */
export function withFlagsToContinue(output: string, hasSeveral: boolean): string {
  const asFlag = (_: string, field: string, json: string): string =>
    `${field === "numbers" ? "only " : ""}--${kebab(field)} ${shellWord(String(JSON.parse(json)))}`;
  return output.replace(CONTINUATION, (line: string, start: string, fields: string, at: number) =>
    hasSeveral || at + line.length === output.length ? `${start} ${fields.replace(FIELD, asFlag)}` : line,
  );
}
