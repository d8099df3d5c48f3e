import { quoted } from "../../core/errors.js";
import { literal } from "../../render/markdown.js";

/** A line that is this common says nothing about where a text belongs. */
const MOST_VOTES = 20;
const LEAST_LIKENESS = 0.4;

function squeezed(line: string): string {
  return line.replace(/\s+/g, "");
}

function keyWithMost(counts: Map<number, number>): number | undefined {
  let best: [key: number, count: number] | undefined;
  for (const entry of counts) if (!best || entry[1] > best[1]) best = entry;
  return best?.[0];
}

/** The start that the most lines of `wanted` agree on. */
function alignByLines(lines: string[], wanted: string[]): number | undefined {
  const places = new Map(wanted.map((line): [string, number[]] => [squeezed(line), []]));
  places.delete("");
  for (const [index, line] of lines.entries()) places.get(squeezed(line))?.push(index);
  const votes = new Map<number, number>();
  for (const [offset, line] of wanted.entries()) {
    const found = places.get(squeezed(line)) ?? [];
    for (const index of found.length > MOST_VOTES ? [] : found) {
      votes.set(index - offset, (votes.get(index - offset) ?? 0) + line.trim().length);
    }
  }
  return keyWithMost(votes);
}

function triplesOf(line: string): Set<string> {
  const text = squeezed(line).toLowerCase();
  const triples = new Set<string>();
  for (let index = 0; index + 3 <= text.length; index++) triples.add(text.slice(index, index + 3));
  return triples;
}

/** The start that puts the longest line of `wanted` on the line most like it. */
function alignByLikeness(lines: string[], wanted: string[]): number | undefined {
  const longest = wanted.reduce((best, line) => (line.trim().length > best.trim().length ? line : best));
  const offset = wanted.indexOf(longest);
  const triples = triplesOf(longest);
  const scores = new Map<number, number>();
  for (const [index, line] of lines.entries()) {
    const shared = [...triplesOf(line)].filter((triple) => triples.has(triple)).length;
    // Of lines that share as much, the shortest is the nearest.
    if (shared > triples.size * LEAST_LIKENESS) scores.set(index - offset, shared + 1 / (line.length + 1));
  }
  return keyWithMost(scores);
}

/** Where `old` nearly matched, as the end of a sentence. Both texts have bare line feeds. */
export function nearMiss(text: string, old: string): string {
  if (text === "") return "as the file is empty; give content instead";
  if (old.includes("\n") && text.includes("\r") && !text.includes("\n")) {
    return "as the file breaks its lines with a lone CR; write each break as \\r";
  }
  const lines = text.split("\n");
  const wanted = old.split("\n");
  const start = alignByLines(lines, wanted) ?? alignByLikeness(lines, wanted);
  if (start === undefined) return "and nothing is like it; read the file again";

  // The first and the last line of `old` may be parts of lines.
  const offset = wanted.findIndex((part, index) => {
    const line = lines[start + index] ?? "";
    if (wanted.length === 1) return true;
    if (index === 0) return !line.endsWith(part);
    return index === wanted.length - 1 ? !line.startsWith(part) : line !== part;
  });
  const [found, part = ""] = [lines[start + offset], wanted[offset]];
  if (offset < 0 || found === undefined) {
    return `as it runs past the ${start < 0 ? "start" : "end"} of the file; check its line breaks`;
  }
  const show = (line: string): string => literal(quoted(line, 300));
  const isSpacing = squeezed(part) !== "" && squeezed(found).includes(squeezed(part));
  const isNumbered = part.startsWith(`${start + offset + 1} `);
  const cause = isNumbered ? "; leave out the line numbers" : isSpacing ? "; only white space differs" : "";
  return `but nearly at line ${Math.max(start, 0) + 1}: line ${start + offset + 1} is ${show(found)}, not ${show(part)}${cause}`;
}
