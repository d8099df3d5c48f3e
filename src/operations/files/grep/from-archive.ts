import { OversizedArchive, unpack } from "../../../archive/unpack.js";
import { hasCode } from "../../../core/errors.js";
import { baseName } from "../../../core/names.js";
import { route } from "../../../core/route.js";
import type { Source } from "../../../define/operation.js";
import { blobSha, toText } from "../../common/blob.js";
import type { TreeEntry } from "../types.js";
import { fromApi } from "./from-api.js";
import { type Archive, type Content, contentOf, keptFor } from "./kept.js";

/** A tar header and its padding, twice over for a long path. */
const HEADER_BYTES = 2048;
const SLACK_BYTES = 1024 * 1024;
/** Line endings can double a file's size, and UTF-16 too. */
const MOST_GROWTH = 2;
/** A binary file over the limit for one file is read up to this size, only to learn that it is binary. */
const MOST_SNIFFED_BYTES = 16 * 1024 * 1024;
const [LF, CR] = [10, 13];

export function totalSize(files: readonly TreeEntry[]): number {
  return files.reduce((total, { size = 0 }) => total + size, 0);
}

/** The bytes that git holds, if these are them or differ only by `eol=crlf`. */
async function verified(
  { checked }: Archive,
  bytes: Uint8Array,
  { path, sha, size }: TreeEntry,
): Promise<Uint8Array | undefined> {
  const stored =
    bytes.length === size ? bytes : bytes.filter((byte, at) => byte !== CR || bytes[at + 1] !== LF);
  if (stored.length !== size || (checked.get(path) !== sha && (await blobSha(stored)) !== sha))
    return undefined;
  checked.set(path, sha);
  return stored;
}

/**
 * Those of the `wanted` files that an archive holds exactly. It is not the tree: `export-ignore` leaves files out, and
 * `export-subst` and the like rewrite them.
 * @param chunks While it is being downloaded. One that was kept is read only as far as is needed.
 */
export async function* fromArchive(
  { limits }: Source,
  archive: Archive,
  wanted: readonly TreeEntry[],
  chunks?: AsyncIterable<Uint8Array>,
): AsyncGenerator<[TreeEntry, Content]> {
  const unseen = new Map(wanted.map((file) => [file.path, file]));
  const given = new Set<string>();
  const files = unpack(chunks ?? archive.chunks, {
    maxBytes: archive.maxBytes,
    maxFileBytes: Math.max(MOST_SNIFFED_BYTES, limits.maxFileBytes),
    isWanted: (path) => unseen.has(path),
  });
  for await (const { path, bytes } of files) {
    const file = unseen.get(path) as TreeEntry;
    unseen.delete(path);
    const stored = await verified(archive, bytes, file);
    if (stored) {
      given.add(file.sha);
      yield [file, contentOf(stored)];
    }
    if (!chunks && unseen.size === 0) break;
  }
  for (const { sha } of wanted) if (!given.has(sha)) archive.holds.delete(sha);
}

/** The archive cannot tell, since many projects leave their `.gitattributes` out of it. */
async function usesLfs(source: Source, commit: string, entries: readonly TreeEntry[]): Promise<boolean> {
  const files = entries.filter(({ type, path }) => type === "file" && baseName(path) === ".gitattributes");
  for await (const [, content] of fromApi(source, commit, files))
    if (typeof content === "object" && toText(content).includes("filter=lfs")) return true;
  return false;
}

/**
 * {@link fromArchive} while it downloads, after which it is kept.
 * @param entries The whole tree, which says how large the archive can be.
 */
export async function* fromNewArchive(
  source: Source,
  { commit, entries }: { commit: string; entries: readonly TreeEntry[] },
  wanted: readonly TreeEntry[],
): AsyncGenerator<[TreeEntry, Content]> {
  const archive: Archive = {
    commit,
    chunks: [],
    maxBytes: totalSize(entries) * MOST_GROWTH + entries.length * HEADER_BYTES + SLACK_BYTES,
    checked: new Map(),
    holds: new Set(entries.map(({ sha }) => sha)),
  };
  async function* download(): AsyncGenerator<Uint8Array> {
    const { chunks } = await source.api.download(route`/repos/${source.repo}/tarball/${commit}`);
    for await (const chunk of chunks) {
      archive.chunks.push(chunk);
      yield chunk;
    }
  }
  try {
    yield* fromArchive(source, archive, wanted, download());
  } catch (error) {
    // The API can make up for a download over `limits.maxResponseBytes`. So it can where an owner has the archive hold
    // LFS files in place of their pointers, which the tree does not count.
    if (!hasCode(error, "too_large")) throw error;
    if (error instanceof OversizedArchive && !(await usesLfs(source, commit, entries))) throw error;
    // It is kept empty, so that the next search does not download it again.
    archive.chunks = [];
    archive.holds.clear();
  }
  keptFor(source).setArchive(archive);
}
