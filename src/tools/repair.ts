import { fieldName } from "../client/problems.js";
import type { Host } from "../core/api.js";
import { stableJson } from "../core/hash.js";
import { isFullSha } from "../core/names.js";
import { isRecord, MAX_INPUT_CHARS, stringsIn } from "../core/values.js";
import { resolveReferences } from "./references.js";
import type { JsonSchema, ObjectSchema } from "./types.js";

export interface Repaired {
  input: unknown;
  /** What was ambiguous. Validation names these with its own. */
  problems: string[];
}

type Path = readonly (string | number)[];

/** Texts in which white space means something. */
const VERBATIM = new Set(["body", "content", "old", "new", "quote", "match", "message"]);
const LOGINS = /^(?:author|assignee|owner|(?:add|remove)?(?:assignees|reviewers))$/i;
const LABELS = /labels$/i;
const REVISIONS = /^(?:ref|from|base|head|target)$/;
const PATHS = /^paths?$/;
/** Texts that are looked for or stored as they are, where `null` is a word like any other. */
const LITERAL = new Set(["content", "quote", "match"]);
const SPELLED_NULL = /^\s*(?:null|undefined)\s*$/;
const NUMBER = /^(?:(?:issue|pr|pull request) ?)?#?(\d{1,15})(?:\.0|[.,])?$/i;
const TIME = /^(\d{4}-\d\d-\d\d)[T ](\d\d:\d\d)(:\d\d(?:\.\d+)?)? ?(?:Z|UTC|([+-]\d\d):?(\d\d))?$/i;
/** A list as Python prints it. */
const SINGLE_QUOTED = /^\s*\[\s*'[^"\\]*'\s*\]\s*$/;

/** Names that other GitHub tools have taught models, by folded spelling, and ours for each. */
const ALIASES = new Map(
  Object.entries({
    issuenumber: ["number"],
    pullnumber: ["number", "pr"],
    prnumber: ["number", "pr"],
    pr: ["number"],
    path: ["paths"],
    perpage: ["limit"],
    repository: ["repo"],
    runid: ["run"],
    jobid: ["job"],
    threadid: ["thread"],
    workflowid: ["workflow"],
    tagname: ["tag"],
    statereason: ["reason"],
    mergemethod: ["method"],
    oldstring: ["old"],
    newstring: ["new"],
    creator: ["author"],
    org: ["owner"],
    sha: ["ref"],
    q: ["query"],
  }),
);

function fold(word: string): string {
  return word.toLowerCase().replace(/[\s_-]/g, "");
}

export function parseJson(text: string): unknown {
  try {
    const value: unknown = text.length > MAX_INPUT_CHARS ? text : JSON.parse(text);
    stringsIn(value);
    return value;
  } catch {
    return text;
  }
}

function isPadding(value: unknown, schema: JsonSchema | undefined): boolean {
  if (typeof value === "string") return value.trim() === "";
  if (typeof value === "object" && value !== null) return Object.keys(value).length === 0;
  return value === false ? schema?.type !== "boolean" : !value;
}

/** An object that was filled in only because it is in the schema. White space is no blank: an edit can be of that. */
function isBlank(value: unknown): boolean {
  return isRecord(value) && Object.values(value).every((member) => member === "" || member === false);
}

/** A time without a zone is UTC, as a date alone is. */
function repairTime(text: string): string {
  const [, date, minute, second = ":00", zoneHours, zoneMinutes] = TIME.exec(text) ?? [];
  return date ? `${date}T${minute}${second}${zoneHours ? `${zoneHours}:${zoneMinutes}` : "Z"}` : text;
}

function repairLogin(text: string): string {
  return /^(?:@me|none)$/i.test(text) ? text.toLowerCase() : text.replace(/^@/, "");
}

function repairString(value: unknown, path: Path, key: string, { enum: options }: JsonSchema): unknown {
  const text = Number.isSafeInteger(value) && value !== 0 ? String(value) : value;
  if (typeof text !== "string" || VERBATIM.has(key)) return text;
  const trimmed = text.trim();
  if (options) return options.find((option) => fold(option) === fold(trimmed)) ?? trimmed;
  if (key === "since") return repairTime(trimmed);
  if (LOGINS.test(key)) return repairLogin(trimmed);
  if (!PATHS.test(key)) return isFullSha(trimmed) && REVISIONS.test(key) ? trimmed.toLowerCase() : trimmed;
  const fromRoot = trimmed.replace(/^\.?\/|^\.$/, "");
  // Inside a change or a comment a path is a file's, and a folder must not become one.
  return path[0] === key ? fromRoot.replace(/\/$/, "") : fromRoot;
}

