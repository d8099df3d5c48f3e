import { LRUCache } from "lru-cache";
import type { Host } from "../../../core/api.js";
import { lazy } from "../../../core/lazy.js";
import type { Source } from "../../../define/operation.js";

/** A file's bytes, or why they are not text. */
export type Content = Uint8Array | "binary" | "utf-16";

/** A commit's archive as it was downloaded, at about a quarter of the size of its files. */
export interface Archive {
  commit: string;
  chunks: Uint8Array[];
  /** The most that it may unpack to. */
  maxBytes: number;
  /** The SHAs of the commit's files, less those that it turned out not to hold exactly. */
  holds: Set<string>;
  /** The SHA that each path was found to have, which a later search need not work out again. */
  checked: Map<string, string>;
}

const MOST_KEPT_BYTES = 64 * 1024 * 1024;
/** What an entry costs beside its content. */
const ENTRY_BYTES = 300;

/** One bound for the whole process, since a server may make a client for each request. */
const entries = lazy(() => new LRUCache<string, Content | Archive>({ maxSize: MOST_KEPT_BYTES }));

/** Each client has a `Host` of its own, which keeps its entries apart from those of other clients. */
const clients = new WeakMap<Host, number>();
let clientsSeen = 0;

export interface Kept {
  get(sha: string): Content | undefined;
  set(sha: string, content: Content): void;
  /** The latest one of this repository. */
  archive(): Archive | undefined;
  setArchive(archive: Archive): void;
}

/**
 * What earlier searches fetched, by the SHA of each file, so that another commit costs only the files that differ.
 * The SHAs come from a tree that GitHub has just served or confirmed, so a token that lost access gets nothing.
 */
export function keptFor({ api, repo }: Source): Kept {
  if (!clients.has(api.host)) clients.set(api.host, ++clientsSeen);
  const prefix = `${clients.get(api.host)} ${repo.fullName.toLowerCase()} `;
  return {
    get: (sha) => entries().get(prefix + sha) as Content | undefined,
    set: (sha, content) => void entries().set(prefix + sha, content, { size: content.length + ENTRY_BYTES }),
    archive: () => entries().get(prefix) as Archive | undefined,
    setArchive(archive) {
      const size = archive.chunks.reduce(
        (sum, { length }) => sum + length,
        (archive.holds.size + 1) * ENTRY_BYTES,
      );
      entries().set(prefix, archive, { size });
    },
  };
}

/** As git tells binary from text. */
export function contentOf(bytes: Uint8Array): Content {
  if (!bytes.subarray(0, 8000).includes(0)) return bytes;
  return (bytes[0] === 0xff && bytes[1] === 0xfe) || (bytes[0] === 0xfe && bytes[1] === 0xff)
    ? "utf-16"
    : "binary";
}
