import { type Line, line } from "../../render/line.js";
import type { Section } from "../../render/sections.js";
import type { Comment } from "../types.js";
import { authorOf, byline, type Written } from "./authors.js";
import { day } from "./format.js";

/** What a comment or a review says. GitHub's page folds away one that a maintainer hid, and gives the reason. */
export function writtenSection(head: Line, written: Written & Pick<Comment, "body" | "minimized">): Section {
  const { body, minimized } = written;
  if (minimized === undefined) return { head, body, author: authorOf(written) };
  return { head: line`${head} ${minimizedMark(minimized)}`, body: "" };
}

export function minimizedMark(reason: string): string {
  return `[withheld: hidden on GitHub as ${reason}]`;
}

/** The name under which a read notes that it showed this comment. */
export function commentName(id: number): string {
  return `the comment ${id}`;
}

export function commentSection(comment: Comment): Section {
  const head = line`${byline(comment)} ${day(comment.createdAt)} id ${comment.id}:`;
  return { ...writtenSection(head, comment), shows: commentName(comment.id) };
}
