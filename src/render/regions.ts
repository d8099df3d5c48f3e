import { type Block, parseBlocks, type Span, tableCells } from "./blocks.js";
import { TAG } from "./html.js";
import { type Region, scanInlines } from "./inlines.js";

const LABEL = String.raw`\[((?:[^\\[\]]|\\[^]){1,999})\]`;
const DESTINATION = String.raw`(?:<[^\n<>]*>|[^ \t\n<][^ \t\n]*)`;
const TITLE = String.raw`(?:"(?:[^"\\]|\\[^])*"|'(?:[^'\\]|\\[^])*'|\((?:[^()\\]|\\[^])*\))`;
const DEFINITION = new RegExp(
  String.raw`([ \t\n]*)${LABEL}:[ \t\n]*${DESTINATION}(?:[ \t\n]+${TITLE})?(?=[ \t]*(?:\n|$))`,
  "y",
);
const REFERENCE = new RegExp(String.raw`(?<!\\)${LABEL}`, "g");
const TAG_OR_COMMENT = new RegExp(`<!--|${TAG}`, "gi");
const COMMENT_END = /--!?>/g;

/** Finds, in order, the code in a Markdown text and what GitHub leaves off the page. */
export function findRegions(markdown: string): Region[] {
  const scanner = new Scanner(markdown);
  for (const block of parseBlocks(markdown)) scanner.scan(block);
  return scanner.finish();
}

class Scanner {
  readonly #markdown: string;
  readonly #regions: Region[] = [];
  readonly #definitions = new Map<string, Region>();
  readonly #prose: string[] = [];
  /**
   * The start of a comment that its HTML block did not close. On the page it swallows the blocks that
   * follow, and a `-->` in their text or code is escaped, so only more raw HTML can end it.
   */
  #unclosed: number | undefined;

  constructor(markdown: string) {
    this.#markdown = markdown;
  }

  scan({ kind, lines }: Block): void {
    const start = lines[0]?.start ?? 0;
    const end = lines.at(-1)?.end ?? start;
    if (kind === "indented") {
      this.#add({ kind: "code", start, end });
    } else if (kind === "fenced") {
      // What follows the opening fence on its line is not code, and is not shown.
      const opening = this.#content(lines.slice(0, 1));
      this.#scanProse(opening, start);
      this.#add({ kind: "code", start: start + opening.length, end });
    } else if (kind === "table") {
      for (const cell of lines.flatMap((row) => tableCells(this.#markdown, row))) {
        this.#scanProse(this.#content([cell]), cell.start);
      }
    } else if (kind === "html") {
      this.#scanHtml(this.#content(lines), start);
    } else {
      const content = this.#content(lines);
      const skipped = this.#scanDefinitions(content, start);
      this.#scanProse(content.slice(skipped), start + skipped);
    }
  }

  finish(): Region[] {
    this.#close(this.#markdown.length);
    if (this.#definitions.size === 0) return this.#regions;
    // A definition that a link uses is that link's address. Any other, such as `[//]: # (…)`, is a comment.
    const used = new Set<Region | undefined>();
    for (const text of this.#prose) {
      for (const [, label = ""] of text.matchAll(REFERENCE)) used.add(this.#definitions.get(labelKey(label)));
    }
    return this.#regions.filter((region) => !used.has(region));
  }

  /** The lines with spaces in place of container markers, so that offsets carry over. */
  #content(lines: readonly Span[]): string {
    return lines
      .map(({ start, end }, index) => {
        const margin = start - 1 - (lines[index - 1]?.end ?? start - 1);
        return " ".repeat(margin) + this.#markdown.slice(start, end);
      })
      .join("\n");
  }

  #add(region: Region): void {
    if (this.#unclosed === undefined) this.#regions.push(region);
  }

  #close(end: number): void {
    if (this.#unclosed !== undefined) this.#regions.push({ kind: "hidden", start: this.#unclosed, end });
    this.#unclosed = undefined;
  }

  #scanDefinitions(content: string, offset: number): number {
    let end = 0;
    DEFINITION.lastIndex = 0;
    for (let match = DEFINITION.exec(content); match; match = DEFINITION.exec(content)) {
      const [, space = "", label = ""] = match;
      const key = labelKey(label);
      if (key === "") break;
      end = DEFINITION.lastIndex;
      const region: Region = {
        kind: "hidden",
        start: offset + match.index + space.length,
        end: offset + end,
      };
      if (!this.#definitions.has(key)) this.#definitions.set(key, region);
      this.#add(region);
    }
    return end;
  }

  #scanProse(content: string, offset: number): void {
    let position = 0;
    for (const { kind, start, end } of scanInlines(content)) {
      this.#prose.push(content.slice(position, start));
      position = end;
      if (kind === "hidden" && this.#unclosed !== undefined) this.#close(offset + end);
      else this.#add({ kind, start: offset + start, end: offset + end });
    }
    this.#prose.push(content.slice(position));
  }

  #scanHtml(content: string, offset: number): void {
    for (let position = 0; ; ) {
      const pattern = this.#unclosed === undefined ? TAG_OR_COMMENT : COMMENT_END;
      pattern.lastIndex = position;
      const match = pattern.exec(content);
      if (!match) return;
      position = pattern.lastIndex;
      if (pattern === COMMENT_END) {
        this.#close(offset + position);
      } else if (match[0] === "<!--") {
        this.#unclosed = offset + match.index;
        // `<!-->` and `<!--->` are whole comments: their dashes both open and close.
        if (/^-?>/.test(content.slice(position, position + 2))) position -= 2;
      }
    }
  }
}

function labelKey(label: string): string {
  return label
    .replace(/[ \t\n]+/g, " ")
    .trim()
    .toLowerCase();
}

/** Rebuilds a text, passing each region and each stretch of prose between them through `rewrite`. */
export function rewriteRegions(
  text: string,
  regions: readonly Region[],
  rewrite: Record<Region["kind"] | "prose", (part: string) => string>,
): string {
  let result = "";
  let position = 0;
  for (const { kind, start, end } of regions) {
    result += rewrite.prose(text.slice(position, start)) + rewrite[kind](text.slice(start, end));
    position = end;
  }
  return result + rewrite.prose(text.slice(position));
}
