import { GitHubError } from "../core/errors.js";
import { DAY_MS, storeKey } from "../core/store.js";
import { untilAborted } from "../core/wait.js";
import type { Call } from "./call.js";
import { requireStore } from "./conversation.js";

// An approval sends once and expires. A digest is only a hash, so the store keeps when it was last planned and
// whether it has been used since. A digest that the store does not know, as one from another process, works once.

export const APPROVAL_LIFE_MS = 7 * DAY_MS;
/** Far longer than an approval lives, because a digest that is forgotten would work again. */
const KEPT_FOR_MS = 730 * DAY_MS;

export function expired(): GitHubError {
  return new GitHubError(
    "stale",
    "This approval has expired: it holds for 7 days. Nothing was sent. Plan the write again, and ask again.",
  );
}

function alreadyUsed(): GitHubError {
  return new GitHubError(
    "stale",
    "This approval was already used, and an approval sends once. Nothing was sent. To repeat the write, plan it again and ask again.",
  );
}

/** Keeps a fact for a call that may come back with a digest. A store that is down does not fail the plan. */
export async function keepForApproval(
  { client, signal }: Call,
  key: string,
  value: string,
  ttlMs = APPROVAL_LIFE_MS,
): Promise<void> {
  await untilAborted(client.sharedStore.set(key, value, { ttlMs }), signal).catch(() => undefined);
}

/** Planning a write again starts a new approval of the same digest. */
export function notePlanned(call: Call, digest: string): Promise<void> {
  const planning = `${Date.now()}-${crypto.randomUUID().slice(0, 8)}`;
  return keepForApproval(call, storeKey("approval", digest), planning, KEPT_FOR_MS);
}

/** The latest planning of the call's `approved` digest, as its time and a random part. Empty if none is known. */
async function planningOf({ client, approved = "", signal }: Call): Promise<string> {
  const key = storeKey("approval", approved);
  return (await requireStore(() => untilAborted(client.sharedStore.get(key), signal))) ?? "";
}

/** Skips an approval with an `approvalId`, whose expiry is checked against its saved plan or its pause. */
export async function requireUnexpired(call: Call): Promise<void> {
  if (call.approvalId !== undefined) return;
  if (Date.now() - Number.parseInt(await planningOf(call), 10) > APPROVAL_LIFE_MS) throw expired();
}

/** Marks the call's `approved` digest as used, or throws. Gives a way to undo that, for a write that had no effect. */
export async function useApproval(call: Call): Promise<() => Promise<unknown>> {
  const { approved, approvalId, batchItem = "" } = call;
  if (approved === undefined) return async () => undefined;
  const store = call.client.sharedStore;
  const digestKey = storeKey("approval", approved, "used", await planningOf(call), batchItem);
  const claimed: string[] = [];
  async function claim(key: string, value: string, ttlMs: number): Promise<boolean> {
    return (await store.claim(key, value, { ttlMs })) && claimed.push(key) > 0;
  }
  const isFirst = await requireStore(async () => {
    if (approvalId === undefined) return claim(digestKey, "digest", KEPT_FOR_MS);
    // A plan and its bare digest are one approval, so using either uses up both.
    if ((await store.get(digestKey)) === "digest") return false;
    const idKey = storeKey("approval", approved, "id", approvalId, batchItem);
    if (!(await claim(idKey, "1", 2 * APPROVAL_LIFE_MS))) return false;
    await claim(digestKey, "id", KEPT_FOR_MS);
    return true;
  });
  if (!isFirst) throw alreadyUsed();
  return () => Promise.all(claimed.map((key) => store.delete(key))).catch(() => undefined);
}
