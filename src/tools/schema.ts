import { z } from "zod";
import { forModels } from "../operations/shared/fields.js";
import type { JsonSchema, ObjectSchema } from "./types.js";

type Described = z.core.JSONSchema.JSONSchema & { hint?: string };

/** Keeps what a model needs to form a call. Bounds cost tokens on every turn, and an error states them anyway. */
function slim(described: Described): JsonSchema {
  // Our only unions are of strings with something that a string can spell.
  const {
    type = "string",
    hint,
    enum: values,
    items,
    properties,
    required,
    additionalProperties,
  } = described;
  const members =
    properties && Object.entries(properties).map(([key, value]) => [key, slim(value as Described)]);
  return {
    type: Array.isArray(type) ? "string" : (type as JsonSchema["type"]),
    ...(hint && { description: hint }),
    ...(values && { enum: values as string[] }),
    ...(items && { items: slim(items as Described) }),
    ...(members && { properties: Object.fromEntries(members) }),
    ...(required?.length && { required }),
    ...(typeof additionalProperties === "object" && { additionalProperties: slim(additionalProperties) }),
  };
}

const converted = new WeakMap<z.ZodType, ObjectSchema>();

/** The JSON Schema of an input, with `alsoRequired` added. Each caller gets a copy of its own. */
export function toolSchema(input: z.ZodObject, alsoRequired: readonly string[] = []): ObjectSchema {
  let shared = converted.get(input);
  if (!shared) {
    shared = { properties: {}, ...slim(z.toJSONSchema(forModels(input), { io: "input" })), type: "object" };
    converted.set(input, shared);
  }
  const required = [...alsoRequired, ...(shared.required ?? [])];
  return {
    ...(JSON.parse(JSON.stringify(shared)) as ObjectSchema),
    ...(required.length > 0 && { required }),
  };
}
