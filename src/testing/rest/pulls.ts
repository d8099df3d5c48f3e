import {
  type Context,
  created,
  invalid,
  notFound,
  Reply,
  type Routes,
  refuse,
  requireFields,
  requireOneOf,
  wants,
} from "../http/context.js";
import { paged, sortBy } from "../http/paging.js";
import { apiUrl } from "../shapes/accounts.js";
import { commitShape, fileShape, listedFiles } from "../shapes/git.js";
import { listedPullShape, pullShape, reviewersShape } from "../shapes/pulls.js";
import { rulesAllowMethod } from "../state/branch-rules.js";
import { recording } from "../state/events.js";
import { Pull } from "../state/pull.js";
import type { Repo } from "../state/repo.js";
import { COPILOT_REVIEWER, canPush, sameName } from "../state/world.js";
import { requireAuthorOrPush, requirePush } from "./access.js";
import { diffReply } from "./git-guards.js";
import { checkText, editItem, sortKey } from "./items.js";

const METHOD_NAMES: Record<string, string> = {
  merge: "Merge commits",
  squash: "Squash merges",
  rebase: "Rebase merges",
};

export function pullOf({ repo, param }: Context): Pull {
  const item = repo.items.get(Number(param("pull_number")));
  return item instanceof Pull ? item : notFound();
}

/** `owner:branch` reaches a fork. */
export function splitHead(repo: Repo, head: string): [Repo | undefined, string] {
  const colon = head.indexOf(":");
  return colon < 0
    ? [repo, head]
    : [repo.forkOf(head.slice(0, colon)), head.slice(head.lastIndexOf(":") + 1)];
}

function custom(message: string): never {
  invalid("PullRequest", undefined, "custom", message);
}

function checkBranches(repo: Repo, base: string, headRepo: Repo, head: string): void {
  const [baseSha, headSha] = [repo.sha(base), headRepo.sha(head)];
  const twin = repo.pulls.some(
    (pull) => pull.state === "open" && pull.headRepo === headRepo && pull.head === head && pull.base === base,
  );
  if (twin) custom(`A pull request already exists for ${headRepo.owner}:${head}.`);
  if (!repo.git.mergeBase(baseSha, headSha))
    custom(`The ${head} branch has no history in common with ${base}`);
  if (repo.git.ancestors(baseSha).has(headSha)) custom(`No commits between ${base} and ${head}`);
}

function mergeRefusal(pull: Pull, method: string): string | undefined {
  if (pull.state === "closed" || !pull.mergedTree) return "Pull Request is not mergeable";
  if (pull.draft) return "Pull Request is still a draft";
  if (pull.stack) return "Merging stacked pull requests is not supported by this endpoint.";
  if (!pull.repo.mergeMethods.includes(method))
    return `${METHOD_NAMES[method]} are not allowed on this repository.`;
  if (pull.hasMergeQueue)
    return "Repository rule violations found\n\nChanges must be made through the merge queue";
  if (!rulesAllowMethod(pull.repo, pull.base, method))
    return `Repository rule violations found\n\n${METHOD_NAMES[method]} are not allowed on this branch.`;
  return pull.mergeState === "behind" ? "Head branch is not up to date with the base branch." : pull.blocker;
}

