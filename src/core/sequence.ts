import { type PiecePosition, staleCursor } from "./cursor.js";
import { fingerprint } from "./hash.js";

/** One page of something long. */
export interface Page<Item> {
  /** The items, in order. There can be fewer than `limit`, even none, with more to come. */
  items: Item[];
  /** Pass this as `cursor` for the rest. Absent on the last page. */
  next?: string;
  /** How many there are in all, where GitHub says. */
  total?: number;
  /** Why GitHub itself held something back. */
  incomplete?: string;
}

/** What one request gave. Its `next` is the source's own name for the following chunk. */
export interface Chunk<Piece> extends Page<Piece> {
  /** Names the content being read, such as a head commit. A cursor made under another version is stale. */
  version?: string;
  /**
   * Names a chunk that starts with the item at `index`, so that the next page need not fetch the earlier ones again.
   * @param fitted How many pieces this page took.
   */
  startAt?(index: number, fitted: number): string | undefined;
}

/** The chunks of something long, each fetched only when it is asked for. */
export type Chunks<Piece> = AsyncIterable<Chunk<Piece>> | Iterable<Chunk<Piece>>;

interface Budget<Piece> {
  items: number;
  pages: number;
  chars: number;
  sizeOf(piece: Piece): number;
}

type Taken<Piece> = Omit<Page<Piece>, "next"> & { rest?: PiecePosition };

/**
 * Takes whole pieces until the item, page or character budget runs out, and names the first piece left out.
 * The first piece is taken whatever its size, so that every page advances.
 */
export async function takePieces<Piece>(
  chunks: Chunks<Piece>,
  start: PiecePosition,
  budget: Budget<Piece>,
): Promise<Taken<Piece>> {
  const taken: Taken<Piece> = { items: [] };
  let { from, index, version } = start;
  let pages = 0;
  let chars = 0;

  for await (const chunk of chunks) {
    if (chunk.version !== undefined) {
      const current = await fingerprint(chunk.version);
      if (version !== undefined && version !== current) throw staleCursor();
      version = current;
    }
    if (chunk.total !== undefined) taken.total = chunk.total;
    if (chunk.incomplete && !taken.incomplete) {
      taken.incomplete = chunk.incomplete;
      chars += chunk.incomplete.length;
    }

    for (; index < chunk.items.length; index++) {
      const piece = chunk.items[index] as Piece;
      if (Number.isFinite(budget.chars)) chars += budget.sizeOf(piece);
      if (taken.items.length >= budget.items || (chars > budget.chars && taken.items.length > 0)) {
        const exact = chunk.startAt?.(index, taken.items.length);
        return {
          ...taken,
          rest: { ...start, version, ...(exact ? { from: exact, index: 0 } : { from, index }) },
        };
      }
      taken.items.push(piece);
    }

    if (chunk.next === undefined) break;
    from = chunk.next;
    index = 0;
    if (++pages >= budget.pages || taken.items.length >= budget.items) {
      return { ...taken, rest: { ...start, from, index, version } };
    }
  }
  return taken;
}

/** Pieces with what it takes further requests to learn of them. */
export interface Detailed<Piece> {
  /** One for each piece that was given, in the same order. */
  items: Piece[];
  /** What could not be learned, and why. */
  incomplete?: string;
}

/** The same chunks, with details for only those pieces that one page can take: `limit` of them, after `skip`. */
export async function* withDetails<Piece>(
  chunks: Chunks<Piece>,
  { skip, limit }: { skip: number; limit: number },
  detail: (pieces: Piece[]) => Promise<Detailed<Piece>>,
): AsyncGenerator<Chunk<Piece>> {
  let [first, left] = [skip, limit];
  for await (const chunk of chunks) {
    const wanted = chunk.items.slice(first, first + left);
    const { items, incomplete }: Detailed<Piece> = wanted.length > 0 ? await detail(wanted) : { items: [] };
    yield {
      ...chunk,
      items: chunk.items.toSpliced(first, wanted.length, ...items),
      incomplete: [chunk.incomplete, incomplete].filter(Boolean).join("\n") || undefined,
    };
    [first, left] = [0, left - wanted.length];
  }
}
