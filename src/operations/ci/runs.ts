import type { ReadOptions } from "../../core/api.js";
import { workflowFile } from "../../core/names.js";
import { type Route, route } from "../../core/route.js";
import type { Table } from "../../define/list.js";
import type { Source } from "../../define/operation.js";
import { type Author, identifier, joined, type Line, line, namedBy, writtenBy } from "../../render/line.js";
import { facts, shortSha, subjectOf } from "../common/format.js";
import { readPages } from "../common/scan.js";
import type { RawJob, RawRun } from "./raw.js";
import type { WorkflowJob, WorkflowRun } from "./types.js";
import { progressOfRaw } from "./verdict.js";

/** Without an attempt, GitHub answers for the latest. */
function runRoute({ repo }: Source, run: number, attempt?: number): Route {
  return attempt
    ? route`/repos/${repo}/actions/runs/${run}/attempts/${attempt}`
    : route`/repos/${repo}/actions/runs/${run}`;
}

export function readRun(source: Source, run: number, attempt?: number): Promise<RawRun> {
  return source.api.get<RawRun>(runRoute(source, run, attempt), { shape: "id" });
}

export function jobsRoute(source: Source, run: number, attempt?: number): Route {
  return `${runRoute(source, run, attempt)}/jobs` as Route;
}

/** All the repository's runs, or those of one workflow file. */
export function runsRoute({ repo }: Source, file?: string): Route {
  return file ? route`/repos/${repo}/actions/workflows/${file}/runs` : route`/repos/${repo}/actions/runs`;
}

/** The first page of the runs that match, newest first. */
export async function readNewestRuns(
  source: Source,
  query: ReadOptions["query"],
  file?: string,
): Promise<RawRun[]> {
  const options = { query, shape: { workflow_runs: ["id"] } } as const;
  return (await source.api.get<{ workflow_runs: RawRun[] }>(runsRoute(source, file), options)).workflow_runs;
}

export async function readJobs(
  source: Source,
  run: number,
  attempt?: number,
): Promise<{ jobs: RawJob[]; incomplete?: string }> {
  const { bodies, isCut } = await readPages<{ jobs: RawJob[] }>(source, jobsRoute(source, run, attempt), {
    shape: { jobs: ["id"] },
  });
  return {
    jobs: bodies.flatMap((body) => body.jobs),
    ...(isCut && { incomplete: "The run has more jobs than the page limit allows." }),
  };
}

/** `head_repository` is null if the fork was deleted. */
export function isFromFork({ head_repository: head, repository }: RawRun): boolean {
  return head !== undefined && head?.id !== repository?.id;
}

export function toRun(raw: RawRun): WorkflowRun {
  return {
    id: raw.id,
    name: raw.name ?? "",
    workflow: workflowFile(raw.path ?? "") ?? null,
    title: raw.display_title ?? subjectOf(raw.head_commit?.message ?? ""),
    ...progressOfRaw(raw),
    event: raw.event,
    branch: raw.head_branch,
    sha: raw.head_sha,
    attempt: raw.run_attempt ?? 1,
    ...(isFromFork(raw) && { fromFork: true as const }),
    actor: raw.actor?.login ?? null,
    createdAt: raw.created_at,
    url: raw.html_url,
  };
}

export function toJob(raw: RawJob): WorkflowJob {
  return {
    id: raw.id,
    name: raw.name,
    ...progressOfRaw(raw),
    attempt: raw.run_attempt ?? 1,
    steps: (raw.steps ?? []).map((step) => ({ name: step.name, ...progressOfRaw(step) })),
    url: raw.html_url,
  };
}

export function attemptNote(attempt: number | undefined): string | false {
  return attempt !== undefined && attempt > 1 && `attempt ${attempt}`;
}

export function workflowOf(run: WorkflowRun): Line {
  return run.workflow ? identifier(run.workflow) : line`${run.name}`;
}

/** Events that only someone with write access can cause. */
const WRITERS_EVENTS = [
  "push",
  "create",
  "delete",
  "schedule",
  "release",
  "merge_group",
  "workflow_dispatch",
  "repository_dispatch",
  "deployment",
];

/**
 * Who may have chosen a run's title, unless it was surely a writer. A run bears the title of its issue or pull
 * request, and its actor may only have labelled that or commented on it.
 */
export function titleAuthorOf({ event, fromFork, actor, url }: WorkflowRun): Author | undefined {
  if (!fromFork && WRITERS_EVENTS.includes(event)) return undefined;
  return { login: !fromFork && event.startsWith("pull_request") ? actor : null, url };
}

export function titleOf(run: WorkflowRun): Line {
  const author = titleAuthorOf(run);
  return author ? writtenBy(author, run.title) : line`${run.title}`;
}

export function branchOf({ branch, fromFork }: WorkflowRun): Line {
  return fromFork ? namedBy({ login: null }, branch ?? "") : identifier(branch ?? "");
}

export function runHeading(run: WorkflowRun): Line {
  const place = joined([branchOf(run), `at ${shortSha(run.sha)}`], " ");
  const about = facts(
    workflowOf(run),
    line`${run.event} on ${place}`,
    attemptNote(run.attempt),
    run.title && titleOf(run),
  );
  return line`run ${run.id}: ${run.result}\n${about}\n${run.url}`;
}

export const JOBS: Table<WorkflowJob> = {
  columns: ["job", "name", "result", "at step"],
  cells: ({ id, name, state, result, attempt, steps }) => [
    id,
    name,
    facts(result, attemptNote(attempt)),
    (state !== "passing" && state !== "skipped" && steps.find((step) => step.state === state)?.name) || "",
  ],
};

export function readJob({ api, repo }: Source, job: number): Promise<RawJob> {
  return api.get<RawJob>(route`/repos/${repo}/actions/jobs/${job}`, { shape: "id" });
}
