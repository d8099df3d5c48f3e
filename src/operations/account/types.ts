import type { Authorship } from "../types.js";

/** One of GitHub's quotas. */
export interface Quota {
  limit: number;
  remaining: number;
  /** When it fills again, in ISO 8601. */
  resetsAt: string;
}

/** Who is signed in, and the quota left. */
export interface AccountStatus {
  /** The user's login, or an app's as `name[bot]`. */
  login: string;
  /** Such as `https://github.com`. */
  host: string;
  /** What sends the requests, when that is not `fetch`. */
  transport?: string;
  /** By name: `core`, `graphql`, `search` and `code_search`. Empty when the host sets no limits. */
  quotas: Record<string, Quota>;
}

/**
 * Why an item needs attention. The first six are about the person's own pull requests.
 * - `failing`: a check has failed.
 * - `conflict`: it conflicts with its base.
 * - `changes-requested`: a reviewer's request for changes blocks it.
 * - `ready`: nothing is failing, running or missing, and GitHub would merge it.
 * - `behind`: its checks have passed, but the base's rules want the branch brought up to date.
 * - `unknown`: GitHub has not yet worked out whether it can merge, or its checks cannot be read.
 * - `review-requested`: of the person, or of one of their teams.
 * - `mentioned`, `assigned`: in an open issue or pull request.
 */
export type InboxReason =
  | "failing"
  | "conflict"
  | "changes-requested"
  | "ready"
  | "behind"
  | "unknown"
  | "review-requested"
  | "mentioned"
  | "assigned";

/** An open issue or pull request that waits for a person. */
export interface InboxItem extends Authorship {
  /** `owner/name`. */
  repo: string;
  number: number;
  kind: "issue" | "pr";
  reasons: InboxReason[];
  /** With `failing`: the names of those checks. */
  failedChecks?: string[];
  /** With `mentioned`: by whom, if that was in one of the last five comments, or in the description of an item with no more. */
  mentionedBy?: Authorship;
  title: string;
  draft: boolean;
  updatedAt: string;
  url: string;
}
