import { tellingOutput } from "./captured.js";
import type { NumberedLine } from "./clean.js";
import { isFromAnother, isFromRunner, type LogEntry, likeness, rankOf } from "./entry.js";
import { withoutFrames } from "./frames.js";
import { FORMS, isRoutine, type Report } from "./reports.js";
import { GIST, LogSelection } from "./selection.js";
import { FRAME, isPass, Rank } from "./signals.js";
import type { StepOutput } from "./step-output.js";
import { isSilent } from "./steps.js";
import { hasWords, isInformative } from "./trim.js";

/** A report this near the step's end is likely what ended it. */
const NEAR_END_LINES = 12;
/** The same bound when lines without words are counted too. */
const NEAR_END_AT_MOST = 30;
/** What a step prints this often, it also prints when it passes. */
const COMMON_COUNT = 3;
/** Errors that may have been survived are a guess, and a long list of guesses helps nobody. */
const MOST_GUESSES = 5;
const MOST_ODD_LINES = 10;
/** The runner's words for a step that did not end by itself. */
const CUT_SHORT = /^##\[error\].*(?:was cancell?ed|has timed out|exit code 1(?:24|37|43)\b)/;
/** So many ungraded notes may be a tool's routine, and must not stand in for the cause. */
const CROWD_OF_NOTES = 8;
/** The share of the budget up to which the last lines are added, by how much is known without them. */
const FILLED = { found: 0.4, guessed: 0.46, unknown: 0.7 };
const MOST_ROUTINE_LINES = 3;

/** The first of the reports that read alike. */
function distinct(reports: readonly Report[]): Report[] {
  return reports.filter((report) => reports.find(({ alike }) => alike === report.alike) === report);
}

