import type { ListedOperation } from "../../define/named.js";
import type { JsonSchema, ObjectSchema } from "../types.js";

/** An operation with the fields that a model gives it. */
export interface Offer {
  entry: ListedOperation;
  fields: ObjectSchema;
}

/** What a signature prints of a field's type and of its hint. Each is given in full, and may be empty. */
export interface Shortener {
  /** Undefined to spell it out, with its own fields shortened in turn. */
  type(name: string, type: string, field: JsonSchema): string | undefined;
  hint(name: string, hint: string): string;
}

const IN_FULL: Shortener = { type: () => undefined, hint: (_name, hint) => hint };

export const FLAG = ":boolean";
export const LIST = "[]";

function choiceOf(value: unknown): string {
  return typeof value === "string" && /^[\w.+-]+$/.test(value) ? value : JSON.stringify(value);
}

/** A word after a space is one token, and after a bar two or more. */
function choicesOf(values: readonly unknown[]): string {
  return values.map(choiceOf).join(" ");
}

/** A name says whether it holds a text or a number, and repair mends a wrong guess. */
function typeOf({ items = {}, ...schema }: JsonSchema, shorten: Shortener): string {
  const inner = (part: JsonSchema): string => typeOf(part, shorten).replace(/^[:=]/, "");
  if (schema.enum)
    return schema.enum.length === 1 ? `=${choicesOf(schema.enum)}` : `:(${choicesOf(schema.enum)})`;
  if (schema.anyOf) return `:${schema.anyOf.map((one) => inner(one) || (one.type ?? "any")).join("|")}`;
  if (schema.type === "boolean") return FLAG;
  if (schema.type === "array") return `[${items.enum ? choicesOf(items.enum) : inner(items)}]`;
  if (schema.type === "object") return `{${membersOf(schema, shorten).join(" ")}}`;
  return "";
}

function hintOf(field: JsonSchema): string {
  const hint = [field.description, field.default !== undefined && `default ${JSON.stringify(field.default)}`]
    .filter(Boolean)
    .join("; ");
  return hint && `(${hint})`;
}

/** Each field as a signature gives it: `!` if it is required, its type, and its hint in brackets. */
export function membersOf({ properties = {}, required = [] }: JsonSchema, shorten = IN_FULL): string[] {
  return Object.entries(properties).map(([name, field]) => {
    const type = shorten.type(name, typeOf(field, IN_FULL), field) ?? typeOf(field, shorten);
    return `${name}${required.includes(name) ? "!" : ""}${type}${shorten.hint(name, hintOf(field))}`;
  });
}

export function printSignature(operation: string, members: readonly string[], about: string): string {
  return ([operation, ...members].join(" ") + (about && ` # ${about}`)).replace(/\s+/g, " ");
}

/** The line that a wrong call gets back, which leaves nothing out. */
export function fullSignature({ entry, fields }: Offer): string {
  return printSignature(entry.name, membersOf(fields), entry.operation.description);
}
