import { OPTIONS, tokensOf } from "./arguments.js";
import { findCommand, isOwnCommand, MODULES, optionsOf } from "./catalog.js";
import { UsageError } from "./exit.js";
import type { Command } from "./types.js";

/** A command line, with its command's name found. */
export interface Line {
  module?: string;
  verb?: string;
  /** The shared flags, such as `-R`, that precede the name. */
  leading: string[];
  /** The other arguments, without the name. */
  rest: string[];
  /** `--help` asks for the short page, and `hubkeep help` for the full one. */
  help?: "short" | "full";
}

const HELP_FLAG = /^(?:-h|--help)$/;

export function splitLine(args: readonly string[]): Line {
  const tokens = tokensOf(args, Object.values(OPTIONS));
  const words = tokens.filter((token) => token.kind === "positional");
  const helpWord = words[0]?.value === "help" ? words.shift() : undefined;
  const [first, second] = words;
  // `pulls.get`, as the library and the docs spell it, works too.
  const [module, dotted] = first?.value.split(/\.(.+)/) ?? [];
  const verbWord = dotted || isOwnCommand(module ?? "") ? undefined : second;
  const taken = [helpWord, first, verbWord].map((word) => word?.index);
  const start = first?.index ?? 0;
  const hasHelpFlag = tokens.some(
    (token) => token.kind === "option" && HELP_FLAG.test(args[token.index] ?? ""),
  );
  return {
    module,
    verb: dotted ?? verbWord?.value,
    leading: args.filter((_, index) => index < start && !taken.includes(index)),
    rest: args.filter((_, index) => index >= start && !taken.includes(index)),
    help: helpWord ? "full" : hasHelpFlag ? "short" : undefined,
  };
}

export const joinsOnlyReads = (name: string): string => `+ joins only reads. Run ${name} by itself.`;

/** The read that follows a `+`. It may repeat the program's name, as the headings of the output do. */
function lineAfterPlus(args: readonly string[]): Line {
  const line = splitLine(args[0] === "hubkeep" ? args.slice(1) : args);
  const { module, verb } = line;
  if (module === undefined || (verb === undefined && !isOwnCommand(module) && !MODULES.includes(module)))
    throw new UsageError(
      "A command must follow +. Quote a value that has spaces, and put -- before one that is a plus sign.",
    );
  if (isOwnCommand(module)) throw new UsageError(joinsOnlyReads(module));
  return line;
}

/** Only the command's own flags tell whether a `-h` is the value of one, as in `--match -h`. */
export function asksForHelp({ command, args }: { command: Command; args: string[] }): boolean {
  return tokensOf(args, optionsOf(command)).some(
    (token) => token.kind === "option" && (HELP_FLAG.test(token.rawName) || token.value === "--help"),
  );
}

/** The value of a command's own flag, when the flag stands too early, would be taken for the command's name. */
function refuseEarlyFlag({ module = "", verb = "", leading }: Line): void {
  const flag = leading.at(-1) ?? "";
  const isShared = Object.values(OPTIONS).some(({ name }) => flag === `--${name}`);
  if (/^--[\w-]+$/.test(flag) && !isShared && !MODULES.includes(module) && MODULES.includes(verb))
    throw new UsageError(`Put ${flag} after the name of the command that it is for.`);
}

/** The operations of a line, which `+` joins, each with its arguments. The first one's leading flags are for all. */
export function commandsIn(line: Line): { command: Command; args: string[] }[] {
  const { module = "", verb = "", leading, rest } = line;
  if (module === "+") throw new UsageError("+ must stand between two commands.");
  refuseEarlyFlag(line);
  const command = findCommand(module, verb);
  // Only the command's own flags tell whether a `+` is the value of one.
  const end = tokensOf(rest, optionsOf(command)).find(
    (token) => token.kind === "option-terminator" || (token.kind === "positional" && token.value === "+"),
  );
  if (end?.kind !== "positional") return [{ command, args: [...leading, ...rest] }];
  const next = lineAfterPlus(rest.slice(end.index + 1));
  if (next.help === "full" && line.help !== "full") throw new UsageError(joinsOnlyReads("help"));
  return [
    { command, args: [...leading, ...rest.slice(0, end.index)] },
    ...commandsIn({ ...next, help: line.help, leading, rest: [...next.leading, ...next.rest] }),
  ];
}