/** What a report says went wrong, without the test's name and the values. */
function reasonOf({ head, entries }: Report): string {
  const message = entries.find((entry) => entry !== head && rankOf(entry) >= Rank.hint) ?? head;
  return likeness(message.body.replace(/^\S+[:(]\d\S* /, "").replace(/(["'`‘]).*?["'`’]/g, "_"));
}

/** The first for each reason. Many tests fail for one, and must not crowd out the test that has another. */
function varied(reports: readonly Report[]): Report[] {
  const reasons = reports.map(reasonOf);
  return reports.filter((_, index) => reasons.indexOf(reasons[index] ?? "") === index);
}

/** The reports that are not a part of the step's routine, the latest first. */
function rare(reports: readonly Report[]): Report[] {
  return distinct(reports)
    .filter(({ alike }) => alike.count < COMMON_COUNT)
    .reverse();
}

function unusualFirst(step: StepOutput, reports: readonly Report[]): Report[] {
  return [...new Set([...reports.filter(({ head }) => !isRoutine(step, head)), ...reports])];
}

/** A failed test's name does not say why, nor does a script's own "the check failed". */
function isTheCause({ head, form, entries }: Report): boolean {
  if (isFromRunner(head)) return entries.some(({ body }) => /\d,\d|:\d/.test(body));
  return form !== "name";
}

/** The lines before the runner's error, the nearest first, without passed tests and with little of the routine. */
function closingLines(step: StepOutput, lastLines: readonly LogEntry[], cause?: Report): LogEntry[] {
  // An error that was tried again has the rank of a warning.
  const harmless = step.reports.filter(
    ({ rank, head }) => rank === Rank.warning && (cause || head.signal?.rank === Rank.error),
  );
  const harmlessLines = new Set(harmless.flatMap(({ entries }) => entries.map(({ line }) => line)));
  const counts = new Map<string, number>();
  return withoutFrames(lastLines)
    .reverse()
    .filter((entry) => {
      if (isPass(entry.body) || entry.quoted === "unchanged" || harmlessLines.has(entry.line)) return false;
      if (cause && (isFromAnother(cause.head, entry) || entry.signal?.rank === Rank.warning)) return false;
      // A hint or a warning may be routine too, but a rarer word in a routine line is worth a look.
      const kind = isRoutine(step, entry) ? entry.shape + (entry.signal?.rank ?? "") : likeness(entry.body);
      counts.set(kind, (counts.get(kind) ?? 0) + 1);
      return (counts.get(kind) ?? 0) <= MOST_ROUTINE_LINES;
    });
}

/** For a step in which no tool named a cause: its last words, then ever weaker signs of trouble. */
function addCircumstances(selection: LogSelection, lastLines: readonly LogEntry[]): void {
  const { step } = selection;
  const summaries = selection.ofRank(Rank.summary);
  selection.addLines(lastLines.slice(-4).reverse(), 0.12);
  selection.addReports([...summaries.slice(0, 1), ...summaries.slice(-3)], 6, 0.15);
  const telling = lastLines.slice(-20).filter((entry) => isInformative(step, entry));
  selection.addLines(telling.reverse(), 0.2);
  const errors = selection.ofRank(Rank.error);
  selection.addReports([...rare(errors).slice(0, 2), ...distinct(errors).slice(-1)], 8, 0.15);
  selection.addReports(unusualFirst(step, rare(selection.ofRank(Rank.hint))).slice(0, 6), 4, 0.2);
  const odd = step.novel.filter(
    (entry) => isInformative(step, entry) && entry.line <= (lastLines.at(-1)?.line ?? 0),
  );
  if (selection.ofRank(Rank.diagnosis).length === 0)
    selection.addLines(odd.slice(-MOST_ODD_LINES).reverse(), 0.2);
  // With nothing worse in sight, warnings may be what a linter failed on.
  const warnings = distinct(selection.ofRank(Rank.warning));
  const hasFindings = selection.ofRank(Rank.diagnosis).some(({ head }) => !isFromRunner(head));
  if (step.hasFailed && !hasFindings)
    selection.addReports([...warnings.slice(0, 3), ...warnings.slice(-5)], 6, 0.45);
}

/** Chooses the lines of a step that say why it failed, within about `budget` tokens. */
export function selectLogLines(
  step: StepOutput,
  budget: number,
): { lines: NumberedLine[]; omitted: number; spent: number } {
  const selection = new LogSelection(step, budget);
  const end = step.tail.findLast(({ body }) => body.startsWith("##[error]")) ?? step.tail.at(-1);
  const lastLines = step.tail.filter((entry) => entry.line <= (end?.line ?? 0) && hasWords(entry));
  const nearEnd = Math.max(
    lastLines.at(-NEAR_END_LINES)?.line ?? 0,
    step.tail.at(-NEAR_END_AT_MOST)?.line ?? 0,
  );
  const [diagnoses, errors] = [selection.ofRank(Rank.diagnosis), selection.ofRank(Rank.error)];
  const notes = diagnoses.filter(({ form }) => form === "note");
  const crowd = notes.length >= CROWD_OF_NOTES ? notes : [];
  const clear = diagnoses.filter((report) => !crowd.includes(report));
  const byForm = FORMS.map((form) => distinct(clear).filter((report) => report.form === form));
  const findings = byForm.flatMap((reports) => [...new Set([...varied(reports), ...reports])]);
  const isCutShort = CUT_SHORT.test(end?.body ?? "");
  // Once something else explains the failure, errors of a kind that the step kept printing are noise.
  const mayMatter = ({ head }: Report): boolean =>
    (findings.length === 0 && !isCutShort) || !isRoutine(step, head);
  // Of errors that a program may survive, the last is the likeliest cause. Of a tool's findings, the first is.
  const lastErrors = errors
    .filter(({ head, entries }) => head.line <= (end?.line ?? 0) && (entries.at(-1)?.line ?? 0) >= nearEnd)
    .reverse()
    .filter((report, index) => index === 0 || mayMatter(report));
  const guesses = unusualFirst(step, rare(errors).filter(mayMatter)).slice(
    0,
    lastErrors.length > 1 ? undefined : MOST_GUESSES,
  );
  const causes = findings.length > 0 ? findings : [...new Set([...lastErrors, ...guesses])];

  selection.addLines(end ? [end] : [], 1);
  // What hung, or used up the memory, is whatever ran last.
  if (isCutShort) selection.addLines(lastLines.slice(-4).reverse(), 0.15);
  selection.addReports(causes.slice(0, 1), findings.length > 0 ? 24 : 18, 0.4);
  selection.addReports(lastErrors, 10, 0.2);
  const outputs = findings.filter((report) => report.outputs.length > 0).slice(0, 2);
  for (const output of outputs.flatMap((report) => report.outputs.toReversed()))
    selection.addLines(tellingOutput(output.filter(hasWords)), 0.12);
  if (step.failsOnWarnings && !findings.some(isTheCause))
    selection.addReports(distinct(selection.ofRank(Rank.warning)), 4, 0.35);
  selection.addReports(selection.ofRank(Rank.summary).slice(-4).reverse(), GIST, 0.1);
  selection.addReports(varied(causes).slice(1, 3), findings.length > 0 ? 12 : 6, 0.25);
  selection.addReports(causes, GIST, findings.length > 0 ? 0.4 : 0.15);
  selection.addReports(guesses.slice(0, 3), GIST, 0.1);

  const isFound = findings.some(isTheCause);
  // The notes next to the verdict are likelier to be its reason, but a linter's first finding is where to start.
  const notesShown = [...crowd.slice(-2), ...unusualFirst(step, distinct(crowd))];
  selection.addReports(notesShown, 3, isFound ? 0.1 : 0.3);

  if (isFound || lastErrors.length > 0) {
    selection.addReports(varied(findings).slice(3, 8), 8, 0.2);
    selection.addReports(clear, GIST, 0.2);
    // A script's verdict after the last error need not use the word.
    const verdicts = rare(selection.ofRank(Rank.hint)).filter(
      ({ head }) => head.line >= nearEnd && !isRoutine(step, head),
    );
    if (findings.length === 0) selection.addReports(verdicts.slice(0, 2), GIST, 0.1);
    const closing = lastLines
      .slice(-3)
      .filter((entry) => isInformative(step, entry) && selection.isNew(entry) && !FRAME.test(entry.body));
    selection.addLines(closing.reverse(), 0.05);
  } else {
    addCircumstances(selection, lastLines);
  }

  if (isSilent(step)) selection.addLines(step.script, 0.25);
  const known = isFound || crowd.length > 0 ? "found" : lastErrors.length > 0 ? "guessed" : "unknown";
  selection.fill(closingLines(step, lastLines, findings.find(isTheCause)), FILLED[known]);

  const chosen = [...selection.chosen.values()].sort((left, right) => left.line - right.line);
  const lines = chosen.map(({ line, text }) => ({ line, text }));
  return {
    lines: step.title ? [step.title, ...lines] : lines,
    omitted: step.errorLines - chosen.filter((entry) => rankOf(entry) >= Rank.error).length,
    spent: selection.spent,
  };
}
