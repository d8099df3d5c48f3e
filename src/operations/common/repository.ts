import { route } from "../../core/route.js";
import type { Source } from "../../define/operation.js";

/** The repository's own record. It fails with `not_found` or `moved`, so it also tells whether the name is right. */
export function readRepository<Raw extends object>({
  api,
  repo,
}: Pick<Source, "api" | "repo">): Promise<Raw> {
  return api.get<Raw>(route`/repos/${repo}`, { shape: "full_name" });
}

export async function readDefaultBranch(source: Source): Promise<string> {
  return (await readRepository<{ default_branch: string }>(source)).default_branch;
}
