import { plural } from "../operations/common/format.js";
import type { Checkout } from "./checkout.js";
import { losing, nameSome } from "./losses.js";
import type { Inspection, Push } from "./types.js";

/**
 * Commits that no branch, tag or remote would have any more, once these branches are deleted or moved. `HEAD` stands
 * for a detached one.
 * @param movedTo Where they go.
 * @param upTo Only this commit and those before it are at stake, as the rest are copied.
 */
export async function strandedCommits(
  checkout: Checkout,
  branches: string[],
  movedTo?: string,
  upTo?: string,
): Promise<Inspection> {
  const [target, ...tips] = await Promise.all([
    movedTo && checkout.commitOf(movedTo === "-" ? "@{-1}" : movedTo),
    ...branches.map((name) => checkout.commitOf(/^(?:HEAD$|@\{)/.test(name) ? name : `refs/heads/${name}`)),
  ]);
  const starts = upTo ? [upTo] : tips.filter((tip) => tip !== undefined);
  if (starts.length === 0 || (movedTo && !target)) return {};
  const others = [...branches.map((name) => `--exclude=${name}`), "--branches", "--tags", "--remotes"];
  const range = [...starts, "--not", ...others, ...(target ? [target] : []), "--"];
  const listing = await checkout.ask(
    "log",
    "--no-show-signature",
    "--no-merges",
    "--format=%H %an: %s",
    ...range,
  );
  if (!listing) return {};
  const count = plural(listing.split("\n").length, "commit");
  return losing(`It drops ${count} that no other branch has, here or on a remote.`, "Drops", listing);
}

/** Commits made on a detached HEAD that moving it would leave behind. */
export async function leftBehind(checkout: Checkout, movedTo?: string): Promise<Inspection> {
  if (await checkout.currentBranch()) return {};
  // A name that is no commit here is a remote's branch.
  const isKnown = movedTo === "-" || (movedTo !== undefined && (await checkout.commitOf(movedTo)));
  return strandedCommits(checkout, ["HEAD"], isKnown ? movedTo : undefined);
}

/** The commits between `onto` and `upstream`, which `git rebase --onto` does not copy. */
export async function skippedCommits(
  checkout: Checkout,
  { onto, upstream, branch }: { onto: string; upstream: string; branch?: string },
): Promise<Inspection> {
  const baseOf = async (...names: string[]): Promise<string | undefined> => {
    const commits = await Promise.all(names.map((name) => checkout.commitOf(name || "HEAD")));
    return commits.every(Boolean) ? checkout.ask("merge-base", ...(commits as string[])) : undefined;
  };
  const moved = branch ?? (await checkout.currentBranch()) ?? "HEAD";
  const [upTo, target] = await Promise.all([
    baseOf(upstream, moved),
    onto.includes("...") ? baseOf(...onto.split("...")) : onto,
  ]);
  return upTo && target ? strandedCommits(checkout, [moved], target, upTo) : {};
}

/** What a fetch drops by overwriting or pruning these local branches. One that a fetch moved last holds nobody's work. */
export async function overwrittenBranches(checkout: Checkout, branches: string[]): Promise<Inspection> {
  const lastMoves = await Promise.all(
    branches.map((name) =>
      checkout.ask("log", "--walk-reflogs", "-1", "--format=%gs", `refs/heads/${name}`, "--"),
    ),
  );
  return strandedCommits(
    checkout,
    branches.filter((_, index) => !lastMoves[index]?.startsWith("fetch")),
  );
}

/** @param range What `git rev-list` is to list, of which `from` is the tip. */
async function othersAmong(
  checkout: Checkout,
  branch: string,
  from: string,
  range: string[],
  flags: string[] = [],
): Promise<string[]> {
  if (!(await checkout.commitOf(from))) {
    return [`It discards commits on ${branch} that were never fetched, and may be someone else's.`];
  }
  const [listing, identity = ""] = await Promise.all([
    checkout.read(
      ["rev-list", ...flags, "--format=%ae", "--ignore-missing", "--stdin"],
      `${range.join("\n")}\n`,
    ),
    checkout.ask("var", "GIT_AUTHOR_IDENT"),
  ]);
  const authors = [...listing.matchAll(/^commit \w+\n(.*)$/gm)].map(([, email]) => email as string);
  const others = authors.filter((email) => !identity.toLowerCase().includes(`<${email.toLowerCase()}>`));
  if (others.length === 0) return [];
  return [
    `It discards ${plural(others.length, "commit")} on ${branch} by ${nameSome([...new Set(others)])}.`,
  ];
}

/** Other people's commits that a forced push would take off a branch. One that was only rebased stays on it. */
export async function droppedCommits(
  checkout: Checkout,
  { branch, from, to }: Push["updates"][number],
): Promise<string[]> {
  if (!from || !to || from === to) return [];
  return othersAmong(checkout, branch, from, [`${from}...${to}`], ["--left-only", "--cherry-pick"]);
}

/**
 * Other people's commits that go with a deleted branch.
 * @param kept The tips of the remote's other refs. A pull request's counts, as GitHub keeps it for good.
 */
export async function deletedCommits(
  checkout: Checkout,
  branch: string,
  tip: string,
  kept: string[],
): Promise<string[]> {
  if (kept.includes(tip)) return [];
  return othersAmong(checkout, branch, tip, [tip, ...kept.map((sha) => `^${sha}`)]);
}
