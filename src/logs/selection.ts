import { type LogEntry, shorten } from "./entry.js";
import type { Report } from "./reports.js";
import type { StepOutput } from "./step-output.js";
import { gistOf, reportLines } from "./trim.js";

const CONTEXT_CHARS = 200;
/** A line this long is not worth a second showing. */
const LONG_CHARS = 140;
const TOKEN = /[A-Z]?[a-z]{1,8}|[A-Z]{1,4}|\d{1,3}|([-=_─━═⎯])\1{3,15}|[!-/:-@[-`{-~]{1,3}|\s{2,}|\S/g;
/** Asks for a report's gist, in place of a number of lines. */
export const GIST = 0;

/** Roughly the tokens of a line and its number. Characters would misjudge paths, hashes and other scripts. */
function costOf(text: string): number {
  return (text.match(TOKEN)?.length ?? 0) + 3;
}

function wordsOf({ body }: LogEntry): string {
  return body.replace("##[error]", "");
}

/** The lines chosen so far from one step. Each call may spend a share of the budget, while any is left. */
export class LogSelection {
  readonly chosen = new Map<number, LogEntry>();
  spent = 0;
  private readonly said = new Set<string>();

  constructor(
    readonly step: StepOutput,
    private readonly budget: number,
  ) {
    if (step.title) this.spent = costOf(step.title.text);
  }

  addLines(entries: readonly LogEntry[], share: number): void {
    this.take(entries, this.spent + this.budget * share);
  }

  addReports(reports: readonly Report[], lines: number, share: number): void {
    const limit = this.spent + this.budget * share;
    for (const report of reports) {
      const gist = gistOf(report);
      // Tools repeat an error in their summary, and again for the runner.
      if (!gist.some((entry) => this.isNew(entry) || this.chosen.has(entry.line))) continue;
      this.take(lines === GIST ? gist : reportLines(this.step, report).slice(0, lines), limit);
    }
  }

  /** Adds the lines that say something new, until the whole selection has spent this share. */
  fill(entries: readonly LogEntry[], share: number): void {
    for (const entry of entries) if (this.isNew(entry) && !this.take([entry], this.budget * share, 0)) return;
  }

  isNew(entry: LogEntry): boolean {
    return !this.said.has(wordsOf(entry));
  }

  ofRank(rank: number): Report[] {
    return this.step.reports.filter((report) => report.rank === rank);
  }

  /**
   * @param room A line may overrun the limit if it starts this far below it. 0 allows no overrun.
   * @returns Whether all were taken.
   */
  private take(entries: readonly LogEntry[], limit: number, room = 20): boolean {
    for (const entry of entries) {
      // The parts of a huge line share a number, and the one with a signal wins.
      const known = this.chosen.get(entry.line);
      if (known && (known.signal || !entry.signal)) continue;
      if (entry.body.length > LONG_CHARS && !this.isNew(entry)) continue;
      const text = entry.signal ? entry.text : shorten(entry.text, CONTEXT_CHARS);
      const spent = this.spent + costOf(text);
      if (spent > this.budget || (spent > limit && (room === 0 || this.spent + room > limit))) return false;
      this.spent = spent;
      this.chosen.set(entry.line, { ...entry, text });
      this.said.add(wordsOf(entry));
    }
    return true;
  }
}
