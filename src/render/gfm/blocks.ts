import { htmlBlockEnd } from "./html.js";
import type { Span } from "./spans.js";

/** A leaf block. Its lines leave out indentation and the markers of the quotes and lists around it. */
export interface Block {
  /** A `footnote` block is only the `[^label]:` that opens one. Its text is in the blocks that follow. */
  kind: "fenced" | "indented" | "html" | "paragraph" | "heading" | "table" | "footnote";
  lines: Span[];
  /** The innermost quote, list item or footnote around it. */
  container?: Container;
  /** Matches the line that ends a fenced or HTML block. */
  closer?: RegExp;
}

/** A quote, list item or footnote, from its marker to the end of its last line. */
export interface Container extends Span {
  kind: "quote" | "item" | "footnote";
  /** How far a line must be indented to stay inside. */
  width: number;
  empty: boolean;
  /** The innermost footnote that it is, or lies in. */
  footnote?: Container;
}

// GitHub's parser stops opening lists at this depth too.
const MAX_LIST_DEPTH = 100;
const CODE_INDENT = 4;

const FENCE = /^(?:`{3,}(?=[^`]*$)|~{3,})/;
const HEADING = /^#{1,6}(?:[ \t]|$)/;
const UNDERLINE = /^(?:=+|-+)[ \t]*$/;
const RULE = /^(?:(?:-[ \t]*){2}-[- \t]*|(?:\*[ \t]*){2}\*[* \t]*|(?:_[ \t]*){2}_[_ \t]*)$/;
const ITEM = /^(?:[-+*]|\d{1,9}[.)])(?=[ \t]|$)/;
const INTERRUPTING_ITEM = /^(?:[-+*]|1[.)])[ \t]+[^ \t]/;
const FOOTNOTE = /^\[\^[^\] \t]+\]:/;
const DELIMITER_CELL = /^[ \t\v\f]*:?-+:?[ \t\v\f]*$/;

/** Walks along one line, counting columns as CommonMark does. */
class LineReader {
  /** What is left of the line, from its next character that is not a space. */
  rest: string;
  /** The column where the content of the innermost container starts. */
  margin = 0;
  column = 0;
  readonly #end: number;

  constructor(text: string, start: number) {
    this.rest = text;
    this.#end = start + text.length;
    this.skip(0);
  }

  get indent(): number {
    return this.column - this.margin;
  }

