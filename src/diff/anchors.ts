import { parseBlocks } from "../render/gfm/blocks.js";
import { literal } from "../render/markdown.js";
import { Locator, type WantedLines } from "./locate.js";
import { numberLines } from "./numbered.js";
import { formatRange, type HunkRange, linesAt, type Side } from "./places.js";

/** A changed file. GitHub gives no `patch` for a binary, a very large or a merely renamed one. */
export interface PatchedFile {
  path: string;
  previousPath?: string;
  patch?: string;
  /** Why there is no patch. Anything but `no-text` leaves open that lines changed. */
  omitted?: string;
}

/** A review comment as its author placed it: by line numbers, by a quote, by both, or by neither for the whole file. */
export interface DraftComment extends WantedLines {
  path: string;
  body: string;
}

/** A review comment at a place that GitHub accepts. */
export interface AnchoredComment {
  path: string;
  /** Absent for a comment on the whole file. */
  line?: number;
  startLine?: number;
  side?: Side;
  startSide?: Side;
  body: string;
  /** The numbered diff lines it sits on, without the middle of a long range. */
  excerpt?: string;
  /** What was decided on the author's behalf. */
  note?: string;
}

const EXCERPT_EDGE = 10;
const MAX_CANDIDATES = 3;
const SUGGESTION = /^(?:`+|~+)[ \t]*suggestion(?:\s|$)/i;

/**
 * Checks review comments against a diff, since one misplaced comment makes GitHub refuse the whole review.
 * Each comment ends up in `anchored`, or has an entry in `problems` that says how to correct it.
 * @param changedFiles How many files the diff has, which is more than `files` if GitHub did not list them all.
 */
export function anchorComments(
  files: readonly PatchedFile[],
  comments: readonly DraftComment[],
  changedFiles = files.length,
): { anchored: AnchoredComment[]; problems: string[] } {
  const anchored: AnchoredComment[] = [];
  const problems: string[] = [];
  const locators = new Map<PatchedFile, Locator>();

  for (const [index, comment] of comments.entries()) {
    const file = findFile(files, comment.path);
    let result: AnchoredComment | string;
    if (file && isOnWholeFile(comment)) {
      result = anchorOnFile(comment, file);
    } else if (file) {
      const locator = locators.get(file) ?? new Locator(file.patch ?? "");
      locators.set(file, locator);
      result = locator.hasLines ? anchor(comment, file, locator) : whyNoLines(file);
    } else {
      result = whyNoFile(files, comment.path, changedFiles);
    }
    if (typeof result === "string") problems.push(`comments[${index}] (${label(comment)}): ${result}.`);
    else anchored.push(result);
  }
  return { anchored, problems };
}

export function isOnWholeFile({ line, startLine, side, quote }: WantedLines): boolean {
  return [line, startLine, side, quote].every((part) => part === undefined);
}

function anchorOnFile({ body }: DraftComment, { path }: PatchedFile): AnchoredComment | string {
  if (hasSuggestion(body)) return "a suggestion replaces lines, so give line or quote";
  return { path, body, note: `Placed on the whole of ${literal(path)}, as it names no line.` };
}

function findFile(files: readonly PatchedFile[], path: string): PatchedFile | undefined {
  // A file that became a symlink is listed twice, and several copies can share one previous path.
  const named = files.filter((file) => file.path === path);
  if (named.length > 0) return named.findLast((file) => file.patch) ?? named[0];
  const renamed = files.filter((file) => file.previousPath === path);
  return renamed.length === 1 ? renamed[0] : undefined;
}

function anchor(comment: DraftComment, file: PatchedFile, locator: Locator): AnchoredComment | string {
  const place = locator.locate(comment);
  const advice = (): string => `Lines that can take a comment: ${locator.describe(comment.line)}`;
  if (typeof place === "string") return `${place}. ${advice()}`;
  const { side, start, end } = place;
  if (side === "LEFT" && hasSuggestion(comment.body)) {
    return `a suggestion cannot replace lines of the old file (LEFT); move it to the RIGHT or use a plain code block. ${advice()}`;
  }

  const notes: string[] = [];
  if (file.path !== comment.path) notes.push(`${literal(comment.path)} is now ${literal(file.path)}.`);
  if (side === "LEFT" && !comment.side) notes.push("Placed on the old file (LEFT), as only that side fits.");
  return {
    path: file.path,
    line: end,
    side,
    ...(start < end && { startLine: start, startSide: side }),
    body: comment.body,
    excerpt: excerpt(place),
    ...(notes.length > 0 && { note: notes.join(" ") }),
  };
}

export function hasSuggestion(body: string): boolean {
  if (!/suggestion/i.test(body)) return false;
  const text = body.replace(/\r\n?/g, "\n");
  return parseBlocks(text).some(
    ({ kind, lines: [first] }) => kind === "fenced" && SUGGESTION.test(text.slice(first?.start, first?.end)),
  );
}

function excerpt(place: HunkRange): string {
  const lines = linesAt(place);
  const omitted = lines.length - 2 * EXCERPT_EDGE;
  if (omitted < 2) return numberLines(lines);
  return `${numberLines(lines.slice(0, EXCERPT_EDGE))}\n… ${omitted} more lines\n${numberLines(lines.slice(-EXCERPT_EDGE))}`;
}

function label({ path, line, startLine }: DraftComment): string {
  if (line === undefined) return literal(path);
  return `${literal(path)}, line ${formatRange({ start: startLine ?? line, end: line })}`;
}

function whyNoLines({ previousPath, omitted }: PatchedFile): string {
  if (omitted === "too-large" || omitted === "unknown") {
    return "GitHub sent no patch for the file, so no line of it can take a comment. Leave out line and quote to comment on the whole file";
  }
  const cause = previousPath
    ? `it was only renamed from ${literal(previousPath)}, or is binary or too large`
    : "it is binary, empty or too large, or only its mode changed";
  return `the file has no diff lines to comment on: ${cause}. Leave out line and quote to comment on the whole file`;
}

function whyNoFile(files: readonly PatchedFile[], path: string, changedFiles: number): string {
  const candidates = files
    .map((file) => ({
      path: file.path,
      score: Math.max(likeness(file.path, path), likeness(file.previousPath ?? "", path)),
    }))
    .sort((one, other) => other.score - one.score)
    .slice(0, MAX_CANDIDATES)
    .map((candidate) => literal(candidate.path));
  const cause =
    files.length < changedFiles
      ? `GitHub lists only ${files.length} of the ${changedFiles} changed files, and this is not among those, so its lines cannot be checked. Put the remark in the review's summary (body)`
      : "the file is not in the diff";
  return `${cause}${candidates.length > 0 ? `. Closest paths: ${candidates.join(", ")}` : ""}`;
}

/** The share of two paths that lies in their common start and end, ignoring case. */
function likeness(first: string, second: string): number {
  const [one, other] = [first.toLowerCase(), second.toLowerCase()];
  const shorter = Math.min(one.length, other.length);
  let start = 0;
  while (start < shorter && one[start] === other[start]) start++;
  let end = 0;
  while (start + end < shorter && one.at(-1 - end) === other.at(-1 - end)) end++;
  return (start + end) / (one.length + other.length || 1);
}
