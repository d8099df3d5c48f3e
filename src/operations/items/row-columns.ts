import { lazy } from "../../core/lazy.js";
import { joined, type LineValue, line } from "../../render/line.js";
import { byline } from "../common/authors.js";
import { day, facts, listed, plural } from "../common/format.js";
import { type Showable, showField, UNKNOWN } from "../common/show.js";
import { linksCell } from "./linked.js";
import type { RowChecks, RowDetails, RowReview } from "./row-types.js";
import type { ItemSummary } from "./types.js";

type Row = RowDetails & Omit<ItemSummary, "milestone">;

type IssueColumn = "author" | "assignees" | "dates" | "comments" | "pulls";
type PullColumn = IssueColumn | "checks" | "review" | "size";

const MOST_FAILING_NAMED = 3;

function commentsCell({ commentCount, lastComment: last }: Row): LineValue {
  if (commentCount === undefined) return UNKNOWN;
  if (commentCount === 0) return "0";
  return line`${commentCount}, last by ${last ? line`${byline(last)} ${day(last.createdAt)}` : UNKNOWN}`;
}

function checksCell({ verdict, failing }: RowChecks): LineValue {
  const more = failing.length - MOST_FAILING_NAMED;
  return (
    listed(verdict, [...failing.slice(0, MOST_FAILING_NAMED), ...(more > 0 ? [`${more} more`] : [])]) ??
    verdict
  );
}

function reviewCell(review: RowReview): LineValue {
  const teams = review.reviewerTeams > 0 ? [plural(review.reviewerTeams, "team")] : [];
  return (
    facts(
      review.awaitsMe && "awaits YOUR review",
      review.decision,
      listed("approved by", review.approvedBy),
      listed("changes requested by", review.changesRequestedBy),
      listed("awaiting", [...review.reviewers, ...teams]),
    ) ?? "none"
  );
}

export const ISSUE_COLUMNS: Showable<IssueColumn, Row> = {
  author: { author: byline },
  assignees: { assignees: ({ assignees }) => (assignees.length > 0 ? joined(assignees, ", ") : "none") },
  dates: { created: ({ createdAt }) => day(createdAt), updated: ({ updatedAt }) => day(updatedAt) },
  comments: { comments: commentsCell },
  pulls: { "linked pull requests": ({ linked }) => linksCell(linked) },
};

export const PULL_COLUMNS: Showable<PullColumn, Row> = {
  ...ISSUE_COLUMNS,
  pulls: { closes: ({ linked }) => linksCell(linked) },
  checks: { checks: ({ checks }) => (checks ? checksCell(checks) : UNKNOWN) },
  review: { review: ({ review }) => (review ? reviewCell(review) : UNKNOWN) },
  size: {
    size: ({ size }) =>
      size ? `${plural(size.changedFiles, "file")} +${size.additions} -${size.deletions}` : UNKNOWN,
  },
};

export const issueShow = lazy(() =>
  showField(
    ISSUE_COLUMNS,
    "Further columns. `comments` is how many there are and who wrote the last, and `pulls` the pull requests that close the issue.",
  ),
);

export const pullShow = lazy(() =>
  showField(
    PULL_COLUMNS,
    "Further columns. `comments` is how many there are and who wrote the last, and `pulls` the issues that a pull request closes.",
  ),
);
