import { quoted } from "../../core/errors.js";
import { type Qualifier, wordsMatching } from "../../permissions/search-scope.js";

/** What a search can be sorted by, and each hit's value there, if GitHub gives it. */
export type Sorts<Raw> = Readonly<Record<string, ((raw: Raw) => number) | undefined>>;

/** GitHub's own parameters. */
export interface Sorting {
  sort: string;
  order: "asc" | "desc";
}

/** The qualifiers that set the order. They are sent as parameters, since inside our parentheses they would be words. */
export function sortQualifiers(query: string): Qualifier[] {
  return wordsMatching(query, /sort:[^\s()"]+/);
}

/** An order such as `created` or `created-asc`, unless that is GitHub's own, by relevance. */
function parseOrder(text: string | undefined): Sorting | undefined {
  const value = text?.toLowerCase().replace(/^sort:/, "");
  const sort = value?.replace(/-(?:asc|desc)$/, "");
  if (sort === undefined || sort === "relevance" || sort === "best-match") return undefined;
  return { sort, order: value?.endsWith("-asc") ? "asc" : "desc" };
}

/** The order that the field `sort` asks for, or else the query. */
export function sortingOf(query: string, sort?: string): Sorting | undefined {
  return parseOrder(sort ?? sortQualifiers(query).at(-1)?.text);
}

function unknownOrder(text: string | undefined, known: readonly string[]): string | undefined {
  const sorting = parseOrder(text);
  if (!sorting || known.includes(sorting.sort)) return undefined;
  const choices = known.length > 0 ? `use ${known.join(", ")}, with -asc or -desc` : "it cannot be sorted";
  return `${quoted(text ?? "")} is not an order of this search; ${choices}`;
}

export function sortProblem(query: string, known: readonly string[]): string | undefined {
  const asked = [...new Set(sortQualifiers(query).map(({ text }) => text.toLowerCase()))];
  return asked.length > 1 ? "it has more than one sort:; give one" : unknownOrder(asked[0], known);
}

export function sortFieldProblems(
  sort: string | undefined,
  query: string,
  known: readonly string[],
): string[] {
  if (sort === undefined) return [];
  const [own, inQuery] = [parseOrder(sort), sortingOf(query)];
  const differs = inQuery && (inQuery.sort !== own?.sort || inQuery.order !== own.order);
  const problem = unknownOrder(sort, known) ?? (differs && "the query names another order; give it once");
  return problem ? [`sort: ${problem}`] : [];
}

export function timeOf(date: string | null | undefined): number {
  return Date.parse(date ?? "") || 0;
}
