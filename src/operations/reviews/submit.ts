import * as z from "zod";
import { GitHubError, invalidInput } from "../../core/errors.js";
import { defineWrite } from "../../define/define.js";
import { body, documented, onPull, optional, sha } from "../../define/fields.js";
import type { Context } from "../../define/operation.js";
import {
  type AnchoredComment,
  anchorComments,
  type DraftComment,
  isOnWholeFile,
} from "../../diff/anchors.js";
import { line } from "../../render/line.js";
import type { PreviewPart } from "../../render/preview.js";
import { notice } from "../../render/sections.js";
import { toFileDiff } from "../common/file-diffs.js";
import { plural, shortSha } from "../common/format.js";
import { type RawPull, readPull } from "../common/pull.js";
import { pullFilePages } from "../common/pull-files.js";
import { headOfPull, lagNotice } from "../common/pull-head.js";
import { checkSeenHead, outdatedDiff } from "../common/seen-head.js";
import type { FileDiff } from "../types.js";
import { checkRange, reviewComment } from "./comment-input.js";
import { EVENTS, postReview, type ReviewPayload } from "./post-review.js";
import { readOwnOpenThreads, withoutRepeats } from "./repeats.js";
import { placeOf } from "./thread-view.js";

/** Much larger reviews trip GitHub's secondary rate limit. */
const MAX_COMMENTS = 100;

/** The pull request and its files, read only as far as the comments reach. */
async function readDiff(
  context: Context,
  number: number,
  comments: DraftComment[],
): Promise<{ pull: RawPull; files: FileDiff[] }> {
  const missing = new Set(comments.map((one) => one.path));
  const files: FileDiff[] = [];
  let pull: RawPull | undefined;
  for await (const page of missing.size > 0 ? pullFilePages(context, number) : []) {
    pull = page.pull;
    files.push(...page.files.map((file) => toFileDiff(file, true)));
    for (const file of page.files) missing.delete(file.filename);
    if (missing.size === 0) break;
  }
  return { pull: pull ?? (await readPull(context, number)), files };
}

/** An approval of the head that GitHub still shows would stand for a push that nobody read. */
async function refuseLagging(context: Context, pull: RawPull): Promise<void> {
  const lag = lagNotice(await headOfPull(context, pull));
  if (lag) throw new GitHubError("stale", `Nothing was sent. ${lag}`);
}

function previewComment(comment: AnchoredComment): PreviewPart[] {
  const { path, line = null, startLine = null, side = "RIGHT", excerpt, body, note } = comment;
  return [
    { label: placeOf({ path, line, startLine, side }), text: excerpt, language: "text" },
    { label: "Comment", text: body },
    { note },
  ];
}

