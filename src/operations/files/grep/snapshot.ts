import { GitHubError, quoted } from "../../../core/errors.js";
import { isFullSha } from "../../../core/names.js";
import type { Source } from "../../../define/operation.js";
import { getCommit } from "../../common/rest-entries.js";
import { unlessShortcutFails } from "../../common/shortcut.js";
import { foldersForPaths } from "../glob.js";
import type { TreeEntry } from "../types.js";
import { walkTree } from "../walk.js";
import { FILES_IN_A_QUERY, fromApi } from "./from-api.js";
import { fromArchive, fromNewArchive, totalSize } from "./from-archive.js";
import { type Content, keptFor } from "./kept.js";

/** A commit's tree, as far as a search needs it. */
export interface Snapshot {
  commit: string;
  entries: TreeEntry[];
  /** GitHub listed it all in one answer. A larger tree is too large for its archive as well. */
  isWhole: boolean;
  /** Folders that the page limit kept from being listed. */
  unlisted: string[];
  incomplete?: string;
}

/** Up to this size, the whole archive comes about as quickly as a few files, and makes every later search free. */
const SMALL_ARCHIVE_BYTES = 16 * 1024 * 1024;
const FOLDERS_NAMED = 12;

/** Up to this size, files are also kept unpacked, where searching them is several times quicker. */
const MOST_UNPACKED_BYTES = 24 * 1024 * 1024;

function tooLarge({ repo, limits }: Source, entries: readonly TreeEntry[]): GitHubError {
  const folders = entries.filter(({ type, path }) => type === "directory" && !path.includes("/"));
  const named = folders.slice(0, FOLDERS_NAMED).map(({ path }) => quoted(path));
  return new GitHubError(
    "too_large",
    `${repo.fullName} is too large to search whole (limits.maxArchiveBytes is ${limits.maxArchiveBytes}), so nothing was searched. Give paths that hold up to ${limits.maxPages * FILES_IN_A_QUERY} files.${named.length > 0 ? ` Its folders include ${named.join(", ")}.` : ""}`,
  );
}

function hasArchive({ limits }: Source, { isWhole, entries }: Snapshot): boolean {
  return isWhole && totalSize(entries) <= limits.maxArchiveBytes;
}

/** Whether a search of it downloads little, and keeps all of that unpacked. */
export function isKeptWhole(source: Source, snapshot: Snapshot): boolean {
  return hasArchive(source, snapshot) && totalSize(snapshot.entries) <= SMALL_ARCHIVE_BYTES;
}

/** For the tree of an annotated tag, GitHub is not known to give the commit's SHA. */
function mayBeTag(name: string): boolean {
  return name !== "HEAD" && !isFullSha(name) && !name.startsWith("refs/heads/");
}

export async function readSnapshot(
  source: Source,
  name: string,
  paths?: readonly string[],
): Promise<Snapshot> {
  const { maxPages } = source.limits;
  const ref = (mayBeTag(name) && (await getCommit(source, name))?.oid) || name;
  const snapshot: Snapshot = { commit: ref, entries: [], isWhole: true, unlisted: [] };
  let pages = 0;
  for await (const chunk of walkTree(source, { ref, path: "", enters: foldersForPaths(paths ?? []) })) {
    // Asked for a commit's tree, GitHub answers with the commit's SHA.
    snapshot.commit = chunk.version ?? ref;
    snapshot.entries = snapshot.entries.concat(chunk.items);
    snapshot.isWhole &&= !chunk.isPiecemeal;
    snapshot.unlisted = chunk.unlisted;
    snapshot.incomplete ??= chunk.incomplete;
    const isTooMany = snapshot.entries.length > maxPages * FILES_IN_A_QUERY;
    if (!paths && isTooMany && !hasArchive(source, snapshot)) throw tooLarge(source, snapshot.entries);
    if (++pages >= maxPages) break;
  }
  return snapshot;
}

/** Whether the name still stands for that commit. It repeats a request of {@link readSnapshot}, so a yes costs no quota. */
export async function isCurrent(source: Source, { commit }: Snapshot, name: string): Promise<boolean> {
  if (isFullSha(name) && name !== commit) return false;
  const current = mayBeTag(name)
    ? getCommit(source, name).then((found) => found?.oid)
    : readSnapshot(source, name, []).then((found) => found.commit);
  return (await current.catch(unlessShortcutFails)) === commit;
}

/** The contents of these files, in any order, each from the cheapest place. What is out of reach is left out. */
export async function* contentsOf(
  source: Source,
  snapshot: Snapshot,
  wanted: readonly TreeEntry[],
): AsyncGenerator<[TreeEntry, Content]> {
  const { commit, entries } = snapshot;
  const kept = keptFor(source);
  const fits = ({ size = 0 }: TreeEntry): boolean => size <= source.limits.maxFileBytes;
  const missing = new Set<TreeEntry>();
  for (const file of wanted) {
    const content = file.size === 0 ? new Uint8Array() : kept.get(file.sha);
    if (content) yield [file, content];
    else missing.add(file);
  }

  const needed = (): TreeEntry[] => [...missing].filter(fits);
  const files = entries.filter(({ type }) => type === "file");

  /** Passes on those that are still missing. With `keepsText`, it also keeps them all unpacked. */
  async function* delivered(
    found: AsyncIterable<[TreeEntry, Content]>,
    keepsText: boolean,
  ): AsyncGenerator<[TreeEntry, Content]> {
    for await (const [file, content] of found) {
      const isText = typeof content !== "string";
      if (isText && !fits(file)) continue;
      if (keepsText || !isText) kept.set(file.sha, content);
      if (missing.delete(file)) yield [file, content];
    }
  }
  const isSmall = (some: readonly TreeEntry[]): boolean =>
    totalSize(some.filter(fits)) <= MOST_UNPACKED_BYTES;

  // The kept archive may be of another commit, which still has most of these files.
  const archive = kept.archive();
  const held = [...missing].filter(({ sha }) => archive?.holds.has(sha));
  if (archive && held.some(fits)) yield* delivered(fromArchive(source, archive, held), isSmall(held));

  const isFew = needed().length <= FILES_IN_A_QUERY && totalSize(needed()) < totalSize(files) / 4;
  const isWorthDownloading = !isFew || (!archive && totalSize(files) <= SMALL_ARCHIVE_BYTES);
  if (
    needed().length > 0 &&
    archive?.commit !== commit &&
    hasArchive(source, snapshot) &&
    isWorthDownloading
  ) {
    const taken = isSmall(files) ? files : [...missing];
    yield* delivered(fromNewArchive(source, snapshot, taken), isSmall(taken));
  }
  yield* delivered(fromApi(source, commit, needed()), true);
}
