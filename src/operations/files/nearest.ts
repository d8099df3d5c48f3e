import { hasCode, quoted } from "../../core/errors.js";
import { baseName, folderOf } from "../../core/names.js";
import type { Context, Source } from "../../define/operation.js";
import type { FileContent, TreeEntry } from "./types.js";
import { listAtOnce } from "./walk.js";

/** Letters added or dropped. A wrong letter counts twice, and so do two swapped ones. */
const MOST_EDITS = 4;

const stemOf = (path: string): string => path.replace(/(?<=[^/])\.\w+$/, "");

function editsBetween(
  { diffChars }: typeof import("diff"),
  one: string,
  other: string,
  most: number,
): number {
  const changes =
    Math.abs(one.length - other.length) <= most && diffChars(one, other, { maxEditLength: most });
  if (!changes) return Number.POSITIVE_INFINITY;
  return changes.reduce((sum, { added, removed, value }) => sum + (added || removed ? value.length : 0), 0);
}

/** What a path that is not there most likely means: another case, extension or folder, or a slip of the hand. */
export async function nearestPath(
  missing: string,
  entries: readonly TreeEntry[],
): Promise<string | undefined> {
  const differ = await import("diff");
  const wanted = missing.toLowerCase().replaceAll("\\", "/");
  const [name, stem, folders] = [baseName(wanted), stemOf(wanted), wanted.split("/")];
  const mostEdits = Math.min(MOST_EDITS, Math.floor(baseName(stem).length / 2));

  function distanceTo(path: string): number {
    if (path === wanted) return 0;
    if (stemOf(path) === stem) return 0.5;
    if (baseName(path) === name) {
      const parts = path.split("/");
      const shared = parts.filter((part) => folders.includes(part)).length;
      // From 1 to 3, by how much of the path it shares, so that a slip of a letter or two can come out nearer.
      return 3 - (2 * shared) / Math.max(parts.length, folders.length);
    }
    const isSibling = folderOf(path) === folderOf(wanted);
    return isSibling ? editsBetween(differ, name, baseName(path), mostEdits) : Number.POSITIVE_INFINITY;
  }

  let best: { path?: string; distance: number } = { distance: Number.POSITIVE_INFINITY };
  for (const { path } of entries) {
    const distance = path === missing ? Number.POSITIVE_INFINITY : distanceTo(path.toLowerCase());
    if (distance < best.distance) best = { path, distance };
  }
  return best.path;
}

/** To follow the word that a path was not found. */
export function nearestHint(nearest: string | undefined): string {
  return nearest ? ` Did you mean ${quoted(nearest, 200)}?` : "";
}

/** A hint is not worth failing for. */
function entriesForHints(source: Source, ref: string | undefined): Promise<TreeEntry[]> {
  return listAtOnce(source, ref ?? "HEAD").catch((error: unknown) => {
    if (hasCode(error, "aborted")) throw error;
    return [];
  });
}

/**
 * {@link nearestHint} for a path, if nothing is there. It takes a request, so only a model gets it: a program often asks
 * only whether a file exists.
 */
export async function lookUpHint(context: Context, ref: string | undefined, path: string): Promise<string> {
  const entries = context.forModel ? await entriesForHints(context, ref) : [];
  const isMissing = entries.length > 0 && !entries.some((entry) => entry.path === path);
  return isMissing ? nearestHint(await nearestPath(path, entries)) : "";
}

/** Gives each missing file its `nearest`, on the terms of {@link lookUpHint}. */
export async function withNearest(
  context: Context,
  ref: string | undefined,
  files: FileContent[],
): Promise<FileContent[]> {
  if (!context.forModel || !files.some(({ type }) => type === "missing")) return files;
  const entries = await entriesForHints(context, ref);
  return Promise.all(
    files.map(async (file) => {
      const nearest = file.type === "missing" && (await nearestPath(file.path, entries));
      return nearest ? { ...file, nearest } : file;
    }),
  );
}
