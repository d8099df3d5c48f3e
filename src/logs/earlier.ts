import { isFromRunner } from "./entry.js";
import { Rank } from "./signals.js";
import type { StepOutput } from "./step-output.js";

/** The shell gives a pipe the exit code of its last command, and a script can drop one on purpose. */
export const HIDES_EXIT_CODE =
  /\| *(?:tail|head|tee|grep|sed|awk|cat|ts|xc\w+)\b|\|\| *(?:true|:|echo|exit 0)|\bset \+e/;
/** How a step complains of what an earlier one should have made. */
const MISSING =
  /no such file|not found|no files|ENOENT|(?:can ?not|can't|could ?n[o']t|unable to|failed to) (?:find|open|stat|access|read|locate|connect)|does ?n[o']t exist|\bmissing\b|no module named|connection refused|(?:not|n't|never|no \w+) (?:built|generated|produced|created|found)/i;
/** A step that says no more than this has hardly explained itself. */
const FEW_LINES = 6;
const LAST_LINES = 15;

/** How strongly a step that exited 0 seems to have failed all the same, from 0 to 3. */
export function suspicionOf({ reports, tail, hidesExitCode }: StepOutput): number {
  const nearEnd = tail.at(-LAST_LINES)?.line ?? 0;
  const closing = reports.filter(({ entries }) => (entries.at(-1)?.line ?? 0) >= nearEnd);
  const hasVerdict = closing.some(({ rank }) => rank === Rank.summary);
  const hasCause =
    closing.some(({ rank }) => rank === Rank.error) ||
    reports.some(({ rank, form }) => rank === Rank.diagnosis && form !== "note");
  const signs = [hasVerdict, hasCause, hidesExitCode].filter(Boolean).length;
  return signs === 1 && hidesExitCode && closing.every(({ rank }) => rank < Rank.hint) ? 0 : signs;
}

/** Whether the cause of a step's failure may lie in an earlier step that exited 0. */
export function mayFollowFrom(failed: StepOutput, earlier: StepOutput): boolean {
  const missesSomething = failed.tail.slice(-LAST_LINES).some(({ body }) => MISSING.test(body));
  if (missesSomething) return true;
  const hasOwnCause = failed.reports.some(({ rank, head }) => rank === Rank.diagnosis && !isFromRunner(head));
  const suspicion = suspicionOf(earlier);
  return suspicion === 3 || (suspicion === 2 && (!hasOwnCause || failed.tail.length <= FEW_LINES));
}
