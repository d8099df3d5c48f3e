import { GitHubError, withLanded } from "../core/errors.js";
import type { Session } from "../transport/connection.js";
import type { Tally } from "./bound-session.js";
import { toGitHubError } from "./call.js";

/** The error of a write that failed, with the steps that landed. A stray error after a request has left is no refusal. */
export function sendingError(thrown: unknown, session: Session, landed: string[]): GitHubError {
  let error = toGitHubError(thrown);
  if (error !== thrown && session.writesSent > 0) {
    const message = `${error.message} Check whether the write landed before you repeat it.`;
    error = new GitHubError("outcome_unknown", message);
  }
  return landed.length > 0 ? withLanded(error, landed) : error;
}

/** Whether a failed write surely changed nothing. An empty `landed` says that its one lost request left no trace. */
export function hadNoEffect({ accepted, lost }: Tally, { code, landed }: GitHubError): boolean {
  if (accepted > 0 || code === "outcome_unknown" || landed?.length) return false;
  return lost === 0 || (lost === 1 && landed !== undefined);
}
