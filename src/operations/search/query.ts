import { quoted } from "../../core/errors.js";
import { parseRepo, type Repo, sameName } from "../../core/names.js";
import { EVERYWHERE, type Scope } from "../../permissions/needs.js";
import {
  type Qualifier,
  readSearchQuery,
  type SearchQuery,
  scopesAskedFor,
  withoutQualifiers,
  wordsMatching,
} from "../../permissions/search-scope.js";
import { checkNarrowing } from "../common/narrowing.js";
import type { Kind } from "../items/item.js";
import { sortFieldProblems, sortProblem, sortQualifiers } from "./sort.js";

export interface SearchInput {
  query: string;
  repo?: string;
  owner?: string;
  sort?: string;
  show?: string[];
  limit?: number;
  cursor?: string;
}

/** A query's text, and what it says about scope and kind. */
export interface ReadQuery extends SearchQuery {
  text: string;
}

/** Lists take the state `all`, but search has none and finds both states when it is told nothing. */
function everyState(query: string): Qualifier[] {
  return wordsMatching(query, /(?:state|is):all(?![^\s)])/);
}

export function readQuery(query: string): ReadQuery {
  // GitHub's engines disagree on whether these are escapes, and all of them ignore punctuation.
  const plain = query.replace(/\\["\\]/g, " ");
  const needless = everyState(plain);
  const text = needless.length > 0 ? withoutQualifiers(plain, needless) : plain;
  return { ...readSearchQuery(text), text };
}

function holds(outer: Scope, inner: Scope): boolean {
  return sameName(outer.owner, inner.owner) && (outer.name === "*" || sameName(outer.name, inner.name));
}

function scopeGiven({ repo, owner }: Partial<SearchInput>): Scope | undefined {
  return repo ? parseRepo(repo) : owner ? { owner, name: "*" } : undefined;
}

/** Those of an operation's kinds that the query leaves. */
export function kindsAskedFor(query: SearchQuery, kinds: readonly Kind[]): Kind[] {
  const named = (negated: boolean): Kind[] =>
    query.kinds.filter((qualifier) => qualifier.negated === negated).flatMap((one) => one.kinds);
  const [wanted, unwanted] = [named(false), named(true)];
  return kinds.filter((kind) => (wanted.length === 0 || wanted.includes(kind)) && !unwanted.includes(kind));
}

function kindProblem(query: SearchQuery, kinds: readonly Kind[]): string | undefined {
  const foreign = query.kinds.find((one) => !one.negated && one.kinds.some((kind) => !kinds.includes(kind)));
  if (!foreign && kindsAskedFor(query, kinds).length > 0) return undefined;
  if (kinds.length > 1) return "it excludes both issues and pull requests";
  const [own, other] = kinds[0] === "pr" ? ["pull requests", "issues"] : ["issues", "pull requests"];
  return `it asks for ${other}, which have a search of their own; this one finds only ${own}`;
}

function scopeProblem(input: Partial<SearchInput>, query: SearchQuery): string | undefined {
  const given = scopeGiven(input);
  for (const { text, scopes } of query.scopes.filter(({ negated }) => !negated)) {
    for (const scope of scopes) {
      if (!scope) return `${quoted(text)} must name its place in full, as repo:owner/name or org:name`;
      if (given && !holds(given, scope) && !holds(scope, given)) {
        return `${quoted(text)} conflicts with ${input.repo ? "repo" : "owner"}; give the scope once`;
      }
    }
  }
  return undefined;
}

/** @param kinds Empty, unless this searches issues or pull requests. */
export function checkSearch(
  input: Partial<SearchInput>,
  kinds: readonly Kind[],
  sorts: readonly string[],
): string[] {
  const query = readQuery(input.query ?? "");
  const findsItems = kinds.length > 0;
  const unclear = [...query.scopes, ...(findsItems ? query.kinds : [])].find(({ isUnclear }) => isUnclear);
  const problems = [
    query.hasOpenQuote && "a quote is not closed",
    findsItems &&
      query.hasUnpairedParenthesis &&
      "a parenthesis has no partner; put text that holds one in quotes",
    unclear && `${quoted(unclear.text)} follows NOT; exclude with a minus instead, as in -repo:owner/name`,
    scopeProblem(input, query),
    sortProblem(query.text, sorts),
    findsItems && !unclear && kindProblem(query, kinds),
  ];
  return [
    ...problems.filter(Boolean).map((problem) => `query: ${problem}`),
    ...sortFieldProblems(input.sort, query.text, sorts),
    ...checkNarrowing(input),
  ];
}

/** Where a valid input asks to look. A qualifier can narrow `owner`, and never widens anything. */
export function scopesOf(input: SearchInput, defaultRepo: Repo | undefined): Scope[] {
  const given = scopeGiven(input);
  const named = scopesAskedFor(readQuery(input.query)).filter((scope) => scope !== undefined);
  return input.repo || named.length === 0 ? [given ?? defaultRepo ?? EVERYWHERE] : named;
}

/** Whether they stand side by side, and so apply to the query as a whole and not each to one side of an `OR`. */
function standTogether(text: string, qualifiers: readonly Qualifier[]): boolean {
  return qualifiers.slice(1).every(({ start }, index) => {
    const previous = qualifiers[index] as Qualifier;
    return text.slice(previous.start + previous.text.length, start).trim() === "";
  });
}

/**
 * The query without the qualifiers that are sent apart from it.
 * @param hasGroups Qualifiers are operands there, so those on different sides of an `OR` must stay where they are.
 */
export function termsOf(query: ReadQuery, findsItems: boolean, hasGroups: boolean): string {
  const lifted = [query.scopes.filter(({ negated }) => !negated), findsItems ? query.kinds : []].filter(
    (qualifiers) => !(hasGroups && query.hasOr) || standTogether(query.text, qualifiers),
  );
  return withoutQualifiers(query.text, [...lifted.flat(), ...sortQualifiers(query.text)]);
}
