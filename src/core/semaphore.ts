import { sleep, throwIfAborted, untilAborted } from "./wait.js";

/**
 * On workerd, a request hangs if it awaits another request's promise, and one that is cancelled
 * never runs its `finally`. So there, nothing is shared but plain values.
 */
export const REQUESTS_ARE_ISOLATED = "WebSocketPair" in globalThis;

const POLL_MS = 10;

/** A name, or an object that stands for what is shared. */
type Key = string | object;

export interface SemaphoreOptions {
  /** Work with the same key shares the semaphore, across the process. */
  key: Key;
  size: number;
  /** On workerd, the time after which a holder is taken to have been cancelled. Default: never. */
  leaseMs?: number;
  signal?: AbortSignal;
}

interface Holder {
  expiresAt: number;
}

interface Semaphore {
  holders: Set<Holder>;
  /** In order of arrival, each with the function that lets it in. */
  waiting: Map<Holder, () => void>;
}

const semaphores = new Map<Key, Semaphore>();

function semaphoreFor(key: Key): Semaphore {
  const semaphore = semaphores.get(key) ?? { holders: new Set(), waiting: new Map() };
  semaphores.set(key, semaphore);
  return semaphore;
}

async function enterByPolling(
  holder: Holder,
  { key, size, leaseMs = Number.POSITIVE_INFINITY, signal }: SemaphoreOptions,
): Promise<void> {
  for (;;) {
    const { holders } = semaphoreFor(key);
    for (const other of holders) if (other.expiresAt < Date.now()) holders.delete(other);
    if (holders.size < size) {
      holder.expiresAt = Date.now() + leaseMs;
      holders.add(holder);
      return;
    }
    await sleep(POLL_MS, signal);
  }
}

async function enterInTurn(holder: Holder, { key, size, signal }: SemaphoreOptions): Promise<void> {
  const { holders, waiting } = semaphoreFor(key);
  if (holders.size < size) holders.add(holder);
  else await untilAborted(new Promise<void>((admit) => waiting.set(holder, admit)), signal);
}

function leave(holder: Holder, key: Key): void {
  const { holders, waiting } = semaphoreFor(key);
  waiting.delete(holder);
  const [first] = holders.delete(holder) ? waiting : [];
  if (first) {
    const [next, admit] = first;
    waiting.delete(next);
    holders.add(next);
    admit();
  }
  if (holders.size === 0) semaphores.delete(key);
}

export function isBusy(key: Key): boolean {
  return semaphores.has(key);
}

/** Runs `work` once fewer than `size` others are running. An idle semaphore holds no memory and no timer. */
export async function withSemaphore<Value>(
  options: SemaphoreOptions,
  work: () => Promise<Value>,
): Promise<Value> {
  const holder: Holder = { expiresAt: Number.POSITIVE_INFINITY };
  try {
    await (REQUESTS_ARE_ISOLATED ? enterByPolling : enterInTurn)(holder, options);
    throwIfAborted(options.signal);
    return await work();
  } finally {
    leave(holder, options.key);
  }
}

/** Runs `work` after all earlier work with the same key. Code that runs on workerd needs a lease: see `withSemaphore`. */
export function oneAtATime<Value>(
  key: Key,
  work: () => Promise<Value>,
  signal?: AbortSignal,
): Promise<Value> {
  return withSemaphore({ key, size: 1, signal }, work);
}
