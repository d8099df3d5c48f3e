import type { PageOptions, Reader } from "../core/api.js";
import type { Route } from "../core/route.js";
import { type Chunk, type Chunks, type Detailed, type Page, withDetails } from "../core/sequence.js";
import type { PermissionScope } from "../permissions/types.js";
import { type Line, line } from "../render/line.js";
import { tableHead } from "../render/markdown.js";
import { notice } from "../render/sections.js";
import { defineRead, type ScopeInput, schemaOf, showAsJson } from "./define.js";
import { paged } from "./fields.js";
import type { Context, Declaration, ObjectInput, ReadOperation } from "./operation.js";
import { type Columns, itemView, type Layout, listView, widened } from "./table.js";
import { withTotal } from "./totals.js";

export { itemView, type Layout, listView, type Table, table } from "./table.js";

export const DEFAULT_LIMIT = 30;
/** A tool's output is full after about this many pages of rows, so more would be fetched for nothing. */
const MOST_PAGES_FOR_A_MODEL = 3;
/** From this many rows on, a model miscounts them. */
const FEWEST_ROWS_COUNTED = 10;

/** Where a list goes on, to be passed to `api.pages` or `restChunks`. */
export interface Paging {
  from?: string;
  size: number;
  /** How many pages this call is likely to read. */
  expectedPages?: number;
}

/** What every list adds to its input. */
export interface PageInput {
  /** The most items to return. Default 30. */
  limit?: number;
  /** The `next` of an earlier call with the same input. */
  cursor?: string;
}

/** What `defineList` takes. */
export interface ListDeclaration<Input, Item, Given, On extends PermissionScope>
  extends Declaration<Input, Given, On> {
  /** What the items are called, in the plural. */
  noun: string;
  /** Default: each item as JSON, treated as other people's text. */
  show?: Layout<Item>;
  /** Items to ask GitHub for, given how many are wanted. By default the same, within 30 to 100. */
  pageSize?(limit: number): number;
  /** The items, a request at a time. `restChunks` gives those of a REST list. */
  chunks(input: Input, context: Context, paging: Paging): Chunks<Item>;
  /** What it takes to see one item. Those that the policy hides are left out. */
  admits?(item: Item, context: Context): boolean;
  /**
   * How many items there are, where the chunks do not say. It is asked with the first chunk, and may fail. It must
   * give undefined if the policy hides any of them.
   */
  count?(input: Input, context: Context): Promise<number | undefined>;
  /** One chunk nearly always holds the list, so `count` is asked only after one that does not. */
  isRarelyLong?: boolean;
  /** Adds what takes further requests. It gets only the items that are admitted and within the limit. */
  detail?(items: Item[], input: Input, context: Context): Promise<Detailed<Item>>;
  /** The columns that this input adds to the table. */
  moreColumns?(input: Input): Columns<Item>;
  /** For an input whose answer lies in all its items together: says it above the table. A tool then reads them all. */
  summary?(input: Input): ((items: Item[]) => Line | undefined) | undefined;
}

/** The chunks of a REST list. `read` turns one body into items, or into items with a total. */
export async function* restChunks<Body, Item>(
  api: Reader,
  path: Route,
  options: PageOptions,
  read: (body: Body) => Item[] | Omit<Chunk<Item>, "next">,
): AsyncGenerator<Chunk<Item>> {
  for await (const { body, next } of api.pages<Body>(path, options)) {
    const chunk = read(body);
    yield Array.isArray(chunk) ? { items: chunk, next } : { ...chunk, next };
  }
}

function heading({ items, total, next }: Page<unknown>, noun: string, continued: boolean): Line | undefined {
  if (items.length === 0 && next) return line`No ${noun} on this page${total ? `, of ${total} in all` : ""}.`;
  if (total) return line`${items.length} of ${total} ${noun}`;
  if (items.length === 0) return line`No ${noun}.`;
  return !next && !continued && items.length >= FEWEST_ROWS_COUNTED
    ? line`${items.length} ${noun}`
    : undefined;
}

