import * as z from "zod";
import { route } from "../../core/route.js";
import type { Chunk } from "../../core/sequence.js";
import { defineRead } from "../../define/define.js";
import { continued, unfoldable } from "../../define/fields.js";
import { restChunks } from "../../define/list.js";
import { joined, type Line, line, writtenBy } from "../../render/line.js";
import { notice, type View } from "../../render/sections.js";
import { authorOf, byline } from "../common/authors.js";
import { commentSection } from "../common/comment-view.js";
import { day, facts, listed, plural } from "../common/format.js";
import { onIssue } from "../items/fields.js";
import { type RawComment, readIssue, toComment } from "../items/item.js";
import { seenBody, seenComments, seenItem } from "../items/seen.js";
import type { Comment } from "../types.js";
import { toIssue } from "./issue.js";
import { showLinked } from "./linked-item.js";
import { type Opening, queryIssue } from "./query-issue.js";
import type { Issue } from "./types.js";

const UNREAD_LINKS = "Its parent, sub-issues, blockers and linked pull requests could not be read.";

function showLinks(issue: Opening, here?: string): Line | undefined {
  const groups = {
    parent: issue.parent,
    "duplicate of": issue.duplicateOf,
    "blocked by": issue.blockedBy,
    blocks: issue.blocking,
    "sub-issue": issue.subIssues,
    linked: issue.linkedPulls,
  };
  const lines = Object.entries(groups).flatMap(([name, items]) =>
    [items ?? []].flat().map((item) => line`${name}: ${showLinked(item, here)}`),
  );
  return lines.length > 0 ? joined(lines, "\n") : undefined;
}

function showOpening(issue: Opening, here?: string): View {
  const details = facts(
    issue.state === "closed" && issue.reason ? line`closed (${issue.reason})` : issue.state,
    line`by ${byline(issue)} ${day(issue.createdAt)}`,
    issue.type && line`type: ${issue.type}`,
    listed("labels", issue.labels),
    listed("assignees", issue.assignees),
    listed("milestone", issue.milestone === null ? [] : [issue.milestone]),
    issue.locked && "locked",
    plural(issue.commentCount, "comment"),
  );
  return [
    line`#${issue.number} ${writtenBy(authorOf(issue), issue.title)}\n${details}`,
    showLinks(issue, here),
    notice(issue.incomplete),
    { body: issue.body, author: authorOf(issue), shows: seenBody(issue.number, issue.body).name },
  ];
}

export const get = defineRead({
  description: "Read an issue with its comments and links.",
  details:
    "The links are its parent, sub-issues, blockers, what it duplicates, and the pull requests that close it. Those that the policy hides are left out.",
  brief: "",
  input: () => z.strictObject({ ...onIssue(), ...unfoldable(), ...continued() }),
  presets: ["triage"],
  tokenScopes: "Issues: read",
  permissions: { "gh.read issue": ({ number }) => number },

  async read({ number }, context): Promise<Issue> {
    let opening!: Opening;
    // The description is the first piece, so that it counts against the first page's budget alone.
    const { items, next } = await context.take<Opening | Comment>({
      reserve: 30,
      view: (piece) => ("id" in piece ? [commentSection(piece)] : showOpening(piece, context.repo.fullName)),
      async *chunks(from) {
        const path = route`/repos/${context.repo}/issues/${number}/comments`;
        const pagesFrom = (start?: string): AsyncGenerator<Chunk<Comment>> =>
          restChunks(context.api, path, { from: start, shape: ["id"] }, (page: RawComment[]) =>
            page.map(toComment),
          );
        const queried = from === undefined ? await queryIssue(context, number) : undefined;
        if (queried) {
          const { items, next } = queried.comments;
          opening = queried.opening;
          yield { items: [opening, ...items], next };
          if (next) yield* pagesFrom(next);
          return;
        }

        const pages = pagesFrom(from);
        const [issue, first] = await Promise.allSettled([readIssue(context, number, "get"), pages.next()]);
        if (issue.status === "rejected") throw issue.reason;
        if (first.status === "rejected") throw first.reason;
        const raw = issue.value;
        opening = {
          ...toIssue(raw),
          type: raw.type?.name ?? null,
          body: raw.body ?? "",
          locked: raw.locked ?? false,
          ...(from === undefined && { incomplete: UNREAD_LINKS }),
        };
        const chunk = first.value.value;
        yield from === undefined ? { ...chunk, items: [opening, ...chunk.items] } : chunk;
        yield* pages;
      },
    });
    const comments = items.filter((piece) => "id" in piece);
    context.seen.show(...(items.includes(opening) ? seenItem(opening) : []), ...seenComments(comments));
    return { ...opening, comments, ...(next && { next }) };
  },
  render: (issue, input, page) => [
    ...(page.continued ? [line`#${issue.number}, continued`] : showOpening(issue, input.repo)),
    ...issue.comments.map(commentSection),
  ],
});