  get span(): Span {
    return { start: this.#end - this.rest.length, end: this.#end };
  }

  /** Passes a marker and the spaces after it, and returns the column where the marker ended. */
  skip(length: number): number {
    this.column += length;
    const markerEnd = this.column;
    let index = length;
    for (; this.rest[index] === " " || this.rest[index] === "\t"; index++) {
      this.column += this.rest[index] === "\t" ? 4 - (this.column % 4) : 1;
    }
    this.rest = this.rest.slice(index);
    return markerEnd;
  }
}

/** Splits Markdown with `\n` line endings into the leaf blocks that GitHub sees, in linear time. */
export function parseBlocks(markdown: string): Block[] {
  const blocks: Block[] = [];
  const containers: Container[] = [];
  let open: Block | undefined;
  // GitHub skips a byte order mark.
  let offset = markdown.startsWith("\uFEFF") ? 1 : 0;

  for (const text of markdown.slice(offset).split("\n")) {
    const line = new LineReader(text, offset);
    const previousEnd = offset - 1;
    offset += text.length + 1;

    const unmatched = containers.findIndex((container) => !continues(container, line));
    const inside = unmatched === -1;
    if (inside && open?.closer) {
      open.lines.push(line.span);
      if ((open.kind === "html" || line.indent < CODE_INDENT) && open.closer.test(line.rest))
        open = undefined;
      continue;
    }

    const depth = inside ? containers.length : unmatched;
    const opened = openContainers(line, depth, inside && open?.kind === "paragraph");
    if (opened.length > 0 || (!inside && open?.kind !== "paragraph")) open = undefined;

    const paragraph = open?.kind === "paragraph" ? open : undefined;
    const block = line.rest === "" ? undefined : startBlock(line, paragraph !== undefined);
    if (paragraph && inside && line.indent < CODE_INDENT && UNDERLINE.test(line.rest)) {
      open = undefined;
    } else if (paragraph && block?.kind === "paragraph") {
      if (inside && startsTable(markdown, paragraph, line)) {
        open = { kind: "table", lines: paragraph.lines.splice(-1), container: paragraph.container };
        blocks.push(open);
      } else {
        paragraph.lines.push(line.span);
      }
      // A paragraph's later lines may omit the markers of its containers, which stay open.
      continue;
    } else if (open?.kind === "table" && block?.kind === "paragraph") {
      open.lines.push(line.span);
    } else {
      open = block?.kind === "html" && block.closer?.test(line.rest) ? undefined : block;
    }
    for (const closed of containers.splice(depth)) closed.end = previousEnd;
    for (const container of opened) {
      container.footnote = container.kind === "footnote" ? container : containers.at(-1)?.footnote;
      if (container.kind === "footnote") {
        blocks.push({ kind: "footnote", lines: [{ start: container.start, end: container.end }], container });
      }
      container.end = markdown.length;
      containers.push(container);
    }
    if (block && open?.kind !== "table") {
      block.container = containers.at(-1);
      blocks.push(block);
    }
  }
  return blocks.filter((block) => block.lines.length > 0);
}

function continues(container: Container, line: LineReader): boolean {
  if (container.kind === "quote") return enterQuote(line);
  if (line.rest === "") return !container.empty;
  if (line.indent < container.width) return false;
  line.margin += container.width;
  container.empty = false;
  return true;
}

function enterQuote(line: LineReader): boolean {
  if (line.indent >= CODE_INDENT || line.rest[0] !== ">") return false;
  line.margin = Math.min(line.skip(1) + 1, line.column);
  return true;
}

function openContainers(line: LineReader, depth: number, inParagraph: boolean): Container[] {
  const opened: Container[] = [];
  while (line.indent < CODE_INDENT) {
    const { start } = line.span;
    const container: Container | undefined = enterQuote(line)
      ? { kind: "quote", start, end: start + 1, width: 0, empty: false }
      : depth + opened.length < MAX_LIST_DEPTH
        ? enterItem(line, inParagraph && opened.length === 0)
        : undefined;
    if (!container) break;
    opened.push(container);
  }
  return opened;
}

function enterItem(line: LineReader, inParagraph: boolean): Container | undefined {
  const { start } = line.span;
  const footnote = FOOTNOTE.exec(line.rest);
  if (footnote) {
    line.skip(footnote[0].length);
    line.margin = line.column;
    return { kind: "footnote", start, end: start + footnote[0].length, width: CODE_INDENT, empty: false };
  }
  const marker = ITEM.exec(line.rest);
  if (!marker || RULE.test(line.rest) || (inParagraph && !INTERRUPTING_ITEM.test(line.rest)))
    return undefined;
  const outerMargin = line.margin;
  const markerEnd = line.skip(marker[0].length);
  const empty = line.rest === "";
  line.margin = empty || line.column - markerEnd > CODE_INDENT ? markerEnd + 1 : line.column;
  return { kind: "item", start, end: start + marker[0].length, width: line.margin - outerMargin, empty };
}

function startBlock(line: LineReader, afterParagraph: boolean): Block | undefined {
  const lines = [line.span];
  if (line.indent >= CODE_INDENT) return { kind: afterParagraph ? "paragraph" : "indented", lines };
  const fence = FENCE.exec(line.rest)?.[0];
  if (fence) return { kind: "fenced", lines, closer: new RegExp(`^${fence[0]}{${fence.length},}[ \t]*$`) };
  const closer = htmlBlockEnd(line.rest, afterParagraph);
  if (closer) return { kind: "html", lines, closer };
  if (RULE.test(line.rest)) return undefined;
  return { kind: HEADING.test(line.rest) ? "heading" : "paragraph", lines };
}

function startsTable(markdown: string, paragraph: Block, line: LineReader): boolean {
  const header = paragraph.lines.at(-1);
  if (!header || line.indent >= CODE_INDENT || !/^[-:| \t\v\f]+$/.test(line.rest)) return false;
  const delimiters = tableCells(markdown, line.span);
  return (
    delimiters.length > 0 &&
    delimiters.every(({ start, end }) => DELIMITER_CELL.test(markdown.slice(start, end))) &&
    delimiters.length === tableCells(markdown, header).length
  );
}

/** The cells of a table row. A pipe ends a cell even inside a code span or a comment. */
export function tableCells(markdown: string, row: Span): Span[] {
  const cells: Span[] = [];
  let start = row.start;
  for (let index = start; index < row.end; index++) {
    if (markdown[index] !== "|" || markdown[index - 1] === "\\") continue;
    if (index > row.start) cells.push({ start, end: index });
    start = index + 1;
  }
  if (/[^ \t\v\f]/.test(markdown.slice(start, row.end))) cells.push({ start, end: row.end });
  return cells;
}
