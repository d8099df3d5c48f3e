import type { Json, View } from "../http/context.js";
import { resolveEntry } from "../rest/git.js";
import { latestRelease, releaseUrl, visibleReleases } from "../rest/releases.js";
import { pushedAt, webUrl } from "../shapes/accounts.js";
import type { Issue } from "../state/issue.js";
import { Pull } from "../state/pull.js";
import type { Release } from "../state/release.js";
import type { Repo } from "../state/repo.js";
import { canPush, canSee, sameName } from "../state/world.js";
import { discussionFields } from "./discussions.js";
import { objectNode, refNode } from "./git.js";
import { actorNode, filterItems, labelNode, milestoneNode } from "./issues.js";
import { projectFields } from "./projects.js";
import { itemNode } from "./pulls.js";
import { connection, fail, type Node, ordered, upper } from "./support.js";

const contains = (text: string, query?: string) => text.toLowerCase().includes(query?.toLowerCase() ?? "");

export function ownerNode(view: View, login: string): Node {
  const owned = ({ orderBy }: Json) =>
    ordered(
      view.world.repos.filter((repo) => sameName(repo.owner, login) && canSee(view.credential, repo)),
      orderBy,
      {
        NAME: (repo) => repo.name,
        PUSHED_AT: pushedAt,
        UPDATED_AT: pushedAt,
        STARGAZERS: (repo) => repo.stars,
      },
    );
  return {
    ...actorNode(view, login),
    ...projectFields(view, login),
    repositories: connection(owned, (repo) => repoNode(view, repo)),
  };
}

function releaseNode(view: View, repo: Repo, release?: Release): Node | null {
  if (!release) return null;
  const tag = `refs/tags/${release.tag}`;
  return {
    __typename: "Release",
    id: release.nodeId,
    databaseId: release.id,
    name: release.name,
    tagName: release.tag,
    tag: () => refNode(view, repo, tag),
    tagCommit: () => objectNode(view, repo, repo.resolve(tag)),
    description: release.body,
    isDraft: release.draft,
    isPrerelease: release.prerelease,
    isLatest: release === latestRelease(repo),
    createdAt: release.createdAt,
    updatedAt: release.createdAt,
    publishedAt: release.publishedAt,
    url: releaseUrl(view, repo, release),
    author: () => actorNode(view, release.author),
    releaseAssets: connection(release.assets, ({ name, size = 1024 }) => ({ name, size })),
  };
}

function objectAt(view: View, repo: Repo, { expression, oid }: Json): Node | null {
  if (!expression) return objectNode(view, repo, oid);
  if (expression.includes("^{"))
    view.gaps.record(`Not known to work on GitHub: the expression ${expression}`);
  if (repo.isUnseen(repo.qualify(expression) ?? "")) return null;
  if (expression.includes(":")) {
    const path = expression.slice(expression.indexOf(":") + 1).replace(/\/$/, "");
    const entry = resolveEntry(view, repo, expression);
    return entry?.mode === "160000" ? null : objectNode(view, repo, entry?.sha, path);
  }
  const annotated = repo.refs.get(repo.qualify(expression) ?? "");
  return objectNode(view, repo, annotated ?? repo.resolve(expression) ?? expression);
}

