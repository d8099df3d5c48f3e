import { lazy } from "../../core/lazy.js";
import { isFullSha, parseRepo } from "../../core/names.js";
import { route } from "../../core/route.js";
import type { Detailed } from "../../core/sequence.js";
import type { Context } from "../../define/operation.js";
import { identifier, joined, type Line, type LineValue, line, writtenBy } from "../../render/line.js";
import { authorOf } from "../common/authors.js";
import type { RawFile } from "../common/file-diffs.js";
import { bodyOf, plural } from "../common/format.js";
import { queryRows } from "../common/row-query.js";
import { unlessShortcutFails } from "../common/shortcut.js";
import { type Showable, showField, UNKNOWN, unreadNotice } from "../common/show.js";
import { hiddenLinksNotice, linksCell } from "../items/linked.js";
import type { ItemLink } from "../items/row-types.js";
import type { ChangedFile } from "../types.js";
import { type CommitWithPulls, PULLS_OF_COMMIT, pullsOf } from "./pull-links.js";
import type { CommitRow } from "./types.js";

type Row = CommitRow & { repo?: string };

type CommitColumn = "body" | "files" | "pull";

/** Each commit's files take a request. */
const MOST_COMMITS_WITH_FILES = 100;
/** GitHub gives no more in one answer. */
const MOST_FILES_READ = 300;
const MOST_FILES_NAMED = 10;
const MOST_FILES_RANKED = 5;

function filesCell({ files }: Row): LineValue {
  if (!files) return UNKNOWN;
  const more = files.length - MOST_FILES_NAMED;
  const named = files.slice(0, MOST_FILES_NAMED).map(({ path }) => identifier(path));
  const rest = more > 0 && `and ${more}${files.length >= MOST_FILES_READ ? "+" : ""} more`;
  return files.length > 0 ? joined([...named, rest], ", ") : "none";
}

function bodyCell({ message, ...commit }: Row): LineValue {
  const body = bodyOf(message);
  return body ? writtenBy(authorOf(commit), body) : "none";
}

export const COMMIT_COLUMNS: Showable<CommitColumn, Row> = {
  body: { body: bodyCell },
  files: { files: filesCell },
  pull: { "pull request": ({ pulls }) => linksCell(pulls) },
};

export const commitShow = lazy(() =>
  showField(
    COMMIT_COLUMNS,
    `Further columns. \`files\` takes a request for each commit, so \`limit\` is then at most ${MOST_COMMITS_WITH_FILES}.`,
  ),
);

export function checkCommitShow({ show, limit = 0 }: { show?: readonly string[]; limit?: number }): string[] {
  return show?.includes("files") && limit > MOST_COMMITS_WITH_FILES
    ? [
        `limit: must be at most ${MOST_COMMITS_WITH_FILES} when files are shown, as each commit's take a request`,
      ]
    : [];
}

/** The files that most of these commits changed. A model cannot be trusted to count a hundred rows. */
export function mostChanged(commits: readonly Row[]): Line | undefined {
  const counts = new Map<string, number>();
  for (const { path } of commits.flatMap(({ files = [] }) => files))
    counts.set(path, (counts.get(path) ?? 0) + 1);
  const ranked = [...counts].filter(([, count]) => count > 1).sort(([, one], [, other]) => other - one);
  if (ranked.length === 0) return undefined;
  const top = ranked.slice(0, MOST_FILES_RANKED);
  const ties = ranked.slice(MOST_FILES_RANKED).filter(([, count]) => count === top.at(-1)?.[1]).length;
  const named = top.map(([path, count]) => line`${identifier(path)} (${count})`);
  const read = plural(commits.filter(({ files }) => files).length, "commit");
  return line`Changed most often in ${read}: ${joined([...named, ties > 0 && `and ${ties} more as often`], ", ")}`;
}

async function readFiles(context: Context, { repo = "", sha }: Row): Promise<ChangedFile[] | undefined> {
  const commit = await context.api
    .get<{ files?: RawFile[] }>(route`/repos/${parseRepo(repo) ?? context.repo}/commits/${sha}`, {
      shape: "sha",
    })
    .catch(unlessShortcutFails);
  return (
    commit &&
    (commit.files ?? []).map(({ filename: path, status, additions, deletions }) => ({
      path,
      status,
      additions,
      deletions,
    }))
  );
}

async function readPulls(context: Context, commits: readonly Row[]): Promise<(ItemLink[] | undefined)[]> {
  const rows = commits.map(({ repo = context.repo.fullName, sha }) => ({
    repo,
    field: `object(oid:"${isFullSha(sha) ? sha : ""}")`,
  }));
  const nodes = await queryRows<CommitWithPulls>(context, rows, `Commit{${PULLS_OF_COMMIT}}`);
  return rows.map(({ repo }, index) => pullsOf(context, repo, nodes[index]));
}

/** Adds what `show` asks for to commits. */
export async function detailCommits<Commit extends Row>(
  context: Context,
  commits: Commit[],
  show: readonly string[] = [],
): Promise<Detailed<Commit>> {
  const [files, pulls] = await Promise.all([
    show.includes("files") ? Promise.all(commits.map((commit) => readFiles(context, commit))) : [],
    show.includes("pull") ? readPulls(context, commits) : [],
  ]);
  const unread = Object.entries({ files, pull: pulls }).filter(([, found]) =>
    found.some((one) => one === undefined),
  );
  const repos = show.includes("pull")
    ? [...new Set(commits.map(({ repo = context.repo.fullName }) => repo))]
    : [];
  const notes = [
    unreadNotice(unread.map(([name]) => name)),
    files.some((changed = []) => changed.length >= MOST_FILES_READ) &&
      `Only the first ${MOST_FILES_READ} files of a commit are read.`,
    repos.map((repo) => hiddenLinksNotice(context, "pr", repo)).find(Boolean),
  ];
  return {
    items: commits.map((commit, index) => ({
      ...commit,
      ...(files[index] && { files: files[index] }),
      ...(pulls[index] && { pulls: pulls[index] }),
    })),
    incomplete: notes.filter(Boolean).join("\n"),
  };
}
