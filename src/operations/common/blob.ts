import { GitHubError } from "../../core/errors.js";
import { toHex } from "../../core/hash.js";
import { route } from "../../core/route.js";
import type { Source } from "../../define/operation.js";

export const RAW = "application/vnd.github.raw+json";
/** GraphQL cuts the text of a longer blob. */
export const MOST_QUERIED_BYTES = 512_000;

export function toBytes(text: string): Uint8Array {
  return new TextEncoder().encode(text);
}

/** Keeps a BOM. Bytes that are not UTF-8 become U+FFFD, which {@link isExact} can tell. */
export function toText(bytes: Uint8Array): string {
  return new TextDecoder("utf-8", { ignoreBOM: true }).decode(bytes);
}

export function isExact(text: string, bytes: Uint8Array): boolean {
  return !text.includes("\uFFFD") || toBytes(text).every((byte, index) => byte === bytes[index]);
}

export function fromBase64(base64: string): Uint8Array {
  const binary = atob(base64);
  const bytes = new Uint8Array(binary.length);
  for (let index = 0; index < bytes.length; index++) bytes[index] = binary.charCodeAt(index);
  return bytes;
}

export function toBase64(bytes: Uint8Array): string {
  let binary = "";
  // A call takes only so many arguments.
  for (let start = 0; start < bytes.length; start += 8192) {
    binary += Reflect.apply(String.fromCharCode, undefined, bytes.subarray(start, start + 8192));
  }
  return btoa(binary);
}

/** The name that git gives to these bytes. */
export function blobSha(bytes: Uint8Array): Promise<string> {
  return objectSha("blob", bytes);
}

export async function objectSha(type: "blob" | "tree", bytes: Uint8Array): Promise<string> {
  const header = toBytes(`${type} ${bytes.length}\0`);
  const object = new Uint8Array(header.length + bytes.length);
  object.set(header);
  object.set(bytes, header.length);
  return toHex(await crypto.subtle.digest("SHA-1", object));
}

/** Checked against its name, since bytes have no shape to tell a wrong answer by, and a commit may build on them. */
export async function readBlob({ api, repo, limits }: Source, sha: string): Promise<Uint8Array> {
  const path = route`/repos/${repo}/git/blobs/${sha}`;
  const bytes = await api.bytes(path, { accept: RAW, maxBytes: limits.maxFileBytes });
  if ((await blobSha(bytes)) === sha) return bytes;
  throw new GitHubError(
    "bad_response",
    `What came for the blob ${sha} is other content. Check baseUrl and any proxy in between, then try again.`,
  );
}

/** The size of the stored file, if this text is a Git LFS pointer. */
export function lfsSize(text: string): number | undefined {
  if (text.length > 1024 || !text.startsWith("version https://git-lfs.github.com/spec/")) return undefined;
  const size = /^size (\d+)$/m.exec(text)?.[1];
  return size === undefined ? undefined : Number(size);
}
