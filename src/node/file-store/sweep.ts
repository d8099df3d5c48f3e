import { appendFile, readFile, stat, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { DAY_MS } from "../../core/store.js";
import { BLOCK_BYTES, type Folders, ignoring, namesIn, OWNER_ONLY, remove } from "./files.js";
import { liveAmong, removeVersions, versionsOf } from "./records.js";

const HOUR_MS = 3_600_000;
/** The time of the last sweep, the bytes that records took then, and a dot for each block written since. */
const METER = /^(\d+) (\d+) (\.*)$/;

export interface Room {
  maxCacheBytes: number;
  maxRecordBytes: number;
}

export function onDisk(bytes: number): number {
  return Math.max(Math.ceil(bytes / BLOCK_BYTES), 1) * BLOCK_BYTES;
}

/** A record is a folder with a file in it. */
export function recordOnDisk(bytes: number): number {
  return BLOCK_BYTES + onDisk(bytes);
}

/** What may be written between two sweeps. A sweep leaves this much of the cache's room free. */
export function slackOf({ maxCacheBytes, maxRecordBytes }: Room): number {
  return Math.min(maxCacheBytes || maxRecordBytes, maxRecordBytes) / 8;
}

/** Keeps the most recently used files, as far as they fit and are young enough. */
async function trim(folder: string, maxBytes: number, maxAgeMs: number): Promise<void> {
  const files = await Promise.all(
    (await namesIn(folder)).map(async (name) => {
      const path = join(folder, name);
      const { size = 0, mtimeMs = 0 } = (await stat(path).catch(ignoring("ENOENT"))) ?? {};
      return { path, size, mtimeMs };
    }),
  );
  let bytes = 0;
  for (const { path, size, mtimeMs } of files.sort((left, right) => right.mtimeMs - left.mtimeMs)) {
    bytes += onDisk(size);
    if (bytes > maxBytes || mtimeMs < Date.now() - maxAgeMs) await remove(path);
  }
}

/** Removes the record if it has expired, and says what it takes now. */
async function sweepRecord(record: string): Promise<number> {
  const versions = await versionsOf(record);
  const live = liveAmong(versions);
  if (live) return recordOnDisk((await stat(live.path).catch(ignoring("ENOENT")))?.size ?? 0);
  await removeVersions(record, versions);
  return 0;
}

/** @returns The bytes that the records take. */
async function sweep(folders: Folders, room: Room): Promise<number> {
  await trim(folders.cache, room.maxCacheBytes - slackOf(room), DAY_MS);
  // A draft this old was left by a crash.
  await trim(folders.drafts, Number.POSITIVE_INFINITY, HOUR_MS);
  const sizes = await Promise.all(
    (await namesIn(folders.records)).map((name) => sweepRecord(join(folders.records, name))),
  );
  return sizes.reduce((sum, size) => sum + size, 0);
}

/**
 * Counts a write that is about to be made, and first sweeps if enough has been written or an hour has passed.
 * The count is kept in a file, since most processes live for one command and would never reach it alone.
 * @returns Whether the records have room for that many bytes.
 */
export async function makeRoom(
  folders: Folders,
  room: Room,
  bytes: number,
  isRecord: boolean,
): Promise<boolean> {
  const meter = join(folders.root, "meter");
  const dots = ".".repeat(Math.min(bytes, slackOf(room) + BLOCK_BYTES) / BLOCK_BYTES);
  const [, sweptAt, recordBytes, written = ""] =
    METER.exec((await readFile(meter, "utf8").catch(ignoring("ENOENT"))) ?? "") ?? [];
  const sinceSweep = written.length * BLOCK_BYTES + bytes;
  const isRecent = Math.abs(Date.now() - Number(sweptAt)) < HOUR_MS;
  const mayBeFull = isRecord && Number(recordBytes) + sinceSweep > room.maxRecordBytes;
  if (isRecent && sinceSweep <= slackOf(room) && !mayBeFull) {
    await appendFile(meter, dots, { mode: OWNER_ONLY.file });
    return true;
  }
  const taken = await sweep(folders, room);
  await writeFile(meter, `${Date.now()} ${taken} ${dots}`, { mode: OWNER_ONLY.file });
  return taken + bytes <= room.maxRecordBytes;
}
