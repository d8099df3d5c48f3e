// A model pays for each word of `--help` on every turn, so those pages are terse. `hubkeep help` has the full ones.
import { OPTIONS, type Option } from "./arguments.js";
import {
  commandsOf,
  MODULES,
  OWN_COMMANDS,
  type OwnCommand,
  optionOf,
  sharedOptionsOf,
  takesAnyFile,
  verbOf,
} from "./catalog.js";
import { commandName, kebab } from "./names.js";
import type { Command, Flag } from "./types.js";

/** A longer first column, such as a list of choices, would push every other row's text away. */
const WIDEST_COLUMN = 30;

const USAGE = "Usage: hubkeep MODULE VERB [ARG] [FLAGS]";

type Part = string | false | undefined;
const joined = (parts: readonly Part[], between: string): string => parts.filter(Boolean).join(between);

function columns(rows: readonly (readonly [string, string])[]): string {
  const width = Math.max(0, ...rows.map(([name]) => name.length).filter((length) => length <= WIDEST_COLUMN));
  return rows.map(([name, text]) => `  ${name.padEnd(width)}  ${text}`.trimEnd()).join("\n");
}

function spelling({ name, short, value }: Option): string {
  return joined([short && `-${short},`, `--${name}`, value], " ");
}

function flagRows(options: readonly Option[]): string {
  return `Flags:\n${columns(options.map((option) => [spelling(option), option.help]))}`;
}

function examples(lines: readonly string[]): string {
  return `Examples:\n${lines.map((line) => `  hubkeep ${line}`).join("\n")}`;
}

function exampleOf({ operation, example }: Command): string {
  return joined([commandName(operation), example], " ");
}

const verbsOf = (module: string): string => commandsOf(module).map(verbOf).join(" ");

export function shortGeneralHelp(): string {
  return [
    `${USAGE} [-R owner/name]`,
    "",
    ...MODULES.map((module) => `${module}: ${verbsOf(module)}`),
    "",
    `Other commands: ${Object.keys(OWN_COMMANDS).join(" ")}`,
    "",
    "Lists give totals, and --show adds columns. + joins reads:",
    "hubkeep pulls list --show checks + issues get 7",
    "Each command takes --help. Shared flags, sign-in, exit codes: hubkeep help",
  ].join("\n");
}

export function generalHelp(): string {
  const own = Object.entries<OwnCommand>(OWN_COMMANDS).map(
    ([name, { argument, description }]) => [joined([name, argument], " "), description] as const,
  );
  return [
    "Safe, cheap GitHub access for agents and people.",
    `${USAGE} [+ MODULE VERB …]`,
    columns(MODULES.map((module) => [module, verbsOf(module)])),
    columns([...own, ["help COMMAND", "Explain each flag of a command, and what its token needs."]]),
    flagRows(Object.values(OPTIONS)),
    "Any text or JSON can come from a file, or with - from standard input: --body-file FILE.\nReads joined by + run at once. Each has its own flags, but -R before the first is for all.",
    examples([
      "pulls diff 7",
      "ci failures https://github.com/acme/app/pull/7",
      "issues comment 12 --body-file reply.md",
      "-R acme/app pulls list --state merged + releases get",
    ]),
    "It signs in with GH_TOKEN or GITHUB_TOKEN, or else through gh.\nExit codes: 0 done, 1 failed, 2 wrong usage, 3 waiting for approval.",
  ].join("\n\n");
}

export function moduleHelp(module: string): string {
  const commands = commandsOf(module);
  return [
    USAGE.replace("MODULE", module),
    columns(commands.map((command) => [verbOf(command), command.description])),
    examples(commands.map(exampleOf)),
  ].join("\n\n");
}

const placeholderOf = ({ field }: Flag): string =>
  field === "repo" ? OPTIONS.repo.value : kebab(field).toUpperCase();

/** Such as `Usage: hubkeep files read [PATHS...]`. */
function usageOf({ operation, main, flags }: Command): string {
  const flag = flags.find(({ field }) => field === main);
  const takesNumbers = flags.some(({ field }) => field === "numbers");
  const name =
    flag &&
    (flag.choices?.join("|") ?? placeholderOf(flag)) + (flag.type === "list" || takesNumbers ? "..." : "");
  const argument = name && (flag.required || takesNumbers ? name : `[${name}]`);
  return joined(["Usage: hubkeep", commandName(operation), argument], " ");
}

/** Names the twin of the flag whose value is most likely to be long. */
function fileNote(command: Command): Part {
  if (takesAnyFile(command)) return "--content-file FILE (any bytes; - is standard input)";
  const long = command.flags.find(
    ({ field, type }) => type === "json" || field === "body" || field === "message",
  );
  return long && `--${kebab(long.field)}-file FILE (- is standard input; likewise for any text or JSON)`;
}

function shortFlagLine(flag: Flag, isMain: boolean): Part {
  // The main page has `-R`, a clipped output names its `--cursor`, and the usage line stands for `--numbers`.
  if (["repo", "cursor", "numbers"].includes(flag.field)) return undefined;
  if (isMain) return flag.hint && `${placeholderOf(flag)} (${flag.hint})`;
  const repeats = (flag.type === "list" && !flag.choices) || flag.type === "pairs";
  const notes = joined([flag.required && "required", flag.hint, repeats && "repeatable"], "; ");
  return joined([spelling(optionOf(flag)), notes && `(${notes})`], " ");
}

export function shortCommandHelp(command: Command): string {
  const { description, main, flags, isWrite } = command;
  return joined(
    [
      usageOf(command),
      description,
      ...flags.map((flag) => shortFlagLine(flag, flag.field === main)),
      fileNote(command),
      isWrite && "--dry-run (preview only)",
      `Example: hubkeep ${exampleOf(command)}`,
      `More: hubkeep help ${commandName(command.operation)}`,
    ],
    "\n",
  );
}

export function commandHelp(command: Command): string {
  const { description, details, flags, token } = command;
  return joined(
    [
      `${usageOf(command)} [FLAGS]`,
      joined([description, details], " "),
      joined([flagRows([...flags.map(optionOf), ...sharedOptionsOf(command)]), fileNote(command)], "\n  "),
      examples([exampleOf(command)]),
      token && `The token needs: ${token}`,
    ],
    "\n\n",
  );
}

export function ownCommandHelp(name: string, command: OwnCommand): string {
  return [
    joined(["Usage: hubkeep", name, command.argument, "[FLAGS]"], " "),
    command.description,
    flagRows(command.options),
    examples(command.examples),
  ].join("\n\n");
}
