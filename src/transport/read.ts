import { hasCode } from "../core/errors.js";
import type { HttpAnswer } from "./answer.js";
import { withCredential } from "./authenticate.js";
import { cacheKey, loadEntry, revived, saveEntry } from "./cache.js";
import type { Credential } from "./credentials.js";
import { exchange } from "./exchange.js";
import { checkAnswer } from "./failures.js";
import { codeOf, errorsOf, graphqlFailure } from "./graphql.js";
import { withinRateLimits } from "./rate-limits.js";
import { type ApiRequest, identityOf, maxBytesOf, nameOf, type SessionState } from "./request.js";
import { shareQuery } from "./shared-queries.js";
import { waitFor } from "./waits.js";
import { tooLarge } from "./wire.js";

const MOST_READS_AT_ONCE = 16;
/** A transport runs this many processes. Queueing here keeps the wait out of each request's deadline. */
export const MOST_TRANSPORT_REQUESTS = 4;
/** These answers can hold leaked credentials, which must not reach a store. */
const HOLDS_SECRETS = /\/secret-scanning\/alerts/i;
const BACKOFF_MS = [100, 400];

export function isRedirect({ status }: HttpAnswer): boolean {
  return [301, 302, 303, 307, 308].includes(status);
}

/** Repeats `attempt` after a transient fault. A timeout is final: it has had all the time there was. */
export async function withRetries<Value>(call: SessionState, attempt: () => Promise<Value>): Promise<Value> {
  for (const delay of call.isOptional ? [] : BACKOFF_MS) {
    try {
      return await attempt();
    } catch (error) {
      if (!hasCode(error, "network")) throw error;
    }
    await waitFor(call, "retry", delay * (0.5 + Math.random() / 2));
  }
  return attempt();
}

/** One try at a read: a checked success or a redirect. Anything else throws. */
export async function readOnce(
  call: SessionState,
  credential: Credential,
  request: ApiRequest,
  trustsCache = true,
): Promise<HttpAnswer> {
  const { shared } = call;
  const mayBeKept =
    request.method === "GET" && request.expects !== "stream" && !HOLDS_SECRETS.test(request.path);
  const key = mayBeKept ? cacheKey(credential, request) : undefined;
  const loading =
    key === undefined || request.etag || !trustsCache ? undefined : loadEntry(shared.store, key);
  const size = shared.transport ? MOST_TRANSPORT_REQUESTS : MOST_READS_AT_ONCE;
  const sent = await withinRateLimits(
    call,
    credential,
    request,
    { key: `read ${credential.id}`, size },
    async () => {
      const etag = request.etag ?? (await loading)?.etag;
      const conditional = etag ? { ...request, headers: { "if-none-match": etag } } : request;
      return exchange(call, credential, conditional);
    },
  );
  if (isRedirect(sent) || (sent.status === 416 && request.expects === "stream")) return sent;
  if (sent.status === 304 && request.etag) return sent;

  const entry = await loading;
  const answer = entry && sent.status === 304 ? revived(entry, sent) : sent;
  try {
    checkAnswer(shared, request, answer);
  } catch (error) {
    if (answer === sent) throw error;
    // The store damaged the body, and every 304 would bring it back.
    return readOnce(call, credential, request, false);
  }
  const maxBytes = maxBytesOf(shared, request);
  if (answer.body.length > maxBytes) throw tooLarge(nameOf(shared, request), maxBytes, answer.status);
  if (request.expects === "graphql") {
    const transient = errorsOf(answer).filter((error) => codeOf(error) === "network");
    if (transient.length > 0) throw graphqlFailure(shared, answer, transient);
  }
  // Only a checked body is kept: a bad one would come back with every 304.
  if (key !== undefined && answer === sent) saveEntry(shared.store, key, request, answer);
  return answer;
}

/** A checked success or a redirect, from a request of its own or an identical one in flight. */
export function read(call: SessionState, request: ApiRequest): Promise<HttpAnswer> {
  return withCredential(call, request.path, (credential) => {
    const run = async (signal: AbortSignal | undefined): Promise<HttpAnswer> => {
      const flight = { ...call, signal };
      const sharedAnswer =
        request.part &&
        (await shareQuery(flight, credential.id, request.part, (all, combined) =>
          readOnce(all, credential, combined),
        ));
      return sharedAnswer ?? withRetries(flight, () => readOnce(flight, credential, request));
    };
    if (call.fresh === true || call.isOptional) return run(call.signal);
    return call.shared.singleFlight.share(
      [credential.id, call.fresh || "", identityOf(request)].join("\n"),
      call.signal,
      run,
    );
  });
}
