import { type Attributes, attributeFilesFor, compileAttributes } from "../../core/git-attributes.js";
import type { Source } from "../../define/operation.js";
import { readBlob, toText } from "./blob.js";
import { queryEntries } from "./entries.js";
import { type Entries, isFile, verifiedText } from "./entry.js";

/** The `.gitattributes` files that can speak of any of these paths. */
export function attributeFilesOf(paths: readonly string[]): string[] {
  return [...new Set(paths.flatMap(attributeFilesFor))];
}

/** The text of those of `files` that exist. Git does not follow a `.gitattributes` that is a symlink. */
export async function attributeTexts(
  source: Source,
  entries: Entries | undefined,
  files: readonly string[],
): Promise<Map<string, string>> {
  const texts = new Map<string, string>();
  await Promise.all(
    files.map(async (path) => {
      const entry = entries?.get(path);
      if (!entry || !isFile(entry)) return;
      texts.set(path, (await verifiedText(entry)) ?? toText(await readBlob(source, entry.oid)));
    }),
  );
  return texts;
}

/** What `.gitattributes` says of each of `paths` at a revision, in one request. */
export async function readAttributes(
  source: Source,
  revision: string,
  paths: readonly string[],
): Promise<(path: string) => Attributes> {
  const files = attributeFilesOf(paths);
  const entries = await queryEntries(source, revision, { files }, { areShort: true });
  return compileAttributes(await attributeTexts(source, entries, files));
}
