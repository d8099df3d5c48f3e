import { GitHubError, invalidInput, quoted } from "../core/errors.js";
import { heredocAt } from "./heredoc.js";
import { unsupported } from "./refusal.js";
import { MAX_ARGUMENT_BYTES } from "./run-program.js";

const QUOTE_IT = "Run one plain command at a time, and put text in single quotes.";

/** An escape or a quoted run. The closing quote is optional, so that an open one is scanned only once. */
const QUOTING = /\\[\s\S]|\$'(?:[^\\']|\\[\s\S])*(')?|'[^']*(')?|"(?:[^\\"]|\\[\s\S])*(")?/g;
const ESCAPE = /\\[\s\S]/g;
/** An interactive bash expands `!` from its history, in double quotes too. */
const HISTORY = /![^ \t=]/;
const HISTORY_IN_DOUBLE_QUOTES = /![^ \t\n="]/;
/** Braces around neither a comma nor `..` are text, as in `stash@{0}`. */
const REVISION_BRACES = /(?<=[@^])\{[\w-]*\}/g;
const SPECIAL = /[|&;<>()`$\\*?[\]{}]|(?![\t])\p{Cc}|(?<=^|[ \t])#|(?<=^|[ \t=:])~/u;

function shellSyntax(found: string): GitHubError {
  return unsupported(`Shell syntax (${quoted(found)})`, QUOTE_IT);
}

/** Stands one plain letter in for a quoted run, provided that bash would expand nothing in it. A live `!` stays. */
function mask(run: string, ...closingQuotes: unknown[]): string {
  if (run.startsWith("\\")) return run === "\\\n" ? "" : "x";
  if (!closingQuotes.slice(0, 3).some(Boolean)) throw unsupported("A quote that is never closed", QUOTE_IT);
  const live = run.startsWith('"') ? run.replace(ESCAPE, "x") : "";
  const found = run.startsWith("$")
    ? run.match(ESCAPE)?.find((one) => !/[nrt\\'"]/.test(one.charAt(1)))
    : /[$`]/.exec(live)?.[0];
  if (found) throw shellSyntax(found);
  return HISTORY_IN_DOUBLE_QUOTES.test(live) ? "!x" : "x";
}

/** The same line with each heredoc argument in single quotes, and without the heredoc that is its standard input. */
function withoutHeredocs(line: string, isForShell: boolean): { plain: string; input?: string } {
  const scanner = new RegExp(`<<|${QUOTING.source}`, "g");
  let plain = "";
  let copied = 0;
  for (let found = scanner.exec(line); found; found = scanner.exec(line)) {
    if (!/^(?:<<|"\$\()/.test(found[0])) continue;
    const heredoc = heredocAt(line, found.index, isForShell);
    // What is left here is refused as shell syntax.
    if (!heredoc) break;
    plain += line.slice(copied, found.index);
    if (heredoc.isInput) return { plain, input: heredoc.text };
    plain += `'${heredoc.text.replaceAll("'", "'\\''")}'`;
    copied = scanner.lastIndex = heredoc.end;
  }
  return { plain: plain + line.slice(copied) };
}

/**
 * The words and the standard input that bash would pass to a program. A line on which bash would do anything else is
 * refused.
 * @param isForShell False when we run the words ourselves, so that there is no history for `!` to recall.
 */
export async function readLine(
  line: string,
  isForShell = true,
): Promise<{ words: string[]; input?: string }> {
  if (typeof line !== "string" || line.trim() === "") throw invalidInput("command: is required");
  if (Buffer.byteLength(line) > MAX_ARGUMENT_BYTES) {
    throw new GitHubError("too_large", `A command has at most ${MAX_ARGUMENT_BYTES} bytes. Use --body-file.`);
  }
  if (line.includes("\0") || !line.isWellFormed()) {
    throw invalidInput("command: it holds a NUL or half of a surrogate pair, which no program can be given.");
  }
  const { plain, input } = withoutHeredocs(line, isForShell);
  return { words: await splitWords(plain, isForShell), input };
}

export async function splitWords(line: string, isForShell = true): Promise<string[]> {
  // Only what is known to be inert reaches the parser, so that a gap in its grammar cannot hide an expansion.
  const bare = line
    .replace(QUOTING, mask)
    .replace(REVISION_BRACES, "x")
    .replace(/^[ \t\n]+|(?<![ \t\n])[ \t\n]+$/g, "");
  const special = SPECIAL.exec(bare);
  if (special) throw shellSyntax(special[0]);
  if (isForShell && HISTORY.test(bare)) throw shellSyntax("!");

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
