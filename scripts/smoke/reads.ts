import type { GitHub } from "hubkeep";
import type { Report } from "./report.js";

type Repository = Awaited<ReturnType<GitHub["repos"]["get"]>>;

/** What the reads came across that a write can aim at. */
export interface Found {
  issue?: number;
  pullRequest?: number;
  openPullRequest?: number;
  reviewThread?: { number: number; thread: string };
  /** The default branch, unless the repository is empty. */
  branch?: string;
  otherBranch?: string;
  branchWithoutPullRequest?: string;
  release?: string;
  workflow?: string;
}

const MOST_PULLS_SEARCHED = 10;

async function readIssues({ issues }: GitHub, report: Report): Promise<Found> {
  const list = await report.check("issues.list", {}, () => issues.list({ state: "all" }));
  const issue = list?.items[0]?.number;
  await report.check("issues.get", { issue }, ({ issue }) => issues.get({ number: issue }));
  await report.check("issues.listLabels", {}, () => issues.listLabels({}));
  return { issue };
}

async function findThread({ reviews }: GitHub, numbers: number[]): Promise<Found["reviewThread"]> {
  for (const number of numbers.slice(0, MOST_PULLS_SEARCHED)) {
    const [first] = (await reviews.threads({ number })).items;
    if (first) return { number, thread: first.id };
  }
  return undefined;
}

async function readPulls(github: GitHub, report: Report): Promise<Found & { heads: string[] }> {
  const { pulls, reviews } = github;
  const all = (await report.check("pulls.list", {}, () => pulls.list({ state: "all" })))?.items ?? [];
  const openPullRequest = all.find(({ state, draft }) => state === "open" && !draft)?.number;
  const needs = { pullRequest: openPullRequest ?? all[0]?.number };
  await report.check("pulls.get", needs, ({ pullRequest }) => pulls.get({ number: pullRequest }));
  await report.check("pulls.diff", needs, ({ pullRequest }) => pulls.diff({ number: pullRequest }));
  await report.check("reviews.list", needs, ({ pullRequest }) => reviews.list({ number: pullRequest }));
  const numbers = all.map(({ number }) => number);
  const reviewThread = await report.check("reviews.threads", needs, () => findThread(github, numbers));
  return { ...needs, openPullRequest, reviewThread, heads: all.map(({ head }) => head) };
}

async function readGit(github: GitHub, report: Report, main: string, heads: string[]): Promise<Found> {
  const { branches, commits, files, repos } = github;
  const names = (await report.check("branches.list", {}, () => branches.list({})))?.items.map(
    ({ name }) => name,
  );
  await report.check("repos.listTags", {}, () => repos.listTags({}));

  const log = (await report.check("commits.list", {}, () => commits.list({})))?.items ?? [];
  const [commit, earlierCommit] = log.map(({ sha }) => sha);
  await report.check("commits.get", { commit }, ({ commit }) => commits.get({ ref: commit }));
  await report.check("commits.compare", { commit, earlierCommit }, (found) =>
    commits.compare({ base: found.earlierCommit, head: found.commit }),
  );

  const entries = (await report.check("files.tree", {}, () => files.tree({})))?.entries ?? [];
  const small = entries.filter(({ type, size = 0 }) => type === "file" && size > 0 && size < 100_000);
  const file = (small.find(({ path }) => /^readme/i.test(path)) ?? small[0])?.path;
  await report.check("files.read", { file }, ({ file }) => files.read({ paths: [file] }));
  await report.check("files.blame", { file }, ({ file }) => files.blame({ path: file }));

  const others = names?.filter((name) => name !== main) ?? [];
  return {
    branch: commit && main,
    otherBranch: others[0],
    branchWithoutPullRequest: others.find((name) => !heads.includes(name)),
    workflow: entries.find(({ path }) => /^\.github\/workflows\/[^/]+\.ya?ml$/.test(path))?.path,
  };
}

async function readReleases({ releases }: GitHub, report: Report): Promise<Found> {
  const list = await report.check("releases.list", {}, () => releases.list({}));
  const release = list?.items.find(({ draft }) => !draft)?.tag;
  await report.check("releases.get", { release }, ({ release }) => releases.get({ tag: release }));
  return { release };
}

async function readCi({ ci }: GitHub, report: Report, branch: string | undefined): Promise<void> {
  await report.check("ci.checks", { branch }, ({ branch }) => ci.checks({ ref: branch }));
  const list = await report.check("ci.listRuns", {}, () => ci.listRuns({ status: "completed" }));
  const needs = { run: (list?.items.find(({ state }) => state === "failing") ?? list?.items[0])?.id };
  const details = await report.check("ci.getRun", needs, ci.getRun);
  await report.check("ci.watchRun", needs, ci.watchRun);
  await report.check("ci.failures", needs, ci.failures);
  const job = details?.jobs.find(({ state }) => state !== "skipped")?.id;
  // Logs expire.
  await report.check("ci.log", { job }, ci.log, ["not_found"]);
}

/** Runs every read but `repos.get`, each on what the earlier ones found. */
export async function runReads(github: GitHub, report: Report, repository: Repository): Promise<Found> {
  const [owner = "", name = ""] = repository.fullName.split("/");
  await report.check("account.status", {}, () => github.account.status({}));
  await report.check("repos.list", { owner }, github.repos.list);
  const issues = await readIssues(github, report);
  const { heads, ...pulls } = await readPulls(github, report);
  const git = await readGit(github, report, repository.defaultBranch, heads);
  const releases = await readReleases(github, report);
  await readCi(github, report, git.branch);
  const query = `"${name}"`;
  for (const kind of ["issues", "pulls", "code", "commits"] as const) {
    await report.check(`search.${kind}`, {}, (): Promise<unknown> => github.search[kind]({ query }));
  }
  await report.check("search.repos", { query, owner }, github.search.repos);
  return { ...issues, ...pulls, ...git, ...releases };
}
