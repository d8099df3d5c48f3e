import { markTypedSpellings } from "../../render/invisible.js";
import { literal } from "../../render/markdown.js";
import type { PreviewPart } from "../../render/preview.js";
import { describeEntry, EXECUTABLE, isFile, SUBMODULE } from "../common/entry.js";
import { plural } from "../common/format.js";
import { splitLines } from "../common/text.js";
import { type Differ, loadDiffer } from "../common/text-diff.js";
import type { Resolved } from "./resolve.js";

/** Nothing of a deleted file is sent, so a long one need not crowd out what is. */
const MAX_DELETED_LINES_SHOWN = 100;

function previewBinary(label: string, { bytes, oid }: NonNullable<Resolved["binary"]>): PreviewPart {
  return { label, value: `binary, ${plural(bytes.length, "byte")}, blob ${oid}` };
}

function previewContent(
  differ: Differ,
  { path, entry, mode, before, after, binary }: Resolved,
): PreviewPart[] {
  const oldSize = plural(entry?.object?.byteSize ?? 0, "byte");
  if (entry && mode === undefined) {
    const lines = splitLines(before ?? "").length;
    if (entry.mode === SUBMODULE) return [{ label: "Delete a submodule", value: path }];
    if (!before || lines > MAX_DELETED_LINES_SHOWN)
      return [
        {
          label: `Delete ${describeEntry(entry)} of ${before ? plural(lines, "line") : oldSize}`,
          value: path,
        },
      ];
  } else if (!binary && (after === undefined || after === before)) return [];

  const isDiffable = !binary && before !== undefined;
  const verb =
    mode === undefined ? "Delete" : !entry ? "Add" : isDiffable ? "Change" : `Replace all ${oldSize} of`;
  if (binary) return [previewBinary(`${verb} ${path}`, binary)];
  const diff = before || after ? markTypedSpellings(differ(before ?? "", after ?? "")) : "";
  const gainsCrlf = before?.includes("\n") && !before.includes("\r\n") && after?.includes("\r\n");
  const losesCrlf = before?.includes("\r\n") && after?.includes("\n") && !after.includes("\r\n");
  return [
    // A CR with no line feed after it would be spelled out, as if the last line were special.
    { label: `${verb} ${path}`, text: diff.replace(/\r$/, ""), language: "diff" },
    { note: gainsCrlf ? `${path} had LF line endings, and gets CRLF.` : undefined },
    { note: losesCrlf ? `${path} had CRLF line endings, and gets LF.` : undefined },
  ];
}

function previewMode({ path, entry, mode }: Resolved): PreviewPart {
  if (mode === undefined || mode === entry?.mode) return { note: undefined };
  if (mode === EXECUTABLE) return { note: `${path} becomes executable.` };
  const isNewKind = !isFile({ mode }) || (entry && !isFile(entry));
  return { note: isNewKind ? `${path} becomes ${describeEntry({ mode })}.` : undefined };
}

function previewChange(differ: Differ, one: Resolved): PreviewPart[] {
  const move = { label: `Move ${one.from} to`, value: one.from && one.path };
  return [move, ...previewContent(differ, one), previewMode(one)];
}

/** Without the right to read, a preview can only repeat the input. */
export function previewWithoutReading(one: Resolved): PreviewPart[] {
  const { change, path, mode, after, binary } = one;
  if (mode === undefined) return [{ label: "Delete", value: path }];
  const label = `Write ${path}`;
  return [
    binary ? previewBinary(label, binary) : { label, text: change.content ?? after },
    { label: `Type of ${path}`, value: change.type },
    { label: `Line endings of ${path}`, value: change.lineEndings },
    { label: `Executable bit of ${path}`, value: change.executable?.toString() },
  ];
}

/** What the caller may not expect of a change, for both the preview and the result. */
export function remarksOn({ change, path, entry, mode, after = "" }: Resolved, mayShow: boolean): string[] {
  const { content, lineEndings } = change;
  const crlfLines =
    content === undefined || content.includes("\r\n") || lineEndings ? 0 : after.split("\r\n").length - 1;
  const losesBit = mayShow && entry?.mode === EXECUTABLE && mode !== undefined && mode !== EXECUTABLE;
  return [
    crlfLines > 0 &&
      `In ${literal(path)}, ${plural(crlfLines, "line")} of content got the file's CRLF endings. For LF, set lineEndings to "lf".`,
    losesBit && `${literal(path)} is no longer executable.`,
  ].filter((remark) => remark !== false);
}

export async function previewDiffs(changes: readonly Resolved[]): Promise<PreviewPart[]> {
  const differ = await loadDiffer();
  return changes.flatMap((change) => previewChange(differ, change));
}
