import { invalidInput, quoted } from "../../core/errors.js";
import { compileAttributes } from "../../core/git-attributes.js";
import type { Source } from "../../define/operation.js";
import { attributeFilesOf, attributeTexts } from "../common/attributes.js";
import { lfsSize, toText } from "../common/blob.js";
import { isFile } from "../common/entry.js";
import { type Change, fieldOf, isNewContent } from "./changes.js";
import type { KnownTree } from "./placement.js";
import type { Resolved } from "./resolve.js";

/** The `.gitattributes` files that {@link refusePlainLfsFiles} needs among the entries. */
export function attributeFilesToRead(changes: readonly Change[]): string[] {
  return attributeFilesOf(changes.filter((one) => isNewContent(one) || one.moveFrom).map(({ path }) => path));
}

/** A file that is there as a plain blob already may stay one, and LFS itself stores no empty file. */
function isNewPlainBlob({ entry, from, mode, before, after, binary }: Resolved): boolean {
  if (mode === undefined || !isFile({ mode })) return false;
  const isPointer = (text: string | undefined): boolean => lfsSize(text ?? "") !== undefined;
  const isPlaced = !entry || from !== undefined || !isFile(entry);
  const text = binary ? undefined : (after ?? before);
  return (isPlaced || isPointer(before)) && text !== "" && !isPointer(text);
}

/** GitHub's API would store such a file whole, and every clone would then report it as changed. */
export async function refusePlainLfsFiles(
  source: Source,
  resolved: readonly Resolved[],
  { entries, vacated }: KnownTree,
): Promise<void> {
  const plain = resolved.filter(isNewPlainBlob);
  // The attributes that count are those that the commit leaves.
  const written = new Map(resolved.filter(({ mode }) => mode !== undefined).map((one) => [one.path, one]));
  const files = attributeFilesOf(plain.map(({ path }) => path));
  const kept = files.filter((file) => !vacated.has(file) && !written.has(file));
  const texts = await attributeTexts(source, entries, kept);
  for (const file of files) {
    const { mode, before, after, binary } = written.get(file) ?? {};
    if (mode !== undefined && isFile({ mode }))
      texts.set(file, binary ? toText(binary.bytes) : (after ?? before ?? ""));
  }
  const attributesOf = compileAttributes(texts);
  const changes = resolved.map(({ change }) => change);
  const problems = plain
    .filter(({ path }) => attributesOf(path).get("filter") === "lfs")
    .map(
      (one) =>
        `${fieldOf(changes, resolved.indexOf(one))}.path: ${quoted(one.path, 200)} belongs in Git LFS by .gitattributes, and GitHub's API cannot store it there; push it with git`,
    );
  if (problems.length > 0) throw invalidInput(...problems);
}
