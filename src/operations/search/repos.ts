import { route } from "../../core/route.js";
import { needs } from "../../permissions/needs.js";
import { type RawRepository, repositoryTable, toRepositorySummary } from "../repos/repository.js";
import type { RepositorySummary } from "../repos/types.js";
import { defineSearch } from "./define-search.js";
import { timeOf } from "./sort.js";

export const repos = defineSearch<RawRepository, RepositorySummary>({
  description: "Search repositories, in GitHub's search syntax.",
  brief: "",
  details: "`defaultRepo` does not narrow it.",
  tokenScopes: "Metadata: read",
  path: route`/search/repositories`,
  hitKey: "full_name",
  noun: "repositories",
  sorts: {
    stars: (raw) => raw.stargazers_count ?? 0,
    forks: (raw) => raw.forks_count ?? 0,
    updated: (raw) => timeOf(raw.pushed_at),
    "help-wanted-issues": undefined,
  },
  sortHint: "stars updated",
  finds: "gh.read",
  ignoresDefaultRepo: true,
  origin: (raw) => ({ fullName: raw.full_name, isPrivate: raw.private, need: needs.metadata }),
  toHit: toRepositorySummary,
  show: () => repositoryTable,
});
