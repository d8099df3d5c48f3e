import { shortSha } from "../shared/format.js";
import type { Check, CheckState } from "./check-types.js";
import type { CommitChecks } from "./types.js";

/** From the most pressing to the least. */
export const STATES: readonly CheckState[] = ["failing", "pending", "passing", "skipped"];

export function countStates(checks: readonly Check[]): Record<CheckState, number> {
  const counts = { failing: 0, pending: 0, passing: 0, skipped: 0 };
  for (const { state } of checks) counts[state]++;
  return counts;
}

export function verdictLine({
  sha,
  verdict,
  counts,
}: Pick<CommitChecks, "sha" | "verdict" | "counts">): string {
  const at = sha ? ` at ${shortSha(sha)}` : "";
  if (verdict === "none") return `No checks${at}: there is no CI, or it has yet to start.`;
  const tally = STATES.flatMap((state) => (counts[state] > 0 ? `${counts[state]} ${state}` : []));
  return `${verdict}${at}${tally.length > 0 ? `: ${tally.join(", ")}` : ""}`;
}
