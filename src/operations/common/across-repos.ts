import * as z from "zod";
import { lazy } from "../../core/lazy.js";
import { isOwner, parseRepo } from "../../core/names.js";
import type { Chunk } from "../../core/sequence.js";
import { ofKind } from "../../define/kinds.js";
import { DEFAULT_LIMIT } from "../../define/list.js";
import type { Context, ReadContext } from "../../define/operation.js";
import type { TypedPermission } from "../../permissions/language.js";
import { covers } from "../../permissions/match.js";
import type { Scope } from "../../permissions/needs.js";
import { line } from "../../render/line.js";
import { notice, type View } from "../../render/sections.js";
import type { ScopedPage } from "../types.js";
import { plural } from "./format.js";

// For reads that span several repositories, such as a search, of which the policy may allow only some.

export const LIMITED_BY_POLICY = "Only what the policy allows is included.";

export const ownerName = lazy(() =>
  ofKind("login", z.string()).refine(isOwner, "must be the name of a user or an organization"),
);

/** Room for the count, the names of the scope, a table's head and the notes. */
const HEADING_CHARS = 600;
const MOST_SCOPES_NAMED = 3;

/** What it takes to see an item of a repository, and whether that repository is private. */
export interface Origin {
  fullName: string;
  isPrivate?: boolean;
  need(scope: Scope): TypedPermission;
}

/** Whether an item lies where the call was let look, and the policy shows it. */
export function admitsFrom(context: Context, { fullName, isPrivate, need }: Origin): boolean {
  const repo = parseRepo(fullName);
  const permission = repo && need(repo);
  return (
    permission !== undefined &&
    context.authorized.some((place) => covers(place, permission)) &&
    context.admit(permission, isPrivate)
  );
}

export function scopeNames({ authorized }: Context): string[] {
  const names = new Set(authorized.map(({ org, repo }) => `${org}/${repo}`));
  return names.has("*/*") ? [] : [...names];
}

interface RepoSpan<Item> {
  /** The call's needs before the policy narrowed them. */
  asked: TypedPermission[];
  limit: number | undefined;
  chunks(from: string | undefined, size: number, skip: number): AsyncIterable<Chunk<Item>>;
  view(item: Item): View;
}

/** Takes a page of a read over several repositories, with every reason that any of its chunks gave to be incomplete. */
export async function takeSpan<Item>(
  context: ReadContext,
  { asked, limit = DEFAULT_LIMIT, chunks, view }: RepoSpan<Item>,
): Promise<ScopedPage<Item>> {
  const isWhole = (need: TypedPermission): boolean =>
    !context.isPartlyHidden(need) && context.authorized.some((place) => covers(place, need));
  const isLimited = !asked.every(isWhole);
  const reasons = new Set<string>();
  let isCounted = true;
  /** The length of a list that came whole in its first chunk. */
  let length: number | undefined;
  async function* noted(from: string | undefined, size: number, skip: number): AsyncGenerator<Chunk<Item>> {
    let isFirst = from === undefined;
    for await (const { incomplete, ...chunk } of chunks(from, size, skip)) {
      for (const reason of incomplete?.split("\n") ?? []) reasons.add(reason);
      isCounted &&= chunk.total !== undefined;
      if (isFirst && chunk.next === undefined && !incomplete) length = chunk.items.length;
      isFirst = false;
      yield chunk;
    }
  }
  const { total, ...page } = await context.take({
    limit,
    // Hidden items use up a page too.
    pageSize: isLimited ? 100 : Math.min(100, Math.max(DEFAULT_LIMIT, limit)),
    reserve: HEADING_CHARS,
    chunks: noted,
    view,
  });
  return {
    ...page,
    ...(isCounted ? { total } : page.items.length < (length ?? 0) && { total: length }),
    ...(reasons.size > 0 && { incomplete: [...reasons].join(" ") }),
    scope: scopeNames(context),
    ...(isLimited && { limitedByPolicy: true }),
  };
}

/** A count, the items as `body` shows them, and the notes. */
export function spanView(page: ScopedPage<unknown>, noun: string, body: View): View {
  const { items, total, next, scope } = page;
  const place = scope.length > MOST_SCOPES_NAMED ? plural(scope.length, "place") : scope.join(", ");
  const count = total ? `${items.length} of ${total}` : items.length || "No";
  return [
    line`${count} ${noun}${place && ` in ${place}`}${next && !total ? " on this page" : ""}`,
    ...body,
    notice(page.limitedByPolicy && LIMITED_BY_POLICY),
    notice(page.incomplete),
  ];
}
