import { parseArgs } from "node:util";
import { UsageError } from "./exit.js";
import { fold, nearest, quote } from "./names.js";
import type { Arguments } from "./types.js";

/** A flag that a command takes. */
export interface Option {
  /** Without its dashes. */
  name: string;
  /** How help shows its value. A switch has none. */
  value?: string;
  help: string;
  short?: string;
  repeats?: boolean;
  /** Other spellings, such as `label` for `labels`. */
  aliases?: string[];
}

export const OPTIONS = {
  repo: {
    name: "repo",
    short: "R",
    value: "OWNER/NAME",
    help: "Default: GITHUB_REPOSITORY, or the clone's remote.",
  },
  json: { name: "json", help: "Print the data as JSON." },
  input: { name: "input", value: "JSON|FILE|-", help: "Fields as one JSON object." },
  dryRun: { name: "dry-run", help: "Show a write's preview, and send nothing." },
  callId: {
    name: "call-id",
    value: "ID",
    help: "Write at most once under this id, however often it is run.",
  },
  config: {
    name: "config",
    value: "FILE",
    help: "Default: HUBKEEP_CONFIG, or ~/.config/hubkeep/config.json.",
  },
  help: { name: "help", short: "h", help: "Show the short help." },
  version: { name: "version", short: "v", help: "Show the version." },
} satisfies Record<string, Option>;

/** A flag, unlike the text `- item` or `--- a/file`. */
const LOOKS_LIKE_FLAG = /^--[a-z][\w-]*(?:=|$)/i;

function finder(options: readonly Option[]): (spelling: string) => Option | undefined {
  const byName = new Map([
    ...options.flatMap((option) => (option.aliases ?? []).map((alias) => [fold(alias), option] as const)),
    ...options.map((option) => [fold(option.name), option] as const),
  ]);
  return (spelling) => byName.get(fold(spelling));
}

export function tokensOf(args: readonly string[], options: readonly Option[]) {
  const find = finder(options);
  const typeOf = ({ value }: Option): "string" | "boolean" => (value ? "string" : "boolean");
  // The parser must know which flags take a value, under whichever spelling was typed.
  const typed = args.flatMap((arg) => {
    const spelling = /^--([^=]+)/.exec(arg)?.[1] ?? "";
    const option = find(spelling);
    return option ? [[spelling, { type: typeOf(option) }] as const] : [];
  });
  const declared = options.map(
    (option) =>
      [option.name, { type: typeOf(option), ...(option.short && { short: option.short }) }] as const,
  );
  const config = Object.fromEntries([...typed, ...declared]);
  return parseArgs({ args: [...args], options: config, strict: false, tokens: true }).tokens;
}

/** The short flags that `gh` has taught people to type. These only steer a suggestion. */
const GH_FLAGS = new Map(
  Object.entries({
    a: "assignee",
    b: "body",
    B: "base",
    F: "body-file",
    H: "head",
    l: "label",
    L: "limit",
    s: "state",
    t: "title",
  }),
);

function unknownFlag(typed: string, options: readonly Option[]): UsageError {
  const name = typed.replace(/^-+/, "");
  const names = options.map((option) => option.name);
  const near = nearest(GH_FLAGS.get(name) ?? name, names);
  const advice = near
    ? `Did you mean --${near}?`
    : "See --help. Put -- before an argument that starts with a dash.";
  return new UsageError(`There is no flag ${quote(typed)}. ${advice}`);
}

/** Reads a command line strictly: what it cannot place is an error, never dropped. */
export function readArguments(args: readonly string[], options: readonly Option[]): Arguments {
  const find = finder(options);
  const parsed: Arguments = { words: [], values: new Map() };
  let takenUpTo = -1;
  for (const token of tokensOf(args, options)) {
    if (token.kind === "positional" && token.index > takenUpTo) parsed.words.push(token.value);
    if (token.kind !== "option") continue;
    const negated = token.value === undefined ? find(/^no-(.+)/.exec(token.name)?.[1] ?? "") : undefined;
    const option = find(token.name) ?? (negated?.value ? undefined : negated);
    if (!option) throw unknownFlag((args[token.index] as string).replace(/=.*/s, ""), options);

    const flag = `--${option.name}`;
    const next = option.value || token.value !== undefined ? "" : (args[token.index + 1] ?? "");
    if (option === OPTIONS.json && /^[a-z]+(?:,[a-z]+)+$/i.test(next))
      throw new UsageError("--json takes no list of fields: it prints them all.");
    // As a main argument, the `false` of `--draft false` would be the title of a draft.
    const spelledOut = option !== negated && /^(?:true|false)$/i.test(next) ? next : undefined;
    if (spelledOut) takenUpTo = token.index + 1;
    const value = option.value
      ? token.value
      : ((token.value ?? spelledOut)?.toLowerCase() ?? String(option !== negated));
    if (value === undefined || (token.inlineValue === false && LOOKS_LIKE_FLAG.test(value)))
      throw new UsageError(`${flag} needs a value: ${flag} ${option.value}`);
    // Most often a variable that is not set. Taking it as "not given" would fall back to a default, such as another repository.
    if (value.trim() === "")
      throw new UsageError(
        `${flag} is empty. Give it a value, or leave it out.${option.name === "body" ? ` To clear it, give --input '{"body": ""}'.` : ""}`,
      );
    if (!option.value && value !== "true" && value !== "false")
      throw new UsageError(`${flag} takes no value but true or false.`);
    const earlier = parsed.values.get(option.name) ?? [];
    if (!option.repeats && earlier.some((one) => one !== value))
      throw new UsageError(`${flag} is given twice, with different values.`);
    parsed.values.set(option.name, option.repeats ? [...earlier, value] : [value]);
  }
  return parsed;
}

export function textOf({ values }: Arguments, { name }: Option): string | undefined {
  return values.get(name)?.[0];
}

export function isOn(args: Arguments, option: Option): boolean {
  return textOf(args, option) === "true";
}
