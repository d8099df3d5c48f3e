import { expect } from "vitest";
import { GitHubError } from "../../src/core/errors.js";
import { DEFAULT_LIMITS, type Limits } from "../../src/core/limits.js";
import { memoryStore } from "../../src/core/memory-store.js";
import { type ConnectOptions, connect } from "../../src/transport/connection.js";

export const API = "https://api.github.com";

export async function failure(work: Promise<unknown>) {
  const error = await work.then(
    () => expect.unreachable("The call succeeded."),
    (thrown) => thrown,
  );
  expect(error).toBeInstanceOf(GitHubError);
  return error as GitHubError;
}

export function json(body: unknown, status = 200, headers: Record<string, string> = {}) {
  return Response.json(body, { status, headers });
}

export async function all<Item>(items: AsyncIterable<Item>) {
  const found: Item[] = [];
  for await (const item of items) found.push(item);
  return found;
}

type Options = Partial<Omit<ConnectOptions, "limits">> & { limits?: Partial<Limits> };

/** A connection to scripted answers, for what no operation exposes or the sandbox would never send. */
export function scripted(
  answer: (request: Request, index: number) => Response | Promise<Response>,
  options: Options = {},
) {
  const requests: Request[] = [];
  const connection = connect({
    token: `token-${crypto.randomUUID()}`,
    store: memoryStore(),
    fetch: async (url, init) => {
      const request = new Request(url, init);
      return answer(request, requests.push(request) - 1);
    },
    ...options,
    limits: { ...DEFAULT_LIMITS, ...options.limits },
  });
  return { connection, session: connection.open({}), requests };
}
