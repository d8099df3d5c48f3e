import { compileGlob, globProblem, isGlob } from "./glob.js";

export type PathTest = (path: string) => boolean;

/** Whether a pattern leaves paths out. */
export function isExclusion(pattern: string): boolean {
  return /^![^(]/.test(pattern);
}

/** A pattern without its `!`, and without a slash at either end. */
export function withoutMarks(pattern: string): string {
  return pattern.slice(isExclusion(pattern) ? 1 : 0).replace(/^\.?\/|\/$/g, "");
}

/** Why a pattern cannot be used, if it cannot. A long path is no problem, as it is then taken as it is written. */
export function patternProblem(pattern: string): string | undefined {
  return /[*?]|!\(/.test(pattern) ? globProblem(withoutMarks(pattern)) : undefined;
}

/** Whether a pattern, without its `!`, names a file or a folder above it. As in CODEOWNERS, `docs/*` goes no deeper. */
export function compilePattern(pattern: string): PathTest {
  const wanted = withoutMarks(pattern);
  const isNamed: PathTest = (path) => path === wanted || path.startsWith(`${wanted}/`);
  if (!isGlob(wanted) || globProblem(wanted)) return isNamed;
  // The slash of `/*.md` or `./*.md` counts too, and holds it to the root.
  const atAnyDepth = /\/./.test(pattern) ? "" : "**/";
  const fits = compileGlob(wanted.endsWith("/*") ? wanted : `${atAnyDepth}${wanted}{,/**}`);
  return (path) => isNamed(path) || fits(path);
}

/**
 * The one reading of a list of paths: each is a file, a folder or a glob, and one that starts with `!` leaves out,
 * wherever it stands. With nothing but those, everything else is taken. A glob with no slash fits at any depth.
 */
export function compilePaths(patterns: readonly string[]): PathTest {
  const taken = patterns.filter((pattern) => !isExclusion(pattern)).map(compilePattern);
  const leftOut = patterns.filter(isExclusion).map(compilePattern);
  return (path) =>
    (taken.length === 0 || taken.some((fits) => fits(path))) && !leftOut.some((fits) => fits(path));
}

/**
 * Whether a path seems to be spelled for Windows. Git would take its backslashes as a part of a name, which is right
 * only for such as the `\x2d` in the names of systemd's units.
 */
export function hasWindowsSeparator(path: string): boolean {
  return /\\(?!x[0-9a-f]{2})/.test(path);
}

export const USE_SLASHES = "has a backslash; separate folders with /";

/** A sentence to add to a "not found" message, if one of the paths has a backslash. */
export function backslashHint(...paths: (string | undefined)[]): string {
  return paths.some((path) => path?.includes("\\")) ? " Folders are separated by /, not by a backslash." : "";
}
