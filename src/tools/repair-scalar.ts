import { isFullSha } from "../core/names.js";
import type { JsonSchema } from "./types.js";

export type Path = readonly (string | number)[];

/** Texts in which white space means something. */
export const VERBATIM = new Set(["body", "content", "old", "new", "quote", "match", "message"]);
export const LOGINS = /^(?:author|assignee|owner|(?:add|remove)?(?:assignees|reviewers))$/i;
const REVISIONS = /^(?:ref|from|base|head|target)$/;
const PATHS = /^paths?$/;
const NUMBER = /^(?:(?:issue|pr|pull request) ?)?#?(\d{1,15})(?:\.0|[.,])?$/i;
const TIME = /^(\d{4}-\d\d-\d\d)[T ](\d\d:\d\d)(:\d\d(?:\.\d+)?)? ?(?:Z|UTC|([+-]\d\d):?(\d\d))?$/i;

export function fold(word: string): string {
  return word.toLowerCase().replace(/[\s_-]/g, "");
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

/** Mends the spelling of one string, number or boolean. `key` names the field that holds it, or its list. */
export function repairScalar(value: unknown, schema: JsonSchema, path: Path, key: string): unknown {
  if (schema.type === "string") return repairString(value, path, key, schema);
  if (typeof value !== "string") return value;
  const text = value.trim();
  if (schema.type === "boolean") return /^(?:true|false)$/i.test(text) ? fold(text) === "true" : text;
  const digits = NUMBER.exec(text)?.[1];
  return digits === undefined ? text : Number(digits);
}
