import type { NumberedLine } from "./clean.js";
import { type Entry, shorten } from "./entry.js";
import { isRoutine, type Report } from "./reports.js";
import { FRAME, Rank } from "./signals.js";
import type { StepOutput } from "./steps.js";
import { gistOf, hasWords, isTelling, linesOf } from "./trim.js";

const CONTEXT_CHARS = 200;
const TOKEN = /[A-Z]?[a-z]{1,8}|[A-Z]{1,4}|\d{1,3}|[!-/:-@[-`{-~]{1,3}|\s{2,}|\S/g;
/** A report this near the step's end is likely what ended it. */
const NEAR_END_LINES = 12;

/** Roughly the tokens of a line and its number. Characters would misjudge paths, hashes and other scripts. */
function costOf(text: string): number {
  return (text.match(TOKEN)?.length ?? 0) + 3;
}

/** The lines chosen so far, and what they cost. */
class Selection {
  readonly chosen = new Map<number, Entry>();
  private readonly said = new Set<string>();
  spent = 0;

  /** Takes lines in the order given, while the total stays within `limit`. */
  take(entries: readonly Entry[], limit: number): void {
    for (const entry of entries) {
      if (this.chosen.has(entry.line)) continue;
      const text = entry.signal ? entry.text : shorten(entry.text, CONTEXT_CHARS);
      if (this.spent + costOf(text) > limit) return;
      this.spent += costOf(text);
      this.chosen.set(entry.line, { ...entry, text });
      this.said.add(entry.body.replace("##[error]", ""));
    }
  }

  /** Tools repeat an error in their summary, and again for the runner. */
  isNew(entry: Entry): boolean {
    return !this.said.has(entry.body.replace("##[error]", ""));
  }
}

/** The first of each kind, with those that explain themselves before those that only name a test. */
function distinct(reports: readonly Report[]): Report[] {
  const firsts = reports.filter((report) => reports.find(({ alike }) => alike === report.alike) === report);
  const isBare = ({ head, entries }: Report): boolean =>
    head.signal?.role === "title" &&
    !head.body.startsWith("##[") &&
    !entries.some((entry) => entry !== head && (entry.signal || entry.indent > head.indent));
  return firsts.sort((left, right) => Number(isBare(left)) - Number(isBare(right)));
}

/** Chooses the lines of a step that say why it failed, within about `budget` tokens. */
export function selectLines(
  step: StepOutput,
  budget: number,
): { lines: NumberedLine[]; omitted: number; spent: number } {
  const selection = new Selection();
  const { reports, tail } = step;
  const ofRank = (rank: number): Report[] => reports.filter((report) => report.rank === rank);
  const show = (report: Report, lines: number, limit: number): void => {
    const isWorthIt = gistOf(report).some(
      (entry) => selection.isNew(entry) || selection.chosen.has(entry.line),
    );
    if (!isWorthIt) return;
    selection.take(
      lines > 0 ? linesOf(step, report).slice(0, lines) : gistOf(report),
      Math.min(limit, budget),
    );
  };
  const showSome = (some: readonly Report[], lines: number, share: number): void => {
    const limit = selection.spent + budget * share;
    for (const report of some) show(report, lines, limit);
  };
  const rarest = (some: readonly Report[]): Report[] =>
    distinct(some)
      .filter(
        ({ alike, head }) => alike.count < 3 && !(head.signal?.rank === Rank.hint && isRoutine(step, head)),
      )
      .reverse();

  const summaries = ofRank(Rank.summary);
  const end = tail.findLast(({ body }) => body.startsWith("##[error]")) ?? tail.at(-1);
  const lastLines = tail.filter((entry) => entry.line <= (end?.line ?? 0) && hasWords(entry));
  if (end) selection.take([end], budget);

  const nearEnd = lastLines.at(-NEAR_END_LINES)?.line ?? 0;
  const [diagnoses, errors] = [ofRank(Rank.diagnosis), ofRank(Rank.error)];
  const isLast = ({ entries }: Report): boolean => (entries.at(-1)?.line ?? 0) >= nearEnd;
  // Of errors that a program may survive, the last is the likeliest cause. A compiler's first one is.
  const causes =
    diagnoses.length > 0 ? distinct(diagnoses) : [...errors.filter(isLast).reverse(), ...rarest(errors)];
  const [first, ...others] = causes;

  if (first) {
    showSome([first], 24, 0.45);
    if (diagnoses.length > 0) showSome(errors.filter(isLast).reverse(), 10, 0.2);
    showSome(summaries.slice(-4).reverse(), 0, 0.12);
    showSome(others.slice(0, 2), 12, 0.3);
    showSome(others, 0, 0.4);
    if (diagnoses.length > 0) showSome(rarest(errors).slice(0, 3), 0, 0.12);
    for (const report of others.slice(2, 8)) show(report, 8, budget * 0.85);
    for (const report of diagnoses) show(report, 0, budget * 0.9);
    const closing = lastLines.slice(-3).filter((entry) => isTelling(step, entry) && selection.isNew(entry));
    selection.take(
      closing.filter(({ body }) => !FRAME.test(body)).reverse(),
      Math.min(budget, selection.spent + 60),
    );
  } else {
    showSome([...summaries.slice(0, 1), ...summaries.slice(-3)], 6, 0.25);
    selection.take(lastLines.slice(-4).reverse(), selection.spent + budget * 0.15);
    const telling = lastLines.slice(-20).filter((entry) => isTelling(step, entry));
    selection.take(telling.reverse(), selection.spent + budget * 0.25);
    showSome(distinct(errors), 4, 0.15);
    showSome(rarest(ofRank(Rank.hint)).slice(0, 6), 5, 0.25);
    // With nothing worse in sight, warnings may be what a linter failed on.
    const warnings = distinct(ofRank(Rank.warning));
    if (step.hasFailed) showSome([...new Set([...warnings.slice(0, 3), ...warnings.slice(-3)])], 6, 0.4);
  }

  const chosen = [...selection.chosen.values()];
  const shown = chosen.filter(({ signal }) => (signal?.rank ?? 0) >= Rank.error).length;
  const lines = chosen
    .map(({ line, text }) => ({ line, text }))
    .sort((left, right) => left.line - right.line);
  return {
    lines: step.title ? [step.title, ...lines] : lines,
    omitted: step.errorLines - shown,
    spent: selection.spent,
  };
}
