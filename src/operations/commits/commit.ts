import { inline } from "../../render/markdown.js";
import { day, mention, shortSha } from "../shared/format.js";
import type { Table } from "../shared/list.js";
import type { CommitSummary } from "./types.js";

export interface RawCommit {
  sha: string;
  html_url: string;
  /** Null, or an empty object, for an address that belongs to no account. */
  author: { login?: string } | null;
  commit: {
    message: string;
    author: { name?: string; date?: string } | null;
    verification?: { verified: boolean };
  };
  parents?: { sha: string }[];
}

export function toCommit({ sha, html_url: url, author, commit }: RawCommit): CommitSummary {
  return {
    sha,
    message: commit.message,
    author: author?.login ?? null,
    authorName: commit.author?.name ?? "",
    date: commit.author?.date ?? null,
    url,
  };
}

/** Anyone can write any name into a commit, so one without an account is quoted and cannot pass for a login. */
export function authorCell({ author, authorName }: Pick<CommitSummary, "author" | "authorName">): string {
  return author ? mention(author) : JSON.stringify(inline(authorName));
}

export function subjectOf(message: string): string {
  return message.trimStart().split("\n", 1)[0]?.trimEnd() ?? "";
}

export const commitTable: Table<CommitSummary> = {
  columns: ["commit", "date", "author", "subject"],
  cells: (commit) => [
    shortSha(commit.sha),
    day(commit.date),
    authorCell(commit),
    inline(subjectOf(commit.message)),
  ],
};
