import {
  type Context,
  created,
  invalid,
  type Json,
  limitLength,
  notFound,
  Reply,
  type Routes,
  refuse,
  requireFields,
  requireOneOf,
} from "../http/context.js";
import { paged, sortBy } from "../http/paging.js";
import { isOversized } from "../shapes/git.js";
import { reviewCommentShape, reviewShape } from "../shapes/pulls.js";
import type { Pull } from "../state/pull.js";
import { hunkAt, locate, type ReviewState, type ThreadSeed, visibleTo } from "../state/reviews.js";
import { requireAuthorOrPush, requirePush } from "./access.js";
import { checkComment, editComment, isSince } from "./items.js";
import { pullOf } from "./pulls.js";

const STATES: Record<string, ReviewState> = {
  APPROVE: "APPROVED",
  REQUEST_CHANGES: "CHANGES_REQUESTED",
  COMMENT: "COMMENTED",
};
const ONE_PENDING = "User can only have one pending review per pull request";

/** Reviews are refused with bare strings, not error objects. */
function unprocessable(...errors: string[]): never {
  refuse(422, "Unprocessable Entity", { errors });
}

export const pendingReview = (pull: Pull, login: string) =>
  pull.reviews.find(({ state, author }) => state === "PENDING" && author === login);

const toSeed = (comment: Json): ThreadSeed => ({
  path: comment.path,
  body: comment.body,
  line: comment.line,
  side: comment.side,
  startLine: comment.start_line,
  startSide: comment.start_side,
});

function anchorProblem(pull: Pull, commit: string, seed: ThreadSeed, wholeFile = false): string | undefined {
  const { path, line = 0, side, startLine, startSide = side } = seed;
  const file = pull.fileAt(commit, path);
  if (!file) return "Path could not be resolved";
  if (wholeFile) return undefined;
  if (isOversized(pull.repo.world, file)) return `Diff entry ${path} diff is too large`;
  const hunk = hunkAt(file, line, side);
  if (!hunk) return "Line could not be resolved";
  if (startLine === undefined) return undefined;
  if (hunkAt(file, startLine, startSide) !== hunk) {
    return "Pull request review thread start line must be part of the same hunk as the line.";
  }
  const ordered = locate(file, startLine, startSide).position < locate(file, line, side).position;
  return ordered ? undefined : "Pull request review thread start line must precede the end line.";
}

/** A commit that a force push removed is no longer part of the pull request. */
function commitOf(pull: Pull, sha: string = pull.headSha): string {
  if (!pull.commits.some((commit) => commit.sha === sha))
    unprocessable("The commitOID is not part of the pull request");
  return sha;
}

function commentsOf(context: Context) {
  const comments = pullOf(context).threads.flatMap((thread) => thread.comments);
  return comments.filter(({ review }) => visibleTo(context.login, review));
}

function reviewOf(context: Context) {
  const review = pullOf(context).reviews.find(({ id }) => id === Number(context.param("review_id")));
  return review && visibleTo(context.login, review) ? review : notFound();
}

export function reviewCommentOf({ repo, param, login }: Context) {
  const comments = repo.pulls.flatMap(({ threads }) => threads).flatMap((thread) => thread.comments);
  const comment = comments.find(({ id }) => id === Number(param("comment_id")));
  return comment && visibleTo(login, comment.review) ? comment : notFound();
}

function checkLoneComment(context: Context): void {
  checkComment("PullRequestReviewComment", context.body);
  if (pendingReview(pullOf(context), context.login)) {
    invalid(
      "PullRequestReview",
      "user_id",
      "custom",
      "user_id can only have one pending review per pull request",
    );
  }
}

function reply(context: Context, id: number) {
  const { thread } =
    commentsOf(context).find((comment) => comment.id === id) ?? notFound("Parent comment not found");
  checkLoneComment(context);
  if (thread.comments[0]?.id !== id) invalid("PullRequestReviewComment", "in_reply_to", "invalid");
  return created(
    reviewCommentShape(
      context,
      thread.pull.reply(thread, { author: context.login, body: context.body.body }),
    ),
  );
}

