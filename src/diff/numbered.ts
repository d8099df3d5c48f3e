import { spellCharacter } from "../render/invisible.js";
import { type DiffLine, type Hunk, MARKERS, NO_NEWLINE, parsePatch } from "./hunks.js";

/** Stands for the CR at the end of a line, where line endings differ. */
export const SHOWN_CR = spellCharacter("\r");

/** Models miscount, so no line stands further than this below a number. */
const MOST_UNNUMBERED = 4;
/** Git takes any unindented line for a heading, but a whole import encloses nothing. */
const IMPORT = /^(?:import [^{(]*$|import .*[;"']$|from \S+ import [^(]*$)/;
const HAS_WORD = /[\p{L}\p{N}]/u;
/** After a mere space, such a text could pass for a changed line, a heading or a note of ours. */
const LOOKS_LIKE_OURS = /^\s*[-+?#@[\\\d]/;

/**
 * Writes one file's patch: `41+added`, `40-removed` (the old file's number) and `42 context`. A line of `@@`, with
 * the hunk's heading if that is news, separates hunks. A number costs a token, so a line that only continues the one
 * above goes without, unless it is an added line with words, which is where comments go.
 */
export function numberPatch(patch: string): string {
  return numberHunks(parsePatch(patch));
}

/** {@link numberPatch} for hunks that are already parsed. */
export function numberHunks(hunks: readonly Hunk[]): string {
  const crlf = hunks.every((hunk) => allCrlf(hunk.lines));
  return hunks
    .map(({ heading, lines }, index) => {
      const isTelling = heading !== "" && heading !== hunks[index - 1]?.heading && !IMPORT.test(heading);
      const separator = isTelling ? `@@ ${heading}\n` : index > 0 ? "@@\n" : "";
      return separator + writeLines(lines, neededPrefixes(lines), crlf);
    })
    .join("\n");
}

/** Some lines of a patch, each with its number. */
export function numberLines(lines: readonly DiffLine[]): string {
  return writeLines(lines, lines.map(linePrefix), allCrlf(lines));
}

/** Whether a line's number is one more than that of the line above, in the same version of the file. */
function continues(above: DiffLine | undefined, line: DiffLine): boolean {
  if (above === undefined || (above.kind === "removed") !== (line.kind === "removed")) return false;
  const side = line.kind === "removed" ? "oldLine" : "newLine";
  return line[side] === (above[side] ?? Number.NaN) + 1;
}

function neededPrefixes(lines: readonly DiffLine[]): string[] {
  let unnumbered = 0;
  return lines.map((line, index) => {
    const { kind, text } = line;
    // With `since`, a removed line may have no number, and must not seem to continue the count.
    if ((line.newLine ?? line.oldLine) === undefined) return `?${MARKERS[kind]}`;
    const needsNumber =
      unnumbered === MOST_UNNUMBERED ||
      !continues(lines[index - 1], line) ||
      (kind === "added" && HAS_WORD.test(text)) ||
      (kind === "context" && LOOKS_LIKE_OURS.test(text));
    unnumbered = needsNumber ? 0 : unnumbered + 1;
    return needsNumber ? linePrefix(line) : MARKERS[kind];
  });
}

/** With `crlf`, the CR that ends each line goes without saying. */
function writeLines(lines: readonly DiffLine[], prefixes: readonly string[], crlf: boolean): string {
  return lines
    .map((line, index) => {
      const ending = crlf && !line.noNewline ? "" : SHOWN_CR;
      const text = line.text.endsWith("\r") ? line.text.slice(0, -1) + ending : line.text;
      // A CR left just before our line feed would pass for an ordinary line ending.
      const shown = text.endsWith("\r") ? text.slice(0, -1) + SHOWN_CR : text;
      return prefixes[index] + shown + (line.noNewline ? `\n${NO_NEWLINE}` : "");
    })
    .join("\n");
}

/** The number and marker that start a numbered line. */
export function linePrefix(line: DiffLine): string {
  return `${line.newLine ?? line.oldLine ?? ""}${MARKERS[line.kind]}`;
}

function allCrlf(lines: readonly DiffLine[]): boolean {
  return lines.every((line) => line.noNewline || line.text.endsWith("\r"));
}
