import { compare } from "../collections.js";
import { type Context, Reply, refuse } from "./context.js";

const DEEPEST_OFFSET = 10_000;

export function pageOf({ query }: Context, fallback = 30, most = 100) {
  const positive = (text?: string) => Math.max(0, Number.parseInt(text ?? "", 10));
  const size = Math.min(positive(query.per_page) || fallback, most);
  const page = positive(query.page) || 1;
  return { size, page, start: (page - 1) * size };
}

function links(context: Context, targets: Record<string, object | false>): Record<string, string> {
  const parts = Object.entries(targets).flatMap(([relation, change]) => {
    if (!change) return [];
    const query = new URLSearchParams({ ...context.query, ...change } as Record<string, string>);
    return [`<${context.site.api}${context.canonicalPath}?${query}>; rel="${relation}"`];
  });
  return parts.length ? { link: parts.join(", ") } : {};
}

/** A `wrap` for the lists that come as `{ total_count, [key]: rows }`. */
export const counted = (key: string, all: unknown[]) => (rows: unknown[]) => ({
  total_count: all.length,
  [key]: rows,
});

/** One numbered page. `wrap` puts the rows inside an object, for the lists that have one. */
export function paged<Item>(
  context: Context,
  items: Item[],
  shape: (item: Item) => unknown,
  wrap: (rows: unknown[]) => unknown = (rows) => rows,
  { size, page, start } = pageOf(context),
): Reply {
  const last = Math.ceil(items.length / size);
  const headers = links(context, {
    prev: page > 1 && { page: page - 1 },
    next: page < last && { page: page + 1 },
    last: page < last && { page: last },
    first: page > 1 && { page: 1 },
  });
  return new Reply(200, wrap(items.slice(start, start + size).map((item) => shape(item))), headers);
}

/** The issue list's paging: `after` names the last row seen, there is no last page, and deep pages fail. */
export function pagedByCursor<Item extends { id: number }>(
  context: Context,
  sorted: Item[],
  matches: (item: Item) => boolean,
  shape: (item: Item) => unknown,
): Reply {
  const { size, page, start } = pageOf(context);
  const { after } = context.query;
  if (!after && start + size >= DEEPEST_OFFSET) {
    refuse(
      422,
      "Pagination with the page parameter is not supported for large datasets, please use cursor based pagination (after/before)",
    );
  }
  const cursorOf = (item?: Item) => btoa(`cursor:v2:${item?.id}`);
  const seen = after ? sorted.findIndex((item) => cursorOf(item) === after) : -1;
  if (after && seen < 0) refuse(422, "The after cursor is not valid.");
  const rest = sorted
    .slice(seen + 1)
    .filter(matches)
    .slice(after ? 0 : start);
  const rows = rest.slice(0, size);
  const next = rest.length > size && { page: page + 1, after: cursorOf(rows.at(-1)) };
  return new Reply(200, rows.map(shape), links(context, { next }));
}

/** A sorted copy, with ties in order of id. */
export function sortBy<Item extends { id: number }>(
  items: Iterable<Item>,
  key: (item: Item) => string | number,
  direction: string,
): Item[] {
  const sign = direction.toLowerCase() === "asc" ? 1 : -1;
  return [...items].sort((a, b) => sign * (compare(key(a), key(b)) || a.id - b.id));
}
