import { type GitHubError, inVocabulary } from "../core/errors.js";
import type { Vocabulary } from "../core/wording.js";
import { showInvisible } from "../render/invisible.js";

export function describeError({ code, message }: { code: string; message: string }): string {
  // A message can quote GitHub or a file, and so can hold what others hid there.
  return `Error (${code}): ${showInvisible(message)}`;
}

/**
 * An error as a tool prints it, but with the names that an interface of your own has for fields and operations.
 * @example
 * explainError(error, { field: (path) => `--${path.join(".")}`, operation: (name) => name });
 */
export function explainError(error: GitHubError, names: Vocabulary): string {
  return describeError(inVocabulary(error, names) as GitHubError);
}
