import { GitHubError, hasCode } from "../core/errors.js";
import { lazyPer } from "../core/lazy.js";
import { REQUESTS_ARE_ISOLATED } from "../core/semaphore.js";
import { isRecord } from "../core/values.js";
import { throwIfAborted, untilAborted } from "../core/wait.js";
import { type HttpAnswer, peekJson } from "./answer.js";
import { combine, type QueryPart, separate } from "./combined-query.js";
import { errorsOf, graphqlFailure, graphqlRequest } from "./graphql.js";
import type { ApiRequest, ConnectionState, SessionState } from "./request.js";

// Small queries that are asked at the same moment, with the same token, travel as one request. This lies below the
// bound sessions, so each query has been judged by itself already.

/**
 * GitHub gives a request ten seconds, however many fields it has. So each query takes a share of the request, in
 * hundredths, that goes by how many like it fit in one.
 */
const MOST_WEIGHT = 100;
const weightOf = ({ perRequest }: QueryPart): number => MOST_WEIGHT / perRequest;

type Send = (call: SessionState, request: ApiRequest) => Promise<HttpAnswer>;

interface Group {
  /** Queries that are alike are sent once. The key is the part as JSON. */
  parts: Map<string, QueryPart>;
  weight: number;
  /** One for each query that was asked. */
  signals: (AbortSignal | undefined)[];
  controller: AbortController;
  /** One for each part, or undefined if there was only one query. */
  answers: Promise<HttpAnswer[] | undefined>;
}

/** The groups that have not left yet, by credential. */
const openGroupsOf = lazyPer<ConnectionState, Map<string, Group>>(() => new Map());

/** Resolves once every promise that can go on without I/O has done so. A timer would delay a query that is alone. */
async function endOfTick(): Promise<void> {
  // From within a promise's callback, `nextTick` runs only after all the others.
  await undefined;
  await new Promise<void>((resolve) => (globalThis.process?.nextTick ?? queueMicrotask)(resolve));
}

/** Tried once and without waiting. Retries, rate limits and new tokens are left to each call, which has its own limits. */
async function sendCombined(call: SessionState, parts: QueryPart[], send: Send): Promise<HttpAnswer[]> {
  const { query, variables } = combine(parts);
  const answer = await send(
    { ...call, isOptional: true },
    graphqlRequest(call.shared, query, variables, false),
  );
  const body = peekJson(answer);
  const errors = errorsOf(answer);
  const bodies = separate(parts, isRecord(body) && body.data, errors);
  if (!bodies) throw graphqlFailure(call.shared, answer, errors);
  const encoder = new TextEncoder();
  const { status, headers } = answer;
  return bodies.map((own) => ({ status, headers, body: encoder.encode(JSON.stringify(own)) }));
}

/** The request is reported to the call that opened the group. */
function openGroup(call: SessionState, key: string, send: Send): Group {
  const open = openGroupsOf(call.shared);
  const controller = new AbortController();
  const answers = endOfTick().then(() => {
    if (open.get(key) === group) open.delete(key);
    if (group.signals.length < 2) return undefined;
    return sendCombined({ ...call, signal: controller.signal }, [...group.parts.values()], send);
  });
  const group: Group = { parts: new Map(), weight: 0, signals: [], controller, answers };
  open.set(key, group);
  return group;
}

/**
 * The query's part of a shared answer. Undefined means that it must ask alone: no other query came, or the request
 * failed. An optional query is tried only once, so it fails with the request.
 */
export async function shareQuery(
  call: SessionState,
  credentialId: string,
  part: QueryPart,
  send: Send,
): Promise<HttpAnswer | undefined> {
  if (REQUESTS_ARE_ISOLATED) return undefined;
  const { signal } = call;
  throwIfAborted(signal);
  const key = JSON.stringify(part);
  const open = openGroupsOf(call.shared).get(credentialId);
  const hasRoom = open && (open.parts.has(key) || open.weight + weightOf(part) <= MOST_WEIGHT);
  const group = hasRoom && !open.controller.signal.aborted ? open : openGroup(call, credentialId, send);
  if (!group.parts.has(key)) group.weight += weightOf(part);
  const index = [...group.parts.set(key, part).keys()].indexOf(key);
  group.signals.push(signal);
  try {
    return (await untilAborted(group.answers, signal))?.[index];
  } catch (error) {
    // After a timeout each has had all the time there was.
    if (hasCode(error, "timeout", "aborted")) throw error;
    if (!call.isOptional) return undefined;
    // GitHub's own words may be about another call's query.
    const code = error instanceof GitHubError ? error.code : "bad_response";
    throw new GitHubError(code, "A GraphQL request that this query shared with others failed.");
  } finally {
    if (group.signals.every((each) => each?.aborted)) group.controller.abort();
  }
}
