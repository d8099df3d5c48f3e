import * as z from "zod";
import { GitHubError, hasCode, invalidInput, reword } from "../../core/errors.js";
import type { Chunk } from "../../core/sequence.js";
import { defineRead } from "../../define/define.js";
import { continued, documented, inRepo, optional, positive } from "../../define/fields.js";
import type { ReadContext } from "../../define/operation.js";
import type { LinePosition } from "../../logs/range.js";
import { notice } from "../../render/sections.js";
import { checkLines, inLines, type LineRange } from "../common/line-range.js";
import { compileMatcher, MATCH_HINT, MATCH_RULES, pattern } from "../common/matcher.js";
import { downloadLog, EXCERPT_TOKENS, excerptHead, logSection, readExcerpt } from "./job-log.js";
import { readJob } from "./runs.js";
import type { JobLog, LogLine } from "./types.js";

const OPEN_PAGE_LINES = 100;
const RANGE_PAGE_LINES = 500;

interface Query extends LineRange {
  job: number;
  match?: string;
}

function isExcerpt({ match, startLine, endLine }: Query): boolean {
  return (match ?? startLine ?? endLine) === undefined;
}

/** The first call reads the whole log for its totals. They travel in the cursor with a byte offset. */
async function readLines(query: Query, context: ReadContext): Promise<JobLog> {
  const { job, match, startLine = 1, endLine = Number.POSITIVE_INFINITY } = query;
  const matches = match === undefined ? undefined : await compileMatcher(match, context.signal);
  const limit = matches || query.endLine === undefined ? OPEN_PAGE_LINES : RANGE_PAGE_LINES;
  const { readRange } = await import("../../logs/range.js");
  let totals = { totalLines: 0, selected: 0 };
  const nameOf = (at: LinePosition | undefined): string | undefined =>
    at && [at.offset, at.line, at.index, totals.totalLines, totals.selected].join("-");

  async function* chunks(start: string | undefined): AsyncGenerator<Chunk<LogLine>> {
    let from = start;
    do {
      const [offset = 0, line = 1, index = 0, totalLines = 0, selected = 0] =
        from?.split("-").map(Number) ?? [];
      const count = from === undefined;
      const download = await downloadLog(context, job, offset);
      const range = await readRange(
        download,
        { offset, line, index },
        { startLine, endLine, matches, limit, count },
      );
      totals = count ? range : { totalLines, selected };
      // An empty chunk gives the first lines a position too. Without one, a page that ends among them would make the
      // next download the whole log again.
      if (count && range.first && context.limits.maxPages > 1) yield { items: [], next: nameOf(range.first) };
      from = nameOf(range.rest);
      yield { items: range.lines, next: from };
    } while (from !== undefined);
  }

  const { items, next } = await context.take({
    limit,
    reserve: 60,
    view: (line) => [logSection("", [line])],
    chunks,
  });
  const { totalLines, selected } = totals;
  if (startLine > Math.max(totalLines, 1))
    throw invalidInput(`startLine: the log has only ${totalLines} lines`);
  return { lines: items, totalLines, ...(matches && { matchCount: selected }), ...(next && { next }) };
}

async function explainMissingLog(error: unknown, context: ReadContext, job: number): Promise<never> {
  if (!hasCode(error, "not_found")) throw error;
  if ((await readJob(context, job)).status === "completed") {
    throw reword(error, `Job ${job} has no log: it has expired or was deleted, or the job never started.`);
  }
  throw new GitHubError("not_found", `Job ${job} has yet to end, and GitHub gives its log only then.`);
}

export const log = defineRead({
  description: "A job's log: the failure excerpt, or the lines in a range or that match.",
  brief: "",
  details:
    "Lines come without timestamps and colour codes. A later page downloads only its own part of the log.",
  input: () =>
    z.strictObject({
      ...inRepo(),
      job: documented(positive(), "The job's id."),
      match: optional(pattern(), `Only the lines that match. ${MATCH_RULES}`, MATCH_HINT),
      ...inLines(),
      ...continued(),
    }),
  presets: ["ci"],
  tokenScopes: "Actions: read",
  check: checkLines,
  permissions: { "workflow.read path+ref": "*" },
  async read(query, context): Promise<JobLog> {
    const { job } = query;
    const reading = isExcerpt(query)
      ? readExcerpt(context, job, (await readJob(context, job)).steps, EXCERPT_TOKENS)
      : readLines(query, context);
    return reading.catch((error) => explainMissingLog(error, context, job));
  },
  render(found, query) {
    const matching = found.matchCount === undefined ? "" : `, ${found.matchCount} matching`;
    const head = isExcerpt(query) ? excerptHead(found) : `${found.totalLines} log lines${matching}`;
    return [logSection(head, found.lines), notice(found.incomplete)];
  },
});
