import * as z from "zod";
import { GitHubError, invalidInput, phrasedError } from "../../core/errors.js";
import { route } from "../../core/route.js";
import { defineWrite } from "../../define/define.js";
import { countGiven, inRepo, optional, positive } from "../../define/fields.js";
import { sendOrFind } from "../../define/lost-answer.js";
import type { Context } from "../../define/operation.js";
import { line } from "../../render/line.js";
import { aboutRun, emptyObject } from "./act-on-run.js";
import type { RawJob, RawRun } from "./raw.js";
import { readJob, readJobs, readRun, toRun } from "./runs.js";

/** A workflow run that was started again. */
export interface Rerun {
  run: number;
  /** The new attempt. The run keeps its id. */
  attempt: number;
  /** What runs again: all jobs, the failed ones, or the job with this id. */
  jobs: "all" | "failed" | number;
  url: string;
}

function jobsOf(job: number | undefined, all: boolean): Rerun["jobs"] {
  return job ?? (all ? "all" : "failed");
}

function nameOfJobs(jobs: Rerun["jobs"]): string {
  return jobs === "all" ? "all jobs" : jobs === "failed" ? "the failed jobs" : `job ${jobs}`;
}

function refuseWhatCannotRun({ id, status, conclusion }: RawRun, onlyFailed: boolean): void {
  if (status !== "completed") {
    throw phrasedError(
      "conflict",
      (names) =>
        `Run ${id} has yet to end, so it cannot run again. Wait with ${names.operation("ci.watchRun")}.`,
    );
  }
  // Running it would be the approval that a maintainer has not given.
  if (conclusion === "action_required")
    throw new GitHubError("conflict", `Run ${id} waits for a maintainer to approve it on GitHub.`);
  if (onlyFailed && (conclusion === "success" || conclusion === "skipped"))
    throw new GitHubError(
      "conflict",
      `No job of run ${id} failed. To run all of them again, give all: true.`,
    );
}

/** GitHub takes only a job of the latest attempt, and gives each attempt's jobs new ids. */
async function requireLatest(context: Context, job: RawJob, attempt: number): Promise<void> {
  if ((job.run_attempt ?? 1) === attempt) return;
  const { jobs, incomplete } = await readJobs(context, job.run_id);
  if (incomplete || jobs.some(({ id }) => id === job.id)) return;
  throw new GitHubError(
    "stale",
    `Job ${job.id} is of an earlier attempt of run ${job.run_id}, which has run again since. Read the run for its present jobs.`,
  );
}

export const rerun = defineWrite({
  description: "Re-run a run's failed jobs, or one job.",
  brief: "failed jobs unless all",
  details:
    "The jobs that depend on them run again too. It runs the same commit, with the rights of whoever first started it.",
  input: () =>
    z.strictObject({
      ...inRepo(),
      run: optional(positive(), "The workflow run's id."),
      job: optional(positive(), "One job's id, in place of all that failed."),
      all: optional(z.boolean(), "Also the jobs that passed."),
    }),
  presets: ["ci"],
  tokenScopes: "Actions: write",
  check: (input, invalid) => [
    ...(countGiven(["run", "job"], input, invalid) === 0 ? ["run, job: give one of these"] : []),
    ...(input.job && input.all ? ["all: cannot go with job"] : []),
  ],
  permissions: { "workflow.read path+ref": "*", "workflow.rerun path+ref": "planned" },

  async plan({ all = false, ...input }, context) {
    const job = input.job === undefined ? undefined : await readJob(context, input.job);
    const id = input.run ?? (job as RawJob).run_id;
    if (job && job.run_id !== id) throw invalidInput(`job: ${job.id} is not a job of run ${id}`);
    const raw = await readRun(context, id);
    const run = toRun(raw);
    refuseWhatCannotRun(raw, !job && !all);
    if (job) await requireLatest(context, job, run.attempt);
    const { permissions, preview } = aboutRun(context, "workflow.rerun", run);
    return {
      summary: `Re-run ${nameOfJobs(jobsOf(job?.id, all))} of run ${id} in ${context.repo.fullName}`,
      preview: [...preview, { label: "Job", value: job?.name }],
      permissions,
      warnings: run.fromFork ? ["The run is for a fork, whose code it may run."] : [],
      // With the attempt in it, an approval lapses once someone else has re-run it.
      payload: { run: id, job: job?.id, all, attempt: run.attempt + 1, url: run.url },
      lock: `run ${id}`,
    };
  },

  async send({ job, all, ...result }, context): Promise<Rerun> {
    const { api, repo } = context;
    const path = job
      ? route`/repos/${repo}/actions/jobs/${job}/rerun`
      : route`/repos/${repo}/actions/runs/${result.run}/${all ? "rerun" : "rerun-failed-jobs"}`;
    await sendOrFind(
      context,
      () => api.write("POST", path, {}, { shape: emptyObject }),
      async () => toRun(await readRun(context, result.run)).attempt >= result.attempt || undefined,
    );
    return { ...result, jobs: jobsOf(job, all) };
  },

  render: ({ run, attempt, jobs, url }) => [
    line`Started attempt ${attempt} of run ${run}, with ${nameOfJobs(jobs)}: ${url}`,
  ],
});
