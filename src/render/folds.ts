import { GitHubError } from "../core/errors.js";
import { findRegions } from "./gfm/regions.js";
import { outside, type Span } from "./gfm/spans.js";
import { markerNumber } from "./marker-number.js";

// Unlike hidden text, what is folded here is no secret from the reader: it is only long, and can be asked for.

const MARKER = /\[folded (\d{6})\b[^[\]\n]*\]/g;
const DETAILS_TAG = /<(\/?)details\b([^<>]*)>/gi;
const SUMMARY = /<summary\b[^<>]*>(.{0,500}?)<\/summary>/is;
const HTML_BLOCK = /^ {0,3}<[a-z].*(?:\n.*\S.*)*/gim;
const TAG = /<[^<>]*>/g;
/** A shorter piece costs little more than its marker. */
const LEAST_FOLDED = 150;

interface Fold extends Span {
  /** What a person sees of it without a click. */
  label: string;
}

function visibleText(html: string): string {
  return html
    .replace(TAG, " ")
    .replace(/[\s[\]]+/g, " ")
    .trim();
}

function matchesOutside(
  text: string,
  pattern: RegExp,
  code: readonly Span[],
): (Span & { match: RegExpExecArray })[] {
  const all = [...text.matchAll(pattern)].map((match) => ({
    match,
    start: match.index,
    end: match.index + match[0].length,
  }));
  return outside(all, code);
}

function collapsedDetails(text: string, code: readonly Span[]): Fold[] {
  const folds: Fold[] = [];
  let depth = 0;
  let start = 0;
  for (const tag of matchesOutside(text, DETAILS_TAG, code)) {
    const [, closes, attributes = ""] = tag.match;
    if (!closes) {
      if (depth === 0) start = tag.start;
      if (depth > 0 || !/\bopen\b/i.test(attributes)) depth++;
    } else if (depth > 0 && --depth === 0) {
      const label = visibleText(SUMMARY.exec(text.slice(start, tag.end))?.[1] ?? "Details");
      folds.push({ start, end: tag.end, label });
    }
  }
  return folds;
}

/** Blocks that are mostly tags. All of their words stay, in the label. */
function markup(text: string, skipped: readonly Span[]): Fold[] {
  return matchesOutside(text, HTML_BLOCK, skipped).flatMap(({ match, start, end }) => {
    const label = visibleText(match[0]);
    return label.length < (end - start) / 2 ? { start, end, label } : [];
  });
}

/** @returns `pieces` holds what each marker's number stands for. */
function fold(text: string): { text: string; pieces: Map<string, string> } {
  const pieces = new Map<string, string>();
  // A marker that the author typed could not be told from ours.
  if (!text.includes("<") || hasFoldMarker(text)) return { text, pieces };
  const { code } = findRegions(text);
  const details = collapsedDetails(text, code).filter(({ start, end }) => end - start >= LEAST_FOLDED);
  // With blank lines in place of the details, no block runs into one.
  const around = replaceSpans(text, details, ({ start, end }) => "\n".repeat(end - start));
  const blocks = markup(around, code).filter(({ start, end }) => end - start >= LEAST_FOLDED);
  const folds = [...details, ...blocks].sort((one, other) => one.start - other.start);
  const folded = replaceSpans(text, folds, ({ start, end, label }) => {
    const piece = text.slice(start, end);
    const number = String(markerNumber(piece, 0));
    if ((pieces.get(number) ?? piece) !== piece) return piece;
    pieces.set(number, piece);
    return `[folded ${number}, ${piece.length} characters${label && `: ${label}`}]`;
  });
  return { text: folded, pieces };
}

function replaceSpans(text: string, spans: readonly Fold[], replacement: (span: Fold) => string): string {
  const parts = spans.map(
    (span, index) => text.slice(spans[index - 1]?.end ?? 0, span.start) + replacement(span),
  );
  return parts.join("") + text.slice(spans.at(-1)?.end ?? 0);
}

/** Puts a marker such as `[folded 482913, 5120 characters: Release notes]` in place of collapsed details and of HTML. */
export function foldMarkup(markdown: string): string {
  return fold(markdown).text;
}

export function hasFoldMarker(text: string): boolean {
  return text.search(MARKER) >= 0;
}

/** The markers for what is folded in `original` and is no part of `text`, which has been unfolded. */
export function foldsMissingFrom(text: string, original: string): string[] {
  return [...fold(original).pieces].flatMap(([number, piece]) =>
    text.includes(piece) ? [] : `[folded ${number}]`,
  );
}

/** Puts back what the markers in `edited` stand for in `original`. Fails if one stands for nothing. */
export function unfoldMarkup(edited: string, original: string): string {
  if (original === "" || !hasFoldMarker(edited) || hasFoldMarker(original)) return edited;
  const { pieces } = fold(original);
  return edited.replace(MARKER, (_, number: string) => {
    const piece = pieces.get(number);
    if (piece !== undefined) return piece;
    throw new GitHubError(
      "stale",
      `[folded ${number}] stands for nothing in the text as it is now. Nothing was sent. Read it again, and keep the markers that it shows.`,
    );
  });
}
