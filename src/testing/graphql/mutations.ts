import { type Json, notAccessible, type View } from "../http/context.js";
import { checkComment } from "../rest/items.js";
import { pendingReview } from "../rest/reviews.js";
import { recording } from "../state/events.js";
import type { Issue, Label } from "../state/issue.js";
import type { Pull } from "../state/pull.js";
import type { Review, Thread } from "../state/reviews.js";
import { canPush } from "../state/world.js";
import { COMMUNITY_MUTATIONS } from "./community-mutations.js";
import { GIT_MUTATIONS } from "./git-mutations.js";
import { ITEM_MUTATIONS } from "./item-mutations.js";
import { MERGE_MUTATIONS } from "./merge-queue.js";
import { isAuthorOrWriter, itemNode, reviewCommentNode, threadNode } from "./pulls.js";
import { lookUp } from "./query.js";
import { type Authorize, fail, type Info, loginOf, type Mutation, type Node } from "./support.js";

const setResolved =
  (resolved: boolean): Mutation =>
  (view, { threadId }, authorize) => {
    const { repo, value: thread } = lookUp<Thread>(view, threadId, "PRRT");
    authorize(repo, isAuthorOrWriter(view, thread.pull));
    Object.assign(thread, { resolved, resolvedBy: resolved ? loginOf(view) : undefined });
    return { thread: threadNode(view, thread) };
  };

const reply: Mutation = (view, { pullRequestReviewThreadId, pullRequestReviewId, body }, authorize) => {
  const { repo, value: thread } = lookUp<Thread>(view, pullRequestReviewThreadId, "PRRT");
  const { pull } = thread;
  authorize(repo, !pull.locked || canPush(view.credential, repo));
  checkComment("PullRequestReviewComment", { body });
  // While the viewer has a pending review, the reply joins it and nobody else sees it.
  const review = pullRequestReviewId
    ? lookUp<Review>(view, pullRequestReviewId, "PRR").value
    : pendingReview(pull, loginOf(view));
  return { comment: reviewCommentNode(view, pull.reply(thread, { author: loginOf(view), body }, review)) };
};

const setDraft =
  (draft: boolean): Mutation =>
  (view, { pullRequestId }, authorize) => {
    const { repo, value: pull } = lookUp<Pull>(view, pullRequestId, "PR");
    authorize(repo, isAuthorOrWriter(view, pull));
    if (pull.state === "closed") fail("UNPROCESSABLE", "Pull request is closed.");
    pull.draft = draft;
    pull.touch();
    return { pullRequest: itemNode(view, pull) };
  };

const changeLabels =
  (change: (item: Issue, names: string[]) => void): Mutation =>
  (view, { labelableId, labelIds }, authorize) => {
    const { repo, value: item } = lookUp<Issue>(view, labelableId, "I", "PR");
    authorize(repo);
    const names = labelIds.map((id: string) => lookUp<Label>(view, id, "LA").value.name);
    recording(item, loginOf(view), () => change(item, names));
    item.touch();
    return { labelable: itemNode(view, item) };
  };

const MUTATIONS: Record<string, Mutation> = {
  ...ITEM_MUTATIONS,
  ...COMMUNITY_MUTATIONS,
  ...GIT_MUTATIONS,
  ...MERGE_MUTATIONS,
  resolveReviewThread: setResolved(true),
  unresolveReviewThread: setResolved(false),
  addPullRequestReviewThreadReply: reply,
  addLabelsToLabelable: changeLabels((item, names) => item.addLabels(names)),
  removeLabelsFromLabelable: changeLabels((item, names) => {
    item.labels = item.labels.filter((name) => !names.includes(name));
  }),
  markPullRequestReadyForReview: setDraft(false),
  convertPullRequestToDraft: setDraft(true),
};

export function mutationRoot(view: View): Node {
  const run =
    (mutation: Mutation) =>
    ({ input }: Json, { fieldName }: Info) => {
      if (!view.credential?.write) notAccessible(view, "contents=write");
      const authorize: Authorize = (repo, allowed = canPush(view.credential, repo)) => {
        if (repo.archived) fail("FORBIDDEN", "Repository was archived so is read-only");
        if (!allowed)
          fail(
            "FORBIDDEN",
            `${loginOf(view)} does not have the correct permissions to execute \`${fieldName}\``,
          );
      };
      return { clientMutationId: input.clientMutationId, ...mutation(view, input, authorize) };
    };
  return Object.fromEntries(Object.entries(MUTATIONS).map(([name, mutation]) => [name, run(mutation)]));
}
