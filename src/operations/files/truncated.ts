import { baseName } from "../../core/names.js";
import { objectSha, toBytes } from "../common/blob.js";
import { byFolder } from "./listing.js";

/** One entry of a tree, as GitHub lists it. */
export interface RawEntry {
  path: string;
  mode: string;
  type: string;
  sha: string;
  size?: number;
}

/** The name that git gives to a folder with exactly these entries. */
function treeSha(entries: readonly RawEntry[]): Promise<string> {
  const heads = entries.map(({ path, mode }) => toBytes(`${mode.replace(/^0/, "")} ${baseName(path)}\0`));
  const bytes = new Uint8Array(
    entries.reduce((sum, { sha }, at) => sum + sha.length / 2 + (heads[at]?.length ?? 0), 0),
  );
  let filled = 0;
  for (const [at, { sha }] of entries.entries()) {
    const head = heads[at] as Uint8Array;
    bytes.set(head, filled);
    filled += head.length;
    for (let digit = 0; digit < sha.length; digit += 2)
      bytes[filled++] = Number.parseInt(sha.slice(digit, digit + 2), 16);
  }
  return objectSha("tree", bytes);
}

/**
 * A listing that GitHub truncated still holds many folders whole. It does not say which, but their SHAs prove it.
 * @returns What lies under a folder at any depth, or undefined if some of that is missing.
 */
export function wholeFoldersIn(
  listing: readonly RawEntry[],
): (folder: Pick<RawEntry, "path" | "sha">) => Promise<RawEntry[] | undefined> {
  const inside = byFolder(listing);
  return async (top) => {
    const found: RawEntry[] = [];
    const proofs: Promise<boolean>[] = [];
    function gather({ path, sha }: typeof top): void {
      const entries = inside.get(`${path}/`) ?? [];
      proofs.push(treeSha(entries).then((actual) => actual === sha));
      for (const entry of entries) {
        found.push(entry);
        if (entry.type === "tree") gather(entry);
      }
    }
    gather(top);
    return (await Promise.all(proofs)).every(Boolean) ? found : undefined;
  };
}
