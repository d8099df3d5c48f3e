import { type Hunk, MARKERS, NO_NEWLINE } from "./hunks.js";

/** Comparing takes time in the square of the lines changed, so the files of a page share this much. */
const DIFF_TIME_MS = 2000;
const LEAST_TIME_MS = 20;

/** Gives the milliseconds that the next comparison may take. */
export type Allowance = () => number;

export function timeForAPage(): Allowance {
  const deadline = Date.now() + DIFF_TIME_MS;
  return () => Math.max(deadline - Date.now(), LEAST_TIME_MS);
}

/** Hunks as GitHub writes a file's `patch`. */
export function writePatch(hunks: readonly Hunk[]): string {
  return hunks
    .flatMap(({ oldStart, newStart, heading, lines }) => {
      const without = (kind: string): number => lines.filter((line) => line.kind !== kind).length;
      return [
        `@@ -${oldStart},${without("added")} +${newStart},${without("removed")} @@${heading && ` ${heading}`}`,
        ...lines.map(
          ({ kind, text, noNewline }) => MARKERS[kind] + text + (noNewline ? `\n${NO_NEWLINE}` : ""),
        ),
      ];
    })
    .join("\n");
}

interface MadePatch {
  patch: string;
  additions: number;
  deletions: number;
}

/** The patch from one text to another, or undefined if that takes too long. */
export async function makePatch(
  before: string,
  after: string,
  time: Allowance,
): Promise<MadePatch | undefined> {
  const { structuredPatch } = await import("diff");
  const hunks = structuredPatch("", "", before, after, "", "", { context: 3, timeout: time() })?.hunks;
  if (!hunks) return undefined;
  // An empty range is named by the line before it.
  const range = (start: number, count: number): string => `${count === 0 ? start - 1 : start},${count}`;
  const lines = hunks.flatMap((hunk) => [
    `@@ -${range(hunk.oldStart, hunk.oldLines)} +${range(hunk.newStart, hunk.newLines)} @@`,
    ...hunk.lines,
  ]);
  const count = (sign: string): number => lines.filter((text) => text[0] === sign).length;
  return { additions: count("+"), deletions: count("-"), patch: lines.join("\n") };
}
