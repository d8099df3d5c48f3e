import { SHOWN_CR } from "../../diff/numbered.js";
import { identifier, type LineValue, line } from "../../render/line.js";
import { literal } from "../../render/markdown.js";
import type { Section } from "../../render/sections.js";
import { facts, plural, shortSha } from "../common/format.js";
import { BOM, splitLines, withoutBom, withoutEnding } from "../common/text.js";
import { asOneWord, treeLines } from "./listing.js";
import { fileName } from "./seen.js";
import type { Definition, FileContent, FileExcerpt } from "./types.js";

/** Stands between lines that are not neighbours. */
export const GAP = "--";

/** `12 text`. With `crlf`, the CR that ends each line goes without saying. */
function numberExcerpt({ startLine, text }: FileExcerpt, crlf: boolean): string {
  return splitLines(text)
    .map((line, index) => {
      const bare = crlf ? withoutEnding(line) : line.replace(/\n$/, "");
      const shown = startLine + index === 1 ? withoutBom(bare) : bare;
      return `${startLine + index} ${shown.endsWith("\r") ? shown.slice(0, -1) + SHOWN_CR : shown}`;
    })
    .join("\n");
}

function extent({ startLine = 1, endLine = 0, totalLines = 0, matches }: FileContent): string {
  if (totalLines === 0) return "empty file";
  if (startLine > totalLines) return `ends at line ${totalLines}, before line ${startLine}`;
  const isWhole = startLine === 1 && endLine === totalLines;
  const lines = isWhole ? plural(totalLines, "line") : `lines ${startLine}-${endLine} of ${totalLines}`;
  return matches ? `${matches.length} matching in ${lines}` : lines;
}

/** `10-40 class Client`, with what lies inside it indented. */
function outlineRows(definitions: readonly Definition[]): string {
  return definitions
    .map(({ name, fullName, kind, depth, startLine, endLine }) => {
      const lines = endLine > startLine ? `${startLine}-${endLine}` : startLine;
      const label = kind === "heading" || (kind === "method" && depth > 0) ? "" : `${kind} `;
      return `${lines} ${" ".repeat(depth)}${label}${literal(depth === 0 ? fullName : name)}`;
    })
    .join("\n");
}

function textParts(file: FileContent): [about: LineValue, body: string] {
  const { definitions, incomplete, approximate, totalLines = 0 } = file;
  if (incomplete) return [facts(plural(totalLines, "line"), incomplete), ""];
  const doubt = approximate && "ranges are approximate";
  if (definitions && file.excerpts?.length === 0) {
    return [
      facts(`outline of ${extent(file)}`, definitions.length === 0 && "no definitions", doubt),
      outlineRows(definitions),
    ];
  }
  const excerpts = file.excerpts ?? [{ startLine: file.startLine ?? 1, text: file.text ?? "" }];
  const shown = excerpts.map(({ text }) => text).join("");
  const crlf = shown.includes("\r\n") && !/(?<!\r)\n/.test(shown);
  const about = facts(
    definitions && file.excerpts ? `${definitions.length} definitions in ${extent(file)}` : extent(file),
    doubt,
    crlf && "CRLF",
    excerpts[0]?.startLine === 1 && shown.startsWith(BOM) && "BOM",
    shown !== "" && !shown.endsWith("\n") && "no final newline",
    file.lossy && "not UTF-8, so \uFFFD stands for some bytes",
  );
  return [about, excerpts.map((excerpt) => numberExcerpt(excerpt, crlf)).join(`\n${GAP}\n`)];
}

function describe({ type, size, sha = "", target, incomplete, nearest }: FileContent): LineValue {
  const bytes = size === undefined ? "" : `, ${size} bytes`;
  if (type === "directory") return facts("directory", incomplete);
  if (type === "binary") return `binary or UTF-16${bytes}`;
  if (type === "lfs") return `stored in Git LFS${bytes}; only its pointer is in git`;
  if (type === "too-large") return `too large to read (limits.maxFileBytes)${bytes}`;
  if (type === "submodule")
    return line`submodule at commit ${shortSha(sha)}${target && line` of ${identifier(asOneWord(target))}`}`;
  return type === "missing" ? line`not found${nearest && line`; did you mean ${identifier(nearest)}?`}` : "";
}

export function fileSection(file: FileContent): Section {
  const { path, type, target, entries = [] } = file;
  const link =
    type !== "submodule" && target !== undefined && line`symlink to ${identifier(asOneWord(target))}`;
  const [about, body] = type === "text" ? textParts(file) : [describe(file), treeLines(entries)];
  return {
    head: line`## ${identifier(path || "/")} (${facts(link, about)})`,
    body,
    kind: "code",
    shows: fileName(path),
  };
}
