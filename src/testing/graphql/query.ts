import type { Json, View } from "../http/context.js";
import { suiteId } from "../shapes/ci.js";
import type { Check } from "../state/ci.js";
import type { Discussion, DiscussionComment } from "../state/discussion.js";
import type { Comment, Issue, Label, Milestone } from "../state/issue.js";
import type { ProjectRow } from "../state/project.js";
import type { Repo } from "../state/repo.js";
import type { Review, ReviewComment, Thread } from "../state/reviews.js";
import { canSee, iso, sameName, type User } from "../state/world.js";
import { checkNode, runSuiteNode } from "./checks.js";
import { discussionCommentNode, discussionNode } from "./discussions.js";
import { objectNode, refNode } from "./git.js";
import { actorNode, commentNode, labelNode, milestoneNode } from "./issues.js";
import { rowNode } from "./projects.js";
import { itemNode, reviewCommentNode, reviewNode, threadNode } from "./pulls.js";
import { ownerNode, repoNode } from "./repository.js";
import { searchField } from "./search.js";
import { fail, type Node, nodeOrError } from "./support.js";

export function unresolvable(id: string): never {
  fail("NOT_FOUND", `Could not resolve to a node with the global id of '${id}'`);
}

/** What an id names, if it is of one of these kinds and the viewer can see it. */
export function lookUp<Value>(view: View, id: string, ...prefixes: string[]): { value: Value; repo: Repo } {
  const [prefix = "", encoded = ""] = id.split(/_(.*)/);
  const [repoId, name] = Buffer.from(encoded, "base64url").toString().split(":");
  const holder = view.world.repos.find((repo) => String(repo.id) === repoId);
  const found = view.world.nodes.get(id) ?? (holder && { value: name, repo: holder });
  if (!found || !prefixes.includes(prefix) || (found.repo && !canSee(view.credential, found.repo)))
    unresolvable(id);
  return found as { value: Value; repo: Repo };
}

function suiteById(view: View, id: string): Node {
  const run = view.world.repos
    .flatMap((repo) => (canSee(view.credential, repo) ? repo.runs : []))
    .find((each) => `CS_${suiteId(view, { run: each, app: "github-actions" })}` === id);
  return run ? runSuiteNode(view, run) : unresolvable(id);
}

export function nodeById(view: View, id: string): Node {
  if (id.startsWith("CS_")) return suiteById(view, id);
  const kinds: Record<string, (value: never, repo: Repo) => Node | null> = {
    U: (user: User) => actorNode(view, user.login),
    R: (repo: Repo) => repoNode(view, repo),
    I: (item: Issue) => itemNode(view, item),
    PR: (item: Issue) => itemNode(view, item),
    IC: (comment: Comment, repo) => {
      const item = [...repo.items.values()].find(({ comments }) => comments.includes(comment));
      return item ? commentNode(view, item, comment) : null;
    },
    PRR: (review: Review) => reviewNode(view, review),
    PRRT: (thread: Thread) => threadNode(view, thread),
    PRRC: (comment: ReviewComment) => reviewCommentNode(view, comment),
    LA: (label: Label) => labelNode(label),
    MI: (milestone: Milestone, repo) => milestoneNode(view, repo, milestone),
    D: (discussion: Discussion) => discussionNode(view, discussion),
    DC: (comment: DiscussionComment) => discussionCommentNode(view, comment),
    PVTI: (row: ProjectRow) => rowNode(view, row),
    CR: (check: Check, repo) => checkNode(view, repo, check),
    C: (sha: string, repo) => objectNode(view, repo, sha),
    REF: (ref: string, repo) => refNode(view, repo, ref),
  };
  const { value, repo } = lookUp<never>(view, id, ...Object.keys(kinds));
  return kinds[id.split("_")[0] as string]?.(value, repo) ?? unresolvable(id);
}

export function visibleRepo(view: View, fullName: string, followsRenames = true): Repo {
  const repo = view.world.findRepo(fullName);
  if (repo && canSee(view.credential, repo) && (followsRenames || sameName(repo.fullName, fullName)))
    return repo;
  fail("NOT_FOUND", `Could not resolve to a Repository with the name '${fullName}'.`);
}

export function queryRoot(view: View): Node {
  const { world, quotas, credential } = view;
  const account = (type: User["type"]) => (args: Json) =>
    world.findUser(args.login)?.type === type
      ? ownerNode(view, args.login)
      : fail(
          "NOT_FOUND",
          `Could not resolve to ${type === "User" ? "a" : "an"} ${type} with the login of '${args.login}'.`,
        );
  return {
    // Here, unlike anywhere else in GraphQL, an App's login keeps its "[bot]".
    viewer: () => ({ ...ownerNode(view, credential?.user ?? ""), login: credential?.user }),
    rateLimit: () => {
      const { limit, used, reset } = quotas.of(credential?.token, "graphql");
      const quota = { limit, used: used + 1, remaining: limit - used - 1, cost: 1, nodeCount: 0 };
      return quotas.enabled ? { ...quota, resetAt: iso(reset * 1000) } : null;
    },
    repository: ({ owner, name, followRenames }: Json) =>
      repoNode(view, visibleRepo(view, `${owner}/${name}`, followRenames !== false)),
    repositoryOwner: ({ login }: Json) =>
      world.users.has(login.toLowerCase()) ? ownerNode(view, login) : null,
    search: searchField(view),
    user: account("User"),
    organization: account("Organization"),
    node: ({ id }: Json) => nodeById(view, id),
    nodes: ({ ids }: Json) => ids.map((id: string) => nodeOrError(() => nodeById(view, id))),
  };
}
