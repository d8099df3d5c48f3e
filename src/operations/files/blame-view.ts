import { table } from "../../define/list.js";
import { line, writtenBy } from "../../render/line.js";
import { notice, type Section, type View } from "../../render/sections.js";
import { authorCell, authorOf } from "../common/authors.js";
import { day, plural, shortSha } from "../common/format.js";
import { linksCell } from "../items/linked.js";
import type { Blame, BlameRange } from "./types.js";

/** A question about some lines is nearly always about their last few changes. */
const COMMITS_EXPLAINED = 3;
const MOST_BODY_CHARACTERS = 600;
/** Such as `Signed-off-by: …`, which says who and not why. */
const TRAILER = /^(?:[\w-]+-by|change-id): .*$/gim;

type Row = BlameRange & { lines: string };

/** One row for each commit, however many ranges it left. */
function byCommit(ranges: BlameRange[]): Row[] {
  const rows = new Map<string, Row>();
  for (const range of ranges) {
    const span =
      range.endLine > range.startLine ? `${range.startLine}-${range.endLine}` : `${range.startLine}`;
    const earlier = rows.get(range.sha)?.lines;
    rows.set(range.sha, { ...range, lines: earlier ? `${earlier},${span}` : span });
  }
  return [...rows.values()];
}

function reasonSection(row: Row): Section | undefined {
  const body = row.body.replace(TRAILER, "").trim();
  if (!body) return undefined;
  const isCut = body.length > MOST_BODY_CHARACTERS;
  return {
    head: line`${shortSha(row.sha)} says${isCut && " (its start)"}:`,
    body: isCut ? `${body.slice(0, MOST_BODY_CHARACTERS).toWellFormed()}…` : body,
    kind: "plain",
    author: authorOf(row),
  };
}

export function blameView({ ranges, totalLines, incomplete }: Blame): View {
  const rows = byCommit(ranges);
  const newest = rows.toSorted((one, other) => Date.parse(other.date) - Date.parse(one.date));
  return [
    ranges.length === 0 && line`No such lines: the file has ${plural(totalLines, "line")}.`,
    table(
      {
        columns: ["lines", "commit", "date", "author", "pull request", "subject"],
        cells: (row) => [
          row.lines,
          shortSha(row.sha),
          day(row.date),
          authorCell(row),
          Boolean(row.pulls?.length) && linksCell(row.pulls),
          writtenBy(authorOf(row), row.subject),
        ],
      },
      rows,
    ),
    ...newest.slice(0, COMMITS_EXPLAINED).map(reasonSection),
    notice(incomplete),
  ];
}
