import type { Json, View } from "../http/context.js";
import { association, userShape, webUrl } from "../shapes/accounts.js";
import { itemUrl } from "../shapes/issues.js";
import type { Comment, Issue, Label, Milestone } from "../state/issue.js";
import { Pull } from "../state/pull.js";
import type { Repo } from "../state/repo.js";
import { canPush, sameName } from "../state/world.js";
import { projectItemsField } from "./projects.js";
import { connection, type Node, ordered, upper } from "./support.js";

/** Null for a deleted account. A bot's login has no "[bot]" here, unlike in REST. */
export function actorNode(view: View, login?: string | null): Node | null {
  if (!login) return null;
  const user = view.world.user(login);
  return {
    __typename: user.type,
    id: user.nodeId,
    databaseId: user.id,
    login: user.login.replace("[bot]", ""),
    name: user.name,
    email: "",
    isViewer: user.login === view.credential?.user,
    url: () => userShape(view, login).html_url,
    avatarUrl: () => userShape(view, login).avatar_url,
  };
}

export const labelNode = ({ nodeId, name, color, description }: Label): Node => ({
  __typename: "Label",
  id: nodeId,
  name,
  color,
  description,
});

export function milestoneNode(view: View, repo: Repo, milestone?: Milestone | null): Node | null {
  if (!milestone) return null;
  return {
    ...milestone,
    __typename: "Milestone",
    id: milestone.nodeId,
    state: upper(milestone.state),
    closed: milestone.state === "closed",
    url: `${webUrl(view, repo)}/milestone/${milestone.number}`,
  };
}

/** The fields of everything that someone wrote: issues, pull requests, comments and reviews. */
export function writtenFields(view: View, repo: Repo, item: Comment | Issue, url: string): Node {
  const own = item.author === view.credential?.user;
  const minimized = "minimized" in item ? item.minimized : undefined;
  return {
    id: item.nodeId,
    databaseId: item.id,
    fullDatabaseId: String(item.id),
    url,
    body: item.body ?? "",
    bodyText: item.body ?? "",
    author: () => actorNode(view, item.author),
    authorAssociation: () => association(view, repo, item.author),
    editor: () => (item.editor ? actorNode(view, item.editor) : null),
    createdAt: item.createdAt,
    publishedAt: item.createdAt,
    updatedAt: item.updatedAt,
    lastEditedAt: "number" in item || item.updatedAt === item.createdAt ? null : item.updatedAt,
    includesCreatedEdit: false,
    isMinimized: minimized !== undefined,
    minimizedReason: minimized,
    reactionGroups: [],
    reactions: connection([], () => null),
    viewerDidAuthor: own,
    viewerCanUpdate: own || canPush(view.credential, repo),
    repository: () => view.graph.repoNode(view, repo),
  };
}

export const commentNode = (view: View, item: Issue, comment: Comment): Node => ({
  __typename: "IssueComment",
  ...writtenFields(view, item.repo, comment, `${itemUrl(view, item)}#issuecomment-${comment.id}`),
});

/** What issues and pull requests share. */
export function issueFields(view: View, item: Issue): Node {
  const { repo } = item;
  const comments = ({ orderBy }: Json) =>
    ordered(item.comments, orderBy, { UPDATED_AT: (each) => each.updatedAt });
  const labels = ({ orderBy }: Json) => ordered(item.labels, orderBy, { NAME: (name) => name.toLowerCase() });
  return {
    ...writtenFields(view, repo, item, itemUrl(view, item)),
    number: item.number,
    title: item.title,
    closed: item.state === "closed",
    closedAt: item.closedAt,
    locked: item.locked,
    projectItems: projectItemsField(view, item),
    activeLockReason: upper(item.lockReason?.replace(/[ -]/, "_")),
    viewerCanLabel: canPush(view.credential, repo),
    viewerCanAssign: canPush(view.credential, repo),
    labels: connection(labels, (name) => labelNode(repo.addLabel(name))),
    assignees: connection(item.assignees, (login) => actorNode(view, login)),
    milestone: () => milestoneNode(view, repo, item.milestone),
    comments: connection(comments, (comment) => commentNode(view, item, comment)),
  };
}

export const stateOf = (item: Issue) => (item instanceof Pull && item.merged ? "MERGED" : upper(item.state));

const ITEM_KEYS = {
  CREATED_AT: (item: Issue) => item.createdAt,
  UPDATED_AT: (item: Issue) => item.updatedAt,
  COMMENTS: (item: Issue) => item.comments.length,
};

/** Unlike REST, GraphQL keeps an item that has any one of the labels. */
export function filterItems<Item extends Issue>(items: Item[], args: Json): Item[] {
  const { filterBy, orderBy, headRefName, baseRefName } = args;
  const { states = filterBy?.states, labels = filterBy?.labels } = args;
  const { assignee, createdBy, since } = filterBy ?? {};
  const kept = items.filter(
    (item) =>
      (!states || states.includes(stateOf(item))) &&
      (!labels || labels.some(item.hasLabel)) &&
      (!assignee || item.assignees.some((login) => assignee === "*" || sameName(login, assignee))) &&
      (!createdBy || sameName(item.author, createdBy)) &&
      (!since || Date.parse(item.updatedAt) >= Date.parse(since)) &&
      (!(item instanceof Pull) ||
        ((headRefName ?? item.head) === item.head && (baseRefName ?? item.base) === item.base)),
  );
  return ordered<Item>(kept, orderBy, ITEM_KEYS);
}
