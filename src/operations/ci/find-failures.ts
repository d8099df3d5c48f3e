import { quoted } from "../../core/errors.js";
import type { Source } from "../../define/operation.js";
import { day } from "../common/format.js";
import { type Finding, fromJob } from "./findings.js";
import type { Survey } from "./judge.js";
import type { RawRun } from "./raw.js";
import { reconcile } from "./reconcile.js";
import { isFromFork, readJobs, readNewestRuns, readRun } from "./runs.js";
import { surveyCommit } from "./survey-ref.js";
import { verdictOf } from "./verdict.js";

/** GitHub's filter takes one conclusion at a time, so the recent runs are looked through first. */
const FAILED_CONCLUSIONS = ["failure", "timed_out", "startup_failure"];
const RECENT_RUNS = 20;

async function surveyRun(source: Source, id: number, attempt?: number): Promise<Survey> {
  const [run, { jobs, incomplete }] = await Promise.all([
    readRun(source, id, attempt),
    readJobs(source, id, attempt),
  ]);
  const findings = reconcile(jobs.map(fromJob), [run]);
  const notes = attempt ? [`This is attempt ${attempt} of the run.`] : [];
  return {
    sha: run.head_sha,
    verdict: verdictOf(findings, incomplete !== undefined),
    findings,
    notes,
    incomplete,
  };
}

async function findFailedRun(source: Source): Promise<RawRun | undefined> {
  const first = async (query: object): Promise<RawRun | undefined> => {
    const runs = await readNewestRuns(source, { ...query, exclude_pull_requests: true });
    return runs.find(({ conclusion }) => FAILED_CONCLUSIONS.includes(conclusion ?? ""));
  };
  return (await first({ per_page: RECENT_RUNS })) ?? first({ status: "failure", per_page: 1 });
}

async function surveyLatestFailure(source: Source): Promise<Survey> {
  const run = await findFailedRun(source);
  if (!run)
    return {
      sha: null,
      verdict: "none",
      findings: [],
      notes: ["No workflow run of the repository has failed."],
    };
  const note = `This is the repository's latest failed run: ${run.id}, on ${isFromFork(run) ? "a fork's branch" : quoted(run.head_branch ?? "")}, of ${day(run.created_at)}. A later one may have passed.`;
  return { ...(await surveyRun(source, run.id)), notes: [note] };
}

export function surveyTarget(
  source: Source,
  { run, attempt, ...commit }: { pr?: number; ref?: string; run?: number; attempt?: number },
): Promise<Survey> {
  if (run !== undefined) return surveyRun(source, run, attempt);
  if (commit.pr === undefined && commit.ref === undefined) return surveyLatestFailure(source);
  return surveyCommit(source, commit, { triesGraphql: true, comparesBase: true, explainsAbsence: true });
}

/**
 * Splits off the jobs that were cancelled because another failed. Jobs of a matrix often fail alike, so the matrices
 * take turns, and the first page shows as many different failures as it can.
 */
export function sortFailures(findings: readonly Finding[]): { failed: Finding[]; cancelled: Finding[] } {
  const failing = findings.filter(({ state }) => state === "failing");
  const brokenRuns = new Set(failing.flatMap(({ run, result }) => (result !== "cancelled" && run) || []));
  const wasStopped = ({ result, run = 0 }: Finding): boolean => result === "cancelled" && brokenRuns.has(run);
  const seen = new Map<string, number>();
  const failed = failing
    .filter((finding) => !wasStopped(finding))
    .map((finding) => {
      const matrix = `${finding.run} ${finding.name.split(" (", 1)[0]}`;
      const turn = seen.get(matrix) ?? 0;
      seen.set(matrix, turn + 1);
      return { finding, turn: finding.result === "cancelled" ? turn + failing.length : turn };
    })
    .sort((left, right) => left.turn - right.turn)
    .map(({ finding }) => finding);
  return { failed, cancelled: failing.filter(wasStopped) };
}
