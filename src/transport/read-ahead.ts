import { hasCode } from "../core/errors.js";
import type { HttpAnswer } from "./answer.js";
import { type ApiRequest, identityOf } from "./request.js";

// A write is planned again after its approval, and nearly always makes the same reads. The first plan had to wait for
// one answer to know what to ask next. The second can ask for everything at once.

/** One read that a session made. */
interface PastRead {
  request: ApiRequest;
  isOptional: boolean;
  /** It was asked only after another had been answered. */
  hasWaited: boolean;
  /** Stands for its answer. Absent if it failed for any reason but that the thing is not there. */
  mark?: string;
}

/** The reads of a session, by their identity. Of one that was made twice, it holds the first. */
export type Trail = ReadonlyMap<string, PastRead>;

type Read = (request: ApiRequest, isOptional: boolean, signal?: AbortSignal) => Promise<HttpAnswer>;

const NOT_FOUND = "not found";
const decoder = new TextDecoder();

function markOf({ headers, body }: HttpAnswer): string {
  return headers.get("etag") ?? decoder.decode(body);
}

/**
 * Notes a session's reads, and begins at once on those that an earlier session had to wait for. Their answers are used
 * only while every answer is the same as before. After a change the order of reads can matter, as when a head is read
 * to confirm a list of files, so the rest are then asked in their turn.
 */
export class ReadAhead {
  readonly #trail = new Map<string, PastRead>();
  readonly #begun = new Map<string, Promise<HttpAnswer>>();
  readonly #controller = new AbortController();
  #hasAnswer = false;

  constructor(
    private readonly send: Read,
    private readonly earlier: Trail,
  ) {
    // What followed a failure may have been a way around it, which is not taken again.
    if ([...earlier.values()].some(({ mark }) => mark === undefined)) return;
    for (const [identity, { request, isOptional, hasWaited }] of earlier) {
      if (!hasWaited) continue;
      const answering = send(request, isOptional, this.#controller.signal);
      // Its failure counts only once the answer is asked for.
      answering.catch(() => {});
      this.#begun.set(identity, answering);
    }
  }

  async read(request: ApiRequest, isOptional: boolean): Promise<HttpAnswer> {
    const identity = identityOf(request);
    const past: PastRead = { request, isOptional, hasWaited: this.#hasAnswer };
    if (!this.#trail.has(identity)) this.#trail.set(identity, past);
    const begun = this.#begun.get(identity);
    this.#begun.delete(identity);
    try {
      const answer = await (begun ?? this.send(request, isOptional));
      past.mark = markOf(answer);
      return answer;
    } catch (error) {
      if (hasCode(error, "not_found")) past.mark = NOT_FOUND;
      throw error;
    } finally {
      this.#hasAnswer = true;
      if (past.mark !== this.earlier.get(identity)?.mark) this.#begun.clear();
    }
  }

  /** Gives up what was begun and has not arrived. */
  end(): Trail {
    this.#begun.clear();
    if (this.earlier.size > 0) this.#controller.abort();
    return this.#trail;
  }
}
