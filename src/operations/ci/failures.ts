import * as z from "zod";
import type { Chunk } from "../../core/sequence.js";
import { defineRead } from "../../define/define.js";
import { continued, countGiven, optional, positive } from "../../define/fields.js";
import { identifier, type Line, line } from "../../render/line.js";
import { withholdHidden } from "../../render/prose.js";
import { notice, type View } from "../../render/sections.js";
import { facts, listed } from "../common/format.js";
import { explainFailure } from "./explain-failure.js";
import { ON_COMMIT_TOKEN, onAttempt, onCommit } from "./fields.js";
import { sortFailures, surveyTarget } from "./find-failures.js";
import { toCheck } from "./findings.js";
import { EXCERPT_TOKENS, excerptHead, logSection } from "./job-log.js";
import { toChecksOutcome } from "./judge.js";
import { attemptNote } from "./runs.js";
import type { Check, CheckFailure, CiFailures } from "./types.js";
import { verdictView } from "./verdict.js";

/** Also the most logs that one call downloads. */
const PAGE_FAILURES = 5;
const MOST_NAMED = 10;
const MAX_REPORT_CHARS = 1500;
const MAX_ANNOTATION_CHARS = 400;
/** What differs between two jobs of a matrix that fail alike: durations, versions, addresses and process ids. */
const INCIDENTAL =
  /\b\d+(?:\.\d+)* ?m?s\b|(?<=[a-z/-])\d+(?:\.\d+)+|\b0x[\da-f]+|\(\d{4,}\)|\d{4}-\d\d-\d\dT[\d_:.]+/g;

const ON_BASE = { failing: "fails on the base branch too", passing: "passes on the base branch" };

function causeOf({ log, failedSteps }: CheckFailure): string | undefined {
  return log && JSON.stringify([failedSteps, log.lines.map(({ text }) => text.replace(INCIDENTAL, ""))]);
}

function markRepeats(failures: CheckFailure[]): CheckFailure[] {
  const causes = failures.map(causeOf);
  return failures.map((failure, index) => {
    const first = causes.indexOf(causes[index]);
    return failure.log && first < index ? { ...failure, sameAs: failures[first]?.job } : failure;
  });
}

function cut(text: string, maxChars: number): string {
  return text.length > maxChars ? `${text.slice(0, maxChars)}… (cut; the rest is at the link)` : text;
}

function failureView(failure: CheckFailure): View {
  const { name, result, job, run, attempt, failedSteps, summary, url, log, sameAs, report, annotations } =
    failure;
  const about = facts(
    result,
    job !== undefined && `job ${job}`,
    run !== undefined && sameAs === undefined && `run ${run}`,
    attemptNote(attempt),
    failure.origin,
    failure.onBase && ON_BASE[failure.onBase],
    sameAs === undefined ? listed("step", failedSteps) : `same errors as job ${sameAs}`,
  );
  const notes = annotations?.map(({ path, line, message }) => {
    // Actions files what concerns the whole job under this folder.
    return `${path === ".github" ? "" : `${path}:${line} `}${cut(message, MAX_ANNOTATION_CHARS)}`;
  });
  return [
    line`## ${name}: ${about}`,
    facts(summary && line`summary: ${summary}`, (!log || notes) && url && identifier(url)),
    // Withheld before it is cut, since half of a hidden thing would no longer look hidden.
    report && { body: cut(withholdHidden(report).text, MAX_REPORT_CHARS), kind: "prose" },
    notes && { head: "Annotations:", body: notes.join("\n"), kind: "snippet" },
    log && sameAs === undefined && logSection(excerptHead(log), log.lines),
    notice(facts(failure.incomplete, log?.incomplete)),
  ];
}

function named(label: string, checks: readonly Check[]): Line | undefined {
  const names = checks.slice(0, MOST_NAMED).map(({ name, job }) => (job ? `${name} [job ${job}]` : name));
  return listed(
    label,
    checks.length > names.length ? [...names, `and ${checks.length - names.length} more`] : names,
  );
}

export const failures = defineRead({
  description: "Why CI failed for a pr, ref or run (default: latest failed): jobs, steps and log lines.",
  brief: "with log lines; default latest",
  details: `With no target it takes the repository's latest failed run. Each log is searched whole, and its lines are numbered for \`ci.log\`. A page holds up to ${PAGE_FAILURES} failures. Checks outside Actions give their summary and link.`,
  input: () =>
    z.strictObject({
      ...onCommit(),
      run: optional(positive(), "A workflow run's id."),
      ...onAttempt(),
      ...continued(),
    }),
  presets: ["ci"],
  tokenScopes: ON_COMMIT_TOKEN,
  check: (input, invalid) => [
    ...(countGiven(["pr", "ref", "run"], input, invalid) > 1
      ? ["pr, ref, run: give at most one of these"]
      : []),
    ...(input.attempt && countGiven(["run"], input, invalid) === 0 ? ["attempt: give the run too"] : []),
  ],
  permissions: { "workflow.read path+ref": "*" },
  async read(target, context): Promise<CiFailures> {
    const survey = await surveyTarget(context, target);
    const { failed, cancelled } = sortFailures(survey.findings);
    const budget = failed.filter(({ job }) => job).length > 2 ? EXCERPT_TOKENS * 0.6 : EXCERPT_TOKENS;
    const version = failed.map(({ job, name }) => job ?? name).join();
    const indexOfFailure = new Map<CheckFailure | undefined, number>();

    async function* chunks(from: string | undefined): AsyncGenerator<Chunk<CheckFailure>> {
      for (let start = Number(from ?? 0); start === 0 || start < failed.length; start += PAGE_FAILURES) {
        const end = start + PAGE_FAILURES;
        const reading = failed.slice(start, end).map((finding) => explainFailure(context, finding, budget));
        const items = markRepeats(await Promise.all(reading));
        for (const [index, item] of items.entries()) indexOfFailure.set(item, start + index);
        yield { items, version, total: failed.length, next: end < failed.length ? String(end) : undefined };
      }
    }

    const { items, ...page } = await context.take({
      limit: PAGE_FAILURES,
      reserve: 200 + survey.notes.join("[note] ").length,
      view: failureView,
      chunks,
    });
    return {
      ...toChecksOutcome(survey),
      failures: items,
      remaining: failed.slice((indexOfFailure.get(items.at(-1)) ?? failed.length) + 1).map(toCheck),
      cancelled: cancelled.map(toCheck),
      missing: survey.findings.filter(({ result }) => result === "expected").map(toCheck),
      ...page,
    };
  },
  render: (found, _, page) => [
    ...verdictView(found),
    named("Required, and not reported", found.missing),
    found.verdict === "pending" && line`Nothing has failed so far.`,
    ...found.failures.flatMap(failureView),
    !page.continued && named("Cancelled beside a failure", found.cancelled),
    named("Also failed, on later pages", found.remaining),
    notice(found.incomplete),
  ],
});
