import { undefinedOn } from "../../core/errors.js";
import { batchesOf } from "../../core/values.js";
import type { Context } from "../../define/operation.js";
import { readEntries, readEntriesAt } from "../common/entries.js";
import { type Entries, editableText, isFile, type PathEntry } from "../common/entry.js";

/** GitHub gives up on a query that carries too much text. */
const FILES_PER_QUERY = 25;

/** A file at some commit. */
export interface Version {
  /** Names its content and mode. */
  id: string;
  mode: number;
  /** Undefined unless it is exact text, within `limits.maxFileBytes`. */
  text(): Promise<string | undefined>;
}

function toVersion(context: Context, entry: PathEntry): Version {
  return {
    id: `${entry.mode} ${entry.oid}`,
    mode: entry.mode,
    async text() {
      const read = isFile(entry)
        ? await editableText(context, entry).catch(undefinedOn("too_large"))
        : undefined;
      return read && "text" in read ? read.text : undefined;
    },
  };
}

/** Those of `paths` that exist at a commit, in few requests. Undefined if there is no such commit. */
export async function readVersions(
  context: Context,
  commit: string,
  paths: readonly string[],
): Promise<Map<string, Version> | undefined> {
  const batches = await Promise.all(
    batchesOf([...new Set(paths)], FILES_PER_QUERY).map((files) => readEntries(context, commit, { files })),
  );
  return versionsOf(context, batches);
}

/** {@link readVersions} at several commits, which are named by their SHAs. A few files in all take one request. */
export async function readVersionsAt(
  context: Context,
  wanted: readonly { commit: string; files: readonly string[] }[],
): Promise<(Map<string, Version> | undefined)[]> {
  const count = wanted.flatMap(({ files }) => files).length;
  if (count === 0 || count > FILES_PER_QUERY)
    return Promise.all(wanted.map(({ commit, files }) => readVersions(context, commit, files)));
  return (await readEntriesAt(context, wanted)).map((entries) => versionsOf(context, [entries]));
}

function versionsOf(context: Context, batches: (Entries | undefined)[]): Map<string, Version> | undefined {
  const versions = new Map<string, Version>();
  for (const batch of batches) {
    if (!batch) return undefined;
    for (const [path, entry] of batch) if (entry) versions.set(path, toVersion(context, entry));
  }
  return versions;
}
