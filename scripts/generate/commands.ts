import * as z from "zod";
import { kebab, shellWord } from "../../src/cli/names.js";
import type { Command, Flag } from "../../src/cli/types.js";
import type { NamedOperation } from "../../src/define/named.js";
import type { JsonSchema } from "../../src/index.js";
import { operations } from "../../src/operations/registry.js";
import { asJson, SCENARIOS } from "../../src/testing/scenarios/index.js";
import type { Some } from "../../src/testing/scenarios/types.js";
import { usualFieldsOf } from "../../src/tools/operation-fields.js";
import { published } from "../../src/tools/schema.js";
import type { ObjectSchema } from "../../src/tools/types.js";

/** Where no field is required, the first of these is the main argument. */
const USUAL_SUBJECTS = ["number", "paths", "path", "pr", "tag", "ref", "branch", "owner", "repo"];
const SUBJECTS_OF_A_LIST = ["owner", "repo"];
/** For what only the tools have, or what a command gives in another way. */
const OWN_HELP: Record<string, string> = {
  cursor: "From the last line of the page before.",
  numbers: "Several items at once. They can also be the main arguments.",
};

/** What a column of `--show` answers, where its name does not say. */
const COLUMN_HINTS: Record<string, string> = {
  comments: "count, last author",
  pulls: "linked",
  review: "marks yours",
  files: "also those changed most often",
  failures: "their failed jobs",
};

/** Fills a scenario's sample with values that read well in help. */
const SOME: Omit<Some, "of"> = {
  pick: (first) => first,
  rarely: (usual) => usual,
  text: () => "Some text",
  limit: () => 10,
  owner: () => "acme",
  search: () => ({ query: "retry timeout" }),
  issue: () => 12,
  pull: () => 7,
  openPull: () => ({ number: 7, expectedHead: "88a17eb020" }),
  thread: () => ({ number: 7, thread: "PRRT_kwDOAbc" }),
  branch: () => "fix-retry",
  newBranch: () => "fix-retry",
  ref: () => "main",
  range: () => ({ base: "v1.0.0", head: "main" }),
  tag: () => "v1.0.0",
  newTag: () => "v1.1.0",
  path: () => "src/retry.ts",
  workflow: () => "ci.yml",
  run: () => 8675309,
  job: () => 2468013,
};

/** In place of what the scenarios chose for the sake of the tests. */
const BETTER_VALUES: Record<string, unknown> = {
  title: "Retry failed uploads",
  pattern: "retry",
  timeoutMs: 600_000,
};

/** For a required field of a sample that names things of its module's own kinds, which only a repository can supply. */
const VALUES_BY_FIELD: Record<string, unknown> = {
  number: 12,
  comment: 1357924680,
  review: 2468013579,
  run: 8675309,
  sha: "88a17eb020",
  name: "lint",
  org: "acme",
  category: "Q&A",
  id: "aa5a315d61ae9438b18d",
  ids: 9753186420,
  item: "acme/app#12",
};

function typeOf({ type, items, properties }: JsonSchema): Flag["type"] {
  if (type === "boolean") return "switch";
  if (type === "integer" || type === "number") return "number";
  if (type === "object") return properties ? "json" : "pairs";
  if (type === "array") return items?.type === "object" ? "json" : "list";
  return "text";
}

/** Such as `[{path, line? (omit for whole file), body}]`. */
function outlineOf({ items, properties, required = [], enum: choices }: JsonSchema): string {
  if (items?.properties) return `[${outlineOf(items)}]`;
  if (!properties) return choices?.join("|") ?? "";
  const fields = Object.entries(properties).map(
    ([key, field]) =>
      [key + (required.includes(key) ? "" : "?"), outlineOf(field)].filter(Boolean).join(": ") +
      (field.description ? ` (${field.description})` : ""),
  );
  return `{${fields.join(", ")}}`;
}

/** Turns the fields and operations that a text mentions into flags and commands. */
function inFlags(text: string, fields: readonly string[]): string {
  return text.replace(/`(\w+)`|\b([a-z]+[A-Z]\w*)\b/g, (whole, quoted, bare) =>
    fields.includes(quoted ?? bare) ? `--${kebab(quoted ?? bare)}` : whole,
  );
}

/** The hint that the tools give a model, and the default that the full text names for a choice. */
function hintOf(field: string, { description, items, enum: choices }: JsonSchema, text: string): string {
  const columns = field === "show" ? (items?.enum as string[]) : [];
  const usual = choices && /Default `(\w+)`/.exec(text)?.[1];
  return [
    description,
    usual && `default ${usual}`,
    ...columns.map((column) => COLUMN_HINTS[column] && `${column}: ${COLUMN_HINTS[column]}`),
  ]
    .filter(Boolean)
    .join("; ");
}