export function repoNode(view: View, repo: Repo): Node {
  const numbered = (kind: string, fits: (item: Issue) => boolean) => (args: Json) => {
    const item = repo.items.get(args.number);
    if (item && fits(item)) return itemNode(view, item);
    fail("NOT_FOUND", `Could not resolve to ${kind} with the number of ${args.number}.`);
  };
  const refs = ({ refPrefix, query, orderBy, direction }: Json) => {
    const date = ([, sha]: [string, string]) => repo.git.commit(repo.peel(sha)).committer.date;
    const found = repo.refsUnder(refPrefix).filter(([name]) => contains(name, query));
    return ordered(found, orderBy ?? { direction }, { TAG_COMMIT_DATE: date }).map(
      ([name]) => refPrefix + name,
    );
  };
  const labels = ({ query, orderBy }: Json) =>
    ordered(
      [...repo.labels.values()].filter(({ name }) => contains(name, query)),
      orderBy,
      {
        NAME: ({ name }) => name.toLowerCase(),
      },
    );
  const milestones = ({ states, query, orderBy }: Json) =>
    ordered(
      repo.milestones.filter(
        ({ state, title }) => (!states || states.includes(upper(state))) && contains(title, query),
      ),
      orderBy,
      { DUE_DATE: ({ dueOn }) => dueOn ?? "" },
    );
  const releases = () => visibleReleases(view, repo);
  return {
    __typename: "Repository",
    id: repo.nodeId,
    databaseId: repo.id,
    name: repo.name,
    nameWithOwner: repo.fullName,
    owner: () => ownerNode(view, repo.owner),
    url: webUrl(view, repo),
    sshUrl: () => `git@${new URL(webUrl(view, repo)).hostname}:${repo.fullName}.git`,
    description: repo.description,
    homepageUrl: null,
    licenseInfo: null,
    isPrivate: repo.private,
    visibility: repo.private ? "PRIVATE" : "PUBLIC",
    isArchived: repo.archived,
    isEmpty: repo.empty,
    isFork: repo.parent !== undefined,
    parent: () => repo.parent && repoNode(view, repo.parent),
    ...discussionFields(view, repo),
    hasWikiEnabled: false,
    hasIssuesEnabled: repo.hasIssues,
    stargazerCount: repo.stars,
    forkCount: () => repo.forks.length,
    primaryLanguage: repo.language && { name: repo.language },
    repositoryTopics: connection(repo.topics, (name) => ({ topic: { name } })),
    createdAt: repo.createdAt,
    updatedAt: () => pushedAt(repo),
    pushedAt: () => pushedAt(repo),
    mergeCommitAllowed: repo.mergeMethods.includes("merge"),
    squashMergeAllowed: repo.mergeMethods.includes("squash"),
    rebaseMergeAllowed: repo.mergeMethods.includes("rebase"),
    viewerDefaultMergeMethod: upper(repo.mergeMethods[0]),
    autoMergeAllowed: repo.allowsAutoMerge,
    deleteBranchOnMerge: false,
    // An App has permissions, not a role.
    viewerPermission:
      view.credential?.kind === "installation" ? null : canPush(view.credential, repo) ? "WRITE" : "READ",
    defaultBranchRef: () => refNode(view, repo, `refs/heads/${repo.defaultBranch}`),
    ref: ({ qualifiedName }: Json) => refNode(view, repo, repo.qualify(qualifiedName) ?? ""),
    refs: connection(refs, (ref) => refNode(view, repo, ref)),
    object: (args: Json) => objectAt(view, repo, args),
    labels: connection(labels, labelNode),
    label: ({ name }: Json) => {
      const label = repo.labels.get(name.toLowerCase());
      return label && labelNode(label);
    },
    milestones: connection(milestones, (milestone) => milestoneNode(view, repo, milestone)),
    milestone: (args: Json) =>
      milestoneNode(
        view,
        repo,
        repo.milestones.find(({ number }) => number === args.number),
      ),
    assignableUsers: connection(
      ({ query }) => repo.assignable.filter((login) => contains(login, query)),
      (login) => actorNode(view, login),
    ),
    releases: connection(
      ({ orderBy }) =>
        ordered(releases(), orderBy ?? { direction: "DESC" }, { NAME: ({ name }) => name ?? "" }),
      (release) => releaseNode(view, repo, release),
    ),
    release: ({ tagName }: Json) =>
      releaseNode(
        view,
        repo,
        releases().find(({ tag }) => tag === tagName),
      ),
    latestRelease: () => releaseNode(view, repo, latestRelease(repo)),
    issue: numbered("an Issue", (item) => !(item instanceof Pull)),
    pullRequest: numbered("a PullRequest", (item) => item instanceof Pull),
    issueOrPullRequest: numbered("an issue or pull request", () => true),
    issues: connection(
      (args) => filterItems(repo.issues, args),
      (item) => itemNode(view, item),
    ),
    pullRequests: connection(
      (args) => filterItems(repo.pulls, args),
      (item) => itemNode(view, item),
    ),
  };
}
