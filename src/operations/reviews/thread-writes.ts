import { GitHubError, withLanded } from "../../core/errors.js";
import { exactId } from "../../core/values.js";
import { type Search, sendOrFind } from "../../define/lost-answer.js";
import type { SendContext } from "../../define/operation.js";
import { type Connection, nodesOf } from "../common/graphql.js";
import { COMMENT_FIELDS, type CommentNode, fromCommentNode } from "../common/graphql-comments.js";
import { sameText } from "../common/text.js";
import { queryThread, type ThreadNode } from "./thread.js";

export interface PostedReply {
  id: number;
  url: string;
}

export interface ReplyNode {
  fullDatabaseId: string;
  url: string;
  /** `PENDING` while it lies in a review that nobody else sees yet. */
  state: string;
}

/** A reply is posted only once others can see it. */
export function postedOrError({ fullDatabaseId, url, state }: ReplyNode): PostedReply | GitHubError {
  if (state !== "PENDING") return { id: exactId(fullDatabaseId), url };
  const message = "This account has just begun a review, and nobody sees the reply until that is submitted.";
  return withLanded(new GitHubError("conflict", message), [`added the reply ${url} to that review`]);
}

/** Looks for a reply whose answer was lost. */
export async function findReply(
  { api }: SendContext,
  thread: string,
  body: string,
  search: Search,
): Promise<PostedReply | GitHubError | undefined> {
  const fields = `comments(last:20){nodes{${COMMENT_FIELDS} state}}`;
  const { comments } = await queryThread<{ comments: Connection<CommentNode & ReplyNode> }>(
    api,
    thread,
    fields,
  );
  const alike = nodesOf(comments).filter((comment) => sameText(comment.body, body));
  const found = await search.pick(alike, fromCommentNode);
  return found && postedOrError(found);
}

export function resolveMutation(resolved: boolean): string {
  return resolved ? "resolveReviewThread" : "unresolveReviewThread";
}

/** Looks for a change of state whose answer was lost. */
export async function findResolved(
  { api }: SendContext,
  thread: string,
  resolved: boolean,
): Promise<true | undefined> {
  return (await queryThread<ThreadNode>(api, thread, "isResolved")).isResolved === resolved || undefined;
}

export async function setResolved(context: SendContext, id: string, resolved: boolean): Promise<void> {
  const document = `mutation($id:ID!){${resolveMutation(resolved)}(input:{threadId:$id}){thread{isResolved}}}`;
  await sendOrFind<unknown>(
    context,
    () => context.api.mutate(document, { id }),
    () => findResolved(context, id, resolved),
  );
}
