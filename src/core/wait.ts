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

export async function sleep(milliseconds: number, signal?: AbortSignal): Promise<void> {
  let timer: ReturnType<typeof setTimeout> | undefined;
  const elapsed = new Promise<void>((resolve) => {
    timer = setTimeout(resolve, milliseconds);
  });
  try {
    await untilAborted(elapsed, signal);
  } finally {
    clearTimeout(timer);
  }
}
