import type { RawFile } from "../common/file-diffs.js";

/** One file's entry in the earlier diff and in today's. At least one is there. */
export interface Pair {
  old?: RawFile;
  now?: RawFile;
  /** Its path at today's head. */
  path: string;
  /** Where it would be, had the author not renamed it meanwhile. */
  expectedPath: string;
}

/** A file's path in the base. */
export function basePathOf(file: RawFile): string {
  return (file.status === "renamed" && file.previous_filename) || file.filename;
}

/**
 * Matches the files of the earlier diff with today's: by name, then by their path in the base, then by content.
 * @param moved The files that the base renamed meanwhile.
 */
export function pairUp(
  old: readonly RawFile[],
  now: readonly RawFile[],
  moved: ReadonlyMap<string, string>,
): Pair[] {
  const left = new Set(old);
  const follow = (path: string): string => moved.get(path) ?? path;
  const partners = new Map<RawFile, RawFile>();
  const tests: ((before: RawFile, after: RawFile) => boolean)[] = [
    (before, after) => before.filename === after.filename,
    (before, after) => after.status !== "added" && follow(basePathOf(before)) === basePathOf(after),
    (before, after) => before.status === "added" && after.status === "added" && before.sha === after.sha,
  ];
  for (const isSameFile of tests) {
    for (const after of now) {
      const before = partners.has(after) ? undefined : [...left].find((each) => isSameFile(each, after));
      if (before && left.delete(before)) partners.set(after, before);
    }
  }
  return [
    ...now.map((file) => {
      const before = partners.get(file);
      const expectedPath =
        before?.filename === file.filename ? file.filename : follow(before?.filename ?? basePathOf(file));
      return { old: before, now: file, path: file.filename, expectedPath };
    }),
    ...[...left].map((file) => ({
      old: file,
      path: follow(basePathOf(file)),
      expectedPath: follow(file.filename),
    })),
  ].sort((one, other) => (one.path < other.path ? -1 : 1));
}

/** The same text at both heads is not enough: a merge that threw away the base's change leaves just that. */
export function isUntouched({ old, now }: Pair, isBaseSame: boolean): boolean {
  if (!old?.sha || old.sha !== now?.sha || old.filename !== now.filename || old.status !== now.status)
    return false;
  return isBaseSame || old.status === "added" || (old.patch !== undefined && old.patch === now.patch);
}
