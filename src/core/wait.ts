import { GitHubError } from "./errors.js";

export function abortedError(): GitHubError {
  return new GitHubError("aborted", "The call was aborted.");
}

export function throwIfAborted(signal: AbortSignal | undefined): void {
  if (signal?.aborted) throw abortedError();
}

const waiting = new WeakMap<AbortSignal, Set<() => void>>();

/** One listener serves all the waits on a signal, since Node warns of a leak at the eleventh. */
function waitersOn(signal: AbortSignal): Set<() => void> {
  const known = waiting.get(signal);
  if (known) return known;
  const waiters = new Set<() => void>();
  waiting.set(signal, waiters);
  signal.addEventListener("abort", () => {
    for (const abort of waiters) abort();
  });
  return waiters;
}

/** Stops waiting for `work` when the signal fires. The work itself goes on. */
export function untilAborted<Value>(work: Promise<Value>, signal: AbortSignal | undefined): Promise<Value> {
  if (!signal) return work;
  return new Promise((resolve, reject) => {
    const abort = (): void => reject(abortedError());
    const waiters = waitersOn(signal).add(abort);
    if (signal.aborted) abort();
    void work.then(resolve, reject).finally(() => waiters.delete(abort));
  });
}

/** A longer delay overflows, and the timer fires at once. */
const LONGEST_TIMER_MS = 2 ** 31 - 1;

/** Waits for what `race` makes of a timer, or until the signal fires. No timer outlives the wait. */
async function withTimer<Value>(
  milliseconds: number,
  race: (elapsed: Promise<void>) => Promise<Value>,
  signal: AbortSignal | undefined,
): Promise<Value> {
  let timer: ReturnType<typeof setTimeout> | undefined;
  const elapsed = new Promise<void>((resolve) => {
    timer = setTimeout(resolve, Math.min(Math.max(milliseconds, 0), LONGEST_TIMER_MS));
  });
  try {
    return await untilAborted(race(elapsed), signal);
  } finally {
    clearTimeout(timer);
  }
}

export function sleep(milliseconds: number, signal?: AbortSignal): Promise<void> {
  return withTimer(milliseconds, (elapsed) => elapsed, signal);
}

/** Stops waiting for `work` after a time, or when the signal fires. */
export function withTimeout<Value>(
  work: Promise<Value>,
  milliseconds: number,
  late: () => Error,
  signal?: AbortSignal,
): Promise<Value> {
  const fail = (): never => {
    throw late();
  };
  return withTimer(milliseconds, (elapsed) => Promise.race([work, elapsed.then(fail)]), signal);
}
