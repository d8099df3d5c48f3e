import { lazyPer } from "../core/lazy.js";
import type { ListedOperation, NamedOperation } from "../define/named.js";
import type { Client } from "../pipeline/call.js";
import { usesDefaultRepo } from "../pipeline/validate.js";
import { type Field, type ObjectField, published, toolSchema } from "./schema.js";
import { SCHEMAS } from "./schemas.generated.js";
import type { ObjectSchema } from "./types.js";

/** The tools that take `numbers`, to make the same call on several items. */
export const TAKE_NUMBERS = ["issues.get", "issues.update", "pulls.get", "pulls.update"];

function withNumbers({ required = [], ...schema }: ObjectField): ObjectField {
  const stillRequired = required.filter((key) => key !== "number");
  const numbers: Field = { type: "array", items: { type: "integer" } };
  const fields = Object.entries(schema.properties).flatMap((field) =>
    // Side by side, the two explain each other.
    field[0] === "number" ? [field, ["numbers", numbers]] : [field],
  );
  return {
    ...schema,
    properties: Object.fromEntries(fields),
    ...(stillRequired.length > 0 && { required: stillRequired }),
  };
}

/** The fields that a model gives to an operation, where the client has a default repository. */
export const usualFieldsOf = lazyPer(({ name, operation }: NamedOperation): ObjectField => {
  const fields = toolSchema(operation.input, operation.requiredOfModels?.({}));
  return TAKE_NUMBERS.includes(name) ? withNumbers(fields) : fields;
});

function forClient<Schema extends { required?: string[] }>(
  client: Client,
  schema: Schema,
  takesRepo: boolean,
): Schema {
  if (!takesRepo || client.defaultRepo) return schema;
  return { ...schema, required: [...new Set(["repo", ...(schema.required ?? [])])] };
}

/** The fields that a model gives to an operation, with what repair needs to know of them. */
export function fieldsOf(client: Client, entry: NamedOperation): ObjectField {
  return forClient(client, usualFieldsOf(entry), usesDefaultRepo(entry.operation));
}

/** The same fields as a model is shown them. A built-in operation's are generated, so that its code need not load. */
export function shownSchemaOf(client: Client, { name }: ListedOperation): ObjectSchema {
  const own = client.ownOperations.find((entry) => entry.name === name);
  if (own) return published(fieldsOf(client, own));
  const { json, takesRepo } = SCHEMAS[name] as (typeof SCHEMAS)[string];
  return forClient<ObjectSchema>(client, JSON.parse(json), takesRepo);
}
