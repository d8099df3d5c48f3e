import { searcher } from "../../diff/quotes.js";
import { withLineFeeds } from "../common/text.js";
import { type Edit, MAX_CHARACTERS } from "./changes.js";
import { adoptEndings, endingAt } from "./line-endings.js";
import { nearMiss } from "./near-miss.js";
import { spelledIn, unspell } from "./spellings.js";

export interface Edited {
  text: string;
  /** Each starts with `edits[N]`. With any, `text` is the file as it was. */
  problems: string[];
  /** How many matches were replaced. */
  count: number;
}

interface Span {
  index: number;
  start: number;
  end: number;
  text: string;
}

const MOST_MATCHES = 1_000_000;
const MOST_LINES_NAMED = 8;
/** Each costs several passes over the file. */
const MOST_NEAR_MISSES = 5;

/** Gives how many of the ascending `offsets` lie before each offset that it is asked about, in ascending order. */
function counterOf(offsets: readonly number[]): (offset: number) => number {
  let count = 0;
  return (offset) => {
    while ((offsets[count] ?? offset) < offset) count++;
    return count;
  };
}

/** A model sees invisible characters as `<U+200B>`, and may copy them so. */
function unspelled(edit: Edit, file: string): Edit {
  const characters = spelledIn(file);
  return { ...edit, old: unspell(edit.old, characters) || edit.old, new: unspell(edit.new, characters) };
}

/** Applies edits that do not overlap, and each match once in `file` or have `all`. */
function applyTogether(file: string, edits: readonly Edit[], explain: boolean): Edited {
  const text = withLineFeeds(file);
  const lineOf = (offset: number): number => text.slice(0, offset).split("\n").length;
  const find = (edit: Edit): number[] => searcher(withLineFeeds(edit.old))(text);
  const problems: string[] = [];
  const spans: Span[] = [];
  let growth = 0;

  for (const [index, given] of edits.entries()) {
    const edit = given.old.includes("<U+") && find(given).length === 0 ? unspelled(given, file) : given;
    const old = withLineFeeds(edit.old);
    const [start, ...others] = find(edit);
    if (start === undefined) {
      const hint = explain && problems.length < MOST_NEAR_MISSES ? `, ${nearMiss(text, old)}` : "";
      problems.push(`edits[${index}].old: matches nowhere${hint}`);
    } else if (others.length > 0 && !edit.all) {
      const lines = [...new Set([start, ...others.slice(0, MOST_LINES_NAMED - 1)].map(lineOf))];
      const places = `line${lines.length > 1 ? "s" : ""} ${lines.join(", ")}${others.length < MOST_LINES_NAMED ? "" : " and on"}`;
      problems.push(
        `edits[${index}].old: matches ${others.length + 1} times, at ${places}; add text around it, or set all`,
      );
    } else {
      let end = 0;
      for (const offset of [start, ...others]) {
        if (offset < end) continue;
        end = offset + old.length;
        spans.push({ index, start: offset, end, text: edit.new });
        growth += edit.new.length - old.length;
      }
      if (edit.all && (growth > MAX_CHARACTERS || spans.length > MOST_MATCHES)) {
        const limit = `the limit of ${MOST_MATCHES} matches or ${MAX_CHARACTERS} new characters`;
        return { text: file, problems: [`edits[${index}].all: goes over ${limit}`], count: 0 };
      }
    }
  }

  spans.sort((left, right) => left.start - right.start);
  const overlapping = new Set<number>();
  for (const [position, { index, start }] of spans.entries()) {
    const previous = spans[position - 1];
    if (previous && start < previous.end && !overlapping.has(index)) {
      overlapping.add(index);
      problems.push(
        `edits[${index}].old: overlaps edits[${previous.index}] at line ${lineOf(start)}; join them`,
      );
    }
  }
  if (problems.length > 0) return { text: file, problems, count: 0 };
  return { text: splice(file, spans), problems, count: spans.length };
}

/** @param spans In order, with offsets into the text that has bare line feeds. */
function splice(file: string, spans: readonly Span[]): string {
  const dropped = searcher("\r\n")(file).map((offset, count) => offset - count);
  const droppedBefore = counterOf(dropped);
  let ending = { text: "\n", until: -1 };
  let result = "";
  let copied = 0;
  for (const span of spans) {
    const start = span.start + droppedBefore(span.start);
    const end = span.end + droppedBefore(span.end);
    // Looked up once for each line, as a long one can hold many matches.
    if (end > ending.until)
      ending = { text: endingAt(file, end - 1), until: file.indexOf("\n", end - 1) + 1 || file.length };
    result += file.slice(copied, start) + adoptEndings(span.text, file.slice(start, end), ending.text);
    copied = end;
  }
  return result + file.slice(copied);
}

/**
 * Edits are matched against the file as it was read. If that fails they are tried one after another, since some
 * callers build on an earlier edit. Where both ways work, they change the same places.
 */
export function applyEdits(file: string, edits: readonly Edit[]): Edited {
  const together = applyTogether(file, edits, true);
  if (together.problems.length === 0 || edits.length === 1) return together;
  let inTurn: Edited = { text: file, problems: [], count: 0 };
  for (const edit of edits) {
    const next = applyTogether(inTurn.text, [edit], false);
    inTurn = { ...next, count: inTurn.count + next.count };
    if (inTurn.problems.length > 0 || inTurn.text.length > file.length + MAX_CHARACTERS) return together;
  }
  return inTurn;
}
