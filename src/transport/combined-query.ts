import type { GraphqlError } from "../core/api.js";
import { isRecord } from "../core/values.js";

/** A query with one top-level field, taken apart so that it can stand beside others in one document. */
export interface QueryPart {
  declarations: string;
  /** The name of the top-level field. */
  root: string;
  /** That field, with its arguments and selection. */
  field: string;
  variables: object;
  /** How many queries like it one request can take. */
  perRequest: number;
}

const PLAIN_QUERY = /^query\(([^()"]+)\)\{((\w+)[({][\s\S]*)\}$/;
const STRINGS = /"(?:[^"\\\n]|\\.)*"/g;
const STRINGS_AND_VARIABLES = new RegExp(`${STRINGS.source}|\\$\\w+`, "g");

/** Whether the first bracket that closes a top-level selection is the last character. */
function isOneField(field: string): boolean {
  const code = field.replace(STRINGS, "");
  // A comment or a block string could hide a bracket.
  if (/["#]/.test(code) || field.includes('"""')) return false;
  let depth = 0;
  for (const { 0: bracket, index } of code.matchAll(/[(){}]/g)) {
    depth += "({".includes(bracket) ? 1 : -1;
    if (depth === 0 && bracket === "}") return index === code.length - 1;
  }
  return false;
}

/** Undefined unless the document reads `query(…){field…{…}}`. */
export function partOf(document: string, variables: object, perRequest: number): QueryPart | undefined {
  const [, declarations, field, root] = PLAIN_QUERY.exec(document) ?? [];
  return declarations && field && root && isOneField(field)
    ? { declarations, root, field, variables, perRequest }
    : undefined;
}

const aliasOf = (index: number): string => `part${index}`;

/** One request's body for all the parts. Each has an alias, and its variables end in its index. */
export function combine(parts: readonly QueryPart[]): { query: string; variables: object } {
  const renamed = (text: string, index: number): string =>
    text.replace(STRINGS_AND_VARIABLES, (token) => (token.startsWith("$") ? `${token}_${index}` : token));
  const declared = parts.map(({ declarations }, index) => renamed(declarations, index));
  const fields = parts.map(({ field }, index) => `${aliasOf(index)}:${renamed(field, index)}`);
  const values = parts.flatMap(({ variables }, index) =>
    Object.entries(variables).map(([name, value]) => [`${name}_${index}`, value]),
  );
  return {
    query: `query(${declared.join(",")}){${fields.join(" ")}}`,
    variables: Object.fromEntries(values),
  };
}

/** The body that each part would have got alone. Undefined unless every part is answered and every error is one part's. */
export function separate(
  parts: readonly QueryPart[],
  data: unknown,
  errors: readonly GraphqlError[],
): object[] | undefined {
  const aliases = parts.map((_, index) => aliasOf(index));
  if (!isRecord(data) || !aliases.every((alias) => alias in data)) return undefined;
  if (!errors.every(({ path }) => aliases.includes(String(path?.[0])))) return undefined;
  return parts.map(({ root }, index) => ({
    data: { [root]: data[aliasOf(index)] },
    errors: errors.flatMap(({ path: [alias, ...below] = [], ...error }) =>
      alias === aliasOf(index) ? { ...error, path: [root, ...below] } : [],
    ),
  }));
}
