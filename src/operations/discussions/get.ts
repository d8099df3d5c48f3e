import * as z from "zod";
import type { Chunk } from "../../core/sequence.js";
import { defineRead } from "../../define/define.js";
import { continued, unfoldable } from "../../define/fields.js";
import type { Source } from "../../define/operation.js";
import { line, writtenBy } from "../../render/line.js";
import type { Section, View } from "../../render/sections.js";
import { authorOf, byline } from "../common/authors.js";
import { writtenSection } from "../common/comment-view.js";
import { day, facts, plural } from "../common/format.js";
import { AUTHOR, type Connection, nextOf, nodesOf, PAGE_INFO } from "../common/graphql.js";
import { MINIMIZED_FIELDS, type MinimizedNode, minimizedOf } from "../common/graphql-comments.js";
import { authorshipOf } from "../common/users.js";
import {
  discussionState,
  onDiscussion,
  type PostedNode,
  queryDiscussion,
  SUMMARY_FIELDS,
  type SummaryNode,
  toDiscussionSummary,
} from "./discussion.js";
import type { Discussion, DiscussionComment } from "./types.js";

type Opening = Omit<Discussion, "comments" | "next">;

interface CommentNode extends PostedNode, MinimizedNode {
  id: string;
  isAnswer: boolean;
}

interface DiscussionNode extends SummaryNode {
  body: string;
  locked: boolean;
  comments: Pick<Connection<never>, "pageInfo"> & {
    edges: ({ cursor: string; node: (CommentNode & { replies: Connection<CommentNode> }) | null } | null)[];
  };
}

const THREADS_AT_ONCE = 30;
const COMMENT = `id isAnswer ${AUTHOR} body createdAt url ${MINIMIZED_FIELDS}`;
const FIELDS = `${SUMMARY_FIELDS} body locked comments(first:$first,after:$after){${PAGE_INFO} edges{cursor node{${COMMENT} replies(first:100,after:$afterReply){${PAGE_INFO} nodes{${COMMENT}}}}}}`;

function toComment(node: CommentNode, replyTo?: string): DiscussionComment {
  const { id, isAnswer, body, createdAt, url } = node;
  return {
    id,
    ...(replyTo && { replyTo }),
    isAnswer,
    ...authorshipOf(node.author, node.authorAssociation),
    body,
    ...minimizedOf(node),
    createdAt,
    url,
  };
}

/**
 * A stretch of comments and replies in reading order. It ends early at a thread that has more replies.
 * @param from The cursor of the last thread that is complete and, after a comma, that of the last reply in the next.
 */
async function readStretch(
  source: Source,
  number: number,
  from = "",
): Promise<{ opening: Opening } & Chunk<DiscussionComment>> {
  const [after = "", afterReply] = from.split(",");
  const node = await queryDiscussion<DiscussionNode>(source, number, {
    fields: FIELDS,
    variables: {
      first: ["Int!", afterReply ? 1 : THREADS_AT_ONCE],
      after: ["String", after || undefined],
      afterReply: ["String", afterReply],
    },
  });
  const opening = { ...toDiscussionSummary(node), body: node.body, locked: node.locked };
  const items: DiscussionComment[] = [];
  let complete = after;
  for (const edge of node.comments.edges) {
    if (!edge?.node) continue;
    const { id, replies } = edge.node;
    if (!afterReply) items.push(toComment(edge.node));
    items.push(...nodesOf(replies).map((reply) => toComment(reply, id)));
    if (nextOf(replies)) return { opening, items, next: `${complete},${nextOf(replies)}` };
    complete = edge.cursor;
  }
  return { opening, items, next: nextOf({ ...node.comments, nodes: null }) };
}

function showOpening(discussion: Opening): View {
  const details = facts(
    discussion.category,
    discussionState(discussion),
    line`by ${byline(discussion)} ${day(discussion.createdAt)}`,
    discussion.locked && "locked",
    plural(discussion.commentCount, "comment"),
  );
  return [
    line`#${discussion.number} ${writtenBy(authorOf(discussion), discussion.title)}\n${details}`,
    { body: discussion.body, author: authorOf(discussion) },
  ];
}

function showComment(comment: DiscussionComment): Section {
  const place = comment.replyTo ? "reply" : comment.id;
  const head = line`${place}${comment.isAnswer && ", the answer,"} by ${byline(comment)} ${day(comment.createdAt)}:`;
  return writtenSection(head, comment);
}

export const get = defineRead({
  description: "Read a discussion with its comments and replies.",
  brief: "",
  inCore: false,
  input: () => z.strictObject({ ...onDiscussion(), ...unfoldable(), ...continued() }),
  tokenScopes: "Discussions: read",
  permissions: { "gh.read discussion": ({ number }) => number },

  async read({ number }, context): Promise<Discussion> {
    let opening!: Opening;
    // The question is the first piece, so that it counts against the first page's budget alone.
    const { items, next } = await context.take<Opening | DiscussionComment>({
      reserve: 30,
      view: (piece) => ("id" in piece ? [showComment(piece)] : showOpening(piece)),
      async *chunks(start) {
        let from = start;
        do {
          const stretch = await readStretch(context, number, from);
          opening = stretch.opening;
          yield { items: from ? stretch.items : [opening, ...stretch.items], next: stretch.next };
          from = stretch.next;
        } while (from);
      },
    });
    return { ...opening, comments: items.filter((piece) => "id" in piece), ...(next && { next }) };
  },
  render: (discussion, _input, page) => [
    ...(page.continued ? [line`#${discussion.number}, continued`] : showOpening(discussion)),
    ...discussion.comments.map(showComment),
  ],
});
