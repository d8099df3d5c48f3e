import type { Download } from "../core/api.js";
import { type LogOffset, readBatches } from "./batches.js";
import { cleanLine, detach, type NumberedLine } from "./clean.js";

/** A line of a log, by the batch that holds it. */
export interface LinePosition extends LogOffset {
  index: number;
}

interface RangeQuery {
  startLine: number;
  endLine: number;
  matches?(text: string): Promise<boolean>;
  /** The most lines to keep. */
  limit: number;
  /** Read on to the end, for the totals. */
  count: boolean;
}

export interface Range {
  lines: NumberedLine[];
  /** Where the first of `lines` is. */
  first?: LinePosition;
  /** Where the first selected line after `lines` is. */
  rest?: LinePosition;
  totalLines: number;
  selected: number;
}

const MAX_CHARS = 128 * 1024;

/** The selected lines from a position on. The totals are right only with `count`. */
export async function readRange(download: Download, from: LinePosition, query: RangeQuery): Promise<Range> {
  const { startLine, endLine, matches, limit, count } = query;
  const range: Range = { lines: [], totalLines: 0, selected: 0 };
  let chars = 0;
  let lastSelected = 0;
  for await (const { lines, ...place } of readBatches(download, from)) {
    range.totalLines = place.line + lines.length - 1;
    const start = Math.max(place.offset === from.offset ? from.index : 0, startLine - place.line);
    const end = Math.min(lines.length, endLine - place.line + 1);
    for (let index = start; index < end && (matches || !range.rest); index++) {
      const line = place.line + index;
      const text = cleanLine(lines[index] ?? "");
      if (matches && !(await matches(text))) continue;
      if (line !== lastSelected) range.selected++;
      lastSelected = line;
      if (range.lines.length >= limit || chars >= MAX_CHARS) {
        range.rest ??= { ...place, index };
      } else {
        range.first ??= { ...place, index };
        range.lines.push({ line, text: detach(text) });
        chars += text.length;
      }
    }
    if (!count && (range.rest || range.totalLines > endLine)) break;
  }
  return range;
}
