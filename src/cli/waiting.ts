import { createHash } from "node:crypto";
import { GitHubError, type Plan, type Store } from "hubkeep";
import { COMMANDS } from "./commands.generated.js";
import { DAY_MS } from "./conversation.js";
import { shellWord } from "./names.js";
import { hostOf } from "./remote.js";
import type { Session } from "./types.js";

/** A call that waits for `hubkeep approve`. It is stored as JSON, so its shape is a stored format. */
export interface Waiting {
  id: string;
  plan: Plan;
  /** The guards' findings and the record of a `callId` belong to a conversation. */
  conversationId: string;
  callId?: string;
  /** The host that it was planned on. */
  host: string;
}

/** A store cannot list its keys, so each waiting call also takes one of these numbered places. */
const PLACES = 200;

const keyOf = (...parts: (string | number)[]): string => ["hubkeep:v1:waiting", ...parts].join(":");

/** The same call has the same id, so that an agent which repeats it does not bury the person in copies. */
function idOf({ options }: Session, { digest, preview }: Plan, callId: string | undefined): string {
  return createHash("sha256")
    .update(JSON.stringify([options.conversationId, digest, preview, callId]))
    .digest("hex")
    .slice(0, 10);
}

function idsByPlace(store: Store): Promise<(string | undefined)[]> {
  return Promise.all(Array.from({ length: PLACES }, (_, place) => store.get(keyOf("place", place))));
}

export async function findWaiting(store: Store, id: string): Promise<Waiting | undefined> {
  const text = await store.get(keyOf("call", id));
  return text === undefined ? undefined : JSON.parse(text);
}

/** The oldest first. */
export async function listWaiting(store: Store): Promise<Waiting[]> {
  const ids = new Set((await idsByPlace(store)).flatMap((id) => id ?? []));
  const found = await Promise.all([...ids].map((id) => findWaiting(store, id)));
  return found
    .flatMap((one) => one ?? [])
    .sort((left, right) => String(left.plan.expiresAt).localeCompare(String(right.plan.expiresAt)));
}

export async function dropWaiting(store: Store, id: string): Promise<void> {
  await store.delete(keyOf("call", id));
  const ids = await idsByPlace(store);
  await Promise.all(ids.map((one, place) => one === id && store.delete(keyOf("place", place))));
}

export async function addWaiting(session: Session, plan: Plan, callId?: string): Promise<Waiting> {
  const { store, conversationId } = session.options;
  const waiting = {
    id: idOf(session, plan, callId),
    plan,
    conversationId,
    callId,
    host: hostOf(session.baseUrl),
  };
  const life = { ttlMs: Date.parse(plan.expiresAt ?? "") - Date.now() || DAY_MS };
  // The place comes first, so that a crash leaves no call that the list lacks.
  for (let place = 0; place < PLACES; place++) {
    const key = keyOf("place", place);
    if ((await store.claim(key, waiting.id, life)) || (await store.get(key)) === waiting.id) {
      await store.claim(keyOf("call", waiting.id), JSON.stringify(waiting), life);
      return waiting;
    }
  }
  throw new GitHubError(
    "too_large",
    `${PLACES} calls already wait for approval, so this one was not kept. A person must run hubkeep approve.`,
  );
}

/** A write is sent by whoever approves it. A read's answer is for the agent, which must therefore call again. */
export function isWrite({ operation, input }: Plan): boolean {
  // Several reads of one call are a batch too.
  const calls = operation === "batch" && Array.isArray(input?.calls) ? input.calls : [{ operation }];
  return COMMANDS.some(
    (command) => command.isWrite && calls.some((call) => call.operation === command.operation),
  );
}

/** Lets the next repeat of a call that is no write through. */
export function allowRepeat(store: Store, id: string): Promise<void> {
  return store.set(keyOf("allowed", id), "1", { ttlMs: DAY_MS });
}

/** Whether a person has allowed this repeat, which uses that up. */
export async function takeRepeat(session: Session, plan: Plan): Promise<boolean> {
  const { store } = session.options;
  const key = keyOf("allowed", idOf(session, plan, undefined));
  if (isWrite(plan) || (await store.get(key)) === undefined) return false;
  await store.delete(key);
  return true;
}

/** What the agent is told. The preview is left out: it may show what the agent has no right to read. */
export function describeWaiting({ configFile }: Session, { id, plan }: Waiting): string {
  const command = `hubkeep approve ${id}${configFile ? ` --config ${shellWord(configFile)}` : ""}`;
  const then = isWrite(plan) ? "That sends it, so do not repeat this call." : "Then repeat this call.";
  const calls = plan.input?.calls;
  const many = plan.operation === "batch" && Array.isArray(calls) ? ` for all ${calls.length}` : "";
  return `Waiting for approval, with the id ${id}${many}. Nothing was sent.\nAsk the user to run this in their own terminal: ${command}\n${then}`;
}
