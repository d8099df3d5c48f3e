import { toBase64 } from "../common/blob.js";
import { DIRECTORY, EXECUTABLE, type PathEntry, PLAIN_FILE, SUBMODULE } from "../common/entry.js";
import type { FileWrite } from "./payload.js";
import { type KnownTree, needsRoom } from "./placement.js";
import type { Resolved } from "./resolve.js";

function removal(path: string, { oid, mode }: PathEntry): FileWrite {
  return { path, text: null, replaces: oid, ...(mode === SUBMODULE && { mode: mode.toString(8) }) };
}

/** Text is preferred even where the blob exists, since only a commit of contents is signed by GitHub. */
function contentOf({ entry, mode, before, after = before, binary }: Resolved): Partial<FileWrite> {
  if (binary) return { base64: toBase64(binary.bytes) };
  if (mode === SUBMODULE) return { oid: after };
  return after === undefined ? { oid: entry?.oid } : { text: after };
}

function write(one: Resolved, mode: number, { entries }: KnownTree): FileWrite {
  const { path } = one;
  const replaced = entries.get(path)?.mode === DIRECTORY ? undefined : entries.get(path);
  const isPlain = mode === PLAIN_FILE && (replaced?.mode ?? mode) === mode;
  return {
    path,
    ...contentOf(one),
    replaces: replaced?.oid,
    ...(mode === EXECUTABLE ? { executable: true } : !isPlain && { mode: mode.toString(8) }),
    ...(needsRoom(path, entries) && { needsRoom: true }),
  };
}

/** What is sent for each path. A move is a write and, unless something takes the old name, a removal. */
export function toWrites(changed: readonly Resolved[], tree: KnownTree): FileWrite[] {
  const written = new Set(changed.map(({ path }) => path));
  return changed.flatMap((one) => {
    const { path, from, entry, mode } = one;
    if (mode === undefined) return removal(path, entry as PathEntry);
    const left = from === undefined || written.has(from) ? [] : [removal(from, entry as PathEntry)];
    return [write(one, mode, tree), ...left];
  });
}
