import { detach, type NumberedLine } from "./clean.js";
import { prefixOf } from "./prefix.js";
import { Rank, type Signal, signalOf, TROUBLE } from "./signals.js";

/** A line of a step's output, as the scan sees it. */
export interface LogEntry extends NumberedLine {
  /** The text without a wrapper's name, a program's own time and indentation. */
  body: string;
  indent: number;
  /** Which of several parallel programs printed it, or "". */
  source: string;
  /** Its first word or symbol. Lines that share one with many others are a tool's routine. */
  shape: string;
  signal: Signal | undefined;
  /** Set for a line that a diff quotes. */
  quoted?: "changed" | "unchanged";
}

const MAX_LINE_CHARS = 400;
const LEAD_CHARS = 100;
const SHAPE = /^\+(?=\+* )|[A-Za-z]{1,12}|[^\0-\x7f]/;
const STRONG_WORD = /error|fail|fatal|panic|exception/i;

/** Cuts between words where it can, so that no credential is left in a part too short to be recognised. */
export function shorten(text: string, maxChars: number): string {
  if (text.length <= maxChars) return text;
  const space = text.lastIndexOf(" ", maxChars);
  return `${text.slice(0, space > maxChars - 100 && space > 0 ? space : maxChars).toWellFormed()}…`;
}

/** The words from the first trouble on, if shortening the line would lose them. */
function lateTrouble(text: string): string | undefined {
  const at = text.length > MAX_LINE_CHARS ? text.search(STRONG_WORD) : -1;
  if (at < MAX_LINE_CHARS - LEAD_CHARS) return undefined;
  const start = Math.max(at - 40, text.lastIndexOf(" ", at) + 1);
  return shorten(text.slice(start).toWellFormed(), MAX_LINE_CHARS - LEAD_CHARS);
}

/** Whether two lines came from different programs. */
export function isFromAnother(one: LogEntry, other: LogEntry): boolean {
  return one.source !== other.source && one.source !== "" && other.source !== "";
}

/** A copy that does not keep the line's batch in memory. */
export function detachEntry(entry: LogEntry): LogEntry {
  const text = detach(entry.text);
  const body = text.slice(text.length - entry.body.length);
  return { ...entry, text, body, source: entry.source && detach(entry.source) };
}

/** A text without what differs between repeats. The digits of a code such as `E0308` stay. */
export function likeness(text: string): string {
  return text.replace(/0x[\da-f]+|\b[\da-f]{7,}\b|(?<![A-Z\d])\d+/g, "0");
}

export function toEntry(line: number, whole: string): LogEntry {
  const late = lateTrouble(whole);
  const short = late ? shorten(whole, LEAD_CHARS) + late : shorten(whole, MAX_LINE_CHARS);
  const text = short === whole ? whole : detach(short);
  const { length, source, isTimed } = prefixOf(text);
  const indented = text.slice(length);
  const body = indented.trimStart();
  return {
    line,
    text,
    body,
    indent: indented.length - body.length,
    source,
    shape: SHAPE.exec(body)?.[0] ?? "",
    signal: (late ? signalOf(late) : undefined) ?? (TROUBLE.test(body) ? signalOf(body, isTimed) : undefined),
  };
}

export function rankOf({ signal }: LogEntry): number {
  return signal?.rank ?? Rank.none;
}

/** Whether the runner printed the line, as in `##[error]…`, and not the step's program. */
export function isFromRunner({ body }: LogEntry): boolean {
  return body.startsWith("##[");
}
