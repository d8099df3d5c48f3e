import type { CheckState, ChecksVerdict } from "./check-types.js";

const STATES = new Map<string, CheckState>([
  ["success", "passing"],
  ["neutral", "skipped"],
  ["skipped", "skipped"],
  ...["queued", "in_progress", "pending", "waiting", "requested", "expected"].map(
    (word) => [word, "pending"] as const,
  ),
]);

/** A result that GitHub adds later counts as failing, never as passing. */
export function stateOf(result: string): CheckState {
  return STATES.get(result) ?? "failing";
}

/** @param isPartial Some checks could not be read, so all that is certain is a failure. */
export function verdictOf(states: readonly CheckState[], isPartial: boolean): ChecksVerdict {
  if (states.includes("failing")) return "failing";
  if (isPartial) return "unknown";
  if (states.includes("pending")) return "pending";
  return states.length > 0 ? "passing" : "none";
}
