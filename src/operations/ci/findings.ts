import { exactId } from "../../core/values.js";
import type { CommitOutline } from "./absence.js";
import {
  type RawCheckRun,
  type RawJob,
  type RawRun,
  type RawStatus,
  type RawStep,
  type RawSuite,
  resultOf,
} from "./raw.js";
import type { Check, CheckFailure } from "./types.js";
import { progressOf, progressOfRaw } from "./verdict.js";

/** A check, with what it takes to look into it. Without `job`, one that has a `run` stands for that whole run. */
export interface Finding extends Check {
  run?: number;
  /** The check run's id. */
  check?: number;
  suite?: number;
  /** The id of the App that reported it. Null if no App did, and absent if GitHub does not say. */
  app?: number | null;
  /** What started its run. */
  event?: string;
  /** The id of its run's workflow. */
  workflow?: number;
  attempt?: number;
  onBase?: CheckFailure["onBase"];
  steps?: RawStep[];
  /** What a check says of itself at length. */
  report?: string;
}

export type RunOutline = Omit<RawRun, "head_sha" | "created_at">;

/** All that was reported for a commit, before anything is judged. */
export interface Reports {
  sha: string | null;
  findings: Finding[];
  runs: RunOutline[];
  commit?: CommitOutline;
  /** What could not be read. */
  incomplete?: string;
}

function fromCheckRun(raw: Omit<RawCheckRun, "head_sha">): Finding {
  // Actions' token also makes check runs that are no jobs and have no log. Only a job's address names a run.
  const isActions = raw.app?.slug === "github-actions";
  const address = new RegExp(`/actions/runs/(\\d+)/jobs?/${raw.id}\\b`);
  const run = isActions ? address.exec(`${raw.html_url} ${raw.details_url}`)?.[1] : undefined;
  return {
    name: raw.name,
    ...progressOfRaw(raw),
    summary: raw.output?.title || null,
    url: (!isActions && raw.details_url) || raw.html_url,
    ...(run && { job: raw.id, run: exactId(run) }),
    check: raw.id,
    suite: raw.check_suite?.id,
    app: raw.app?.id,
    report: raw.output?.summary || raw.output?.text || undefined,
  };
}

/** Oldest first. Only the ids tell which is the later: the times are whatever an App says. */
export function fromCheckRuns(all: readonly Omit<RawCheckRun, "head_sha">[]): Finding[] {
  return all.toSorted((left, right) => Number(BigInt(left.id) - BigInt(right.id))).map(fromCheckRun);
}

export function fromJob(raw: RawJob): Finding {
  const { id: job, name, html_url: url, run_id: run, run_attempt: attempt, steps = [] } = raw;
  return { name, ...progressOfRaw(raw), summary: null, url, job, run, attempt, steps };
}

export function toCheck({ name, state, result, summary, url, job, origin }: Finding): Check {
  return { name, state, result, summary, url, ...(job && { job }), ...(origin && { origin }) };
}

/** Only its avatar's address tells who reported a status: `/in/ID` is an App's, and `/u/ID` a person's. */
function appOfStatus({ avatar_url }: RawStatus): number | null | undefined {
  const [, kind, id] = /\/(in|u|oa)\/(\d+)(?:\?|$)/.exec(avatar_url ?? "") ?? [];
  if (!kind) return undefined;
  return kind === "in" ? Number(id) : null;
}

export function fromStatus(raw: RawStatus): Finding {
  return {
    name: raw.context,
    ...progressOf(raw.state.toLowerCase()),
    summary: raw.description || null,
    url: raw.target_url || null,
    app: appOfStatus(raw),
  };
}

export function fromRun(run: RunOutline): Finding {
  return {
    name: run.name || run.path || `run ${run.id}`,
    ...progressOfRaw(run),
    summary: resultOf(run) === "action_required" ? "waits for a maintainer's approval" : null,
    url: run.html_url,
    run: run.id,
  };
}

/** A run that the token cannot read. */
export function fromSuite(raw: RawSuite): Finding {
  return { name: `workflow run of check suite ${raw.id}`, ...progressOfRaw(raw), summary: null, url: null };
}
