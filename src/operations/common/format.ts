import {
  type Author,
  joined,
  type Line,
  type LineValue,
  line,
  type Screen,
  writtenBy,
} from "../../render/line.js";
import { inline } from "../../render/markdown.js";
import type { Section } from "../../render/sections.js";
import type { Authorship, Comment } from "../types.js";

/** Ten digits stay unambiguous in very large repositories, where seven do not. */
export function shortSha(sha: string): string {
  return sha.slice(0, 10);
}

export function day(timestamp: string | null | undefined): string {
  return timestamp?.slice(0, 10) ?? "";
}

export function mention(login: string | null): string {
  return `@${inline(login ?? "ghost")}`;
}

export function plural(count: number, noun: string): string {
  return `${count} ${noun}${count === 1 ? "" : "s"}`;
}

/** Short facts on one line, leaving out those that do not apply. */
export function facts(...parts: LineValue[]): Line | undefined {
  return parts.some(Boolean) ? joined(parts.filter(Boolean), "; ") : undefined;
}

/** `label: a, b`, or nothing for an empty list. */
export function listed(label: string, names: readonly string[]): Line | undefined {
  return names.length > 0 ? line`${label}: ${joined(names, ", ")}` : undefined;
}

type Written = Pick<Authorship, "author"> & Partial<Authorship> & { url?: string; authorName?: string };

/** Who wrote an issue, a comment, a commit or the like. Every view takes its authors from here. */
export function authorOf({ author, association, isBot, url, authorName }: Written): Author {
  return { login: author, association, isBot, url, isClaimed: authorName !== undefined };
}

function standingOf(author: Author, screen?: Screen): string | undefined {
  const { login, association, isBot } = author;
  if (isBot) return login?.endsWith("[bot]") ? undefined : "bot";
  if (!association) return undefined;
  if (["OWNER", "MEMBER", "COLLABORATOR"].includes(association)) return association.toLowerCase();
  return screen?.hasWriteAccess?.(author) ? "collaborator" : "outsider";
}

/** `@login (standing)`. Never let a text follow it without our own punctuation between, or the text could add a standing. */
export function byline(written: Written): Line {
  return {
    print(screen) {
      const standing = standingOf(authorOf(written), screen);
      return `${mention(written.author)}${standing ? ` (${standing})` : ""}`;
    },
  };
}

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

/** Anyone can write any name into a commit, so one without an account is quoted and cannot pass for a login. */
export function authorCell(
  commit: Written & { authorName: string },
  author: Author = authorOf(commit),
): Line {
  if (commit.author) return byline(commit);
  return { print: (screen) => JSON.stringify(writtenBy(author, commit.authorName).print(screen)) };
}

export function subjectOf(message: string): string {
  return message.trimStart().split("\n", 1)[0]?.trimEnd() ?? "";
}

/** A commit's message, less its subject. */
export function bodyOf(message: string): string {
  return message.trimStart().slice(subjectOf(message).length).trim();
}
