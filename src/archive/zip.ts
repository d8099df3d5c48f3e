import { GitHubError, messageOf } from "../core/errors.js";

/** A regular file of a zip. */
export interface ArchivedFile {
  path: string;
  size: number;
  read(): Promise<Uint8Array>;
}

export function isZip(bytes: Uint8Array): boolean {
  const [p, k, kind] = bytes;
  return p === 0x50 && k === 0x4b && (kind === 3 || kind === 5);
}

function damaged(error: unknown): never {
  throw new GitHubError("bad_response", `The zip is damaged (${messageOf(error)}).`);
}

/** The files of a zip. Nothing is inflated until it is read, and reading stops at the size that the zip states. */
export async function filesOfZip(bytes: Uint8Array): Promise<ArchivedFile[]> {
  const { unzipRaw } = await import("unzipit");
  const { entries } = await unzipRaw(bytes).catch(damaged);
  return entries
    .filter(({ isDirectory }) => !isDirectory)
    .map((entry) => ({
      path: entry.name,
      size: entry.size,
      read: async () => new Uint8Array(await entry.arrayBuffer().catch(damaged)),
    }));
}
