import { quoted } from "../core/errors.js";
import { shortBranch } from "../core/names.js";
import { needs } from "../permissions/needs.js";
import { type Checkout, type GitConfig, isOff } from "./checkout.js";
import type { Arguments } from "./flags.js";
import { checkoutLoss } from "./git-discards.js";
import { MERGE } from "./git-local.js";
import { spellingsOf } from "./git-refspecs.js";
import { defaultRemote, locate, remoteNames, repoOfRemote, submodulesRefused } from "./git-remotes.js";
import { overwrittenBranches } from "./lost-commits.js";
import { unsupported } from "./refusal.js";
import type { Effect, Setting, Subcommands } from "./types.js";

const FETCH = `all p|prune t|tags no-tags f|force depth= deepen= shallow-since= unshallow dry-run progress
  no-recurse-submodules`;

function reading(remotes: string[], config: GitConfig, setting: Setting): Effect {
  return {
    needs: [...new Set(remotes)].map((remote) => needs.contents(locate(config, remote, setting).repo)),
  };
}

/**
 * The check of a push skips the commits under the remote's tracking refs, as being on GitHub already. So a fetch may
 * fill a tracking ref only from the branch that it stands for.
 */
function checkRefspec(refspec: string, remote: string): void {
  const [source = "", destination = ""] = refspec.replace(/^\+/, "").split(":");
  const isLocal = /^refs\/(?:heads|tags)\//.test(destination) || !/^(?:refs|remotes)\/|\*/.test(destination);
  const isBranch = source.startsWith("refs/heads/") || !/^(?:refs|pull)\/|\*|^[0-9a-f]{40}$/i.test(source);
  if (isLocal || (isBranch && destination === `refs/remotes/${remote}/${shortBranch(source)}`)) return;
  throw unsupported(`Fetching into ${quoted(destination)}`, "Fetch into a local branch.");
}

/** The local branches that these refspecs fetch into. A destination may hold one `*`. */
async function branchesWrittenBy(refspecs: string[], checkout: Checkout): Promise<string[]> {
  const destinations = refspecs.flatMap((refspec) => refspec.split(":")[1] || []);
  if (destinations.length === 0) return [];
  const branches = [...(await checkout.refs()).keys()].filter((ref) => ref.startsWith("refs/heads/"));
  const fits = (ref: string, destination: string): boolean => {
    const [start = "", end] = destination.split("*");
    return end === undefined ? spellingsOf(start).includes(ref) : ref.startsWith(start) && ref.endsWith(end);
  };
  return branches.filter((ref) => destinations.some((one) => fits(ref, one))).map(shortBranch);
}

async function fetching(given: Arguments, setting: Setting): Promise<Effect> {
  const { checkout } = setting;
  const config = await checkout.config();
  const [named, ...refspecs] = given.operands;
  const remote = named ?? defaultRemote(config, await checkout.currentBranch());
  for (const refspec of refspecs) checkRefspec(refspec, remote);

  const hasSubmodules = config.entries.some(([key]) => /^submodule\..+\.(?:url|active)$/.test(key));
  const recurses =
    !isOff(config.last("fetch.recursesubmodules") ?? "on-demand") || config.isOn("submodule.recurse");
  if (hasSubmodules && recurses && !given.isOn("no-recurse-submodules")) throw submodulesRefused("A fetch");

  const isAll = given.isOn("all") || (named === undefined && config.isOn("fetch.all"));
  return {
    ...reading(isAll ? remoteNames(config) : [remote], config, setting),
    async inspect() {
      if (given.isOn("dry-run")) return {};
      const prunes =
        given.isOn("prune") || config.isOn("fetch.prune") || config.isOn(`remote.${remote}.prune`);
      // Pruning deletes each branch that a pattern fits and the remote lacks.
      const destructive = refspecs.filter(
        (refspec) => given.isOn("force") || refspec.startsWith("+") || (prunes && refspec.includes("*")),
      );
      return overwrittenBranches(checkout, await branchesWrittenBy(destructive, checkout));
    },
  };
}

export const FETCHES: Subcommands = {
  fetch: { kind: "local", flags: `${FETCH} q|quiet v|verbose`, effect: fetching },
  pull: {
    kind: "local",
    flags: `${FETCH} ${MERGE} r|rebase? no-rebase`,
    effect(given, setting) {
      if (given.all("rebase").some((mode) => mode.startsWith("i")))
        throw unsupported("An interactive rebase");
      return fetching(given, setting);
    },
  },
  "ls-remote": {
    kind: "read",
    flags: "heads branches t|tags refs symref exit-code sort= q|quiet",
    async effect({ operands: [named] }, setting) {
      const config = await setting.checkout.config();
      return reading(
        [named ?? defaultRemote(config, await setting.checkout.currentBranch())],
        config,
        setting,
      );
    },
  },
  checkout: {
    kind: "local",
    flags: "b= B= d|detach f|force m|merge t|track? no-track orphan= ours theirs q|quiet",
    async effect(given, setting) {
      const { checkout } = setting;
      const config = await checkout.config();
      const repo = repoOfRemote(config, defaultRemote(config, await checkout.currentBranch()), setting);
      return { needs: repo ? [needs.contents(repo)] : [], inspect: () => checkoutLoss(given, checkout) };
    },
  },
  clone: {
    kind: "local",
    flags: `b|branch= depth= shallow-since= single-branch no-single-branch no-tags n|no-checkout filter= o|origin=
      q|quiet v|verbose progress no-recurse-submodules`,
    operands: [1, 2],
    async effect({ operands: [url = "", folder] }, setting) {
      const { repo } = locate(await setting.checkout.config(false), url, setting);
      // git names the folder after the address as it was typed.
      const typed = url
        .replace(/(?:\.git)?\/?$/, "")
        .split(/[/:]/)
        .at(-1) as string;
      return { needs: [needs.contents(repo)], paths: [folder ?? typed] };
    },
  },
};
