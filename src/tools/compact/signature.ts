import type { ListedOperation } from "../../define/named.js";
import type { JsonSchema, ObjectSchema } from "../types.js";

/** An operation with the fields that a model gives it. */
export interface Offer {
  entry: ListedOperation;
  fields: ObjectSchema;
}

/** What a signature leaves out, since the tool's description says it once. */
export interface Omissions {
  fields: readonly string[];
  /** By a field's name, the {@link fieldDetails} that `^` stands for. */
  details: ReadonlyMap<string, string>;
}

const NOTHING: Omissions = { fields: [], details: new Map() };

export const NOTATION = "x! required, x[] list.";

function choiceOf(value: unknown): string {
  return typeof value === "string" && /^[\w.+-]+$/.test(value) ? value : JSON.stringify(value);
}

/** A name says whether it holds a text or a number, and repair mends a wrong guess. */
function typeOf(schema: JsonSchema, omitted: Omissions): string {
  if (schema.enum) return `=${schema.enum.map(choiceOf).join("|")}`;
  if (schema.anyOf) {
    const choices = schema.anyOf.map((one) => typeOf(one, omitted).replace(/^=/, "") || (one.type ?? "any"));
    return `=${choices.join("|")}`;
  }
  if (schema.type === "boolean") return "=bool";
  if (schema.type === "array") return `[]${typeOf(schema.items ?? {}, omitted)}`;
  if (schema.type === "object") return `{${membersOf(schema, { ...omitted, fields: [] }).join(" ")}}`;
  return "";
}

/** What follows a field's name: its type, and its hint in brackets. */
export function fieldDetails(field: JsonSchema, omitted = NOTHING): string {
  const hint = [field.description, field.default !== undefined && `default ${JSON.stringify(field.default)}`]
    .filter(Boolean)
    .join("; ");
  return typeOf(field, omitted) + (hint && `(${hint})`);
}

function membersOf({ properties = {}, required = [] }: JsonSchema, omitted: Omissions): string[] {
  return Object.entries(properties)
    .filter(([name]) => !omitted.fields.includes(name))
    .map(([name, field]) => {
      const isShared = omitted.details.get(name) === fieldDetails(field);
      return `${name}${required.includes(name) ? "!" : ""}${isShared ? "^" : fieldDetails(field, omitted)}`;
    });
}

function printSignature({ entry, fields }: Offer, omitted: Omissions, about: string): string {
  const line = [entry.name, ...membersOf(fields, omitted)].join(" ") + (about && ` # ${about}`);
  return line.replace(/\s+/g, " ");
}

/** The line that a model reads on every turn. */
export function shortSignature(offer: Offer, omitted: Omissions): string {
  const { brief, description } = offer.entry.operation;
  return printSignature(offer, omitted, (brief ?? description).replace(/\.$/, ""));
}

/** The line that a wrong call gets back, which leaves nothing out. */
export function fullSignature(offer: Offer): string {
  return printSignature(offer, NOTHING, offer.entry.operation.description);
}
