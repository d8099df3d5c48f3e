import { addOutput, endsOutput, isOutputHeading } from "./captured.js";
import { detach } from "./clean.js";
import { detachEntry, isFromAnother, isFromRunner, type LogEntry, likeness, rankOf } from "./entry.js";
import { dropFromMiddle, isSourceOf } from "./frames.js";
import { BLANKET_MARK, FAILS_ON_WARNINGS, FRAME, isPass, QUOTED_SOURCE, Rank, RETRY } from "./signals.js";

/** From the most telling on: a failed test with its reason, a message alone, a place with no grade, and the bare name of a failed test. */
export const FORMS = ["explained", "message", "note", "name"] as const;

/** One error as a tool printed it: the lines that signal it, and those around them. */
export interface Report {
  /** The line that opened it. */
  head: LogEntry;
  /** The highest rank among its lines. */
  rank: number;
  form: (typeof FORMS)[number];
  before: LogEntry[];
  /** From `head` on. */
  entries: LogEntry[];
  /** What the test printed, as its runner shows it after the failure: each stream from its heading on. */
  outputs: LogEntry[][];
  /** How many reports of the step read the same, numbers aside. */
  alike: { count: number };
}

/** What is kept of one step's output, whatever its length. */
export interface ScannedOutput {
  reports: Report[];
  /** The last lines, up to the runner's word that the command ended. An action may go on tidying after that. */
  tail: LogEntry[];
  /** How many lines had each `shape`. */
  shapes: Map<string, number>;
  /** The latest lines with a rare first word. An error in words that we do not know stands out only so. */
  novel: LogEntry[];
  /** Lines ranked as errors or higher, kept or not. */
  errorLines: number;
  /** A tool said that it counts warnings as errors. */
  failsOnWarnings: boolean;
}

const TAIL_LINES = 120;
const NOVEL_LINES = 30;
const MOST_OUTPUTS = 4;
/** Captured output belongs to a failure that ended at most this many lines above it. */
const MAX_OUTPUT_GAP = 40;
const LINES_BEFORE = 3;
const MAX_REPORT_LINES = 80;
const MAX_ASIDE_LINES = 50;
/** Of each rank and form, the first and the last reports are kept: causes come first, and what ended the step last. */
const KEPT_FIRST = 25;
const KEPT_LAST = 10;
const KEPT_ALIKE = 5;
const MAX_COUNTED = 5000;
const ROUTINE_COUNT = 12;
const NOVEL_COUNT = 4;

export function isRoutine({ shapes }: Pick<ScannedOutput, "shapes">, { shape }: LogEntry): boolean {
  return (shapes.get(shape) ?? 0) >= ROUTINE_COUNT;
}

/** Whether a line ends with a path, as one that heads a file's findings does. */
export function namesFile({ body }: LogEntry): boolean {
  return body.length < 200 && /^(?:\S+ ){0,3}[^\s]*\w\.[a-z]{1,6}:?$/.test(body);
}

/** Whether a line starts like `1) `, as some test runners list their failures. */
function isNumbered({ signal }: LogEntry): boolean {
  return signal?.role === "title" && signal.rank === Rank.hint;
}

/** Whether a parallel program merely printed this line into the middle of a report. */
function isAside({ head, entries }: Report, entry: LogEntry): boolean {
  return (
    isFromAnother(head, entry) &&
    rankOf(entry) < Rank.summary &&
    entry.line - (entries.at(-1) ?? head).line <= MAX_ASIDE_LINES
  );
}

function formOf({ head, entries }: Report): Report["form"] {
  if (head.signal?.role === "note") return "note";
  if (head.signal?.role !== "title" || isFromRunner(head)) return "message";
  const isAnotherName = ({ shape, signal }: LogEntry): boolean =>
    shape === head.shape && signal?.role === "title";
  const isExplained = entries.some(
    (entry) => !isAnotherName(entry) && (entry.signal || entry.indent > head.indent),
  );
  return isExplained ? "explained" : "name";
}

