import { type Block, type Container, parseBlocks, tableCells } from "./blocks.js";
import { Browser, type Surroundings } from "./browser.js";
import { hiddenInFence, hiddenInFormulas } from "./drawings.js";
import { type Inline, type Link, scanInlines } from "./inlines.js";
import { type LinkDefinition, type LinkTarget, labelKey, leadingDefinitions } from "./links.js";
import { isAddress, isPictureName, isPlainLabel, languageOf } from "./passed-on.js";
import { type Hidden, mergeSpans, outside, type Span, shift } from "./spans.js";

// This folder reads GitHub Flavored Markdown as GitHub's page does, to tell what a person there cannot see.

/** What the page leaves out of a text, and what it shows as code. Each list is in order, with no overlaps. */
interface Regions {
  hidden: Hidden[];
  code: Span[];
}

/** A block's lines with spaces in place of container markers, so that offsets carry over. */
interface Content {
  text: string;
  offset: number;
}

/** A link or footnote mark that names a definition. */
interface Use extends Span {
  key: string;
  /** Whether the label is the link's text, and so is on the page. */
  showsLabel: boolean;
}

const TASK_BOX = /^\[[ xX]\](?=[ \t])/;

/** Finds the code in a Markdown text with `\n` line endings, and what GitHub leaves off the page. */
export function findRegions(markdown: string): Regions {
  return new Scanner(markdown).run();
}

class Scanner {
  readonly #markdown: string;
  readonly #hidden: Hidden[] = [];
  readonly #code: Span[] = [];
  readonly #uses: Use[] = [];
  /** The first definition of each label. Later ones count for nothing. */
  readonly #definitions = new Map<string, LinkDefinition & { offset: number }>();
  readonly #footnotes = new Map<string, { whole: Span; label: Span }>();
  /** Where a paragraph's text starts, after its definitions or its task box. */
  readonly #skipped = new Map<Block, number>();
  #browser = new Browser();

  constructor(markdown: string) {
    this.#markdown = markdown;
  }

