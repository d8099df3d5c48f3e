import * as z from "zod";
import type { Reader } from "../../core/api.js";
import { GitHubError, quoted, undefinedOn } from "../../core/errors.js";
import { lazy } from "../../core/lazy.js";
import { type Repo, sameName } from "../../core/names.js";
import { documented } from "../../define/fields.js";
import type { Context } from "../../define/operation.js";
import { linesOf } from "../../diff/hunks.js";
import { numberOn } from "../../diff/places.js";
import { identifier, line } from "../../render/line.js";
import { notice, type Section, type View } from "../../render/sections.js";
import { commentSection } from "../common/format.js";
import { type Connection, nextOf, nodesOf, PAGE_INFO, queryRepository } from "../common/graphql.js";
import { COMMENT_FIELDS, type CommentNode, fromCommentNode } from "../common/graphql-comments.js";
import type { ReviewThread } from "./types.js";

const COMMENTS = `totalCount ${PAGE_INFO} nodes{${COMMENT_FIELDS} diffHunk}`;

const MOST_LINES_SHOWN = 6;
const MOST_CHARACTERS_SHOWN = 200;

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

export const onThread = lazy(() => ({
  thread: documented(
    z.string().regex(/^[\w=+/-]{1,200}$/, "must be a thread's id, such as PRRT_kwDO…"),
    "The thread's `id`, from `reviews.threads` or `pulls.get`.",
    "PRRT_ id",
  ),
}));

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

/** The end of what a thread is on, numbered as its heading counts. */
function quoteSection({ quote, line: last }: ReviewThread): Section | undefined {
  if (quote === undefined || last === null) return undefined;
  const shown = quote.split("\n").slice(-MOST_LINES_SHOWN);
  const numbered = shown.map((text, index) => {
    const start = text.slice(0, MOST_CHARACTERS_SHOWN).toWellFormed();
    return `${last - shown.length + 1 + index} ${start}${start.length < text.length ? "…" : ""}`;
  });
  return { body: numbered.join("\n"), kind: "code" };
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

export function placeOf({
  path,
  line,
  startLine,
  side,
}: Pick<ReviewThread, "path" | "line" | "startLine" | "side">): string {
  if (line === null) return path;
  return `${path}:${startLine ? `${startLine}-` : ""}${line}${side === "LEFT" ? " (old file)" : ""}`;
}

export function threadView(thread: ReviewThread): View {
  const state = `${thread.resolved ? "resolved" : "unresolved"}${thread.outdated ? ", outdated" : ""}`;
  return [
    line`### ${thread.id} ${identifier(placeOf(thread))} ${state}`,
    quoteSection(thread),
    ...thread.comments.map(commentSection),
    thread.commentsLeftOut
      ? notice(`${thread.commentsLeftOut} later comments are beyond the page cap.`)
      : undefined,
  ];
}

type OwnedThread = ThreadNode & {
  pullRequest: { number: number; pending: { totalCount: number } | null };
  repository: { nameWithOwner: string };
};

/**
 * The thread, only if it is on this pull request. The mutations name nothing but a thread, so this is what ties
 * them to the permission. A thread elsewhere looks like none at all.
 */
export async function readOwnThread(
  context: Context,
  number: number,
  id: string,
): Promise<{ thread: ReviewThread; hasPendingReview: boolean }> {
  const { api, repo } = context;
  const node = await queryThread<OwnedThread>(
    api,
    id,
    `${THREAD_FIELDS} pullRequest{number pending:reviews(states:PENDING,first:1){totalCount}} repository{nameWithOwner}`,
  ).catch(undefinedOn("not_found", "forbidden"));
  if (node?.pullRequest?.number === number && sameName(node.repository?.nameWithOwner ?? "", repo.fullName)) {
    // GitHub lists nobody else's pending review.
    const hasPendingReview = node.pullRequest.pending?.totalCount !== 0;
    return { thread: await toThread(context, node as ThreadNode), hasPendingReview };
  }
  // If the repository was renamed, this says so.
  await queryRepository(context, { fields: "" });
  throw noSuchThread(repo, number, id);
}

function noSuchThread(repo: Repo, number: number, id: string): GitHubError {
  return new GitHubError(
    "not_found",
    `${repo.fullName}#${number} has no thread ${quoted(id)}. List its threads for their ids.`,
  );
}
