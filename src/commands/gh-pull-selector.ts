import { parseRepo } from "../core/names.js";
import type { RawPullItem } from "../operations/items/item.js";
import type { TypedPermission } from "../permissions/language.js";
import { needs } from "../permissions/needs.js";
import type { WriteKind } from "../permissions/types.js";
import type { Arguments } from "./flags.js";
import { type Item, itemOf, refNamed } from "./places.js";
import { unsupported } from "./refusal.js";
import type { Effect, Setting, Subcommand } from "./types.js";

/** The pull request that a `gh pr` line names. */
export interface Selected extends Item {
  given: Arguments;
  need(verb: Parameters<typeof needs.pr>[0], kinds?: WriteKind[]): TypedPermission;
  /** Fetches it. Undefined without a client, or when its number is unknown. */
  state(need: TypedPermission): Promise<RawPullItem | undefined>;
}

export function pullSubcommand(
  kind: Subcommand["kind"],
  flags: string,
  effect: (pull: Selected, setting: Setting) => Effect | Promise<Effect>,
): Subcommand {
  return {
    kind,
    flags: `R|repo= ${flags}`,
    operands: [1, 1],
    async effect(given, setting) {
      const selector = given.operands[0] as string;
      const { repo, number: typed } = itemOf("pr", selector, given, setting);
      // A write is bound to one pull request, so that neither its approval nor "always" covers the others.
      const resolved =
        typed === "*" && kind === "write"
          ? await setting.lookups?.pullOfBranch(needs.pr("update", repo, "*"), selector)
          : undefined;
      const number = resolved ?? typed;
      const found = await effect(
        {
          repo,
          number,
          given,
          need: (verb, kinds) => needs.pr(verb, repo, number, kinds),
          state: async (need) => (number === "*" ? undefined : setting.lookups?.pull(need)),
        },
        setting,
      );
      return { ...found, resolved, textFiles: given.all("body-file") };
    },
  };
}

/** What it takes to change the head branch. One that cannot be looked up could be any. */
export function onHead(
  verb: "update" | "delete",
  { repo, number, given }: Selected,
  pull?: RawPullItem,
): TypedPermission {
  if (pull) return needs.branch(verb, parseRepo(pull.head.repo?.full_name ?? "") ?? repo, pull.head.ref);
  // A fork's branch is named `owner:branch`, which is refused here.
  return needs.branch(verb, repo, number === "*" ? refNamed(given.operands[0] as string) : "*");
}

export function headDeletion(selected: Selected, pull?: RawPullItem): TypedPermission[] {
  if (!selected.given.isOn("delete-branch")) return [];
  // Without -R, gh also switches, pulls and deletes in the checkout.
  if (!selected.given.last("repo")) throw unsupported("--delete-branch without -R", "Add -R owner/name.");
  return [onHead("delete", selected, pull)];
}
