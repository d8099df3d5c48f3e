import * as z from "zod";
import { GitHubError, quoted, undefinedOn } from "../../core/errors.js";
import { lazy } from "../../core/lazy.js";
import { type Repo, sameName } from "../../core/names.js";
import { documented } from "../../define/fields.js";
import type { Context } from "../../define/operation.js";
import { queryRepository } from "../common/graphql.js";
import { queryThread, THREAD_FIELDS, type ThreadNode, toThread } from "./thread.js";
import type { ReviewThread } from "./types.js";

export const onThread = lazy(() => ({
  thread: documented(
    z.string().regex(/^[\w=+/-]{1,200}$/, "must be a thread's id, such as PRRT_kwDO…"),
    "The thread's `id`, from `reviews.threads` or `pulls.get`.",
    "PRRT_ id",
  ),
}));

type PlacedThread = ThreadNode & {
  pullRequest: { number: number; pending: { totalCount: number } | null };
  repository: { nameWithOwner: string };
};

/**
 * The thread, only if it is on this pull request. The mutations name nothing but a thread, so this is what ties
 * them to the permission. A thread elsewhere looks like none at all.
 */
export async function readNamedThread(
  context: Context,
  number: number,
  id: string,
): Promise<{ thread: ReviewThread; hasPendingReview: boolean }> {
  const { api, repo } = context;
  const node = await queryThread<PlacedThread>(
    api,
    id,
    `${THREAD_FIELDS} pullRequest{number pending:reviews(states:PENDING,first:1){totalCount}} repository{nameWithOwner}`,
  ).catch(undefinedOn("not_found", "forbidden"));
  if (node?.pullRequest?.number === number && sameName(node.repository?.nameWithOwner ?? "", repo.fullName)) {
    // GitHub lists nobody else's pending review.
    const hasPendingReview = node.pullRequest.pending?.totalCount !== 0;
    return { thread: await toThread(context, node as ThreadNode), hasPendingReview };
  }
  // If the repository was renamed, this says so.
  await queryRepository(context, { fields: "" });
  throw noSuchThread(repo, number, id);
}

function noSuchThread(repo: Repo, number: number, id: string): GitHubError {
  return new GitHubError(
    "not_found",
    `${repo.fullName}#${number} has no thread ${quoted(id)}. List its threads for their ids.`,
  );
}
