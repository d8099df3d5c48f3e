import type { View } from "../http/context.js";
import type { Comment, Issue, Label, Milestone } from "../state/issue.js";
import { progressOf } from "../state/links.js";
import { Pull } from "../state/pull.js";
import type { Repo } from "../state/repo.js";
import { canSee } from "../state/world.js";
import { apiUrl, association, userOrNull, userShape, webUrl } from "./accounts.js";

export const itemUrl = (view: View, item: Issue) =>
  `${webUrl(view, item.repo)}/${item instanceof Pull ? "pull" : "issues"}/${item.number}`;

export const REACTIONS = ["+1", "-1", "laugh", "confused", "heart", "hooray", "rocket", "eyes"];

export function reactionsShape(url: string, { reactions = [] }: Pick<Comment, "reactions">) {
  const counts = REACTIONS.map((kind) => [kind, reactions.filter(({ content }) => content === kind).length]);
  return { url: `${url}/reactions`, total_count: reactions.length, ...Object.fromEntries(counts) };
}

export const labelShape = (view: View, repo: Repo, label: Label) => ({
  id: label.id,
  node_id: label.nodeId,
  url: `${apiUrl(view, repo)}/labels/${encodeURIComponent(label.name)}`,
  name: label.name,
  color: label.color,
  default: false,
  description: label.description,
  archived_at: null,
  archived_by: null,
});

export const labelsShape = (view: View, { repo, labels }: Issue) =>
  labels.map((name) => labelShape(view, repo, repo.addLabel(name)));

export function typeShape({ issueTypes }: Repo, name: string) {
  const id = issueTypes.indexOf(name) + 1;
  return { id, node_id: `IT_${id}`, name, description: null, is_enabled: true };
}

export function milestoneShape(view: View, repo: Repo, milestone: Milestone) {
  const url = `${apiUrl(view, repo)}/milestones/${milestone.number}`;
  const items = [...repo.items.values()].filter((item) => item.milestone === milestone);
  const open = items.filter(({ state }) => state === "open").length;
  return {
    url,
    html_url: `${webUrl(view, repo)}/milestone/${milestone.number}`,
    labels_url: `${url}/labels`,
    id: milestone.id,
    node_id: milestone.nodeId,
    number: milestone.number,
    title: milestone.title,
    description: milestone.description,
    creator: userShape(view, repo.owner),
    open_issues: open,
    closed_issues: items.length - open,
    state: milestone.state,
    created_at: milestone.createdAt,
    updated_at: milestone.createdAt,
    due_on: milestone.dueOn,
    closed_at: milestone.state === "closed" ? milestone.createdAt : null,
  };
}

/** What the issue and pull request shapes share. */
export const itemShape = (view: View, item: Issue) => ({
  html_url: itemUrl(view, item),
  id: item.id,
  node_id: item.nodeId,
  number: item.number,
  title: item.title,
  user: userShape(view, item.author),
  labels: labelsShape(view, item),
  state: item.state,
  locked: item.locked,
  assignee: userOrNull(view, item.assignees[0]),
  assignees: item.assignees.map((login) => userShape(view, login)),
  milestone: item.milestone && milestoneShape(view, item.repo, item.milestone),
  created_at: item.createdAt,
  updated_at: item.updatedAt,
  closed_at: item.closedAt,
  author_association: association(view, item.repo, item.author),
  active_lock_reason: item.lockReason,
  body: item.body,
});

function linksShape(view: View, issue: Issue) {
  const { parent, blockedBy, blocking } = issue;
  const { percent, ...counts } = progressOf(issue);
  const open = (issues: Iterable<Issue>) => [...issues].filter(({ state }) => state === "open").length;
  const showsParent = parent && canSee(view.credential, parent.repo);
  return {
    sub_issues_summary: { ...counts, percent_completed: percent },
    issue_dependencies_summary: {
      blocked_by: open(blockedBy),
      total_blocked_by: blockedBy.length,
      blocking: open(blocking),
      total_blocking: blocking.size,
    },
    ...(showsParent && { parent_issue_url: `${apiUrl(view, parent.repo)}/issues/${parent.number}` }),
  };
}

export function issueShape(view: View, item: Issue) {
  const repoUrl = apiUrl(view, item.repo);
  const url = `${repoUrl}/issues/${item.number}`;
  const html = itemUrl(view, item);
  const byKind =
    item instanceof Pull
      ? {
          draft: item.draft,
          pull_request: {
            url: `${repoUrl}/pulls/${item.number}`,
            html_url: html,
            diff_url: `${html}.diff`,
            patch_url: `${html}.patch`,
            merged_at: item.merged ? item.closedAt : null,
          },
        }
      : linksShape(view, item);
  return {
    url,
    repository_url: repoUrl,
    labels_url: `${url}/labels{/name}`,
    comments_url: `${url}/comments`,
    events_url: `${url}/events`,
    ...itemShape(view, item),
    comments: item.comments.length,
    type: item.type ? typeShape(item.repo, item.type) : null,
    ...byKind,
    closed_by: null,
    reactions: reactionsShape(url, item),
    timeline_url: `${url}/timeline`,
    performed_via_github_app: null,
    state_reason: item.stateReason,
  };
}

export function commentShape(view: View, item: Issue, comment: Comment) {
  const issues = `${apiUrl(view, item.repo)}/issues`;
  const url = `${issues}/comments/${comment.id}`;
  return {
    url,
    html_url: `${itemUrl(view, item)}#issuecomment-${comment.id}`,
    issue_url: `${issues}/${item.number}`,
    id: comment.id,
    node_id: comment.nodeId,
    user: userOrNull(view, comment.author),
    created_at: comment.createdAt,
    updated_at: comment.updatedAt,
    author_association: association(view, item.repo, comment.author),
    body: comment.body,
    minimized: comment.minimized === undefined ? null : { reason: comment.minimized },
    reactions: reactionsShape(url, comment),
    performed_via_github_app: null,
  };
}
