import { OPTIONS, type Option } from "./arguments.js";
import { COMMANDS } from "./commands.generated.js";
import { UsageError } from "./exit.js";
import { commandName, fold, kebab, nearest, quote } from "./names.js";
import type { Command, Flag } from "./types.js";

/** A command that is no operation. */
export interface OwnCommand {
  argument?: string;
  description: string;
  options: Option[];
  examples: string[];
}

export const MCP_OPTIONS = {
  preset: {
    name: "preset",
    value: "NAME",
    repeats: true,
    help: "The operations to serve, such as review, read or all. Default core.",
  },
  style: {
    name: "style",
    value: "compact|full",
    help: "Two tools in all (the default), or one for each operation.",
  },
  approval: {
    name: "approval",
    value: "hubkeep|host",
    help: "With host, only the host's own prompt asks about a write, unless a guard finds something.",
  },
} satisfies Record<string, Option>;

export const WRITE_OPTION: Option = {
  name: "write",
  help: "Also send the writes, in a scratch repository, and clean up. It asks first.",
};

export const OWN_COMMANDS = {
  approve: {
    argument: "[ID]",
    description: "Show the writes that wait to a person at a terminal, and send those that they allow.",
    options: [OPTIONS.config],
    examples: ["approve", "approve 3f9a1c20be"],
  },
  forget: {
    description: 'Withdraw what "always" granted, and clear what the guards remember. For a person.',
    options: [OPTIONS.config],
    examples: ["forget"],
  },
  mcp: {
    description: "Run an MCP server on standard input and output.",
    options: [...Object.values(MCP_OPTIONS), OPTIONS.repo, OPTIONS.config],
    examples: ["mcp", "mcp --preset review -R acme/app"],
  },
  doctor: {
    argument: "[OWNER/NAME]",
    description: "Try every operation with your token and host, and report.",
    options: [WRITE_OPTION, OPTIONS.repo, OPTIONS.config],
    examples: ["doctor acme/app", "doctor you/scratch --write"],
  },
} satisfies Record<string, OwnCommand>;

export function isOwnCommand(name: string): name is keyof typeof OWN_COMMANDS {
  return Object.hasOwn(OWN_COMMANDS, name);
}

const moduleOf = ({ operation }: Command): string => operation.split(".")[0] as string;
export const verbOf = ({ operation }: Command): string => kebab(operation.split(".")[1] as string);

export const MODULES = [...new Set(COMMANDS.map(moduleOf))];

export function commandsOf(module: string): Command[] {
  return COMMANDS.filter((command) => moduleOf(command) === module);
}

/** What `gh` has taught people to type. These only steer a suggestion. */
const GH_WORDS = new Map(
  Object.entries({
    pr: "pulls",
    run: "ci",
    workflow: "ci",
    view: "get",
    show: "get",
    edit: "update",
    close: "update",
    review: "submit",
  }),
);

function suggestion(module: string, verb: string): string | undefined {
  const nearModule = GH_WORDS.get(module) ?? nearest(module, [...MODULES, ...Object.keys(OWN_COMMANDS)]);
  const own = commandsOf(nearModule ?? "");
  if (nearModule && (own.length === 0 || verb === "")) return nearModule;
  const [word, verbs] = verb === "" ? [module, []] : [verb, own.map(verbOf)];
  const meant = verbs.includes(word) ? word : (GH_WORDS.get(word) ?? word);
  const nearVerb = nearest(meant, verbs);
  if (nearVerb) return `${nearModule} ${nearVerb}`;
  // The verb may be right and the module wrong, as in `pulls checks`.
  const elsewhere = COMMANDS.filter((command) => verbOf(command) === meant);
  return elsewhere.length === 1 ? commandName((elsewhere[0] as Command).operation) : undefined;
}

export function findCommand(module: string, verb: string): Command {
  const command = COMMANDS.find(({ operation }) => fold(operation) === fold(`${module}.${verb}`));
  if (command) return command;
  const near = suggestion(module, verb);
  const verbs = commandsOf(module).map(verbOf);
  const listing =
    verbs.length > 0 ? `The verbs of ${module} are ${verbs.join(", ")}.` : "See hubkeep --help.";
  const advice = near && near !== module ? `Did you mean: hubkeep ${near}` : listing;
  throw new UsageError(`There is no command ${quote(`${module} ${verb}`.trim())}. ${advice}`);
}

const PLACEHOLDERS = {
  text: "TEXT",
  number: "N",
  list: "TEXT",
  pairs: "KEY=VALUE",
  json: "JSON",
  switch: undefined,
};

export function optionOf({ field, type, choices, help, required }: Flag): Option {
  if (field === "repo") return { ...OPTIONS.repo, help: help || OPTIONS.repo.help };
  const name = kebab(field);
  const repeats = type === "list" || type === "pairs" || type === "json";
  const notes = [help, required && "Required.", repeats && type !== "json" && "Repeat it for several."];
  return {
    name,
    value: choices?.join(type === "list" ? "," : "|") ?? PLACEHOLDERS[type],
    help: notes.filter(Boolean).join(" "),
    repeats,
    aliases: repeats ? [name.replace(/s$/, "")] : [],
  };
}

/** The twin of a flag, such as `--body-file`, for a value that is awkward to quote. */
export function fileOptionOf({ field, type }: Flag): Option | undefined {
  if (field === "repo" || (type !== "text" && type !== "json" && type !== "pairs")) return undefined;
  return { name: `${kebab(field)}-file`, value: "FILE", help: "" };
}

/** Where `base64` can stand for `content`, `--content-file` gives a file's exact bytes, text or not. */
export function takesAnyFile({ flags }: Command): boolean {
  return ["content", "base64"].every((name) => flags.some(({ field }) => field === name));
}

/** The flags that all operations of its kind share. */
export function sharedOptionsOf({ isWrite }: Command): Option[] {
  return [OPTIONS.json, OPTIONS.input, ...(isWrite ? [OPTIONS.dryRun, OPTIONS.callId] : []), OPTIONS.config];
}

/** `-R` is taken even where there is no repository, so that an alias can always pass it. */
export function optionsOf(command: Command): Option[] {
  const own = command.flags.flatMap((flag) => [optionOf(flag), fileOptionOf(flag) ?? []].flat());
  return [OPTIONS.repo, ...own, ...sharedOptionsOf(command)];
}
