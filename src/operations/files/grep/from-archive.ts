import { OversizedArchive, unpack } from "../../../archive/unpack.js";
import { hasCode } from "../../../core/errors.js";
import { route } from "../../../core/route.js";
import type { Source } from "../../../define/operation.js";
import { blobSha, toText } from "../../common/blob.js";
import type { TreeEntry } from "../types.js";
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
  let usesLfs = false;
  const isAttributes = (path: string): boolean => path.endsWith(".gitattributes");
  const files = unpack(chunks ?? archive.chunks, {
    maxBytes: archive.maxBytes,
    maxFileBytes: Math.max(MOST_SNIFFED_BYTES, limits.maxFileBytes),
    isWanted: (path) => unseen.has(path) || isAttributes(path),
  });
  try {
    for await (const { path, bytes } of files) {
      const file = unseen.get(path);
      unseen.delete(path);
      usesLfs ||= isAttributes(path) && toText(bytes).includes("filter=lfs");
      const stored = file && (await verified(archive, bytes, file));
      if (file && stored) {
        given.add(file.sha);
        yield [file, contentOf(stored)];
      }
      if (!chunks && unseen.size === 0) break;
    }
  } catch (error) {
    // The API can make up for a download over `limits.maxResponseBytes`. So it can where an owner has the archive hold
    // LFS files in place of their pointers, which the tree does not count.
    if (!hasCode(error, "too_large") || (error instanceof OversizedArchive && !usesLfs)) throw error;
    archive.chunks = [];
    archive.holds.clear();
  }
  for (const { sha } of wanted) if (!given.has(sha)) archive.holds.delete(sha);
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
  yield* fromArchive(source, archive, wanted, download());
  keptFor(source).setArchive(archive);
}
