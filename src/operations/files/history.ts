import * as z from "zod";
import { invalidInput, quoted } from "../../core/errors.js";
import type { Chunk, Page } from "../../core/sequence.js";
import { defineRead } from "../../define/define.js";
import { documented, fileOrFolder, inRepo, optional, paged } from "../../define/fields.js";
import { DEFAULT_LIMIT } from "../../define/list.js";
import type { Context } from "../../define/operation.js";
import { foldData } from "../../diff/data.js";
import { numberLines } from "../../diff/numbered.js";
import { timeForAPage } from "../../diff/patches.js";
import { identifier, line, writtenBy } from "../../render/line.js";
import { notice, type View } from "../../render/sections.js";
import { readEntries } from "../common/entries.js";
import { DIRECTORY } from "../common/entry.js";
import { authorCell, authorOf, day, shortSha, subjectOf } from "../common/format.js";
import { compileMatcher, MATCH_RULES, type Matcher, pattern } from "../common/matcher.js";
import { atRef } from "../common/revision.js";
import { changedLines, readTexts, sizeOf } from "./changed-lines.js";
import { formerName, readSteps, type TrailPosition, type TrailStep } from "./trail.js";
import type { FileCommit } from "./types.js";

/** With `match`, one round reads so many commits, or fewer if their versions hold this many bytes. */
const COMMITS_PER_SEARCH = 100;
const BYTES_PER_SEARCH = 4_000_000;
/** A cursor has room for no longer a position. */
const MOST_POSITION_CHARACTERS = 330;
const MOST_LINES_SHOWN = 20;

function writePosition({ revision, passed, after = "", path }: TrailPosition, asked: string): string {
  return [revision, passed, after, path === asked ? "" : path].map(encodeURIComponent).join(",");
}

function readPosition(position: string, asked: string): TrailPosition {
  const [revision = "", passed, after, path] = position.split(",").map(decodeURIComponent);
  return { revision, passed: Number(passed), after: after || undefined, path: path || asked };
}

function statusOf({ entry, parents }: TrailStep): FileCommit["status"] {
  if (!entry) return "removed";
  return parents.some((parent) => parent.entry) ? "modified" : "added";
}

/** Commits under one name, up to the one that brought the file there, whose `rest` then leads to the old name. */
interface Stretch {
  steps: TrailStep[];
  commits: FileCommit[];
  incomplete?: string;
}

async function followRename(
  context: Context,
  all: TrailStep[],
  path: string,
  mostBytes: number,
): Promise<Stretch> {
  const stretch: Stretch = { steps: [], commits: [] };
  let bytes = 0;
  for (const step of all) {
    const { commit, entry, parents } = step;
    const status = statusOf(step);
    const [parent] = parents;
    const isNew = status === "added" && parent !== undefined && entry?.mode !== DIRECTORY;
    const previousPath = isNew ? await formerName(context, commit.sha, path) : null;
    if (previousPath && parent) {
      // Only a search needs the earlier version.
      const before =
        mostBytes < Infinity ? await readEntries(context, parent.sha, { files: [previousPath] }) : undefined;
      const rest = { revision: parent.sha, path: previousPath, passed: 0 };
      stretch.steps.push({ ...step, parents: [{ ...parent, entry: before?.get(previousPath) }], rest });
      stretch.commits.push({ ...commit, path, status: "renamed", previousPath });
      break;
    }
    if (previousPath === undefined)
      stretch.incomplete = `${shortSha(commit.sha)} has too many files to tell whether it renamed this one. If so, the trail ends there.`;
    stretch.steps.push(step);
    stretch.commits.push({ ...commit, path, status });
    bytes += sizeOf(entry);
    if (bytes > mostBytes) break;
  }
  return stretch;
}

async function matching(
  context: Context,
  { steps, commits }: Stretch,
  matches: Matcher,
): Promise<FileCommit[]> {
  const versionsOf = ({ entry, parents }: TrailStep): TrailStep["entry"][] => [
    entry,
    ...parents.map((parent) => parent.entry),
  ];
  const entries = steps.flatMap(versionsOf).filter((entry) => entry !== undefined);
  const texts = await readTexts(context, entries);
  const time = timeForAPage();
  const found: FileCommit[] = [];
  for (const [index, commit] of commits.entries()) {
    const versions = versionsOf(steps[index] as TrailStep).map((entry) =>
      entry ? texts.get(entry.oid) : "",
    );
    const [after = "", ...before] = versions.filter((text) => text !== undefined);
    const lines = versions.includes(undefined) ? undefined : await changedLines(before, after, matches, time);
    if (!lines) found.push({ ...commit, unsearched: true });
    else if (lines.length > 0) found.push({ ...commit, lines });
  }
  return found;
}

