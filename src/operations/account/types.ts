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
