/** How long an entry lives, and whether it may go sooner. */
export interface StoreEntryOptions {
  /** Milliseconds until the entry expires. */
  ttlMs: number;
  /** Set on cache entries, which a store must keep within a size of its own by dropping some. Every other entry must live until it expires. */
  evictable?: boolean;
}

/**
 * Where a client keeps its ETag cache, rate-limit pauses, pending plans, once-only records and conversations.
 * Clients that share a store share these. No entry holds a token.
 */
export interface Store {
  /** The value, unless it is absent or expired. */
  get(key: string): Promise<string | undefined>;
  /** Writes the value, replacing any other. */
  set(key: string, value: string, options: StoreEntryOptions): Promise<void>;
  /** Writes the value only if the key is free, atomically, and says whether it did. */
  claim(key: string, value: string, options: Pick<StoreEntryOptions, "ttlMs">): Promise<boolean>;
  /** Removes the entry, if there is one. */
  delete(key: string): Promise<void>;
}

/** Part of every key, so that a release never misreads the entries of another format. */
const FORMAT_VERSION = "v1";

type EntryKind =
  | "cache"
  | "ledger"
  | "pause"
  | "pace"
  | "plan"
  | "once"
  | "conversation"
  | "lock"
  | "approval"
  | "reported"
  | "batch";

export function storeKey(kind: EntryKind, ...parts: string[]): string {
  return `hubkeep:${FORMAT_VERSION}:${kind}:${parts.map((part) => encodeURIComponent(part.toWellFormed())).join(":")}`;
}

export const DAY_MS = 24 * 60 * 60 * 1000;
