/** Where a check stands. `skipped` also covers neutral results; `failing` covers cancelled and timed-out ones. */
export type CheckState = "passing" | "failing" | "pending" | "skipped";

/** One verdict over check runs and statuses. `unknown` means that the token cannot read all of them. */
export type ChecksVerdict = "passing" | "failing" | "pending" | "none" | "unknown";

/** A check run or a commit status. */
export interface Check {
  name: string;
  state: CheckState;
  /** GitHub's own word for it, such as `timed_out` or `in_progress`. */
  result: string;
  /** The check's one-line description of itself. */
  summary: string | null;
  url: string | null;
  /** For a GitHub Actions job: the id that `ci.log` takes. */
  job?: number;
}
