import { isFullSha } from "../core/names.js";
import type { FieldPath } from "../core/wording.js";
import { accepts, type Field } from "./schema.js";

const NUMBER = /^(?:(?:issue|pr|pull request) ?)?#?(\d{1,15})(?:\.0|[.,])?$/i;
const SIGNED_OR_DECIMAL = /^-?\d{1,15}(?:\.\d{1,15})?$/;
const TIME = /^(\d{4}-\d\d-\d\d)[T ](\d\d:\d\d)(:\d\d(?:\.\d+)?)? ?(?:Z|UTC|([+-]\d\d):?(\d\d))?$/i;

/** GitHub's name for a reaction, by its emoji, its short code and its name in GraphQL. */
const REACTIONS = new Map(
  Object.entries({
    "+1": "👍 thumbsup",
    "-1": "👎 thumbsdown",
    laugh: "😄 smile",
    confused: "😕",
    heart: "❤",
    hooray: "🎉 tada",
    rocket: "🚀",
    eyes: "👀",
  }).flatMap(([name, others]) => [name, ...others.split(" ")].map((other) => [other, name] as const)),
);

export function fold(word: string): string {
  return word.toLowerCase().replace(/[\s_-]/g, "");
}

/** A key without the marks that follow it in a compact signature, as in `paths![]`. */
export function foldKey(key: string): string {
  return fold(key).replace(/(?:!|\[\]){1,2}$/, "");
}

/** A time without a zone is UTC, as a date alone is. */
function repairTime(text: string): string {
  const [, date, minute, second = ":00", zoneHours, zoneMinutes] = TIME.exec(text) ?? [];
  return date ? `${date}T${minute}${second}${zoneHours ? `${zoneHours}:${zoneMinutes}` : "Z"}` : text;
}

function repairLogin(text: string): string {
  return /^(?:@me|none)$/i.test(text) ? text.toLowerCase() : text.replace(/^@/, "");
}

function repairPath(text: string, at: FieldPath): string {
  const fromRoot = text.replace(/^(!?)\.?\/|^\.$/, "$1");
  // Inside a change or a comment a path is a file's, and a folder must not become one.
  const isNested = at.slice(1).some((step) => typeof step === "string");
  return isNested ? fromRoot : fromRoot.replace(/\/$/, "");
}

function repairString(text: string, field: Field, at: FieldPath): unknown {
  const trimmed = text.trim();
  switch (field.kind) {
    case "prose":
    case "exact":
    case "content":
      return text;
    case "time":
      return repairTime(trimmed);
    case "login":
      return repairLogin(trimmed);
    case "path":
      return repairPath(trimmed, at);
    case "ref":
      return isFullSha(trimmed) ? trimmed.toLowerCase() : trimmed;
    case undefined: {
      if (accepts(field, text)) return text;
      const meant = REACTIONS.get(trimmed.toLowerCase().replace(/[:_ ]|\uFE0F/g, ""));
      if (meant && field.enum?.includes(meant)) return meant;
      const alike = field.enum?.filter((option) => fold(String(option)) === fold(trimmed));
      return alike?.length === 1 ? alike[0] : trimmed;
    }
    default:
      return trimmed;
  }
}

/** Mends the spelling of one string, number or boolean. */
export function repairScalar(value: unknown, field: Field, at: FieldPath): unknown {
  if (field.type === "string") {
    const text =
      Number.isSafeInteger(value) && (field.kind || !accepts(field, value)) ? String(value) : value;
    if (typeof text !== "string") return text;
    const repaired = repairString(text, field, at);
    return field.revive ? field.revive(String(repaired)) : repaired;
  }
  if (typeof value !== "string" || field.type === undefined || accepts(field, value)) return value;
  const text = value.trim();
  if (field.type === "boolean") return /^(?:true|false)$/i.test(text) ? fold(text) === "true" : text;
  if (field.type === "null") return text === "null" ? null : value;
  const digits = NUMBER.exec(text)?.[1] ?? SIGNED_OR_DECIMAL.exec(text)?.[0];
  return digits === undefined ? text : Number(digits);
}
