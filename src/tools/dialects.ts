import { invalidInput, quoted } from "../core/errors.js";
import { isRecord } from "../core/values.js";
import { parseJson } from "./repair.js";
import type { JsonSchema, ObjectSchema } from "./types.js";

/**
 * The form of JSON Schema that a provider accepts.
 * - `"plain"`: the schema as it is.
 * - `"openai-strict"`: every object is closed, and every field is required, with `null` for "not given".
 * - `"gemini"`: the OpenAPI subset that Gemini's `parameters` takes.
 */
export type Dialect = "plain" | "openai-strict" | "gemini";

/** A tool's parameters in some {@link Dialect}. */
export type DialectSchema = {
  type: "object";
  properties: Record<string, Record<string, unknown>>;
  required?: string[];
  additionalProperties?: boolean | Record<string, unknown>;
};

type Schema = Record<string, unknown>;

function isFreeForm({ type, properties }: JsonSchema): boolean {
  return type === "object" && Object.keys(properties ?? {}).length === 0;
}

function nullable({ type, enum: values, ...rest }: Schema): Schema {
  return { type: [type, "null"], ...(Array.isArray(values) && { enum: [...values, null] }), ...rest };
}

function convertField(schema: JsonSchema, strict: boolean): Schema {
  const { type = "string", description, enum: values, items = {} } = schema;
  // Neither dialect can describe an object whose keys are not known.
  if (isFreeForm(schema)) {
    return { type: "string", description: [description, "(a JSON object, as text)"].join(" ").trim() };
  }
  return {
    type,
    ...(description && { description }),
    ...(values && { enum: [...values] }),
    ...(type === "array" && { items: convertField(items, strict) }),
    ...(type === "object" && convertObject(schema, strict)),
  };
}

function convertObject({ properties = {}, required = [] }: JsonSchema, strict: boolean): DialectSchema {
  const fields = Object.entries(properties).map(([key, field]) => {
    const converted = convertField(field, strict);
    return [key, strict && !required.includes(key) ? nullable(converted) : converted];
  });
  const rules = strict
    ? { required: Object.keys(properties), additionalProperties: false }
    : required.length > 0 && { required: [...required] };
  return { type: "object", properties: Object.fromEntries(fields), ...rules };
}

/** A copy of a tool's `inputSchema` in a provider's dialect. Our tools take input in any of them. */
export function toDialect(schema: ObjectSchema, dialect: Dialect = "plain"): DialectSchema {
  if (dialect === "plain") return structuredClone({ ...schema, properties: schema.properties ?? {} });
  if (dialect === "openai-strict" || dialect === "gemini")
    return convertObject(schema, dialect === "openai-strict");
  throw invalidInput(`dialect: ${quoted(String(dialect))} is not "plain", "openai-strict" or "gemini".`);
}

/** Undoes what a dialect asked of the model, since a hand-made tool may do no repair of its own. */
export function fromDialect({ properties, items = {} }: JsonSchema, value: unknown): unknown {
  const restore = (field: JsonSchema, member: unknown): unknown =>
    isFreeForm(field) && typeof member === "string" ? parseJson(member) : fromDialect(field, member);
  if (Array.isArray(value)) return value.map((item) => restore(items, item));
  if (!properties || !isRecord(value)) return value;
  const given = Object.entries(value).filter(([, member]) => member !== null);
  return Object.fromEntries(given.map(([key, member]) => [key, restore(properties[key] ?? {}, member)]));
}
