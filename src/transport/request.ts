import type { Host, Shape, Transport, WriteMethod } from "../core/api.js";
import type { RequestEvent, WaitEvent } from "../core/events.js";
import type { Limits } from "../core/limits.js";
import type { Store } from "../core/store.js";
import type { HttpAnswer } from "./answer.js";
import type { QueryPart } from "./combined-query.js";
import type { Credential, Credentials } from "./credentials.js";
import type { SingleFlight } from "./single-flight.js";

/** A rate limit that is being waited out. */
export interface Pause {
  until: number;
  /** The status of the refusal that began it. */
  status: number;
  secondary: boolean;
}

/** What the calls of one connection share. */
export interface ConnectionState {
  readonly host: Host;
  readonly transport?: Transport;
  readonly fetch?: typeof fetch;
  readonly store: Store;
  readonly limits: Limits;
  readonly credentials: Credentials;
  readonly singleFlight: SingleFlight<HttpAnswer>;
  /** The store's pauses that this connection met itself, which hold even while the store is down. */
  readonly pauses: Map<string, Pause>;
  /** Until when each repository or issue is trusted to be where its path says. */
  readonly confirmed: Map<string, number>;
  /** GitHub's clock minus ours. */
  clockOffsetMs: number;
}

export interface SessionOptions {
  signal?: AbortSignal;
  onRequest?: (event: RequestEvent) => void;
  onWait?: (event: WaitEvent) => void;
  /** The `owner/name` that the call is for, which a token function is told. */
  repo?: string;
  /**
   * `true` keeps its reads from joining those in flight, whose answers may be older than the session. Sessions that begin
   * at the same moment give one name instead, and then join only each other's.
   */
  fresh?: boolean | string;
  /**
   * Runs as each write request is about to leave, after the queue, the pacing and any rate limit, and is told
   * whether one of those delayed it. If it throws, nothing is sent and the write fails with that very error.
   */
  beforeWrite?: (hasWaited: boolean) => Promise<void>;
}

/** What the requests of one session share. */
export interface SessionState extends Readonly<SessionOptions> {
  readonly shared: ConnectionState;
  /** Its reads are neither repeated nor kept waiting. */
  readonly isOptional?: boolean;
  readonly state: {
    /** By repository. */
    credentials: Map<string | undefined, Promise<Credential>>;
    writesSent: number;
    /** Time spent on rate limits and new tokens, and the end of the latest wait, so that parallel waits count once. */
    waitedMs: number;
    waitingUntil: number;
  };
}

export interface ApiRequest {
  readonly method: "GET" | WriteMethod;
  readonly url: string;
  /** The path under the REST root, without the query, or `/graphql`. */
  readonly path: string;
  readonly expects: "json" | "graphql" | "bytes" | "stream";
  readonly shape?: Shape;
  readonly isWrite?: boolean;
  readonly accept?: string;
  readonly body?: string;
  /** A file, in place of `body`. Only such a request may go to the uploads address. */
  readonly bytes?: Uint8Array;
  readonly maxBytes?: number;
  /** Present if this query may share a request with others. */
  readonly part?: QueryPart;
  /** The caller holds this version itself, so a 304 is the answer. */
  readonly etag?: string;
  readonly headers?: Readonly<Record<string, string>>;
}

/** Text from elsewhere as it may stand in a message. Redacting comes first, as a cut token would slip through. */
export function excerpt(shared: ConnectionState, text: string, maxLength = 400): string {
  const redacted = shared.credentials.redact(text);
  const line = redacted
    .slice(0, maxLength)
    .toWellFormed()
    .replace(/[\s\p{C}]+/gu, " ")
    .trim();
  return redacted.length > maxLength ? `${line}…` : line;
}

/** The same for two reads if one answer serves both. */
export function identityOf({ expects, accept, maxBytes, etag, url, body }: ApiRequest): string {
  return [expects, accept, maxBytes, etag, url, body].join("\n");
}

export function maxBytesOf({ limits }: ConnectionState, request: ApiRequest): number {
  return Math.min(request.maxBytes ?? limits.maxResponseBytes, limits.maxResponseBytes);
}

export function nameOf(shared: ConnectionState, request: ApiRequest): string {
  if (request.expects === "graphql") return `a GraphQL ${request.isWrite ? "mutation" : "query"}`;
  return `${request.method} ${excerpt(shared, request.path, 200)}`;
}
