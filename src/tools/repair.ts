import type { Host } from "../core/api.js";
import { invalidInput } from "../core/errors.js";
import { stableJson } from "../core/hash.js";
import { unknownKeys } from "../core/problems.js";
import { isRecord, MAX_VALUES, parseWithinLimits, stringsIn } from "../core/values.js";
import type { FieldPath, Problem } from "../core/wording.js";
import { resolveReferences } from "./references.js";
import { fold, foldKey, repairScalar } from "./repair-scalar.js";
import { accepts, type Field, type ObjectField } from "./schema.js";

export interface Repaired {
  input: unknown;
  /** What was ambiguous. Validation names these with its own. */
  problems: Problem[];
}

const SPELLED_NULL = /^\s*(?:null|undefined)\s*$/;
/** A list as Python prints it. */
const SINGLE_QUOTED = /^\s*\[\s*'[^"\\]*'\s*\]\s*$/;
/** The start of JSON text, unlike that of `[id].tsx`, `{a,b}.ts` or the label `[bug]`. */
const LOOKS_LIKE_JSON = /^\s*(?:\[\s*["'{]|\{\s*(?:["']|\w+\s*:))/;
const NOT_JSON = "is text that is not valid JSON; send the value itself, not text";
/** What hosts add to a call's arguments for their own use, by folded spelling: n8n, and Gemini CLI. */
const HOST_KEYS = new Set(["toolcallid", "waitforprevious"]);

/** These only say what kind of file the content is. */
const ABOUT_CONTENT = new Set(["type", "executable"]);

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

/** The value of JSON text, or else the text. */
export function parseJson(text: string): unknown {
  try {
    return parseWithinLimits(text);
  } catch {
    return text;
  }
}

/** Whether this is what a model puts in a field that it does not mean to give. */
function isPadding(value: unknown, field: Field): boolean {
  if (typeof value === "string") {
    const isExact = field.kind === "exact" || field.kind === "content";
    return (
      (field.kind === "content" ? value === "" : value.trim() === "") ||
      (!isExact && SPELLED_NULL.test(value))
    );
  }
  if (Array.isArray(value) || isPlainObject(value)) return Object.keys(value).length === 0;
  return value === false ? field.type !== "boolean" : !value;
}

function isPlainObject(value: unknown): value is Record<string, unknown> {
  return isRecord(value) && !(value instanceof Date);
}

/** Padding is left out only if the field says so or could not take it. A user's `weight: 0` is meant. */
function isLeftOut(value: unknown, field: Field): boolean {
  if (value === undefined) return true;
  return isPadding(value, field) && (field.blankIsAbsent === true || !accepts(field, value));
}

/** An object that was filled in only because it is in the schema. White space is no blank: an edit can be of that. */
function isBlankObject(value: unknown, field: Field): boolean {
  return (
    isPlainObject(value) &&
    Object.values(value).every((member) => member === "" || member === false) &&
    !accepts(field, value)
  );
}

/** The list or object that a model sent as JSON text. Other text is given back. */
function fromJsonText(text: string, at: FieldPath, problems: Problem[]): unknown {
  try {
    return parseWithinLimits(SINGLE_QUOTED.test(text) ? text.replaceAll("'", '"') : text);
  } catch (error) {
    if (!(error instanceof SyntaxError)) throw error;
    if (!LOOKS_LIKE_JSON.test(text)) return text;
    if (at.length === 0) throw invalidInput(`the input ${NOT_JSON}`);
    problems.push({ path: at, message: NOT_JSON });
    return text;
  }
}

function repairArray(value: unknown, field: Field, at: FieldPath, problems: Problem[]): unknown {
  const { items = {} } = field;
  const known = problems.length;
  let list = typeof value === "string" && /^\s*[[{]/.test(value) ? fromJsonText(value, at, problems) : value;
  if (problems.length > known) return value;
  if (typeof list === "string" && list.includes(",")) {
    const isNumeric = items.type === "integer" || items.type === "number";
    if (items.kind === "login" || items.enum || isNumeric) {
      list = list.split(",", MAX_VALUES + 1);
      stringsIn(list);
    } else if (items.kind === "label") {
      // A label can hold a comma, and GitHub creates any label that it does not know.
      problems.push({ path: at, message: "could be one label or several; give a list" });
    }
  }
  if (!Array.isArray(list) && isPadding(list, {})) return undefined;
  return (Array.isArray(list) ? list : [list])
    .map((item, index) => repairValue(item, items, [...at, index], problems))
    .filter((item) => !isLeftOut(item, items) && !isBlankObject(item, items));
}

/** The field that a key stands for, however it is spelled. */
function keyFinder({
  properties = {},
  additionalProperties,
}: Field): (spelling: string) => string | undefined {
  const folded = new Map(Object.keys(properties).map((key) => [fold(key), key]));
  return (spelling) => {
    if (Object.hasOwn(properties, spelling)) return spelling;
    // Where any key is allowed, one that resembles a field may be meant as it is.
    if (additionalProperties) return undefined;
    return folded.get(foldKey(spelling)) ?? ALIASES.get(fold(spelling))?.find((name) => name in properties);
  };
}

/** An empty file is meant only if nothing else is asked for. Even beside a blank edit, it is more likely padding. */
function asksForNothingElse(
  given: Record<string, unknown>,
  kept: Map<string, unknown>,
  field: Field,
): boolean {
  const hasList = Object.values(given).some((raw) => Array.isArray(raw) && raw.length > 0);
  const isAside = (key: string): boolean => field.required?.includes(key) || ABOUT_CONTENT.has(key);
  return !hasList && [...kept].every(([key, member]) => member === false || isAside(key));
}

function repairObject(value: unknown, field: Field, at: FieldPath, problems: Problem[]): unknown {
  const given = typeof value === "string" ? fromJsonText(value, at, problems) : value;
  if (!isRecord(given)) return given;
  const { properties = {}, required = [], additionalProperties } = field;
  const others = typeof additionalProperties === "object" ? additionalProperties : undefined;
  const keyOf = keyFinder(field);
  const kept = new Map<string, unknown>();
  let emptyContent: string | undefined;

  for (const [spelling, raw] of Object.entries(given)) {
    const key = keyOf(spelling);
    if (key === undefined) {
      if (at.length === 0 && HOST_KEYS.has(fold(spelling))) continue;
      if (others && raw === null && !accepts(others, null)) continue;
      kept.set(
        spelling,
        others && !others.kind ? repairValue(raw, others, [...at, spelling], problems) : raw,
      );
      continue;
    }
    const own = properties[key] as Field;
    if (own.blankIsAbsent && raw === 0) continue;
    const member = repairValue(raw, own, [...at, key], problems);
    if (own.kind === "content" && member === "") emptyContent = key;
    // The word `null` can be a required title or body, but never a repository.
    const isWord = required.includes(key) && key !== "repo" && typeof member === "string" && member !== "";
    if (!isWord && isLeftOut(member, own)) continue;
    if (kept.has(key) && stableJson(kept.get(key)) !== stableJson(member)) {
      problems.push({ path: [...at, key], message: "given twice, with different values" });
    }
    kept.set(key, member);
  }
  if (emptyContent && asksForNothingElse(given, kept, field)) kept.set(emptyContent, "");
  const repaired = Object.fromEntries(kept);
  if (at.length > 0) refuseUnknownKeys(repaired, field, at, problems);
  return repaired;
}

function refuseUnknownKeys(given: object, field: Field, path: FieldPath, problems: Problem[]): void {
  const known = Object.keys(field.properties ?? {});
  const unknown = field.strips ? Object.keys(given).filter((key) => !known.includes(key)) : [];
  if (unknown.length > 0) problems.push({ path, message: unknownKeys(unknown, known) });
}

/** Takes the first choice that the value fits once it is mended for that choice. One that fits as it is goes first. */
function repairChoice(value: unknown, field: Field, at: FieldPath, problems: Problem[]): unknown {
  const choices = (field.anyOf ?? []).filter(({ type }) => type !== "null");
  const fitsAsItIs = accepts(field, value);
  if (fitsAsItIs && typeof value !== "object" && choices.length > 1) return value;
  if (!fitsAsItIs && value === "null" && accepts(field, null)) return null;
  const attempts = choices.map((choice) => {
    const found: Problem[] = [];
    return { choice, found, mended: repairValue(value, choice, at, found) };
  });
  const fitting = attempts.filter(({ choice, mended }) => accepts(choice.source ? choice : field, mended));
  const best =
    fitting.find(
      ({ found, choice }) => !found.length && (choice.type === "array") === Array.isArray(value),
    ) ??
    fitting[0] ??
    (attempts.length === 1 ? attempts[0] : undefined);
  if (!best) return value;
  problems.push(...best.found);
  return best.mended;
}

function repairValue(value: unknown, field: Field, at: FieldPath, problems: Problem[]): unknown {
  if (value === null || value === undefined) return value;
  if (field.anyOf) return repairChoice(value, field, at, problems);
  if (field.type === "array") return repairArray(value, field, at, problems);
  if (field.type === "object") return repairObject(value, field, at, problems);
  return repairScalar(value, field, at);
}

/** A tool with a `repo` also takes `owner` and `url`, which are resolved into its own fields afterwards. */
const PARTS_OF_REPO: Record<string, Field> = {
  owner: { type: "string", kind: "login", blankIsAbsent: true },
  url: { type: "string", kind: "text", blankIsAbsent: true },
};

/** Mends what models really send, guided by the tool's fields. It never guesses: validation names what is left. */
export function repairInput(schema: ObjectField, raw: unknown, host: Host): Repaired {
  stringsIn(raw);
  const problems: Problem[] = [];
  const hasRepo = "repo" in schema.properties;
  const widened = hasRepo ? { ...schema, properties: { ...PARTS_OF_REPO, ...schema.properties } } : schema;
  const input = isPadding(raw, schema) ? {} : repairObject(raw, widened, [], problems);
  if (!isRecord(input)) return { input, problems };
  if (hasRepo) resolveReferences(input, schema.properties, host, problems);
  refuseUnknownKeys(input, schema, [], problems);
  return { input, problems };
}
