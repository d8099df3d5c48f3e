import type { TypedPermission } from "../permissions/language.js";
import { needs, type Scope } from "../permissions/needs.js";
import type { Arguments } from "./flags.js";
import { FORMAT } from "./gh-flags.js";
import { ownerScope } from "./gh-search.js";
import { checkDefaultHost, repoNamed, repoOf } from "./places.js";
import { unsupported } from "./refusal.js";
import type { Subcommands } from "./types.js";

/** Some `--json` fields of a repository hold more than its metadata. */
function fieldNeeds(scope: Scope, given: Arguments): TypedPermission[] {
  const fields = given.all("json").join();
  return [
    needs.metadata(scope),
    ...(/Templates/.test(fields) ? [needs.contents(scope)] : []),
    ...(/latestRelease/.test(fields) ? [needs.release("read", scope, "*")] : []),
  ];
}

export const REPOS: Subcommands = {
  "repo view": {
    kind: "read",
    flags: `${FORMAT} b|branch=`,
    operands: [1, 1],
    effect(given, setting) {
      const repo = repoNamed(given.operands[0] as string, setting);
      if (given.last("json")) return { needs: fieldNeeds(repo, given) };
      // It prints the README.
      return { needs: [needs.metadata(repo), needs.contents(repo)], printsProse: true };
    },
  },
  "repo list": {
    kind: "read",
    flags: `${FORMAT} archived no-archived fork source l|language= L|limit= topic= visibility=`,
    operands: [1, 1],
    effect(given, setting) {
      checkDefaultHost(setting);
      // With these, gh lists by a search.
      if (
        [...given.all("language"), ...given.all("topic")].some((filter) =>
          /[:"\\()]|\b(?:OR|NOT)\b/.test(filter),
        )
      ) {
        throw unsupported("Search syntax in --language or --topic", "Give a plain name.");
      }
      return { needs: fieldNeeds(ownerScope(given.operands[0] as string), given) };
    },
  },
  "repo clone": {
    kind: "local",
    flags: "no-upstream",
    operands: [1, 2],
    async effect(given, setting) {
      const [name = "", folder] = given.operands;
      if (folder?.startsWith("-")) throw unsupported("Passing flags on to git", "Use git clone.");
      const repo = repoNamed(name, setting);
      const need = needs.contents(repo);
      // gh also fetches the parent of a fork.
      const parent = given.isOn("no-upstream") ? undefined : await setting.lookups?.parent(need);
      return { needs: parent ? [need, needs.contents(parent)] : [need], paths: [folder ?? repo.name] };
    },
  },
  "label list": {
    kind: "read",
    flags: `R|repo= ${FORMAT} L|limit= order= S|search= sort=`,
    operands: [0, 0],
    effect: (given, setting) => ({ needs: [needs.metadata(repoOf(given, setting))] }),
  },
};
