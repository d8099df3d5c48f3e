import { GitHubError, hasCode, quoted, undefinedOn } from "../../core/errors.js";
import { isFullSha, shortBranch } from "../../core/names.js";
import { route, segments } from "../../core/route.js";
import type { Source } from "../../define/operation.js";
import { emptyRepository, isEmptyRepository } from "../common/revision.js";
import { readPages } from "../common/scan.js";
import { type Finding, fromCheckRuns, fromJob, fromStatus, fromSuite, type Reports } from "./findings.js";
import type { RawCheckRun, RawRun, RawStatus, RawSuite } from "./raw.js";
import { readJobs, readNewestRuns, runsRoute } from "./runs.js";
import { isOpen, progressOfRaw } from "./verdict.js";

/** Each costs a request. */
const MOST_RUNS_OPENED = 10;

/** A list that the token may not read is undefined. */
type Listed<Item> = { items: Item[]; isCut: boolean } | undefined;

function unlessForbidden(error: unknown): undefined {
  if (!hasCode(error, "forbidden") || !/not accessible/i.test(error.message)) throw error;
}

/** A token that can read only Actions has no other way to tell a branch's commit. */
async function shaOfNewestRun(source: Source, ref: string): Promise<string | undefined> {
  const runs = await readNewestRuns(source, { branch: shortBranch(ref), per_page: 1 }).catch(unlessForbidden);
  return runs?.[0]?.head_sha;
}

async function readRuns(source: Source, sha: string): Promise<Listed<RawRun>> {
  try {
    const { bodies, isCut } = await readPages<{ workflow_runs: RawRun[]; total_count: number }>(
      source,
      runsRoute(source),
      { shape: { workflow_runs: ["id"] }, query: { head_sha: sha, exclude_pull_requests: true } },
    );
    const items = bodies.flatMap((body) => body.workflow_runs);
    // GitHub ends a filtered list at 1,000 runs, with no link to more.
    return { items, isCut: isCut || (bodies[0]?.total_count ?? 0) > items.length };
  } catch (error) {
    // An Enterprise Server without Actions answers 404.
    return hasCode(error, "not_found") ? { items: [], isCut: false } : unlessForbidden(error);
  }
}

/** For a token that cannot read Actions: a run that failed or waits without any job shows only as a check suite. */
async function readSuitesWithoutJobs(
  source: Source,
  sha: string,
  checks: Finding[],
): Promise<Listed<Finding>> {
  const suites = await readPages<{ check_suites: RawSuite[] }>(
    source,
    route`/repos/${source.repo}/commits/${sha}/check-suites`,
    { shape: { check_suites: ["id"] } },
  ).catch(unlessForbidden);
  const explained = new Set(checks.filter(isOpen).map(({ suite }) => suite));
  const items = (suites?.bodies ?? [])
    .flatMap((body) => body.check_suites)
    // Every installed App gets a suite, which stays queued for ever if the App has nothing to say.
    .filter(({ id, app }) => app?.slug === "github-actions" && !explained.has(id))
    .map(fromSuite)
    .filter(isOpen);
  return suites && { items, isCut: suites.isCut };
}

/** For a token that cannot read check runs: the jobs of the runs that failed or go on. */
async function readOpenJobs(source: Source, runs: readonly RawRun[]): Promise<Finding[]> {
  const open = runs
    .map((run) => ({ id: run.id, ...progressOfRaw(run) }))
    .filter(isOpen)
    .sort((left, right) => left.state.localeCompare(right.state))
    .slice(0, MOST_RUNS_OPENED);
  const lists = await Promise.all(open.map(({ id }) => readJobs(source, id)));
  return lists.flatMap(({ jobs }) => jobs.map(fromJob));
}

function readStatuses(
  source: Source,
  ref: string,
): Promise<{ bodies: { sha: string; statuses: RawStatus[] }[]; isCut: boolean } | undefined> {
  const { repo } = source;
  return readPages<{ sha: string; statuses: RawStatus[] }>(
    source,
    route`/repos/${repo}/commits/${segments(ref)}/status`,
    { shape: { statuses: ["context"] } },
  ).catch(unlessForbidden);
}

/** Some services build a pull request's test merge, and report on that commit instead of its head. */
export async function readTestMerge(source: Source, sha: string): Promise<Finding[]> {
  const statuses = await readStatuses(source, sha).catch(undefinedOn("not_found", "unprocessable"));
  return statuses?.bodies.flatMap((body) => body.statuses.map(fromStatus)) ?? [];
}

/** Reads a commit's check runs, statuses and workflow runs through REST, as far as the token may. */
export async function readReports(source: Source, ref: string): Promise<Reports> {
  const { repo } = source;
  const given = isFullSha(ref) ? ref.toLowerCase() : undefined;
  const [checks, statuses, earlyRuns] = await Promise.all([
    readPages<{ check_runs: RawCheckRun[] }>(
      source,
      route`/repos/${repo}/commits/${segments(ref)}/check-runs`,
      { shape: { check_runs: ["id"] } },
    ).catch(unlessForbidden),
    readStatuses(source, ref),
    given ? readRuns(source, given) : undefined,
  ]).catch((error) => {
    if (isEmptyRepository(error)) throw emptyRepository(repo);
    // For a ref that is not there, one endpoint answers 404 and the other 422.
    if (!hasCode(error, "not_found", "unprocessable")) throw error;
    const message = `${repo.fullName} has no branch, tag or commit ${quoted(ref)} that the token can see.`;
    throw new GitHubError("not_found", message, { status: error.status });
  });
  const checkRuns = checks?.bodies.flatMap((body) => body.check_runs) ?? [];
  const shas = [...(statuses?.bodies.map((body) => body.sha) ?? []), ...checkRuns.map((raw) => raw.head_sha)];
  const sha = given ?? shas[0] ?? (statuses ? undefined : await shaOfNewestRun(source, ref));
  // The branch moved between two answers, which are then of different commits.
  if (!given && sha && isFullSha(sha) && shas.some((other) => other !== sha)) return readReports(source, sha);
  const runs = given || !sha ? earlyRuns : await readRuns(source, sha);

  const reported = checks ? fromCheckRuns(checkRuns) : await readOpenJobs(source, runs?.items ?? []);
  const suites = checks && !runs && sha ? await readSuitesWithoutJobs(source, sha, reported) : undefined;
  const gaps = [
    !checks &&
      `The token cannot read check runs${runs ? "; workflow runs stand in for those of Actions" : ""}.`,
    !statuses && "The token cannot read commit statuses.",
    !runs && !suites && "The token cannot read workflow runs.",
    !given && shas.length === 0 && sha && "The commit is that of the branch's newest run.",
    [checks, statuses, runs, suites].some((list) => list?.isCut) &&
      "There are more checks than the page limit allows.",
  ].filter(Boolean);
  return {
    sha: sha ?? null,
    findings: [
      ...reported,
      ...(statuses?.bodies.flatMap((body) => body.statuses.map(fromStatus)) ?? []),
      ...(suites?.items ?? []),
    ],
    runs: runs?.items ?? [],
    ...(gaps.length > 0 && { incomplete: gaps.join(" ") }),
  };
}
