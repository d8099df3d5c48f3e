import { cached, compare } from "../collections.js";
import { type Context, invalid, refuse, type View } from "../http/context.js";
import { paged, pageOf } from "../http/paging.js";
import type { Repo } from "../state/repo.js";
import { canSee, sameName } from "../state/world.js";
import { isScope, parseQuery, type Query, refuseQuery, SCOPES, type Term, wordPattern } from "./query.js";

/** What one search endpoint finds, and how. */
export interface Index<Hit> {
  hits(repo: Repo): Hit[];
  /** The searched text, by the names that `in:` takes. */
  text(hit: Hit): Record<string, string | null>;
  qualifiers: Record<string, (hit: Hit, value: string) => boolean>;
  sorts?: Record<string, (hit: Hit) => string | number>;
  /** What is searched without `in:`, where that is not all of the text. */
  defaultFields?: string[];
  /** Further fields of the answer. */
  extra?: object;
  check?(query: Query): void;
  shape(context: Context, hit: Hit, patterns: RegExp[]): object;
}

const inScope = (repo: Repo, { qualifier, value }: Term) =>
  sameName(qualifier === "repo" ? repo.fullName : repo.owner, value);

/** All that a query matches, in order. */
export function findHits<Hit>(
  { world, credential }: View,
  index: Index<Hit>,
  { q = "", sort = "", order }: Context["query"],
  advanced: boolean,
) {
  const query = parseQuery(q, [...SCOPES, "in", ...Object.keys(index.qualifiers)], advanced);
  const repos = world.repos.filter((repo) => canSee(credential, repo));
  const fields = query.terms
    .filter(({ qualifier }) => qualifier === "in")
    .flatMap(({ value }) => value.split(","));
  if (!fields.length) fields.push(...(index.defaultFields ?? []));
  const patterns = new Map<string, RegExp>();
  const matches = (repo: Repo, hit: Hit, term: Term): boolean => {
    const { qualifier, value } = term;
    if (qualifier === "in") return true;
    if (SCOPES.includes(qualifier ?? "")) return inScope(repo, term);
    if (qualifier)
      return index.qualifiers[qualifier]?.(hit, value === "@me" ? (credential?.user ?? "") : value) ?? false;
    const pattern = cached(patterns, value, () => wordPattern(value));
    return Object.entries(index.text(hit)).some(
      ([field, text]) => (!fields.length || fields.includes(field)) && (text ?? "").search(pattern) >= 0,
    );
  };
  const hits = repos.flatMap((repo) =>
    index.hits(repo).filter((hit) => query.test((term) => matches(repo, hit, term))),
  );
  const key = index.sorts?.[sort];
  if (key) hits.sort((a, b) => (order === "asc" ? 1 : -1) * compare(key(a), key(b)));
  return { query, repos, hits, patterns };
}

export function search<Hit>(context: Context, index: Index<Hit>, advanced = false) {
  const { world } = context;
  if (!context.query.q?.trim()) invalid("Search", "q", "missing");
  const { query, repos, hits, patterns } = findHits(context, index, context.query, advanced);
  index.check?.(query);
  const scopes = query.terms.filter(isScope);
  const exists = (term: Term) =>
    term.qualifier === "repo"
      ? repos.some((repo) => inScope(repo, term))
      : world.users.has(term.value.toLowerCase());
  if (scopes.length && !scopes.some(exists)) {
    refuseQuery(
      "The listed users and repositories cannot be searched either because the resources do not exist or you do not have permission to view them.",
    );
  }
  const most = world.caps.searchResults;
  if (pageOf(context).start >= most) refuse(422, `Only the first ${most} search results are available`);

  return paged(
    context,
    hits.slice(0, most),
    (hit) => ({ ...index.shape(context, hit, [...patterns.values()]), score: 1 }),
    (items) => ({ total_count: hits.length, incomplete_results: false, items, ...index.extra }),
  );
}
