import type { Source } from "../../../define/operation.js";
import { MOST_QUERIED_BYTES, readBlob, toBytes } from "../../common/blob.js";
import { queryEntries } from "../../common/entries.js";
import { verifiedText } from "../../common/entry.js";
import { unlessShortcutFails } from "../../common/shortcut.js";
import { batchesBySize } from "../../common/size-batches.js";
import type { TreeEntry } from "../types.js";
import { type Content, contentOf } from "./kept.js";

/** GitHub gives up on larger queries. */
export const FILES_IN_A_QUERY = 100;
const BYTES_IN_A_QUERY = 2 * 1024 * 1024;
/** REST gives one file for each request, so this many count as a page. */
const BLOBS_IN_A_PAGE = 5;
const AT_ONCE = 5;

function inQueries(files: readonly TreeEntry[]): TreeEntry[][] {
  const sizeOf = ({ size = 0 }: TreeEntry): number => size;
  return batchesBySize(files, { mostItems: FILES_IN_A_QUERY, mostSize: BYTES_IN_A_QUERY, sizeOf });
}

async function* fewAtOnce<Item, Result>(
  items: Item[],
  work: (item: Item) => Promise<Result>,
): AsyncGenerator<Result> {
  for (let at = 0; at < items.length; at += AT_ONCE)
    yield* await Promise.all(items.slice(at, at + AT_ONCE).map(work));
}

/** As many of these files as `limits.maxPages` allows: many to a GraphQL query, and what that garbles by REST. */
export async function* fromApi(
  source: Source,
  commit: string,
  files: readonly TreeEntry[],
): AsyncGenerator<[TreeEntry, Content]> {
  const { maxPages } = source.limits;
  const singles = files.filter(({ size = 0 }) => size > MOST_QUERIED_BYTES);
  const queries = inQueries(files.filter(({ size = 0 }) => size <= MOST_QUERIED_BYTES)).slice(0, maxPages);
  const answers = fewAtOnce(queries, async (asked) => {
    const paths = asked.map(({ path }) => path);
    return {
      asked,
      entries: await queryEntries(source, commit, { files: paths }).catch(unlessShortcutFails),
    };
  });
  for await (const { asked, entries } of answers) {
    for (const file of asked) {
      const entry = entries?.get(file.path);
      const text = entry?.oid === file.sha ? await verifiedText(entry) : undefined;
      if (text !== undefined) yield [file, contentOf(toBytes(text))];
      else if (entry?.object?.text === null) yield [file, "binary"];
      else singles.push(file);
    }
  }
  yield* fewAtOnce(
    singles.slice(0, maxPages * BLOBS_IN_A_PAGE),
    async (file): Promise<[TreeEntry, Content]> => [file, contentOf(await readBlob(source, file.sha))],
  );
}
