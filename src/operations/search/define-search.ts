import * as z from "zod";
import { sameName } from "../../core/names.js";
import { type Chunk, type Detailed, withDetails } from "../../core/sequence.js";
import { defineRead } from "../../define/define.js";
import { documented, inRepo, nonBlank, optional, paged, text } from "../../define/fields.js";
import { ofKind } from "../../define/kinds.js";
import { DEFAULT_LIMIT, type Paging, pagesFor } from "../../define/list.js";
import type {
  Context,
  Declaration,
  ObjectInput,
  ReadOperation,
  Requirements,
  Target,
} from "../../define/operation.js";
import { needsIn } from "../../define/requirements.js";
import { itemView, type Layout, listView, widened } from "../../define/table.js";
import type { Scope } from "../../permissions/needs.js";
import type { Access } from "../../permissions/types.js";
import type { Line } from "../../render/line.js";
import {
  admitsFrom,
  type Origin,
  ownerName,
  scopeNames,
  spanView,
  takeSpan,
} from "../common/across-repos.js";
import { columnsFor, type Showable } from "../common/show.js";
import type { Kind } from "../items/item.js";
import type { ScopedPage } from "../types.js";
import { confirmName, explainRefusedSearch, reposInScope, skippedNotice } from "./missing.js";
import { checkSearch, kindsAskedFor, readQuery, type SearchInput, scopesOf } from "./query.js";
import { planRequests } from "./requests.js";
import { type Endpoint, rounds } from "./rounds.js";
import { sortingOf } from "./sort.js";

/** GitHub takes 256 characters of text, beside qualifiers and operators. */
const MAX_QUERY_LENGTH = 2000;

/** All that tells one search from another. */
export interface SearchDeclaration<Raw, Hit>
  extends Endpoint<Raw>,
    Pick<Declaration<SearchInput>, "description" | "brief" | "details" | "presets" | "tokenScopes"> {
  /** What the hits are called, in the plural. */
  noun: string;
  /** What it finds: kinds of item, or whatever this permission on a repository shows. */
  finds: readonly Kind[] | Access;
  /** With no scope it covers all that the policy allows, whatever the client's `defaultRepo`. */
  ignoresDefaultRepo?: true;
  origin(raw: Raw): Origin;
  toHit(raw: Raw): Hit;
  show(namesRepo: boolean): Layout<Hit>;
  /** The orders that a model is told of, if it has the field `sort`. */
  sortHint?: string;
  /** The further columns, if it has the field `show`. */
  more?: {
    field(): z.ZodType<string[] | undefined>;
    columns: Showable<string, Hit>;
    check?(input: Partial<SearchInput>): string[];
    detail(context: Context, hits: Hit[], show: string[]): Promise<Detailed<Hit>>;
  };
  /** Said with every result. */
  note?: Line;
}

function inputOf<Raw, Hit>({
  sorts = {},
  sortHint,
  more,
}: SearchDeclaration<Raw, Hit>): ObjectInput<SearchInput> {
  const orders = Object.keys(sorts).map((name) => `\`${name}\``);
  return z.strictObject({
    query: documented(
      nonBlank(ofKind("text", z.string()).max(MAX_QUERY_LENGTH)),
      "Words and qualifiers in GitHub's search syntax. Without `repo` and `owner`, its own `repo:`, `org:` and `user:` are the scope. A qualifier such as `sort:updated-desc` sets the order.",
    ),
    repo: documented(inRepo().repo, "Search only this repository, as `owner/name`.", "owner/name"),
    owner: optional(ownerName(), "Search all the repositories of this user or organization."),
    ...(sortHint && {
      sort: optional(
        text(40),
        `The order, descending unless \`-asc\` follows: ${orders.join(", ")}. Default: the best match first.`,
        sortHint,
      ),
    }),
    ...(more && { show: more.field() }),
    ...paged(),
  }) as unknown as ObjectInput<SearchInput>;
}

function spansSeveral(scope: readonly string[]): boolean {
  return scope.length !== 1 || scope.some((name) => name.includes("*"));
}

export function defineSearch<Raw, Hit>(
  declaration: SearchDeclaration<Raw, Hit>,
): ReadOperation<SearchInput, ScopedPage<Hit>> {
  const { description, brief, details, presets, tokenScopes, finds, origin, toHit, show, more } = declaration;
  const kinds = typeof finds === "string" ? [] : finds;

  const toRead = (kind: Kind): Requirements<SearchInput> => ({
    [`gh.read ${kind}`]: {
      when: ({ query }: SearchInput) => kindsAskedFor(readQuery(query), kinds).includes(kind),
      on: "*",
    },
  });
  const permissions: Requirements<SearchInput> =
    typeof finds === "string" ? { [finds]: "*" } : Object.assign({}, ...kinds.map(toRead));
  const spansRepos = (given: SearchInput, { defaultRepo }: Target): Scope[] =>
    scopesOf(given, declaration.ignoresDefaultRepo ? undefined : defaultRepo);

  async function* chunks(given: SearchInput, context: Context, paging: Paging): AsyncGenerator<Chunk<Hit>> {
    const requests = await planRequests(context, given.query, kinds.length > 0);
    const isExact = requests.every((request) => request.isExact);
    const named = scopesOf(given, undefined);
    let unconfirmed = named.length > 1 && paging.from === undefined ? reposInScope(context) : [];
    try {
      for await (const { hits, total, reasons, next } of rounds<Raw>(context.api, declaration, requests, {
        ...paging,
        sorting: sortingOf(readQuery(given.query).text, given.sort),
      })) {
        const shown = hits.filter((raw) => admitsFrom(context, origin(raw)));
        if (isExact && shown.length === 0 && hits.length > 0) await confirmName(context);
        const skipped = await skippedNotice(
          context,
          unconfirmed.filter((repo) => !hits.some((raw) => sameName(origin(raw).fullName, repo.fullName))),
        );
        unconfirmed = [];
        yield {
          items: shown.map(toHit),
          total: isExact && shown.length === hits.length ? total : undefined,
          incomplete: [...reasons, ...(skipped ? [skipped] : [])].join("\n") || undefined,
          next,
        };
      }
    } catch (error) {
      await explainRefusedSearch(context, error);
    }
  }

  function layoutOf(given: SearchInput, scope: readonly string[]): Layout<Hit> {
    return widened(show(spansSeveral(scope)), more && columnsFor(more.columns, given.show));
  }

  return defineRead({
    description,
    brief,
    details,
    presets,
    tokenScopes,
    input: () => inputOf(declaration),
    spansRepos,
    filters: true,
    check: (given) => [
      ...checkSearch(given, kinds, Object.keys(declaration.sorts ?? {})),
      ...(more?.check?.(given) ?? []),
    ],
    permissions,

    read(given: SearchInput, context): Promise<ScopedPage<Hit>> {
      const layout = layoutOf(given, scopeNames(context));
      return takeSpan(context, {
        asked: spansRepos(given, context).flatMap((place) => needsIn(permissions, given, place)),
        limit: given.limit,
        chunks(from, size, skip) {
          const { limit = DEFAULT_LIMIT, show = [] } = given;
          const hits = chunks(given, context, {
            from,
            size,
            expectedPages: pagesFor(context, skip + limit, size),
          });
          return more ? withDetails(hits, { skip, limit }, (some) => more.detail(context, some, show)) : hits;
        },
        view: (hit) => itemView(layout, hit),
      });
    },

    render(page, given) {
      const body = listView(layoutOf(given, page.scope), page.items);
      return spanView(page, declaration.noun, [...body, declaration.note]);
    },
  });
}
