import { detachEntry, type LogEntry, rankOf } from "./entry.js";
import { isPass, Rank } from "./signals.js";

/** What test runners put above the output of a failed test or of a program that it ran. */
const HEADING =
  /^[-=_[ ]*captured \w+|^[-=_ ]{3,}(?:\S+ ){0,3}(?:std(?:out|err)|output|logs?)\b.{0,60}[-=_]{3}$|^(?:\S+ ){0,6}(?:std(?:out|err)|output|standard error|logs?)(?: \w+)?:$|\*\*\*(?:Failed|Exception|Timeout)/i;
/** Opens the runner's next section. */
const SECTION = /^(?:={5}|-{20,}$|##\[|Start +\d+: |failures:$)/;
const KEPT_LINES = 40;
/** Output with no end that we know is not followed for ever. */
const MOST_LINES = 2000;
const LAST_LINES = 5;
const LAST_SIGNALS = 4;

export function isOutputHeading({ body }: LogEntry): boolean {
  return body.length < 160 && HEADING.test(body);
}

/** Whether a line no longer belongs to the captured output. */
export function endsOutput(output: readonly LogEntry[], { body, line, signal }: LogEntry): boolean {
  return (
    (SECTION.test(body) && output.length > 1) ||
    isPass(body) ||
    (signal?.role === "title" && signal.rank === Rank.diagnosis) ||
    line - (output[0]?.line ?? line) > MOST_LINES
  );
}

function isWorrying(entry: LogEntry): boolean {
  return rankOf(entry) >= Rank.hint;
}

/** Adds a line to captured output, which keeps its heading, its signs of trouble and its end. */
export function addOutput(output: LogEntry[], entry: LogEntry): void {
  if (output.push(detachEntry(entry)) <= KEPT_LINES) return;
  const plain = output.findIndex((other, index) => index > 0 && !isWorrying(other));
  output.splice(plain > 0 && plain < KEPT_LINES / 2 ? plain : 1, 1);
}

/** The most telling lines of captured output, best first. It has no use for a heading with nothing under it. */
export function tellingOutput([heading, ...lines]: readonly LogEntry[]): LogEntry[] {
  const worrying = lines.filter(isWorrying).slice(-LAST_SIGNALS).reverse();
  const best = [...new Set([...worrying, ...lines.slice(-LAST_LINES).reverse(), ...lines.slice(0, 1)])];
  return heading && best.length > 0 ? best.toSpliced(1, 0, heading) : [];
}