export const reviewRoutes: Routes = {
  "GET ~/pulls/{pull_number}/reviews": (context) => {
    const reviews = pullOf(context).reviews.filter((review) => visibleTo(context.login, review));
    return paged(context, reviews, (review) => reviewShape(context, review));
  },

  "POST ~/pulls/{pull_number}/reviews": (context) => {
    const { login } = context;
    const { event, body, commit_id, comments: given = [] } = context.body;
    const pull = pullOf(context);
    requireOneOf("event", event, Object.keys(STATES));
    limitLength("PullRequestReview", "body", body);
    if (pendingReview(pull, login)) unprocessable(ONE_PENDING);
    if (pull.author === login && event === "APPROVE")
      unprocessable("Review Can not approve your own pull request");
    if (pull.author === login && event === "REQUEST_CHANGES") {
      unprocessable("Review Can not request changes on your own pull request");
    }
    // The reference calls the body required, but GitHub takes inline comments in its place.
    if (event && event !== "APPROVE" && !body?.trim() && given.length === 0)
      unprocessable(`Body is required for the ${event} event`);
    const commit = commitOf(pull, commit_id);
    for (const comment of given) {
      checkComment("PullRequestReviewComment", comment);
      if ("subject_type" in comment)
        unprocessable("Field is not defined on DraftPullRequestReviewThread: subjectType");
    }
    const comments: ThreadSeed[] = given.map(toSeed);
    const problems = comments.flatMap((comment) => anchorProblem(pull, commit, comment) ?? []);
    if (problems.length) unprocessable(...problems);
    return reviewShape(
      context,
      pull.addReview({ author: login, body, state: STATES[event] ?? "PENDING", commit, comments }),
    );
  },

  "GET ~/pulls/{pull_number}/reviews/{review_id}": (context) => reviewShape(context, reviewOf(context)),

  "PUT ~/pulls/{pull_number}/reviews/{review_id}/dismissals": (context) => {
    const review = reviewOf(context);
    requirePush(context);
    requireFields(context.body, "message");
    if (review.state !== "APPROVED" && review.state !== "CHANGES_REQUESTED")
      unprocessable(`Can not dismiss a ${review.state.toLowerCase()} pull request review`);
    review.state = "DISMISSED";
    review.pull.touch();
    return reviewShape(context, review);
  },

  "GET ~/pulls/{pull_number}/reviews/{review_id}/comments": (context) => {
    const wanted = reviewOf(context);
    const comments = commentsOf(context).filter(({ review }) => review === wanted);
    return paged(context, comments, (comment) => reviewCommentShape(context, comment));
  },

  "GET ~/pulls/{pull_number}/comments": (context) => {
    const { since, sort, direction = "asc" } = context.query;
    const comments = commentsOf(context).filter(
      ({ review, updatedAt }) => review.state !== "PENDING" && isSince(updatedAt, since),
    );
    const sorted = sortBy(
      comments,
      (comment) => (sort === "updated" ? comment.updatedAt : comment.id),
      sort ? direction : "asc",
    );
    return paged(context, sorted, (comment) => reviewCommentShape(context, comment));
  },

  "POST ~/pulls/{pull_number}/comments": (context) => {
    const { body, login } = context;
    if (body.in_reply_to) return reply(context, body.in_reply_to);
    const pull = pullOf(context);
    requireFields(body, "commit_id", "path");
    checkLoneComment(context);
    const commit = commitOf(pull, body.commit_id);
    const problem = anchorProblem(pull, commit, toSeed(body), body.subject_type === "file");
    if (problem) invalid("PullRequestReviewComment", "pull_request_review_thread.line", "custom", problem);
    const { threads } = pull.addReview({ author: login, commit, comments: [toSeed(body)] });
    return created(
      threads.flatMap(({ comments }) => comments).map((each) => reviewCommentShape(context, each))[0],
    );
  },

  "POST ~/pulls/{pull_number}/comments/{comment_id}/replies": (context) =>
    reply(context, Number(context.param("comment_id"))),

  "GET ~/pulls/comments/{comment_id}": (context) => reviewCommentShape(context, reviewCommentOf(context)),

  "PATCH ~/pulls/comments/{comment_id}": (context) => {
    const comment = reviewCommentOf(context);
    editComment(context, "PullRequestReviewComment", comment);
    return reviewCommentShape(context, comment);
  },

  "DELETE ~/pulls/comments/{comment_id}": (context) => {
    const comment = reviewCommentOf(context);
    requireAuthorOrPush(context, comment.author);
    const { thread } = comment;
    thread.comments.splice(thread.comments.indexOf(comment), 1);
    if (thread.comments.length === 0) thread.pull.threads.splice(thread.pull.threads.indexOf(thread), 1);
    return new Reply(204);
  },
};
