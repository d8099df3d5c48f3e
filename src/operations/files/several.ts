import type { Context } from "../../define/operation.js";
import { toBytes } from "../common/blob.js";
import { queryEntries } from "../common/entries.js";
import { SYMLINK, verifiedText } from "../common/entry.js";
import type { Revision } from "../common/revision.js";
import { unlessShortcutFails } from "../common/shortcut.js";
import { classify, readContent } from "./contents.js";
import type { FileContent } from "./types.js";

/**
 * Reads plain text files in one request, where REST takes one for each. Whatever GraphQL does not give exactly,
 * such as a directory, a link or a long file, is left to REST.
 */
export async function readSeveral(
  context: Context,
  paths: readonly string[],
  revision: Revision,
): Promise<FileContent[]> {
  const entries = await queryEntries(context, revision.ref ?? "HEAD", { files: paths }).catch(
    unlessShortcutFails,
  );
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
