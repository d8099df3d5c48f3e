import { exactId } from "../../core/values.js";
import { type RawCheckRun, type RawJob, type RawRun, type RawStatus, type RawStep, resultOf } from "./raw.js";
import type { Check } from "./types.js";
import { progressOf } from "./verdict.js";

/** A check, with what it takes to look into it. Without `job`, one that has a `run` stands for that whole run. */
export interface Finding extends Check {
  run?: number;
  /** The check run's id. */
  check?: number;
  attempt?: number;
  steps?: RawStep[];
  /** What a check says of itself at length. */
  report?: string;
}

export type RunOutline = Pick<
  RawRun,
  "id" | "name" | "path" | "workflow_id" | "event" | "status" | "conclusion" | "html_url"
>;

export function fromCheckRun(raw: Omit<RawCheckRun, "head_sha">): Finding {
  // Actions' token also makes check runs that are no jobs and have no log. Only a job's address names a run.
  const isActions = raw.app?.slug === "github-actions";
  const address = new RegExp(`/actions/runs/(\\d+)/jobs?/${raw.id}\\b`);
  const run = isActions ? address.exec(`${raw.html_url} ${raw.details_url}`)?.[1] : undefined;
  return {
    name: raw.name,
    ...progressOf(resultOf(raw)),
    summary: raw.output?.title || null,
    url: (!isActions && raw.details_url) || raw.html_url,
    ...(run && { job: raw.id, run: exactId(run) }),
    check: raw.id,
    report: raw.output?.summary || raw.output?.text || undefined,
  };
}

export function fromJob(raw: RawJob): Finding {
  const { id: job, name, html_url: url, run_id: run, run_attempt: attempt, steps = [] } = raw;
  return { name, ...progressOf(resultOf(raw)), summary: null, url, job, run, attempt, steps };
}

export function toCheck({ name, state, result, summary, url, job }: Finding): Check {
  return { name, state, result, summary, url, ...(job && { job }) };
}

export function fromStatus(raw: RawStatus): Finding {
  return {
    name: raw.context,
    ...progressOf(raw.state.toLowerCase()),
    summary: raw.description || null,
    url: raw.target_url || null,
  };
}

function fromRun(run: RunOutline): Finding {
  return {
    name: run.name || run.path || `run ${run.id}`,
    ...progressOf(resultOf(run)),
    summary: null,
    url: run.html_url,
    run: run.id,
  };
}

/**
 * What counts for one commit. GitHub keeps listing the jobs of a run that a later one has replaced, and lists
 * nothing for a run without jobs: one that could not start, is queued, or waits for approval.
 */
export function reconcile(findings: readonly Finding[], runs: readonly RunOutline[]): Finding[] {
  const seriesOf = new Map(runs.map((run) => [run.id, `${run.workflow_id} ${run.event}`]));
  const byRun = new Map<number | undefined, Set<string>>();
  for (const { run, state } of findings) byRun.set(run, (byRun.get(run) ?? new Set()).add(state));
  const unexplained = runs.map(fromRun).filter(({ run, state }) => {
    const states = byRun.get(run);
    if (!states) return true;
    // Between two stages every job so far has passed. A later stage may also fail to start.
    return (state === "pending" || state === "failing") && !states.has("pending") && !states.has("failing");
  });
  const all = [...findings, ...unexplained];

  const newest = new Map<string, number>();
  const keysOf = ({ run = 0, name }: Finding): [series: string, job: string] => {
    const series = seriesOf.get(run) ?? `run ${run}`;
    return [series, `${series} ${name}`];
  };
  // A later run that skipped a job says nothing of whether it would fail again.
  for (const finding of all.filter(({ state }) => state !== "skipped")) {
    for (const key of keysOf(finding)) newest.set(key, Math.max(newest.get(key) ?? 0, finding.run ?? 0));
  }
  return all.filter((finding) => {
    const [series, job] = keysOf(finding);
    const key = finding.result === "cancelled" || finding.job === undefined ? series : job;
    return (newest.get(key) ?? 0) <= (finding.run ?? 0);
  });
}
