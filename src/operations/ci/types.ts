import type { Page } from "../../core/sequence.js";

/** Where a check stands. `skipped` also covers neutral results; `failing` covers cancelled and timed-out ones. */
export type CheckState = "passing" | "failing" | "pending" | "skipped";

/**
 * One verdict over check runs, statuses and workflow runs. It is `passing` only if all have passed and no required
 * one is absent. `unknown` means that the token cannot read all that it takes to tell.
 */
export type ChecksVerdict = "passing" | "failing" | "pending" | "none" | "unknown";

/** A check run or a commit status. */
export interface Check {
  name: string;
  state: CheckState;
  /** GitHub's own word for it, such as `timed_out`. A required check that has not reported is `expected`. */
  result: string;
  /** The check's one-line description of itself. */
  summary: string | null;
  url: string | null;
  /** For a GitHub Actions job: the id that `ci.log` takes. */
  job?: number;
  /** Why it ran, unless a push or pull request of the branch started it: `scheduled run`, `run on other-branch`. */
  origin?: string;
}

/** What a commit's checks come to. */
export interface ChecksOutcome {
  /** The commit, unless the token can read nothing that names it. */
  sha: string | null;
  /** Over all checks, whichever page they are on. */
  verdict: ChecksVerdict;
  /** How many checks are in each state. */
  counts: Record<CheckState, number>;
  /** What the verdict alone does not say, such as why no check will start. */
  notes?: string[];
  /** What could not be read. */
  incomplete?: string;
}

/** A commit's checks, the failing ones first. */
export interface CommitChecks extends ChecksOutcome, Omit<Page<Check>, "items"> {
  checks: Check[];
}

/** A commit's checks as they stood when the wait ended. */
export interface AwaitedChecks extends ChecksOutcome {
  /** False if the time ran out first. True beside `pending` or `none` means that nothing more will start. */
  finished: boolean;
  /** The checks that failed or have yet to end. */
  checks: Check[];
}

/** A line of a job's log, without its timestamp and colour codes. */
export interface LogLine {
  /** Its number, from 1. A line of over 64 KiB comes in parts that share one. */
  line: number;
  text: string;
}

/** The lines of a log that say why its job failed. Very long lines are shortened, with `…`. */
export interface LogExcerpt {
  lines: LogLine[];
  totalLines: number;
  /** Lines of the failed steps that read as errors and were left out, repeats included. */
  omittedErrors: number;
  /** Why only a part of the log was read. */
  incomplete?: string;
}

/** A message that a check attached to a file, or that Actions attached to a job. */
export interface CheckAnnotation {
  path: string;
  line: number;
  message: string;
}

/** A failed job, check or status, or a run that failed without any job. */
export interface CheckFailure extends Omit<Check, "state"> {
  /** The workflow run. */
  run?: number;
  /** The run's attempt, from 1. */
  attempt?: number;
  /** For a pull request: how the same check ended on its base branch's tip. Absent where that is not known. */
  onBase?: "failing" | "passing";
  /** The names of the steps that failed. */
  failedSteps: string[];
  log?: LogExcerpt;
  /** An earlier job on this page whose log gives the same errors. */
  sameAs?: number;
  /** What a check outside Actions says of itself, in Markdown. */
  report?: string;
  /** Read only where there is no log, or the log cannot say why the job was stopped. */
  annotations?: CheckAnnotation[];
  /** Why there is no log, or what else is missing. */
  incomplete?: string;
}

/** What failed for a commit or in a run. */
export interface CiFailures extends Omit<CommitChecks, "checks"> {
  failures: CheckFailure[];
  /** The failures that later pages hold. */
  remaining: Check[];
  /** Jobs that were cancelled in a run where another failed. Their logs are not read. */
  cancelled: Check[];
  /** Required checks that have not reported. They are looked for only while nothing has failed. */
  missing: Check[];
}

/** A part of a job's log. */
export interface JobLog extends Omit<LogExcerpt, "omittedErrors"> {
  /** For the excerpt: as in {@link LogExcerpt}. */
  omittedErrors?: number;
  /** With `match`: how many lines of the range match, on all pages. */
  matchCount?: number;
  /** Pass this as `cursor` for the rest. */
  next?: string;
}

/** One run of a workflow. */
export interface WorkflowRun {
  id: number;
  /** The workflow's name. */
  name: string;
  /** The workflow's file, as `ci.dispatch` and `ci.listRuns` take it. */
  workflow: string | null;
  title: string;
  state: CheckState;
  /** GitHub's own word for it, such as `startup_failure` or `in_progress`. */
  result: string;
  event: string;
  branch: string | null;
  sha: string;
  attempt: number;
  /** Its branch and commit are a fork's. */
  fromFork?: true;
  actor: string | null;
  createdAt: string;
  url: string;
}

/** A job that failed, in a list of runs. */
export interface FailedJob {
  /** The id that `ci.log` takes. */
  id: number;
  name: string;
  /** GitHub's own word for it, such as `failure` or `timed_out`. */
  result: string;
  /** The names of its steps that failed. */
  steps: string[];
}

/** A workflow run in `ci.listRuns`, with what `show` asked for. */
export interface RunRow extends WorkflowRun {
  /** With `failures`: its failed jobs, without those that a failure cancelled. Absent if `incomplete` says why. */
  failures?: FailedJob[];
}

/** A step of a job. */
export interface JobStep {
  name: string;
  state: CheckState;
  result: string;
}

/** A job of a workflow run. */
export interface WorkflowJob extends JobStep {
  /** The id that `ci.log` takes. */
  id: number;
  /** The attempt in which it last ran. */
  attempt: number;
  steps: JobStep[];
  url: string | null;
}

/** A run with its jobs, as of the latest attempt or the one asked for. */
export interface WorkflowRunDetails extends WorkflowRun, Omit<Page<WorkflowJob>, "items"> {
  jobs: WorkflowJob[];
}

/** A run as it stood when the watch ended. */
export interface WatchedRun extends WorkflowRun {
  /** False if the time ran out first. */
  finished: boolean;
  /** The jobs that failed or have yet to end. */
  jobs: WorkflowJob[];
  /** Why some jobs may be missing. */
  incomplete?: string;
}

/** A workflow that was started. */
export interface DispatchedRun {
  workflow: string;
  /** The branch or tag, without `refs/…/`. */
  ref: string;
  /** The new run. Enterprise Server does not say. */
  run: number | null;
  /** The run's page, or else the workflow's. */
  url: string;
}

/** A check's result that was posted. */
export interface ReportedCheck {
  /** A `status` where the token cannot make check runs. */
  kind: "check-run" | "status";
  sha: string;
  name: string;
  conclusion: "success" | "failure" | "neutral" | "pending";
  /** The fields that a status could not hold whole. */
  dropped: string[];
  url: string;
}

/** A workflow of GitHub Actions. */
export interface Workflow {
  /** Such as `ci.yml`, which `workflow` takes. Null for one that GitHub runs without a file, such as Dependabot's. */
  file: string | null;
  name: string;
  /** `active`, or why it is not, such as `disabled_manually` or `disabled_inactivity`. */
  state: string;
  url: string;
}
