import type { Span } from "./blocks.js";
import { TAG } from "./html.js";

/** A stretch of Markdown that is not ordinary prose. */
export interface Region extends Span {
  kind: "code" | "hidden";
}

// GitHub's parser takes a longer run as plain backticks.
const MAX_BACKTICKS = 80;

const TOKEN = new RegExp(
  [
    String.raw`\\[\\\x60<]`,
    "`+",
    String.raw`<(?:!--|\?|!\[CDATA\[|![a-z])`,
    // A backtick inside a tag or an autolink opens no code span.
    TAG,
    String.raw`<[a-z][a-z0-9+.-]{1,31}:[^ \t\n<>]*>`,
    String.raw`<[\w.!#$%&'*+/=?^\x60{|}~-]+@[a-z0-9.-]+>`,
  ].join("|"),
  "gi",
);

/** Finds the code spans and HTML comments of one paragraph, heading or cell, in order. */
export function scanInlines(text: string): Region[] {
  const regions: Region[] = [];
  const absent = new Set<string>();
  let runs: Map<number, number[]> | undefined;

  TOKEN.lastIndex = 0;
  for (let match = TOKEN.exec(text); match; match = TOKEN.exec(text)) {
    const { 0: token, index: start } = match;
    if (token[0] === "`") {
      runs ??= backtickRuns(text);
      const later = runs.get(token.length) ?? [];
      while ((later.at(-1) ?? Infinity) <= start) later.pop();
      const closing = later.at(-1);
      if (closing === undefined || token.length > MAX_BACKTICKS) continue;
      TOKEN.lastIndex = closing + token.length;
      regions.push({ kind: "code", start, end: TOKEN.lastIndex });
      continue;
    }
    const closer = closerOf(token);
    if (closer === undefined || absent.has(closer)) continue;
    const closing = text.indexOf(closer, start + 2);
    if (closing === -1) {
      absent.add(closer);
      continue;
    }
    TOKEN.lastIndex = closing + closer.length;
    if (token === "<!--") regions.push({ kind: "hidden", start, end: TOKEN.lastIndex });
  }
  return regions;
}

function closerOf(token: string): string | undefined {
  if (token === "<!--") return "-->";
  if (token === "<?") return "?>";
  if (token === "<![CDATA[") return "]]>";
  return /^<![A-Z]$/.test(token) ? ">" : undefined;
}

/** The offsets of the runs of backticks, by length, last first. */
export function backtickRuns(text: string): Map<number, number[]> {
  const runs = new Map<number, number[]>();
  for (const { 0: run, index } of text.matchAll(/`+/g)) {
    const offsets = runs.get(run.length);
    if (offsets) offsets.push(index);
    else runs.set(run.length, [index]);
  }
  for (const offsets of runs.values()) offsets.reverse();
  return runs;
}
