import type { Transport } from "../core/api.js";
import { GitHubError, messageOf, reword } from "../core/errors.js";
import type { EndEvent, EventDetail, GitHubEvent } from "../core/events.js";
import type { Limits } from "../core/limits.js";
import type { Repo } from "../core/names.js";
import type { Store } from "../core/store.js";
import type { Tracer } from "../core/tracer.js";
import { mapStrings } from "../core/values.js";
import { throwIfAborted } from "../core/wait.js";
import type { NamedOperation } from "../define/named.js";
import type { Rules } from "../permissions/policy.js";
import type { HostConnection, Session, SessionOptions } from "../transport/connection.js";
import type { Conversation } from "./conversation.js";
import type { CachedPage } from "./page-cache.js";
import { type Recorder, traced } from "./tracing.js";
import type { ApproveHook, CallOptions, Plan } from "./types.js";
import { validateCallOptions } from "./validate.js";

/** The options of `createGitHub` that calls depend on, checked and with their defaults. */
export interface Settings {
  readonly defaultRepo?: Repo;
  readonly rules: Rules;
  readonly limits: Limits;
  readonly transport?: Transport;
  readonly approve?: ApproveHook;
  readonly conversationId?: string;
  readonly onEvent?: (event: GitHubEvent) => void;
  readonly tracer?: Tracer;
}

/** The settings and state that all calls of one `GitHub` client share. */
export interface Client extends Settings {
  readonly store: Store;
  /** For what other clients must see too: used approvals, locks and the URLs of recent writes. */
  readonly sharedStore: Store;
  /** The application passed a `store`, which all of its workers are then taken to share. */
  readonly hasGivenStore: boolean;
  readonly connection: HostConnection;
  /** Those of the `operations` option. */
  readonly ownOperations: readonly NamedOperation[];
  readonly conversation: Conversation;
  /** Writes in flight, by the key of their record. */
  readonly running: Map<string, { input: string; outcome: Promise<unknown> }>;
  /** The data of the latest unfinished read, kept for its next page. */
  pageCache?: CachedPage;
  callsMade: number;
}

/** One call of one method, tool or command. */
export interface Call extends CallOptions {
  readonly client: Client;
  readonly operation: string;
  emit(event: EventDetail): void;
  open(options?: Pick<SessionOptions, "repo" | "fresh" | "beforeWrite">): Session;
  /** Present when the call is traced. It is told every event by `emit`. */
  readonly record?: Recorder;
  /** Names a write within its batch, since each of them uses the batch's approval once. */
  readonly batchItem?: string;
  /** The plan that `apply` was given, which is what the person saw. */
  readonly savedPlan?: Plan;
}

function startCall(client: Client, operation: string, options: CallOptions, record?: Recorder): Call {
  const { onEvent, connection, conversationId } = client;
  const origin = { operation, call: ++client.callsMade, callId: options.callId, conversationId };
  const emit = (detail: EventDetail): void => {
    record?.(detail);
    if (!onEvent) return;
    const event = mapStrings({ ...detail, ...origin, at: new Date().toISOString() }, connection.redact);
    // A broken listener, throwing or rejecting, must not change the outcome of a write.
    (async () => onEvent(event))().catch(() => undefined);
  };
  const listener = (onEvent ?? record) && emit;
  const open: Call["open"] = (session) =>
    connection.open({ ...session, signal: options.signal, onRequest: listener, onWait: listener });
  return { ...options, client, operation, emit, open, record };
}

/** One write of a batch: it has the batch's options, and its events bear its own name. */
export function innerCall(batch: Call, operation: string): Call {
  const { emit } = startCall(batch.client, operation, batch);
  return { ...batch, operation, emit };
}

/** Responses are read leniently, so a stray error is most likely an answer in a shape that we do not know. */
export function toGitHubError(error: unknown): GitHubError {
  if (error instanceof GitHubError) return error;
  return new GitHubError(
    "bad_response",
    `GitHub's answer could not be read (${messageOf(error).slice(0, 200)}).`,
  );
}

/** Runs one call, between its `start` and `end` events. Whatever it throws leaves as a `GitHubError` that holds no token. */
export function withCall<Value>(
  client: Client,
  operation: string,
  options: CallOptions | undefined,
  work: (call: Call) => Promise<Value>,
): Promise<Value> {
  async function run(record?: Recorder): Promise<Value> {
    const startedAt = performance.now();
    let call: Call | undefined;
    const begin = (checked: CallOptions): Call => {
      call = startCall(client, operation, checked, record);
      call.emit({ type: "start" });
      return call;
    };
    let outcome: EndEvent["outcome"] = "succeeded";
    try {
      const begun = begin(validateCallOptions(options));
      throwIfAborted(begun.signal);
      return await work(begun);
    } catch (thrown) {
      const error = toGitHubError(thrown);
      outcome = error.code;
      const message = client.connection.redact(error.message).toWellFormed();
      throw message === error.message ? error : reword(error, message);
    } finally {
      // A call whose options were invalid has not begun yet.
      (call ?? begin({})).emit({
        type: "end",
        outcome,
        durationMs: Math.round(performance.now() - startedAt),
      });
    }
  }
  return client.tracer ? traced(client.tracer, operation, run) : run();
}
