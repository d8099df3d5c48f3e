import type { Context, Json, View } from "../http/context.js";
import { issueRoutes } from "../rest/issues.js";
import { pullRoutes } from "../rest/pulls.js";
import { reviewRoutes } from "../rest/reviews.js";
import type { Comment, Issue, Milestone } from "../state/issue.js";
import type { User } from "../state/world.js";
import { commentNode } from "./issues.js";
import { itemNode } from "./pulls.js";
import { lookUp, nodeById } from "./query.js";
import type { Authorize, Mutation } from "./support.js";

const ROUTES = { ...issueRoutes, ...pullRoutes, ...reviewRoutes };

/** Runs the REST route that does the same as a mutation, so that both have one set of rules. `number` fills its path. */
function viaRoute(
  view: View,
  item: Pick<Issue, "repo"> & { number?: number },
  route: string,
  body: Json,
): void {
  const login = view.credential?.user;
  const param = () => String(item.number);
  const context: Partial<Context> = { ...view, repo: item.repo, login, param, body, query: {} };
  ROUTES[route]?.(context as Context);
}

function itemAt(view: View, id: string, authorize: Authorize, ...kinds: string[]): Issue {
  const { repo, value } = lookUp<Issue>(view, id, ...kinds);
  authorize(repo, true);
  return value;
}

function created(
  view: View,
  id: string,
  authorize: Authorize,
  route: string,
  body: Json,
): ReturnType<typeof itemNode> {
  const { repo } = lookUp(view, id, "R");
  authorize(repo, true);
  viaRoute(view, { repo }, route, body);
  return itemNode(view, (route.endsWith("/pulls") ? repo.pulls : repo.issues).at(-1) as Issue);
}

const setMinimized: Mutation = (view, { subjectId, classifier }, authorize) => {
  const { repo, value: comment } = lookUp<Comment>(view, subjectId, "IC", "PRRC", "PRR");
  authorize(repo);
  comment.minimized = classifier?.toLowerCase().replace("_", "-");
  const node = nodeById(view, subjectId);
  return { minimizedComment: node, unminimizedComment: node };
};

const changeAssignees =
  (method: "POST" | "DELETE"): Mutation =>
  (view, { assignableId, assigneeIds }, authorize) => {
    const item = itemAt(view, assignableId, authorize, "I", "PR");
    authorize(item.repo);
    const assignees = assigneeIds.map((id: string) => lookUp<User>(view, id, "U").value.login);
    viaRoute(view, item, `${method} ~/issues/{issue_number}/assignees`, { assignees });
    return { assignable: itemNode(view, item) };
  };

function update(view: View, item: Issue, { title, body, milestoneId }: Json): ReturnType<typeof itemNode> {
  const milestone = milestoneId && lookUp<Milestone>(view, milestoneId, "MI").value.number;
  viaRoute(
    view,
    item,
    "PATCH ~/issues/{issue_number}",
    JSON.parse(JSON.stringify({ title, body, milestone })),
  );
  return itemNode(view, item);
}

const setPullState =
  (state: "open" | "closed"): Mutation =>
  (view, { pullRequestId }, authorize) => {
    const pull = itemAt(view, pullRequestId, authorize, "PR");
    viaRoute(view, pull, "PATCH ~/pulls/{pull_number}", { state });
    return { pullRequest: itemNode(view, pull) };
  };

export const ITEM_MUTATIONS: Record<string, Mutation> = {
  addAssigneesToAssignable: changeAssignees("POST"),
  removeAssigneesFromAssignable: changeAssignees("DELETE"),
  minimizeComment: setMinimized,
  unminimizeComment: setMinimized,

  createIssue(view, { repositoryId, title, body }, authorize) {
    return { issue: created(view, repositoryId, authorize, "POST ~/issues", { title, body }) };
  },

  createPullRequest(
    view,
    { repositoryId, title, body, draft, baseRefName: base, headRefName: head, maintainerCanModify },
    authorize,
  ) {
    const fields = { title, body, draft, base, head, maintainer_can_modify: maintainerCanModify };
    return { pullRequest: created(view, repositoryId, authorize, "POST ~/pulls", fields) };
  },

  addComment(view, { subjectId, body }, authorize) {
    const item = itemAt(view, subjectId, authorize, "I", "PR");
    viaRoute(view, item, "POST ~/issues/{issue_number}/comments", { body });
    return { commentEdge: { node: commentNode(view, item, item.comments.at(-1) as Comment) } };
  },

  updateIssue: (view, input, authorize) => ({
    issue: update(view, itemAt(view, input.id, authorize, "I"), input),
  }),
  updatePullRequest: (view, input, authorize) => ({
    pullRequest: update(view, itemAt(view, input.pullRequestId, authorize, "PR"), input),
  }),

  updateIssueComment(view, { id, body }, authorize) {
    const { repo, value: comment } = lookUp<Comment>(view, id, "IC");
    authorize(repo, true);
    viaRoute(view, { repo, number: comment.id }, "PATCH ~/issues/comments/{comment_id}", { body });
    return { issueComment: nodeById(view, id) };
  },

  closeIssue(view, { issueId, stateReason, duplicateIssueId }, authorize) {
    const item = itemAt(view, issueId, authorize, "I");
    const original = duplicateIssueId ? lookUp<Issue>(view, duplicateIssueId, "I").value.id : undefined;
    const body = { state: "closed", state_reason: stateReason?.toLowerCase(), duplicate_issue_id: original };
    viaRoute(view, item, "PATCH ~/issues/{issue_number}", body);
    return { issue: itemNode(view, item) };
  },

  reopenIssue(view, { issueId }, authorize) {
    const item = itemAt(view, issueId, authorize, "I");
    viaRoute(view, item, "PATCH ~/issues/{issue_number}", { state: "open" });
    return { issue: itemNode(view, item) };
  },

  closePullRequest: setPullState("closed"),
  reopenPullRequest: setPullState("open"),

  addPullRequestReview(view, { pullRequestId, event, body, commitOID }, authorize) {
    const pull = itemAt(view, pullRequestId, authorize, "PR");
    viaRoute(view, pull, "POST ~/pulls/{pull_number}/reviews", { event, body, commit_id: commitOID });
    return {};
  },

  mergePullRequest(view, input, authorize) {
    const pull = itemAt(view, input.pullRequestId, authorize, "PR");
    viaRoute(view, pull, "PUT ~/pulls/{pull_number}/merge", {
      merge_method: input.mergeMethod?.toLowerCase(),
      sha: input.expectedHeadOid,
      commit_title: input.commitHeadline,
      commit_message: input.commitBody,
    });
    return { pullRequest: itemNode(view, pull) };
  },
};
