/**
 * A store that processes share through Redis.
 * @module hubkeep/redis
 */

import * as z from "zod";
import { GitHubError, invalidInput, messageOf } from "../core/errors.js";
import { MIB } from "../core/limits.js";
import { parseOrRefuse } from "../core/problems.js";
import type { Store } from "../core/store.js";
import { withTimeout } from "../core/wait.js";
import { keepInCache } from "./redis-cache.js";

/** What is needed of a node-redis client. */
export interface NodeRedisClient {
  /** False while it has no connection. */
  readonly isReady?: boolean;
  /** Sends one command. */
  sendCommand(command: string[]): Promise<unknown>;
}

/** What is needed of an ioredis client. */
export interface IoRedisClient {
  /** Sends one command. */
  call(command: string, ...parts: string[]): Promise<unknown>;
}

/** Settings of a {@link redisStore}. */
export interface RedisStoreOptions {
  /** Put before every key, to keep applications that share a server apart. */
  prefix?: string;
  /** Time for one command. Default 2,000. */
  timeoutMs?: number;
  /**
   * Room for cached responses, of which the oldest go first. Default 16 MiB; 0 turns the cache off. It never takes
   * more than a quarter of the server's `maxmemory`.
   */
  maxCacheBytes?: number;
  /** Vouches that `maxmemory-policy` is `noeviction`, for a user who may run neither `INFO` nor `CONFIG GET`. */
  neverEvicts?: boolean;
}

const optionsSchema = z.strictObject({
  prefix: z.string().default(""),
  timeoutMs: z.number().min(1).default(2000),
  maxCacheBytes: z
    .int()
    .min(0)
    .default(16 * MIB),
  neverEvicts: z.boolean().default(false),
});

/** How long the server's settings are trusted before they are read again. */
const SETTINGS_TRUSTED_MS = 60_000;
const PROBE_EVERY_MS = 1000;

/** What is known of the server behind a client. Stores that are made for each request share it. */
interface Server {
  /** Set from a command's timeout until the server answers again. */
  lastProbedAt?: number;
  /** `policy` is absent if the server would not tell. */
  settings?: { policy?: string; maxBytes: number; readAt: number };
}

const servers = new WeakMap<object, Server>();

/**
 * A store that processes share through Redis. Pass a connected node-redis or ioredis client, and close it yourself.
 *
 * Every entry expires. The server must run with `maxmemory-policy noeviction`, its default, and is refused
 * otherwise: any other policy may drop the record that keeps a write from being sent twice.
 * @example
 * const github = createGitHub({ store: redisStore(await createClient().connect()), conversationId: "chat-42" });
 */