/** Whether a line is part of a diff. A shell's trace starts with a plus too, but has no minus beside it. */
export function isDiffLine({ entries }: Report, { body }: LogEntry): boolean {
  return (
    /^(?:[->]|@@)/.test(body) ||
    (body.startsWith("+") && entries.some((other) => /^(?:-(?!---)|@@)/.test(other.body)))
  );
}

/** Gathers the reports of one step as its lines go by. */
export class ReportCollector {
  private readonly shapes = new Map<string, number>();
  private readonly counts = new Map<string, { count: number }>();
  private readonly byRank = new Map<string, Report[]>();
  private recent: LogEntry[] = [];
  private readonly novel: LogEntry[] = [];
  private ending: LogEntry[] | undefined;
  /** The last line that was not indented, such as the file's name above a linter's findings. */
  private heading: LogEntry | undefined;
  private open: Report | undefined;
  /** Lines since the open report's last signal that nothing ties to it. */
  private strays = 0;
  private errorLines = 0;
  private failsOnWarnings = false;
  private lastFailure: Report | undefined;
  /** The captured output that is going by. */
  private output: LogEntry[] | undefined;

  /** @param isJoined The line is a later one of a single message. */
  add(entry: LogEntry, isJoined: boolean): void {
    if (entry.body === "") return;
    const seen = this.shapes.get(entry.shape);
    if (seen !== undefined || this.shapes.size < MAX_COUNTED) {
      this.shapes.set(entry.shape, (seen ?? 0) + 1);
      const isQuoted = entry.quoted || isSourceOf(this.recent.at(-1), entry);
      if ((seen ?? 0) < NOVEL_COUNT && !isQuoted && this.novel.push(entry) > NOVEL_LINES) this.novel.shift();
    }

    if (this.open && !isAside(this.open, entry) && !this.extend(this.open, entry, isJoined)) this.close();
    // A place that no error or warning announced belongs to a linter's finding.
    if (!this.open && entry.signal)
      this.start(entry, entry.signal.role === "place" ? Rank.diagnosis : entry.signal.rank);
    if (this.open?.rank === Rank.diagnosis) this.lastFailure = this.open;
    this.followOutput(entry);
    if (rankOf(entry) >= Rank.error) this.errorLines++;
    if (entry.signal) this.failsOnWarnings ||= FAILS_ON_WARNINGS.test(entry.body);
    if (entry.indent === 0 && !entry.signal) this.heading = entry;
    if (this.recent.push(entry) > TAIL_LINES * 2) this.recent = this.recent.slice(-TAIL_LINES);
    if (entry.signal?.rank === Rank.summary && isFromRunner(entry)) this.ending = this.recent.slice();
  }

  finish(): ScannedOutput {
    this.close();
    return {
      reports: [...this.byRank.values()].flat().sort((left, right) => left.head.line - right.head.line),
      tail: (this.ending ?? this.recent).slice(-TAIL_LINES).map(detachEntry),
      shapes: this.shapes,
      novel: this.novel.map(detachEntry),
      errorLines: this.errorLines,
      failsOnWarnings: this.failsOnWarnings,
    };
  }

  /** The lines also go their usual way, so that a wrong guess about where the output ends hides no error. */
  private followOutput(entry: LogEntry): void {
    const failure = this.lastFailure;
    if (!failure) return;
    const isNear = this.output || entry.line - (failure.entries.at(-1)?.line ?? 0) <= MAX_OUTPUT_GAP;
    if (isNear && failure.outputs.length < MOST_OUTPUTS && isOutputHeading(entry)) {
      this.output = [detachEntry(entry)];
      failure.outputs.push(this.output);
    } else if (this.output && endsOutput(this.output, entry)) this.output = undefined;
    else if (this.output) addOutput(this.output, entry);
  }

  private start(head: LogEntry, rank: number): void {
    const before = this.recent
      .slice(-LINES_BEFORE)
      .filter((entry) => head.line - entry.line <= LINES_BEFORE + 2 && !isFromAnother(head, entry));
    const { heading } = this;
    const isListed = head.indent > 0 || isFromRunner(head);
    if (heading && isListed && namesFile(heading) && !before.includes(heading)) {
      before.unshift(heading);
    }
    this.open = { head, rank, form: "message", before, entries: [head], outputs: [], alike: { count: 1 } };
    this.strays = 0;
  }

