import * as z from "zod";
import { route } from "../../core/route.js";
import { defineRead } from "../../define/define.js";
import { continued, documented, inRepo } from "../../define/fields.js";
import { line } from "../../render/line.js";
import { notice } from "../../render/sections.js";
import { authorCell, authorOf } from "../common/authors.js";
import { type DiffPage, takeDiff } from "../common/diff-pages.js";
import { fileDiffSection, fileListSection } from "../common/diff-view.js";
import { withExactPatches } from "../common/exact-patches.js";
import { explainHugeDiff, finishDiffs, onPaths, type RawFile, selectDiffs } from "../common/file-diffs.js";
import { day, facts, listed, shortSha } from "../common/format.js";
import { pinRef, revisionName } from "../common/pin-ref.js";
import { explainRevision } from "../common/revision.js";
import { findUnmatched, unmatchedNotice } from "../common/unmatched-paths.js";
import { unsentNotice } from "../common/unsent-patches.js";
import { type RawCommit, toCommit } from "./commit.js";
import type { CommitDetails } from "./types.js";

interface RawDetails extends RawCommit {
  stats?: { additions: number; deletions: number };
  files?: RawFile[];
}

const MAX_COMMIT_FILES = 3000;
const CAPPED = `GitHub lists no more than ${MAX_COMMIT_FILES} files of a commit, so this one may have others.`;

export const get = defineRead({
  description: "A commit's message and diff.",
  brief: "with diff",
  details: "Well-known lock files show as stats only, unless `paths` names them.",
  input: () =>
    z.strictObject({
      ...inRepo(),
      ref: documented(revisionName(), "A commit, branch or tag."),
      ...onPaths(),
      ...continued(),
    }),
  tokenScopes: "Contents: read",
  permissions: { "git.read contents": "*" },

  async read({ ref, paths }, context): Promise<CommitDetails> {
    const { api, repo } = context;
    const pinned = await pinRef(context, ref);
    let raw!: RawDetails;
    const seen: RawFile[] = [];
    let hasSeenAll = false;
    // GitHub does not say how many files there are, so a position carries the count of those before it.
    async function* pagesFrom(position = "0-"): AsyncGenerator<DiffPage> {
      let count = Number.parseInt(position, 10);
      const from = position.slice(position.indexOf("-") + 1) || undefined;
      for await (const { body, next } of api.pages<RawDetails>(route`/repos/${repo}/commits/${pinned}`, {
        from,
        shape: "sha",
      })) {
        raw = body;
        count += body.files?.length ?? 0;
        seen.push(...(body.files ?? []));
        hasSeenAll = next === undefined && seen.length === count && count < MAX_COMMIT_FILES;
        const exact = await withExactPatches(
          context,
          route`/repos/${repo}/commits/${body.sha}`,
          body.files ?? [],
        );
        const files = selectDiffs(exact, { paths }, next ? Infinity : count);
        const parent = body.parents?.[0]?.sha;
        const origin = { raw: exact, base: async () => parent, attributesAt: parent };
        yield {
          files,
          finish: () => finishDiffs(context, files, { paths }, origin),
          isLast: next === undefined && count < MAX_COMMIT_FILES,
          next: next && `${count}-${next}`,
          version: body.sha,
          incomplete: count >= MAX_COMMIT_FILES ? CAPPED : undefined,
        };
      }
    }
    const { files, ...page } = await takeDiff(context, 840, pagesFrom).catch((error: unknown) =>
      Promise.reject(
        explainHugeDiff(explainRevision(error, repo, { ref }), "Read the files at this commit instead."),
      ),
    );
    return {
      ...toCommit(raw),
      parents: raw.parents?.map(({ sha }) => sha) ?? [],
      verified: raw.commit.verification?.verified ?? false,
      additions: raw.stats?.additions ?? 0,
      deletions: raw.stats?.deletions ?? 0,
      files,
      ...findUnmatched(hasSeenAll ? seen : undefined, paths),
      ...page,
    };
  },

  render: (commit, { paths }, { continued }) => [
    {
      head: facts(
        line`commit ${shortSha(commit.sha)} by ${authorCell(commit)} ${day(commit.date)}`,
        listed("parents", commit.parents.map(shortSha)),
        commit.verified && "verified",
        `+${commit.additions} -${commit.deletions}`,
      ),
      body: continued ? "" : commit.message,
      kind: "plain",
      author: authorOf(commit),
    },
    fileListSection(commit.fileList),
    unsentNotice(commit.files, paths !== undefined),
    ...commit.files.map(fileDiffSection),
    commit.files.length === 0 &&
      !commit.next &&
      notice(`No ${continued ? "further " : ""}changed file${paths ? " matches paths" : "s"}.`),
    unmatchedNotice(commit),
    notice(commit.incomplete),
  ],
});
