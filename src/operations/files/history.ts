import * as z from "zod";
import { invalidInput, quoted } from "../../core/errors.js";
import type { Chunk, Page } from "../../core/sequence.js";
import { defineRead } from "../../define/define.js";
import { documented, fileOrFolder, inRepo, optional, paged } from "../../define/fields.js";
import { DEFAULT_LIMIT } from "../../define/list.js";
import type { Context } from "../../define/operation.js";
import { timeForAPage } from "../../diff/patches.js";
import { line } from "../../render/line.js";
import { notice } from "../../render/sections.js";
import { readEntries } from "../common/entries.js";
import { DIRECTORY } from "../common/entry.js";
import { shortSha } from "../common/format.js";
import { compileMatcher, MATCH_RULES, type Matcher, pattern } from "../common/matcher.js";
import { atRef } from "../common/revision.js";
import { changedLines, readTexts, sizeOf } from "./changed-lines.js";
import { commitView } from "./history-view.js";
import { formerName, readSteps, type TrailPosition, type TrailStep } from "./trail.js";
import type { FileCommit } from "./types.js";

/** With `match`, one round reads so many commits, or fewer if their versions hold this many bytes. */
const COMMITS_PER_SEARCH = 100;
const BYTES_PER_SEARCH = 4_000_000;
/** A longer position would not fit in a cursor. */
const MOST_POSITION_CHARACTERS = 330;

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

/** Commits in which the file has one name. If the last of them renamed it, its step's `rest` leads to the old name. */
interface Stretch {
  steps: TrailStep[];
  commits: FileCommit[];
  incomplete?: string;
}

async function upToRename(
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

async function matchingCommits(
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
        "text or regex a commit adds or removes",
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
        const stretch = await upToRename(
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
          items: matches ? await matchingCommits(context, stretch, matches) : stretch.commits,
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
