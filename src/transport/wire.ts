import { GitHubError, messageOf } from "../core/errors.js";
import { isRecord } from "../core/values.js";
import { abortedError, withTimeout } from "../core/wait.js";
import type { Stream } from "./answer.js";

/** A failure that provably came before the request left. */
export class NotSentError extends GitHubError {}

/** What a transport is told beyond the standard fields. */
export interface TransportInit extends RequestInit {
  /** The largest body that will be accepted. */
  maxBytes?: number;
}

interface WireOptions {
  fetch(url: string, init: RequestInit): Promise<Response>;
  signal?: AbortSignal;
  timeoutMs: number;
  /** What is being asked for, as messages name it. */
  subject(): string;
  /** Makes the runtime's words for a fault fit for a message. */
  quote(reason: string): string;
}

interface Wire {
  response: Response;
  /** The body, under the same deadline. A body that is cut or over the cap throws. */
  stream(maxBytes: number): Stream;
  read(maxBytes: number): Promise<Uint8Array>;
}

/** Faults of name lookup, connecting and certificates, as Node and Bun code them. */
const CODE_BEFORE_SENDING =
  /^(?:ECONNREFUSED|ENOTFOUND|EAI_AGAIN|UND_ERR_CONNECT_TIMEOUT|ConnectionRefused)$|CERT|^UNABLE_TO_VERIFY/;
/** Deno has no codes. */
const WORDS_BEFORE_SENDING = /client error \(Connect\)/;

function rootCause(error: unknown): unknown {
  let cause = error;
  for (let depth = 0; depth < 5 && isRecord(cause) && cause.cause; depth += 1) cause = cause.cause;
  return cause;
}

function networkError(error: unknown, options: WireOptions, status?: number): GitHubError {
  const cause = rootCause(error);
  const { code = "", syscall } = isRecord(cause) ? cause : {};
  const reason = options.quote(messageOf(cause) || String(code));
  const neverConnected =
    syscall === "connect" ||
    CODE_BEFORE_SENDING.test(String(code)) ||
    WORDS_BEFORE_SENDING.test(messageOf(cause));
  if (status === undefined && neverConnected) {
    return new NotSentError(
      "network",
      `Could not connect for ${options.subject()} (${reason}). Check the network and baseUrl, then try again.`,
    );
  }
  const message = `The connection broke during ${options.subject()} (${reason}). Try again.`;
  return new GitHubError("network", message, status === undefined ? {} : { status });
}

export function tooLarge(subject: string, maxBytes: number, status?: number): GitHubError {
  return new GitHubError(
    "too_large",
    `The answer to ${subject} is over the limit of ${maxBytes} bytes. Ask for less, or raise the client's limits.`,
    status === undefined ? {} : { status },
  );
}

function joined(chunks: Uint8Array[]): Uint8Array {
  if (chunks.length === 1 && chunks[0]) return chunks[0];
  const whole = new Uint8Array(chunks.reduce((total, chunk) => total + chunk.length, 0));
  let offset = 0;
  for (const chunk of chunks) {
    whole.set(chunk, offset);
    offset += chunk.length;
  }
  return whole;
}

/** Sends one request. Every wait is raced against the deadline, since a `fetch` may ignore its signal. */
export async function openWire(url: string, init: TransportInit, options: WireOptions): Promise<Wire> {
  const { fetch, signal, timeoutMs, subject } = options;
  if (signal?.aborted) throw new NotSentError("aborted", abortedError().message);
  const controller = new AbortController();
  const endsAt = performance.now() + timeoutMs;
  let status: number | undefined;

  function late(): GitHubError {
    return new GitHubError(
      "timeout",
      `No full answer to ${subject()} came within ${timeoutMs} ms. Try again, or raise limits.timeoutMs.`,
      status === undefined ? {} : { status },
    );
  }

  async function inTime<Value>(start: () => Promise<Value>): Promise<Value> {
    try {
      const left = Math.ceil(endsAt - performance.now());
      if (left <= 0) throw late();
      return await withTimeout(start(), left, late, signal);
    } catch (error) {
      controller.abort();
      if (error instanceof GitHubError) throw error;
      throw networkError(error, options, status);
    }
  }

  const response = await inTime(() => fetch(url, { ...init, redirect: "manual", signal: controller.signal }));
  status = response.status;
  const reader = response.body?.getReader();
  // The length of a compressed body says nothing of what the runtime hands over, and a 304 may state one.
  const hasLength = status !== 304 && !response.headers.has("content-encoding");
  const promised = hasLength ? Number(response.headers.get("content-length")) : 0;

  function cancel(): void {
    reader?.cancel().catch(() => {});
    controller.abort();
  }

  async function* chunks(maxBytes: number): AsyncGenerator<Uint8Array> {
    let received = 0;
    let ended = false;
    try {
      while (reader) {
        const { done, value } = await inTime(() => reader.read());
        if (done) break;
        received += value.length;
        if (received > maxBytes) throw tooLarge(subject(), maxBytes, status);
        yield value;
      }
      ended = true;
    } finally {
      if (!ended) cancel();
    }
    if (received < promised) throw networkError("the body was cut short", options, status);
  }

  async function read(maxBytes: number): Promise<Uint8Array> {
    if (promised > maxBytes) {
      cancel();
      throw tooLarge(subject(), maxBytes, status);
    }
    const all: Uint8Array[] = [];
    for await (const chunk of chunks(maxBytes)) all.push(chunk);
    return joined(all);
  }

  return { response, read, stream: (maxBytes) => ({ chunks: chunks(maxBytes), cancel }) };
}
