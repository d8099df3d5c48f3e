import { showInvisible } from "../render/invisible.js";
import { type DiffLine, type Hunk, NO_NEWLINE } from "./hunks.js";
import { linePrefix, SHOWN_CR } from "./numbered.js";
import { type HunkRange, numberOn, type Side } from "./places.js";

/** Where a quote was found. The lower its `rank`, the surer the match. */
export interface QuoteMatch extends HunkRange {
  rank: number;
  /** Both sides have these lines, so this `LEFT` match has a twin on the `RIGHT`. */
  twin: boolean;
}

const RANK = { numbered: 0, whole: 1, part: 2, misnumbered: 3 } as const;
const PREFIX = /^[ \t]*(\d+)([-+ ]|$)/;

/** Lines of one hunk that a quote may run through: those of one side, or all as the diff shows them. */
interface View {
  hunk: Hunk;
  side: Side | "both";
  lines: DiffLine[];
  text: string;
  /** The offset in `text` where each line ends. */
  ends: number[];
  /** How many lines of each kind come before each line, and in all. */
  added: number[];
  removed: number[];
}

/** Finds quoted text in one file's diff. */
export class QuoteFinder {
  readonly #views: View[];

  constructor(hunks: readonly Hunk[]) {
    this.#views = hunks.flatMap((hunk) => {
      const texts = hunk.lines.map((line) => comparable(line.text));
      return (["RIGHT", "LEFT", "both"] as const).map((side) => buildView(hunk, texts, side));
    });
  }

  /** Every place that holds the quote, read both as it is and as a copy of numbered lines. */
  find(quote: string): QuoteMatch[] {
    const lines = quote
      .trim()
      .split(/\r?\n/)
      .filter((line) => line !== NO_NEWLINE);
    const plain = this.#search(lines, (whole) => (whole ? RANK.whole : RANK.part));
    if (!lines.every((line) => PREFIX.test(line))) return plain;

    const [, number, marker] = PREFIX.exec(lines[0] ?? "") ?? [];
    const prefix = `${number}${marker || " "}`;
    const copied = this.#search(
      lines.map((line) => line.replace(PREFIX, "")),
      // In `404 error` the digits are probably text, so a wrong number is forgiven only for whole lines.
      (whole, first) => (linePrefix(first) === prefix ? RANK.numbered : whole ? RANK.misnumbered : undefined),
    );
    return plain.concat(copied);
  }

  #search(
    quoted: readonly string[],
    rankOf: (whole: boolean, first: DiffLine) => number | undefined,
  ): QuoteMatch[] {
    const needle = quoted.map(comparable).join("\n");
    const search = searcher(needle);
    const matches: QuoteMatch[] = [];
    for (const view of this.#views) {
      if (view.side === "both" && quoted.length === 1) continue;
      let first = 0;
      let previous = -1;
      for (const offset of needle === "" ? view.ends : search(view.text)) {
        while (offset > (view.ends[first] ?? Infinity)) first++;
        const line = view.lines[first];
        if (!line || first === previous) continue;
        previous = first;
        const last = first + quoted.length - 1;
        const whole = (view.text[offset - 1] ?? "\n") === "\n" && offset + needle.length === view.ends[last];
        const rank = rankOf(whole, line);
        const match = rank === undefined ? undefined : matchAt(view, first, last, rank);
        if (match) matches.push(match);
      }
    }
    return matches;
  }
}

function buildView(hunk: Hunk, texts: readonly string[], side: View["side"]): View {
  const view: View = { hunk, side, lines: [], text: "", ends: [], added: [0], removed: [0] };
  for (const [index, line] of hunk.lines.entries()) {
    if (side !== "both" && numberOn(side, line) === undefined) continue;
    view.text += (view.lines.length > 0 ? "\n" : "") + texts[index];
    view.lines.push(line);
    view.ends.push(view.text.length);
    for (const kind of ["added", "removed"] as const) {
      view[kind].push((view[kind].at(-1) ?? 0) + Number(line.kind === kind));
    }
  }
  return view;
}

function matchAt(view: View, first: number, last: number, rank: number): QuoteMatch | undefined {
  const count = (kind: "added" | "removed"): number => (view[kind][last + 1] ?? 0) - (view[kind][first] ?? 0);
  if (view.side === "both" && (count("added") === 0 || count("removed") === 0)) return undefined;

  // A quote of removed and added lines together stands for its new lines, which a suggestion can replace.
  const side = view.side === "LEFT" ? "LEFT" : "RIGHT";
  const skipped = side === "LEFT" ? view.added : view.removed;
  const before = (index: number): number =>
    (side === "LEFT" ? view.hunk.oldStart : view.hunk.newStart) + index - (skipped[index] ?? 0);
  const twin = side === "LEFT" && count("removed") === 0;
  return { hunk: view.hunk, side, start: before(first), end: before(last + 1) - 1, rank, twin };
}

/** A line as a model sees it, without the white space around it. */
function comparable(line: string): string {
  const shown = showInvisible(line);
  return (shown.endsWith(SHOWN_CR) ? shown.slice(0, -SHOWN_CR.length) : shown).trim();
}

/** Knuth-Morris-Pratt search, since `indexOf` takes quadratic time on repetitive text. */
export function searcher(needle: string): (text: string) => number[] {
  const fallback = new Int32Array(needle.length + 1);
  const extend = (matched: number, code: number): number => {
    let length = matched;
    while (length > 0 && needle.charCodeAt(length) !== code) length = fallback[length] ?? 0;
    return needle.charCodeAt(length) === code ? length + 1 : 0;
  };
  for (let index = 1; index < needle.length; index++) {
    fallback[index + 1] = extend(fallback[index] ?? 0, needle.charCodeAt(index));
  }
  return (text) => {
    const offsets: number[] = [];
    for (let index = 0, matched = 0; index < text.length; index++) {
      matched = extend(matched, text.charCodeAt(index));
      if (matched === needle.length) offsets.push(index + 1 - matched);
    }
    return offsets;
  };
}
