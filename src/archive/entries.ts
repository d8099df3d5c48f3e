// The tar library can stream, but makes a stream for each file, which takes longer than inflating it. It reads a whole
// archive in memory several times faster. So this cuts a stream into small archives, and leaves all parsing to it.

const BLOCK = 512;
/** Two empty blocks end an archive. */
const END = 2 * BLOCK;
const PART_BYTES = 256 * 1024;
const [SIZE_AT, SIZE_END, TYPE_AT] = [124, 136, 156];
/** The types of entry that only say more about the next one, such as its long path. */
const PREFIXES = "xLK";

/** The size of an entry's content, or undefined at the end of the archive. */
function sizeIn(header: Uint8Array): number | undefined {
  if (header.every((byte) => byte === 0)) return undefined;
  const size = Number.parseInt(String.fromCharCode(...header.subarray(SIZE_AT, SIZE_END)), 8);
  if (size >= 0) return size;
  throw new Error("a header has no size");
}

/**
 * Cuts a tar stream between its entries. Each part is an archive by itself, and is overwritten by the next.
 * @param maxFileBytes A larger entry is left out.
 */
export async function* inWholeEntries(
  chunks: AsyncIterable<Uint8Array>,
  maxFileBytes: number,
): AsyncGenerator<Uint8Array> {
  let part = new Uint8Array(2 * PART_BYTES);
  let filled = 0;
  /** Where the entry that is being read begins, with its prefixes. */
  let entryAt = 0;
  /** What is being read, and how many bytes of it are still to come. */
  let reading: "header" | "prefix" | "content" | "dropped" | "end" = "header";
  let left = BLOCK;

  function afterHeader(): void {
    const header = part.subarray(filled - BLOCK, filled);
    const size = sizeIn(header);
    const isPrefix = PREFIXES.includes(String.fromCharCode(header[TYPE_AT] ?? 0));
    left = size === undefined ? Number.POSITIVE_INFINITY : Math.ceil(size / BLOCK) * BLOCK;
    if (size === undefined || (size > maxFileBytes && !isPrefix)) {
      [reading, filled] = [size === undefined ? "end" : "dropped", entryAt];
      return;
    }
    if (isPrefix && filled + size - entryAt > PART_BYTES) throw new Error("a header is too long");
    reading = isPrefix ? "prefix" : "content";
    if (filled + left + END <= part.length) return;
    const larger = new Uint8Array(filled + left + END);
    larger.set(part.subarray(0, filled));
    part = larger;
  }

  function takePart(): Uint8Array {
    const whole = part.fill(0, filled, filled + END).subarray(0, filled + END);
    [filled, entryAt] = [0, 0];
    return whole;
  }

  for await (let chunk of chunks) {
    while (chunk.length > 0) {
      const taken = chunk.subarray(0, left);
      chunk = chunk.subarray(taken.length);
      left -= taken.length;
      if (!["dropped", "end"].includes(reading)) {
        part.set(taken, filled);
        filled += taken.length;
      }
      if (left === 0 && reading === "header") afterHeader();
      if (left > 0) continue;
      if ((reading as string) !== "prefix") entryAt = filled;
      if (entryAt >= PART_BYTES) yield takePart();
      [reading, left] = ["header", BLOCK];
    }
  }
  if ((reading as string) !== "end") throw new Error("it is cut short");
  yield takePart();
}
