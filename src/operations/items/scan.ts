import type { PageOptions, Reader } from "../../core/api.js";
import { GitHubError } from "../../core/errors.js";
import { DEFAULT_LIMITS, type Limits } from "../../core/limits.js";
import type { Route } from "../../core/route.js";

/** The pages of a list that is being searched. It fails at the page limit, since stopping would pass for "absent". */
export async function* scan<Item>(
  { api, limits = DEFAULT_LIMITS }: { api: Reader; limits?: Limits },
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
