import type { NumberedLine } from "./clean.js";
import { type Signal, signalOf, TROUBLE, withoutPrefix } from "./signals.js";

/** A line of a step's output, as the scan sees it. */
export interface Entry extends NumberedLine {
  /** The text without a wrapper's prefix and without indentation. */
  body: string;
  indent: number;
  /** Its first word or symbol. Lines that share one with many others are a tool's routine. */
  shape: string;
  signal: Signal | undefined;
}

const MAX_LINE_CHARS = 400;
const SHAPE = /^\+(?=\+* )|[A-Za-z]{1,12}|[^\0-\x7f]/;
const STRONG_WORD = /error|fail|fatal|panic|exception/i;

/** Cuts between words where it can, so that no credential is left in a part too short to be recognised. */
export function shorten(text: string, maxChars: number): string {
  if (text.length <= maxChars) return text;
  const space = text.lastIndexOf(" ", maxChars);
  return `${text.slice(0, space > maxChars - 100 && space > 0 ? space : maxChars).toWellFormed()}…`;
}

/** The start of a long line, and the first trouble beyond that. */
function abridge(text: string): string {
  const at = text.search(STRONG_WORD);
  if (at < MAX_LINE_CHARS * 0.75) return shorten(text, MAX_LINE_CHARS);
  return `${shorten(text, 100)}${shorten(text.slice(at - 40).toWellFormed(), MAX_LINE_CHARS - 100)}`;
}

export function toEntry(line: number, whole: string): Entry {
  const text = whole.length > MAX_LINE_CHARS ? abridge(whole) : whole;
  const indented = withoutPrefix(text);
  const body = indented.trimStart();
  return {
    line,
    text,
    body,
    indent: indented.length - body.length,
    shape: SHAPE.exec(body)?.[0] ?? "",
    signal: TROUBLE.test(body) ? signalOf(body) : undefined,
  };
}
