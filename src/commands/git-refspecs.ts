import { invalidInput, quoted } from "../core/errors.js";
import { isRefName, shortBranch } from "../core/names.js";
import type { Checkout, GitConfig, LocalRef } from "./checkout.js";
import { unsupported } from "./refusal.js";

export const SPELL_OUT = "Name each branch, as in git push origin HEAD:refs/heads/topic.";

/** One refspec of a push, as far as it can be read without the remote. */
export interface Refspec {
  /** As git will look it up on the remote. */
  destination: string;
  isDeletion: boolean;
  isForced: boolean;
  /** Whether git takes a new destination with a short name for a branch. */
  isFromBranch: boolean;
  commit?: string;
}

/** The local facts by which git reads a push's refspecs. */
export interface Pusher {
  checkout: Checkout;
  config: GitConfig;
  remote: string;
  branch: string | undefined;
  refs: Map<string, LocalRef>;
}

/** The refs that git tries for a name. */
export function spellingsOf(name: string): string[] {
  const folders = ["", "refs/", "refs/tags/", "refs/heads/", "refs/remotes/"];
  return [...folders.map((folder) => folder + name), `refs/remotes/${name}/HEAD`];
}

function localRefOf(name: string, { refs }: Pusher): string | undefined {
  return spellingsOf(name).find((spelling) => refs.has(spelling));
}

function upstreamOf({ config }: Pusher, branch: string): string | undefined {
  const followsUpstream = /^(?:upstream|tracking)$/.test(config.last("push.default") ?? "");
  const [merge, ...others] = config.all(`branch.${branch}.merge`);
  return followsUpstream && others.length === 0 ? merge : undefined;
}

/** What git pushes when the line names no refspec. */
export function defaultRefspecs(pusher: Pusher): string[] {
  const { config, remote, branch } = pusher;
  const configured = config.all(`remote.${remote}.push`);
  if (configured.length > 0) return configured;
  if (!branch || /^(?:matching|nothing)$/.test(config.last("push.default") ?? "")) {
    throw unsupported("A push whose targets cannot be listed", SPELL_OUT);
  }
  return [`refs/heads/${branch}:${upstreamOf(pusher, branch) ?? `refs/heads/${branch}`}`];
}

interface Source {
  /** Its full name, unless it is a bare commit. */
  ref?: string;
  commit?: string;
}

/** A push looks among the refs before it reads a name as a revision, which is not the order of `rev-parse`. */
async function sourceOf(name: string, { checkout, refs, branch }: Pusher): Promise<Source> {
  const [ref, ...others] = spellingsOf(name).flatMap((spelling) => refs.get(spelling) ?? []);
  if (others.length > 0)
    throw unsupported(`The ambiguous name ${quoted(name)}`, "Write refs/heads/ before it.");
  if (ref) return { ref: ref.target, commit: ref.sha };
  const commit = await checkout.commitOf(name);
  if (!commit && !checkout.isDescribed)
    throw invalidInput(`there is no branch or commit ${quoted(name)} to push.`);
  if (name === "HEAD") return { ref: branch && `refs/heads/${branch}`, commit };
  if (commit) return { commit };
  return {
    ref: name.startsWith("refs/") ? name : `refs/${/^(?:heads|tags)\//.test(name) ? "" : "heads/"}${name}`,
  };
}

/** Where a refspec without a colon goes. Configuration can redirect a typed one that is just the name of a ref. */
function impliedDestination(name: string, { ref }: Source, pusher: Pusher, isRedirectable: boolean): string {
  const named = localRefOf(name, pusher);
  const hasRules = pusher.config.all(`remote.${pusher.remote}.push`).some((refspec) => refspec.includes(":"));
  if (!ref || (named && (named !== ref || (isRedirectable && hasRules)))) {
    throw unsupported(`Pushing ${quoted(name)} without a destination`, SPELL_OUT);
  }
  return (
    (isRedirectable && named?.startsWith("refs/heads/") && upstreamOf(pusher, shortBranch(named))) || ref
  );
}

/** @param isTyped It stands on the command line, and not in the configuration. */
export async function readRefspec(text: string, pusher: Pusher, isTyped: boolean): Promise<Refspec> {
  const [, plus, typed, given] = /^(\+?)([^:*^][^:*]*|)(?::([^:]+))?$/.exec(text) ?? [];
  if (typed === undefined || (given === undefined ? /^(?:tag)?$/.test(typed) : !isRefName(given))) {
    throw unsupported(`The refspec ${quoted(text)}`, SPELL_OUT);
  }
  const name = typed === "@" ? "HEAD" : typed;
  if (text !== name && localRefOf(text, pusher)) {
    throw unsupported(`The refspec ${quoted(text)}, which is also the name of a ref,`, SPELL_OUT);
  }
  const source = name === "" ? {} : await sourceOf(name, pusher);
  return {
    destination: given ?? impliedDestination(name, source, pusher, isTyped && text === name),
    isDeletion: name === "",
    isForced: plus === "+",
    // A HEAD that cannot be examined is on a branch, or else git refuses the short name itself.
    isFromBranch: source.ref ? source.ref.startsWith("refs/heads/") : name === "HEAD" && !source.commit,
    commit: source.commit,
  };
}