export function redisStore(client: NodeRedisClient | IoRedisClient, options: RedisStoreOptions = {}): Store {
  const methods = (client ?? {}) as Partial<NodeRedisClient & IoRedisClient>;
  if (typeof (methods.call ?? methods.sendCommand) !== "function") {
    throw invalidInput(
      "redisStore needs a node-redis or ioredis client, such as `await createClient().connect()`.",
    );
  }
  const { prefix, timeoutMs, maxCacheBytes, neverEvicts } = parseOrRefuse(optionsSchema, options);
  const server = servers.get(client) ?? {};
  servers.set(client, server);

  async function send(command: string, parts: string[]): Promise<unknown> {
    // ioredis has a sendCommand too, which takes something else.
    if ("call" in client) return client.call(command, ...parts);
    // node-redis would queue the command, and run a claim long after its caller had given up.
    if (client.isReady === false) throw new Error("the client is not connected");
    return client.sendCommand([command, ...parts]);
  }

  /** After one timeout, commands fail at once until the server answers again, so that no other call waits. */
  async function sendInTime(command: string, parts: string[]): Promise<unknown> {
    const recover = (): void => {
      server.lastProbedAt = undefined;
    };
    if (server.lastProbedAt !== undefined) {
      if (Date.now() - server.lastProbedAt >= PROBE_EVERY_MS) {
        server.lastProbedAt = Date.now();
        send("PING", []).then(recover, recover);
      }
      throw new Error("it has stopped answering");
    }
    const answering = send(command, parts);
    return withTimeout(answering, timeoutMs, () => {
      server.lastProbedAt = Date.now();
      answering.then(recover, recover);
      return new Error(`no answer within ${timeoutMs} ms`);
    });
  }

  function failed(error: unknown): never {
    throw new GitHubError(
      "network",
      `The Redis store failed (${messageOf(error)}). Try again once it is back.`,
    );
  }

  /** Undefined if the server refuses the command. */
  function askServer(command: string, ...parts: string[]): Promise<string | undefined> {
    return sendInTime(command, parts).then(
      (answer) => (typeof answer === "string" ? answer : JSON.stringify(answer ?? "")),
      (error: unknown) => (/^(?:NOPERM|ERR)\b/.test(messageOf(error)) ? undefined : failed(error)),
    );
  }

  /** INFO comes first, since hosted servers turn CONFIG off. A server that names no policy has no such setting. */
  async function readSettings(): Promise<NonNullable<Server["settings"]>> {
    const told = (await askServer("INFO", "memory")) ?? (await askServer("CONFIG", "GET", "maxmemory*"));
    return {
      policy:
        told === undefined ? undefined : (/maxmemory[-_]policy\W+([\w-]+)/.exec(told)?.[1] ?? "noeviction"),
      maxBytes: Number(/\bmaxmemory[":,]+(\d+)/.exec(told ?? "")?.[1]) || Number.POSITIVE_INFINITY,
      readAt: Date.now(),
    };
  }

  /** @returns The server's `maxmemory`. */
  async function checkSettings(): Promise<number> {
    const keepsAll = (policy?: string): boolean =>
      policy === undefined ? neverEvicts : policy === "noeviction";
    const known = server.settings;
    // A refused server is asked each time, so that it can be used as soon as it is put right.
    const isTrusted = known && keepsAll(known.policy) && Date.now() - known.readAt < SETTINGS_TRUSTED_MS;
    const settings = isTrusted ? known : await readSettings();
    server.settings = settings;
    if (keepsAll(settings.policy)) return settings.maxBytes;
    const danger = "may drop the records that stop a leak or a second write";
    throw new GitHubError(
      "unsupported",
      settings.policy === undefined
        ? `This Redis user may not run INFO, and a server that evicts ${danger}. Allow it \`+info\`, or check that maxmemory-policy is noeviction and pass \`neverEvicts: true\` to redisStore.`
        : `This Redis has maxmemory-policy ${settings.policy}, so it ${danger}. Set \`maxmemory-policy noeviction\`, or use another server.`,
    );
  }

  const runUnchecked = (command: string, key: string, ...rest: string[]): Promise<unknown> =>
    sendInTime(command, [prefix + key, ...rest]).catch(failed);

  async function run(command: string, key: string, ...rest: string[]): Promise<unknown> {
    await checkSettings();
    return runUnchecked(command, key, ...rest);
  }

  const expiry = (ttlMs: number): string[] => ["PX", String(Math.max(Math.ceil(ttlMs), 1))];

  return {
    get: async (key) => (await run("GET", key))?.toString(),
    async set(key, value, { ttlMs, evictable }) {
      if (!evictable) return void (await run("SET", key, value, ...expiry(ttlMs)));
      const room = Math.min(maxCacheBytes, (await checkSettings()) / 4);
      await keepInCache(runUnchecked, { key, value, expiry: expiry(ttlMs) }, room);
    },
    claim: async (key, value, { ttlMs }) =>
      String(await run("SET", key, value, "NX", ...expiry(ttlMs))) === "OK",
    async delete(key) {
      await run("DEL", key);
    },
  };
}
