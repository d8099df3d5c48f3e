import {
  type Context,
  notAccessible,
  notFound,
  Reply,
  type Routes,
  requireCredential,
} from "../http/context.js";
import { paged, pageOf, sortBy } from "../http/paging.js";
import { apiUrl, minimalRepoShape } from "../shapes/accounts.js";
import type { NotificationThread } from "../state/account.js";
import { canSee, iso } from "../state/world.js";

const LARGEST_PAGE = 50;
const PATHS: Record<string, string> = { Issue: "issues", PullRequest: "pulls", Release: "releases" };

/** Only a classic or OAuth token has any. */
function ownThreads(context: Context): NotificationThread[] {
  const { world, repo, login } = context;
  const credential = requireCredential(context);
  if (credential.kind !== "user") notAccessible(context, "");
  const repos = repo ? [repo] : world.repos.filter((each) => canSee(credential, each));
  return repos.flatMap(({ notifications }) => notifications.filter(({ user }) => user === login));
}

function threadAt(context: Context): NotificationThread {
  return ownThreads(context).find(({ id }) => id === Number(context.param("thread_id"))) ?? notFound();
}

function threadShape(context: Context, thread: NotificationThread) {
  const { repo, title, type } = thread;
  const url = `${context.site.api}/notifications/threads/${thread.id}`;
  const subject = PATHS[type] ? `${apiUrl(context, repo)}/${PATHS[type]}/${thread.number}` : null;
  return {
    id: String(thread.id),
    repository: minimalRepoShape(context, repo),
    subject: { title, type, url: subject, latest_comment_url: subject },
    reason: thread.reason,
    unread: thread.unread,
    updated_at: thread.updatedAt,
    last_read_at: thread.unread ? null : thread.updatedAt,
    url,
    subscription_url: `${url}/subscription`,
  };
}

function list(context: Context): Reply {
  const { all, participating, since, before } = context.query;
  const threads = ownThreads(context).filter(
    ({ unread, reason, updatedAt }) =>
      (unread || all === "true") &&
      (participating !== "true" || reason !== "subscribed") &&
      (!since || updatedAt >= iso(since)) &&
      (!before || updatedAt < iso(before)),
  );
  const sorted = sortBy(threads, ({ updatedAt }) => updatedAt, "desc");
  const window = pageOf(context, LARGEST_PAGE, LARGEST_PAGE);
  return paged(context, sorted, (thread) => threadShape(context, thread), undefined, window);
}

export const notificationRoutes: Routes = {
  "GET /notifications": list,
  "GET ~/notifications": list,
  "GET /notifications/threads/{thread_id}": (context) => threadShape(context, threadAt(context)),

  "PATCH /notifications/threads/{thread_id}": (context) => {
    threadAt(context).unread = false;
    return new Reply(205);
  },

  "PUT ~/notifications": (context) => {
    const until = iso(context.body.last_read_at ?? context.world.now());
    for (const thread of ownThreads(context)) if (thread.updatedAt <= until) thread.unread = false;
    return new Reply(205);
  },
};
