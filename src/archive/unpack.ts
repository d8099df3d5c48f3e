import { GitHubError, messageOf } from "../core/errors.js";

/** A regular file of an archive. */
interface UnpackedFile {
  /** Without the folder that holds everything. */
  path: string;
  bytes: Uint8Array;
}

interface UnpackOptions {
  /** The most that the archive may unpack to. */
  maxBytes: number;
  /** A larger file is passed over, and never held in memory. */
  maxFileBytes: number;
  isWanted(path: string): boolean;
}

/** Some runtimes inflate a whole chunk at once, and a chunk can grow a thousandfold. */
const MOST_BYTES_AT_ONCE = 16 * 1024;

async function* inSlices(
  chunks: AsyncIterable<Uint8Array> | Iterable<Uint8Array>,
): AsyncGenerator<Uint8Array> {
  for await (const chunk of chunks) {
    for (let at = 0; at < chunk.length; at += MOST_BYTES_AT_ONCE)
      yield chunk.subarray(at, at + MOST_BYTES_AT_ONCE);
  }
}

/** The archive unpacks to more than its caller allowed. */
export class OversizedArchive extends GitHubError {}

/** Reads to its end even where nothing is kept: after a cancelled body, the decoder can lose the next file and hang. */
async function readBody(body: ReadableStream<Uint8Array>, into?: Uint8Array): Promise<void> {
  const reader = body.getReader();
  for (let at = 0; ; ) {
    const { done, value } = await reader.read();
    if (done) return;
    into?.set(value, at);
    at += value.length;
  }
}

/** The wanted files of a `.tar.gz`, as it streams in. */
export async function* unpack(
  chunks: AsyncIterable<Uint8Array> | Iterable<Uint8Array>,
  { maxBytes, maxFileBytes, isWanted }: UnpackOptions,
): AsyncGenerator<UnpackedFile> {
  const { createTarDecoder } = await import("modern-tar");
  // The streams in between may put an error of their own in place of the download's, or of the refusal.
  let failure: unknown;
  const slices = inSlices(chunks);
  const download = new ReadableStream({
    async pull(controller) {
      const { done, value } = await slices.next().catch((error: unknown) => {
        failure = error;
        throw error;
      });
      if (done) controller.close();
      else controller.enqueue(value);
    },
    cancel: async () => void (await slices.return(undefined)),
  });
  let unpacked = 0;
  const limit = new TransformStream<Uint8Array, Uint8Array>({
    transform(chunk, controller) {
      unpacked += chunk.length;
      if (unpacked <= maxBytes) return controller.enqueue(chunk);
      failure = new OversizedArchive(
        "too_large",
        `The repository's archive unpacks to more than ${maxBytes} bytes, far more than its files hold, so it was refused. Check baseUrl and any proxy in between.`,
      );
      throw failure;
    },
  });
  const entries = download
    .pipeThrough(new DecompressionStream("gzip"))
    .pipeThrough(limit)
    .pipeThrough(createTarDecoder({ strict: true }))
    .getReader();
  try {
    for (;;) {
      const { done, value } = await entries.read();
      if (done) return;
      const { name, size, type } = value.header;
      const path = name.slice(name.indexOf("/") + 1);
      const bytes =
        type === "file" && size <= maxFileBytes && isWanted(path) ? new Uint8Array(size) : undefined;
      await readBody(value.body, bytes);
      if (bytes) yield { path, bytes };
    }
  } catch (error) {
    throw (
      failure ??
      new GitHubError("bad_response", `The repository's archive is damaged (${messageOf(error)}). Try again.`)
    );
  } finally {
    await entries.cancel().catch(() => undefined);
  }
}