function flagsOf({ operation }: NamedOperation, { properties, required = [] }: ObjectSchema): Flag[] {
  const documented = z.toJSONSchema(operation.input, { io: "input" }).properties as Record<
    string,
    JsonSchema
  >;
  return Object.entries(properties).map(([field, schema]) => {
    const type = typeOf(schema);
    const choices = (schema.items ?? schema).enum?.map((choice) => shellWord(String(choice)));
    const text = OWN_HELP[field] ?? documented[field]?.description ?? schema.description ?? "";
    const worded = (words: string): string =>
      `${inFlags(words, Object.keys(properties))} ${type === "json" ? outlineOf(schema) : ""}`.trim();
    return {
      field,
      type,
      ...(choices && { choices }),
      ...(required.includes(field) && { required: true }),
      hint: worded(hintOf(field, schema, text)) || undefined,
      help: field === "repo" && !operation.spansRepos ? "" : worded(text),
    };
  });
}

function mainOf({ method }: NamedOperation, flags: readonly Flag[]): string | undefined {
  const candidates = flags.filter(({ required, type }) => required && type !== "json" && type !== "switch");
  const required = candidates.find(({ field }) => field === "title") ?? candidates[0];
  const usual = (method.startsWith("list") ? SUBJECTS_OF_A_LIST : USUAL_SUBJECTS).find((name) =>
    flags.some(({ field }) => field === name),
  );
  // `number` is optional only because `numbers` can stand for it.
  return flags.some(({ field }) => field === "numbers") ? "number" : (required?.field ?? usual);
}

function sampleOf({ name }: NamedOperation, flags: readonly Flag[]): Record<string, unknown> {
  const plainValueOf = ({ field, type, choices }: Flag): unknown =>
    choices?.[0] ?? VALUES_BY_FIELD[field] ?? (type === "number" ? 3 : SOME.text());
  const required = flags.filter((flag) => flag.required).map((flag) => [flag.field, plainValueOf(flag)]);
  // Whether it is spread into the sample or is one field's value, nothing of it is kept.
  const unknown = {};
  const sample = SCENARIOS.get(name)?.sample({ ...SOME, of: <Value>() => unknown as Value }) ?? {};
  const known = Object.entries(sample).flatMap(([field, value]) => {
    if (value === undefined) return [];
    const flag = flags.find((one) => one.field === field);
    return [[field, flag && [value].flat().includes(unknown) ? plainValueOf(flag) : value]];
  });
  return { ...asJson(Object.fromEntries([...required, ...known])) };
}

function exampleOf(
  sample: Record<string, unknown>,
  flags: readonly Flag[],
  main: string | undefined,
): string {
  const wordsOf = ({ field, type }: Flag): string[] => {
    const value = field in sample ? (BETTER_VALUES[field] ?? sample[field]) : undefined;
    if (value === undefined || value === false) return [];
    const flag = field === main ? [] : [`--${kebab(field)}`];
    if (type === "switch") return flag;
    const texts = type === "json" || type === "pairs" ? [JSON.stringify(value)] : [value].flat().map(String);
    return texts.flatMap((text) => [...flag, shellWord(text)]);
  };
  return [...flags]
    .sort((left, right) => Number(right.field === main) - Number(left.field === main))
    .flatMap(wordsOf)
    .join(" ");
}

function commandOf(entry: NamedOperation): Command {
  const { description, details, kind, tokenScopes } = entry.operation;
  const flags = flagsOf(entry, published(usualFieldsOf(entry)));
  const fields = flags.map(({ field }) => field);
  const main = mainOf(entry, flags);
  return {
    operation: entry.name,
    isWrite: kind === "write",
    description: inFlags(description, fields),
    details: details && inFlags(details, fields),
    token: tokenScopes,
    main,
    example: exampleOf(sampleOf(entry, flags), flags, main),
    flags,
  };
}

export function generateCommands(): string {
  const commands = operations.map((entry) => {
    const { flags, ...rest } = commandOf(entry);
    const lines = Object.entries(rest).flatMap(([key, value]) =>
      value === undefined ? [] : `    ${key}: ${JSON.stringify(value)},`,
    );
    return [
      "  {",
      ...lines,
      "    flags: [",
      ...flags.map((flag) => `      ${JSON.stringify(flag)},`),
      "    ],",
      "  },",
    ].join("\n");
  });
  return `// Written by \`npm run generate\` from the operation registry, so that help need not load the library.
import type { Command } from "./types.js";

export const COMMANDS: readonly Command[] = [
${commands.join("\n")}
];
`;
}
