import type { Context } from "../../define/operation.js";
import { blobSha, isExact, lfsSize, readBlob, toBytes, toText } from "./blob.js";

/** What a commit holds at one path: a file, a folder, a symlink or a submodule. */
export interface PathEntry {
  mode: number;
  oid: string;
  object?: { byteSize?: number; text?: string | null } | null;
}

/** What is at each path that was asked for. */
export type Entries = ReadonlyMap<string, PathEntry | undefined>;

export interface WantedPaths {
  /** Those whose text is wanted too. */
  files?: readonly string[];
  others?: readonly string[];
}

export const PLAIN_FILE = 0o100644;
export const EXECUTABLE = 0o100755;
export const DIRECTORY = 0o040000;
export const SYMLINK = 0o120000;
export const SUBMODULE = 0o160000;

/** A plain or an executable file. */
export function isFile({ mode }: Pick<PathEntry, "mode">): boolean {
  return mode !== DIRECTORY && mode !== SYMLINK && mode !== SUBMODULE;
}

export function describeEntry({ mode }: Pick<PathEntry, "mode">): string {
  if (mode === DIRECTORY) return "a directory";
  return mode === SYMLINK ? "a symlink" : mode === SUBMODULE ? "a submodule" : "a file";
}

/** GraphQL cuts long text and recodes other encodings without a word, so its text counts only if it has the blob's SHA. */
export async function verifiedText({ oid, object }: PathEntry): Promise<string | undefined> {
  const text = object?.text;
  return typeof text === "string" && (await blobSha(toBytes(text))) === oid ? text : undefined;
}

/** A file's exact text, or why it cannot be changed as text. */
export async function editableText(
  context: Context,
  entry: PathEntry,
): Promise<{ text: string } | { refusal: string }> {
  const { maxFileBytes } = context.limits;
  if ((entry.object?.byteSize ?? 0) > maxFileBytes) {
    return { refusal: `is over the limit of ${maxFileBytes} bytes (limits.maxFileBytes)` };
  }
  let text = await verifiedText(entry);
  let isUtf8 = true;
  if (text === undefined) {
    const bytes = await readBlob(context, entry.oid);
    text = toText(bytes);
    isUtf8 = isExact(text, bytes);
  }
  if (text.includes("\0")) return { refusal: "is binary or UTF-16, so it cannot be changed as text" };
  if (!isUtf8) return { refusal: "is not UTF-8, so changing it as text would corrupt it" };
  return lfsSize(text) === undefined
    ? { text }
    : { refusal: "is stored in Git LFS, so it cannot be changed as text" };
}
