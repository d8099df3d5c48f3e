import { quoted } from "../../core/errors.js";
import { lazy } from "../../core/lazy.js";
import { parseRepo, sameName } from "../../core/names.js";
import { documented, inRepo, optional } from "../../define/fields.js";
import type { Scope } from "../../permissions/needs.js";
import { EVERYWHERE } from "../../permissions/needs.js";
import { ownerName } from "./across-repos.js";

// For a read of what concerns the account, which covers every repository unless it is told otherwise.

interface Narrowing {
  repo?: string;
  owner?: string;
}

export const narrowing = lazy(() => ({
  repo: documented(inRepo().repo, "Only this repository, as `owner/name`.", "owner/name"),
  owner: optional(ownerName(), "Only the repositories of this user or organization."),
}));

export function checkNarrowing({ repo, owner }: Narrowing): string[] {
  const isForeign = repo && owner && !sameName(repo.split("/", 1)[0] ?? "", owner);
  return isForeign ? [`owner: ${quoted(owner)} is not the owner of ${quoted(repo)}`] : [];
}

export function narrowedTo({ repo = "", owner }: Narrowing): Scope {
  return parseRepo(repo) ?? (owner ? { owner, name: "*" } : EVERYWHERE);
}
