import { isOwner, parseRepo } from "../core/names.js";
import type { Scope } from "./needs.js";

/** Where a qualifier stands in its query, and what it does there. */
export interface Qualifier {
  /** As it was written, which is `query.slice(start, start + text.length)`. */
  text: string;
  start: number;
  /** It has a leading `-`, follows `NOT`, or lies in a group that does. */
  negated: boolean;
  /** It is negated other than by its own `-` alone. Older search ignores `NOT` and groups, and may read the opposite. */
  isUnclear: boolean;
}

/** A `repo:`, `org:`, `user:` or `owner:` qualifier. */
interface ScopeQualifier extends Qualifier {
  /** One for each value of a comma list, with `name: "*"` for an owner. Undefined stands for `@me` or a bad name. */
  scopes: (Scope | undefined)[];
}

/** An `is:` or `type:` qualifier that chooses between issues and pull requests. */
interface KindQualifier extends Qualifier {
  /** One for each value of a comma list that names a kind. */
  kinds: ("issue" | "pr")[];
}

export interface SearchQuery {
  scopes: ScopeQualifier[];
  kinds: KindQualifier[];
  /** How often it says `AND`, `OR` or `NOT`. */
  operators: number;
  /** It has an `OR` outside quotes, in a group or not. */
  hasOr: boolean;
  /** A quote is left open, and would swallow what is added after the query. */
  hasOpenQuote: boolean;
  /** Its parentheses do not pair up, so it could close a group that is put around it. */
  hasUnpairedParenthesis: boolean;
  /** It has `\"`, which GitHub's search engines do not all read as an escape. Here it is one. */
  hasEscapedQuote: boolean;
}

const KINDS = new Map<string, "issue" | "pr">([
  ["issue", "issue"],
  ["issues", "issue"],
  ["pr", "pr"],
  ["prs", "pr"],
  ["pull-request", "pr"],
  ["pullrequest", "pr"],
]);

interface Token {
  text: string;
  start: number;
  hasOpenQuote?: boolean;
}

/** Parentheses, and the words between them and spaces. Quotes hold a word together. */
function* tokensOf(query: string): Generator<Token> {
  let start = 0;
  let isQuoted = false;
  for (const { 0: mark, index } of query.matchAll(/\\["\\]|["()\s]/g)) {
    if (mark === '"') isQuoted = !isQuoted;
    if (isQuoted || mark === '"' || mark.length > 1) continue;
    if (index > start) yield { text: query.slice(start, index), start };
    if (mark === "(" || mark === ")") yield { text: mark, start: index };
    start = index + 1;
  }
  if (start < query.length) yield { text: query.slice(start), start, hasOpenQuote: isQuoted };
}

function joins(token: Token | undefined): boolean {
  return token?.text === "AND" || token?.text === "OR";
}

function scopeOf(name: string, value: string): Scope | undefined {
  if (name === "repo") return parseRepo(value);
  return isOwner(value) ? { owner: value, name: "*" } : undefined;
}

function addQualifier(found: SearchQuery, { text, start }: Token, isUnderNot: boolean): void {
  const [prefix, minus, written] = /^(-?)(repo|org|user|owner|is|type):/i.exec(text) ?? [];
  if (!prefix || !written) return;
  const name = written.toLowerCase();
  const values = text.slice(prefix.length).replaceAll('"', "").split(",");
  const qualifier = { text, start, negated: isUnderNot || minus === "-", isUnclear: isUnderNot };
  if (name === "is" || name === "type") {
    const kinds = values.flatMap((value) => KINDS.get(value.trim().toLowerCase()) ?? []);
    if (kinds.length > 0) found.kinds.push({ ...qualifier, kinds });
  } else {
    found.scopes.push({ ...qualifier, scopes: values.map((value) => scopeOf(name, value.trim())) });
  }
}

/** Reads what in a search query decides where it looks and for which kind of item. Inside a quoted phrase, all is text. */
export function readSearchQuery(query: string): SearchQuery {
  const found: SearchQuery = {
    scopes: [],
    kinds: [],
    operators: 0,
    hasOr: false,
    hasOpenQuote: false,
    hasUnpairedParenthesis: false,
    hasEscapedQuote: query.includes('\\"'),
  };
  const groupsUnderNot: boolean[] = [];
  let followsNot = false;
  for (const token of tokensOf(query)) {
    const isUnderNot = followsNot || groupsUnderNot.at(-1) === true;
    followsNot = token.text === "NOT" || token.text === "-";
    if (token.text === "NOT" || joins(token)) found.operators++;
    if (token.hasOpenQuote) found.hasOpenQuote = true;
    if (token.text === "(") groupsUnderNot.push(isUnderNot);
    else if (token.text === ")") {
      if (groupsUnderNot.pop() === undefined) found.hasUnpairedParenthesis = true;
    } else if (token.text === "OR") found.hasOr = true;
    else addQualifier(found, token, isUnderNot);
  }
  if (groupsUnderNot.length > 0) found.hasUnpairedParenthesis = true;
  return found;
}

/** Whether GitHub might read the query's qualifiers otherwise than {@link readSearchQuery} did. If so, rely on none. */
export function isDoubtful(query: SearchQuery): boolean {
  return (
    query.hasOpenQuote ||
    query.hasUnpairedParenthesis ||
    query.hasEscapedQuote ||
    [...query.scopes, ...query.kinds].some(({ isUnclear }) => isUnclear)
  );
}

/** The places that the query asks for. Undefined stands for one that it does not name plainly. */
export function scopesAskedFor({ scopes }: SearchQuery): (Scope | undefined)[] {
  return scopes.filter(({ negated }) => !negated).flatMap((qualifier) => qualifier.scopes);
}

/** The query without these qualifiers of its own, and without the operators and groups that they leave empty. */
export function withoutQualifiers(query: string, qualifiers: readonly Qualifier[]): string {
  const removed = new Set(qualifiers.map(({ start }) => start));
  const kept: Token[] = [];
  let followsGap = false;
  for (const token of tokensOf(query)) {
    if (removed.has(token.start)) {
      followsGap = true;
      continue;
    }
    if (followsGap && (joins(token) || token.text === ")")) {
      if (joins(kept.at(-1))) kept.pop();
      const opensGroup = kept.at(-1)?.text === "(";
      if (opensGroup && token.text === ")") kept.pop();
      if (opensGroup || (kept.length === 0 && joins(token))) continue;
    }
    followsGap = false;
    kept.push(token);
  }
  if (followsGap && joins(kept.at(-1))) kept.pop();
  const touchesPrevious = ({ start }: Token, previous: Token | undefined): boolean =>
    !previous || previous.start + previous.text.length === start;
  return kept
    .map((token, index) => (touchesPrevious(token, kept[index - 1]) ? "" : " ") + token.text)
    .join("");
}

/** The words outside quotes that match `pattern` from their start, in any case, as qualifiers that can be taken out. */
export function wordsMatching(query: string, pattern: RegExp): Qualifier[] {
  return [...query.matchAll(new RegExp(String.raw`"[^"]*"|(?<![^\s(])${pattern.source}`, "gi"))]
    .filter(([text]) => !text.startsWith('"'))
    .map(({ 0: text, index: start }) => ({ text, start, negated: false, isUnclear: false }));
}
