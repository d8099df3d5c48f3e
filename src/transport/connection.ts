import type { Host, OctokitLike, Transport } from "../core/api.js";
import { invalidInput } from "../core/errors.js";
import type { Limits } from "../core/limits.js";
import type { Store } from "../core/store.js";
import { environment, type TokenOption, tokenCredentials, transportCredentials } from "./credentials.js";
import { resolveHost } from "./host.js";
import { settingsOf } from "./host-octokit.js";
import type { ConnectionState, SessionOptions } from "./request.js";
import { openSession, type Session } from "./session.js";
import { SingleFlight } from "./single-flight.js";

export type { Revalidation } from "./etag-log.js";
export type { Trail } from "./read-ahead.js";
export type { Session, SessionOptions };

export interface ConnectOptions {
  token?: TokenOption;
  baseUrl?: string;
  fetch?: typeof fetch;
  transport?: Transport;
  octokit?: OctokitLike;
  store: Store;
  limits: Limits;
}

export interface HostConnection {
  readonly host: Host;
  readonly transport?: Transport;
  /** The `fetch` option, or that of the `octokit` option. */
  readonly fetch?: typeof fetch;
  open(options: SessionOptions): Session;
  /** Replaces each token that this connection has recently used by `[token]`. */
  redact(text: string): string;
  /** Whether the text holds the current token or a recent one. */
  holdsToken(text: string, signal?: AbortSignal, repo?: string): Promise<boolean>;
}

function identify(options: ConnectOptions): Pick<ConnectionState, "host" | "credentials"> {
  const { token, baseUrl, transport, limits } = options;
  if (transport) {
    if (token !== undefined || options.fetch) {
      throw invalidInput("`transport` takes the place of `token` and `fetch`. Give one or the other.");
    }
    const host = resolveHost(transport.hostname);
    if (baseUrl !== undefined && resolveHost(baseUrl).restUrl !== host.restUrl) {
      throw invalidInput(
        `baseUrl is not the transport's host, ${host.webUrl}. Set the transport's hostname instead.`,
      );
    }
    return { host, credentials: transportCredentials(host.restUrl) };
  }
  const ambient = token === undefined ? (environment("GH_TOKEN") ?? environment("GITHUB_TOKEN")) : undefined;
  // A token given in code must not go to a host that the environment chose.
  const host = resolveHost(baseUrl ?? (ambient && environment("GITHUB_API_URL")) ?? "https://api.github.com");
  const origin = options.octokit && "`octokit` instance";
  return { host, credentials: tokenCredentials(token ?? ambient, host.restUrl, limits.timeoutMs, origin) };
}

/** Checks the options and does no I/O. */
export function connect(given: ConnectOptions): HostConnection {
  const options = given.octokit ? { ...given, ...settingsOf(given.octokit) } : given;
  const { transport, store, limits } = options;
  const { host, credentials } = identify(options);
  const shared: ConnectionState = {
    host,
    credentials,
    transport,
    store,
    limits,
    fetch: options.fetch,
    singleFlight: new SingleFlight(),
    pauses: new Map(),
    confirmed: new Map(),
    clockOffsetMs: 0,
  };
  return {
    host,
    transport,
    fetch: options.fetch,
    redact: credentials.redact,
    holdsToken: credentials.holdsToken,
    open: (session) =>
      openSession({
        ...session,
        shared,
        state: { credentials: new Map(), writesSent: 0, waitedMs: 0, waitingUntil: 0 },
      }),
  };
}
