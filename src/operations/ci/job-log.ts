import type { Download } from "../../core/api.js";
import { route } from "../../core/route.js";
import type { Source } from "../../define/operation.js";
import type { Section } from "../../render/sections.js";
import type { RawStep } from "./raw.js";
import type { JobLog, LogExcerpt, LogLine } from "./types.js";
import { failedSteps } from "./verdict.js";

/** About the most tokens that one job's excerpt takes. */
export const EXCERPT_TOKENS = 1100;

export async function downloadLog({ api, repo }: Source, job: number, offset = 0): Promise<Download> {
  const { inParts } = await import("../../logs/parts.js");
  const path = route`/repos/${repo}/actions/jobs/${job}/logs`;
  return inParts((from) => api.download(path, { offset: from }), offset);
}

export async function readExcerpt(
  source: Source,
  job: number,
  steps: readonly RawStep[] | undefined,
  budget: number,
): Promise<LogExcerpt> {
  const windows = failedSteps(steps).map((step) => ({
    start: Date.parse(step.started_at ?? ""),
    end: Date.parse(step.completed_at ?? ""),
  }));
  const { excerptOf } = await import("../../logs/excerpt.js");
  return excerptOf(await downloadLog(source, job), windows, budget);
}

export function logSection(head: string, lines: readonly LogLine[]): Section {
  return { head, body: lines.map(({ line, text }) => `${line} ${text}`).join("\n"), kind: "code" };
}

/** Says how much of the log an excerpt leaves out, and how to read that. */
export function excerptHead({ lines, totalLines, omittedErrors }: JobLog): string {
  if (totalLines === 0) return "The log is empty.";
  if (lines.length >= totalLines) return `All ${totalLines} log lines:`;
  const errors = omittedErrors ? `error lines left out: ${omittedErrors}; ` : "";
  return `${lines.length} of ${totalLines} log lines (${errors}for more, ci.log with startLine or match):`;
}
