import { type FileDiff, totals } from "../git/diff.js";
import type { Json, View } from "../http/context.js";
import { listedFiles } from "../shapes/git.js";
import { itemUrl } from "../shapes/issues.js";
import type { Issue } from "../state/issue.js";
import { closes } from "../state/links.js";
import { Pull } from "../state/pull.js";
import {
  latestReviews,
  opinions,
  placeOf,
  type Review,
  type ReviewComment,
  type Thread,
  visibleTo,
} from "../state/reviews.js";
import { canPush, sameName, serverIsBefore } from "../state/world.js";
import { rollupNode } from "./checks.js";
import { objectNode, refNode } from "./git.js";
import { linkFields } from "./issue-links.js";
import { actorNode, issueFields, stateOf, writtenFields } from "./issues.js";
import { connection, type Node, upper } from "./support.js";

const visibleComments = (view: View, thread: Thread) =>
  thread.comments.filter(({ review }) => visibleTo(view.credential?.user, review));

export const isAuthorOrWriter = ({ credential }: View, pull: Pull) =>
  canPush(credential, pull.repo) || pull.author === credential?.user;

function anchorFields(view: View, thread: Thread): Node {
  const { outdated, line, startLine } = placeOf(thread);
  return {
    path: thread.path,
    line,
    startLine,
    originalLine: thread.line,
    originalStartLine: thread.startLine,
    outdated,
    isOutdated: outdated,
    subjectType: thread.line ? "LINE" : "FILE",
    pullRequest: () => itemNode(view, thread.pull),
  };
}

export function reviewCommentNode(view: View, comment: ReviewComment): Node {
  const { thread, review } = comment;
  const { pull } = thread;
  const [first = comment] = thread.comments;
  return {
    __typename: "PullRequestReviewComment",
    ...writtenFields(view, pull.repo, comment, `${itemUrl(view, pull)}#discussion_r${comment.id}`),
    ...anchorFields(view, thread),
    diffHunk: thread.diffHunk,
    state: review.state === "PENDING" ? "PENDING" : "SUBMITTED",
    commit: () => objectNode(view, pull.repo, pull.headSha),
    originalCommit: () => objectNode(view, pull.repo, thread.commit),
    replyTo: () => (first === comment ? null : reviewCommentNode(view, first)),
    pullRequestReview: () => reviewNode(view, review),
  };
}

export function threadNode(view: View, thread: Thread): Node {
  const { pull, resolved } = thread;
  return {
    __typename: "PullRequestReviewThread",
    id: thread.nodeId,
    ...anchorFields(view, thread),
    diffSide: thread.side,
    startDiffSide: thread.startSide,
    isResolved: resolved,
    isCollapsed: resolved,
    resolvedBy: () => (resolved ? actorNode(view, thread.resolvedBy ?? pull.author) : null),
    viewerCanReply: true,
    viewerCanResolve: !resolved && isAuthorOrWriter(view, pull),
    viewerCanUnresolve: resolved && isAuthorOrWriter(view, pull),
    repository: () => view.graph.repoNode(view, pull.repo),
    comments: connection(
      ({ skip }) => visibleComments(view, thread).slice(skip ?? 0),
      (comment) => reviewCommentNode(view, comment),
    ),
  };
}

export function reviewNode(view: View, review: Review): Node {
  const { pull } = review;
  const comments = () =>
    pull.threads.flatMap((thread) => thread.comments).filter((each) => each.review === review);
  return {
    __typename: "PullRequestReview",
    ...writtenFields(view, pull.repo, review, `${itemUrl(view, pull)}#pullrequestreview-${review.id}`),
    state: review.state,
    submittedAt: review.state === "PENDING" ? null : review.createdAt,
    authorCanPushToRepository: () => pull.repo.assignable.includes(review.author ?? ""),
    commit: () => objectNode(view, pull.repo, review.commit),
    pullRequest: () => itemNode(view, pull),
    comments: connection(comments, (comment) => reviewCommentNode(view, comment)),
  };
}

const fileNode = ({ path, additions, deletions, status }: FileDiff): Node => ({
  path,
  additions,
  deletions,
  changeType: status === "removed" ? "DELETED" : upper(status),
  viewerViewedState: "UNVIEWED",
});

function requestNode(view: View, name: string): Node {
  const slug = name.split("/")[1];
  const team = slug && { __typename: "Team", name: slug, slug, combinedSlug: name };
  return { asCodeOwner: false, requestedReviewer: team || actorNode(view, name) };
}

const closedIssues = (pull: Pull) => pull.repo.issues.filter((issue) => closes(pull, issue));

