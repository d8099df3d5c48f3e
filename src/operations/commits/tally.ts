import { plural } from "../common/format.js";
import type { CommitPayload } from "./payload.js";
import type { Resolved } from "./resolve.js";
import type { CreatedCommit } from "./types.js";

/** What a caller cannot tell from its input: a folder's move is of many files, and `all` matches any number of times. */
export function tallyOf(changed: readonly Resolved[]): CommitPayload["tally"] {
  const moves = changed.filter(({ from }) => from !== undefined).length;
  const replacements = changed.reduce((sum, one) => sum + (one.replacements ?? 0), 0);
  const hasAll = changed.some(({ change }) => change.edits?.some(({ all }) => all));
  return { ...(moves > 0 && { moves }), ...(hasAll && { replacements }) };
}

/** Such as `6 files (1 move, 5 replacements)`. */
export function committedFiles({ paths, moves, replacements }: CreatedCommit): string {
  const counts = [moves && plural(moves, "move"), replacements && plural(replacements, "replacement")].filter(
    Boolean,
  );
  return plural(paths.length, "file") + (counts.length > 0 ? ` (${counts.join(", ")})` : "");
}
