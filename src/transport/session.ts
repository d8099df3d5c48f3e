import type { PageOptions, ReadOptions, RestPage, WriteMethod, WriteOptions, Writer } from "../core/api.js";
import { hasCode } from "../core/errors.js";
import { Upload } from "../core/upload.js";
import { restAddress } from "./address.js";
import { type HttpAnswer, takeJson } from "./answer.js";
import { partOf } from "./combined-query.js";
import { download } from "./download.js";
import { EtagLog, type Revalidation } from "./etag-log.js";
import { dataOf, graphqlRequest } from "./graphql.js";
import { atConfirmedPlace, confirmPlace, redirectError } from "./moves.js";
import { pages } from "./pages.js";
import { isRedirect, read } from "./read.js";
import { ReadAhead, type Trail } from "./read-ahead.js";
import type { ApiRequest, SessionState } from "./request.js";
import { uploadParts } from "./upload.js";
import { write } from "./write.js";

const OPTIONAL_READ_MS = 3000;
const SMALL_QUERIES_PER_REQUEST = 20;

/** The session for a read that the call can do without: it is tried once, and soon given up. */
function asOptional(call: SessionState): SessionState {
  return { ...endingWith(call, AbortSignal.timeout(OPTIONAL_READ_MS)), isOptional: true };
}

function endingWith(call: SessionState, signal: AbortSignal): SessionState {
  return { ...call, signal: AbortSignal.any(call.signal ? [call.signal, signal] : [signal]) };
}

/** The requests of one call. */
export interface Session extends Writer {
  /** Writes that may have had an effect, or that GitHub judged: not those that never left, or met a 401 or a rate limit. */
  readonly writesSent: number;
  /** What can later confirm every answer so far, if anything can. It does not cover downloads. */
  revalidation(): Revalidation | undefined;
  /** Whether those answers all still hold, which costs no quota if they do. */
  isCurrent(revalidation: Revalidation): Promise<boolean>;
  /**
   * Notes its reads from now on, until the returned function ends that and gives them.
   * @param earlier The reads that it is likely to repeat, which then go out together.
   */
  keepTrail(earlier?: Trail): () => Trail;
}

export function openSession(call: SessionState): Session {
  const { shared } = call;
  const { host, transport } = shared;
  const etags = new EtagLog();
  let ahead: ReadAhead | undefined;

  function readNow(request: ApiRequest, isOptional: boolean, signal?: AbortSignal): Promise<HttpAnswer> {
    const reading = signal ? endingWith(call, signal) : call;
    return read(isOptional ? asOptional(reading) : reading, request);
  }

  async function send(request: ApiRequest, isOptional = false): Promise<HttpAnswer> {
    const sending = request.isWrite
      ? write(call, request)
      : (ahead?.read(request, isOptional) ?? readNow(request, isOptional));
    const answer = await etags.note(request, sending);
    if (isRedirect(answer)) throw await redirectError(call, request, answer);
    return answer;
  }

  function get(
    path: string,
    expects: "json" | "bytes",
    options: ReadOptions,
    maxBytes?: number,
  ): Promise<HttpAnswer> {
    const url = restAddress(host, path, options.query);
    return atConfirmedPlace(call, path, () =>
      send(
        { method: "GET", url, path, expects, shape: options.shape, accept: options.accept, maxBytes },
        options.isOptional,
      ),
    );
  }

  return {
    host,
    get writesSent() {
      return call.state.writesSent;
    },
    revalidation: () => etags.take(),
    async isCurrent(revalidation) {
      try {
        const answers = await Promise.all(
          revalidation.map((request) => atConfirmedPlace(call, request.path, () => send(request))),
        );
        return answers.every(({ status }) => status === 304);
      } catch (error) {
        if (hasCode(error, "not_found", "too_large")) return false;
        throw error;
      }
    },
    keepTrail(earlier = new Map()) {
      const own = new ReadAhead(readNow, earlier);
      ahead = own;
      return () => own.end();
    },
    now: () => Date.now() + shared.clockOffsetMs,
    get: async (path, options = {}) => takeJson(await get(path, "json", options)),
    async bytes(path, options) {
      // gh rewrites control characters in any JSON media type, and GitHub serves the same bytes without the suffix.
      const accept = transport ? options.accept?.replace(/\.raw\+json$/, ".raw") : options.accept;
      return new Uint8Array((await get(path, "bytes", { ...options, accept }, options.maxBytes)).body);
    },
    pages<Body>(path: string, options: PageOptions = {}): AsyncIterable<RestPage<Body>> {
      return pages(shared, path, options, (query) => get(path, "json", { ...options, query }));
    },
    download: (path, options) =>
      atConfirmedPlace(call, path, () => download(call, path, options?.offset ?? 0)),
    async query(document, variables, options = {}) {
      const request = graphqlRequest(shared, document, variables, false);
      const perRequest = options.perRequest ?? (options.isSmall ? SMALL_QUERIES_PER_REQUEST : 0);
      const part = perRequest > 0 ? partOf(document, variables, perRequest) : undefined;
      return dataOf(shared, await send({ ...request, part }, options.isOptional), options);
    },
    async write<Body>(
      method: WriteMethod,
      path: string,
      body?: object,
      { shape }: WriteOptions = {},
    ): Promise<Body> {
      const parts =
        body instanceof Upload
          ? uploadParts(shared, path, body)
          : { url: restAddress(host, path), body: body && JSON.stringify(body) };
      if (transport) await confirmPlace(call, path);
      return takeJson(await send({ method, path, expects: "json", shape, isWrite: true, ...parts }));
    },
    mutate: async (document, variables, options) =>
      dataOf(shared, await send(graphqlRequest(shared, document, variables, true)), options),
  };
}
