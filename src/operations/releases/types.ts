import type { CommitSummary } from "../commits/types.js";
import type { Authorship } from "../types.js";

/** A release that was just created or changed. */
export interface WrittenRelease {
  id: number;
  /** A draft's tag need not exist yet. */
  tag: string;
  draft: boolean;
  prerelease: boolean;
  url: string;
}

/** A release, as a list gives it. */
export interface ReleaseSummary extends WrittenRelease, Authorship {
  title: string | null;
  /** Null for a draft. */
  publishedAt: string | null;
}

/** A file attached to a release. */
export interface ReleaseAsset {
  name: string;
  /** In bytes. */
  size: number;
  /** Where to download it. */
  url: string;
}

/** A release with its notes and files. */
export interface Release extends ReleaseSummary {
  /** The notes, in Markdown. */
  body: string;
  /** The branch or commit at which publishing creates the tag, if that does not exist by then. */
  target: string;
  assets: ReleaseAsset[];
  /** Present when several drafts have this tag: how many there are beside this one. */
  otherDrafts?: number;
}

/** A file that was attached to a release. */
export interface UploadedAsset extends ReleaseAsset {
  tag: string;
  /** False if the same file was there already, with any label that was given, in which case nothing was sent. */
  changed: boolean;
  /** The same file was there under another label, so only that was changed. */
  relabelled?: true;
}

/** A pull request that was merged within a range. */
export interface ReleasedPull extends Authorship {
  number: number;
  title: string;
  /** The first 20. */
  labels: string[];
  mergedAt: string;
  /** The commit that the merge left on the base: after a rebase, the last one. */
  mergeCommit: string;
  url: string;
}

/** What came in between two points of the history, oldest first. */
export interface ReleaseChanges {
  /** Where it starts. Null for the first commit, where there is no release yet. */
  from: string | null;
  /** How many pull requests there are on all pages. */
  totalPulls: number;
  pulls: ReleasedPull[];
  /** Those that came without a pull request, such as direct pushes and cherry-picks. */
  commits: CommitSummary[];
  /** Pass this as `cursor` for the rest. */
  next?: string;
  /** Why not the whole range was read. */
  incomplete?: string;
}
