import type { ItemSummary } from "../items/types.js";

/** A pull request in a list. */
export interface PullSummary extends ItemSummary {
  draft: boolean;
  /** The branch, as `owner:branch` if it is in a fork. */
  head: string;
  headSha: string;
  base: string;
}

/** A pull request that was opened. */
export interface CreatedPull {
  number: number;
  url: string;
  base: string;
  /** The head commit, for `expectedHead`. */
  headSha: string;
  draft: boolean;
  /** Who was asked for a review: logins, and teams as `org/team`. */
  reviewers: string[];
  /** What was asked for and GitHub silently ignored. */
  dropped: string[];
}

/** A pull request that was merged. */
export interface MergedPull {
  number: number;
  url: string;
  /** The commit that the merge left on the base branch. */
  sha: string;
  method: "merge" | "squash" | "rebase";
}

/** The outcome of bringing a pull request's branch up to date. */
export interface UpdatedBranch {
  number: number;
  url: string;
  /** GitHub merges in the background, so after `started` the new head takes a moment to appear. */
  status: "started" | "up-to-date";
}
