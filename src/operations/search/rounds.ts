import type { Reader } from "../../core/api.js";
import { staleCursor } from "../../core/cursor.js";
import { GitHubError } from "../../core/errors.js";
import type { Route } from "../../core/route.js";
import type { Paging } from "../../define/list.js";
import type { SearchRequest } from "./requests.js";
import type { Sorting, Sorts } from "./sort.js";

/** The same page of each of a search's queries. */
interface Round<Raw> {
  /** In the order that was asked for, or else each query's best hit, then each one's second, and so on. */
  hits: Raw[];
  total: number;
  /** Why GitHub held hits back. */
  reasons: string[];
  next?: string;
}

export interface Endpoint<Raw> {
  path: Route;
  /** A key that every hit has. */
  hitKey: string;
  accept?: string;
  sorts?: Sorts<Raw>;
}

interface Body<Raw> {
  total_count: number;
  incomplete_results?: boolean;
  items: Raw[];
}

interface RoundResult<Raw> extends Omit<Round<Raw>, "next"> {
  /** The token of the query's next page. Once it has ended, `=` and its total, which later rounds still add up. */
  state: string;
}

const MAX_HITS = 1000;
const TIMED_OUT = "GitHub's search timed out, so hits may be missing; narrow the query or try again.";
const CAPPED = "GitHub gives only the first 1,000 hits; narrow the query to reach the rest.";

async function ask<Raw>(
  api: Reader,
  { path, accept, hitKey }: Endpoint<Raw>,
  { q, isAdvanced, isExact }: SearchRequest,
  { state, size, sorting }: { state: string | undefined; size: number; sorting?: Sorting },
): Promise<RoundResult<Raw>> {
  if (state?.startsWith("=")) return { hits: [], total: Number(state.slice(1)), reasons: [], state };
  const query = { q, ...sorting, advanced_search: isAdvanced || undefined };
  for await (const { body, next } of api.pages<Body<Raw>>(path, {
    query,
    accept,
    shape: { items: [hitKey] },
    size,
    from: state,
  })) {
    const { items: hits, total_count: total } = body;
    if (!Array.isArray(hits) || !Number.isSafeInteger(total)) break;
    // A count that includes hits which the policy hides must not leak, so the cap is then named only when it is reached.
    const isCapped = total > MAX_HITS && (isExact || next === undefined);
    const reasons = [...(body.incomplete_results ? [TIMED_OUT] : []), ...(isCapped ? [CAPPED] : [])];
    return { hits, total, reasons, state: next ?? `=${isExact ? total : 0}` };
  }
  throw new GitHubError("bad_response", "GitHub's answer was not a search result. Try again.");
}

/** The numbers of up to `most` pages that follow the one which a query is to ask for next. */
function pagesBeyond({ state, total }: RoundResult<unknown>, size: number, most: number): string[] {
  if (!/^\d+$/.test(state)) return [];
  const length = Math.min(most, Math.ceil(Math.min(total, MAX_HITS) / size) - Number(state));
  return Array.from({ length }, (_, index) => String(Number(state) + index + 1));
}

/** Where one query stands: the token of its page, and how many hits of that page have been given. */
interface Place {
  state?: string;
  given: number;
  /** The last round left some hits of this page, so it need not be asked for again. */
  isUnfinished: boolean;
}

/** A position holds a place for each query, between commas: its state, after `given~` if that page is not used up. */
function placeOf(text: string): Place {
  const [, given, state] = /^(?:(\d{1,3})~)?(.*)$/s.exec(text) ?? [];
  return { state: state || undefined, given: Number(given ?? 0), isUnfinished: given !== undefined };
}

/**
 * The hits of each query's page, in one order. In a sorted search they end with the first page that runs out while its
 * query has more, since that query's next hit may belong before the others' remaining ones.
 */
function merge<Raw>(
  pages: readonly RoundResult<Raw>[],
  places: readonly Place[],
  orderOf?: (raw: Raw) => number,
): { hit: Raw; rank: number; query: number }[] {
  const all = pages
    .flatMap(({ hits }, query) => hits.map((hit, rank) => ({ hit, rank, query })).slice(places[query]?.given))
    .sort((left, right) => (orderOf ? orderOf(left.hit) - orderOf(right.hit) : 0) || left.rank - right.rank);
  if (!orderOf) return all;
  const left = pages.map((_, query) => all.filter((one) => one.query === query).length);
  const runsOut = (query: number): boolean => left[query] === 0 && !pages[query]?.state.startsWith("=");
  const merged: typeof all = [];
  while (merged.length < all.length && !pages.some((_, query) => runsOut(query))) {
    // Each query's own order is kept, even where GitHub's index lags behind a hit's values.
    const { query } = all[merged.length] as (typeof all)[number];
    const { hits } = pages[query] as RoundResult<Raw>;
    const rank = hits.length - (left[query] as number);
    left[query] = hits.length - rank - 1;
    merged.push({ hit: hits[rank] as Raw, rank, query });
  }
  return merged;
}

/** Pages through several queries side by side, under one position. A failure of any is a failure of all. */
export async function* rounds<Raw>(
  api: Reader,
  endpoint: Endpoint<Raw>,
  requests: readonly SearchRequest[],
  { from, size, sorting, expectedPages = 1 }: Paging & { sorting?: Sorting },
): AsyncGenerator<Round<Raw>> {
  const sortValue = sorting && endpoint.sorts?.[sorting.sort];
  const orderOf = sortValue && ((raw: Raw): number => (sorting.order === "asc" ? 1 : -1) * sortValue(raw));
  let pages: RoundResult<Raw>[] = [];
  let next = from;
  let pagesLeft = expectedPages;
  const begun = new Map<string | undefined, Promise<RoundResult<Raw>>>();

  /**
   * Search has little quota, so pages are fetched ahead only once the first has proved too few, and only for a lone
   * query: nothing tells how much each of several will give.
   */
  function page(request: SearchRequest, state: string | undefined): Promise<RoundResult<Raw>> {
    const askAt = (at?: string): Promise<RoundResult<Raw>> =>
      ask<Raw>(api, endpoint, request, { state: at, size, sorting });
    const asked = begun.get(state) ?? askAt(state);
    begun.delete(state);
    const [last] = pages;
    if (!last || requests.length > 1) return asked;
    for (const later of pagesBeyond(last, size, pagesLeft - 2)) {
      const asking = askAt(later);
      // Its failure counts only once the reader gets to that page.
      asking.catch(() => {});
      begun.set(later, asking);
    }
    pagesLeft = 0;
    return asked;
  }

  do {
    const places = next?.split(",").map(placeOf) ?? requests.map(() => placeOf(""));
    if (places.length !== requests.length) throw staleCursor();
    const earlier = pages;
    pages = await Promise.all(
      requests.map((request, query) => {
        const { state, isUnfinished } = places[query] as Place;
        return (isUnfinished && earlier[query]) || page(request, state);
      }),
    );
    const merged = merge(pages, places, orderOf);
    const states = pages.map(({ hits, state }, query) => {
      const place = places[query] as Place;
      const given = place.given + merged.filter((one) => one.query === query).length;
      return given >= hits.length ? state : `${given}~${place.state ?? ""}`;
    });
    next = states.every((state) => state.startsWith("=")) ? undefined : states.join(",");
    yield {
      hits: merged.map(({ hit }) => hit),
      total: pages.reduce((sum, { total }) => sum + total, 0),
      reasons: pages.flatMap(({ reasons }) => reasons),
      next,
    };
  } while (next !== undefined);
}
