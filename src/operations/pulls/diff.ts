import * as z from "zod";
import { defineRead } from "../../define/define.js";
import { continued, onPull, optional } from "../../define/fields.js";
import { ofKind } from "../../define/kinds.js";
import { type Line, line } from "../../render/line.js";
import { notice } from "../../render/sections.js";
import { takeDiff } from "../common/diff-pages.js";
import { fileDiffSection, fileListSection } from "../common/diff-view.js";
import { onPaths, withLockFiles } from "../common/file-diffs.js";
import { plural, shortSha } from "../common/format.js";
import { seenDiff } from "../common/seen-head.js";
import { findUnmatched, noMatchNotice, unmatchedNotice } from "../common/unmatched-paths.js";
import { unsentNotice } from "../common/unsent-patches.js";
import { MOST_DEFINITION_LINES } from "./diff-functions.js";
import { DiffReader, LAST_REVIEW } from "./diff-reader.js";
import type { PullDiff } from "./types.js";

/** The line that says what the diff is of, and how large. */
export function diffHead({ headSha, changedFiles, additions, deletions }: Omit<PullDiff, "files">): Line {
  return line`head ${shortSha(headSha)}: ${plural(changedFiles, "file")} +${additions} -${deletions}`;
}

function sinceLine(since: string, files: PullDiff["files"]): Line {
  const isUnnumbered = files.some(({ lines }) => lines?.some((one) => !one.oldLine && !one.newLine));
  return line`Only what the author changed since ${shortSha(since)}.${isUnnumbered && " A `-` line with no number was in that version alone."}`;
}

function noFilesNotice(
  diff: Omit<PullDiff, "files">,
  hasPaths: boolean,
  isContinued: boolean,
): Line | undefined {
  const { since, unmatchedPaths } = diff;
  if (since && !unmatchedPaths)
    return notice(
      `The author changed nothing${isContinued ? " further" : ""}${hasPaths ? " in paths" : ""} since ${shortSha(since)}.`,
    );
  if (!hasPaths) return undefined;
  return isContinued ? notice("No further changed file matches paths.") : noMatchNotice(diff);
}

export const diff = defineRead({
  description:
    "A pull request's diff. Lines read `41+added`, `40-removed` (old file's number), `42 context`.",
  brief: "",
  details:
    "Well-known lock files show as stats only, unless `paths` names them. Where GitHub sends no patch, as in a big diff, it is made from the files for up to 20 that `paths` selects. That, `since` and `context` need the policy to allow `git.read`.",
  input: () =>
    z.strictObject({
      ...onPull(),
      ...onPaths(),
      since: optional(
        ofKind("text", z.string()).regex(
          /^(?:last-review|[0-9a-fA-F]{7,40})$/,
          `must be "${LAST_REVIEW}" or a commit SHA of 7 to 40 hex digits`,
        ),
        "An earlier head, or `last-review` for the one that this account last reviewed. Gives only what the author changed since: rebases and merges of the base add nothing. In doubt it gives the whole diff, and `incomplete` says why.",
        `SHA or ${LAST_REVIEW}`,
      ),
      context: optional(
        z.enum(["function"]),
        `Grows each hunk to the definition around it, if that has at most ${MOST_DEFINITION_LINES} lines. The lines that this adds cannot take a comment.`,
      ),
      ...withLockFiles(),
      ...continued(),
    }),
  presets: ["review"],
  tokenScopes:
    "Pull requests: read; Contents: read for `since`, `context` and patches that GitHub does not send",
  permissions: { "gh.read pr": ({ number }) => number },
  async read(input, context): Promise<PullDiff> {
    const reader = new DiffReader(context, input);
    const page = await takeDiff(context, input.since || input.context ? 560 : 360, (from) =>
      reader.pagesFrom(from),
    );
    const { head, changed_files: changedFiles, additions, deletions } = reader.pull;
    context.seen.show(...seenDiff(input.number, head.sha));
    const { seen, since } = reader;
    // With `since`, a path can also match a file that has left the diff.
    const hasSeenAll = seen.length === changedFiles && (!since || page.files.length === 0);
    const unmatched = findUnmatched(hasSeenAll ? seen : undefined, input.paths);
    return {
      headSha: head.sha,
      ...(since && { since }),
      changedFiles,
      additions,
      deletions,
      ...unmatched,
      ...page,
    };
  },
  render: ({ files, next, incomplete, ...diff }, { paths }, page) => [
    // The totals are the whole pull request's, beside which a diff of what is new would look incomplete.
    diff.since ? line`head ${shortSha(diff.headSha)}` : diffHead(diff),
    // It may say that this is the whole diff after all, which must be known before the diff is read.
    notice(incomplete),
    diff.since && files.length > 0 && sinceLine(diff.since, files),
    fileListSection(diff.fileList),
    unsentNotice(files, paths !== undefined),
    ...files.map(fileDiffSection),
    files.length === 0 && !next && noFilesNotice(diff, paths !== undefined, page.continued),
    unmatchedNotice({ ...diff, files }),
  ],
});
