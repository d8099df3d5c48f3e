import { invalidInput, quoted } from "../../core/errors.js";
import { hasWrittenOutBreaks } from "../../core/written-out-breaks.js";
import type { Entries } from "../common/entry.js";
import { type Change, fieldOf, isNewContent } from "./changes.js";

const ON_A_MACHINE = /^(?:[A-Za-z]:|~)\//;

function nameProblem(path: string): string | undefined {
  if (ON_A_MACHINE.test(path)) return "is a path on a machine; give it from the repository's root";
  return path === path.trim() ? undefined : "starts or ends with white space; leave that out";
}

/** Minified code has written-out breaks too, but inside its strings, and so never at the very end. */
function isEscapedTwice(content = ""): boolean {
  return content.endsWith("\\n") && hasWrittenOutBreaks(content);
}

/** Git would store these as they are, and nobody means them. A file that has such a name already can be changed. */
export function refuseMistyped(changes: readonly Change[], entries: Entries): void {
  const problems = changes.flatMap((one, index) => {
    const isNew = (isNewContent(one) || one.moveFrom) && !entries.get(one.path);
    const problem = isNew && nameProblem(one.path);
    if (problem) return `${fieldOf(changes, index)}.path: ${quoted(one.path, 200)} ${problem}`;
    return isEscapedTwice(one.content)
      ? `${fieldOf(changes, index)}.content: has no line break but several written-out \\n; send real line breaks, or use base64 if they are meant`
      : [];
  });
  if (problems.length > 0) throw invalidInput(...problems);
}
