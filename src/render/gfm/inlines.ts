import { TAG } from "./html.js";
import { inlineTarget, type LinkTarget, labelAt, labelKey } from "./links.js";
import type { Span } from "./spans.js";
import { matchEnd } from "./spans.js";

/** A link or an image. It has a `target` of its own, or the `key` of a definition. */
export interface Link extends Span {
  kind: "link" | "image";
  text: Span;
  target?: LinkTarget;
  key?: string;
  /** The second pair of brackets in `[text][label]`. */
  label?: Span;
}

/** A stretch of a paragraph that is not plain text. `opener` is the `[` of what may become a link. */
export type Inline = Link | (Span & { kind: "code" | "html" | "footnote" | "opener" });

// GitHub's parser takes a longer run as plain backticks.
const MAX_BACKTICKS = 80;

const TOKEN = new RegExp(
  [
    String.raw`\\[\\\x60<[\]!]`,
    "`+",
    String.raw`!\[(?!\^)|\[|\]`,
    String.raw`<(?:!--|\?|!\[CDATA\[)`,
    // A backtick or bracket inside an autolink opens nothing.
    String.raw`<[a-z][a-z0-9+.-]{1,31}:[^\0- <>]*>`,
    String.raw`<[\w.!#$%&'*+/=?^\x60{|}~-]+@[a-z0-9.-]+>`,
    `(?<html>${TAG})`,
    String.raw`<![a-z]+[ \t\n\v\f]`,
    String.raw`(?<bare>(?<![a-z])(?:https?|ftp)://(?=[a-z0-9])|(?<![^ \t\n*_~(])www\.)`,
  ].join("|"),
  "gi",
);
const REST_OF_ADDRESS = /[^ \t\n<]*/y;
// A domain is at most 253 characters, and one that ends in names with underscores is not linked.
const BAD_DOMAIN = /(?:[\w.-]{0,253}\.)?[a-z0-9-]{0,63}_[\w-]{0,63}(?:\.[\w-]{0,63})?(?![\w.-])/iy;

interface Opener extends Span {
  /** How many inlines came before it. */
  index: number;
}

/** Reads one paragraph, heading or cell from left to right, as GitHub's parser does. */
class InlineScanner {
  readonly inlines: Inline[] = [];
  readonly #text: string;
  readonly #isDefined: (key: string) => boolean;
  readonly #openers: Opener[] = [];
  /** Closers that the rest of the text lacks, so that none is searched for twice. */
  readonly #absent = new Set<string>();
  #runs: Map<number, number[]> | undefined;
  /** Links do not nest, so a `[` before this offset opens none. */
  #lastLink = 0;

  constructor(text: string, isDefined: (key: string) => boolean) {
    this.#text = text;
    this.#isDefined = isDefined;
  }

  /** Takes in a token, and returns where the scan goes on. */
  take({ 0: token, index: start, groups }: RegExpExecArray): number {
    const end = start + token.length;
    if (groups?.html) return this.#add("html", start, end);
    if (groups?.bare) {
      if (this.#openers.length > 0 || matchEnd(BAD_DOMAIN, this.#text, end)) return end;
      return matchEnd(REST_OF_ADDRESS, this.#text, end) ?? end;
    }
    if (token[0] === "`") return this.#code(start, end);
    if (token === "]") return this.#closeBracket(start);
    if (token === "[" || token === "![") {
      // GitHub's parser lets a new `[` revive the earlier ones.
      if (token === "[") this.#lastLink = 0;
      this.#openers.push({ start, end, index: this.inlines.length });
      return this.#add("opener", start, end);
    }
    const closer = closerOf(token);
    if (closer === undefined || this.#absent.has(closer)) return end;
    const closing = this.#text.indexOf(closer, start + 2);
    if (closing !== -1) return this.#add("html", start, closing + closer.length);
    this.#absent.add(closer);
    return end;
  }

  #add(kind: Exclude<Inline, Link>["kind"], start: number, end: number): number {
    this.inlines.push({ kind, start, end });
    return end;
  }

  #code(start: number, end: number): number {
    this.#runs ??= backtickRuns(this.#text);
    const length = end - start;
    const later = this.#runs.get(length) ?? [];
    while ((later.at(-1) ?? Infinity) <= start) later.pop();
    const closing = later.at(-1);
    return closing === undefined || length > MAX_BACKTICKS ? end : this.#add("code", start, closing + length);
  }

  #closeBracket(position: number): number {
    const after = position + 1;
    const opener = this.#openers.pop();
    if (!opener) return after;
    const { start } = opener;
    const kind = this.#text[start] === "!" ? "image" : "link";
    if (kind === "link" && start < this.#lastLink) return after;
    const text = { start: opener.end, end: position };
    const target = inlineTarget(this.#text, after);
    const rest = target ? { target, end: target.end } : this.#reference(text);
    if (!rest) {
      if (this.#text[text.start] !== "^" || !this.#isLabel(text)) return after;
      this.inlines.length = opener.index;
      return this.#add("footnote", start, after);
    }
    // All that is inside an image becomes its alt text.
    if (kind === "image") this.inlines.length = opener.index;
    else this.#lastLink = start;
    this.inlines.push({ kind, start, text, ...rest });
    return rest.end;
  }

  #isLabel({ start, end }: Span): boolean {
    return (
      labelAt(this.#text, start - 1)?.end === end && this.#isDefined(labelKey(this.#text, { start, end }))
    );
  }

  #reference(text: Span): Pick<Link, "key" | "label" | "end"> | undefined {
    const label = labelAt(this.#text, text.end + 1);
    const end = (label ?? text).end + 1;
    const key = label && labelKey(this.#text, label);
    if (key) return this.#isDefined(key) && key[0] !== "^" ? { key, label, end } : undefined;
    if (this.#text[text.start] === "^" || !this.#isLabel(text)) return undefined;
    return { key: labelKey(this.#text, text), end };
  }
}

/**
 * The inlines of one paragraph, heading or cell, in the order in which they end.
 * @param isDefined Whether a label has a definition. That of a footnote starts with `^`.
 */
export function scanInlines(text: string, isDefined: (key: string) => boolean): Inline[] {
  const scanner = new InlineScanner(text, isDefined);
  TOKEN.lastIndex = 0;
  for (let match = TOKEN.exec(text); match; match = TOKEN.exec(text)) TOKEN.lastIndex = scanner.take(match);
  return scanner.inlines;
}

function closerOf(token: string): string | undefined {
  if (token === "<!--") return "-->";
  if (token === "<?") return "?>";
  if (token.toUpperCase() === "<![CDATA[") return "]]>";
  return /^<![A-Z]+\s$/.test(token) ? ">" : undefined;
}

/** The offsets of the runs of backticks, by length, last first. */
export function backtickRuns(text: string): Map<number, number[]> {
  const runs = new Map<number, number[]>();
  for (const { 0: run, index } of text.matchAll(/`+/g)) {
    const offsets = runs.get(run.length);
    if (offsets) offsets.push(index);
    else runs.set(run.length, [index]);
  }
  for (const offsets of runs.values()) offsets.reverse();
  return runs;
}