export const submit = defineWrite({
  description: "Post one review with inline comments on lines of the diff.",
  brief: "",
  details:
    'Every comment is checked against the diff before anyone is asked, and the review is pinned to that head. One that this account already has open on that line is left out, with a note. GitHub takes a comment on a whole file only by itself, so those follow the review, whose summary is "See the comments." if it would be empty.',
  input: () =>
    z.strictObject({
      ...onPull(),
      event: documented(z.enum(["COMMENT", "APPROVE", "REQUEST_CHANGES"]), "The verdict."),
      body: optional(
        body(),
        "The summary, in Markdown. Required unless the review approves or has inline comments.",
      ),
      expectedHead: optional(
        sha(),
        "The head commit that was read. Default: the one last read in this conversation. A tool requires it to approve.",
        "required to APPROVE",
      ),
      comments: optional(
        z.array(reviewComment()).max(MAX_COMMENTS),
        `Up to ${MAX_COMMENTS} inline comments.`,
      ),
    }),
  presets: ["review"],
  tokenScopes: "Pull requests: write",
  check: ({ event, body, comments = [] }, invalid) => [
    ...(event &&
    event !== "APPROVE" &&
    !body?.trim() &&
    comments.length === 0 &&
    !invalid.includes("comments")
      ? [`body: is required with ${event}, unless there are comments`]
      : []),
    ...comments.flatMap(checkRange),
  ],
  requiredOfModels: ({ event }) => (event === "APPROVE" ? ["expectedHead"] : []),
  permissions: {
    "gh.read pr": ({ number }) => number,
    // A comment on a whole file is sent apart from the review, so the permission to approve does not cover it.
    "gh.update pr": {
      when: ({ event, comments = [] }) => event !== "APPROVE" || comments.some(isOnWholeFile),
      on: ({ number }) => number,
      kinds: ["comment"],
    },
    "gh.approve pr": { when: ({ event }) => event === "APPROVE", on: ({ number }) => number },
  },

  async plan({ number, event, body: given, expectedHead, comments = [] }, context) {
    const reading = readDiff(context, number, comments);
    const [{ pull, files }, open] = await Promise.all([
      reading,
      readOwnOpenThreads(context, number, comments, reading),
    ]);
    const byLine = comments.some((one) => one.line !== undefined && one.quote === undefined);
    // A remark, or a comment that quotes its line, means the same at any head.
    if (byLine || event === "APPROVE" || expectedHead) {
      await checkSeenHead(context, { number, expectedHead }, pull.head.sha, { byLine });
    }
    const readAt = expectedHead ? undefined : await outdatedDiff(context, number, pull.head.sha);
    const { anchored: placed, problems } = anchorComments(files, comments, pull.changed_files);
    if (problems.length > 0) throw invalidInput(...problems);
    if (event === "APPROVE") await refuseLagging(context, pull);
    const { fresh: anchored, notes: repeats } = withoutRepeats(placed, open);
    const onFiles = anchored.filter(isOnWholeFile).map(({ path, body }) => ({ path, body }));
    const onLines = anchored.filter((one) => !isOnWholeFile(one));
    // GitHub takes no review that has neither a summary nor a comment on a line.
    const isEmpty = event !== "APPROVE" && !given?.trim() && onLines.length === 0;
    if (isEmpty && event === "COMMENT" && onFiles.length === 0)
      throw new GitHubError(
        "conflict",
        `There is nothing new to post, so nothing was sent. ${repeats.join(" ")}`,
      );
    const body = isEmpty ? "See the comments." : given;

    const payload: ReviewPayload = {
      number,
      base: pull.base.ref,
      notes: [
        ...placed.flatMap((one, index) =>
          one.note && anchored.includes(one) ? `comments[${index}]: ${one.note}` : [],
        ),
        ...repeats,
      ],
      review: {
        commit_id: pull.head.sha,
        event,
        body,
        comments: onLines.map(({ path, line, side, startLine, startSide, body }) => {
          return { path, line, side, start_line: startLine, start_side: startSide, body };
        }),
      },
      ...(onFiles.length > 0 && { onFiles }),
      readAt,
    };
    const inline = anchored.length > 0 ? `, with ${plural(anchored.length, "inline comment")}` : "";
    return {
      summary: `${EVENTS[event].verb} ${context.repo.fullName}#${number} at ${shortSha(pull.head.sha)}${inline}`,
      preview: [
        { label: "Pull request", value: pull.title, aside: true },
        { label: "Into", value: pull.base.ref },
        { label: "Review", text: body },
        ...anchored.flatMap(previewComment),
        ...repeats.map((note) => ({ note })),
      ],
      warnings: pull.state === "open" ? [] : [`The pull request is ${pull.merged_at ? "merged" : "closed"}.`],
      newText: [body ?? "", ...comments.map((one) => one.body)],
      payload,
      floating: ["readAt"],
    };
  },

  send: postReview,

  render: ({ state, commentCount, url, notes }) => [
    line`Posted the review (${state}, ${plural(commentCount, "inline comment")}): ${url}`,
    ...notes.map(notice),
  ],
});
