import * as z from "zod";
import { hasCode } from "../../core/errors.js";
import { route } from "../../core/route.js";
import { defineRead } from "../../define/define.js";
import { documented, inRepo } from "../../define/fields.js";
import type { Source } from "../../define/operation.js";
import { viewerLogin } from "../../define/viewer.js";
import { line } from "../../render/line.js";
import { mention } from "../common/authors.js";
import { ME } from "../common/users.js";
import { login } from "../items/fields.js";
import type { RepositoryAccess } from "./types.js";

/** A user's token is refused unless that user can push. */
export async function readAccess(
  { api, repo }: Pick<Source, "api" | "repo">,
  user: string,
): Promise<RepositoryAccess> {
  try {
    const { permission, role_name: role } = await api.get<{
      permission: RepositoryAccess["permission"];
      role_name?: string;
    }>(route`/repos/${repo}/collaborators/${user}/permission`, { shape: "permission" });
    return {
      user,
      permission,
      role: role || permission,
      canWrite: permission === "admin" || permission === "write",
    };
  } catch (error) {
    // GitHub says this of Copilot too, and a bot that checks whoever comments must not fail on it.
    if (!hasCode(error, "not_found") || !/is not a user/.test(error.message)) throw error;
    return { user, permission: "none", role: "none", canWrite: false };
  }
}

export const permission = defineRead({
  description: "Whether a user has write access, and their role.",
  brief: "",
  details:
    "A name that is no user's has the permission `none`. GitHub answers a user's token only if that user can push.",
  input: () => z.strictObject({ ...inRepo(), user: documented(login(), "A login, or `@me`.") }),
  tokenScopes: "Metadata: read",
  permissions: { "gh.read": "*" },
  read: async ({ user }, context): Promise<RepositoryAccess> =>
    readAccess(context, user === ME ? await viewerLogin(context.api) : user),
  render: ({ user, role, canWrite }) => [
    line`${mention(user)} has ${canWrite ? "" : "no "}write access (role: ${role})`,
  ],
});
