import type { View } from "../http/context.js";
import type { Repo } from "../state/repo.js";
import { canPush, sameName } from "../state/world.js";

export const apiUrl = ({ site }: View, repo: Repo) => `${site.api}/repos/${repo.fullName}`;
export const webUrl = ({ site }: View, repo: Repo) => `${site.web}/${repo.fullName}`;
export const encodePath = (path: string) => path.split("/").map(encodeURIComponent).join("/");

/** REST shows a deleted account as "ghost" in some places and as null in others. */
export function userShape({ world, site }: View, login: string | null) {
  const user = world.user(login ?? "ghost");
  const url = `${site.api}/users/${encodeURIComponent(user.login)}`;
  return {
    login: user.login,
    id: user.id,
    node_id: user.nodeId,
    avatar_url: `https://avatars.githubusercontent.com/u/${user.id}?v=4`,
    gravatar_id: "",
    url,
    html_url: `${site.web}/${user.login.replace(/(.*)\[bot\]$/, "apps/$1")}`,
    followers_url: `${url}/followers`,
    following_url: `${url}/following{/other_user}`,
    gists_url: `${url}/gists{/gist_id}`,
    starred_url: `${url}/starred{/owner}{/repo}`,
    subscriptions_url: `${url}/subscriptions`,
    organizations_url: `${url}/orgs`,
    repos_url: `${url}/repos`,
    events_url: `${url}/events{/privacy}`,
    received_events_url: `${url}/received_events`,
    type: user.type,
    user_view_type: "public",
    site_admin: false,
  };
}

export const userOrNull = (view: View, login: string | null | undefined) =>
  login ? userShape(view, login) : null;

export function profileShape(view: View, login: string) {
  return {
    ...userShape(view, login),
    name: view.world.user(login).name,
    company: null,
    blog: "",
    location: null,
    email: null,
    hireable: null,
    bio: null,
    twitter_username: null,
    public_repos: view.world.repos.filter((repo) => sameName(repo.owner, login) && !repo.private).length,
    public_gists: 0,
    followers: 0,
    following: 0,
    created_at: "2020-01-01T00:00:00Z",
    updated_at: "2020-01-01T00:00:00Z",
  };
}

export function association({ credential }: View, repo: Repo, login: string | null): string {
  if (!login) return "NONE";
  if (sameName(repo.owner, login)) return "OWNER";
  if (!repo.roleOf(login)) return "NONE";
  if (repo.outsideCollaborators.includes(login)) return "COLLABORATOR";
  return credential?.kind === "installation" && repo.privateMembers.includes(login) ? "NONE" : "MEMBER";
}

const PLAIN_LINKS =
  "forks teams hooks events tags languages stargazers contributors subscribers subscription merges downloads deployments";
const REPO_LINKS = Object.entries({
  ...Object.fromEntries(PLAIN_LINKS.split(" ").map((name) => [name, name])),
  keys: "keys{/key_id}",
  collaborators: "collaborators{/collaborator}",
  issue_events: "issues/events{/number}",
  assignees: "assignees{/user}",
  branches: "branches{/branch}",
  blobs: "git/blobs{/sha}",
  git_tags: "git/tags{/sha}",
  git_refs: "git/refs{/sha}",
  trees: "git/trees{/sha}",
  statuses: "statuses/{sha}",
  commits: "commits{/sha}",
  git_commits: "git/commits{/sha}",
  comments: "comments{/number}",
  issue_comment: "issues/comments{/number}",
  contents: "contents/{+path}",
  compare: "compare/{base}...{head}",
  archive: "{archive_format}{/ref}",
  issues: "issues{/number}",
  pulls: "pulls{/number}",
  milestones: "milestones{/number}",
  notifications: "notifications{?since,all,participating}",
  labels: "labels{/name}",
  releases: "releases{/id}",
});

export function minimalRepoShape(view: View, repo: Repo) {
  const url = apiUrl(view, repo);
  return {
    id: repo.id,
    node_id: repo.nodeId,
    name: repo.name,
    full_name: repo.fullName,
    private: repo.private,
    owner: userShape(view, repo.owner),
    html_url: webUrl(view, repo),
    description: repo.description,
    fork: repo.parent !== undefined,
    url,
    ...Object.fromEntries(REPO_LINKS.map(([name, path]) => [`${name}_url`, `${url}/${path}`])),
  };
}

export function pushedAt(repo: Repo): string {
  const head = repo.branch(repo.defaultBranch);
  return head ? repo.git.commit(head).committer.date : repo.createdAt;
}

export function repoShape(view: View, repo: Repo) {
  const host = view.site.web.replace("https://", "");
  const forks = repo.forks.length;
  let open = 0;
  for (const { state } of repo.items.values()) if (state === "open") open++;
  return {
    ...minimalRepoShape(view, repo),
    created_at: repo.createdAt,
    updated_at: pushedAt(repo),
    pushed_at: pushedAt(repo),
    git_url: `git://${host}/${repo.fullName}.git`,
    ssh_url: `git@${host}:${repo.fullName}.git`,
    clone_url: `${webUrl(view, repo)}.git`,
    svn_url: webUrl(view, repo),
    homepage: null,
    size: repo.empty ? 0 : repo.git.blobs.size,
    stargazers_count: repo.stars,
    watchers_count: repo.stars,
    language: repo.language,
    has_issues: repo.hasIssues,
    has_projects: true,
    has_downloads: true,
    has_wiki: true,
    has_pages: false,
    has_discussions: repo.hasDiscussions,
    forks_count: forks,
    mirror_url: null,
    archived: repo.archived,
    disabled: false,
    open_issues_count: open,
    license: null,
    allow_forking: true,
    is_template: false,
    web_commit_signoff_required: false,
    topics: repo.topics,
    visibility: repo.private ? "private" : "public",
    forks,
    open_issues: open,
    watchers: repo.stars,
    default_branch: repo.defaultBranch,
  };
}

export function listedRepoShape(view: View, repo: Repo) {
  const push = canPush(view.credential, repo);
  const permissions = { admin: false, maintain: false, push, triage: push, pull: true };
  return { ...repoShape(view, repo), permissions: view.credential && permissions };
}

const rootOf = (repo: Repo): Repo => (repo.parent ? rootOf(repo.parent) : repo);

export function fullRepoShape(view: View, repo: Repo) {
  const parent = repo.parent && repoShape(view, repo.parent);
  const mergeSettings = {
    allow_squash_merge: repo.mergeMethods.includes("squash"),
    allow_merge_commit: repo.mergeMethods.includes("merge"),
    allow_rebase_merge: repo.mergeMethods.includes("rebase"),
    allow_auto_merge: repo.allowsAutoMerge,
    delete_branch_on_merge: false,
    allow_update_branch: false,
    use_squash_pr_title_as_default: false,
    squash_merge_commit_message: "COMMIT_MESSAGES",
    squash_merge_commit_title: "COMMIT_OR_PR_TITLE",
    merge_commit_message: "PR_TITLE",
    merge_commit_title: "MERGE_MESSAGE",
  };
  return {
    ...listedRepoShape(view, repo),
    ...(canPush(view.credential, repo) && mergeSettings),
    organization:
      view.world.user(repo.owner).type === "Organization" ? userShape(view, repo.owner) : undefined,
    parent,
    source: parent && repoShape(view, rootOf(repo)),
    network_count: 0,
    subscribers_count: 0,
  };
}
