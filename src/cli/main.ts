// Help and usage errors must be quick, so nothing that this file imports up front may load the library.
import { OPTIONS, readArguments } from "./arguments.js";
import { isOwnCommand, MODULES, OWN_COMMANDS, type OwnCommand, optionsOf } from "./catalog.js";
import { EXIT, UsageError } from "./exit.js";
import {
  commandHelp,
  generalHelp,
  moduleHelp,
  ownCommandHelp,
  shortCommandHelp,
  shortGeneralHelp,
} from "./help.js";
import { asksForHelp, commandsIn, splitLine } from "./line.js";
import { quote } from "./names.js";
import type { Io } from "./types.js";
import { version } from "./version.js";

const RUNNERS = {
  approve: async () => (await import("./approve.js")).approve,
  forget: async () => (await import("./forget.js")).forget,
  mcp: async () => (await import("./mcp.js")).serveMcp,
  doctor: async () => (await import("./doctor/doctor.js")).doctor,
};

/** Gives the exit code, or a text to print. */
async function dispatch(args: readonly string[], io: Io): Promise<number | string> {
  const line = splitLine(args);
  const { module, verb, leading, rest, help } = line;
  if (module === undefined) {
    if (help) return help === "full" ? generalHelp() : shortGeneralHelp();
    const parsed = readArguments(args, [OPTIONS.repo, OPTIONS.config, OPTIONS.version]);
    return parsed.values.has("version") ? version() : (await import("./overview.js")).overview(parsed, io);
  }
  if (isOwnCommand(module)) {
    const command: OwnCommand = OWN_COMMANDS[module];
    if (help) return ownCommandHelp(module, command);
    const parsed = readArguments([...leading, ...rest], command.options);
    const extra = parsed.words[command.argument ? 1 : 0];
    if (extra !== undefined)
      throw new UsageError(`${quote(extra)} is one argument too many. See hubkeep ${module} --help.`);
    return (await RUNNERS[module]())(parsed, io);
  }
  if (verb === undefined && MODULES.includes(module)) return moduleHelp(module);
  const operations = commandsIn(line);
  const pageOf = help === "full" ? commandHelp : shortCommandHelp;
  if (help === "full" || (help && operations.some(asksForHelp)))
    return operations.map(({ command }) => pageOf(command)).join("\n\n");
  const calls = operations.map(({ command, args }) => ({
    command,
    args: readArguments(args, optionsOf(command)),
  }));
  return (await import("./operation.js")).runCalls(calls, io);
}

/** Runs one command line, and gives its exit code. */
export async function main(args: readonly string[], io: Io): Promise<number> {
  try {
    const result = await dispatch(args, io);
    if (typeof result === "number") return result;
    io.stdout.write(`${result}\n`);
    return EXIT.done;
  } catch (error) {
    if (!(error instanceof UsageError)) return (await import("./output.js")).printFailure(error, io);
    if (args.includes("--json"))
      io.stdout.write(`${JSON.stringify({ error: { code: "invalid_input", message: error.message } })}\n`);
    io.stderr.write(`${error.message}\n`);
    return EXIT.usage;
  }
}
