import { hasCode } from "../../core/errors.js";
import type { Context } from "../operation.js";
import { toBytes } from "../shared/blob.js";
import {
  type Entry,
  entriesOf,
  entriesQuery,
  type RawEntries,
  SYMLINK,
  verifiedText,
} from "../shared/entries.js";
import { queryRepository } from "../shared/graphql.js";
import { type Revision, refOf } from "../shared/revision.js";
import { classify, readContent } from "./contents.js";
import type { FileContent } from "./types.js";

/** Undefined where REST may still answer, or has the better words for why it cannot. */
async function lookUp(
  context: Context,
  paths: readonly string[],
  revision: Revision,
): Promise<Map<string, Entry | undefined> | undefined> {
  const { fields, variables, tolerate } = entriesQuery(paths, []);
  try {
    const { commit } = await queryRepository<{ commit: (RawEntries & { oid?: string }) | null }>(context, {
      fields: `commit:object(expression:$commit){...on Commit{oid ${fields}}}`,
      variables: { ...variables, commit: ["String!", `${refOf(revision) ?? "HEAD"}^{commit}`] },
      tolerate,
    });
    return commit?.oid ? entriesOf(commit, paths) : undefined;
  } catch (error) {
    if (hasCode(error, "not_found", "forbidden", "rate_limited", "too_large", "network")) return undefined;
    throw error;
  }
}

/**
 * Reads plain text files in one request, where REST takes one for each. Whatever GraphQL does not give exactly,
 * such as a directory, a link or a long file, is left to REST.
 */
export async function readSeveral(
  context: Context,
  paths: readonly string[],
  revision: Revision,
): Promise<FileContent[]> {
  const entries = await lookUp(context, paths, revision);
  return Promise.all(
    paths.map(async (path): Promise<FileContent> => {
      const entry = entries?.get(path);
      if (entries && !entry) return { path, type: "missing" };
      const text = entry && entry.mode !== SYMLINK ? await verifiedText(entry) : undefined;
      if (!entry || text === undefined) return readContent(context, path, revision);
      return { path, sha: entry.oid, ...classify(toBytes(text), context.limits.maxFileBytes) };
    }),
  );
}
