import { foldData } from "../../diff/data.js";
import { numberLines } from "../../diff/numbered.js";
import { identifier, line, writtenBy } from "../../render/line.js";
import { notice, type View } from "../../render/sections.js";
import { authorCell, authorOf } from "../common/authors.js";
import { day, shortSha, subjectOf } from "../common/format.js";
import type { FileCommit } from "./types.js";

const MOST_LINES_SHOWN = 20;

/** @param asked The path that the call named. An earlier name is shown beside its commits. */
export function commitView(commit: FileCommit, asked: string): View {
  const { sha, date, message, path, status, previousPath, lines = [], unsearched } = commit;
  const name = path !== asked && line` in ${identifier(path)}`;
  const change = previousPath
    ? line` [renamed from ${identifier(previousPath)}]`
    : status !== "modified" && ` [${status}]`;
  const subject = writtenBy(authorOf(commit), subjectOf(message));
  const shown = { oldStart: 0, newStart: 0, heading: "", lines: lines.slice(0, MOST_LINES_SHOWN) };
  const folded = foldData([shown])?.[0];
  const doubt = unsearched && " [not searched: binary or too large]";
  return [
    {
      head: line`${shortSha(sha)} ${day(date)} ${authorCell(commit)}${name}${change}${doubt}: ${subject}`,
      body: numberLines((folded ?? shown).lines),
      kind: "code",
    },
    (lines.length > MOST_LINES_SHOWN || folded !== undefined) &&
      notice(`${lines.length} lines match. The commit's diff, with this file in paths, has them in full.`),
  ];
}
