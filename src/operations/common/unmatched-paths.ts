import { quoted } from "../../core/errors.js";
import { compilePattern, isExclusion } from "../../core/path-patterns.js";
import { identifier, joined, type Line, line } from "../../render/line.js";
import { notice } from "../../render/sections.js";
import type { FileDiff, PathMatches } from "../types.js";
import { isSelected, type RawFile } from "./file-diffs.js";

const MOST_PATHS_NAMED = 3;

/**
 * The result's `unmatchedPaths`, if there are any.
 * @param files Every changed file, or undefined where some were not seen.
 */
export function findUnmatched(
  files: readonly RawFile[] | undefined,
  paths: readonly string[] = [],
): PathMatches {
  const unmatchedPaths = paths.filter((wanted) => {
    if (!files || isExclusion(wanted)) return false;
    const fits = compilePattern(wanted);
    return !files.some((file) => isSelected(file, fits));
  });
  return unmatchedPaths.length > 0 ? { unmatchedPaths } : {};
}

/** For a diff in which `paths` select nothing. Unless GitHub listed every file, one past its cap may match. */
export function noMatchNotice({ unmatchedPaths }: PathMatches): Line | undefined {
  return notice(
    unmatchedPaths ? "No changed file matches paths." : "None of the files that GitHub lists matches paths.",
  );
}

/** For a page that has files. One without says that nothing matches. */
export function unmatchedNotice({
  files,
  unmatchedPaths = [],
}: PathMatches & { files: FileDiff[] }): Line | undefined {
  if (files.length === 0 || unmatchedPaths.length === 0) return undefined;
  const names = unmatchedPaths.slice(0, MOST_PATHS_NAMED).map((name) => identifier(quoted(name)));
  const others = unmatchedPaths.length - names.length;
  return notice(
    line`No changed file matches ${joined(names, ", ")}${others > 0 ? ` or ${others} more of paths` : ""}.`,
  );
}
