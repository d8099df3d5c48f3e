import { diffCommits, totals } from "../git/diff.js";
import { type Context, media, notFound, type Routes, wants } from "../http/context.js";
import { paged, pageOf } from "../http/paging.js";
import { apiUrl, encodePath, webUrl } from "../shapes/accounts.js";
import { commitShape, fileShape, listedFiles } from "../shapes/git.js";
import { listedPullShape } from "../shapes/pulls.js";
import { sameName } from "../state/world.js";
import { commitOf, diffReply, requireCommits } from "./git-guards.js";
import { isBetween } from "./items.js";
import { splitHead } from "./pulls.js";

export function compareStatus(ahead: number, behind: number): string {
  if (ahead && behind) return "diverged";
  return ahead ? "ahead" : behind ? "behind" : "identical";
}

function compare(context: Context) {
  const { repo, query, world } = context;
  const { git } = repo;
  const range = context.param("basehead");
  const names = range.includes("...") ? range.split("...") : [repo.defaultBranch, range];
  const [base, head] = names.map((name) => {
    const [holder, revision] = splitHead(repo, name);
    return holder?.resolve(revision) ?? notFound();
  }) as [string, string];
  const mergeBase =
    git.mergeBase(base, head) ?? notFound(`No common ancestor between ${names.join(" and ")}.`);
  const files = diffCommits(git, mergeBase, head);
  if (wants(context, "diff")) return diffReply(context, files, "Comparison");
  const [commits, behind] = [git.between(base, head), git.between(head, base).length];
  const html = `${webUrl(context, repo)}/compare/${encodePath(range)}`;
  const paging = pageOf(context, world.caps.pullCommits);
  const wrap = (rows: unknown[]) => ({
    url: `${apiUrl(context, repo)}/compare/${encodePath(range)}`,
    html_url: html,
    permalink_url: `${webUrl(context, repo)}/compare/${repo.owner}:${base.slice(0, 7)}...${repo.owner}:${head.slice(0, 7)}`,
    diff_url: `${html}.diff`,
    patch_url: `${html}.patch`,
    base_commit: commitShape(context, repo, git.commit(base)),
    merge_base_commit: commitShape(context, repo, git.commit(mergeBase)),
    status: compareStatus(commits.length, behind),
    ahead_by: commits.length,
    behind_by: behind,
    total_commits: commits.length,
    commits: rows,
    files:
      paging.page === 1
        ? listedFiles(world, files)
            .slice(0, world.caps.compareFiles)
            .map((file) => fileShape(context, repo, head, file))
        : undefined,
  });
  const shape = (commit: (typeof commits)[number]) => commitShape(context, repo, commit);
  // Without paging parameters, the newest commits are the ones kept.
  if (!query.page && !query.per_page) return wrap(commits.slice(-world.caps.pullCommits).map(shape));
  return paged(context, commits, shape, wrap, paging);
}

export const commitRoutes: Routes = {
  "GET ~/commits": (context) => {
    const { repo } = context;
    const { sha, path = "", author, since, until } = context.query;
    requireCommits(context);
    const commits = repo.git
      .history(repo.resolve(sha || "HEAD") ?? notFound(), path.replace(/^\/|\/$/g, ""))
      .filter((commit) => !author || sameName(commit.author.login, author) || commit.author.email === author)
      .filter(({ committer: { date } }) => isBetween(date, since, until));
    return paged(context, commits, (commit) => commitShape(context, repo, commit));
  },

  "GET ~/commits/{commit_sha}/pulls": (context) => {
    const sha = commitOf(context, context.param("commit_sha"));
    const pulls = context.repo.pulls.filter(
      (pull) => pull.mergeSha === sha || pull.commits.some((commit) => commit.sha === sha),
    );
    return paged(context, pulls, (pull) => listedPullShape(context, pull));
  },

  "GET ~/commits/{ref}": (context) => {
    const { repo, world, query } = context;
    const commit = repo.git.commit(commitOf(context));
    if (wants(context, "sha")) return media("application/vnd.github.sha; charset=utf-8", commit.sha);
    const files = diffCommits(repo.git, commit.parents[0], commit.sha);
    if (wants(context, "diff")) return diffReply(context, files, "Commit");
    const { compareFiles } = world.caps;
    return paged(
      context,
      listedFiles(world, files).slice(0, world.caps.pullFiles),
      (file) => fileShape(context, repo, commit.sha, file),
      (rows) => ({ ...commitShape(context, repo, commit), stats: totals(files), files: rows }),
      query.per_page ? pageOf(context) : pageOf(context, compareFiles, compareFiles),
    );
  },

  "GET ~/compare/{basehead}": compare,
};
