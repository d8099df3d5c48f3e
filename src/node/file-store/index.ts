import { createHash } from "node:crypto";
import { join, resolve } from "node:path";
import * as z from "zod";
import { GitHubError, invalidInput, messageOf } from "../../core/errors.js";
import { MIB } from "../../core/limits.js";
import { parseOrRefuse } from "../../core/problems.js";
import { oneAtATime } from "../../core/semaphore.js";
import type { Store } from "../../core/store.js";
import { readCached, writeCached } from "./cache.js";
import { foldersIn, prepare, remove } from "./files.js";
import { claimRecord, readRecord, removeVersions, versionsOf, writeRecord } from "./records.js";
import { makeRoom, onDisk, recordOnDisk, slackOf } from "./sweep.js";

/** The size of a {@link fileStore}. */
export interface FileStoreOptions {
  /** Room for cached responses, of which the least recently used go first. Default 64 MiB; 0 turns the cache off. */
  maxCacheBytes?: number;
  /** Room for plans and records of writes, which are never dropped early: past it, new ones are refused. Default 256 MiB. */
  maxRecordBytes?: number;
}

function expiryAfter(ttlMs: number): number {
  return Math.min(Math.ceil(Date.now() + ttlMs), Number.MAX_SAFE_INTEGER);
}

/**
 * A store in a folder on a local disk, which the processes of one user can share. A crash leaves no lock and no
 * half-written entry. Only its owner can read it. The folder is made at the first use.
 *
 * @example
 * const github = createGitHub({ store: fileStore(join(homedir(), ".local/state/my-agent")) });
 */
export function fileStore(folder: string, options: FileStoreOptions = {}): Store {
  if (typeof folder !== "string" || folder.trim() === "")
    throw invalidInput("fileStore needs the path of a folder.");
  if (/^~(?:[/\\]|$)/.test(folder))
    throw invalidInput("Only a shell expands ~. Build the folder's path with os.homedir().");
  const room = parseOrRefuse(
    z.strictObject({
      maxCacheBytes: z
        .int()
        .min(0)
        .default(64 * MIB),
      maxRecordBytes: z
        .int()
        .min(1)
        .default(256 * MIB),
    }),
    options,
  );

  const folders = foldersIn(resolve(folder));

  /** Works on a key's two possible places. A process's steps on one key keep their order, as in other stores. */
  function at<Value>(key: string, work: (record: string, cached: string) => Promise<Value>): Promise<Value> {
    const name = createHash("sha256").update(key).digest("hex");
    const record = join(folders.records, name);
    return oneAtATime(record, async () => {
      try {
        await prepare(folders);
        return await work(record, join(folders.cache, name));
      } catch (error) {
        if (error instanceof GitHubError) throw error;
        throw new GitHubError(
          "unsupported",
          `The file store failed (${messageOf(error)}). Check the folder and its disk.`,
        );
      }
    });
  }

  /** One at a time, or a flood of writes would each start a sweep, and together overrun the room that it made. */
  function withRoom<Value>(bytes: number, isRecord: boolean, write: () => Promise<Value>): Promise<Value> {
    return oneAtATime(folders.root, async () => {
      if ((await makeRoom(folders, room, bytes, isRecord)) || !isRecord) return write();
      throw new GitHubError(
        "too_large",
        `The file store is full: plans and records of writes take its ${room.maxRecordBytes} bytes, and none may be dropped early. Raise maxRecordBytes.`,
      );
    });
  }

  const recordBytes = (value: string): number => recordOnDisk(Buffer.byteLength(value));
  const removeRecord = async (record: string): Promise<void> =>
    removeVersions(record, await versionsOf(record));

  return {
    get: (key) => at(key, async (record, cached) => (await readRecord(record)) ?? readCached(cached)),
    set: (key, value, { ttlMs, evictable }) =>
      at(key, async (record, cached) => {
        await remove(cached);
        if (!evictable)
          return withRoom(recordBytes(value), true, () =>
            writeRecord(folders, record, value, expiryAfter(ttlMs)),
          );
        await removeRecord(record);
        const bytes = onDisk(Buffer.byteLength(value));
        if (room.maxCacheBytes === 0 || bytes > slackOf(room)) return;
        await withRoom(bytes, false, () => writeCached(folders, cached, value, expiryAfter(ttlMs)));
      }),
    claim: (key, value, { ttlMs }) =>
      at(key, async (record, cached) => {
        if (((await readRecord(record)) ?? (await readCached(cached))) !== undefined) return false;
        return withRoom(recordBytes(value), true, () =>
          claimRecord(folders, record, value, expiryAfter(ttlMs)),
        );
      }),
    delete: (key) =>
      at(key, async (record, cached) => void (await Promise.all([remove(cached), removeRecord(record)]))),
  };
}
