import * as z from "zod";
import { GitHubError, hasCode, invalidInput, quoted } from "../../core/errors.js";
import { backslashHint } from "../../core/path-patterns.js";
import { defineRead } from "../../define/define.js";
import { continued, documented, inRepo, path } from "../../define/fields.js";
import type { Context } from "../../define/operation.js";
import { type CommitWithPulls, PULLS_OF_COMMIT, pullsOf } from "../commits/pull-links.js";
import { queryCommit } from "../common/commit-query.js";
import { type PathEntry, verifiedText } from "../common/entry.js";
import { bodyOf, subjectOf } from "../common/format.js";
import type { RepositoryQuery } from "../common/graphql.js";
import { checkLines, inLines, type LineRange } from "../common/line-range.js";
import { atRef, describeRevision, emptyRepository, unknownRevision } from "../common/revision.js";
import { authorshipOf } from "../common/users.js";
import { hiddenLinksNotice } from "../items/linked.js";
import { blameView } from "./blame-view.js";
import { readContent } from "./contents.js";
import { lookUpHint } from "./nearest.js";
import { splitPathLines } from "./path-lines.js";
import { joinRanges, type Selection, selectLines } from "./select.js";
import { ofSymbol, requireSymbol } from "./symbol.js";
import type { Blame, BlameRange, FileContent } from "./types.js";

interface RawRange {
  startingLine: number;
  endingLine: number;
  commit: CommitWithPulls & {
    oid: string;
    message: string;
    authoredDate: string;
    author: { name: string | null; user: { login: string } | null } | null;
  };
}

interface RawBlame {
  file: (PathEntry & { type: string }) | null;
  blame: { ranges: RawRange[] };
}

type Asked = Selection & { path: string; ref?: string };

const WITH_TEXT = "mode oid object{...on Blob{text}}";

/** The pull requests are an extra: a token may not read them, and GitHub may give up on so many. */
function queryBlame(
  context: Context,
  { path, ref = "HEAD", symbol }: { path: string; ref?: string; symbol?: string },
): Promise<{ isEmpty: boolean; commit: (RawBlame & { oid: string }) | null }> {
  const query = (pulls: string): RepositoryQuery => ({
    fields: `file(path:$path){type ${symbol === undefined ? "" : WITH_TEXT}} blame(path:$path){ranges{
      startingLine endingLine commit{oid message authoredDate author{name user{login}} ${pulls}}}}`,
    variables: { path: ["String!", path] },
    tolerate: ({ type, path: at = [] }) =>
      (type === "NOT_FOUND" && at[2] === "file") || (type === "FORBIDDEN" && at.includes("pulls")),
  });
  const ask = (pulls: string): ReturnType<typeof queryBlame> =>
    queryCommit<RawBlame, { isEmpty: boolean }>(context, ref, query(pulls), "isEmpty");
  return ask(PULLS_OF_COMMIT).catch((error: unknown) =>
    hasCode(error, "network", "timeout", "too_large") ? ask("") : Promise.reject(error),
  );
}

function toRange(
  context: Context,
  { startingLine, endingLine, commit }: RawRange,
  { startLine, endLine }: Required<LineRange>,
): BlameRange[] {
  if (Math.max(startingLine, startLine) > Math.min(endingLine, endLine)) return [];
  const pulls = pullsOf(context, context.repo.fullName, commit);
  return [
    {
      startLine: Math.max(startingLine, startLine),
      endLine: Math.min(endingLine, endLine),
      sha: commit.oid,
      subject: subjectOf(commit.message),
      body: bodyOf(commit.message),
      ...(pulls && { pulls }),
      ...authorshipOf(commit.author?.user),
      authorName: commit.author?.name ?? "",
      date: commit.authoredDate,
    },
  ];
}

async function linesOfSymbol(
  context: Context,
  input: Asked,
  entry: PathEntry,
): Promise<Required<LineRange>[]> {
  const { path, ref } = input;
  const text = await verifiedText(entry);
  const whole: FileContent =
    text === undefined ? await readContent(context, path, { ref }) : { path, type: "text", text };
  const file = await selectLines(whole, { ...input, signal: context.signal });
  requireSymbol(file);
  // A class and its constructor can have one name.
  return joinRanges(file.definitions ?? []).map(({ startLine, endLine }) => ({
    startLine: Math.max(startLine, input.startLine ?? startLine),
    endLine: Math.min(endLine, input.endLine ?? endLine),
  }));
}

async function readBlame(context: Context, input: Asked): Promise<Blame> {
  const { path, ref, symbol, startLine = 1, endLine = Number.POSITIVE_INFINITY } = input;
  const { repo } = context;
  const { isEmpty, commit: object } = await queryBlame(context, input);
  if (!object) throw isEmpty ? emptyRepository(repo) : unknownRevision(repo, { ref });
  // A path that is no file has no ranges, just as an empty file has none.
  if (!object.file) {
    const place = `${repo.fullName} at ${describeRevision({ ref })}`;
    throw new GitHubError(
      "not_found",
      `Not found in ${place}: ${quoted(path, 200)}.${await lookUpHint(context, object.oid, path)}${backslashHint(path)}`,
    );
  }
  if (object.file.type !== "blob") throw invalidInput(`path: ${quoted(path, 200)} is not a file`);
  const { ranges } = object.blame;
  const wanted =
    symbol === undefined
      ? [{ startLine, endLine }]
      : await linesOfSymbol(context, { ...input, ref: object.oid }, object.file);
  const shown = wanted.flatMap((lines) => ranges.flatMap((range) => toRange(context, range, lines)));
  const incomplete = shown.some(({ pulls }) => !pulls)
    ? "The commits' pull requests could not be read."
    : hiddenLinksNotice(context, "pr", repo.fullName);
  return { ranges: shown, totalLines: ranges.at(-1)?.endingLine ?? 0, ...(incomplete && { incomplete }) };
}

export const blame = defineRead({
  description: "The commit that last changed each line of a file, and why.",
  brief: "with why",
  details:
    "A tool shows the start of the message of the three newest commits. In a tool, `path` can end in lines, as `src/a.ts:10-40`.",
  input: () =>
    z.strictObject({
      ...inRepo(),
      path: documented(path(), "The file."),
      ...atRef(),
      ...inLines(),
      ...ofSymbol(),
      ...continued(),
    }),
  tokenScopes: "Contents: read; Pull requests: read to name them",
  check: checkLines,
  permissions: { "git.read contents": "*" },

  async read(input, context): Promise<Blame> {
    const ranged = context.forModel ? splitPathLines(input.path, input) : undefined;
    if (!ranged) return readBlame(context, input);
    return readBlame(context, { ...input, ...ranged }).catch((error: unknown) => {
      if (!hasCode(error, "not_found")) throw error;
      // A file can have that very name.
      return readBlame(context, input).catch((other: unknown) => {
        throw hasCode(other, "not_found") ? error : other;
      });
    });
  },

  render: blameView,
});
