import { type Finding, fromRun, type RunOutline } from "./findings.js";
import { isOpen } from "./verdict.js";

const PULL_EVENTS = ["pull_request", "pull_request_target", "pull_request_review"];
/**
 * Runs of these differ by inputs that GitHub does not show. Default code scanning starts two `dynamic` ones at once,
 * and each `workflow_run` lands on the default branch's tip, whichever branch's run it follows.
 */
const EVENTS_WITH_INPUTS = [
  "dynamic",
  "workflow_dispatch",
  "repository_dispatch",
  "deployment",
  "workflow_run",
];
const ORIGINS: Readonly<Record<string, string>> = {
  schedule: "scheduled run",
  workflow_dispatch: "run started by hand",
  dynamic: "run started by GitHub",
};

/** Equal for runs that may have done the same work. A pull request's runs bear its title, which can be edited. */
function seriesOf({ workflow_id, event, head_branch, head_repository, display_title }: RunOutline): string {
  const title = PULL_EVENTS.includes(event) ? "" : display_title;
  return JSON.stringify([workflow_id, event, head_repository?.id, head_branch, title]);
}

/** Why a run is on this commit, unless it is the ordinary CI of `branch`. */
function originOf({ event, head_branch: ranOn }: RunOutline, branch: string | undefined): string | undefined {
  if (event !== "push" && !PULL_EVENTS.includes(event)) return ORIGINS[event] ?? `${event} run`;
  if (!branch || !ranOn || ranOn === branch) return undefined;
  // Anyone can open a pull request of this commit from a fork, and name that branch as they please.
  return event === "push" ? `run on ${ranOn}` : "run of another pull request";
}

/** An App reports again by adding a check of the same name to its suite. Two jobs may share a name, and both count. */
function withoutRepeats(findings: readonly Finding[]): Finding[] {
  const keyOf = ({ check, job, suite, app, name }: Finding): string | undefined =>
    check && !job ? `${app} ${suite} ${name}` : undefined;
  const latest = new Map(findings.map((finding) => [keyOf(finding), finding]));
  return findings.filter((finding) => !keyOf(finding) || latest.get(keyOf(finding)) === finding);
}

/** GitHub lists no check for a run without jobs: one that could not start, is queued, or waits for approval. */
function runsWithoutJobs(findings: readonly Finding[], runs: readonly RunOutline[]): Finding[] {
  const withJobs = new Set(findings.map(({ run }) => run));
  const withOpenJobs = new Set(findings.filter(isOpen).map(({ run }) => run));
  // Between two stages every job so far has passed. A later stage may also fail to start.
  return runs.map(fromRun).filter((run) => !(isOpen(run) ? withOpenJobs : withJobs).has(run.run));
}

/** A new attempt starts a moment before its jobs are listed, and until then the last one's failures still show. */
function withoutRetried(findings: readonly Finding[], runs: readonly RunOutline[]): Finding[] {
  const atWork = new Set(findings.filter(({ state }) => state === "pending").map(({ run }) => run));
  const starting = new Set<unknown>(
    runs
      .filter(
        ({ id, status, run_attempt: attempt = 1 }) =>
          attempt > 1 && status?.toLowerCase() !== "completed" && !atWork.has(id),
      )
      .map(({ id }) => id),
  );
  return findings.filter(({ run, state }) => state !== "failing" || !starting.has(run));
}

/** GitHub keeps listing the jobs of a run that a later one has replaced. */
function withoutReplaced(findings: readonly Finding[], runs: ReadonlyMap<unknown, RunOutline>): Finding[] {
  const seriesOfRun = new Map([...runs].map(([id, run]) => [id, seriesOf(run)]));
  const keysOf = ({ run, name }: Finding): [series: string, job: string] => {
    const series = seriesOfRun.get(run) ?? `run ${run}`;
    return [series, `${series} ${name}`];
  };
  const newest = new Map<string, number>();
  // A later run that skipped a job says nothing of whether it would fail again.
  for (const finding of findings.filter(({ state }) => state !== "skipped")) {
    for (const key of keysOf(finding)) newest.set(key, Math.max(newest.get(key) ?? 0, finding.run ?? 0));
  }
  return findings.filter((finding) => {
    const isCancelled = finding.result === "cancelled";
    if (!isCancelled && EVENTS_WITH_INPUTS.includes(runs.get(finding.run)?.event ?? "")) return true;
    const [series, job] = keysOf(finding);
    return (newest.get(isCancelled || !finding.job ? series : job) ?? 0) <= (finding.run ?? 0);
  });
}

/**
 * What counts for one commit.
 * @param findings The check runs among them come oldest first.
 * @param branch The branch that was asked about.
 */
export function reconcile(
  findings: readonly Finding[],
  runs: readonly RunOutline[],
  branch?: string,
): Finding[] {
  const byId = new Map<unknown, RunOutline>(runs.map((run) => [run.id, run]));
  const current = withoutRetried(findings, runs);
  const all = [...withoutRepeats(current), ...runsWithoutJobs(current, runs)];
  return withoutReplaced(all, byId).map((finding) => {
    const run = byId.get(finding.run);
    return run
      ? { ...finding, event: run.event, workflow: run.workflow_id, origin: originOf(run, branch) }
      : finding;
  });
}
