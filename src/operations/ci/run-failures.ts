import type { Detailed } from "../../core/sequence.js";
import type { Source } from "../../define/operation.js";
import { joined, type LineValue, line } from "../../render/line.js";
import { facts } from "../common/format.js";
import { type Connection, nextOf, nodesOf, PAGE_INFO } from "../common/graphql.js";
import { unlessShortcutFails } from "../common/shortcut.js";
import { inBatches, UNKNOWN, unreadNotice } from "../common/show.js";
import { sortFailures } from "./find-failures.js";
import { type Finding, fromCheckRuns, fromJob } from "./findings.js";
import type { RawCheckRun, RawStep } from "./raw.js";
import { hasRollup } from "./rollup.js";
import { readJobs } from "./runs.js";
import type { FailedJob, RunRow } from "./types.js";
import { failedSteps, isOpen } from "./verdict.js";

interface SuiteNode {
  checkRuns: Connection<Omit<RawCheckRun, "head_sha"> & { steps: Connection<RawStep> | null }> | null;
}

const RUNS_AT_ONCE = 15;
const MOST_JOBS_NAMED = 5;
const FAILED_JOBS = `query($ids:[ID!]!){nodes(ids:$ids){...on CheckSuite{
checkRuns(first:50,filterBy:{conclusions:[FAILURE,TIMED_OUT,STARTUP_FAILURE,CANCELLED,ACTION_REQUIRED,STALE]}){${PAGE_INFO}
nodes{id:databaseId name status conclusion html_url:permalink steps(first:100){nodes{name status conclusion}}}}}}}`;

/** The node id of each row's check suite, kept aside because it is no part of the public result. */
export const suiteIds = new WeakMap<RunRow, string | undefined>();

/** A suite's jobs, unless the answer may not hold them all. */
function jobsOf(suite: SuiteNode | null): Finding[] | undefined {
  const checks = suite?.checkRuns;
  if (!checks?.nodes || nextOf(checks) || checks.nodes.includes(null)) return undefined;
  const nodes = nodesOf(checks);
  return fromCheckRuns(nodes.map((node) => ({ ...node, app: { slug: "github-actions" } })))
    .filter(({ job }) => job !== undefined)
    .map((finding) => ({ ...finding, steps: nodesOf(nodes.find(({ id }) => id === finding.job)?.steps) }));
}

async function readJobsByRest(source: Source, { id }: RunRow): Promise<Finding[] | undefined> {
  const found = await readJobs(source, id).catch(unlessShortcutFails);
  return found?.incomplete ? undefined : found?.jobs.map(fromJob);
}

function toFailedJob({ job = 0, name, result, steps }: Finding): FailedJob {
  return { id: job, name, result, steps: failedSteps(steps).map((step) => step.name) };
}

/** Adds each run's failed jobs: from one query, and with a request of its own where that cannot tell. */
export async function withFailures(source: Source, runs: RunRow[]): Promise<Detailed<RunRow>> {
  // A suite holds the jobs of every attempt, and only REST says which are the latest.
  const queried = runs.filter(
    (run) => isOpen(run) && run.attempt === 1 && suiteIds.get(run) && hasRollup(source),
  );
  const answers = await inBatches(queried, RUNS_AT_ONCE, async (batch) => {
    const ids = batch.map((run) => suiteIds.get(run));
    const { nodes } = await source.api.query<{ nodes: (SuiteNode | null)[] }>(FAILED_JOBS, { ids });
    return nodes.map(jobsOf);
  });
  const items = await Promise.all(
    runs.map(async (run): Promise<RunRow> => {
      const jobs = isOpen(run) ? (answers[queried.indexOf(run)] ?? (await readJobsByRest(source, run))) : [];
      return jobs ? { ...run, failures: sortFailures(jobs).failed.map(toFailedJob) } : run;
    }),
  );
  return { items, incomplete: unreadNotice(items.every(({ failures }) => failures) ? [] : ["failures"]) };
}

export function failuresCell({ failures }: RunRow): LineValue {
  if (!failures) return UNKNOWN;
  const named = failures.slice(0, MOST_JOBS_NAMED).map(({ id, name, result, steps }) => {
    const at = steps.length > 0 && line` at ${joined(steps, ", ")}`;
    return line`${name} (job ${id})${result !== "failure" && ` ${result}`}${at}`;
  });
  const more = failures.length - named.length;
  return facts(...named, more > 0 && `${more} more`) ?? "none";
}
