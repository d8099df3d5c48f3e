import { isInvisible } from "../invisible.js";
import { isDrawn } from "./drawings.js";
import { BLOCK_ELEMENTS } from "./html.js";
import type { Hidden, Span } from "./spans.js";
import { matchEnd } from "./spans.js";
import { type Attribute, hiddenAttributes, KNOWN_ELEMENTS, readTagRest, type TagRest } from "./tags.js";

/** An element that Markdown puts around raw HTML. Those opened inside it end with it, and only in it. */
export interface Surroundings {
  end: number;
  /** In a paragraph, GitHub escapes only the tag with which a piece of HTML starts. */
  isParagraph?: boolean;
}

const MARKUP = /<(?:!--|[!?]|\/?[a-z][^ \t\n\f/>]*|\/)/gi;
const RAW_TEXT = "title|textarea|style|xmp|iframe|noembed|noframes|script|plaintext";
// GitHub escapes these tags, so the page shows them as text.
const ESCAPED_TAG = new RegExp(String.raw`</?(?:${RAW_TEXT})(?:[ \t\n\v\f>]|/>|$)`, "iy");
const RAW_TEXT_ELEMENT = new RegExp(`^(?:${RAW_TEXT})$`);
// What these hold is removed by the sanitizer, or is a fallback that browsers do not display.
const CONCEALING = /^(?:rp|video|audio|template|noscript|svg|math)$/;
const BLOCK_ELEMENT = new RegExp(`^(?:(?!hr$|source$|track$|col$|param$)(?:${BLOCK_ELEMENTS})|pre)$`);
const COMMENT_END = /--!?>/g;
const ENTITIES = /&#(?:(\d{1,7})|x([\da-f]{1,6}));?/gi;
const BLANKS = /[\s\p{Cc}\p{DI}\u2800]|&(?:#\w{1,8}|nbsp|e[mn]sp|thinsp|zwn?j|shy|ZeroWidthSpace);|\\\n/gu;

/** A fence becomes `<pre lang>`, and GitHub draws one that was typed so too. Entities can spell any part of it. */
function namesDrawing({ name, value }: Attribute): boolean {
  return name === "lang" && (value.includes("&") || isDrawn(value));
}

/**
 * Follows the HTML of one text as a browser and GitHub's sanitizer do. Markdown escapes the text that lies
 * between pieces of raw HTML, so what one piece leaves open only a later piece can close.
 */
export class Browser {
  readonly hidden: Hidden[] = [];
  /** The end of the last thing that a person sees. */
  lastShown = -1;
  /** Markup that has begun and not ended. The kind `rest` can never end, and hides the rest of the text. */
  #open: { kind: "comment" | "tag" | "declaration" | "rest"; start: number; closer: string } | undefined;
  /** An element whose content is not shown, with the elements inside it that must be closed first. */
  #concealing: { name: string; start: number; around: Surroundings; inner: string[] } | undefined;
  /** The attributes of an `<a>`, which count only if the link shows something. */
  #link: Span | undefined;
  /** Raw HTML has swallowed or closed one of Markdown's own tags, so those no longer end what they should. */
  #isTangled = false;

  /** Takes in text that is displayed as it stands. */
  text(text: string, offset: number): void {
    if (text.replace(BLANKS, "") !== "") this.show(offset + text.length);
    for (const { 0: entity, 1: decimal, 2: hex, index } of text.matchAll(ENTITIES)) {
      const code = decimal ? Number(decimal) : Number.parseInt(hex ?? "", 16);
      // Bots write U+200B this way to defuse mentions, and it spells nothing.
      if (code === 0x200b || code > 0x10ffff || !isInvisible(String.fromCodePoint(code))) continue;
      this.hidden.push({ start: offset + index, end: offset + index + entity.length });
    }
  }

  /** Notes that something is displayed, up to `end`. */
  show(end: number): void {
    if (!this.#open && !this.#concealing) this.lastShown = end;
  }

  /** Takes in raw HTML. */
  html(html: string, offset: number, around: Surroundings): void {
    let position = this.#resume(html, offset, 0);
    while (position < html.length && !this.#open) {
      MARKUP.lastIndex = position;
      const match = MARKUP.exec(html);
      const start = match?.index ?? html.length;
      this.text(html.slice(position, start), offset + position);
      if (!match) return;
      position = this.#markup(html, offset, match, around);
    }
  }

  /** Markdown's own tag comes next, whose `>` ends a tag or declaration that was left open before `end`. */
  passTag(end: number): void {
    if (this.#open?.kind !== "tag" && this.#open?.kind !== "declaration") return;
    this.#close(end);
    this.#isTangled = true;
  }

  /** Text comes next, and goes into any tag that is open. Where that tag ends is then in doubt. */
  passText(): void {
    if (this.#open && this.#open.kind !== "comment") this.#open.kind = "rest";
  }

  /** Ends an element whose surroundings ended before `position`. */
  reach(position: number): void {
    const element = this.#concealing;
    if (!element || element.around.end > position) return;
    if (this.#open || this.#isTangled || element.inner.length > 0) return;
    this.hidden.push({ start: element.start, end: element.around.end });
    this.#concealing = undefined;
  }

  /** Ends the text at `end`, and tells whether something was left open that hides what may follow. */
  finish(end: number): boolean {
    this.#endLink();
    const element = this.#concealing;
    if (element) this.hidden.push({ start: element.start, end, closer: `</${element.name}>` });
    if (this.#open) this.hidden.push({ start: this.#open.start, end, closer: this.#open.closer });
    return element !== undefined || this.#open !== undefined;
  }

  #close(end: number): void {
    if (this.#open) this.hidden.push({ start: this.#open.start, end });
    this.#open = undefined;
  }

  /** Looks for the end of what is open, and returns where the scan goes on. */
  #resume(html: string, offset: number, position: number): number {
    const open = this.#open;
    if (!open) return position;
    let end: number | undefined;
    if (open.kind === "comment") {
      COMMENT_END.lastIndex = position;
      end = COMMENT_END.test(html) ? COMMENT_END.lastIndex : undefined;
    } else if (open.kind === "declaration") {
      end = html.indexOf(">", position) + 1 || undefined;
    } else if (open.kind === "tag") {
      const rest = readTagRest(html, position);
      this.#leaveTagOpen(open.start, rest);
      end = rest.end;
    }
    if (end === undefined) return html.length;
    this.#close(offset + end);
    return end;
  }

  #leaveTagOpen(start: number, { quote }: TagRest): void {
    // Markdown's own tags hold quotes too, so nobody can tell from the source where an open one ends.
    this.#open = { kind: quote ? "rest" : "tag", start, closer: `${quote ?? ""}>` };
  }

  #markup(html: string, offset: number, { 0: token, index }: RegExpExecArray, around: Surroundings): number {
    const start = offset + index;
    const after = index + token.length;
    if ((index === 0 || !around.isParagraph) && matchEnd(ESCAPED_TAG, html, index)) {
      this.show(start + 1);
      return index + 1;
    }
    if (token === "<!--") {
      this.#open = { kind: "comment", start, closer: "-->" };
      // `<!-->` and `<!--->` are whole comments: their dashes both open and close.
      return this.#resume(html, offset, /^-?>/.test(html.slice(after, after + 2)) ? after - 2 : after);
    }
    if (!/^<\/?[a-z]/i.test(token)) {
      this.#open = { kind: "declaration", start, closer: ">" };
      return this.#resume(html, offset, after);
    }

    const isEnd = token[1] === "/";
    const name = token.slice(isEnd ? 2 : 1).toLowerCase();
    const rest = readTagRest(html, after);
    const end = rest.end ?? html.length;
    const tag = { start, end: offset + end };
    if (rest.end === undefined) this.#leaveTagOpen(start, rest);
    else if (!KNOWN_ELEMENTS.has(name)) this.hidden.push(tag);
    for (const run of hiddenAttributes(isEnd ? "" : name, rest.attributes)) {
      this.hidden.push({ start: offset + run.start, end: offset + run.end });
    }

    if (name === "a") this.#endLink();
    if (around.isParagraph && (name === "hr" || BLOCK_ELEMENT.test(name))) this.#isTangled = true;
    if (isEnd) {
      this.#endElement(name, tag, around);
    } else if (RAW_TEXT_ELEMENT.test(name)) {
      // This tag slipped past the escaping, which will catch the one that should end it.
      this.#open = { kind: "rest", start, closer: "" };
    } else {
      const [first, last] = [rest.attributes[0], rest.attributes.at(-1)];
      if (name === "a" && first && last) this.#link = { start: offset + first.start, end: offset + last.end };
      if (name === "img" || name === "video") this.show(tag.end);
      const isEmpty = (name === "svg" || name === "math") && html[end - 2] === "/" && last?.end !== end - 1;
      const conceals = CONCEALING.test(name) || (name === "pre" && rest.attributes.some(namesDrawing));
      if (!isEmpty) this.#startElement(name, conceals, tag, around);
    }
    return end;
  }

  #startElement(name: string, conceals: boolean, tag: Span, around: Surroundings): void {
    if (!this.#concealing) {
      if (conceals) this.#concealing = { name, start: tag.end, around, inner: [] };
    } else if (conceals || BLOCK_ELEMENT.test(name)) {
      this.#concealing.inner.push(name);
    }
  }

  #endElement(name: string, tag: Span, around: Surroundings): void {
    const element = this.#concealing;
    if (element?.inner.at(-1) === name) {
      element.inner.pop();
    } else if (element?.inner.length === 0 && element.name === name && element.around === around) {
      this.hidden.push({ start: element.start, end: tag.start });
      this.#concealing = undefined;
    }
  }

  #endLink(): void {
    if (this.#link && this.lastShown < this.#link.end) this.hidden.push(this.#link);
    this.#link = undefined;
  }
}
