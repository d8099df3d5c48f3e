import * as z from "zod";
import type { NamedOperation } from "../../src/define/named.js";

type Schema = z.core.JSONSchema.JSONSchema;

export interface Field {
  name: string;
  type: string;
  isRequired: boolean;
  description: string;
}

export interface Shape {
  name: string;
  description: string;
  fields: Field[];
}

export function pascalCase(...words: string[]): string {
  return words.map((word) => word.charAt(0).toUpperCase() + word.slice(1)).join("");
}

function typeOf(schema: Schema, shapes: Shape[]): string {
  const typesOf = (schemas: Schema[]): string =>
    [...new Set(schemas.map((one) => typeOf(one, shapes)))].join(" | ");
  if (schema.enum) return schema.enum.map((value) => JSON.stringify(value)).join(" | ");
  if (schema.anyOf) return typesOf(schema.anyOf);
  if (Array.isArray(schema.type)) return typesOf(schema.type.map((type) => ({ type })));
  if (schema.type === "integer") return "number";
  if (schema.type === "array") {
    const item = typeOf(schema.items as Schema, shapes);
    return item.includes(" ") ? `readonly (${item})[]` : `readonly ${item}[]`;
  }
  if (schema.type !== "object") return String(schema.type);
  if (!schema.properties) return `Record<string, ${typeOf(schema.additionalProperties as Schema, shapes)}>`;
  if (!schema.title) throw new Error("An object inside an input needs a `title` in its meta.");

  const shape: Shape = { name: schema.title, description: schema.description ?? "", fields: [] };
  shapes.push(shape);
  for (const [name, field] of Object.entries(schema.properties) as [string, Schema][]) {
    if (!field.description) throw new Error(`${shape.name}.${name} has no description.`);
    const isRequired = schema.required?.includes(name) ?? false;
    shape.fields.push({ name, type: typeOf(field, shapes), isRequired, description: field.description });
  }
  return shape.name;
}

/** An operation's input, followed by the objects inside it. */
export function shapesOf({ name, module, method, operation }: NamedOperation): [Shape, ...Shape[]] {
  const shapes: Shape[] = [];
  const schema = z.toJSONSchema(operation.input, { io: "input" });
  const title = pascalCase(module, method, "input");
  typeOf({ properties: {}, ...schema, title, description: `The input of \`${name}\`.` }, shapes);
  return shapes as [Shape, ...Shape[]];
}
