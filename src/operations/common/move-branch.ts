import { GitHubError, hasCode, quoted } from "../../core/errors.js";
import { route, segments } from "../../core/route.js";
import type { SendContext } from "../../define/operation.js";
import { shortSha } from "./format.js";
import { qualifiedBranch, readHead } from "./refs.js";

/** As a ref's new value, it deletes the ref. */
export const NO_COMMIT = "0".repeat(40);

interface Move {
  repositoryId: string;
  branch: string;
  before: string;
  after: string;
}

/** Moves or deletes a branch only if it is still at `before`, which REST cannot promise. */
export async function moveBranch(
  { api }: SendContext,
  { repositoryId, branch, before, after }: Move,
): Promise<void> {
  await api.mutate("mutation($input:UpdateRefsInput!){updateRefs(input:$input){clientMutationId}}", {
    input: {
      repositoryId,
      refUpdates: [{ name: qualifiedBranch(branch), beforeOid: before, afterOid: after }],
    },
  });
}

/**
 * {@link moveBranch} for when GraphQL does not answer. REST promises only a fast-forward, which would undo a reset of
 * the branch, so the branch is looked at just before.
 */
export async function fastForward(context: SendContext, { branch, before, after }: Move): Promise<void> {
  const { api, repo } = context;
  if ((await readHead(context, branch)) !== before)
    throw new GitHubError("stale", `The branch ${quoted(branch, 255)} has moved, so nothing was changed.`);
  const path = route`/repos/${repo}/git/refs/heads/${segments(branch)}`;
  await api.write("PATCH", path, { sha: after, force: false }, { shape: "object" });
}

/** GitHub words a lost race in several ways, so a refused move is explained by where the branch is now. */
export async function explainRefusedMove(
  context: SendContext,
  { branch, before }: Pick<Move, "branch" | "before">,
  error: unknown,
): Promise<never> {
  if (!hasCode(error, "stale", "unprocessable", "not_found", "network")) throw error;
  const head = await readHead(context, branch).catch(() => before);
  if (head === before) throw error;
  const change = head ? `moved from ${shortSha(before)} to ${shortSha(head)}` : "was deleted";
  throw new GitHubError(
    "stale",
    `The branch ${quoted(branch, 255)} ${change} in the meantime, so nothing was changed. Read it again before you retry.`,
  );
}
