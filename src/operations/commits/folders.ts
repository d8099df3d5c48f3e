import { invalidInput, quoted } from "../../core/errors.js";
import { route } from "../../core/route.js";
import type { Source } from "../../define/operation.js";
import { DIRECTORY, type Entries, type PathEntry } from "../common/entry.js";
import { type Change, MAX_CHANGES } from "./changes.js";

interface RawTree {
  truncated: boolean;
  tree: { path: string; type: string }[];
}

/** The files under a folder, by their paths inside it. */
export async function filesUnder(
  { api, repo }: Source,
  { oid }: PathEntry,
): Promise<{ names: string[]; isWhole: boolean }> {
  const { tree, truncated } = await api.get<RawTree>(route`/repos/${repo}/git/trees/${oid}`, {
    query: { recursive: 1 },
    shape: "tree",
  });
  return { names: tree.filter(({ type }) => type !== "tree").map(({ path }) => path), isWhole: !truncated };
}

function tooMany(): Error {
  return invalidInput(
    `changes: the folders hold over the limit of ${MAX_CHANGES} files; move their parts in several commits`,
  );
}

/**
 * Puts a move of each file in place of each move of a folder. A change that names one of those files, by its old or
 * its new path, has the last word on it. Undefined if no folder is moved.
 */
export async function withFoldersMoved(
  source: Source,
  changes: readonly Change[],
  entries: Entries,
): Promise<Change[] | undefined> {
  const movedFolder = ({ moveFrom = "" }: Change): PathEntry | undefined =>
    entries.get(moveFrom)?.mode === DIRECTORY ? entries.get(moveFrom) : undefined;
  const given = changes.map((change, givenAt): Change => ({ ...change, givenAt }));
  // The deepest first, so that a folder inside another goes where its own move says.
  const moves = given
    .filter(movedFolder)
    .sort((one, other) => (other.moveFrom?.length ?? 0) - (one.moveFrom?.length ?? 0));
  if (moves.length === 0) return undefined;

  const files = given.filter((change) => !movedFolder(change));
  const byPath = new Map(files.map((change) => [change.path, change]));
  const taken = new Set(files.map(({ path, moveFrom, delete: isDeleted }) => (isDeleted ? path : moveFrom)));
  for (const move of moves) {
    const { path: to, moveFrom: from, givenAt } = move;
    if (move.edits || move.content || move.base64 || move.executable || move.lineEndings) {
      throw invalidInput(
        `changes[${givenAt}].moveFrom: ${quoted(from ?? "", 200)} is a directory, which can only be moved; give each changed file in it a change of its own, by its new path`,
      );
    }
    const { names, isWhole } = await filesUnder(source, movedFolder(move) as PathEntry);
    if (!isWhole) throw tooMany();
    for (const name of names) {
      const [path, moveFrom] = [`${to}/${name}`, `${from}/${name}`];
      if (taken.has(moveFrom)) continue;
      taken.add(moveFrom);
      const own = byPath.get(path);
      if (own && !own.moveFrom && !own.delete) own.moveFrom = moveFrom;
      else files.push({ path, moveFrom, givenAt });
    }
    if (files.length > MAX_CHANGES) throw tooMany();
  }
  return files;
}
