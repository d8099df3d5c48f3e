import { type DiffLine, linesOf } from "../../diff/hunks.js";
import { type Allowance, makePatch } from "../../diff/patches.js";
import { type AtEachCommit, replay } from "../../diff/replay.js";
import { splitLines } from "../common/text.js";
import type { FileDiff, FileStatus } from "../types.js";
import type { Version } from "./file-versions.js";

export interface Compared {
  /** Absent if the author changed nothing. */
  file?: FileDiff;
  /** The file was changed on both sides, in ways that do not combine. */
  hasConflict?: boolean;
  /** The mode that the author has given it meanwhile. */
  newMode?: number;
}

type Names = Pick<FileDiff, "path" | "previousPath">;

function statusOf({ previousPath }: Names, wasThere: boolean, isThere: boolean): FileStatus {
  if (wasThere && isThere) return previousPath ? "renamed" : "modified";
  return isThere ? "added" : "removed";
}

/**
 * What the author did to one file, apart from what the base did to it. Undefined if its lines cannot be compared.
 * @param names With `previousPath` only if the author renamed it meanwhile.
 */
export async function compareFile(
  names: Names,
  { oldBase, oldHead, newBase, newHead }: AtEachCommit<Version | undefined>,
  time: Allowance,
): Promise<Compared | undefined> {
  const isBaseSame = oldBase?.id === newBase?.id;
  // If at most one side changed the file, or both alike, a rebase merges no lines and leaves `expected`.
  const needsNoMerge = isBaseSame || oldBase?.id === oldHead?.id || oldHead?.id === newBase?.id;
  const expected = isBaseSame ? oldHead : newBase;
  const status = statusOf(names, Boolean(expected), Boolean(newHead));
  const withoutLines: FileDiff = { ...names, status, additions: 0, deletions: 0, omitted: "no-text" };
  if (needsNoMerge && expected?.id === newHead?.id) return status === "renamed" ? { file: withoutLines } : {};

  const texts = await Promise.all(
    [oldBase, oldHead, newBase, newHead].map((version) => version?.text() ?? ""),
  );
  if (texts.includes(undefined)) return undefined;
  const linesAt = (index: number): string[] => splitLines(texts[index] ?? "");
  const replayed = await replay(
    { oldBase: linesAt(0), oldHead: linesAt(1), newBase: linesAt(2), newHead: linesAt(3) },
    time,
  );
  const made =
    replayed && (await makePatch(replayed.lines.map(({ text }) => text).join(""), texts[3] ?? "", time));
  if (!replayed || !made) return undefined;

  const { hasConflict } = replayed;
  const expectedMode = oldHead?.mode === oldBase?.mode ? newBase?.mode : oldHead?.mode;
  const newMode = expectedMode === undefined || expectedMode === newHead?.mode ? undefined : newHead?.mode;
  if (made.patch === "")
    return {
      hasConflict,
      newMode,
      ...((needsNoMerge || newMode || status === "renamed") && { file: withoutLines }),
    };
  // A comment on the LEFT is placed by the base's numbers, and a line that the pull request once added has none.
  const lines = linesOf(made.patch).map(({ oldLine = 0, ...line }): DiffLine => {
    const baseLine = replayed.lines[oldLine - 1]?.baseLine;
    return baseLine === undefined ? line : { ...line, oldLine: baseLine };
  });
  const wasThere = needsNoMerge ? Boolean(expected) : replayed.lines.length > 0;
  return {
    file: { ...names, status: statusOf(names, wasThere, Boolean(newHead)), ...made, lines },
    hasConflict,
    newMode,
  };
}
