import { totals } from "../git/diff.js";
import type { View } from "../http/context.js";
import type { Pull } from "../state/pull.js";
import type { Repo } from "../state/repo.js";
import { placeOf, type Review, type ReviewComment } from "../state/reviews.js";
import { COPILOT_REVIEWER } from "../state/world.js";
import { apiUrl, association, repoShape, userOrNull, userShape } from "./accounts.js";
import { itemShape, itemUrl, reactionsShape } from "./issues.js";

const pullUrl = (view: View, pull: Pull) => `${apiUrl(view, pull.repo)}/pulls/${pull.number}`;
const hrefs = (links: Record<string, string>) =>
  Object.fromEntries(Object.entries(links).map(([name, href]) => [name, { href }]));

const endShape = (view: View, repo: Repo, ref: string, sha: string, deleted = false) => ({
  label: `${repo.owner}:${ref}`,
  ref,
  sha,
  user: userShape(view, repo.owner),
  repo: deleted ? null : repoShape(view, repo),
});

function teamShape({ site, world }: View, name: string) {
  const [owner, slug] = name.split("/");
  const { id, nodeId } = world.user(name);
  const url = `${site.api}/teams/${id}`;
  return {
    id,
    node_id: nodeId,
    name: slug,
    slug,
    description: null,
    permission: "pull",
    type: "organization",
    url,
    html_url: `${site.web}/orgs/${owner}/teams/${slug}`,
    members_url: `${url}/members{/member}`,
    repositories_url: `${url}/repos`,
    parent: null,
  };
}

export const reviewersShape = (view: View, { reviewers }: Pull) => ({
  users: reviewers
    .filter((name) => !name.includes("/"))
    .map((login) => ({ ...userShape(view, login), ...(login === COPILOT_REVIEWER && { login: "Copilot" }) })),
  teams: reviewers.filter((name) => name.includes("/")).map((name) => teamShape(view, name)),
});

export function listedPullShape(view: View, pull: Pull) {
  const { repo, headSha, baseSha } = pull;
  const [url, html, repoUrl] = [pullUrl(view, pull), itemUrl(view, pull), apiUrl(view, repo)];
  const issue = `${repoUrl}/issues/${pull.number}`;
  const links = {
    issue,
    comments: `${issue}/comments`,
    review_comments: `${url}/comments`,
    review_comment: `${repoUrl}/pulls/comments{/number}`,
    commits: `${url}/commits`,
    statuses: `${repoUrl}/statuses/${headSha}`,
  };
  const { users, teams } = reviewersShape(view, pull);
  return {
    url,
    ...itemShape(view, pull),
    diff_url: `${html}.diff`,
    patch_url: `${html}.patch`,
    ...Object.fromEntries(Object.entries(links).map(([name, href]) => [`${name}_url`, href])),
    merged_at: pull.merged ? pull.closedAt : null,
    // Before a merge this names a test commit that is on no branch.
    merge_commit_sha: pull.mergeSha ?? pull.testMergeSha,
    requested_reviewers: users,
    requested_teams: teams,
    draft: pull.draft,
    head: endShape(view, pull.headRepo, pull.head, headSha, pull.forkDeleted),
    base: endShape(view, repo, pull.base, baseSha),
    _links: hrefs({ self: url, html, ...links }),
    auto_merge: pull.autoMerge
      ? {
          enabled_by: userShape(view, pull.autoMerge.by ?? pull.author),
          merge_method: pull.autoMerge.method ?? "merge",
          commit_title: pull.autoMerge.title ?? "",
          commit_message: pull.autoMerge.message ?? "",
        }
      : null,
    stack: pull.stack && {
      base: { ref: repo.defaultBranch, sha: repo.sha() },
      id: 1,
      number: 1,
      ...pull.stack,
    },
  };
}

export function pullShape(view: View, pull: Pull) {
  const { mergeState, files } = pull;
  const mergeable = mergeState === "unknown" ? null : mergeState !== "dirty";
  const { additions, deletions } = totals(files);
  return {
    ...listedPullShape(view, pull),
    merged: pull.merged,
    mergeable,
    rebaseable: mergeable,
    mergeable_state: mergeState,
    merged_by: userOrNull(view, pull.mergedBy),
    comments: pull.comments.length,
    review_comments: pull.threads.reduce((sum, { comments }) => sum + comments.length, 0),
    maintainer_can_modify: false,
    commits: pull.commits.length,
    additions,
    deletions,
    changed_files: files.length,
  };
}

export function reviewShape(view: View, review: Review) {
  const { pull } = review;
  const html = `${itemUrl(view, pull)}#pullrequestreview-${review.id}`;
  return {
    id: review.id,
    node_id: review.nodeId,
    user: userOrNull(view, review.author),
    body: review.body,
    state: review.state,
    html_url: html,
    pull_request_url: pullUrl(view, pull),
    author_association: association(view, pull.repo, review.author),
    _links: hrefs({ html, pull_request: pullUrl(view, pull) }),
    submitted_at: review.state === "PENDING" ? undefined : review.createdAt,
    commit_id: review.commit,
  };
}

export function reviewCommentShape(view: View, comment: ReviewComment) {
  const { thread } = comment;
  const { pull } = thread;
  const url = `${apiUrl(view, pull.repo)}/pulls/comments/${comment.id}`;
  const html = `${itemUrl(view, pull)}#discussion_r${comment.id}`;
  const { outdated, line, startLine } = placeOf(thread);
  const [first] = thread.comments;
  return {
    url,
    pull_request_review_id: comment.review.id,
    id: comment.id,
    node_id: comment.nodeId,
    diff_hunk: thread.diffHunk,
    path: thread.path,
    commit_id: outdated ? thread.commit : pull.headSha,
    original_commit_id: thread.commit,
    user: userOrNull(view, comment.author),
    body: comment.body,
    created_at: comment.createdAt,
    updated_at: comment.updatedAt,
    html_url: html,
    pull_request_url: pullUrl(view, pull),
    author_association: association(view, pull.repo, comment.author),
    _links: hrefs({ self: url, html, pull_request: pullUrl(view, pull) }),
    reactions: reactionsShape(url, comment),
    start_line: startLine,
    original_start_line: thread.startLine ?? null,
    start_side: thread.startSide ?? null,
    // A comment on a whole file claims line 1.
    line: thread.line ? line : 1,
    original_line: thread.line ?? 1,
    side: thread.side,
    in_reply_to_id: first === comment ? undefined : first?.id,
    original_position: thread.position,
    position: outdated ? null : thread.position,
    subject_type: thread.line ? "line" : "file",
  };
}
