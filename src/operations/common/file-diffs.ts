import * as z from "zod";
import { GitHubError, hasCode } from "../../core/errors.js";
import { lazy } from "../../core/lazy.js";
import { baseName } from "../../core/names.js";
import { compilePaths, type PathTest } from "../../core/path-patterns.js";
import { clientOnly, optional, pathPatterns } from "../../define/fields.js";
import type { ReadContext } from "../../define/operation.js";
import { linesOf } from "../../diff/hunks.js";
import type { FileDiff, FileStatus } from "../types.js";
import { markFolded } from "./folded-files.js";
import { type Ends, FEW_FILES, fillInPatches, isUnsent } from "./unsent-patches.js";

/** An entry of `files` in a pull request, a commit or a comparison. */
export interface RawFile {
  filename: string;
  previous_filename?: string;
  status: FileStatus;
  additions: number;
  deletions: number;
  /** The blob at the head, or at the base if the file was removed. */
  sha?: string | null;
  patch?: string;
  contents_url?: string;
}

const LOCK_FILES = new Set([
  ...["package-lock.json", "npm-shrinkwrap.json", "yarn.lock", "pnpm-lock.yaml", "bun.lock", "deno.lock"],
  ...["poetry.lock", "Pipfile.lock", "uv.lock", "pdm.lock", "Cargo.lock", "go.sum", "Gemfile.lock"],
  ...["composer.lock", "mix.lock", "pubspec.lock", "Podfile.lock", "Package.resolved", "flake.lock"],
  ...["packages.lock.json", "gradle.lockfile"],
]);

const BINARY_NAME =
  /\.(?:png|jpe?g|gif|webp|avif|ico|icns|bmp|woff2?|[ot]tf|eot|mp[34]|mov|webm|wav|ogg|zip|t?gz|jar|wasm|exe|dll|so)$/i;
const EMPTY_BLOB = "e69de29bb2d1d6434b8b29ae775ad8c2e48c5391";
/** GitHub makes patches for no more files than this. */
const MAX_PATCHED_FILES = 300;

export const onPaths = lazy(() => ({
  paths: optional(
    pathPatterns(),
    "Only these files, folders and globs. One that starts with `!` leaves out. Naming a lock file or a folded one shows its patch.",
    "globs; ! excludes",
  ),
}));

export const withLockFiles = lazy(() => ({
  lockFiles: clientOnly(
    optional(z.boolean(), "`true` gives the patches of lock files too. Not in the tool."),
  ),
}));

/** Zero counts and no patch are what GitHub gives for a binary file, but also for any file of a big diff. */
function whyNoPatch(
  { filename, status, sha, additions, deletions }: RawFile,
  trustsRenames: boolean,
): FileDiff["omitted"] {
  if (additions + deletions > 0) return "too-large";
  const isEmpty = sha === EMPTY_BLOB && (status === "added" || status === "removed");
  return isEmpty || BINARY_NAME.test(filename) || (status === "renamed" && trustsRenames)
    ? "no-text"
    : "unknown";
}

/** Whether GitHub may have stopped counting lines on this page of a diff. */
function isBig(files: readonly RawFile[], total: number): boolean {
  const reasons = files.flatMap((file) => (file.patch ? [] : whyNoPatch(file, true)));
  const unknown = reasons.filter((reason) => reason === "unknown");
  return total >= MAX_PATCHED_FILES || unknown.length > FEW_FILES;
}

export function toFileDiff(raw: RawFile, trustsRenames = false): FileDiff {
  const { filename, previous_filename: previousPath, status, additions, deletions, patch } = raw;
  return {
    path: filename,
    ...(previousPath && { previousPath }),
    status,
    additions,
    deletions,
    ...(patch ? { patch } : { omitted: whyNoPatch(raw, trustsRenames) }),
  };
}

export function isSelected({ filename, previous_filename: previous }: RawFile, fits: PathTest): boolean {
  return fits(filename) || (previous !== undefined && fits(previous));
}

export interface FileFilter {
  paths?: readonly string[];
  lockFiles?: boolean;
}

function isLockFile({ path }: FileDiff): boolean {
  return LOCK_FILES.has(baseName(path));
}

function isNamed({ path }: Pick<FileDiff, "path">, paths: readonly string[] = []): boolean {
  return paths.some((given) => given.replace(/^\.?\//, "") === path);
}

/** Leaves out the patch of a lock file that was not asked for. */
export function withoutLockPatch(file: FileDiff, { paths, lockFiles }: FileFilter): FileDiff {
  const { patch, lines: _, ...stats } = file;
  const isLeftOut = isLockFile(file) && !lockFiles && !isNamed(file, paths) && (patch || isUnsent(file));
  return isLeftOut ? { ...stats, omitted: "lock-file" } : file;
}

/**
 * The files that `paths` selects, as GitHub sent them.
 * @param total How many files the whole diff has, or has had so far.
 */
export function selectDiffs(files: readonly RawFile[], selection: FileFilter, total: number): FileDiff[] {
  const isSmall = !isBig(files, total);
  const fits = compilePaths(selection.paths ?? []);
  return files
    .filter((raw) => isSelected(raw, fits))
    .map((raw) => toFileDiff(raw, isSmall && !isNamed({ path: raw.filename }, selection.paths)))
    .map((file) => withoutLockPatch(file, selection));
}

/** Where a diff comes from. */
interface DiffOrigin extends Pick<Ends, "base"> {
  /** As GitHub sent them. A patch that it left out is made only for one of these. */
  raw: readonly RawFile[];
  /** A commit from before the change, whose `.gitattributes` count. */
  attributesAt: string | undefined;
}

/** Adds to selected files the patches that GitHub did not send, their numbered lines and, for a tool, the folds. */
export async function finishDiffs(
  context: ReadContext,
  selected: FileDiff[],
  { paths }: FileFilter,
  { raw, base, attributesAt }: DiffOrigin,
): Promise<FileDiff[]> {
  const blobs = new Map(raw.map(({ filename, sha }) => [filename, sha]));
  const filled = await fillInPatches(context, selected, paths !== undefined, { blobs, base });
  const files = filled.map((file) =>
    file.patch && !file.lines ? { ...file, lines: linesOf(file.patch) } : file,
  );
  // A lock file has a patch here only if it was asked for.
  return markFolded(context, files, attributesAt, (file) => isLockFile(file) || isNamed(file, paths));
}

/** GitHub gives up on a huge diff with a 422, as if the input were wrong. */
export function explainHugeDiff(error: unknown, advice: string): unknown {
  if (!hasCode(error, "unprocessable") || !/diff is (?:taking )?too (?:long|large)/i.test(error.message))
    return error;
  return new GitHubError("too_large", `The diff is too large for GitHub to make. ${advice}`, {
    status: error.status,
  });
}
