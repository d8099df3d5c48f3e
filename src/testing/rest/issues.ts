import {
  type Context,
  created,
  invalid,
  type Json,
  notFound,
  Reply,
  type Routes,
  refuse,
  requireFields,
  requireOneOf,
} from "../http/context.js";
import { paged, pagedByCursor, sortBy } from "../http/paging.js";
import { commentShape, issueShape, labelsShape } from "../shapes/issues.js";
import { recording } from "../state/events.js";
import type { Issue } from "../state/issue.js";
import { Pull } from "../state/pull.js";
import { canPush, sameName } from "../state/world.js";
import { requireAuthorOrPush, requireRights } from "./access.js";
import {
  checkComment,
  checkLabels,
  checkText,
  commentOf,
  editComment,
  editItem,
  isSince,
  issueById,
  itemOf,
  sortKey,
} from "./items.js";

const MAX_ASSIGNEES = 10;

function setLocked(context: Context, locked: boolean): Reply {
  const item = itemOf(context);
  requireRights(context);
  const lockReason = (locked && context.body.lock_reason) || null;
  recording(item, context.login, () => Object.assign(item, { locked, lockReason }));
  return new Reply(204);
}

const labelNames = (labels: Json[]): string[] => labels.map((label) => label.name ?? label);
const assignable = ({ repo }: Context, login: string) =>
  repo.assignable.find((each) => sameName(each, login));

/** Validates labels, assignees and milestone, and returns the step that sets them. Without push access it sets nothing. */
function planTriage(context: Context): (item: Issue) => void {
  const { body, repo } = context;
  if (body.assignee && body.assignees) {
    refuse(422, "You cannot pass both `assignee` and `assignees`. Only one may be provided.");
  }
  if (!canPush(context.credential, repo)) return () => {};
  const logins: string[] | undefined = body.assignee ? [body.assignee] : body.assignees;
  const assignees = logins?.map(
    (login) => assignable(context, login) ?? invalid("Issue", "assignees", "invalid"),
  );
  if (assignees && assignees.length > MAX_ASSIGNEES) invalid("Issue", "assignees", "invalid");
  const milestone = repo.milestones.find(({ number }) => number === Number(body.milestone)) ?? null;
  if (!milestone && body.milestone !== undefined && body.milestone !== null)
    invalid("Issue", "milestone", "invalid");
  checkLabels(labelNames(body.labels ?? []));
  const type =
    body.type &&
    (repo.issueTypes.find((name) => sameName(name, body.type)) ?? invalid("Issue", "type", "invalid"));
  return (item) => {
    if (type !== undefined) item.type = type ?? undefined;
    if (assignees) item.assignees = [...new Set(assignees)];
    if (body.milestone !== undefined) item.milestone = milestone;
    if (body.labels) item.labels = [];
    item.addLabels(labelNames(body.labels ?? []));
  };
}

function matchesFilters({ query }: Context, item: Issue): boolean {
  const { state = "open", labels, assignee, creator, milestone, since } = query;
  const among = (wanted: string | undefined, values: string[]) => {
    if (wanted === "none" || wanted === "*") return (wanted === "none") === (values.length === 0);
    return !wanted || values.some((value) => sameName(value, wanted));
  };
  return (
    (state === "all" || item.state === state) &&
    (item.repo.hasIssues || item instanceof Pull) &&
    (!labels || labels.split(",").every((name) => item.hasLabel(name.trim()))) &&
    among(assignee, item.assignees) &&
    among(milestone, item.milestone ? [String(item.milestone.number)] : []) &&
    (!creator || sameName(item.author, creator)) &&
    isSince(item.updatedAt, since)
  );
}

function changeLabels(context: Context, change: (item: Issue) => void) {
  const item = itemOf(context);
  requireRights(context);
  recording(item, context.login, () => change(item));
  item.touch();
  return labelsShape(context, item);
}

function changeAssignees(context: Context, change: (current: string[], named: string[]) => string[]) {
  const item = itemOf(context);
  // Logins that cannot be assigned are ignored, and so is the whole request without push access.
  const named = (context.body.assignees ?? []).flatMap((login: string) => assignable(context, login) ?? []);
  if (canPush(context.credential, context.repo)) {
    const assignees = [...new Set(change(item.assignees, named))].slice(0, MAX_ASSIGNEES);
    recording(item, context.login, () => Object.assign(item, { assignees }));
    item.touch();
  }
  return issueShape(context, item);
}

