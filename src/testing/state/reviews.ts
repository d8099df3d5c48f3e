import { distinctBy } from "../../core/values.js";
import { diffCommits, type FileDiff } from "../git/diff.js";
import { followLine, type Hunk } from "../git/lines.js";
import type { Authored, Comment } from "./issue.js";
import type { Pull } from "./pull.js";

/** `LEFT` is a diff's old text, and `RIGHT` its new. */
export type Side = "LEFT" | "RIGHT";

/** A review's state, as GitHub spells it. */
export type ReviewState = "APPROVED" | "CHANGES_REQUESTED" | "COMMENTED" | "PENDING" | "DISMISSED";

/** Where in the diff a thread is. */
export interface Anchor {
  path: string;
  /** Absent for a comment on the whole file. */
  line?: number;
  side?: Side;
  startLine?: number;
  startSide?: Side;
}

/** What `pull.addThread` takes. */
export interface ThreadSeed extends Anchor, Authored {
  replies?: (string | Authored)[];
  resolved?: boolean;
  /** Threads also become outdated by themselves when a push changes their line. */
  outdated?: boolean;
}

/** What `pull.addReview` takes. */
export interface ReviewSeed extends Authored {
  state?: ReviewState;
  commit?: string;
  comments?: ThreadSeed[];
}

/** A review in the sandbox. */
export interface Review extends Comment {
  pull: Pull;
  state: ReviewState;
  commit: string;
  /** The threads that this review started. */
  threads: Thread[];
}

/** A comment in a review thread. */
export interface ReviewComment extends Comment {
  thread: Thread;
  review: Review;
}

/** A review thread in the sandbox. */
export interface Thread extends Anchor {
  id: number;
  nodeId: string;
  pull: Pull;
  side: Side;
  commit: string;
  diffHunk: string;
  position: number;
  resolved: boolean;
  resolvedBy?: string;
  outdated?: boolean;
  comments: ReviewComment[];
}

export function hunkAt(file: FileDiff | undefined, line: number, side: Side = "RIGHT"): Hunk | undefined {
  return file?.hunks.find((hunk) =>
    side === "LEFT"
      ? line > hunk.oldStart && line <= hunk.oldEnd
      : line > hunk.newStart && line <= hunk.newEnd,
  );
}

/** The hunk up to a line, and how far down the file's patch that line is. Empty outside the diff. */
export function locate(file: FileDiff | undefined, line = 0, side: Side = "RIGHT") {
  const hunk = hunkAt(file, line, side);
  if (!file || !hunk) return { diffHunk: "", position: 1 };
  const rows = hunk.text.split("\n");
  let at = side === "LEFT" ? hunk.oldStart : hunk.newStart;
  const counted = side === "LEFT" ? /^[ -]/ : /^[ +]/;
  const index = rows.findIndex((row) => counted.test(row) && ++at === line);
  const earlier = file.hunks.slice(0, file.hunks.indexOf(hunk));
  const above = earlier.reduce((sum, { text }) => sum + text.split("\n").length - 1, 0);
  return { diffHunk: rows.slice(0, index + 1).join("\n"), position: above + index };
}

/** Where a thread is on the current head. An outdated thread has no lines. */
export function placeOf(thread: Thread) {
  const { pull, path, side } = thread;
  const pushed = diffCommits(pull.repo.git, thread.commit, pull.headSha).find((file) => file.path === path);
  const follow = (line?: number) => {
    const moved = line && followLine(side === "RIGHT" ? (pushed?.edits ?? []) : [], line - 1);
    return moved === undefined ? null : moved + 1;
  };
  const outdated = thread.outdated ?? (thread.line !== undefined && follow(thread.line) === null);
  if (outdated) return { outdated, line: null, startLine: null };
  return { outdated, line: follow(thread.line), startLine: follow(thread.startLine) };
}

/** Only its author sees a pending review and its comments. */
export const visibleTo = (login: string | undefined, review: Review) =>
  review.state !== "PENDING" || review.author === login;

/** Each reviewer's last submitted review, among those in the given states. */
export function latestReviews(pull: Pull, states: ReviewState[]): Review[] {
  const reviews = pull.reviews.filter(({ state }) => states.includes(state));
  return distinctBy(reviews, (review) => review.author);
}

export const opinions = (pull: Pull) =>
  latestReviews(pull, ["APPROVED", "CHANGES_REQUESTED", "DISMISSED"]).filter(
    ({ state }) => state !== "DISMISSED",
  );
