import type { Download } from "../core/api.js";
import { hasCode } from "../core/errors.js";

/** Bounds the requests for a log that never ends: 6 GiB at the default limit. */
const MOST_PARTS = 128;

type Open = (offset: number) => Promise<Download>;

async function* joined(open: Open, first: Download): AsyncGenerator<Uint8Array> {
  let part = first;
  for (let count = 1; ; count++) {
    let reached = part.offset;
    try {
      for await (const chunk of part.chunks) {
        reached += chunk.length;
        yield chunk;
      }
      return;
    } catch (error) {
      if (!hasCode(error, "too_large") || reached === part.offset || count === MOST_PARTS) throw error;
      part = await open(reached);
      // A server that ignores ranges would only send the same start again.
      if (part.offset !== reached) {
        // Leaving a loop early is what closes the response.
        for await (const _ of part.chunks) break;
        throw error;
      }
    }
  }
}

/** Streams a log from `offset` on. When a response reaches the limit on its size, another goes on from there. */
export async function inParts(open: Open, offset: number): Promise<Download> {
  const first = await open(offset);
  return { offset: first.offset, chunks: joined(open, first) };
}
