import { type Context, created, invalid, notFound, type Routes, requireFields } from "../http/context.js";
import { paged } from "../http/paging.js";
import { issueShape, typeShape } from "../shapes/issues.js";
import { recording } from "../state/events.js";
import type { Issue } from "../state/issue.js";
import { Pull } from "../state/pull.js";
import { canSee, sameName, serverIsBefore } from "../state/world.js";
import { requireRights } from "./access.js";
import { issueById, itemOf } from "./items.js";

const MOST_SUB_ISSUES = 100;
const MOST_LEVELS = 8;
const MOST_BLOCKERS = 50;

function refuseLink(message: string): never {
  invalid("Issue", undefined, "custom", message);
}

/** The issue in the path and the one with this id, for a write that links them. */
function bothEnds(context: Context, item: Issue, id: unknown): [Issue, Issue] {
  requireRights(context);
  const other = issueById(context, id);
  if (item instanceof Pull || other instanceof Pull || item === other)
    refuseLink("Target must be another issue");
  return [item, other];
}

function relink({ login }: Context, issue: Issue, links: Partial<Pick<Issue, "parent" | "blockedBy">>): void {
  recording(issue, login, () => Object.assign(issue, links));
}

/** The issue, and all that following these links from it leads to. */
function reachedFrom(issue: Issue, linked: (issue: Issue) => Iterable<Issue>): Set<Issue> {
  const reached = new Set([issue]);
  for (const each of reached) for (const other of linked(each)) reached.add(other);
  return reached;
}

const levelsFrom = ({ subIssues }: Issue): number => 1 + Math.max(0, ...[...subIssues].map(levelsFrom));

function blockable(context: Context): Issue {
  return serverIsBefore(context.world, 19) ? notFound() : itemOf(context);
}

function listed(context: Context, issues: Iterable<Issue>) {
  const visible = [...issues].filter(({ repo }) => canSee(context.credential, repo));
  return paged(context, visible, (issue) => issueShape(context, issue));
}

export const issueLinkRoutes: Routes = {
  "GET ~/issue-types": ({ repo, world }) =>
    serverIsBefore(world, 20) ? notFound() : repo.issueTypes.map((name) => typeShape(repo, name)),

  "GET ~/issues/{issue_number}/sub_issues": (context) => listed(context, itemOf(context).subIssues),

  "POST ~/issues/{issue_number}/sub_issues": (context) => {
    const { body } = context;
    requireFields(body, "sub_issue_id");
    const [parent, child] = bothEnds(context, itemOf(context), body.sub_issue_id);
    if (!sameName(parent.repo.owner, child.repo.owner)) refuseLink("Sub issue must have the same owner");
    if (child.parent === parent) refuseLink("Issue may not contain duplicate sub-issues");
    if (child.parent && !body.replace_parent) refuseLink("Sub issue may only have one parent");
    if (parent.subIssues.size >= MOST_SUB_ISSUES) refuseLink("Parent cannot have more than 100 sub-issues");
    const above = reachedFrom(parent, (issue) => (issue.parent ? [issue.parent] : []));
    if (above.has(child)) refuseLink("Sub issue may not be an ancestor of its parent");
    if (above.size + levelsFrom(child) > MOST_LEVELS) refuseLink("Sub issues cannot have more than 8 levels");
    relink(context, child, { parent });
    return created(issueShape(context, parent));
  },

  "DELETE ~/issues/{issue_number}/sub_issue": (context) => {
    requireFields(context.body, "sub_issue_id");
    const [parent, child] = bothEnds(context, itemOf(context), context.body.sub_issue_id);
    if (child.parent !== parent) notFound();
    relink(context, child, { parent: undefined });
    return issueShape(context, parent);
  },

  "GET ~/issues/{issue_number}/dependencies/blocked_by": (context) =>
    listed(context, blockable(context).blockedBy),

  "POST ~/issues/{issue_number}/dependencies/blocked_by": (context) => {
    requireFields(context.body, "issue_id");
    const [issue, blocker] = bothEnds(context, blockable(context), context.body.issue_id);
    if (issue.blockedBy.includes(blocker)) refuseLink("Target issue has already been taken");
    if (issue.blockedBy.length >= MOST_BLOCKERS) refuseLink("An issue cannot have more than 50 blockers");
    if (reachedFrom(blocker, ({ blockedBy }) => blockedBy).has(issue))
      refuseLink("Issues may not block each other in a circle");
    relink(context, issue, { blockedBy: [...issue.blockedBy, blocker] });
    return created(issueShape(context, issue));
  },

  "DELETE ~/issues/{issue_number}/dependencies/blocked_by/{issue_id}": (context) => {
    const [issue, blocker] = bothEnds(context, blockable(context), context.param("issue_id"));
    if (!issue.blockedBy.includes(blocker)) notFound();
    relink(context, issue, { blockedBy: issue.blockedBy.filter((other) => other !== blocker) });
    return issueShape(context, issue);
  },
};
