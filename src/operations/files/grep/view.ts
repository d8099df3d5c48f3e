import { quoted } from "../../../core/errors.js";
import { firstFew } from "../../../core/wording.js";
import { identifier, line } from "../../../render/line.js";
import { literal } from "../../../render/markdown.js";
import { notice, type Section, type View } from "../../../render/sections.js";
import { plural, shortSha } from "../../common/format.js";
import { requiredTexts } from "../../common/required-text.js";
import { GAP } from "../sections.js";
import type { GrepMatch, GrepMatches, Unsearched } from "../types.js";
import type { GrepOutcome } from "./search.js";

/** A minified file is one line. */
const LONGEST_LINE = 300;
const MOST_PATHS_NAMED = 10;

const REASONS: Partial<Record<Unsearched["reason"], string>> = {
  "not-fetched": "more than one call may fetch; narrow paths to them",
  "too-large": "over limits.maxFileBytes",
  "utf-16": "UTF-16",
  lfs: "in Git LFS",
  submodule: "submodules",
};

function named(paths: readonly string[]): string {
  return firstFew(paths, MOST_PATHS_NAMED, (path) => quoted(path, 200));
}

/** One line for each reason that the search cannot prove absence. */
export function describeGaps({ unsearched, unmatched, snapshot }: GrepOutcome): string {
  const gaps = Object.entries(REASONS).map(([reason, words]) => {
    const paths = unsearched.filter((one) => one.reason === reason).map(({ path }) => path);
    return paths.length > 0 && `Not searched (${words}): ${named(paths)}`;
  });
  return [...gaps, unmatched.length > 0 && `No file fits ${named(unmatched)}`, snapshot.incomplete]
    .filter(Boolean)
    .join("\n");
}

/** The part of a long line around the first of `texts` that it holds, or else its start. */
function shortened(row: string, texts: readonly string[]): string {
  if (row.length <= LONGEST_LINE) return row;
  const folded = row.toLowerCase();
  const found = texts.map((text) => folded.indexOf(text.toLowerCase())).find((at) => at >= 0) ?? 0;
  const start = Math.max(0, found - LONGEST_LINE / 3);
  const end = start + LONGEST_LINE;
  const part = `${start > 0 ? "…" : ""}${row.slice(start, end).toWellFormed()}${end < row.length ? "…" : ""}`;
  return `${part} [cut from ${row.length} characters; read the line for all]`;
}

/** `12: text` for a match and `13- text` beside it, under the definition that they are in. */
export function matchSections(matches: readonly GrepMatch[], pattern: string): Section[] {
  const texts = [pattern, ...requiredTexts(pattern)];
  const files = new Map<string, string[]>();
  let [shownTo, heading] = [0, ""];
  for (const { path, line: number, text, before, after = [], definition } of matches) {
    if (!files.has(path)) [shownTo, heading] = [0, ""];
    const rows = files.get(path) ?? [];
    files.set(path, rows);
    const first = number - (before?.length ?? 0);
    const place = definition
      ? `in ${literal(definition.fullName)} (${definition.startLine}-${definition.endLine})`
      : "";
    if (place !== heading) rows.push(place || "at top level");
    else if (before && shownTo > 0 && first > shownTo + 1) rows.push(GAP);
    heading = place;
    for (const [index, row] of [...(before ?? []), text, ...after].entries()) {
      const at = first + index;
      if (at > shownTo) rows.push(`${at}${at === number ? ":" : "-"} ${shortened(row, texts)}`);
    }
    shownTo = number + after.length;
  }
  return [...files].map(([path, rows]) => ({
    head: line`## ${identifier(path)}`,
    body: rows.join("\n"),
    kind: "code",
  }));
}

export function grepView(found: GrepMatches, pattern: string): View {
  const { items, total, sha, matchingFiles, searchedFiles, unsearched, incomplete } = found;
  const binary = unsearched.filter(({ reason }) => reason === "binary").length;
  const count = `${items.length < total ? `${items.length} of ` : ""}${plural(total, "line")} in ${matchingFiles} of`;
  return [
    line`${total > 0 ? count : "No match in"} ${plural(searchedFiles, "file")} at ${shortSha(sha)}${binary > 0 && ` (${binary} binary skipped)`}`,
    notice(incomplete),
    ...matchSections(items, pattern),
  ];
}
