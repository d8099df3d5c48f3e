import * as z from "zod";
import { GitHubError, hasCode, quoted, reword } from "../../core/errors.js";
import { lazy } from "../../core/lazy.js";
import { route } from "../../core/route.js";
import { defineRead } from "../../define/define.js";
import { continued, documented, inRepo, optional } from "../../define/fields.js";
import { ofKind } from "../../define/kinds.js";
import { table } from "../../define/list.js";
import type { Context } from "../../define/operation.js";
import { type Line, line } from "../../render/line.js";
import { notice } from "../../render/sections.js";
import { type ComparedFiles, MAX_COMPARED_FILES } from "../common/comparison.js";
import { listIfLong } from "../common/diff-pages.js";
import { fileDiffSection, fileListSection } from "../common/diff-view.js";
import { withExactPatches } from "../common/exact-patches.js";
import { explainHugeDiff, finishDiffs, onPaths, selectDiffs, withLockFiles } from "../common/file-diffs.js";
import { plural, shortSha } from "../common/format.js";
import { isRevisionName, pinRef } from "../common/pin-ref.js";
import { explainRevision } from "../common/revision.js";
import { findUnmatched, noMatchNotice, unmatchedNotice } from "../common/unmatched-paths.js";
import { unsentNotice } from "../common/unsent-patches.js";
import { commitTable, type RawCommit, toCommit } from "./commit.js";
import type { Comparison } from "./types.js";

interface RawComparison extends ComparedFiles {
  status: Comparison["status"];
  ahead_by: number;
  behind_by: number;
  html_url: string;
  commits: RawCommit[];
}

const COMMITS_PER_PAGE = 100;

/** `owner:branch` would read another repository than the one that was authorized. */
const ownRef = lazy(() =>
  ofKind("ref", z.string())
    .refine((name) => !name.includes(":"), {
      error: "cannot name another repository; for a fork's changes, read its pull request",
      abort: true,
    })
    .refine(isRevisionName, "must be a branch, a tag or a commit SHA"),
);

function capsOf({ commits, files = [], ahead_by: total }: RawComparison, only?: string): string {
  const notices = [
    only !== "files" &&
      commits.length < total &&
      `These are the oldest ${commits.length} of the ${total} commits (limits.maxPages); compare from the last one for the rest.`,
    only !== "commits" &&
      files.length >= MAX_COMPARED_FILES &&
      `GitHub compares only the first ${MAX_COMPARED_FILES} files, so others may have changed; a pull request's diff shows more.`,
  ];
  return notices.filter(Boolean).join(" ");
}

/**
 * The first page has the files and the number of commits, so the later pages are asked for together.
 * @param expectedCommits If it is known already, all the pages are.
 */
export async function readComparison(
  { api, repo, limits }: Context,
  base: string,
  head: string,
  withCommits: boolean,
  expectedCommits = 1,
): Promise<RawComparison> {
  const readPage = (page: number): Promise<RawComparison> =>
    api.get<RawComparison>(route`/repos/${repo}/compare/${base}...${head}`, {
      query: { per_page: withCommits ? COMMITS_PER_PAGE : 1, page },
      shape: { commits: ["sha"] },
    });
  if (!withCommits) return readPage(1);
  const pages: RawComparison[] = [];
  async function readUpTo(commits: number): Promise<void> {
    const length = Math.min(Math.ceil(commits / COMMITS_PER_PAGE), limits.maxPages) - pages.length;
    pages.push(
      ...(await Promise.all(Array.from({ length }, (_, index) => readPage(pages.length + index + 1)))),
    );
  }
  await readUpTo(Math.max(expectedCommits, 1));
  await readUpTo(pages[0]?.ahead_by ?? 0);
  const [first, ...later] = pages as [RawComparison, ...RawComparison[]];
  if (
    later.some(
      (page) =>
        page.ahead_by !== first.ahead_by || page.merge_base_commit.sha !== first.merge_base_commit.sha,
    )
  ) {
    throw new GitHubError("stale", "A branch moved while it was being compared. Compare them again.");
  }
  return { ...first, commits: [first, ...later].flatMap(({ commits }) => commits) };
}

/** The line that says how the two ends relate. */
export function comparisonHead({ status, aheadBy, behindBy, mergeBase }: Comparison): Line {
  if (status === "identical") return line`head and base are identical`;
  return line`head is ${plural(aheadBy, "commit")} ahead and ${behindBy} behind; merge base ${shortSha(mergeBase)}`;
}

export const compare = defineRead({
  description: "The commits and diff that head adds to base.",
  brief: "",
  details:
    "It reads 100 commits for each of `limits.maxPages`, and GitHub gives at most 300 files. `incomplete` says when there are more.",
  input: () =>
    z.strictObject({
      ...inRepo(),
      base: documented(ownRef(), "The older branch, tag or commit, in this repository."),
      head: documented(ownRef(), "The newer one."),
      only: optional(z.enum(["commits", "files"]), "Leaves out the other part."),
      ...onPaths(),
      ...withLockFiles(),
      ...continued(),
    }),
  presets: ["release"],
  tokenScopes: "Contents: read",
  check: ({ only, paths }) =>
    only === "commits" && paths
      ? ['paths: selects files, so it cannot go with only "commits"; commits.list takes a path']
      : [],
  permissions: { "git.read contents": "*" },

  async read({ base, head, only, paths, lockFiles }, context): Promise<Comparison> {
    const { repo } = context;
    const ends = await Promise.all([pinRef(context, base), pinRef(context, head)]);
    const raw = await readComparison(context, ...ends, only !== "files").catch((error: unknown) => {
      const explained = explainRevision(error, repo, { ref: `${base} or ${head}` });
      if (explained !== error || !hasCode(error, "not_found"))
        throw explainHugeDiff(explained, "Compare ends that are closer, or list the commits.");
      throw reword(error, `${quoted(base)} and ${quoted(head)} could not be compared. ${error.message}`);
    });
    const address = route`/repos/${repo}/compare/${ends[0]}...${ends[1]}`;
    const files = only === "commits" ? [] : await withExactPatches(context, address, raw.files ?? []);
    const incomplete = capsOf(raw, only);
    const { sha: mergeBase } = raw.merge_base_commit;
    const selected = only === "commits" ? [] : selectDiffs(files, { paths, lockFiles }, files.length);
    const origin = { raw: files, base: async () => mergeBase, attributesAt: mergeBase };
    const diffs = await finishDiffs(context, selected, { paths }, origin);
    return {
      status: raw.status,
      aheadBy: raw.ahead_by,
      behindBy: raw.behind_by,
      mergeBase,
      commits: only === "files" ? [] : raw.commits.map(toCommit),
      files: diffs,
      ...listIfLong(context, diffs, files.length < MAX_COMPARED_FILES),
      ...findUnmatched(only !== "commits" && files.length < MAX_COMPARED_FILES ? files : undefined, paths),
      url: raw.html_url,
      ...(incomplete && { incomplete }),
    };
  },

  render: (comparison, { only, paths }) => [
    comparisonHead(comparison),
    notice(comparison.incomplete),
    table(commitTable, comparison.commits),
    fileListSection(comparison.fileList),
    unsentNotice(comparison.files, paths !== undefined),
    ...comparison.files.map(fileDiffSection),
    paths && only !== "commits" && comparison.files.length === 0 && noMatchNotice(comparison),
    unmatchedNotice(comparison),
  ],
});
