import { GitHubError, quoted } from "../../../core/errors.js";
import type { Context } from "../../../define/operation.js";
import { enclosing, hasOutline, outlineOf } from "../../../outline/index.js";
import { splitLines, withoutEnding } from "../../common/text.js";
import type { GrepMatch, TreeEntry } from "../types.js";
import type { Content } from "./kept.js";
import { type GrepOutcome, textOf } from "./search.js";
import { contentsOf } from "./snapshot.js";

/** Parsing is a hundred times slower than searching, so one page parses only this much. */
const MOST_PARSED_BYTES = 600_000;

interface Slice {
  /** How many matches to pass over. */
  skipped: number;
  count: number;
  /** Lines on each side. */
  around: number;
}

/** Gives some of a search's matches their text, their neighbours and their definition. */
export async function describeMatches(
  context: Context,
  { snapshot, hits }: GrepOutcome,
  { skipped, count, around }: Slice,
): Promise<GrepMatch[]> {
  let passed = 0;
  const parts = hits.flatMap(({ file, lines }) => {
    const [first, end] = [Math.max(0, skipped - passed), Math.min(lines.length, skipped + count - passed)];
    passed += lines.length;
    return first < end ? [{ file, lines, first, end }] : [];
  });
  const contents = new Map<TreeEntry, Content>();
  const files = parts.map(({ file }) => file);
  for await (const [file, content] of contentsOf(context, snapshot, files)) contents.set(file, content);

  const matches: GrepMatch[] = [];
  let parsable = MOST_PARSED_BYTES;
  for (const { file, lines, first, end } of parts) {
    const { path } = file;
    const content = contents.get(file);
    if (typeof content !== "object") {
      throw new GitHubError(
        "too_large",
        `${quoted(path, 200)} matches, but could not be fetched again. Narrow paths.`,
      );
    }
    const text = textOf(content);
    const isParsed = hasOutline(path) && content.length <= parsable;
    if (isParsed) parsable -= content.length;
    const outline = isParsed ? await outlineOf(path, text, context.signal) : undefined;
    const all = splitLines(text);
    const between = (above: number, below: number): string[] =>
      all.slice(above, below - 1).map(withoutEnding);
    for (let index = first; index < end; index++) {
      const line = lines[index] as number;
      const definition = outline && enclosing(outline, line);
      matches.push({
        path,
        line,
        text: withoutEnding(all[line - 1] ?? ""),
        ...(around > 0 && {
          before: between(Math.max(lines[index - 1] ?? 0, line - around - 1), line),
          after: between(line, Math.min(lines[index + 1] ?? Number.POSITIVE_INFINITY, line + around + 1)),
        }),
        ...(definition && { definition }),
      });
    }
  }
  return matches;
}
