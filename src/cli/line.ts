import { OPTIONS, tokensOf } from "./arguments.js";
import { findCommand, isOwnCommand, optionsOf } from "./catalog.js";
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
    (token) => token.kind === "option" && /^(?:-h|--help)$/.test(args[token.index] ?? ""),
  );
  return {
    module,
    verb: dotted ?? verbWord?.value,
    leading: args.filter((_, index) => index < start && !taken.includes(index)),
    rest: args.filter((_, index) => index >= start && !taken.includes(index)),
    help: helpWord ? "full" : hasHelpFlag ? "short" : undefined,
  };
}

/** The operations of a line, which `+` joins, each with its arguments. The first one's leading flags are for all. */
export function commandsIn({
  module = "",
  verb = "",
  leading,
  rest,
}: Line): { command: Command; args: string[] }[] {
  const command = findCommand(module, verb);
  // Only the command's own flags tell whether a `+` is the value of one.
  const end = tokensOf(rest, optionsOf(command)).find(
    (token) => token.kind === "option-terminator" || (token.kind === "positional" && token.value === "+"),
  );
  if (end?.kind !== "positional") return [{ command, args: [...leading, ...rest] }];
  const next = splitLine(rest.slice(end.index + 1));
  if (next.module === undefined)
    throw new UsageError("A command must follow +. Put -- before an argument that is a plus sign.");
  return [
    { command, args: [...leading, ...rest.slice(0, end.index)] },
    ...commandsIn({ ...next, leading, rest: [...next.leading, ...next.rest] }),
  ];
}
