import {
  type Context,
  invalid,
  type Json,
  limitLength,
  moved,
  notFound,
  refuse,
  requireFields,
} from "../http/context.js";
import { apiUrl } from "../shapes/accounts.js";
import type { Comment, Issue } from "../state/issue.js";
import { allItems } from "../state/links.js";
import { Pull } from "../state/pull.js";
import { canSee } from "../state/world.js";
import { requireAuthorOrPush } from "./access.js";

export function itemOf(context: Context): Issue {
  const { repo } = context;
  const number = Number(context.param("issue_number"));
  const departed = repo.departed.get(number);
  if (departed === null) refuse(410, "This issue was deleted");
  if (departed) {
    if (!canSee(context.credential, departed.repo)) notFound();
    const rest = context.canonicalPath.replace(/^.*?\/issues\/\d+/, "");
    moved(301, `${apiUrl(context, departed.repo)}/issues/${departed.number}${rest}`);
  }
  const item = repo.items.get(number) ?? notFound();
  if (!repo.hasIssues && !(item instanceof Pull)) refuse(410, "Issues are disabled for this repo");
  return item;
}

/** Links name an issue by its id, in whichever repository. */
export function issueById({ world, credential }: Context, id: unknown): Issue {
  return (
    allItems(world).find((item) => item.id === Number(id) && canSee(credential, item.repo)) ?? notFound()
  );
}

export function commentOf({ repo, param }: Context): [Issue, Comment] {
  for (const item of repo.items.values()) {
    const comment = item.comments.find(({ id }) => id === Number(param("comment_id")));
    if (comment) return [item, comment];
  }
  notFound();
}

export const isSince = (time: string, since?: string) => !since || Date.parse(time) >= Date.parse(since);

export const isBetween = (time: string, since?: string, until?: string) =>
  isSince(time, since) && (!until || isSince(until, time));

export const sortKey = (sort?: string) => (item: Issue) =>
  sort === "updated" ? item.updatedAt : sort === "comments" ? item.comments.length : item.createdAt;

export function checkText(resource: string, { title, body }: Json): void {
  if (title !== undefined && title !== null && !String(title).trim())
    invalid(resource, "title", "missing_field");
  limitLength(resource, "title", title, 256);
  limitLength(resource, "body", body);
}

/** Applies a new title, body and state, which the issue and pull request routes both take. */
export function editItem(item: Issue, { title, body, state, state_reason: reason }: Json): void {
  if (state === "open" && item instanceof Pull && item.state === "closed") {
    if (item.merged || !item.headRepo.branch(item.head) || !item.repo.branch(item.base)) {
      const why = item.merged
        ? "The pull request has been merged."
        : `The ${item.head} branch has been deleted.`;
      invalid("PullRequest", "state", "custom", `state cannot be changed. ${why}`);
    }
  }
  if (title !== undefined && title !== null) item.title = String(title);
  if (body !== undefined) item.body = body || null;
  if (state === "closed" && item.state === "open") item.close(reason ?? undefined);
  if (state === "open" && item.state === "closed") item.reopen();
  item.touch();
}

export function checkLabels(names: string[]): void {
  if (names.some((name) => !name.trim() || name.length > 50)) invalid("Label", "name", "invalid");
}

export function checkComment(resource: string, body: Json): void {
  requireFields(body, "body");
  if (!String(body.body).trim()) invalid(resource, "body", "unprocessable", "Body cannot be blank");
  limitLength(resource, "body", body.body);
}

export function editComment(context: Context, resource: string, comment: Comment): void {
  requireAuthorOrPush(context, comment.author);
  checkComment(resource, context.body);
  Object.assign(comment, {
    body: context.body.body,
    editor: context.login,
    updatedAt: context.world.stamp(),
  });
}
