import { z } from "zod";
import type { Reader } from "../../core/api.js";
import { isOwner, type Repo, shortBranch } from "../../core/names.js";
import { branch, documented, inRepo, itemNumber, nonBlank, optional, text } from "../shared/fields.js";
import { viewerLogin } from "../shared/viewer.js";

export const ME = "@me";

export function isLogin(name: string): boolean {
  return isOwner(name.replace(/\[bot\]$/, ""));
}

export const label = nonBlank(text(50));
export const labels = z.array(label).max(100);
export const login = z.string().refine((name) => name === ME || isLogin(name), `must be a login, or "${ME}"`);
/** GitHub assigns no more. */
export const assignees = z.array(login).max(10);
export const reviewers = z
  .array(
    z
      .string()
      .refine(
        (name) => isLogin(name) || /^[\w-]{1,39}\/[\w.-]{1,255}$/.test(name),
        'must be a login, or a team as "org/team"',
      ),
  )
  .max(100);

/** `branch`, or `owner:branch` for a fork. */
export function splitHead(head: string): { owner?: string; branch: string } {
  const colon = head.indexOf(":");
  return { ...(colon >= 0 && { owner: head.slice(0, colon) }), branch: head.slice(colon + 1) };
}

/** `owner:branch`. As a filter, GitHub ignores a head without its owner and lists everything. */
export function qualifiedHead(head: string, repo: Repo): string {
  const parts = splitHead(head);
  return `${parts.owner ?? repo.owner}:${shortBranch(parts.branch)}`;
}

export const head = z.string().refine((name) => {
  const parts = splitHead(name);
  return (parts.owner === undefined || isOwner(parts.owner)) && branch.safeParse(parts.branch).success;
}, 'must be a branch, or "owner:branch" for a fork');

export const onIssue = { ...inRepo, number: documented(itemNumber, "The issue's number.") };

export const inMilestone = {
  milestone: optional(
    z.union([nonBlank(text(256)), itemNumber], { error: "must be a milestone's title or number" }),
    "A milestone's title or number. A string of digits is a number only if no milestone has it as its title.",
  ),
};

/** The logins with `@me` spelled out. */
export async function resolveMe(api: Reader, logins: readonly string[] = []): Promise<string[]> {
  const me = logins.includes(ME) ? await viewerLogin(api) : ME;
  return logins.map((name) => (name === ME ? me : name));
}
