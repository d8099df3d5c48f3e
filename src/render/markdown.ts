import { backtickRuns } from "./gfm/inlines.js";
import { replaceInvisibleRuns, showInvisible, spellCharacter } from "./invisible.js";

const LINE_BREAK = /\r\n|[\n\v\f\r\u0085\u2028\u2029]/g;

/**
 * Someone else's text that GitHub shows as it was typed, such as a commit message: only invisible characters
 * can hide in it. Each run of them becomes `[hidden]`.
 */
export function plainText(text: string): string {
  return replaceInvisibleRuns(text, () => "[hidden]");
}

/** Someone else's title, label or subject, as {@link plainText} for use inside one of our lines. */
export function inline(text: string): string {
  return plainText(text.replace(LINE_BREAK, " "));
}

/** A path, branch or other identifier on one line, with invisible characters, breaks and tabs spelled out. */
export function literal(text: string): string {
  return showInvisible(text).replace(/[\t\n\r]/g, spellCharacter);
}

/** A table row, from cells that went through {@link inline} or {@link literal}. */
export function row(cells: readonly (string | number)[]): string {
  return `| ${cells.map((cell) => escapePipes(String(cell))).join(" | ")} |`.toWellFormed();
}

function escapePipes(cell: string): string {
  if (!cell.includes("|")) return cell;
  // Backslashes just before a pipe are doubled, or the last would cancel the pipe's escape.
  return cell.replace(/\\+\|?|\|/g, (run) => (run.endsWith("|") ? `${run.slice(0, -1)}\\${run}` : run));
}

/** The two lines that start a table. */
export function tableHead(columns: readonly string[]): string {
  return `${row(columns)}\n|${"-|".repeat(columns.length)}`;
}

/** Wraps text in a code fence that it cannot close. Exactly `text` lies between the two fence lines. */
export function codeBlock(text: string, info = ""): string {
  let length = 3;
  for (const [run] of text.matchAll(/`{3,}/g)) length = Math.max(length, run.length + 1);
  const marker = "`".repeat(length);
  return `${marker}${literal(info).replaceAll("`", "")}\n${text}\n${marker}`.toWellFormed();
}

/** For Markdown that a person reads: {@link literal} text in a code span that it cannot close. */
export function codeSpan(text: string): string {
  const content = literal(text) || " ";
  const runs = backtickRuns(content);
  let length = 1;
  while (runs.has(length)) length++;
  const marker = "`".repeat(length);
  // Markdown strips one space from each end, unless there is nothing but spaces.
  const padding = /^[` ]|[` ]$/.test(content) && /[^ ]/.test(content) ? " " : "";
  return marker + padding + content + padding + marker;
}
