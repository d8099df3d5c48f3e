import type { FileDiff } from "../types.js";

/** One page of a pull request's diff. */
export interface PullDiff {
  /** The head commit that this is the diff of. */
  head: string;
  /** Files changed in the whole pull request. */
  changedFiles: number;
  /** Lines added in the whole pull request. */
  additions: number;
  /** Lines removed in the whole pull request. */
  deletions: number;
  files: FileDiff[];
  /** Pass this as `cursor` for the rest. */
  next?: string;
  /** Why GitHub itself held something back. */
  incomplete?: string;
}