export const pullRoutes: Routes = {
  "GET ~/pulls": (context) => {
    const { state = "open", base, head, sort = "created", direction } = context.query;
    const pulls = context.repo.pulls.filter((pull) => {
      // A head without `owner:` is ignored, not refused.
      const [headRepo, branch] = head?.includes(":")
        ? splitHead(context.repo, head)
        : [pull.headRepo, pull.head];
      const sameHead = pull.headRepo === headRepo && pull.head === branch;
      return (state === "all" || pull.state === state) && (!base || pull.base === base) && sameHead;
    });
    const key = sortKey(sort === "popularity" ? "comments" : sort);
    const sorted = sortBy(pulls, key, direction ?? (sort === "created" ? "desc" : "asc"));
    return paged(context, sorted, (pull) => listedPullShape(context, pull));
  },

  "POST ~/pulls": (context) => {
    const { repo, body, login } = context;
    requireFields(body, "head", "base", "title");
    checkText("Issue", body);
    const [owned, head] = splitHead(repo, body.head);
    const fork = body.head_repo
      ? context.world.repos.find(
          ({ git, fullName }) => git === repo.git && sameName(fullName, body.head_repo),
        )
      : owned;
    if (!repo.branch(body.base)) invalid("PullRequest", "base", "invalid");
    if (!fork?.seenRef(`refs/heads/${head}`)) invalid("PullRequest", "head", "invalid");
    if (fork === repo && !canPush(context.credential, repo)) custom("must be a collaborator");
    if (fork !== repo && body.maintainer_can_modify !== false && !canPush(context.credential, fork)) {
      invalid(
        "PullRequest",
        "fork_collab",
        "custom",
        "fork_collab Fork collab can't be granted by someone without permission",
      );
    }
    checkBranches(repo, body.base, fork, head);
    const { title, base, draft } = body;
    return created(
      pullShape(context, repo.addPull({ title, body: body.body, base, head, fork, draft, author: login })),
    );
  },

  "GET ~/pulls/{pull_number}": (context) => {
    const pull = pullOf(context);
    return wants(context, "diff") ? diffReply(context, pull.files, "PullRequest") : pullShape(context, pull);
  },

  "PATCH ~/pulls/{pull_number}": (context) => {
    const { repo, body } = context;
    const pull = pullOf(context);
    requireAuthorOrPush(context, pull.author);
    checkText("Issue", body);
    requireOneOf("state", body.state, ["open", "closed"]);
    if (body.base !== undefined && body.base !== pull.base) {
      const refuseBase = (message: string) => invalid("PullRequest", "base", "invalid", message);
      if (!repo.branch(body.base)) refuseBase(`Proposed base branch '${body.base}' was not found`);
      if (pull.state === "closed") refuseBase("Cannot change the base branch of a closed pull request.");
      checkBranches(repo, body.base, pull.headRepo, pull.head);
      pull.base = body.base;
    }
    recording(pull, context.login, () => editItem(pull, body));
    return pullShape(context, pull);
  },

  "GET ~/pulls/{pull_number}/files": (context) => {
    const { files, headSha } = pullOf(context);
    const listed = listedFiles(context.world, files).slice(0, context.world.caps.pullFiles);
    return paged(context, listed, (file) => fileShape(context, context.repo, headSha, file));
  },

  "GET ~/pulls/{pull_number}/commits": (context) => {
    const commits = pullOf(context).commits.slice(0, context.world.caps.pullCommits);
    return paged(context, commits, (commit) => commitShape(context, context.repo, commit));
  },

  "GET ~/pulls/{pull_number}/requested_reviewers": (context) => reviewersShape(context, pullOf(context)),

  "POST ~/pulls/{pull_number}/requested_reviewers": (context) => {
    const { repo, body } = context;
    const pull = pullOf(context);
    requirePush(context);
    const users = (body.reviewers ?? []).map((login: string) => {
      if (sameName(login, COPILOT_REVIEWER)) return COPILOT_REVIEWER;
      if (sameName(login, pull.author)) refuse(422, "Review cannot be requested from pull request author.");
      return (
        repo.assignable.find((each) => sameName(each, login)) ??
        refuse(
          422,
          `Reviews may only be requested from collaborators. One or more of the users or teams you specified is not a collaborator of the ${repo.fullName} repository.`,
        )
      );
    });
    const teams = (body.team_reviewers ?? []).map((slug: string) => `${repo.owner}/${slug}`);
    pull.reviewers = [...new Set([...pull.reviewers, ...users, ...teams])];
    return created(listedPullShape(context, pull));
  },

  "GET ~/pulls/{pull_number}/merge": (context) => (pullOf(context).merged ? new Reply(204) : notFound()),

  "PUT ~/pulls/{pull_number}/merge": (context) => {
    const {
      sha,
      merge_method: method = "merge",
      commit_title: title,
      commit_message: message,
    } = context.body;
    const pull = pullOf(context);
    requirePush(context);
    requireOneOf("merge_method", method, Object.keys(METHOD_NAMES));
    if (sha && sha !== pull.headSha) refuse(409, "Head branch was modified. Review and try the merge again.");
    const refusal = mergeRefusal(pull, method);
    if (refusal) refuse(405, refusal);
    const merged = pull.merge({ method, title, message, by: context.login });
    return { sha: merged, merged: true, message: "Pull Request successfully merged" };
  },

  "PUT ~/pulls/{pull_number}/update-branch": (context) => {
    const pull = pullOf(context);
    const { headRepo, headSha, baseSha, mergedTree: tree } = pull;
    if (!canPush(context.credential, headRepo))
      refuse(403, "user doesn't have permission to update head repository");
    if ((context.body.expected_head_sha ?? headSha) !== headSha) {
      refuse(422, "expected head sha didn’t match current head ref.");
    }
    if (pull.state === "closed") refuse(422, "The pull request is closed.");
    if (!pull.behind) refuse(422, "There are no new commits on the base branch.");
    if (!tree) refuse(422, "merge conflict between base and head");
    const author = context.world.signature(context.login);
    const message = `Merge branch '${pull.base}' into ${pull.head}`;
    const commit = { tree, parents: [headSha, baseSha], message, author, committer: author, verified: true };
    headRepo.addBranch(pull.head, headRepo.git.addCommit(commit));
    const url = `${apiUrl(context, pull.repo)}/pulls/${pull.number}`;
    return new Reply(202, { message: "Updating pull request branch.", url });
  },
};
