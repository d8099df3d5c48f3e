import type { TokenFunction, TokenRequest } from "../core/api.js";
import { GitHubError, invalidInput, messageOf } from "../core/errors.js";
import { sha256 } from "../core/hash.js";
import { withTimeout } from "../core/wait.js";
import { SingleFlight } from "./single-flight.js";

export type TokenOption = string | TokenFunction;

export interface Credential {
  /** Names the credential and its host in keys, without revealing it. */
  readonly id: string;
  /** Absent when a transport brings its own. */
  readonly token?: string;
  readonly firstSeenAt?: number;
  /** Whether it was given in place of a token that GitHub refused. */
  readonly isReplacement?: boolean;
}

export interface Credentials {
  current(request: TokenRequest, signal?: AbortSignal): Promise<Credential>;
  redact(text: string): string;
  holdsToken(text: string, signal?: AbortSignal, repo?: string): Promise<boolean>;
}

const MOST_TOKENS_REMEMBERED = 32;
/** Shorter ones are stand-ins from tests, and would match ordinary words. */
const SHORTEST_SECRET = 8;

/**
 * A token as it is, and inside base64, which is how git sends `user:token`. Base64 takes three bytes at a time, so
 * there is one spelling for each byte at which such a group can start.
 */
function spellingsOf(token: string): string[] {
  const encoded = [0, 1, 2].map((start) =>
    btoa(token.slice(start, token.length - ((token.length - start) % 3))),
  );
  return [token, ...encoded];
}

export function environment(name: string): string | undefined {
  // Deno prompts or throws when a program reads a variable that it was not granted.
  const { Deno } = globalThis as {
    Deno?: { permissions?: { querySync?(query: object): { state: string } } };
  };
  const state = Deno?.permissions?.querySync?.({ name: "env", variable: name }).state ?? "granted";
  if (state !== "granted" || typeof process === "undefined") return undefined;
  return process.env?.[name]?.trim() || undefined;
}

function problemWith(token: unknown): string | undefined {
  if (typeof token !== "string") return "is not a string";
  if (token.trim() === "") return "is empty";
  if (/\s/.test(token.trim())) return 'has white space inside it. Give the token alone, without "Bearer"';
  if (/[^!-~]/.test(token.trim())) return "has a character that no token has. Copy it again";
  return undefined;
}

function cleanToken(token: string): string {
  const problem = problemWith(token);
  if (problem) throw invalidInput(`The token ${problem}.`);
  return token.trim();
}

/** @param origin What messages call a function that gives tokens. */
export function tokenCredentials(
  option: TokenOption | undefined,
  restUrl: string,
  timeoutMs: number,
  origin = "token function",
): Credentials {
  const source = typeof option === "string" ? cleanToken(option) : option;
  /** Oldest first. Holds values, as workerd cannot share a promise between requests. */
  const recent = new Map<string, Credential | undefined>();
  if (typeof source === "string") recent.set(source, undefined);
  // Calls that start together wait for one hash. They then go on in the same tick, so their queries can share a request.
  const hashing = new SingleFlight<string>();

  function secretsIn(text: string): string[] {
    return [...recent.keys()]
      .filter((token) => token.length >= SHORTEST_SECRET)
      .flatMap(spellingsOf)
      .filter((spelling) => text.includes(spelling));
  }

  function redact(text: string): string {
    return secretsIn(text)
      .sort((left, right) => right.length - left.length)
      .reduce((rest, token) => rest.replaceAll(token, "[token]"), text);
  }

  async function ask(provider: TokenFunction, request: TokenRequest): Promise<string> {
    let token: string;
    try {
      token = await provider(request);
    } catch (error) {
      // The message may hold a token that was never handed over, and so cannot be redacted by value.
      const reason = redact(messageOf(error)).replace(/\b(?:gh[pousr]_|github_pat_|eyJ)[\w.-]+/g, "[token]");
      throw new GitHubError("unauthenticated", `The ${origin} failed: ${reason.slice(0, 300)}`);
    }
    const problem = problemWith(token);
    if (problem) throw new GitHubError("unauthenticated", `What the ${origin} returned ${problem}.`);
    return token.trim();
  }

  function hung(): GitHubError {
    return new GitHubError(
      "timeout",
      `The ${origin} gave no token within ${timeoutMs} ms, so nothing was sent. Check what it waits for.`,
    );
  }

  async function current(request: TokenRequest, signal?: AbortSignal): Promise<Credential> {
    if (source === undefined) {
      throw new GitHubError(
        "unauthenticated",
        "There is no GitHub token. Set GH_TOKEN or GITHUB_TOKEN, or pass `token` or `transport: ghCli()` to createGitHub.",
      );
    }
    const token =
      typeof source === "string" ? source : await withTimeout(ask(source, request), timeoutMs, hung, signal);
    const credential = recent.get(token) ?? {
      token,
      id: (await hashing.share(token, undefined, () => sha256(`${restUrl} ${token}`))).slice(0, 32),
      firstSeenAt: Date.now(),
      isReplacement: request.refresh,
    };
    recent.delete(token);
    recent.set(token, credential);
    for (const oldest of recent.keys()) {
      if (recent.size <= MOST_TOKENS_REMEMBERED) break;
      recent.delete(oldest);
    }
    return credential;
  }

  async function holdsToken(text: string, signal?: AbortSignal, repo?: string): Promise<boolean> {
    if (typeof source === "function") await current({ repo, refresh: false }, signal);
    return secretsIn(text).length > 0;
  }

  return { current, redact, holdsToken };
}

let processId: string | undefined;

/** A transport's account is unknown, so what it leaves in a shared store is kept from other processes. */
export function transportCredentials(restUrl: string): Credentials {
  return {
    current: async () => {
      processId ??= crypto.randomUUID();
      return { id: `${processId} ${restUrl}` };
    },
    redact: (text) => text,
    holdsToken: async () => false,
  };
}
