import { quoted } from "../core/errors.js";
import { isRefName, type Repo, sameName, shortBranch } from "../core/names.js";
import { needs } from "../permissions/needs.js";
import { type GitConfig, isOff } from "./checkout.js";
import type { Arguments } from "./flags.js";
import {
  defaultRefspecs,
  type Pusher,
  type Refspec,
  readRefspec,
  SPELL_OUT,
  spellingsOf,
} from "./git-refspecs.js";
import { defaultRemote, locate, submodulesRefused } from "./git-remotes.js";
import { deletedCommits, droppedCommits } from "./lost-commits.js";
import { unsupported } from "./refusal.js";
import type { Effect, Push, Setting, Subcommand } from "./types.js";

const MOST_REFSPECS = 30;

/** The remote's refs by full name, with their commits where those are known. */
type RemoteRefs = Map<string, string | undefined>;

function refuseHiddenTargets(given: Arguments, config: GitConfig, remote: string): void {
  if (config.isOn(`remote.${remote}.mirror`)) throw unsupported("A push to a mirror");
  if (config.isOn("push.followtags") && !given.isOn("no-follow-tags")) {
    throw unsupported("A push that takes tags along (push.followTags)", "Add --no-follow-tags.");
  }
  const recursion = config.entries.findLast(([key]) =>
    /^(?:push\.recursesubmodules|submodule\.recurse)$/.test(key),
  );
  if (recursion && !isOff(recursion[1]) && recursion[1] !== "check" && !given.isOn("no-recurse-submodules")) {
    throw submodulesRefused("A push");
  }
}

function branchOf(ref: string): string {
  const branch = shortBranch(ref);
  if (branch !== ref && isRefName(branch) && !/^refs\/|^HEAD$/.test(branch)) return branch;
  throw unsupported(
    `Pushing to ${quoted(ref)}, which is not a branch,`,
    "Only branches can be pushed. A release makes its own tag.",
  );
}

/** The branch that a destination means if the remote has no other ref of that name. */
function likelyBranch({ destination }: Refspec): string {
  if (destination.startsWith("refs/")) return branchOf(destination);
  return branchOf(`refs/${/^(?:heads|tags|remotes)\//.test(destination) ? "" : "heads/"}${destination}`);
}

async function remoteRefs(
  repo: Repo,
  url: string,
  refspecs: Refspec[],
  pusher: Pusher,
  setting: Setting,
): Promise<RemoteRefs> {
  const refs: RemoteRefs = new Map();
  if (setting.branchExists) {
    for (const branch of refspecs.filter(({ isDeletion }) => !isDeletion).map(likelyBranch)) {
      if (await setting.branchExists(repo.fullName, branch)) refs.set(`refs/heads/${branch}`, undefined);
    }
    return refs;
  }
  // git would rewrite this address once more, and must not be sent elsewhere by that.
  if (!sameName(locate(pusher.config, url, setting).repo.fullName, repo.fullName)) {
    throw unsupported("A push address that insteadOf rewrites twice");
  }
  const listing = await setting.checkout.read(["ls-remote", "--refs", "--", url]);
  for (const [, sha, name] of listing.matchAll(/^(\w+)\t(.+)$/gm)) refs.set(name as string, sha);
  return refs;
}

/** Refuses a short destination that git could take for another ref than `ref`, such as a tag of the same name. */
function refuseAmbiguous(refspec: Refspec, ref: string, remote: RemoteRefs): void {
  const { destination, isDeletion, isFromBranch } = refspec;
  const isShared = spellingsOf(destination).some((spelling) => spelling !== ref && remote.has(spelling));
  const isNewBranch = destination === ref || (isFromBranch && destination === shortBranch(ref));
  if (isShared || !(remote.has(ref) || isDeletion || isNewBranch)) {
    throw unsupported(`The destination ${quoted(destination)}, which may not mean ${ref},`, SPELL_OUT);
  }
}

/**
 * Commits that the remote's own branches and tags have. GitHub also lists `refs/pull/*`, which anyone with a fork can
 * fill. A tracking ref stands for commits that its branch has moved past since the last fetch.
 */
