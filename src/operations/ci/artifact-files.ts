import type { ArchivedFile } from "../../archive/zip.js";
import { filesOfZip, isZip } from "../../archive/zip.js";
import { GitHubError, quoted } from "../../core/errors.js";
import { toHex } from "../../core/hash.js";
import { route } from "../../core/route.js";
import type { Source } from "../../define/operation.js";

export interface RawArtifact {
  id: number;
  name: string;
  size_in_bytes: number;
  expired: boolean;
  expires_at: string | null;
  digest?: string | null;
}

async function download({ api, repo, limits }: Source, artifact: RawArtifact): Promise<Uint8Array> {
  const { id, name, size_in_bytes: size, expired, digest } = artifact;
  if (expired) throw new GitHubError("not_found", `The artifact ${quoted(name)} has expired.`);
  if (size > limits.maxResponseBytes) {
    throw new GitHubError(
      "too_large",
      `The artifact ${quoted(name)} has ${size} bytes, over the limit of ${limits.maxResponseBytes} (limits.maxResponseBytes).`,
    );
  }
  const parts: Uint8Array[] = [];
  const { chunks } = await api.download(route`/repos/${repo}/actions/artifacts/${id}/zip`);
  for await (const chunk of chunks) parts.push(chunk);
  const bytes = new Uint8Array(await new Blob(parts).arrayBuffer());
  // Only its digest tells a file that was uploaded unzipped from a proxy's error page.
  if (isZip(bytes) || !digest || digest === `sha256:${toHex(await crypto.subtle.digest("SHA-256", bytes))}`)
    return bytes;
  throw new GitHubError(
    "bad_response",
    `What came for the artifact ${quoted(name)} is other content. Try again.`,
  );
}

/** An artifact that was uploaded with `archive: false` is one file, of the artifact's name. */
export async function readArtifactFiles(source: Source, artifact: RawArtifact): Promise<ArchivedFile[]> {
  const bytes = await download(source, artifact);
  return isZip(bytes)
    ? filesOfZip(bytes)
    : [{ path: artifact.name, size: bytes.length, read: async () => bytes }];
}

/** Undefined for a binary file. PowerShell writes its reports in UTF-16. */
export async function readArchivedText(file: ArchivedFile): Promise<string | undefined> {
  const bytes = await file.read();
  const text = new TextDecoder(bytes[0] === 0xff && bytes[1] === 0xfe ? "utf-16le" : "utf-8").decode(bytes);
  return text.includes("\0") ? undefined : text;
}
