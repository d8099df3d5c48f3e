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

/** Neither dialect can describe any value at all, or an object whose keys are not known. */
function isFreeForm({ type, properties, anyOf }: JsonSchema): boolean {
  return type === "object" ? Object.keys(properties ?? {}).length === 0 : type === undefined && !anyOf;
}

function orNull({ type, enum: values, anyOf, ...rest }: Schema): Schema {
  if (Array.isArray(anyOf)) return { anyOf: [...anyOf, { type: "null" }], ...rest };
  const types = [...new Set([type, "null"].flat())];
  return { type: types, ...(Array.isArray(values) && { enum: [...values, null] }), ...rest };
}

function convertField(schema: JsonSchema, strict: boolean, isOptional = false): Schema {
  const choices = schema.anyOf?.filter(({ type }) => type !== "null") ?? [];
  const takesNull = choices.length < (schema.anyOf?.length ?? 0);
  const field = choices.length === 1 ? { ...choices[0], ...schema, anyOf: undefined } : schema;
  const converted = convertValue(field, choices.length > 1 ? choices : undefined, strict);
  if (strict) return takesNull || isOptional ? orNull(converted) : converted;
  return takesNull ? { ...converted, nullable: true } : converted;
}

function convertValue(schema: JsonSchema, choices: JsonSchema[] | undefined, strict: boolean): Schema {
  const { type = "string", enum: values, items = {} } = schema;
  const isText = isFreeForm(schema) && !values;
  // Gemini lists only strings. What a dialect has no keyword for goes into the description.
  const isListed = values && (strict || type === "string");
  const description = [
    schema.description,
    isText && (schema.type ? "(a JSON object, as text)" : "(JSON, as text)"),
    values && !isListed && `(one of ${values.join(", ")})`,
    schema.default !== undefined && `(default ${JSON.stringify(schema.default)})`,
  ]
    .filter(Boolean)
    .join(" ");
  const described = description ? { description } : {};
  if (isText) return { type: "string", ...described };
  if (choices) return { anyOf: choices.map((choice) => convertField(choice, strict)), ...described };
  return {
    type,
    ...described,
    ...(isListed && { enum: [...values] }),
    ...(type === "array" && { items: convertField(items, strict) }),
    ...(type === "object" && convertObject(schema, strict)),
  };
}

function convertObject({ properties = {}, required = [] }: JsonSchema, strict: boolean): DialectSchema {
  const fields = Object.entries(properties).map(([key, field]) => [
    key,
    convertField(field, strict, !required.includes(key)),
  ]);
  const rules = strict
    ? { required: Object.keys(properties), additionalProperties: false }
    : required.length > 0 && { required: [...required] };
  return { type: "object", properties: Object.fromEntries(fields), ...rules };
}

/**
 * A copy of a tool's `inputSchema` in a provider's dialect. Our tools take input in any of them.
 * @example
 * ```ts
 * const parameters = toDialect(tool.inputSchema, "openai-strict");
 * ```
 */
export function toDialect(schema: ObjectSchema, dialect: Dialect = "plain"): DialectSchema {
  if (dialect === "plain") return structuredClone({ ...schema, properties: schema.properties ?? {} });
  if (dialect === "openai-strict" || dialect === "gemini")
    return convertObject(schema, dialect === "openai-strict");
  throw invalidInput(`dialect: ${quoted(String(dialect))} is not "plain", "openai-strict" or "gemini".`);
}

/** The choice of a union that a list or an object was written for: the one that knows the most of its keys. */
function choiceFor(choices: JsonSchema[], value: unknown): JsonSchema | undefined {
  if (Array.isArray(value)) return choices.find(({ type }) => type === "array");
  if (!isRecord(value))
    return choices.some(({ type }) => type === "string") ? undefined : choices.find(isFreeForm);
  const known = ({ properties = {} }: JsonSchema): number =>
    Object.keys(value).filter((key) => key in properties).length;
  return choices.toSorted((one, other) => known(other) - known(one))[0];
}

function restore(field: JsonSchema | undefined, value: unknown, dialect: Dialect): unknown {
  if (!field) return value;
  if (field.anyOf) return restore(choiceFor(field.anyOf, value), value, dialect);
  const isJsonText = isFreeForm(field) && !field.enum && typeof value === "string";
  return isJsonText ? parseJson(value) : fromDialect(field, value, dialect);
}

/**
 * Undoes what a dialect asked of the model, since a hand-made tool may do no repair of its own. In strict mode `null`
 * is the only way to leave a field out, so there it is a value only for a required field.
 */
export function fromDialect(
  { properties, items, required = [] }: JsonSchema,
  value: unknown,
  dialect: Dialect,
): unknown {
  if (Array.isArray(value)) return value.map((item) => restore(items, item, dialect));
  if (!properties || !isRecord(value)) return value;
  const takesNull = (key: string): boolean | undefined =>
    properties[key]?.anyOf?.some(({ type }) => type === "null") &&
    (dialect === "gemini" || required.includes(key));
  const given = Object.entries(value).filter(([key, member]) => member !== null || takesNull(key));
  return Object.fromEntries(given.map(([key, member]) => [key, restore(properties[key], member, dialect)]));
}
