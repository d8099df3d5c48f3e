import type { PageOptions, ReadOptions } from "../../core/api.js";
import { GitHubError } from "../../core/errors.js";
import type { Route } from "../../core/route.js";
import type { Created, Search } from "../../define/lost-answer.js";
import type { Source } from "../../define/operation.js";

/** The pages of a list that is being searched. It fails at the page limit, since stopping would pass for "absent". */
export async function* scan<Item>(
  { api, limits }: Source,
  noun: string,
  path: Route,
  options?: PageOptions,
): AsyncGenerator<Item[]> {
  let pages = 0;
  for await (const { body, next } of api.pages<Item[]>(path, options)) {
    yield body;
    if (next && ++pages >= limits.maxPages) {
      throw new GitHubError(
        "too_large",
        `There are more than ${limits.maxPages} pages of ${noun} to look through. Raise limits.maxPages.`,
      );
    }
  }
}

/** The pages of a list, up to the page limit. */
export async function readPages<Body>(
  { api, limits }: Source,
  path: Route,
  options?: ReadOptions,
): Promise<{ bodies: Body[]; isCut: boolean }> {
  const bodies: Body[] = [];
  for await (const { body, next } of api.pages<Body>(path, { ...options, expectedPages: limits.maxPages })) {
    if (bodies.push(body) >= limits.maxPages && next) return { bodies, isCut: true };
  }
  return { bodies, isCut: false };
}

/** What `pick` first finds on a page of {@link scan}. */
export async function findInPages<Item>(
  pages: AsyncIterable<Item[]>,
  pick: (page: Item[]) => Promise<Item | undefined>,
): Promise<Item | undefined> {
  for await (const page of pages) {
    const found = await pick(page);
    if (found) return found;
  }
  return undefined;
}

/** For `sendOrFind`: the item of a {@link scan} that looks like what was sent, and that this write made. */
export function findSent<Item>(
  pages: AsyncIterable<Item[]>,
  { pick }: Search,
  isAlike: (item: Item) => boolean,
  describe: (item: Item) => Created,
): Promise<Item | undefined> {
  return findInPages(pages, (page) => pick(page.filter(isAlike), describe));
}
