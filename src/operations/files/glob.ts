import { invalidInput } from "../../core/errors.js";
import { compileGlob, globProblem, isGlob } from "../../core/glob.js";
import { compilePattern, isExclusion, type PathTest, withoutMarks } from "../../core/path-patterns.js";

/** A test for the entries of a tree, by their paths from the root. The glob may also start at `folder`. */
export function compileTreeGlob(glob: string, folder: string): PathTest {
  const problem = globProblem(glob);
  if (problem) throw invalidInput({ path: ["glob"], message: problem });
  const isNegated = isExclusion(glob);
  const positive = glob.slice(isNegated ? 1 : 0).replace(/\/$/, "/**");
  // A leading slash ties a name to the top, where it would otherwise fit at any depth.
  const fromTop = positive.replace(/^\.?\//, "") || "**";
  const fitsAnywhere = compileGlob(fromTop);
  const isTied = positive !== fromTop && !fromTop.includes("/") && fromTop !== "**";
  const fits: PathTest = (path) => !(isTied && path.includes("/")) && fitsAnywhere(path);
  return (path) => isNegated !== (fits(path) || (folder !== "" && fits(path.slice(folder.length))));
}

/** A test for each of the folders that a pattern starts with, as far as each stands for exactly one. */
function leadingFolders(pattern: string): PathTest[] {
  const folders = pattern
    .replace(/^\.?\/|\/$/g, "")
    .split("/")
    .slice(0, -1);
  const end = folders.findIndex((name) => /\*\*|[[{(\\]/.test(name) || globProblem(name));
  return folders.slice(0, end < 0 ? undefined : end).map(compileGlob);
}

/** Whether a folder, with its final slash, can hold a path that fits any of these patterns, going by how they start. */
function foldersFor(patterns: readonly string[]): PathTest {
  const starts = patterns.filter((pattern) => !isExclusion(pattern)).map(leadingFolders);
  return (folder) => {
    const names = folder.split("/").slice(0, -1);
    return (
      starts.length === 0 ||
      starts.some((start) => names.every((name, depth) => start[depth]?.(name) ?? true))
    );
  };
}

/** {@link foldersFor} a list of `paths`, where a plain name starts at the root and so rules a whole folder in or out. */
export function foldersForPaths(patterns: readonly string[]): PathTest {
  const isPlain = (pattern: string): boolean => !isGlob(withoutMarks(pattern));
  const taken = patterns.filter((pattern) => !isExclusion(pattern));
  const canHold = foldersFor(
    taken.map((pattern) => (isPlain(pattern) ? `${withoutMarks(pattern)}/**` : pattern)),
  );
  const leftOut = patterns.filter((pattern) => isExclusion(pattern) && isPlain(pattern)).map(compilePattern);
  return (folder) => canHold(folder) && !leftOut.some((names) => names(folder));
}

/** {@link foldersFor} the glob of {@link compileTreeGlob}. */
export function foldersForTreeGlob(glob: string, folder: string): PathTest {
  const canHold = foldersFor([glob]);
  return (path) => canHold(path) || canHold(path.slice(folder.length));
}