function knownCommits(
  remote: RemoteRefs,
  { config, remote: name, refs }: Pusher,
  isListed: boolean,
): string[] {
  const fetchesElsewhere = config.entries.some(
    ([key]) => key === `remote.${name}.pushurl` || key.endsWith(".pushinsteadof"),
  );
  const fetchesPulls = config
    .all(`remote.${name}.fetch`)
    .some((refspec) => !/^\+?refs\/(?:heads|tags)\//.test(refspec));
  const prefix = `refs/remotes/${name}/`;
  const tracked = [...refs.values()].filter(
    ({ target }) =>
      !fetchesElsewhere &&
      target.startsWith(prefix) &&
      (isListed ? remote.has(`refs/heads/${target.slice(prefix.length)}`) : !fetchesPulls),
  );
  const own = [...remote].filter(([ref]) => /^refs\/(?:heads|tags)\//.test(ref)).map(([, sha]) => sha);
  return [...own, ...tracked.map(({ sha }) => sha)].filter((sha) => sha !== undefined);
}

async function pushing(given: Arguments, setting: Setting): Promise<Effect> {
  const { checkout } = setting;
  const [config, branch, refs] = await Promise.all([
    checkout.config(),
    checkout.currentBranch(),
    checkout.refs(),
  ]);
  const [named, ...typed] = given.operands;
  const remote =
    named ??
    (branch && config.last(`branch.${branch}.pushremote`)) ??
    config.last("remote.pushdefault") ??
    defaultRemote(config, branch);
  const { repo, url } = locate(config, remote, setting, true);
  refuseHiddenTargets(given, config, remote);

  const pusher = { checkout, config, remote, branch, refs };
  const texts = given.isOn("delete")
    ? typed.map((name) => `:${name}`)
    : typed.length > 0
      ? typed
      : defaultRefspecs(pusher);
  if (texts.length === 0) throw unsupported("--delete without a branch", "Name one.");
  const refspecs: Refspec[] = [];
  for (const text of texts) refspecs.push(await readRefspec(text, pusher, typed.length > 0));
  for (const refspec of refspecs) {
    await setting.lookups?.checkFence(
      needs.branch(refspec.isDeletion ? "delete" : "update", repo, likelyBranch(refspec)),
    );
  }

  const theirs = await remoteRefs(repo, url, refspecs, pusher, setting);
  const push: Push = { updates: [], known: knownCommits(theirs, pusher, !setting.branchExists) };
  const forcesAll = given.flags.some(({ name }) => name.startsWith("force"));
  const forced: Push["updates"] = [];
  const deleted = new Map<string, string>();
  const wanted = refspecs.map((refspec) => {
    const target = likelyBranch(refspec);
    const ref = `refs/heads/${target}`;
    refuseAmbiguous(refspec, ref, theirs);
    const tip = theirs.get(ref);
    if (refspec.isDeletion && tip) deleted.set(target, tip);
    if (refspec.isDeletion) return needs.branch("delete", repo, target);
    const update = { branch: target, from: tip, to: refspec.commit };
    push.updates.push(update);
    // Where the host only says that the branch exists, the last fetch tells what is on it.
    const from =
      update.from ?? (theirs.has(ref) ? refs.get(`refs/remotes/${remote}/${target}`)?.sha : undefined);
    if (forcesAll || refspec.isForced) forced.push({ ...update, from });
    return needs.branch(theirs.has(ref) ? "update" : "create", repo, target);
  });
  const deletions = [...deleted].map(([name, tip]) => `${name} at ${tip}`);
  const kept = [...theirs].flatMap(([ref, sha]) => (sha && !deleted.has(shortBranch(ref)) ? sha : []));
  const pushed = push.updates.flatMap(({ to }) => to ?? []);
  return {
    needs: wanted,
    push,
    warnings: forced.length > 0 ? ["It is forced, and can discard commits on GitHub."] : [],
    changesNothing:
      given.isOn("dry-run") ||
      push.updates.filter(({ from, to }) => from && from === to).length === refspecs.length,
    inspect: async () => ({
      risks: (
        await Promise.all([
          ...forced.map((one) => droppedCommits(checkout, one)),
          ...[...deleted].map(([name, tip]) => deletedCommits(checkout, name, tip, [...kept, ...pushed])),
        ])
      ).flat(),
      preview: [{ label: "Deletes", value: deletions }],
      binds: deletions.join() || undefined,
    }),
  };
}

export const PUSH: Subcommand = {
  kind: "write",
  flags: `u|set-upstream d|delete f|force force-with-lease? force-if-includes n|dry-run atomic porcelain progress
    q|quiet v|verbose no-follow-tags no-recurse-submodules`,
  operands: [0, MOST_REFSPECS + 1],
  effect: pushing,
};
