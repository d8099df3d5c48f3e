import { type Attributes, attributeFilesFor } from "../../core/git-attributes.js";
import { lazy, lazyPer } from "../../core/lazy.js";
import type { ReadContext } from "../../define/operation.js";
import { foldData } from "../../diff/data.js";
import { parsePatch } from "../../diff/hunks.js";
import { machineMade } from "../../diff/machine-made.js";
import { needs } from "../../permissions/needs.js";
import type { FileDiff } from "../types.js";
import { attributeFilesOf, readAttributes } from "./attributes.js";
import { unlessShortcutFails } from "./shortcut.js";

/** A shorter patch costs little more than the line that would stand for it. */
const LEAST_FOLDED = 200;
/** One query looks in no more folders than this. */
const MOST_FOLDERS = 100;
/** These decide what is folded and what runs, so they are always worth reading. */
const NEVER_FOLDED = /(?:^|\/)\.gitattributes$|^\.github\//;

type AttributesOf = (path: string) => Attributes;

/** A commit's attributes never change, so the later pages of a diff need not ask again. */
const recent = lazy(async () => new (await import("lru-cache")).LRUCache<string, AttributesOf>({ max: 20 }));

/** What {@link prepareFolding} has read for a call, by commit.*/
const askedAheadBy = lazyPer<ReadContext, Map<string, { paths: Set<string>; attributes?: AttributesOf }>>(
  () => new Map(),
);

function pathsOf({ path, previousPath }: FileDiff): string[] {
  return previousPath ? [path, previousPath] : [path];
}

/** The paths of the largest patches, as far as one query reaches. */
function pathsToAskAbout(files: readonly FileDiff[]): string[] {
  const folders = new Set<string>();
  return files
    .toSorted((one, other) => (other.patch?.length ?? 0) - (one.patch?.length ?? 0))
    .flatMap(pathsOf)
    .filter((path) => {
      for (const file of attributeFilesFor(path)) folders.add(file);
      return folders.size <= MOST_FOLDERS;
    });
}

/** Without the attributes a diff is only longer, so a failure is no error. */
async function attributesAt(
  context: ReadContext,
  commit: string | undefined,
  paths: string[],
): Promise<AttributesOf | undefined> {
  if (!commit || paths.length === 0 || !context.admit(needs.contents(context.repo))) return undefined;
  const key = JSON.stringify([context.api.host.restUrl, context.repo.fullName, commit, paths]);
  const ahead = askedAheadBy(context).get(commit);
  const wasAsked = paths.every((path) => ahead?.paths.has(path));
  const known = context.continued ? (await recent()).get(key) : wasAsked && ahead?.attributes;
  const attributes = known || (await readAttributes(context, commit, paths).catch(unlessShortcutFails));
  (await recent()).set(key, attributes);
  return attributes;
}

/** Asks now what {@link markFolded} may ask about these paths, so that the query can share a request with others. */
export async function prepareFolding(context: ReadContext, base: string, paths: string[]): Promise<void> {
  if (!context.forModel || context.continued || attributeFilesOf(paths).length > MOST_FOLDERS) return;
  const attributes = await attributesAt(context, base, paths);
  askedAheadBy(context).set(base, { paths: new Set(paths), attributes });
}

function whyFolded(file: FileDiff, attributesOf: AttributesOf | undefined): FileDiff["folded"] {
  if (file.status === "removed") return "deleted";
  const change = { lines: file.lines ?? [], isNew: file.status === "added" };
  // Moving a file into vendor/ must not fold what was done to it.
  const kinds = pathsOf(file).map((path) => machineMade(path, change, attributesOf?.(path)));
  if (kinds.every(Boolean)) return kinds[0];
  return foldData(parsePatch(file.patch ?? "")) && "data";
}

/**
 * Marks what a tool shows only in short.
 * @param base The commit whose `.gitattributes` count. It lies before the change, so a change cannot fold its own files.
 */
export async function markFolded(
  context: ReadContext,
  files: FileDiff[],
  base: string | undefined,
  isAskedFor: (file: FileDiff) => boolean,
): Promise<FileDiff[]> {
  if (!context.forModel) return files;
  const foldable = new Set(
    files.filter(
      (file) =>
        (file.patch?.length ?? 0) >= LEAST_FOLDED && !isAskedFor(file) && !NEVER_FOLDED.test(file.path),
    ),
  );
  const kept = [...foldable].filter(({ status }) => status !== "removed");
  const attributesOf = await attributesAt(context, base, pathsToAskAbout(kept));
  return files.map((file) => {
    const folded = foldable.has(file) && whyFolded(file, attributesOf);
    return folded ? { ...file, folded } : file;
  });
}
