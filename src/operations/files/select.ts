import { definitionsNamed, outlineOf } from "../../outline/index.js";
import type { LineRange } from "../common/line-range.js";
import type { Matcher } from "../common/matcher.js";
import { splitLines, withoutBom, withoutEnding } from "../common/text.js";
import { missingSymbol, NO_OUTLINE } from "./symbol.js";
import type { FileContent, FileExcerpt } from "./types.js";

const CONTEXT_LINES = 2;

export interface Selection extends LineRange {
  isMatch?: Matcher;
  outline?: boolean;
  symbol?: string;
  signal?: AbortSignal;
}

/** Joins the ranges that touch or overlap. They must be in the order of their first lines. */
export function joinRanges(ranges: readonly Required<LineRange>[]): Required<LineRange>[] {
  const joined: Required<LineRange>[] = [];
  for (const { startLine, endLine } of ranges) {
    const previous = joined.at(-1);
    if (previous && startLine <= previous.endLine + 1) previous.endLine = Math.max(previous.endLine, endLine);
    else joined.push({ startLine, endLine });
  }
  return joined;
}

function excerptsOf(lines: string[], ranges: Required<LineRange>[]): FileExcerpt[] {
  return joinRanges(ranges).map(({ startLine, endLine }) => ({
    startLine,
    text: lines.slice(startLine - 1, endLine).join(""),
  }));
}

/** Narrows a whole text file to what was asked for. */
export async function selectLines(whole: FileContent, selection: Selection): Promise<FileContent> {
  const { text, ...file } = whole;
  if (text === undefined) return whole;
  const lines = splitLines(text);
  const { startLine = 1, isMatch, symbol } = selection;
  const endLine = Math.min(selection.endLine ?? lines.length, lines.length);
  const counted = { ...file, startLine, endLine, totalLines: lines.length };

  if (selection.outline || symbol !== undefined) {
    const outline = await outlineOf(file.target ?? file.path, text, selection.signal);
    if (!outline) return { ...counted, excerpts: [], incomplete: NO_OUTLINE };
    const definitions = (
      symbol === undefined ? outline.definitions : definitionsNamed(outline, symbol)
    ).filter((definition) => definition.endLine >= startLine && definition.startLine <= endLine);
    const outlined = { ...counted, definitions, ...(outline.approximate && { approximate: true as const }) };
    if (symbol === undefined) return { ...outlined, excerpts: [] };
    const excerpts = excerptsOf(lines, definitions);
    const [first] = excerpts;
    if (!first) return { ...outlined, excerpts, incomplete: missingSymbol(outline, symbol) };
    if (excerpts.length > 1) return { ...outlined, excerpts };
    return { ...outlined, ...first, endLine: Math.max(...definitions.map((one) => one.endLine)) };
  }

  const wanted = lines.slice(startLine - 1, endLine);
  if (!isMatch) return { ...counted, text: wanted.join("") };
  if (startLine === 1 && wanted[0]) wanted[0] = withoutBom(wanted[0]);
  const matches: number[] = [];
  for (const [index, line] of wanted.entries()) {
    if (await isMatch(withoutEnding(line))) matches.push(startLine + index);
  }
  const ranges = matches.map((line) => ({
    startLine: Math.max(startLine, line - CONTEXT_LINES),
    endLine: Math.min(endLine, line + CONTEXT_LINES),
  }));
  return { ...counted, matches, excerpts: excerptsOf(lines, ranges) };
}
