import type { Context } from "../../define/operation.js";
import { needs } from "../../permissions/needs.js";
import { identifier, line } from "../../render/line.js";
import type { PreviewPart } from "../../render/preview.js";
import { notice, type Section, type View } from "../../render/sections.js";
import { byline } from "../common/authors.js";
import { commentSection, minimizedMark } from "../common/comment-view.js";
import type { ReviewThread } from "./types.js";

const MOST_LINES_SHOWN = 6;
const MOST_CHARACTERS_SHOWN = 200;

/** The last of the lines that a thread is on, with their numbers. */
function quoteSection({ quote, line: last }: ReviewThread): Section | undefined {
  if (quote === undefined || last === null) return undefined;
  const shown = quote.split("\n").slice(-MOST_LINES_SHOWN);
  const numbered = shown.map((text, index) => {
    const start = text.slice(0, MOST_CHARACTERS_SHOWN).toWellFormed();
    return `${last - shown.length + 1 + index} ${start}${start.length < text.length ? "…" : ""}`;
  });
  return { body: numbered.join("\n"), kind: "code" };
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

/** Which thread is meant. What it says is shown only if the pull request may be read. */
export function previewThread(context: Context, number: number, thread: ReviewThread): PreviewPart[] {
  const last = thread.comments.at(-1);
  if (!last || !context.admit(needs.pr("read", context.repo, number)))
    return [{ label: "Thread", value: thread.id }];
  return [
    { label: "Thread", value: [thread.id, placeOf(thread)] },
    {
      label: `Its last comment, by ${byline(last).print()}`,
      text: context.forModel && last.minimized ? minimizedMark(last.minimized) : last.body,
    },
  ];
}
