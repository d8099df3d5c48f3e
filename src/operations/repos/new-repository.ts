import { GitHubError, hasCode } from "../../core/errors.js";
import type { Repo } from "../../core/names.js";
import type { Source } from "../../define/operation.js";
import { readRepository } from "../common/repository.js";
import { type RawRepository, toRepositorySummary } from "./repository.js";
import type { NewRepository } from "./types.js";

export interface RawNewRepository extends RawRepository {
  created_at: string;
  /** What a fork was made from, and the root of its network. */
  parent?: { full_name: string };
  source?: { full_name: string };
}

/** What has this name now. A renamed repository's old name is not free, since taking it would break every link to it. */
export async function findRepository({ api }: Source, repo: Repo): Promise<RawNewRepository | undefined> {
  try {
    return await readRepository<RawNewRepository>({ api, repo });
  } catch (error) {
    if (hasCode(error, "not_found")) return undefined;
    if (!hasCode(error, "moved")) throw error;
    throw new GitHubError(
      "conflict",
      `${repo.fullName} still leads to a renamed repository. Choose another name.`,
    );
  }
}

export function nameTaken({ fullName }: Repo): GitHubError {
  return new GitHubError(
    "conflict",
    `${fullName} already exists, and was left as it is. Use it, or choose another name.`,
  );
}

export function toNewRepository(raw: RawRepository): NewRepository {
  const { fullName, visibility, defaultBranch, url } = toRepositorySummary(raw);
  return { fullName, visibility, defaultBranch, url };
}
