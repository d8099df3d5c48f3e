import { quoted } from "../../core/errors.js";
import { foldersAbove } from "../../core/names.js";
import { hasWindowsSeparator, USE_SLASHES } from "../../core/path-patterns.js";
import type { Source } from "../../define/operation.js";
import { DIRECTORY, describeEntry, type Entries, type PathEntry } from "../common/entry.js";
import type { Change } from "./changes.js";
import { filesUnder } from "./folders.js";

/** The parent's tree, as far as a commit's changes meet it. */
export interface KnownTree {
  /** Absent in an empty repository. */
  commit?: string;
  entries: Entries;
  /** The paths that are deleted or moved away, which leaves them free for another file or a folder. */
  vacated: ReadonlySet<string>;
  /** Whether a problem may quote what is in the repository. */
  mayShow: boolean;
}

export function vacatedBy(changes: readonly Change[]): Set<string> {
  return new Set(changes.flatMap((change) => (change.delete ? change.path : (change.moveFrom ?? []))));
}

function fileAbove(path: string, entries: Entries): string | undefined {
  return foldersAbove(path).find((folder) => (entries.get(folder)?.mode ?? DIRECTORY) !== DIRECTORY);
}

/** Whether a file can be written at this path only after the commit's deletions. */
export function needsRoom(path: string, entries: Entries): boolean {
  return entries.get(path)?.mode === DIRECTORY || fileAbove(path, entries) !== undefined;
}

/** Why there is no file at this path to change, move or delete, if there is none. */
export function sourceProblem(path: string, { entries }: KnownTree): string | undefined {
  const entry = entries.get(path);
  if (!entry) return hasWindowsSeparator(path) ? USE_SLASHES : "does not exist";
  return entry.mode === DIRECTORY ? "is a directory; name each file in it" : undefined;
}

/** Why no new file can be put at this path, if none can. */
export async function destinationProblem(
  source: Source,
  path: string,
  { entries, vacated, mayShow }: KnownTree,
): Promise<string | undefined> {
  const entry = entries.get(path);
  if (!entry) {
    if (hasWindowsSeparator(path)) return USE_SLASHES;
    const above = fileAbove(path, entries);
    if (!above || vacated.has(above)) return undefined;
    return `lies under ${quoted(above, 200)}, which is ${describeEntry(entries.get(above) as PathEntry)}`;
  }
  if (entry.mode !== DIRECTORY)
    return vacated.has(path) ? undefined : "exists already, and a move replaces nothing";

  const occupied = "is a directory; to put a file in its place, delete or move each file in it";
  if (![...vacated].some((other) => other.startsWith(`${path}/`))) return occupied;
  const { names, isWhole } = await filesUnder(source, entry);
  const left = names.map((name) => `${path}/${name}`).find((inner) => !vacated.has(inner));
  if (left && mayShow) return `${occupied}, such as ${quoted(left, 200)}`;
  return left || !isWhole ? occupied : undefined;
}
