import { type Search, sendOrFind } from "../../define/lost-answer.js";
import type { SendContext } from "../../define/operation.js";
import { nodesOf } from "../common/graphql.js";
import { COMMENT_FIELDS, fromCommentNode } from "../common/graphql-comments.js";
import { sameText } from "../common/text.js";
import { queryThread, type ThreadNode } from "./thread.js";

export interface PostedReply {
  id: number;
  url: string;
}

/** Looks for a reply whose answer was lost. */
export async function findReply(
  { api }: SendContext,
  thread: string,
  body: string,
  search: Search,
): Promise<PostedReply | undefined> {
  const { comments } = await queryThread<ThreadNode>(
    api,
    thread,
    `comments(last:20){nodes{${COMMENT_FIELDS}}}`,
  );
  const alike = nodesOf(comments)
    .map(fromCommentNode)
    .filter((comment) => sameText(comment.body, body));
  const found = await search.pick(alike, (comment) => comment);
  return found && { id: found.id, url: found.url };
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
