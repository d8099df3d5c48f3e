import { hasCode, quoted, undefinedOn } from "../../core/errors.js";
import { compilePaths } from "../../core/path-patterns.js";
import { firstFew } from "../../core/wording.js";
import type { Context, ReadContext } from "../../define/operation.js";
import { timeForAPage } from "../../diff/patches.js";
import type { AtEachCommit } from "../../diff/replay.js";
import { needs } from "../../permissions/needs.js";
import { literal } from "../../render/markdown.js";
import { type ComparedFiles, MAX_COMPARED_FILES, readComparedFiles } from "../common/comparison.js";
import { readEntriesAt } from "../common/entries.js";
import { EXECUTABLE, PLAIN_FILE } from "../common/entry.js";
import { type RawFile, selectDiffs } from "../common/file-diffs.js";
import { prepareFolding } from "../common/folded-files.js";
import { shortSha } from "../common/format.js";
import { fullSha } from "../common/pin-ref.js";
import type { RawPull } from "../common/pull.js";
import type { FileDiff } from "../types.js";
import { readVersionsAt } from "./file-versions.js";
import type { Doubt } from "./last-review.js";
import { type Compared, compareFile } from "./since-file.js";
import { basePathOf, isUntouched, type Pair, pairUp } from "./since-pairs.js";

/** Comparing a file reads up to four versions of it. */
const MOST_COMPARED = 100;
const MOST_NAMED = 5;

export interface Since {
  /** The earlier head, in full. */
  sha: string;
  files: FileDiff[];
  notes: string[];
}

/** GitHub's diffs do not tell of modes, so a file that looks untouched may have been made executable. */
async function withOtherMode(context: Context, pairs: Pair[], heads: string[]): Promise<Pair[]> {
  const kept = pairs.filter(({ now }) => now?.status !== "removed");
  if (kept.length === 0) return [];
  const others = kept.map(({ path }) => path);
  const [before, after] = await readEntriesAt(
    context,
    heads.map((commit) => ({ commit, others })),
  );
  return kept.filter(({ path }) => before?.get(path)?.mode !== after?.get(path)?.mode);
}

async function renamesBetween(context: Context, base: string, head: string): Promise<Map<string, string>> {
  const { files = [] } =
    (await readComparedFiles(context, base, head).catch(undefinedOn("not_found", "unprocessable"))) ?? {};
  return new Map(files.map((file) => [basePathOf(file), file.filename]));
}

async function comparePairs(
  context: Context,
  pairs: Pair[],
  commits: AtEachCommit<string>,
): Promise<Map<Pair, Compared> | undefined> {
  const pathsOf = ({ old, now, path }: Pair): AtEachCommit<string> => ({
    oldBase: old ? basePathOf(old) : path,
    oldHead: old?.filename ?? path,
    newBase: now ? basePathOf(now) : path,
    newHead: path,
  });
  const at = (...ends: (keyof AtEachCommit<string>)[]): string[] => [
    ...new Set(pairs.flatMap((pair) => ends.map((end) => pathsOf(pair)[end]))),
  ];
  const isBaseSame = commits.oldBase === commits.newBase;
  const [oldHead, newHead, newBase, otherBase] = await readVersionsAt(context, [
    { commit: commits.oldHead, files: at("oldHead") },
    { commit: commits.newHead, files: at("newHead") },
    { commit: commits.newBase, files: isBaseSame ? at("oldBase", "newBase") : at("newBase") },
    ...(isBaseSame ? [] : [{ commit: commits.oldBase, files: at("oldBase") }]),
  ]);
  const oldBase = isBaseSame ? newBase : otherBase;
  if (!oldBase || !oldHead || !newBase || !newHead) return undefined;

  const time = timeForAPage();
  const results = new Map<Pair, Compared>();
  for (const pair of pairs) {
    const { path, expectedPath } = pair;
    const paths = pathsOf(pair);
    const versions = {
      oldBase: oldBase.get(paths.oldBase),
      oldHead: oldHead.get(paths.oldHead),
      newBase: newBase.get(paths.newBase),
      newHead: newHead.get(paths.newHead),
    };
    const result = await compareFile(
      { path, ...(expectedPath !== path && { previousPath: expectedPath }) },
      versions,
      time,
    );
    if (result) results.set(pair, result);
  }
  return results;
}

/** For a file that has left the diff, and whose two versions were not compared. */
function takenBack({ old, path }: Pair): FileDiff {
  const status = old?.status === "added" ? "removed" : old?.status === "removed" ? "added" : "modified";
  return { path, status, additions: 0, deletions: 0, omitted: "unknown" };
}

function noteOn(pairs: readonly Pair[], sentence: (names: string) => string): string[] {
  const names = firstFew(pairs, MOST_NAMED, ({ path }) => literal(quoted(path, 120)));
  return pairs.length > 0 ? [sentence(names)] : [];
}