function commitView(commit: FileCommit, asked: string): View {
  const { sha, date, message, path, status, previousPath, lines = [], unsearched } = commit;
  const name = path !== asked && line` in ${identifier(path)}`;
  const change = previousPath
    ? line` [renamed from ${identifier(previousPath)}]`
    : status !== "modified" && ` [${status}]`;
  const subject = writtenBy(authorOf(commit), subjectOf(message));
  const shown = { oldStart: 0, newStart: 0, heading: "", lines: lines.slice(0, MOST_LINES_SHOWN) };
  const folded = foldData([shown])?.[0];
  const doubt = unsearched && " [not searched: binary or too large]";
  return [
    {
      head: line`${shortSha(sha)} ${day(date)} ${authorCell(commit)}${name}${change}${doubt}: ${subject}`,
      body: numberLines((folded ?? shown).lines),
      kind: "code",
    },
    (lines.length > MOST_LINES_SHOWN || folded !== undefined) &&
      notice(`${lines.length} lines match. The commit's diff, with this file in paths, has them in full.`),
  ];
}

export const history = defineRead({
  description: "The commits that changed a file, newest first, across renames.",
  brief: "",
  details: `It takes a folder too, without \`match\` and without following renames. With \`match\`, a call searches up to ${COMMITS_PER_SEARCH} commits for each of \`limits.maxPages\`, and \`next\` goes on from there.`,
  input: () =>
    z.strictObject({
      ...inRepo(),
      path: documented(fileOrFolder(), "The file. It may since have been deleted."),
      match: optional(
        pattern().refine((text) => !text.includes("\n"), "must be one line"),
        `Only commits that added or removed a matching line, with those lines. ${MATCH_RULES}`,
        "text or regex that a commit adds or removes",
      ),
      ...atRef(),
      ...paged(),
    }),
  tokenScopes: "Contents: read",
  permissions: { "git.read contents": "*" },

  async read(
    { path: asked, match, ref = "HEAD", limit = DEFAULT_LIMIT },
    context,
  ): Promise<Page<FileCommit>> {
    const matches = match === undefined ? undefined : await compileMatcher(match, context.signal);
    async function* chunks(from: string | undefined, size: number): AsyncGenerator<Chunk<FileCommit>> {
      let position: TrailPosition | undefined = from
        ? readPosition(from, asked)
        : { revision: ref, path: asked, passed: 0 };
      for (let isStart = !from; position; isStart = false) {
        const { steps, start } = await readSteps(context, position, size);
        if (matches && steps[0]?.entry?.mode === DIRECTORY)
          throw invalidInput({
            path: ["match"],
            message: `it searches one file, and ${quoted(asked, 200)} is a folder`,
          });
        const stretch = await followRename(
          context,
          steps,
          position.path,
          matches ? BYTES_PER_SEARCH : Infinity,
        );
        position = stretch.steps.at(-1)?.rest;
        if (position && writePosition(position, asked).length > MOST_POSITION_CHARACTERS) {
          stretch.incomplete = `The trail goes on under the file's old name, at the ref ${position.revision}.`;
          position = undefined;
        }
        yield {
          items: matches ? await matching(context, stretch, matches) : stretch.commits,
          next: position && writePosition(position, asked),
          version: isStart ? start : undefined,
          incomplete: stretch.incomplete,
        };
      }
    }
    const pageSize = matches ? COMMITS_PER_SEARCH : Math.min(limit, 100);
    return context.take({ chunks, limit, pageSize, view: (commit) => commitView(commit, asked) });
  },

  render: ({ items, next, incomplete }, { path: asked }, { continued }) => [
    ...items.flatMap((commit) => commitView(commit, asked)),
    items.length === 0 &&
      (next
        ? line`None of these commits matches.`
        : line`No ${continued && "further "}commit added or removed a matching line.`),
    notice(incomplete),
  ],
});
