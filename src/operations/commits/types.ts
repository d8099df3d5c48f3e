import type { ItemLink } from "../items/row-types.js";
import type { Authorship, ChangedFile, FileDiff, PathMatches } from "../types.js";

/** A commit, without its changes. */
export interface CommitSummary extends Authorship {
  sha: string;
  /** The whole message. */
  message: string;
  /** The name written in the commit, which anyone can choose. */
  authorName: string;
  /** When it was authored. */
  date: string | null;
  url: string;
}

/** What `show` adds to a commit in a list. Where GitHub did not tell, it is absent and `incomplete` says so. */
export interface CommitRowDetails {
  /** With `files`: the first 300 that it changed, against its first parent. */
  files?: ChangedFile[];
  /** With `pull`: the pull requests that brought it in, or that hold it if none was merged. */
  pulls?: ItemLink[];
}

/** A commit in `commits.list`, with what `show` asked for. */
export interface CommitRow extends CommitSummary, CommitRowDetails {}

/** A commit with its changes against its first parent. */
export interface CommitDetails extends CommitSummary, PathMatches {
  parents: string[];
  /** Whether GitHub verified its signature. */
  verified: boolean;
  /** In the whole commit, whatever `paths` selects. */
  additions: number;
  deletions: number;
  files: FileDiff[];
  /** Pass this as `cursor` for further files. */
  next?: string;
  /** Why GitHub itself held something back. */
  incomplete?: string;
}

/** What `head` has that `base` lacks. */
export interface Comparison extends PathMatches {
  /** Where `head` stands against `base`. */
  status: "ahead" | "behind" | "diverged" | "identical";
  aheadBy: number;
  behindBy: number;
  /** The last commit that both have, from which the files are compared. */
  mergeBase: string;
  /** Oldest first. Empty with `only: "files"`. */
  commits: CommitSummary[];
  /** Empty with `only: "commits"`. */
  files: FileDiff[];
  url: string;
  /** Why GitHub itself held something back. */
  incomplete?: string;
}

/** The commit that `commits.create` made. */
export interface CreatedCommit {
  sha: string;
  branch: string;
  /** Whether the branch is new. */
  createdBranch: boolean;
  /** The files that it changed. */
  paths: string[];
  /** How many files it moved, if any. Each has both its names in `paths`. */
  moves?: number;
  /** How many matches its edits replaced, if any edit has `all`. */
  replacements?: number;
  /** What was done otherwise than the input may suggest, such as a change that made no difference. */
  notes: string[];
  url: string;
}
