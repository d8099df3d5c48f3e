import type { Table } from "../../define/list.js";
import { writtenBy } from "../../render/line.js";
import { authorCell, authorOf } from "../common/authors.js";
import { day, shortSha, subjectOf } from "../common/format.js";
import { authorshipOf } from "../common/users.js";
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
    ...authorshipOf(author),
    authorName: commit.author?.name ?? "",
    date: commit.author?.date ?? null,
    url,
  };
}

export const commitTable: Table<CommitSummary> = {
  columns: ["commit", "date", "author", "subject"],
  cells: (commit) => [
    shortSha(commit.sha),
    day(commit.date),
    authorCell(commit),
    writtenBy(authorOf(commit), subjectOf(commit.message)),
  ],
};
