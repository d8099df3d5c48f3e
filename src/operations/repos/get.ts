import * as z from "zod";
import { parseRepo } from "../../core/names.js";
import { defineRead } from "../../define/define.js";
import { inRepo } from "../../define/fields.js";
import { needs } from "../../permissions/needs.js";
import { identifier, line } from "../../render/line.js";
import { day, facts, listed, plural } from "../common/format.js";
import { readRepository } from "../common/repository.js";
import { type RawRepository, toRepositorySummary, traitsOf } from "./repository.js";
import type { Repository } from "./types.js";

interface RawDetails extends RawRepository {
  homepage?: string | null;
  license?: { name: string; spdx_id: string | null } | null;
  open_issues_count?: number;
  parent?: RawRepository;
}

export const get = defineRead({
  description: "Get a repository's description, default branch, visibility, stars and topics.",
  brief: "",
  input: () => z.strictObject(inRepo()),
  tokenScopes: "Metadata: read",
  permissions: { "gh.read": "*" },

  async read(_input, { api, repo, admit }): Promise<Repository> {
    const raw = await readRepository<RawDetails>({ api, repo });
    // Knowing the visibility now spares the private-to-public guard a request later.
    admit(needs.metadata(repo), raw.private);
    const parent = parseRepo(raw.parent?.full_name ?? "");
    const spdx = raw.license?.spdx_id;
    return {
      ...toRepositorySummary(raw),
      homepage: raw.homepage || null,
      license: spdx && spdx !== "NOASSERTION" ? spdx : (raw.license?.name ?? null),
      openIssuesAndPulls: raw.open_issues_count ?? 0,
      ...(parent && admit(needs.metadata(parent), raw.parent?.private) && { parent: parent.fullName }),
    };
  },

  render: (repository) => [
    line`# ${identifier(repository.fullName)} (${traitsOf(repository)})`,
    repository.description !== null && line`description: ${repository.description}`,
    facts(
      line`default branch: ${identifier(repository.defaultBranch)}`,
      plural(repository.stars, "star"),
      plural(repository.forks, "fork"),
      `open issues and PRs: ${repository.openIssuesAndPulls}`,
      repository.language && line`language: ${repository.language}`,
      repository.license && line`license: ${repository.license}`,
      repository.parent && `forked from ${repository.parent}`,
      repository.pushedAt && `pushed ${day(repository.pushedAt)}`,
    ),
    listed("topics", repository.topics),
    repository.homepage !== null && line`homepage: ${identifier(repository.homepage)}`,
    identifier(repository.url),
  ],
});
