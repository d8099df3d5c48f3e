import { hasCode } from "../core/errors.js";
import { lazyPer } from "../core/lazy.js";
import { REQUESTS_ARE_ISOLATED } from "../core/semaphore.js";
import { isRecord } from "../core/values.js";
import { throwIfAborted, untilAborted } from "../core/wait.js";
import { type HttpAnswer, peekJson } from "./answer.js";
import { combine, type QueryPart, separate } from "./combined-query.js";
import { errorsOf, graphqlRequest } from "./graphql.js";
import type { ApiRequest, ConnectionState, SessionState } from "./request.js";

// Small queries that are asked at the same moment, with the same token, travel as one request. This lies below the
// bound sessions, so each query has been judged by itself already.

/** GitHub gives a request ten seconds, however many fields it has. */
const MOST_QUERIES = 20;

type Send = (call: SessionState, request: ApiRequest) => Promise<HttpAnswer>;

interface Group {
  members: { part: QueryPart; signal?: AbortSignal }[];
  controller: AbortController;
  /** One for each member, or undefined if each must ask alone. */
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
async function sendCombined(
  call: SessionState,
  parts: QueryPart[],
  send: Send,
): Promise<HttpAnswer[] | undefined> {
  const { query, variables } = combine(parts);
  try {
    const answer = await send(
      { ...call, isOptional: true },
      graphqlRequest(call.shared, query, variables, false),
    );
    const body = peekJson(answer);
    const encoder = new TextEncoder();
    return separate(parts, isRecord(body) && body.data, errorsOf(answer))?.map((own) => ({
      status: answer.status,
      headers: answer.headers,
      body: encoder.encode(JSON.stringify(own)),
    }));
  } catch (error) {
    // Each of them has had all the time there was.
    if (hasCode(error, "timeout")) throw error;
    return undefined;
  }
}

/** The request is reported to the call that opened the group. */
function openGroup(call: SessionState, key: string, send: Send): Group {
  const open = openGroupsOf(call.shared);
  const members: Group["members"] = [];
  const controller = new AbortController();
  const answers = endOfTick().then(() => {
    if (open.get(key) === group) open.delete(key);
    const parts = members.map(({ part }) => part);
    return parts.length > 1 ? sendCombined({ ...call, signal: controller.signal }, parts, send) : undefined;
  });
  const group: Group = { members, controller, answers };
  open.set(key, group);
  return group;
}

/** The query's part of a shared answer. Undefined if it found no company or the request failed, so that it asks alone. */
export async function askInCompany(
  call: SessionState,
  credentialId: string,
  part: QueryPart,
  send: Send,
): Promise<HttpAnswer | undefined> {
  if (REQUESTS_ARE_ISOLATED) return undefined;
  const { signal } = call;
  throwIfAborted(signal);
  const open = openGroupsOf(call.shared).get(credentialId);
  const { members, controller, answers } =
    open && open.members.length < MOST_QUERIES ? open : openGroup(call, credentialId, send);
  const index = members.push({ part, signal }) - 1;
  try {
    return (await untilAborted(answers, signal))?.[index];
  } finally {
    if (members.every((member) => member.signal?.aborted)) controller.abort();
  }
}