  run(): Regions {
    // Footnotes are moved to the foot of the page, so each is read apart from the text around it.
    const flows = new Map<Container | undefined, Block[]>([[undefined, []]]);
    for (const block of parseBlocks(this.#markdown)) {
      this.#collectDefinitions(block);
      const footnote = block.container?.footnote;
      if (!flows.has(footnote)) flows.set(footnote, []);
      flows.get(footnote)?.push(block);
    }
    let isFootHidden = false;
    for (const [footnote, blocks] of flows) {
      if (this.#scanFlow(blocks, footnote?.end ?? this.#markdown.length)) isFootHidden = true;
    }
    this.#hideFootnotes(isFootHidden);
    this.#hideDefinitions();
    return { hidden: mergeSpans(this.#hidden), code: mergeSpans(this.#code) };
  }

  #content(lines: readonly Span[]): Content {
    const parts = lines.map(({ start, end }, index) => {
      const margin = start - 1 - (lines[index - 1]?.end ?? start - 1);
      return " ".repeat(margin) + this.#markdown.slice(start, end);
    });
    return { text: parts.join("\n"), offset: lines[0]?.start ?? 0 };
  }

  #hide(spans: readonly Span[], offset = 0): void {
    for (const span of spans) this.#hidden.push(shift(span, offset));
  }

  #collectDefinitions(block: Block): void {
    const { kind, lines, container } = block;
    const [first = { start: 0, end: 0 }] = lines;
    if (kind === "footnote" && container) {
      const label = { start: first.start + 1, end: first.end - 2 };
      const key = labelKey(this.#markdown, label);
      const length = this.#markdown.slice(container.start, container.end).trimEnd().length;
      const whole = { start: container.start, end: container.start + length };
      if (this.#footnotes.has(key)) this.#hide([whole]);
      else this.#footnotes.set(key, { whole, label });
    }
    if (kind !== "paragraph" || this.#markdown[first.start] !== "[") return;
    const { text, offset } = this.#content(lines);
    const opensItem = container?.kind === "item" && first.start - container.start <= container.width;
    const box = opensItem && TASK_BOX.test(text) ? "[x]".length : 0;
    this.#skipped.set(block, box);
    for (const definition of leadingDefinitions(text.slice(box))) {
      const key = labelKey(text, shift(definition.label, box));
      if (this.#definitions.has(key)) this.#hide([definition], offset + box);
      else this.#definitions.set(key, { ...definition, offset: offset + box });
      this.#skipped.set(block, box + definition.end);
    }
  }

  /** Tells whether the blocks leave something open that hides whatever follows them. */
  #scanFlow(blocks: readonly Block[], end: number): boolean {
    const browser = new Browser();
    this.#browser = browser;
    const flow = { end };
    let previous: Block | undefined;
    for (const block of blocks) {
      const start = block.lines[0]?.start ?? 0;
      if (this.#isBlank(block)) continue;
      // The paragraphs of a tight list get no tags of their own.
      const isBare = block.kind === "paragraph" && block.container?.kind === "item";
      if (block.container !== previous?.container || !(isBare || block.kind === "html")) {
        browser.passTag(previous?.lines.findLast((line) => line.end > line.start)?.end ?? start);
      } else if (isBare) {
        browser.passText();
      }
      browser.reach(start);
      this.#scanBlock(block, flow);
      previous = block;
    }
    const isOpen = browser.finish(end);
    for (const span of browser.hidden) this.#hidden.push(span);
    return isOpen;
  }

  /** Whether the block is nothing but definitions. */
  #isBlank(block: Block): boolean {
    const start = (block.lines[0]?.start ?? 0) + (this.#skipped.get(block) ?? 0);
    return block.kind === "footnote" || start >= (block.lines.at(-1)?.end ?? 0);
  }

  #scanBlock(block: Block, flow: Surroundings): void {
    const { kind, lines, container } = block;
    if (kind === "table") {
      this.#scanTable(lines);
      return;
    }
    const { text, offset } = this.#content(lines);
    const end = offset + text.length;
    if (kind === "indented" || kind === "fenced") {
      if (kind === "fenced") this.#scanFence(block, { text, offset });
      this.#code.push({ start: offset, end });
      this.#browser.show(end);
    } else if (kind === "html") {
      this.#browser.html(text, offset, container ?? flow);
      if (!/<(?:pre|code)\b/i.test(text)) this.#hide(hiddenInFormulas(text), offset);
    } else {
      const skipped = this.#skipped.get(block) ?? 0;
      const around = { end: container?.kind === "item" ? container.end : end, isParagraph: true };
      this.#scanProse({ text: text.slice(skipped), offset: offset + skipped }, around);
    }
  }

  #scanFence({ lines, closer }: Block, { text, offset }: Content): void {
    const [opening = "", info = ""] = /^(?:`+|~+)[ \t]*([^\n]*)/.exec(text) ?? [];
    const language = languageOf(info);
    const start = opening.length - info.length;
    const rest = info.slice(language.length).trimStart();
    this.#hide([{ start: opening.length - rest.length, end: start + info.trimEnd().length }], offset);
    const last = lines.at(-1) as Span;
    const isClosed = lines.length > 1 && closer?.test(this.#markdown.slice(last.start, last.end));
    const source = text.slice(opening.length, isClosed ? text.lastIndexOf("\n") : undefined);
    this.#hide(hiddenInFence(language, source), offset + opening.length);
  }

  #scanTable(rows: readonly Span[]): void {
    let columns: number | undefined;
    for (const row of rows) {
      const cells = tableCells(this.#markdown, row);
      columns ??= cells.length;
      for (const cell of cells.slice(0, columns)) {
        this.#browser.reach(cell.start);
        this.#scanProse(this.#content([cell]), { end: cell.end, isParagraph: true });
      }
      const [extra, last] = [cells[columns], cells.at(-1)];
      if (extra && last && /[^\s|]/.test(this.#markdown.slice(extra.start, last.end))) {
        this.#hide([{ start: extra.start, end: last.end }]);
      }
    }
  }

  #scanProse(content: Content, around: Surroundings): void {
    const { text, offset } = content;
    const inlines = scanInlines(text, (key) => this.#definitions.has(key) || this.#footnotes.has(key));
    let position = 0;
    for (const inline of inlines) {
      const textEnd = inline.kind === "link" ? inline.text.end : inline.start;
      this.#browser.text(text.slice(position, textEnd), offset + position);
      this.#scanInline(inline, content, around);
      position = inline.end;
    }
    this.#browser.text(text.slice(position), offset + position);
    if (text.includes("$")) this.#hide(hiddenInFormulas(withoutCode(text, inlines)), offset);
  }

  #scanInline(inline: Inline, content: Content, around: Surroundings): void {
    const { text, offset } = content;
    const span = shift(inline, offset);
    if (inline.kind === "html") {
      this.#browser.html(text.slice(inline.start, inline.end), span.start, around);
      this.#browser.passText();
    } else if (inline.kind === "link" || inline.kind === "image") {
      this.#scanLink(inline, content);
    } else if (inline.kind === "code") {
      this.#code.push(span);
      this.#browser.show(span.end);
    } else if (inline.kind === "footnote") {
      const label = { start: span.start + 1, end: span.end - 1 };
      this.#uses.push({ ...span, key: labelKey(this.#markdown, label), showsLabel: false });
      this.#hideLabel(label);
    }
  }

  #scanLink(link: Link, { text, offset }: Content): void {
    const { kind, target, key, label } = link;
    const span = shift(link, offset);
    if (kind === "image") {
      if (!isPictureName(text.slice(link.text.start, link.text.end))) this.#hide([link.text], offset);
      this.#browser.show(span.end);
    } else if (this.#browser.lastShown <= span.start) {
      this.#hide([span]);
    }
    if (target) this.#hideInTarget(target, offset);
    if (label) this.#hideLabel(shift(label, offset));
    if (key) this.#uses.push({ ...span, key, showsLabel: !label && kind === "link" });
  }

  #hideInTarget({ address, title }: LinkTarget, offset: number): void {
    const destination = this.#markdown.slice(offset + address.start, offset + address.end);
    if (!isAddress(destination)) this.#hide([address], offset);
    if (title) this.#hide([title], offset);
  }

  #hideLabel(label: Span): void {
    if (!isPlainLabel(this.#markdown.slice(label.start, label.end))) this.#hide([label]);
  }

  #shownUses(): Use[] {
    return outside(this.#uses, mergeSpans(this.#hidden));
  }

  #hideFootnotes(isFootHidden: boolean): void {
    const used = new Set(this.#shownUses().map(({ key }) => key));
    for (const [key, { whole, label }] of this.#footnotes) {
      if (used.has(key) && !isFootHidden) this.#hideLabel(label);
      else this.#hide([whole]);
    }
  }

  /** A definition that a link uses is that link's address. Any other, such as `[//]: # (note)`, is a comment. */
  #hideDefinitions(): void {
    const showsLabel = new Map<string, boolean>();
    for (const use of this.#shownUses()) showsLabel.set(use.key, showsLabel.get(use.key) || use.showsLabel);
    for (const [key, definition] of this.#definitions) {
      if (!showsLabel.has(key)) this.#hide([definition], definition.offset);
      if (!showsLabel.get(key)) this.#hideLabel(shift(definition.label, definition.offset));
      this.#hideInTarget(definition, definition.offset);
    }
  }
}

/** Blanks out code spans, except those written `` $`…`$ ``, which are formulas. */
function withoutCode(text: string, inlines: readonly Inline[]): string {
  let result = "";
  for (const { kind, start, end } of inlines) {
    if (kind !== "code" || (text[start - 1] === "$" && text[end] === "$")) continue;
    result += text.slice(result.length, start) + " ".repeat(end - start);
  }
  return result + text.slice(result.length);
}
