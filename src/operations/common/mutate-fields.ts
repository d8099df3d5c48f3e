import type { QueryOptions, Writer } from "../../core/api.js";

/** One field of a mutation. */
export interface AliasedField {
  alias: string;
  name: string;
  input: object;
  /** What to select of its answer. */
  selection: string;
}

/** Sends several changes in one request. GitHub runs them in order, and undoes none if a later one fails. */
export function mutateFields<Answer>(
  api: Writer,
  fields: readonly AliasedField[],
  options?: Pick<QueryOptions, "tolerate">,
): Promise<Record<string, Answer | undefined>> {
  const declared = fields.map(
    ({ alias, name }) => `$${alias}:${name[0]?.toUpperCase()}${name.slice(1)}Input!`,
  );
  const selected = fields.map(
    ({ alias, name, selection }) => `${alias}:${name}(input:$${alias}){${selection}}`,
  );
  return api.mutate(
    `mutation(${declared.join(",")}){${selected.join(" ")}}`,
    Object.fromEntries(fields.map(({ alias, input }) => [alias, input])),
    options,
  );
}
