import { OPTIONS, readArguments } from "./arguments.js";
import { UsageError } from "./exit.js";
import { inputOf } from "./input.js";
import { joinsOnlyReads } from "./line.js";
import { commandName } from "./names.js";
import type { Arguments, Call, Io } from "./types.js";

/** What a command line asks of one tool. */
interface Order {
  operations: string[];
  isWrite: boolean;
  /** Holds the flags that are for the whole line. */
  args: Arguments;
  input: Record<string, unknown>;
  /** How many of the operations name their repository. */
  namingRepo: number;
}

async function joinedOrder(calls: readonly Call[], io: Io): Promise<Order> {
  // A host that lets an agent run whatever starts with `hubkeep issues` must not thereby let it merge.
  const write = calls.find(({ command }) => command.isWrite);
  if (write) throw new UsageError(joinsOnlyReads(commandName(write.command.operation)));
  const forAll = [OPTIONS.json, OPTIONS.config];
  const given = calls.flatMap(({ args }) =>
    forAll.flatMap(({ name }) => args.values.get(name)?.map((value) => `--${name}=${value}`) ?? []),
  );
  const reads: { op: string; args: object }[] = [];
  // In turn, since two may ask for standard input.
  for (const { command, args } of calls)
    reads.push({ op: command.operation, args: await inputOf(command, args, io) });
  return {
    operations: reads.map(({ op }) => op),
    isWrite: false,
    args: readArguments(given, forAll),
    input: { calls: reads },
    namingRepo: reads.filter(({ args }) => "repo" in args).length,
  };
}

/** One operation goes to its own tool. Several go to the compact tool, whose reads run at once and share one page. */
export async function orderOf(calls: readonly Call[], io: Io): Promise<Order> {
  if (calls.length > 1) return joinedOrder(calls, io);
  const [{ command, args }] = calls as [Call];
  const input = await inputOf(command, args, io);
  return {
    operations: [command.operation],
    isWrite: command.isWrite,
    args,
    input,
    namingRepo: Number("repo" in input),
  };
}