function reviewFields(view: View, pull: Pull): Node {
  const viewer = view.credential?.user;
  const toNode = (review: Review) => reviewNode(view, review);
  const reviews = ({ states, author }: Json) =>
    pull.reviews.filter(
      (review) =>
        visibleTo(viewer, review) &&
        (!states || states.includes(review.state)) &&
        (!author || sameName(review.author, author)),
    );
  const latest = () =>
    latestReviews(pull, ["APPROVED", "CHANGES_REQUESTED", "COMMENTED", "DISMISSED"]).filter(
      ({ author }) => author !== pull.author && !pull.reviewers.includes(author ?? ""),
    );
  const opinionated = ({ writersOnly }: Json) =>
    opinions(pull).filter(({ author }) => !writersOnly || pull.repo.assignable.includes(author ?? ""));
  return {
    reviewDecision: () => pull.reviewDecision,
    reviews: connection(reviews, toNode),
    timelineItems: connection(
      ({ itemTypes }) => {
        if (String(itemTypes) !== "HEAD_REF_FORCE_PUSHED_EVENT")
          view.gaps.record("A timeline of more than force pushes");
        return pull.headRepo.forcePushes.filter(({ branch }) => branch === pull.head);
      },
      ({ before, after, date }) => ({
        __typename: "HeadRefForcePushedEvent",
        createdAt: date,
        beforeCommit: () => objectNode(view, pull.repo, before),
        afterCommit: () => objectNode(view, pull.repo, after),
      }),
    ),
    latestReviews: connection(latest, toNode),
    latestOpinionatedReviews: connection(opinionated, toNode),
    viewerLatestReview: () =>
      pull.reviews
        .filter(({ author }) => author === viewer)
        .map(toNode)
        .at(-1),
    reviewRequests: connection(pull.reviewers, (name) => requestNode(view, name)),
    reviewThreads: connection(
      () => pull.threads.filter((thread) => visibleComments(view, thread).length),
      (thread) => threadNode(view, thread),
    ),
  };
}

export function queueEntryNode(pull: Pull): Node | null {
  const queue = pull.repo.pulls.filter(({ queued, base }) => queued && base === pull.base);
  return pull.queued ? { id: `MQE_${pull.id}`, state: "QUEUED", position: queue.indexOf(pull) + 1 } : null;
}

function pullFields(view: View, pull: Pull): Node {
  const { repo, headRepo, headSha, stack } = pull;
  const { caps } = view.world;
  const stackNode = stack && { id: "PRS_1", number: 1, size: stack.size, baseRefName: repo.defaultBranch };
  return {
    __typename: "PullRequest",
    permalink: itemUrl(view, pull),
    isDraft: pull.draft,
    merged: pull.merged,
    mergedAt: pull.merged ? pull.closedAt : null,
    mergedBy: () => actorNode(view, pull.mergedBy),
    potentialMergeCommit: () =>
      pull.state === "open" && pull.mergedTree ? { oid: pull.testMergeSha } : null,
    mergeCommit: () => objectNode(view, repo, pull.mergeSha),
    mergeable: () =>
      pull.mergeState === "unknown" ? "UNKNOWN" : pull.mergedTree ? "MERGEABLE" : "CONFLICTING",
    mergeStateStatus: () => upper(pull.mergeState),
    canBeRebased: () => pull.mergedTree !== undefined,
    viewerCanUpdateBranch: () => pull.state === "open" && pull.behind && canPush(view.credential, headRepo),
    viewerCanMergeAsAdmin: false,
    maintainerCanModify: false,
    autoMergeRequest: pull.autoMerge && {
      enabledAt: pull.updatedAt,
      enabledBy: () => actorNode(view, pull.autoMerge?.by),
      mergeMethod: upper(pull.autoMerge.method ?? "merge"),
    },
    isInMergeQueue: pull.queued,
    isMergeQueueEnabled: pull.hasMergeQueue,
    mergeQueueEntry: () => queueEntryNode(pull),
    stack: stackNode,
    stackEntry: stack && { id: `PRSE_${pull.id}`, position: stack.position, stack: stackNode },
    isCrossRepository: headRepo !== repo,
    baseRefName: pull.base,
    baseRefOid: pull.baseSha,
    baseRef: () => refNode(view, repo, `refs/heads/${pull.base}`),
    baseRepository: () => view.graph.repoNode(view, repo),
    headRefName: pull.head,
    headRefOid: headSha,
    headRef: () => (pull.forkDeleted ? null : refNode(view, headRepo, `refs/heads/${pull.head}`)),
    headRepository: () => (pull.forkDeleted ? null : view.graph.repoNode(view, headRepo)),
    headRepositoryOwner: () => view.graph.ownerNode(view, headRepo.owner),
    additions: () => totals(pull.files).additions,
    deletions: () => totals(pull.files).deletions,
    changedFiles: () => pull.files.length,
    totalCommentsCount: () => pull.comments.length + pull.threads.flatMap(({ comments }) => comments).length,
    files: connection(() => listedFiles(view.world, pull.files).slice(0, caps.pullFiles), fileNode),
    commits: connection(
      () => pull.commits,
      ({ sha }) => ({
        url: `${itemUrl(view, pull)}/commits/${sha}`,
        commit: () => objectNode(view, repo, sha),
      }),
    ),
    statusCheckRollup: () => rollupNode(view, repo, headSha),
    closingIssuesReferences: connection(
      () => closedIssues(pull),
      (issue) => itemNode(view, issue),
    ),
    ...reviewFields(view, pull),
  };
}

export function itemNode(view: View, item: Issue): Node {
  const shared = { ...issueFields(view, item), state: stateOf(item) };
  if (item instanceof Pull) return { ...shared, ...pullFields(view, item) };
  // The schema says that github.com has named duplicates unasked since October 2025.
  const stateReason = ({ enableDuplicate }: Json) =>
    !enableDuplicate && serverIsBefore(view.world, 20) && item.stateReason === "duplicate"
      ? "NOT_PLANNED"
      : upper(item.stateReason);
  return { ...shared, __typename: "Issue", stateReason, ...linkFields(view, item) };
}
