import { comparisonHead } from "../operations/commits/compare.js";
import type { Comparison } from "../operations/commits/types.js";
import type { PullDiff } from "../operations/pulls/types.js";
import { fileDiffHead } from "../operations/shared/file-diffs.js";
import { plural, shortSha } from "../operations/shared/format.js";
import type { FileDiff } from "../operations/types.js";
import { literal } from "../render/markdown.js";
import type { Section } from "../render/sections.js";

export type Diff = PullDiff | Comparison;

export function diffSummary(diff: Diff): string {
  if (!("head" in diff)) return comparisonHead(diff);
  const { head, changedFiles, additions, deletions } = diff;
  return `head ${shortSha(head)}: ${plural(changedFiles, "file")} +${additions} -${deletions}`;
}

/** One file in the unified format, under a line of stats. */
export function plainSection(file: FileDiff): Section {
  const { path, previousPath = path, status, patch } = file;
  if (!patch) return { head: fileDiffHead(file), body: "" };
  const before = status === "added" ? "/dev/null" : `a/${literal(previousPath)}`;
  const after = status === "removed" ? "/dev/null" : `b/${literal(path)}`;
  // GitHub drops a patch's last line feed, and the CR of a CRLF would be spelled out without it.
  const ending = patch.endsWith("\r") ? "\n" : "";
  return { head: fileDiffHead(file), body: `--- ${before}\n+++ ${after}\n${patch}${ending}`, kind: "code" };
}
