import { isFromRunner, type LogEntry, rankOf } from "./entry.js";
import { innermostFrames, withoutFrames } from "./frames.js";
import { isDiffLine, isRoutine, namesFile, type Report, type ScannedOutput } from "./reports.js";
import { BLANKET_MARK, FRAME, isPass, QUOTED_SOURCE, Rank, TROUBLE } from "./signals.js";

/** Says nothing new: the link between two tracebacks, the second header of a diff, a row of a table of figures. */
const FILLER =
  /^E$|^(?:During handling of the|The) above exception|^index \w+\.\.\w|^--- a\/|(?:\| +[\d.]+%? +){3}/;
/** Advice that a build tool gives after every failure. */
const STOCK_ADVICE =
  /^\* Try:$|^> (?:Run with --|Get more help at)|A complete log of this run|To see the full stack trace|Re-run Maven|For more information about th|\[Help 1\] http/;
const MOST_UNDER_HEADING = 3;
const MARKED_SOURCE = /^>+ *\d/;

/** Rules, carets and brackets say nothing without the layout around them. */
export function hasWords({ body }: LogEntry): boolean {
  return (
    /[\p{L}\p{N}]/u.test(body.replace(BLANKET_MARK, "").replace(QUOTED_SOURCE, "")) &&
    !FILLER.test(body) &&
    !STOCK_ADVICE.test(body)
  );
}

/** Whether a line near an error could be part of it. */
export function isInformative(scanned: ScannedOutput, entry: LogEntry): boolean {
  return hasWords(entry) && !isPass(entry.body) && !isRoutine(scanned, entry);
}

/** Where a tool marks the line at fault among those it quotes, that one is enough. */
function withoutQuotedNeighbours(entries: readonly LogEntry[]): LogEntry[] {
  const isMarked = (entry: LogEntry, index: number): boolean =>
    MARKED_SOURCE.test(entry.body) || /^[|│] *\^+$/.test(entries[index + 1]?.body ?? "");
  if (!entries.some(isMarked)) return [...entries];
  return entries.filter((entry, index) => !/^\d+ *[|│]/.test(entry.body) || isMarked(entry, index));
}

/** Of what a diff left unchanged, the line above a change is enough to place it. */
function withoutUnchanged(entries: readonly LogEntry[]): LogEntry[] {
  return entries.filter(
    ({ quoted, body }, index) =>
      quoted !== "unchanged" || FRAME.test(body) || /^[-+]/.test(entries[index + 1]?.body ?? ""),
  );
}

/** A test that is tried again prints the same failure again. */
function withoutRepeats(entries: readonly LogEntry[]): LogEntry[] {
  return entries.filter((entry) => entry.quoted || entries.find(({ body }) => body === entry.body) === entry);
}

/** Whether a line signals trouble by its own words, and not only by a mark that its neighbours have too. */
function standsOut({ signal, body }: LogEntry): boolean {
  return signal !== undefined && (!BLANKET_MARK.test(body) || TROUBLE.test(body.replace(BLANKET_MARK, "")));
}

/** What stands under a head that only announces an error, such as `ERROR` or `These files failed:`. */
function underHeading({ head, entries }: Report): LogEntry[] {
  if (!/^\W*\w+\W*$|:$/.test(head.body) || head.body.startsWith("Traceback")) return [];
  return entries
    .slice(1)
    .filter((entry) => hasWords(entry) && !FRAME.test(entry.body))
    .slice(0, MOST_UNDER_HEADING);
}

/** The lines that say what a report is about: its first and its last strong signals. */
export function gistOf(report: Report): LogEntry[] {
  const { head, entries, before } = report;
  const strong = withoutRepeats(entries).filter(
    (entry) => entry !== head && standsOut(entry) && rankOf(entry) >= Rank.error,
  );
  const file =
    (/^(?:##\[error\] *)?\d+:\d+ /.test(head.body) ||
      (head.signal?.rank === Rank.warning && head.indent > 0)) &&
    before.findLast(namesFile);
  const rest = strong.length > 2 ? [strong[0], strong.at(-1)] : strong;
  return [
    file,
    head.signal?.role === "place" && before.at(-1),
    head,
    ...rest,
    ...underHeading(report),
  ].filter((entry): entry is LogEntry => Boolean(entry));
}

/** The most telling lines of a report, best first: the nearer to a signal, the better. */
export function reportLines(scanned: ScannedOutput, report: Report): LogEntry[] {
  const { head } = report;
  const startsItself = head.signal?.role === "title" && !isFromRunner(head);
  const lastRoutine = report.before.findLastIndex(
    (entry) => hasWords(entry) && !isInformative(scanned, entry),
  );
  const before = report.before.filter((entry, index) => {
    // A test's own messages can come just above its verdict.
    if (entry.signal || startsItself)
      return entry.signal?.rank === Rank.hint && (entry.indent > head.indent || /^\S+:\d+:/.test(entry.body));
    // Python places a syntax error above its message, with no traceback.
    return entry.body.startsWith('File "') || (index > lastRoutine && !FRAME.test(entry.body));
  });

  const after: LogEntry[] = [];
  for (const entry of withoutRepeats(
    withoutFrames(withoutQuotedNeighbours(withoutUnchanged(report.entries))),
  )) {
    const isTied =
      entry.signal ||
      (head.body.endsWith(":") && entry === report.entries[1]) ||
      entry.indent > head.indent ||
      FRAME.test(entry.body) ||
      entry.shape === head.shape;
    if (
      isTied ||
      QUOTED_SOURCE.test(entry.body) ||
      isDiffLine(report, entry) ||
      isInformative(scanned, entry)
    )
      after.push(entry);
  }

  const lines = [...before, ...after].filter(hasWords);
  const signals = lines.flatMap((entry, index) => (standsOut(entry) || entry === head ? [index] : []));
  const distanceOf = (entry: LogEntry, index: number): number =>
    FRAME.test(entry.body) || entry.quoted || /^(?:>|[-+] )/.test(entry.body)
      ? 2
      : Math.min(...signals.map((at) => (index >= at ? index - at : (at - index) * 2.5)));
  // A long run of removed lines must not crowd out all that replaced them.
  const added = lines.find((entry) => /^\+(?!\+\+)/.test(entry.body) && isDiffLine(report, entry));
  const nearest = lines
    .map((entry, index) => ({ entry, distance: entry === added ? 2 : distanceOf(entry, index) }))
    .sort((left, right) => left.distance - right.distance);
  const frames = innermostFrames(report.entries).filter(hasWords);
  return [...new Set([...gistOf(report), ...frames, ...nearest.map(({ entry }) => entry)])];
}