export const issueRoutes: Routes = {
  "GET ~/issues": (context) => {
    const { state = "open", sort, direction = "desc", since } = context.query;
    if (!["open", "closed", "all"].includes(state)) invalid("Issue", "state", "invalid");
    if (since && Number.isNaN(Date.parse(since))) invalid("Issue", "since", "invalid");
    const sorted = sortBy(context.repo.items.values(), sortKey(sort), direction);
    return pagedByCursor(
      context,
      sorted,
      (item) => matchesFilters(context, item),
      (item) => issueShape(context, item),
    );
  },

  "POST ~/issues": (context) => {
    const { repo, body, login } = context;
    if (!repo.hasIssues) refuse(410, "Issues has been disabled in this repository.");
    requireFields(body, "title");
    checkText("Issue", body);
    const triage = planTriage(context);
    const issue = repo.addIssue({ title: String(body.title), body: body.body, author: login });
    triage(issue);
    return created(issueShape(context, issue));
  },

  "GET ~/issues/{issue_number}": (context) => issueShape(context, itemOf(context)),

  "PATCH ~/issues/{issue_number}": (context) => {
    const { body } = context;
    const item = itemOf(context);
    requireAuthorOrPush(context, item.author);
    checkText("Issue", body);
    requireOneOf("state", body.state, ["open", "closed"]);
    requireOneOf("state_reason", body.state_reason ?? undefined, [
      "completed",
      "not_planned",
      "duplicate",
      "reopened",
    ]);
    const triage = planTriage(context);
    const isMarking = body.state === "closed" && item.state === "open" && body.state_reason === "duplicate";
    if (isMarking && body.duplicate_issue_id) item.duplicateOf = issueById(context, body.duplicate_issue_id);
    recording(item, context.login, () => {
      editItem(item, body);
      triage(item);
    });
    return issueShape(context, item);
  },

  "PUT ~/issues/{issue_number}/lock": (context) => {
    requireOneOf("lock_reason", context.body.lock_reason, ["off-topic", "too heated", "resolved", "spam"]);
    return setLocked(context, true);
  },

  "DELETE ~/issues/{issue_number}/lock": (context) => setLocked(context, false),

  "GET ~/issues/{issue_number}/comments": (context) => {
    const item = itemOf(context);
    const comments = item.comments.filter(({ updatedAt }) => isSince(updatedAt, context.query.since));
    return paged(context, comments, (comment) => commentShape(context, item, comment));
  },

  "POST ~/issues/{issue_number}/comments": (context) => {
    const item = itemOf(context);
    checkComment("IssueComment", context.body);
    if (item.locked && !canPush(context.credential, item.repo)) {
      refuse(403, "Unable to create comment because issue is locked.");
    }
    return created(
      commentShape(context, item, item.addComment({ author: context.login, body: context.body.body })),
    );
  },

  "GET ~/issues/comments/{comment_id}": (context) => commentShape(context, ...commentOf(context)),

  "PATCH ~/issues/comments/{comment_id}": (context) => {
    const [item, comment] = commentOf(context);
    editComment(context, "IssueComment", comment);
    return commentShape(context, item, comment);
  },

  "DELETE ~/issues/comments/{comment_id}": (context) => {
    const [item, comment] = commentOf(context);
    requireAuthorOrPush(context, comment.author);
    item.comments.splice(item.comments.indexOf(comment), 1);
    return new Reply(204);
  },

  "GET ~/issues/{issue_number}/labels": (context) =>
    paged(context, labelsShape(context, itemOf(context)), (label) => label),

  "POST ~/issues/{issue_number}/labels": (context) =>
    changeLabels(context, (item) => {
      const labels = Array.isArray(context.body) ? context.body : context.body.labels;
      if (!labels?.length) refuse(422, "Invalid request.\n\nAt least 1 label is required.");
      checkLabels(labelNames(labels));
      item.addLabels(labelNames(labels));
    }),

  "DELETE ~/issues/{issue_number}/labels/{name}": (context) =>
    changeLabels(context, (item) => {
      if (!item.hasLabel(context.param("name"))) notFound("Label does not exist");
      item.labels = item.labels.filter((name) => !sameName(name, context.param("name")));
    }),

  "POST ~/issues/{issue_number}/assignees": (context) =>
    created(changeAssignees(context, (current, named) => [...current, ...named])),

  "DELETE ~/issues/{issue_number}/assignees": (context) =>
    changeAssignees(context, (current, named) => current.filter((login) => !named.includes(login))),
};
