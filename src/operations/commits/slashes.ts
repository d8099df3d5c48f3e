import { invalidInput, quoted } from "../../core/errors.js";
import { baseName, withoutFinalSlash } from "../../core/names.js";
import { DIRECTORY, describeEntry, type Entries } from "../common/entry.js";
import type { Change } from "./changes.js";

export function withoutSlashes(change: Change): Change {
  const { path, moveFrom } = change;
  return {
    ...change,
    path: withoutFinalSlash(path),
    ...(moveFrom && { moveFrom: withoutFinalSlash(moveFrom) }),
  };
}

/**
 * Reads final slashes as `git mv` does: the source must be a folder, and a file that is moved to `lib/` keeps its name.
 * @param entries Has each path without its slash.
 */
export function asSlashesMean(changes: readonly Change[], entries: Entries): Change[] {
  return changes.map((given, index) => {
    const change = withoutSlashes(given);
    const field = given.moveFrom ? "moveFrom" : "path";
    const source = change[field] as string;
    const entry = entries.get(source);
    const isSlashed = source !== given[field];
    if (entry && entry.mode !== DIRECTORY && isSlashed) {
      throw invalidInput(
        `changes[${index}].${field}: ${quoted(source, 200)} is ${describeEntry(entry)}; leave out the final slash`,
      );
    }
    if (!entry || isSlashed || change.path === given.path) return change;

    const inside = `${given.path}${baseName(source)}`;
    if (entry.mode !== DIRECTORY) return { ...change, path: inside };
    if (entries.get(change.path)?.mode !== DIRECTORY) return change;
    throw invalidInput(
      `changes[${index}].path: ${quoted(given.path, 200)} exists; give ${quoted(inside, 200)} to move the folder into it, or ${quoted(change.path, 200)} to move its files there`,
    );
  });
}
