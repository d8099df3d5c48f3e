import { GitHubError, invalidInput, quoted } from "../../core/errors.js";
import { unsupported } from "./refusal.js";

/** Room for GitHub's longest body, and under the 128 KiB that Linux allows one argument. */
const MAX_COMMAND_BYTES = 120_000;

const QUOTE_IT = "Run one plain command at a time, and put text in single quotes.";

/** An escape or a quoted run. The closing quote is optional, so that an open one is scanned only once. */
const QUOTING = /\\[\s\S]|\$'(?:[^\\']|\\[\s\S])*(')?|'[^']*(')?|"(?:[^\\"]|\\[\s\S])*(")?/g;
const ESCAPE = /\\[\s\S]/g;
/** An interactive bash expands `!` from its history, in double quotes too. */
const EXPANDS_IN_DOUBLE_QUOTES = /[$`]|![^ \t\n="]/;
/** Braces around neither a comma nor `..` are text, as in `stash@{0}`. */
const REVISION_BRACES = /(?<=[@^])\{[\w-]*\}/g;
const SPECIAL = /[|&;<>()`$\\*?[\]{}]|(?![\t])\p{Cc}|![^ \t=]|(?<=^|[ \t])#|(?<=^|[ \t=:])~/u;

function shellSyntax(found: string): GitHubError {
  return unsupported(`Shell syntax (${quoted(found)})`, QUOTE_IT);
}

/** Stands one plain letter in for a quoted run, provided that bash would expand nothing in it. */
function mask(run: string, ...closingQuotes: unknown[]): string {
  if (run.startsWith("\\")) return run === "\\\n" ? "" : "x";
  if (!closingQuotes.slice(0, 3).some(Boolean)) throw unsupported("A quote that is never closed", QUOTE_IT);
  const found = run.startsWith('"')
    ? EXPANDS_IN_DOUBLE_QUOTES.exec(run.replace(ESCAPE, "x"))?.[0]
    : run.startsWith("$") && run.match(ESCAPE)?.find((one) => !/[nrt\\'"]/.test(one.charAt(1)));
  if (found) throw shellSyntax(found);
  return "x";
}

/** The words that bash would pass to a program. A line on which bash would do anything else is refused. */
export async function splitWords(line: string): Promise<string[]> {
  if (typeof line !== "string" || line.trim() === "") throw invalidInput("command: is required");
  if (Buffer.byteLength(line) > MAX_COMMAND_BYTES) {
    throw new GitHubError("too_large", `A command has at most ${MAX_COMMAND_BYTES} bytes. Use --body-file.`);
  }
  if (line.includes("\0") || !line.isWellFormed()) {
    throw invalidInput("command: it holds a NUL or half of a surrogate pair, which no program can be given.");
  }
  // Only what is known to be inert reaches the parser, so that a gap in its grammar cannot hide an expansion.
  const bare = line.replace(QUOTING, mask).replace(REVISION_BRACES, "x");
  const special = SPECIAL.exec(bare.replace(/^[ \t\n]+|(?<![ \t\n])[ \t\n]+$/g, ""));
  if (special) throw shellSyntax(special[0]);

  const { parse } = await import("unbash");
  const { commands, errors } = parse(line);
  const command = commands.length === 1 && !errors?.length ? commands[0]?.command : undefined;
  const parts =
    command?.type === "Command" ? [...command.prefix, command.name, ...command.suffix] : [undefined];
  return parts.map((part) => {
    if (part?.type === "Word") return part.value;
    throw unsupported("Anything but a program and its arguments, such as an environment prefix,", QUOTE_IT);
  });
}
