import { GitHubError, messageOf } from "../core/errors.js";

import { inWholeEntries } from "./entries.js";

/** A regular file of an archive. */
interface UnpackedFile {
  /** Without the folder that holds everything. */
  path: string;
  bytes: Uint8Array;
}

export interface Unpacking {
  /** The most that the archive may unpack to. */
  maxBytes: number;
  /** A larger file is passed over, and never held in memory. */
  maxFileBytes: number;
  isWanted(path: string): boolean;
}

/** Some runtimes inflate a whole chunk at once, and a chunk can grow a thousandfold. */
const MOST_BYTES_AT_ONCE = 16 * 1024;

function inflating(chunks: AsyncIterable<Uint8Array>): ReadableStream<Uint8Array> {
  async function* slices(): AsyncGenerator<Uint8Array> {
    for await (const chunk of chunks) {
      for (let at = 0; at < chunk.length; at += MOST_BYTES_AT_ONCE)
        yield chunk.subarray(at, at + MOST_BYTES_AT_ONCE);
    }
  }
  const source = slices();
  return new ReadableStream({
    async pull(controller) {
      const { done, value } = await source.next();
      if (done) controller.close();
      else controller.enqueue(value);
    },
    cancel: async () => void (await source.return(undefined)),
  }).pipeThrough(new DecompressionStream("gzip"));
}

/** The archive unpacks to more than its caller allowed. */
export class OversizedArchive extends GitHubError {}

function pathOf(name: string): string {
  return name.slice(name.indexOf("/") + 1);
}

/** The wanted files of a `.tar.gz`, as it streams in. */
export async function* unpack(
  chunks: AsyncIterable<Uint8Array> | Iterable<Uint8Array>,
  { maxBytes, maxFileBytes, isWanted }: Unpacking,
): AsyncGenerator<UnpackedFile> {
  const { unpackTar } = await import("modern-tar");
  // The streams in between may put an error of their own in place of the download's.
  let failure: unknown;
  async function* watched(): AsyncGenerator<Uint8Array> {
    try {
      yield* chunks;
    } catch (error) {
      failure = error;
      throw error;
    }
  }
  const reader = inflating(watched()).getReader();
  async function* counted(): AsyncGenerator<Uint8Array> {
    for (let unpacked = 0; unpacked <= maxBytes; ) {
      const { done, value } = await reader.read();
      if (done) return;
      unpacked += value.length;
      yield value;
    }
    failure = new OversizedArchive(
      "too_large",
      `The repository's archive unpacks to more than ${maxBytes} bytes, far more than its files hold, so it was refused. Check baseUrl and any proxy in between.`,
    );
    throw failure;
  }
  try {
    for await (const part of inWholeEntries(counted(), maxFileBytes)) {
      const files = await unpackTar(part, {
        strict: true,
        filter: ({ type, name }) => type === "file" && isWanted(pathOf(name)),
      });
      for (const { header, data = new Uint8Array() } of files)
        yield { path: pathOf(header.name), bytes: data };
    }
  } catch (error) {
    throw (
      failure ??
      new GitHubError("bad_response", `The repository's archive is damaged (${messageOf(error)}). Try again.`)
    );
  } finally {
    await reader.cancel().catch(() => undefined);
  }
}
