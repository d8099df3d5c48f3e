import type { Span } from "./spans.js";
import { matchEnd } from "./spans.js";

/** Where a link leads, as written after its text or in a definition. */
export interface LinkTarget {
  address: Span;
  title?: Span;
  end: number;
}

/** A line such as `[label]: address "title"`. */
export interface LinkDefinition extends Span, LinkTarget {
  label: Span;
}

// GitHub's parser gives up at this depth too, which keeps the scan linear.
const MAX_PARENTHESES = 32;
const SPACES = /[ \t\n\v\f]*/y;
const LABEL = /\[(?:[^\\[\]]|\\[\s\S]){0,1000}\]/y;
const LINE_END = /[ \t]*(?=\n|$)/y;
const BRACKETED_ADDRESS = /<(?:[^\n<>\\]|\\[\s\S])*>/y;
const PUNCTUATION = /[!-/:-@[-`{-~]/;

function skipSpaces(text: string, start: number): number {
  return matchEnd(SPACES, text, start) ?? start;
}

function addressEnd(text: string, start: number): number | undefined {
  if (text[start] === "<") return matchEnd(BRACKETED_ADDRESS, text, start);
  let depth = 0;
  let index = start;
  for (; index < text.length && !" \t\n".includes(text.charAt(index)); index++) {
    if (text[index] === "\\" && PUNCTUATION.test(text.charAt(index + 1))) index++;
    else if (text[index] === "(" && ++depth > MAX_PARENTHESES) return undefined;
    else if (text[index] === ")" && --depth < 0) break;
  }
  return index;
}

/** GitHub takes the longest title, so a quote after a backslash ends it only if no later quote does. */
function titleAfter(text: string, position: number): Span | undefined {
  const start = skipSpaces(text, position);
  const opener = text[start];
  if (start === position || (opener !== '"' && opener !== "'" && opener !== "(")) return undefined;
  const closer = opener === "(" ? ")" : opener;
  let end: number | undefined;
  for (let index = start + 1; index < text.length; index++) {
    if (text[index] === closer) end = index + 1;
    if ((text[index] === closer || text[index] === opener) && text[index - 1] !== "\\") break;
  }
  return end === undefined ? undefined : { start, end };
}

/** The `(address "title")` at `position`. */
export function inlineTarget(text: string, position: number): LinkTarget | undefined {
  if (text[position] !== "(") return undefined;
  const start = skipSpaces(text, position + 1);
  const end = addressEnd(text, start);
  if (end === undefined) return undefined;
  const title = titleAfter(text, end);
  const closing = skipSpaces(text, title?.end ?? end);
  return text[closing] === ")" ? { address: { start, end }, title, end: closing + 1 } : undefined;
}

/** What stands between the brackets of the `[label]` at `position`. */
export function labelAt(text: string, position: number): Span | undefined {
  const end = matchEnd(LABEL, text, position);
  return end === undefined ? undefined : { start: position + 1, end: end - 1 };
}

/** Labels with the same key name the same definition. */
export function labelKey(text: string, { start, end }: Span): string {
  const words = text.slice(start, end).split(/[ \t\n]+/);
  return words.filter(Boolean).join(" ").toLowerCase().toUpperCase();
}

function definitionAt(text: string, position: number): LinkDefinition | undefined {
  const start = skipSpaces(text, position);
  const label = labelAt(text, start);
  if (!label || text[label.end + 1] !== ":" || labelKey(text, label) === "") return undefined;
  const from = skipSpaces(text, label.end + 2);
  const to = addressEnd(text, from);
  if (to === undefined || to === from) return undefined;
  const address = { start: from, end: to };
  const title = titleAfter(text, to);
  if (title && matchEnd(LINE_END, text, title.end)) return { start, label, address, title, end: title.end };
  return matchEnd(LINE_END, text, to) ? { start, label, address, end: to } : undefined;
}

/** The definitions with which a paragraph starts. */
export function leadingDefinitions(paragraph: string): LinkDefinition[] {
  const definitions: LinkDefinition[] = [];
  for (let next = definitionAt(paragraph, 0); next; next = definitionAt(paragraph, next.end)) {
    definitions.push(next);
  }
  return definitions;
}
