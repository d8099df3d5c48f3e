import { type Author, type Line, type Screen, writtenBy } from "../../render/line.js";
import { inline } from "../../render/markdown.js";
import type { Authorship } from "../types.js";

export function mention(login: string | null): string {
  return `@${inline(login ?? "ghost")}`;
}

export type Written = Pick<Authorship, "author"> &
  Partial<Authorship> & { url?: string; authorName?: string };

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

/** Anyone can write any name into a commit, so one without an account is quoted and cannot pass for a login. */
export function authorCell(
  commit: Written & { authorName: string },
  author: Author = authorOf(commit),
): Line {
  if (commit.author) return byline(commit);
  return { print: (screen) => JSON.stringify(writtenBy(author, commit.authorName).print(screen)) };
}
