import type { Reader } from "../../core/api.js";
import { viewerLogin } from "../../define/viewer.js";
import type { Association, Authorship } from "../types.js";
import { loginOf, type RawActor } from "./graphql.js";

export interface RawUser {
  login: string;
  type?: string;
}

/** A result's author, from an account as REST or GraphQL gives it. A commit's can be an empty object. */
export function authorshipOf(
  account: Partial<RawUser & RawActor> | null | undefined,
  association?: Association | null,
): Authorship {
  const author = account?.login ? loginOf(account as RawActor) : null;
  return {
    author,
    association: association ?? null,
    isBot: account?.type === "Bot" || (author?.endsWith("[bot]") ?? false),
  };
}

export function loginsOf(users: (RawUser | null)[] | null | undefined): string[] {
  return users?.flatMap((user) => user?.login ?? []) ?? [];
}

export const ME = "@me";

/** The logins with `@me` spelled out. */
export async function resolveMe(api: Reader, logins: readonly string[] = []): Promise<string[]> {
  const me = logins.includes(ME) ? await viewerLogin(api) : ME;
  return logins.map((name) => (name === ME ? me : name));
}
