import type { Store, StoreEntryOptions } from "../core/store.js";
import { withTimeout } from "../core/wait.js";

/** How long a store that hung is left alone, so that each call does not wait for it again. */
const REST_MS = 5000;

/** How long one kind of use waits for a store, and the stores that it has given up on for now. */
interface Patience {
  ms: number;
  restingUntil: WeakMap<Store, number>;
}

const FOR_CACHE: Patience = { ms: 500, restingUntil: new WeakMap() };
/** A busy disk can take seconds over a claim, and giving up would let each process send at its own pace. */
const FOR_CLAIMS: Patience = { ms: 5000, restingUntil: new WeakMap() };

function isResting(store: Store, { restingUntil }: Patience): boolean {
  return (restingUntil.get(store) ?? 0) > Date.now();
}

/** The result, or nothing if the store fails or hangs. */
async function attempt<Value>(
  store: Store,
  patience: Patience,
  work: () => Promise<Value>,
): Promise<Value | undefined> {
  if (isResting(store, patience)) return undefined;
  try {
    return await withTimeout(work(), patience.ms, () => {
      patience.restingUntil.set(store, Date.now() + REST_MS);
      return new Error("The store did not answer.");
    });
  } catch {
    return undefined;
  }
}

export async function tryGet(store: Store, key: string): Promise<string | undefined> {
  const value = await attempt(store, FOR_CACHE, () => store.get(key));
  return typeof value === "string" ? value : undefined;
}

export function tryClaim(
  store: Store,
  key: string,
  options: StoreEntryOptions,
): Promise<boolean | undefined> {
  return attempt(store, FOR_CLAIMS, () => store.claim(key, "1", options));
}

/** Writes without waiting to learn whether it worked. */
export function trySet(store: Store, key: string, value: string, options: StoreEntryOptions): void {
  if (isResting(store, FOR_CACHE)) return;
  (async () => store.set(key, value, options))().catch(() => {});
}