  /** Adds the line to the report if it belongs there. */
  private extend(report: Report, entry: LogEntry, isJoined: boolean): boolean {
    const { head, entries } = report;
    const { signal, body } = entry;
    const isInside = entry.indent > head.indent || isJoined;
    if (!isJoined && !entry.quoted && (isPass(body) || body.startsWith("##[") || isFromAnother(head, entry)))
      return false;
    if (signal?.role === "place" && (head.signal?.role === "place" || report.rank === Rank.hint))
      return false;
    if (signal?.rank === Rank.warning && RETRY.test(body) && report.rank < Rank.diagnosis) {
      report.rank = Rank.warning;
    }

    if (signal && signal.rank !== Rank.hint) {
      if (!isJoined && !this.continues(report, entry, isInside)) return false;
      if (signal.rank !== Rank.summary) report.rank = Math.max(report.rank, signal.rank);
      if (isNumbered(head) && isInside && signal.rank === Rank.error) report.rank = Rank.diagnosis;
      this.strays = 0;
    } else if (signal?.role === "detail") {
      // What was expected under a numbered title is a failed test.
      if (isNumbered(head)) report.rank = Rank.diagnosis;
      this.strays = 0;
    } else if (isNumbered(entry) && !isJoined && report.rank < Rank.diagnosis) {
      return false;
    } else if (signal && isNumbered(head) && entry.line === head.line + 1) {
      report.rank = Rank.diagnosis;
    } else if (signal && (signal.role === "title" || report.rank <= Rank.summary) && !isInside) {
      return false;
    } else if (
      !isInside &&
      /[^-=_ ]/.test(body) &&
      !FRAME.test(body) &&
      !QUOTED_SOURCE.test(body) &&
      !isDiffLine(report, entry)
    ) {
      const allowed = report.rank < Rank.error ? 1 : head.signal?.role === "title" ? 8 : 4;
      if (++this.strays > allowed) return false;
    }

    // A traceback ends with its message, so an overlong report loses its middle.
    if (entries.push(entry) > MAX_REPORT_LINES) dropFromMiddle(entries);
    return true;
  }

  /** Whether a line that could open a report of its own goes on with this one. */
  private continues(
    { head, rank, entries }: Report,
    { signal, shape }: LogEntry,
    isInside: boolean,
  ): boolean {
    if (!signal || !head.signal) return false;
    if (signal.rank <= Rank.summary) return isInside;
    if (signal.role === "title") return isInside && rank === Rank.diagnosis && head.signal.role !== "title";
    if (head.signal.role === "title") return rank > Rank.warning;
    if (rank < Rank.error) return false;
    if (signal.role === "detail" || isInside) return true;
    if (head.body.startsWith("Traceback"))
      return entries.every((entry) => entry === head || entry.indent > head.indent);
    return signal.rank === Rank.error && shape === head.shape && BLANKET_MARK.test(head.body);
  }

  private close(): void {
    const report = this.open;
    if (!report) return;
    this.open = undefined;
    const signals = report.entries.filter(({ signal }) => signal).slice(0, 4);
    const key = likeness(signals.map(({ body }) => body.slice(0, 160)).join("\n"));
    const known = this.counts.get(key);
    if (known) report.alike = known;
    if (known && ++known.count > KEPT_ALIKE && report.rank !== Rank.summary) return;
    if (!known && this.counts.size < MAX_COUNTED) this.counts.set(detach(key), report.alike);

    const entries = report.entries.map(detachEntry);
    const form = formOf(report);
    const ofRank = this.byRank.get(report.rank + form) ?? [];
    this.byRank.set(report.rank + form, ofRank);
    ofRank.push({
      ...report,
      form,
      head: entries[0] ?? report.head,
      entries,
      before: report.before.map(detachEntry),
    });
    if (ofRank.length > KEPT_FIRST + KEPT_LAST) ofRank.splice(KEPT_FIRST, 1);
  }
}
