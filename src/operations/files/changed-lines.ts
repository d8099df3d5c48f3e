import { undefinedOn } from "../../core/errors.js";
import { distinctBy } from "../../core/values.js";
import type { Source } from "../../define/operation.js";
import { type DiffLine, linesOf } from "../../diff/hunks.js";
import { type Allowance, makePatch } from "../../diff/patches.js";
import { MOST_QUERIED_BYTES, readBlob, toText } from "../common/blob.js";
import { type PathEntry, verifiedText } from "../common/entry.js";
import { queryRepository } from "../common/graphql.js";
import type { Matcher } from "../common/matcher.js";
import { queryOrGet } from "../common/shortcut.js";
import { batchesBySize } from "../common/size-batches.js";
import { withoutBom } from "../common/text.js";

/** GitHub gives up on a query that carries too much. */
const BYTES_PER_QUERY = 1_000_000;

export function sizeOf(entry: PathEntry | undefined): number {
  return entry?.object?.byteSize ?? 0;
}

async function queryTexts(source: Source, batch: readonly PathEntry[]): Promise<PathEntry[]> {
  const blobs = await queryRepository<Record<string, PathEntry["object"]>>(source, {
    fields: batch.map((_, index) => `blob${index}:object(oid:$oid${index}){...on Blob{text}}`).join(" "),
    variables: Object.fromEntries(batch.map(({ oid }, index) => [`oid${index}`, ["GitObjectID!", oid]])),
  });
  return batch.map((entry, index) => ({ ...entry, object: blobs[`blob${index}`] }));
}

/** The text of each version by its blob's name, in few requests. A binary or oversized one is left out. */
export async function readTexts(source: Source, entries: readonly PathEntry[]): Promise<Map<string, string>> {
  const unique = distinctBy(entries, (entry) => entry.oid).filter(
    (entry) => entry.object?.byteSize !== undefined && sizeOf(entry) <= source.limits.maxFileBytes,
  );
  const small = unique.filter((each) => sizeOf(each) <= MOST_QUERIED_BYTES);
  const batches = batchesBySize<PathEntry>(small, { mostSize: BYTES_PER_QUERY, sizeOf });
  // What comes back without its text is read from REST below.
  const query = (batch: PathEntry[]): Promise<PathEntry[]> =>
    queryOrGet(
      () => queryTexts(source, batch),
      async () => batch,
    );
  const queried = (await Promise.all(batches.map(query))).flat();
  const texts = new Map<string, string>();
  await Promise.all(
    [...queried, ...unique.filter((each) => sizeOf(each) > MOST_QUERIED_BYTES)].map(async (entry) => {
      if (entry.object?.text === null) return;
      const text =
        (await verifiedText(entry)) ??
        (await readBlob(source, entry.oid).then(toText, undefinedOn("too_large")));
      if (text !== undefined && !text.includes("\0")) texts.set(entry.oid, text);
    }),
  );
  return texts;
}

async function linesFrom(
  before: string,
  after: string,
  matches: Matcher,
  time: Allowance,
): Promise<DiffLine[] | undefined> {
  const made = await makePatch(before, after, time);
  if (!made) return undefined;
  const found: DiffLine[] = [];
  for (const line of linesOf(made.patch)) {
    if (line.kind !== "context" && (await matches(withoutBom(line.text).replace(/\r$/, ""))))
      found.push(line);
  }
  return found;
}

/**
 * The matching lines that a commit added or removed. A merge counts only for what it changed against both parents,
 * since the rest is the work of other commits. Undefined if comparing takes too long.
 */
export async function changedLines(
  [first = "", second]: readonly string[],
  after: string,
  matches: Matcher,
  time: Allowance,
): Promise<DiffLine[] | undefined> {
  const lines = await linesFrom(first, after, matches, time);
  if (!lines?.length || second === undefined) return lines;
  const others = await linesFrom(second, after, matches, time);
  const shared = new Set(others?.map(({ kind, text }) => kind + text));
  return others && lines.filter(({ kind, text }) => shared.has(kind + text));
}