function repairArray(
  value: unknown,
  schema: JsonSchema,
  path: Path,
  key: string,
  problems: string[],
): unknown {
  let list = value;
  if (typeof list === "string" && SINGLE_QUOTED.test(list)) list = list.replaceAll("'", '"');
  if (typeof list === "string" && /^\s*[[{]/.test(list)) list = parseJson(list);
  if (typeof list === "string" && list.includes(",")) {
    if (LOGINS.test(key)) list = list.split(",");
    // A label can hold a comma, and GitHub creates any label that it does not know.
    else if (LABELS.test(key))
      problems.push(`${fieldName(path)}: could be one label or several; give a list`);
  }
  const items = schema.items ?? {};
  return (Array.isArray(list) ? list : [list])
    .map((item, index) => repairValue(item, items, [...path, index], key, problems))
    .filter((item) => !isPadding(item, items) && !isBlank(item));
}

function repairObject(value: unknown, schema: JsonSchema, path: Path, problems: string[]): unknown {
  const given = typeof value === "string" ? parseJson(value) : value;
  const { properties, required = [] } = schema;
  if (!isRecord(given)) return given;
  if (!properties) return Object.fromEntries(Object.entries(given).filter(([, member]) => member !== null));

  const keys = new Map(Object.keys(properties).map((key) => [fold(key), key]));
  // These two are not unknown at the top: they are resolved into `repo` afterwards.
  if (path.length === 0 && keys.has("repo")) keys.set("owner", "owner").set("url", "url");
  const repaired = new Map<string, unknown>();
  let hasEmptyContent = false;
  for (const [spelling, raw] of Object.entries(given)) {
    const key = keys.get(fold(spelling)) ?? ALIASES.get(fold(spelling))?.find((name) => name in properties);
    if (key === undefined) {
      repaired.set(spelling, raw);
      continue;
    }
    const mayBeAbsent = key === "repo" || (!required.includes(key) && !LITERAL.has(key));
    if (mayBeAbsent && typeof raw === "string" && SPELLED_NULL.test(raw)) continue;
    const field = properties[key] ?? { type: "string" };
    const member = repairValue(raw, field, [...path, key], key, problems);
    hasEmptyContent ||= key === "content" && member === "";
    const isText = typeof member === "string" && VERBATIM.has(key);
    const isMeant = isText && (key === "content" ? member !== "" : required.includes(key));
    if (!isMeant && isPadding(member, field)) continue;
    if (repaired.has(key) && stableJson(repaired.get(key)) !== stableJson(member)) {
      problems.push(`${fieldName([...path, key])}: given twice, with different values`);
    }
    repaired.set(key, member);
  }
  const instructions = [...repaired].filter(([key, member]) => !required.includes(key) && member !== false);
  // Beside a blank edit, empty content is more likely padding too than a wish to empty the file.
  const hasEdits = Array.isArray(given.edits) && given.edits.length > 0;
  if (hasEmptyContent && !hasEdits && instructions.length === 0) repaired.set("content", "");
  return Object.fromEntries(repaired);
}

function repairValue(
  value: unknown,
  schema: JsonSchema,
  path: Path,
  key: string,
  problems: string[],
): unknown {
  if (value === null || value === undefined) return undefined;
  if (schema.type === "array") return repairArray(value, schema, path, key, problems);
  if (schema.type === "object") return repairObject(value, schema, path, problems);
  if (schema.type === "string") return repairString(value, path, key, schema);
  if (typeof value !== "string") return value;
  const text = value.trim();
  if (schema.type === "boolean") return /^(?:true|false)$/i.test(text) ? fold(text) === "true" : text;
  const digits = NUMBER.exec(text)?.[1];
  return digits === undefined ? text : Number(digits);
}

/** Mends what models really send, guided by the tool's schema. It never guesses: validation names what is left. */
export function repairInput(schema: ObjectSchema, raw: unknown, host: Host): Repaired {
  stringsIn(raw);
  const problems: string[] = [];
  const input = isPadding(raw, schema) ? {} : repairObject(raw, schema, [], problems);
  if (isRecord(input)) resolveReferences(input, Object.keys(schema.properties), host, problems);
  return { input, problems };
}
