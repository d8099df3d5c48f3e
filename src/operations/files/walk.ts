import { route } from "../../core/route.js";
import type { Chunk } from "../../core/sequence.js";
import type { Source } from "../../define/operation.js";
import { type RawEntry, wholeFoldersIn } from "./truncated.js";
import type { TreeEntry } from "./types.js";

interface RawTree {
  sha: string;
  truncated?: boolean;
  tree: RawEntry[];
}

interface Folder {
  /** With its final slash, or empty for the root. */
  path: string;
  /** What GitHub is asked for. */
  name: string;
  /** Its position among its siblings, and that of each folder above it. */
  trail: number[];
}

const TYPES: Record<string, TreeEntry["type"]> = { tree: "directory", commit: "submodule" };

function entriesOf({ path: folder }: Pick<Folder, "path">, { tree }: RawTree): TreeEntry[] {
  return tree.map(({ path, mode, type: kind, sha, size }) => {
    const type = TYPES[kind] ?? (mode === "120000" ? "symlink" : "file");
    return type === "file" ? { path: folder + path, type, sha, size } : { path: folder + path, type, sha };
  });
}

function readTree({ api, repo }: Source, name: string, recursive?: 1): Promise<RawTree> {
  return api.get(route`/repos/${repo}/git/trees/${name}`, {
    query: { recursive },
    shape: { tree: ["path"] },
  });
}

/** As much of a commit's tree as GitHub gives in one answer. */
export async function listAtOnce(source: Source, ref: string): Promise<TreeEntry[]> {
  return entriesOf({ path: "" }, await readTree(source, ref, 1));
}

interface Walk {
  ref: string;
  /** The folder to list, or empty for the root. */
  path: string;
  /** An earlier chunk's `next`. */
  from?: string;
  /** For a caller that wants only some paths: whether a folder, with its final slash, can hold any. */
  enters?(folder: string): boolean;
}

interface Subtrees extends Chunk<TreeEntry> {
  /** The folders that later chunks will list. */
  unlisted: string[];
  /** GitHub could not list the tree in one answer. */
  isPiecemeal?: boolean;
}

/** A caller that wants only some paths drops most of what it gets, so its chunks hold this many subtrees. */
const SUBTREES_WHEN_FILTERED = 20;
const SUBTREES_AT_ONCE = 5;

/** Everything under a folder: in one chunk, or subtree by subtree where GitHub truncates it. */
export async function* walkTree(source: Source, { ref, path, from, enters }: Walk): AsyncGenerator<Subtrees> {
  const pending: Folder[] = [{ path: path && `${path}/`, name: path ? `${ref}:${path}` : ref, trail: [] }];
  const begun = new Map<Folder, Promise<RawTree>>();
  let version: string | undefined;
  let isPiecemeal = false;

  async function list({ name, trail }: Folder, recursive?: 1): Promise<RawTree> {
    const raw = await readTree(source, name, recursive);
    if (trail.length === 0) version = raw.sha;
    return raw;
  }

  async function open(folder: Folder, skipped: number): Promise<RawTree> {
    isPiecemeal = true;
    const raw = await list(folder);
    const children = entriesOf(folder, raw)
      .filter(({ type }) => type === "directory")
      .map((child, index) => ({ path: `${child.path}/`, name: child.sha, trail: [...folder.trail, index] }));
    for (const child of children.slice(skipped).reverse())
      if (enters?.(child.path) ?? true) pending.push(child);
    return raw;
  }

  /** Lists the folder by itself, with as many of its first subfolders as the truncated answer holds whole. */
  async function openTruncated(folder: Folder, deep: RawTree): Promise<RawTree> {
    const others = pending.length;
    const raw = await open(folder, 0);
    const entriesUnder = wholeFoldersIn(deep.tree);
    const tree = [...raw.tree];
    for (; pending.length > others; pending.pop()) {
      const { path, name: sha } = pending.at(-1) as Folder;
      const entries = await entriesUnder({ path: path.slice(folder.path.length, -1), sha });
      if (!entries) break;
      for (const entry of entries) tree.push(entry);
    }
    return { ...raw, tree };
  }

  /** Lists the next folder, and begins on as many as `ahead` in all. */
  async function listNext(ahead: number): Promise<[Folder, RawTree]> {
    for (const folder of pending.slice(-ahead).filter((one) => !begun.has(one))) {
      const listing = list(folder, 1);
      // A failure is thrown when the folder is awaited, and must not count as unhandled until then.
      listing.catch(() => undefined);
      begun.set(folder, listing);
    }
    const folder = pending.pop() as Folder;
    const deep = await (begun.get(folder) as Promise<RawTree>);
    begun.delete(folder);
    return [folder, deep.truncated ? await openTruncated(folder, deep) : deep];
  }

  for (const position of from?.split("-") ?? []) {
    const folder = pending.pop();
    if (folder) await open(folder, Number(position));
  }
  // The cursor points past the end of a tree that has shrunk, which its version will show.
  if (pending.length === 0) yield { items: [], version, unlisted: [] };

  while (pending.length > 0) {
    const listed: [Folder, RawTree][] = [];
    for (let left = enters ? SUBTREES_WHEN_FILTERED : 1; left > 0 && pending.length > 0; left--) {
      listed.push(await listNext(Math.min(left, SUBTREES_AT_ONCE)));
    }
    const isCut = listed.some(([, raw]) => raw.truncated);
    yield {
      items: ([] as TreeEntry[]).concat(...listed.map(([folder, raw]) => entriesOf(folder, raw))),
      next: pending.at(-1)?.trail.join("-"),
      version,
      incomplete: isCut ? "One directory has more entries than GitHub will list." : undefined,
      unlisted: pending.map((folder) => folder.path).reverse(),
      isPiecemeal,
    };
  }
}
