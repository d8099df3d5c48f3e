import { spellCharacter } from "../render/invisible.js";
import { type DiffLine, type Hunk, MARKERS, NO_NEWLINE } from "./hunks.js";

/** Stands for the CR at the end of a line, where line endings differ. */
export const SHOWN_CR = spellCharacter("\r");

/** Git takes any unindented line for a heading, but an import on one line says nothing of where a hunk is. */
const IMPORT = /^(?:import [^{(]*$|import .*[;"']$|from \S+ import [^(]*$)/;

/**
 * Writes one file's hunks with one number on each line: `41+added`, `40-removed` (the old file's number)
 * and `42 context`. A line of `@@`, with the hunk's heading unless it repeats the last, separates hunks.
 */
export function numberHunks(hunks: readonly Hunk[]): string {
  const crlf = hunks.every((hunk) => allCrlf(hunk.lines));
  return hunks
    .map(({ heading, lines }, index) => {
      const isTelling = heading !== "" && heading !== hunks[index - 1]?.heading && !IMPORT.test(heading);
      const separator = isTelling ? `@@ ${heading}\n` : index > 0 ? "@@\n" : "";
      return separator + numberLines(lines, crlf);
    })
    .join("\n");
}

/** Numbers some lines of a patch. With `crlf`, the CR that ends each of them goes without saying. */
export function numberLines(lines: readonly DiffLine[], crlf = allCrlf(lines)): string {
  return lines
    .map((line) => {
      const ending = crlf && !line.noNewline ? "" : SHOWN_CR;
      const text = line.text.endsWith("\r") ? line.text.slice(0, -1) + ending : line.text;
      // A CR left just before our line feed would pass for an ordinary line ending.
      const shown = text.endsWith("\r") ? text.slice(0, -1) + SHOWN_CR : text;
      return linePrefix(line) + shown + (line.noNewline ? `\n${NO_NEWLINE}` : "");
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
