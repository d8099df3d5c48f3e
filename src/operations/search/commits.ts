import { route } from "../../core/route.js";
import { identifier, line, writtenBy } from "../../render/line.js";
import { COMMIT_COLUMNS, checkCommitShow, commitShow, detailCommits } from "../commits/rows.js";
import { authorCell, authorOf } from "../common/authors.js";
import { day, shortSha, subjectOf } from "../common/format.js";
import { authorshipOf, type RawUser } from "../common/users.js";
import { contentSearch, type RawInRepository } from "./contents.js";
import { defineSearch } from "./define-search.js";
import { timeOf } from "./sort.js";
import type { CommitHit } from "./types.js";

interface RawCommit extends RawInRepository {
  sha: string;
  author?: Partial<RawUser> | null;
  commit: {
    message: string;
    author?: { name?: string; date?: string } | null;
    committer?: { date?: string } | null;
  };
}

export const commits = defineSearch<RawCommit, CommitHit>({
  ...contentSearch,
  description: "Search commit messages on the default branch.",
  brief: "",
  path: route`/search/commits`,
  hitKey: "sha",
  noun: "commits",
  sorts: {
    "author-date": ({ commit }) => timeOf(commit.author?.date),
    "committer-date": ({ commit }) => timeOf(commit.committer?.date),
  },
  sortHint: "author-date",
  more: { field: commitShow, columns: COMMIT_COLUMNS, check: checkCommitShow, detail: detailCommits },
  toHit: ({ repository, sha, commit, author, html_url }) => ({
    repo: repository.full_name,
    sha,
    subject: subjectOf(commit.message),
    message: commit.message,
    ...authorshipOf(author),
    authorName: commit.author?.name ?? "",
    date: commit.author?.date ?? null,
    url: html_url,
  }),
  show: (namesRepo) => ({
    columns: ["commit", "date", "author", "subject"],
    cells: (hit) => [
      line`${namesRepo ? line`${identifier(hit.repo)}@` : ""}${shortSha(hit.sha)}`,
      day(hit.date),
      authorCell(hit),
      writtenBy(authorOf(hit), hit.subject),
    ],
  }),
});