/** How many pages of `size` hold so many items, within what one call reads. */
export function pagesFor({ limits, forModel }: Context, items: number, size: number): number {
  return Math.min(Math.ceil(items / size), limits.maxPages, forModel ? MOST_PAGES_FOR_A_MODEL : Infinity);
}

/**
 * Declares a read that gives a page of items. `limit` and `cursor` are added to its input.
 * @example
 * ```ts
 * const list = defineList({
 *   description: "List deployments.",
 *   noun: "deployments",
 *   chunks: (_input, { api, repo }, paging) =>
 *     restChunks(api, route`/repos/${repo}/deployments`, paging, (page: { id: number }[]) => page),
 *   show: { columns: ["id"], cells: ({ id }) => [id] },
 * });
 * ```
 */
export function defineList<Input, Item, Given = unknown, On extends PermissionScope = "repo">({
  input,
  noun,
  show = showAsJson,
  pageSize = (limit) => limit,
  chunks,
  admits,
  count,
  isRarelyLong,
  detail,
  moreColumns,
  summary,
  ...declaration
}: ListDeclaration<Input, Item, Given, On>): ReadOperation<
  Input,
  Page<Item>,
  Given & PageInput & ScopeInput<On>
> {
  return defineRead<Input, Page<Item>, Given & PageInput, On>({
    ...declaration,
    input: () => schemaOf(input).safeExtend(paged()) as unknown as ObjectInput<Input, Given & PageInput>,
    filters: admits !== undefined,
    async read(input, context): Promise<Page<Item>> {
      const limit = (input as PageInput).limit ?? DEFAULT_LIMIT;
      const layout = widened(show, moreColumns?.(input));
      let givesTotal = false;
      let isFromStart = true;
      const gaps: (string | undefined)[] = [];
      const { total, ...page } = await context.take<Item>({
        limit,
        pageSize: Math.min(100, Math.max(DEFAULT_LIMIT, pageSize(limit))),
        reserve: noun.length + 20 + (typeof layout === "function" ? 0 : tableHead(layout.columns).length),
        // A summary needs every item, so items count for nothing against the budget, and the printed text is clipped
        // instead.
        view: summary?.(input) ? () => [] : (item) => itemView(layout, item),
        chunks(position, size, skip) {
          isFromStart = position === undefined && skip === 0;
          async function* admitted(from: string | undefined): AsyncGenerator<Chunk<Item>> {
            const expectedPages = pagesFor(context, skip + limit, size);
            for await (const chunk of chunks(input, context, { from, size, expectedPages })) {
              givesTotal ||= chunk.total !== undefined;
              yield admits ? { ...chunk, items: chunk.items.filter((item) => admits(item, context)) } : chunk;
            }
          }
          const all = withTotal(context, admitted, position, {
            count: count && (() => count(input, context)),
            isRarelyLong,
            mayPoll: (input as PageInput).limit === undefined,
          });
          if (!detail) return all;
          return withDetails(all, { skip, limit }, async (items) => {
            const detailed = await detail(items, input, context);
            gaps.push(detailed.incomplete);
            return detailed;
          });
        },
      });
      // A page keeps only the first chunk's reason, and a later chunk's details can fail too.
      const reasons = new Set([page.incomplete, ...gaps].flatMap((gap) => (gap ? gap.split("\n") : [])));
      if (reasons.size > 0) page.incomplete = [...reasons].join("\n");
      const isClipped = page.next !== undefined || !isFromStart;
      return total !== undefined && (isClipped || givesTotal) ? { ...page, total } : page;
    },
    render: (page, input, { continued }) => [
      heading(page, noun, continued),
      summary?.(input)?.(page.items),
      ...listView(widened(show, moreColumns?.(input)), page.items),
      notice(page.incomplete),
    ],
  });
}
