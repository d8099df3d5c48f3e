import type { Reader } from "../../core/api.js";
import type { Context } from "../../define/operation.js";
import { linesOf } from "../../diff/hunks.js";
import { numberOn } from "../../diff/places.js";
import { type Connection, nextOf, nodesOf, PAGE_INFO } from "../common/graphql.js";
import { COMMENT_FIELDS, type CommentNode, fromCommentNode } from "../common/graphql-comments.js";
import type { ReviewThread } from "./types.js";

const COMMENTS = `totalCount ${PAGE_INFO} nodes{${COMMENT_FIELDS} diffHunk}`;

export const THREAD_FIELDS = `id path line originalLine startLine originalStartLine diffSide isResolved isOutdated comments(first:100){${COMMENTS}}`;

export interface ThreadNode {
  id: string;
  path: string;
  line: number | null;
  originalLine: number | null;
  startLine: number | null;
  originalStartLine: number | null;
  diffSide: "LEFT" | "RIGHT";
  isResolved: boolean;
  isOutdated: boolean;
  comments: Connection<CommentNode & { diffHunk?: string }>;
}

export async function queryThread<Data>(
  api: Reader,
  id: string,
  fields: string,
  after?: string,
): Promise<Partial<Data>> {
  const variables = after === undefined ? "$id:ID!" : "$id:ID!,$after:String";
  const document = `query(${variables}){node(id:$id){...on PullRequestReviewThread{${fields}}}}`;
  return (await api.query<{ node: Data | null }>(document, { id, after }, { isSmall: true })).node ?? {};
}

/** GitHub cuts a comment's hunk after the last line that it is on. */
function quoteOf(
  { originalLine, originalStartLine, diffSide }: ThreadNode,
  diffHunk = "",
): string | undefined {
  if (!originalLine) return undefined;
  const count = Math.max(originalLine - (originalStartLine ?? originalLine), 0) + 1;
  const onSide = linesOf(diffHunk).filter((one) => numberOn(diffSide, one) !== undefined);
  if (onSide.length === 0) return undefined;
  return onSide
    .slice(-count)
    .map(({ text }) => text.replace(/\r$/, ""))
    .join("\n");
}

/** A thread with all of its comments, which for a very long one takes more requests. */
export async function toThread({ api, limits }: Context, node: ThreadNode): Promise<ReviewThread> {
  const comments = nodesOf(node.comments);
  let after = nextOf(node.comments);
  for (let pages = 1; after && pages < limits.maxPages; pages++) {
    const more = await queryThread<ThreadNode>(
      api,
      node.id,
      `comments(first:100,after:$after){${COMMENTS}}`,
      after,
    );
    comments.push(...nodesOf(more.comments));
    after = nextOf(more.comments);
  }
  const line = node.line ?? node.originalLine;
  const startLine = node.line === null ? node.originalStartLine : node.startLine;
  const quote = quoteOf(node, comments[0]?.diffHunk);
  return {
    id: node.id,
    path: node.path,
    line,
    startLine: startLine === line ? null : startLine,
    side: node.diffSide,
    ...(quote !== undefined && { quote }),
    resolved: node.isResolved,
    outdated: node.isOutdated,
    comments: comments.map(fromCommentNode),
    ...(after && { commentsLeftOut: (node.comments.totalCount ?? 0) - comments.length }),
  };
}
