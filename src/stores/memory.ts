import type { LRUCache } from "lru-cache";
import { GitHubError, invalidInput } from "../core/errors.js";
import { MIB } from "../core/limits.js";
import { unknownKeys } from "../core/problems.js";
import type { Store } from "../core/store.js";

/** The size of a {@link memoryStore}. */
export interface MemoryStoreOptions {
  /** Room for cached responses, of which the least recently used go first. Default 64 MiB; 0 turns the cache off. */
  maxCacheBytes?: number;
}

interface StoredValue {
  value: string;
  expiresAt: number;
  bytes: number;
}

const MAX_RECORD_BYTES = 256 * MIB;
const ENTRY_OVERHEAD_BYTES = 128;

function entryOf(key: string, value: string, ttlMs: number): StoredValue {
  return {
    value,
    expiresAt: Date.now() + ttlMs,
    bytes: 2 * (key.length + value.length) + ENTRY_OVERHEAD_BYTES,
  };
}

/**
 * A {@link Store} in this process's memory. Cached responses have a budget of their own, so they never push out
 * a pending plan or the record of a write. Those may take 256 MiB; past that, new ones are refused.
 * @example
 * const store = memoryStore();
 * const clients = tokens.map((token) => createGitHub({ token, store }));
 */
export function memoryStore({ maxCacheBytes = 64 * MIB, ...others }: MemoryStoreOptions = {}): Store {
  // Checked by hand, since every client makes a store at start-up and a schema takes time to build.
  const unknown = Object.keys(others);
  if (unknown.length > 0) throw invalidInput(unknownKeys(unknown, ["maxCacheBytes"]));
  if (!Number.isSafeInteger(maxCacheBytes) || maxCacheBytes < 0) {
    throw invalidInput("maxCacheBytes must be a whole number of bytes, 0 or more.");
  }
  const records = new Map<string, StoredValue>();
  let recordBytes = 0;
  let writesUntilSweep = 0;
  let cache: LRUCache<string, StoredValue> | undefined;
  /** The latest cache entry for each key that came while the library was loading. */
  const early = new Map<string, StoredValue>();

  function find(key: string): string | undefined {
    const entry = records.get(key) ?? cache?.get(key) ?? early.get(key);
    if (!entry || entry.expiresAt > Date.now()) return entry?.value;
    remove(key);
    return undefined;
  }

  function remove(key: string): void {
    recordBytes -= records.get(key)?.bytes ?? 0;
    records.delete(key);
    cache?.delete(key);
    early.delete(key);
  }

  function keep(key: string, entry: StoredValue): void {
    const fits = (): boolean =>
      recordBytes - (records.get(key)?.bytes ?? 0) + entry.bytes <= MAX_RECORD_BYTES;
    // One sweep for as many writes as there are records keeps the cost of a write constant, with no timer.
    writesUntilSweep -= 1;
    if (writesUntilSweep < 0 || !fits()) {
      const now = Date.now();
      for (const [other, { expiresAt }] of records) if (expiresAt <= now) remove(other);
      writesUntilSweep = records.size;
    }
    if (!fits()) {
      throw new GitHubError(
        "too_large",
        `The memory store is full: plans and records of writes take its ${MAX_RECORD_BYTES / MIB} MiB, and none may be dropped early. Use a larger store, such as redisStore().`,
      );
    }
    remove(key);
    records.set(key, entry);
    recordBytes += entry.bytes;
  }

  return {
    get: async (key) => find(key),
    async set(key, value, { ttlMs, evictable }) {
      const entry = entryOf(key, value, ttlMs);
      if (!evictable) return keep(key, entry);
      remove(key);
      if (maxCacheBytes === 0) return;
      if (!cache) {
        early.set(key, entry);
        const library = await import("lru-cache");
        cache ??= new library.LRUCache({ maxSize: maxCacheBytes });
        if (early.get(key) !== entry) return;
        early.delete(key);
      }
      cache.set(key, entry, { size: entry.bytes });
    },
    async claim(key, value, { ttlMs }) {
      if (find(key) !== undefined) return false;
      keep(key, entryOf(key, value, ttlMs));
      return true;
    },
    delete: async (key) => remove(key),
  };
}