/** The pull request's diff as it was at an earlier head. */
async function readEarlier(
  context: Context,
  { base }: RawPull,
  since: string,
): Promise<(ComparedFiles & { sha: string }) | Doubt> {
  const [earlier, sha] = await Promise.all([
    readComparedFiles(context, base.sha, since),
    fullSha(context, since),
  ]).catch((error: unknown) => (hasCode(error, "not_found", "unprocessable") ? [] : Promise.reject(error)));
  if (!earlier || !sha)
    return { doubt: `GitHub cannot compare ${shortSha(since)}: it may be gone, or mistyped` };
  if ((earlier.files?.length ?? 0) < MAX_COMPARED_FILES) return { ...earlier, sha };
  return { doubt: `GitHub lists only ${MAX_COMPARED_FILES} files of the diff at ${shortSha(since)}` };
}

/**
 * What the author changed since an earlier head. Comparing the two heads would also show all that a rebase or a merge
 * brought in, so the earlier change is replayed on today's base, and today's head is compared with that.
 * @param now Every file of today's diff.
 */
export async function changesSince(
  context: ReadContext,
  pull: RawPull,
  now: readonly RawFile[],
  {
    since,
    paths = [],
    mergeBase,
  }: { since: string; paths?: readonly string[]; mergeBase(): Promise<string> },
): Promise<Since | Doubt> {
  const { sha: newHead } = pull.head;
  if (newHead.startsWith(since.toLowerCase())) return { sha: newHead, files: [], notes: [] };
  if (!context.admit(needs.contents(context.repo)))
    return { doubt: "comparing takes the permission git.read" };
  const [earlier, newBase] = await Promise.all([readEarlier(context, pull, since), mergeBase()]);
  if ("doubt" in earlier) return earlier;

  const { sha, files: old = [], merge_base_commit: oldBase } = earlier;
  const isBaseSame = oldBase.sha === newBase;
  let pairs = pairUp(old, now, new Map());
  if (!isBaseSame && pairs.some((pair) => !pair.now && pair.old?.status !== "added"))
    pairs = pairUp(old, now, await renamesBetween(context, oldBase.sha, newBase));
  const fits = compilePaths(paths);
  pairs = pairs.filter((pair) => fits(pair.path) || fits(pair.expectedPath));
  const untouched = new Set(pairs.filter((pair) => isUntouched(pair, isBaseSame)));
  const touched = pairs.filter((pair) => !untouched.has(pair));

  const commits = { oldBase: oldBase.sha, oldHead: sha, newBase, newHead };
  // All of a file's change is new if the earlier diff lacked it.
  const changedAgain = touched.filter((pair) => pair.old);
  const [ofChanged, withNewModeOnly] = await Promise.all([
    comparePairs(context, changedAgain.slice(0, MOST_COMPARED), commits),
    withOtherMode(context, [...untouched], [sha, newHead]),
    prepareFolding(
      context,
      pull.base.sha,
      touched.flatMap(({ path, expectedPath }) => [path, expectedPath]),
    ),
  ]);
  const room = Math.max(MOST_COMPARED - changedAgain.length, 0);
  const ofModes = await comparePairs(context, withNewModeOnly.slice(0, room), commits);
  if (!ofChanged || !ofModes) return { doubt: `the files at ${shortSha(sha)} are gone` };
  const results = new Map([...ofChanged, ...ofModes]);
  for (const pair of withNewModeOnly) untouched.delete(pair);
  pairs = pairs.filter((pair) => !untouched.has(pair));
  const withNewMode = (mode: number): Pair[] => pairs.filter((pair) => results.get(pair)?.newMode === mode);
  const whole = selectDiffs(now, { lockFiles: true }, pull.changed_files);
  const uncompared = (pair: Pair): FileDiff => (pair.now && whole[now.indexOf(pair.now)]) ?? takenBack(pair);
  return {
    sha,
    files: pairs.flatMap((pair) => (results.has(pair) ? (results.get(pair)?.file ?? []) : uncompared(pair))),
    notes: [
      ...noteOn(withNewMode(EXECUTABLE), (names) => `Now executable: ${names}.`),
      ...noteOn(withNewMode(PLAIN_FILE), (names) => `No longer executable: ${names}.`),
      ...noteOn(
        pairs.filter((pair) => results.get(pair)?.hasConflict),
        (names) =>
          `The earlier change conflicts with the base in ${names}. There, today's is shown against the base.`,
      ),
      ...noteOn(
        pairs.filter((pair) => pair.old && !results.has(pair)),
        (names) =>
          `Not compared with the earlier head, being binary, too large or too many, and so shown whole: ${names}.`,
      ),
    ],
  };
}
