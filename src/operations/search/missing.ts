import { GitHubError, hasCode, undefinedOn } from "../../core/errors.js";
import { parseRepo, type Repo } from "../../core/names.js";
import type { Context } from "../../define/operation.js";
import { scopeNames } from "../common/across-repos.js";
import { readRepository } from "../common/repository.js";

/** The single repositories, as opposed to whole owners, that the policy lets this call search. */
export function reposInScope(context: Context): Repo[] {
  return scopeNames(context).flatMap((name) => parseRepo(name) ?? []);
}

/** Search follows no rename, so this throws `moved` if the one repository that was searched has another name. */
export async function confirmName(context: Context): Promise<void> {
  const [repo] = reposInScope(context);
  if (repo && scopeNames(context).length === 1) await readRepository({ ...context, repo });
}

/** Replaces GitHub's one refusal for every scope that it cannot search with the real cause. */
export async function explainRefusedSearch(context: Context, error: unknown): Promise<never> {
  if (!hasCode(error, "unprocessable") || !/cannot be searched/i.test(error.message)) throw error;
  await confirmName(context);
  throw new GitHubError(
    "not_found",
    `GitHub cannot search ${scopeNames(context).join(", ")}: it does not exist, was renamed, or the token cannot see it.`,
    { status: error.status },
  );
}

/** Among several repositories, GitHub passes over those that it cannot search without a word. */
export async function skippedNotice({ api }: Context, repos: readonly Repo[]): Promise<string | undefined> {
  const found = await Promise.all(
    repos.map((repo) => readRepository({ api, repo }).catch(undefinedOn("moved", "not_found", "forbidden"))),
  );
  const names = repos.filter((_, index) => !found[index]).map(({ fullName }) => fullName);
  return names.length > 0
    ? `Not searched, being renamed, missing or closed to the token: ${names.join(", ")}.`
    : undefined;
}
