import { type GitHubError, hasCode } from "../../core/errors.js";

/** GitHub gave up on a request or has no quota left for it. A smaller one, or its other API, may still answer. */
export function isOverloaded(error: unknown): error is GitHubError {
  return hasCode(error, "network", "timeout", "too_large", "rate_limited", "bad_response");
}

/**
 * For `catch` on a GraphQL query that only saves requests. It gives undefined wherever REST may still answer, or
 * would fail with a clearer error. Without a token, GraphQL refuses what REST serves.
 */
export function unlessShortcutFails(error: unknown): undefined {
  if (isOverloaded(error) || hasCode(error, "forbidden", "not_found", "unprocessable", "unauthenticated"))
    return undefined;
  throw error;
}

/** Asks GraphQL, which takes fewer requests, and REST if that is overloaded. */
export async function queryOrGet<Result>(
  query: () => Promise<Result>,
  get: () => Promise<Result>,
): Promise<Result> {
  try {
    return await query();
  } catch (error) {
    if (!isOverloaded(error)) throw error;
    return get();
  }
}
