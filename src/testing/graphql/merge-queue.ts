import type { Pull } from "../state/pull.js";
import { itemNode, queueEntryNode } from "./pulls.js";
import { lookUp } from "./query.js";
import { fail, type Mutation } from "./support.js";

const headMismatch = ({ headSha }: Pull, expected?: string) =>
  expected && expected !== headSha && "Pull request head sha does not match expected";

/** It does not wait for checks: a pull request that may not merge yet is refused. */
const enqueuePullRequest: Mutation = (view, { pullRequestId, expectedHeadOid }, authorize) => {
  const { repo, value: pull } = lookUp<Pull>(view, pullRequestId, "PR");
  authorize(repo);
  const refusal =
    (!pull.hasMergeQueue && "Merge queues are not enabled") ||
    (pull.queued && "Pull request is already in the queue") ||
    ((pull.state === "closed" || pull.draft || !pull.mergedTree) && "Pull request is not mergeable") ||
    headMismatch(pull, expectedHeadOid) ||
    (pull.blocker && `Pull request ${pull.blocker}`);
  if (refusal) fail("UNPROCESSABLE", refusal);
  pull.queued = true;
  return { mergeQueueEntry: queueEntryNode(pull) };
};

/** It is for a pull request that cannot merge yet. Where there is a queue, one that can joins that. */
const enablePullRequestAutoMerge: Mutation = (view, input, authorize) => {
  const { repo, value: pull } = lookUp<Pull>(view, input.pullRequestId, "PR");
  authorize(repo);
  const method = (input.mergeMethod ?? "MERGE").toLowerCase();
  const { hasMergeQueue, mergeState } = pull;
  const refusal =
    (!repo.allowsAutoMerge && "Auto merge is not allowed for this repository") ||
    ((pull.state === "closed" || pull.draft) && "Pull request is not open for merging") ||
    headMismatch(pull, input.expectedHeadOid) ||
    (!hasMergeQueue && pull.canMergeNow && `Pull request is in ${mergeState} status`) ||
    (!hasMergeQueue && !repo.mergeMethods.includes(method) && `Merge method ${method} is not allowed`);
  if (refusal) fail("UNPROCESSABLE", refusal);
  const by = view.credential?.user ?? "";
  pull.autoMerge = { method, by, title: input.commitHeadline, message: input.commitBody };
  if (hasMergeQueue) pull.runAutoMerge();
  return { pullRequest: itemNode(view, pull) };
};

const disablePullRequestAutoMerge: Mutation = (view, { pullRequestId }, authorize) => {
  const { repo, value: pull } = lookUp<Pull>(view, pullRequestId, "PR");
  authorize(repo);
  if (!pull.autoMerge) fail("UNPROCESSABLE", "Can't disable auto-merge for this pull request.");
  pull.autoMerge = undefined;
  return { pullRequest: itemNode(view, pull) };
};

/** Its `id` is the pull request's, not the entry's. */
const dequeuePullRequest: Mutation = (view, { id }, authorize) => {
  const { repo, value: pull } = lookUp<Pull>(view, id, "PR");
  authorize(repo);
  const mergeQueueEntry = queueEntryNode(pull) ?? fail("UNPROCESSABLE", "Pull request is not in the queue");
  pull.queued = false;
  return { mergeQueueEntry };
};

export const MERGE_MUTATIONS: Record<string, Mutation> = {
  enqueuePullRequest,
  dequeuePullRequest,
  enablePullRequestAutoMerge,
  disablePullRequestAutoMerge,
};
