import * as z from "zod";
import type { Reader, Shape } from "../../core/api.js";
import { hasCode } from "../../core/errors.js";
import { sameName } from "../../core/names.js";
import { type Route, route } from "../../core/route.js";
import type { Chunk } from "../../core/sequence.js";
import { defineRead } from "../../define/define.js";
import { optional, paged } from "../../define/fields.js";
import { itemView, type Paging, restChunks, table } from "../../define/list.js";
import { EVERYWHERE, needs, type Scope } from "../../permissions/needs.js";
import { admitsFrom, ownerName, spanView, takeSpan } from "../common/across-repos.js";
import type { ScopedPage } from "../types.js";
import { type RawRepository, repositoryTable, toRepositorySummary } from "./repository.js";
import type { RepositorySummary } from "./types.js";

type Listing = AsyncGenerator<Chunk<RawRepository>>;
type Body = RawRepository[] | { repositories: RawRepository[] };

function listing(api: Reader, path: Route, paging: Paging, query?: Record<string, string>): Listing {
  const shape: Shape = path.startsWith("/installation/") ? { repositories: ["full_name"] } : ["full_name"];
  return restChunks(api, path, { ...paging, query, shape }, (body: Body) =>
    Array.isArray(body) ? body : body.repositories,
  );
}

/** The first listing, unless GitHub refuses it outright with `code`. */
async function* orElse(first: Listing, code: "forbidden" | "not_found", second: () => Listing): Listing {
  let hasAnswered = false;
  try {
    for await (const chunk of first) {
      hasAnswered = true;
      yield chunk;
    }
  } catch (error) {
    if (hasAnswered || !hasCode(error, code)) throw error;
    try {
      yield* second();
    } catch (later) {
      throw hasCode(later, "forbidden") && code === "forbidden" ? error : later;
    }
  }
}

function ofToken(api: Reader, paging: Paging, query?: Record<string, string>): Listing {
  return orElse(listing(api, route`/user/repos`, paging, query), "forbidden", () =>
    listing(api, route`/installation/repositories`, paging),
  );
}

/** Whether the token is this user's own, or that of an app installed on the user's account. */
async function actsFor(api: Reader, user: string): Promise<boolean> {
  try {
    return sameName((await api.get<{ login: string }>(route`/user`, { shape: "login" })).login, user);
  } catch (error) {
    if (!hasCode(error, "forbidden")) throw error;
    const { repositories } = await api.get<{ repositories: RawRepository[] }>(
      route`/installation/repositories`,
      { query: { per_page: 1 }, shape: { repositories: ["full_name"] } },
    );
    return sameName(repositories[0]?.full_name.split("/", 1)[0] ?? "", user);
  }
}

async function* ofUser(api: Reader, user: string, paging: Paging): Listing {
  // A user's list leaves out private repositories, even for that user.
  yield* (await actsFor(api, user))
    ? ofToken(api, paging, { affiliation: "owner" })
    : listing(api, route`/users/${user}/repos`, paging);
}

function ofOwner(api: Reader, owner: string, paging: Paging): Listing {
  return orElse(listing(api, route`/orgs/${owner}/repos`, paging, { sort: "full_name" }), "not_found", () =>
    ofUser(api, owner, paging),
  );
}

function placesOf({ owner }: { owner?: string }): Scope[] {
  return [owner ? { owner, name: "*" } : EVERYWHERE];
}

export const list = defineRead({
  description: "List an owner's repositories, or without owner your own.",
  brief: "",
  details: "An organization's private repositories are included, and so are those of the token's own user.",
  input: () =>
    z.strictObject({
      owner: optional(ownerName(), "A user or an organization. Default: all that the token has access to."),
      ...paged(),
    }),
  tokenScopes: "Metadata: read",
  spansRepos: (input) => placesOf(input),
  filters: true,
  permissions: { "gh.read": "*" },

  read(input, context): Promise<ScopedPage<RepositorySummary>> {
    const { api } = context;
    const isShown = ({ fullName, visibility }: RepositorySummary): boolean =>
      admitsFrom(context, { fullName, isPrivate: visibility !== "public", need: needs.metadata });
    return takeSpan(context, {
      asked: placesOf(input).map(needs.metadata),
      limit: input.limit,
      view: (repository) => itemView(repositoryTable, repository),
      async *chunks(from, size) {
        const all = input.owner ? ofOwner(api, input.owner, { from, size }) : ofToken(api, { from, size });
        for await (const { items, next } of all) {
          yield { items: items.map(toRepositorySummary).filter(isShown), next };
        }
      },
    });
  },

  render: (page) => spanView(page, "repositories", [table(repositoryTable, page.items)]),
});
