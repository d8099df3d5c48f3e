import { invalidInput, quoted } from "../core/errors.js";
import { hasWrittenOutBreaks, WRITTEN_OUT_BREAKS } from "../core/written-out-breaks.js";
import { STOP_ADVICE } from "../permissions/language.js";
import { Arguments, type Program, readArguments } from "./flags.js";
import { WORKFLOW_COMMANDS } from "./gh-actions.js";
import { ISSUES } from "./gh-issues.js";
import { PULLS } from "./gh-pulls.js";
import { RELEASES } from "./gh-releases.js";
import { REPOS } from "./gh-repos.js";
import { SEARCHES } from "./gh-search.js";
import { DISCARDS } from "./git-discards.js";
import { FETCHES } from "./git-fetch.js";
import { LOCAL_GIT } from "./git-local.js";
import { PUSH } from "./git-push.js";
import { HELP, helpArguments } from "./help.js";
import { unsupported } from "./refusal.js";
import type { Subcommand, Subcommands } from "./types.js";
import { readLine } from "./words.js";

export const TABLES: Record<Program, Subcommands> = {
  gh: { ...ISSUES, ...PULLS, ...RELEASES, ...SEARCHES, ...WORKFLOW_COMMANDS, ...REPOS },
  git: { ...LOCAL_GIT, ...DISCARDS, ...FETCHES, push: PUSH },
};

/** gh's own second names for subcommands, which no user's alias can take over. */
const GH_SYNONYMS = new Map([
  ["ls", "list"],
  ["new", "create"],
  ["co", "checkout"],
]);

/** gh's jq can read the environment, and so gh's token. */
const JQ_ENVIRONMENT = /\$\s*ENV|\b(?:env|import|include)\b/;

export interface Command {
  line: string;
  program: Program;
  args: string[];
  /** Such as `gh pr merge`. */
  name: string;
  subcommand: Subcommand;
  given: Arguments;
}

/** gh also takes -R before and between the words of a subcommand. */
function splitGh(args: string[]): [path: string[], rest: string[]] {
  const path: string[] = [];
  const early: string[] = [];
  let next = 0;
  while (path.length < 2 && next < args.length) {
    const word = args[next++] as string;
    if (word === "-R" || word === "--repo") early.push(word, args[next++] ?? "");
    else if (/^-R.|^--repo=/.test(word)) early.push(word);
    else path.push(path.length === 1 ? (GH_SYNONYMS.get(word) ?? word) : word);
  }
  return [path, [...early, ...args.slice(next)]];
}

function splitGit(args: string[]): [path: string[], rest: string[]] {
  const words = args.slice(args[0] === "--no-pager" || args[0] === "-P" ? 1 : 0);
  const length =
    /^(?:stash|remote|reflog|worktree)$/.test(words[0] ?? "") && /^[^-]/.test(words[1] ?? "") ? 2 : 1;
  return [words.slice(0, length), words.slice(length)];
}

/** The flags whose value people will read. Neither program turns a `\n` in one into a line break. */
const PROSE_FLAGS = ["body", "comment", "message", "notes"];

/** Turns `--body-file -` and its kin into the flag that takes the text itself. */
function withInput(program: Program, args: string[], input: string): string[] {
  const isSeparate = (word: string, index: number): boolean =>
    /^(?:-F|--(?:body-|notes-)?file)$/.test(word) && args[index + 1] === "-";
  const at = args.findIndex(
    (word, index) => isSeparate(word, index) || /^(?:-F|--(?:body-|notes-)?file=)-$/.test(word),
  );
  if (at < 0) throw unsupported("A heredoc that no flag reads", "Add --body-file - or -F -.");
  const flag = program === "git" ? "message" : splitGh(args)[0][0] === "release" ? "notes" : "body";
  return args.toSpliced(at, isSeparate(args[at] as string, at) ? 2 : 1, `--${flag}=${input}`);
}

/** A gh command's arguments with some flags set, or removed if undefined, and perhaps another first operand. */
export function withFlags(
  { name, given }: Command,
  changes: Record<string, string | undefined>,
  operand = given.operands[0],
): string[] {
  const kept = given.flags.filter((flag) => !(flag.name in changes));
  const flags = [...kept, ...Object.entries(changes).map(([name, value]) => ({ name, value }))];
  return [
    ...name.split(" ").slice(1),
    ...flags.flatMap(({ name, value }) => (value === undefined ? [] : `--${name}=${value}`)),
    ...(operand === undefined ? [] : ["--", operand, ...given.operands.slice(1)]),
  ];
}

/** Reads a line as far as its words alone tell. It does no I/O. */
export async function parseCommand(line: string, { isForShell = true } = {}): Promise<Command> {
  const { words, input } = await readLine(line, isForShell);
  const [program = "", ...typed] = words;
  if (program !== "gh" && program !== "git") {
    throw unsupported(
      `A command that starts with ${quoted(program)}`,
      `Only gh and git can run. ${STOP_ADVICE}`,
    );
  }
  const args = input === undefined ? typed : withInput(program, typed, input);
  const help = helpArguments(program, args, TABLES[program]);
  if (help)
    return { line, program, args: help, name: `${program} help`, subcommand: HELP, given: new Arguments() };
  const [path, rest] = program === "gh" ? splitGh(args) : splitGit(args);
  const key = path.join(" ");
  const name = `${program} ${key}`.trim();
  // A word with a space in it is no subcommand, but could be an alias.
  const isKnown = Object.hasOwn(TABLES[program], key) && !path.some((word) => word.includes(" "));
  if (!isKnown) throw unsupported(quoted(name));

  const subcommand = TABLES[program][key] as Subcommand;
  const given = readArguments(program, name, subcommand.flags, rest);
  const [fewest, most] = subcommand.operands ?? [0, Number.POSITIVE_INFINITY];
  const { length } = given.operands;
  if (length < fewest || length > most) {
    const expected = fewest === most ? most : `${fewest} to ${most}`;
    throw unsupported(`${name} with ${length} operands`, `It takes ${expected}, beside its flags.`);
  }
  if (given.all("jq").some((expression) => JQ_ENVIRONMENT.test(expression))) {
    throw unsupported("A --jq expression that mentions env, import or include", "Leave --jq out.");
  }
  for (const flag of subcommand.kind === "read" ? [] : PROSE_FLAGS) {
    if (given.all(flag).some(hasWrittenOutBreaks)) throw invalidInput(`--${flag} ${WRITTEN_OUT_BREAKS}.`);
  }
  return { line, program, args, name, subcommand, given };
}
