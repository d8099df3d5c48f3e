import type { Table } from "../../define/list.js";
import { identifier, line } from "../../render/line.js";
import { notice, type View } from "../../render/sections.js";
import { facts, shortSha } from "../common/format.js";
import { type RawProgress, type RawStep, resultOf } from "./raw.js";
import type { Check, CheckState, ChecksOutcome, ChecksVerdict } from "./types.js";

const STATE_OF_RESULT = new Map<string, CheckState>([
  ["success", "passing"],
  ["neutral", "skipped"],
  ["skipped", "skipped"],
  ...["queued", "in_progress", "pending", "waiting", "requested", "expected"].map(
    (word) => [word, "pending"] as const,
  ),
]);

/** A result that GitHub adds later counts as failing, never as passing. */
function stateOf(result: string): CheckState {
  return STATE_OF_RESULT.get(result) ?? "failing";
}

/** @param isPartial Some checks could not be read, so all that is certain is a failure. */
export function verdictOf(checks: readonly Check[], isPartial: boolean): ChecksVerdict {
  const states = checks.map(({ state }) => state);
  if (states.includes("failing")) return "failing";
  if (isPartial) return "unknown";
  if (states.includes("pending")) return "pending";
  return states.length > 0 ? "passing" : "none";
}

/** From the most pressing to the least. */
const STATES: readonly CheckState[] = ["failing", "pending", "passing", "skipped"];

export function mostPressingFirst(checks: readonly Check[]): Check[] {
  return STATES.flatMap((state) => checks.filter((check) => check.state === state));
}

export const CHECKS: Table<Check> = {
  columns: ["check", "result", "details"],
  cells: (check) => {
    const { name, result, summary, url, job, origin } = check;
    const link = job === undefined && url && identifier(url);
    return [
      name,
      result,
      facts(job !== undefined && `job ${job}`, summary, isOpen(check) && facts(origin, link)),
    ];
  },
};

/** It has failed or has yet to end. */
export function isOpen({ state }: Pick<Check, "state">): boolean {
  return state === "failing" || state === "pending";
}

export function countStates(checks: readonly Check[]): Record<CheckState, number> {
  const counts = { failing: 0, pending: 0, passing: 0, skipped: 0 };
  for (const { state } of checks) counts[state]++;
  return counts;
}

/** Such as `1 failing, 4 passing`. */
export function tallyOf(counts: Record<CheckState, number>): string {
  return STATES.flatMap((state) => (counts[state] > 0 ? `${counts[state]} ${state}` : [])).join(", ");
}

/** The verdict, the commit that it is of, and what explains it. */
export function verdictView({ sha, verdict, counts, notes = [] }: ChecksOutcome): View {
  const at = sha ? ` at ${shortSha(sha)}` : "";
  const tally = tallyOf(counts);
  return [
    verdict === "none" ? line`No checks${at}.` : line`${verdict}${at}${tally && `: ${tally}`}`,
    ...notes.map(notice),
  ];
}

export function progressOf(result: string): Pick<Check, "state" | "result"> {
  return { state: stateOf(result), result };
}

export function progressOfRaw(raw: RawProgress): Pick<Check, "state" | "result"> {
  return progressOf(resultOf(raw));
}

export function failedSteps(steps: readonly RawStep[] = []): RawStep[] {
  return steps.filter((step) => stateOf(resultOf(step)) === "failing");
}
