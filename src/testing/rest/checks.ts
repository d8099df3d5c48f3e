import { type Context, notAccessible, notFound, type Routes, type View } from "../http/context.js";
import { counted, paged } from "../http/paging.js";
import { apiUrl, minimalRepoShape, userShape } from "../shapes/accounts.js";
import { annotationShape, checkShape, statusShape, suiteShape } from "../shapes/ci.js";
import { combine, latestChecks, latestStatuses, suitesOf } from "../state/rollup.js";
import { commitOf } from "./git-guards.js";

export function requireChecks(context: View): void {
  if (context.credential?.checks === false) notAccessible(context, "checks=read");
}

export function checkOf(context: Context) {
  requireChecks(context);
  return context.repo.checks.find(({ id }) => id === Number(context.param("check_run_id"))) ?? notFound();
}

const statusCommit = ({ repo, param }: Context) =>
  repo.resolve(param("ref")) ?? repo.testMerge(param("ref")) ?? notFound("Ref not found");

export const checkRoutes: Routes = {
  "GET ~/commits/{ref}/check-runs": (context) => {
    const { repo } = context;
    const { filter, check_name: name, status } = context.query;
    requireChecks(context);
    const sha = commitOf(context);
    const checks = (
      filter === "all" ? repo.checks.filter((check) => check.sha === sha) : latestChecks(repo, sha)
    )
      .filter((check) => (!name || check.name === name) && (!status || check.status === status))
      .sort((a, b) => b.id - a.id);
    return paged(context, checks, (check) => checkShape(context, repo, check), counted("check_runs", checks));
  },

  "GET ~/commits/{ref}/check-suites": (context) => {
    requireChecks(context);
    const sha = commitOf(context);
    const suites = suitesOf(context.repo, sha);
    return paged(
      context,
      suites,
      (suite) => suiteShape(context, context.repo, sha, suite),
      counted("check_suites", suites),
    );
  },

  "GET ~/check-runs/{check_run_id}": (context) => checkShape(context, context.repo, checkOf(context)),

  "GET ~/check-runs/{check_run_id}/annotations": (context) => {
    const check = checkOf(context);
    return paged(context, check.annotations ?? [], (each) =>
      annotationShape(context, context.repo, check, each),
    );
  },

  "GET ~/commits/{ref}/status": (context) => {
    const { repo } = context;
    const sha = statusCommit(context);
    const latest = latestStatuses(repo, sha);
    const url = `${apiUrl(context, repo)}/commits/${sha}`;
    const wrap = (statuses: unknown[]) => ({
      state: combine(latest),
      statuses,
      sha,
      total_count: latest.length,
      repository: minimalRepoShape(context, repo),
      commit_url: url,
      url: `${url}/status`,
    });
    return paged(context, latest, (status) => statusShape(context, repo, status), wrap);
  },

  "GET ~/commits/{ref}/statuses": (context) => {
    const { repo } = context;
    const sha = statusCommit(context);
    const statuses = repo.statuses.filter((status) => status.sha === sha).reverse();
    return paged(context, statuses, (status) => ({
      ...statusShape(context, repo, status),
      creator: userShape(context, repo.owner),
    }));
  },
};
