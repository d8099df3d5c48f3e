import { sleep, throwIfAborted, untilAborted } from "../core/wait.js";

/**
 * On workerd, a request hangs if it awaits another request's promise, and one that is cancelled
 * never runs its `finally`. So there, nothing is shared but plain values.
 */
export const REQUESTS_ARE_ISOLATED = "WebSocketPair" in globalThis;

const POLL_MS = 10;

export interface GateOptions {
  /** Work with the same key shares the gate, across the process. */
  key: string;
  size: number;
  /** On workerd, the time after which a holder is taken to have been cancelled. */
  leaseMs: number;
  signal?: AbortSignal;
}

interface Holder {
  expiresAt: number;
}

interface Gate {
  holders: Set<Holder>;
  /** In order of arrival, each with the function that lets it in. */
  waiting: Map<Holder, () => void>;
}

const gates = new Map<string, Gate>();

function gateFor(key: string): Gate {
  const gate = gates.get(key) ?? { holders: new Set(), waiting: new Map() };
  gates.set(key, gate);
  return gate;
}

async function enterByPolling(holder: Holder, { key, size, leaseMs, signal }: GateOptions): Promise<void> {
  for (;;) {
    const { holders } = gateFor(key);
    for (const other of holders) if (other.expiresAt < Date.now()) holders.delete(other);
    if (holders.size < size) {
      holder.expiresAt = Date.now() + leaseMs;
      holders.add(holder);
      return;
    }
    await sleep(POLL_MS, signal);
  }
}

async function enterInTurn(holder: Holder, { key, size, signal }: GateOptions): Promise<void> {
  const { holders, waiting } = gateFor(key);
  if (holders.size < size) holders.add(holder);
  else await untilAborted(new Promise<void>((admit) => waiting.set(holder, admit)), signal);
}

function leave(holder: Holder, key: string): void {
  const { holders, waiting } = gateFor(key);
  waiting.delete(holder);
  const [first] = holders.delete(holder) ? waiting : [];
  if (first) {
    const [next, admit] = first;
    waiting.delete(next);
    holders.add(next);
    admit();
  }
  if (holders.size === 0) gates.delete(key);
}

/** Runs `work` once fewer than `size` others are running. An idle gate holds no memory and no timer. */
export async function throughGate<Value>(options: GateOptions, work: () => Promise<Value>): Promise<Value> {
  const holder: Holder = { expiresAt: Number.POSITIVE_INFINITY };
  try {
    await (REQUESTS_ARE_ISOLATED ? enterByPolling : enterInTurn)(holder, options);
    throwIfAborted(options.signal);
    return await work();
  } finally {
    leave(holder, options.key);
  }
}
