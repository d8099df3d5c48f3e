import { readPullItem } from "../operations/items/item.js";
import { ENQUEUE } from "../operations/pulls/send-merge.js";
import type { Call } from "../pipeline/call.js";
import type { PreparedCommand } from "./examine.js";
import { Lookups, repoOfNeed } from "./lookups.js";
import type { Command } from "./parse.js";
import type { Ran } from "./result.js";

/** gh gives up on some writes that the matching operation completes. For those, the arguments of a second try. */
export function wayAround(
  { name }: Command,
  { args, effect }: PreparedCommand,
  { exitCode, stderr }: Ran,
): string[] | undefined {
  if (exitCode === 0) return undefined;
  // Only someone who can push to a fork may let maintainers do so, which gh asks for by default.
  if (name === "gh pr create" && /fork.collab/i.test(stderr)) return [...args, "--no-maintainer-edit"];
  // gh joins a merge queue by way of auto-merge, which the repository may have turned off.
  if (name !== "gh pr merge" || !effect.pull || !/auto.merge is not allowed/i.test(stderr)) return undefined;
  const fields = { query: ENQUEUE, id: effect.pull.node_id, head: effect.pull.head.sha };
  return [
    "api",
    "graphql",
    "--silent",
    ...Object.entries(fields).map(([key, value]) => `--raw-field=${key}=${value}`),
  ];
}

/** Off a terminal, gh succeeds without a word whether a pull request is merged or only waits to be. */
export async function unmergedNotes(
  call: Call,
  { name, given }: Command,
  { effect }: PreparedCommand,
): Promise<string[]> {
  const [need] = effect.needs;
  if (name !== "gh pr merge" || given.isOn("disable-auto") || !effect.pull || !need) return [];
  const source = new Lookups(call).sourceOf(repoOfNeed(need));
  // The write has succeeded, whatever becomes of this read.
  const pull = await readPullItem(source, effect.pull.number, "merge").catch(() => undefined);
  return pull && !pull.merged_at
    ? ["Not merged yet: it waits in the merge queue, or for its base's rules to be met."]
    : [];
}
