import { GitHubError, messageOf } from "../core/errors.js";
import { isRecord } from "../core/values.js";
import { readAnswer } from "../pipeline/hook.js";
import type { ApprovalAnswer } from "../pipeline/types.js";
import { describeError } from "../tools/explain-error.js";

/** All that a framework gets of a result. */
export interface Reply {
  success: boolean;
  output: string;
}

/**
 * Reads the value with which a host resumes a pause: what a hook may answer, or the same with `approved` in place of
 * `outcome`. Anything unknown is a no. A pause grants nothing lasting.
 */
export function readResume(value: unknown): ApprovalAnswer {
  if (!isRecord(value))
    return { outcome: value === true || value === "allowed-once" ? "allowed-once" : "rejected" };
  if (value.approved === undefined) return readAnswer(value);
  const { approved, reason, input, by } = value;
  const said = approved === true ? "allowed-once" : "rejected";
  return readAnswer({ outcome: said, reason, input, by });
}

/** Turns a throw, from the store or from a hand-made tool, into text for the model. */
export function failed(error: unknown): Reply {
  const output = error instanceof GitHubError ? describeError(error) : `Error: ${messageOf(error)}`;
  return { success: false, output };
}

export function editGoesFurther(): GitHubError {
  return new GitHubError(
    "approval_rejected",
    "The user's edit needs a permission or brings a warning that they were not shown, so nothing was sent. Make a new call.",
  );
}

export function noSavedPlan(): GitHubError {
  return new GitHubError(
    "permission_denied",
    'No plan was saved for this call, or it expired, so its approval cannot be checked. Nothing was sent. To resume in another client or process, the host must give both a shared `store`, or pass the adapter option `resume: "stateless"`.',
  );
}

export function edited(): GitHubError {
  return new GitHubError(
    "stale",
    "The input changed after approval was asked for, so nothing was sent. Make a new call.",
  );
}

export function unanswered(): GitHubError {
  return new GitHubError(
    "permission_denied",
    "This call was paused for approval and has not been approved, so nothing was sent. Stop, and tell the user.",
  );
}

export function ambiguous(advice: string): GitHubError {
  return new GitHubError(
    "permission_denied",
    `The approval may have been meant for another call, so nothing was sent. ${advice}`,
  );
}

export function ranLongAgo(): GitHubError {
  return new GitHubError(
    "outcome_unknown",
    "This call already ran before the pause, and its outcome is no longer kept. Check whether it took effect before you repeat it.",
  );
}

export function stillRunning(): GitHubError {
  return new GitHubError(
    "outcome_unknown",
    "This approval was already used, and no outcome was recorded. Check whether the call took effect.",
  );
}

export function unanswerable(cause: unknown): GitHubError {
  const reason = messageOf(cause).slice(0, 200);
  return new GitHubError(
    "approval_rejected",
    `No answer came from the user (${reason}), so nothing was sent.`,
  );
}
