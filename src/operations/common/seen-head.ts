import { GitHubError, undefinedOn } from "../../core/errors.js";
import { route } from "../../core/route.js";
import type { Context, Source } from "../../define/operation.js";
import type { Sighting } from "../../define/seen.js";
import { shortSha } from "./format.js";
import { checkHead } from "./pull.js";

// A write to a pull request is refused if someone else has pushed since the caller read it. These note what was read.

/** After this many commits of its own, the caller must read the pull request again. */
const MOST_OWN_COMMITS = 50;

const headName = (number: number): string => `the head of #${number}`;
const diffName = (number: number): string => `the diff of #${number}`;
const parentName = (commit: string): string => `the parent of ${commit}`;
const updateName = (number: number): string => `the head of #${number} before its branch was updated`;

export function seenHead(number: number, sha: string): Sighting {
  return { name: headName(number), version: sha };
}

/** Line numbers come from the diff, so its head is noted apart from that of a later read of the description. */
export function seenDiff(number: number, sha: string): Sighting[] {
  return [seenHead(number, sha), { name: diffName(number), version: sha }];
}

/** Notes a commit that the caller made, which moves the head without making what it read stale. */
export function ownCommit(sha: string, parent: string): Sighting {
  return { name: parentName(sha), version: parent };
}

/** The same for a branch update. GitHub makes that merge commit later, so only the head before it is known. */
export function ownBranchUpdate(number: number, head: string): Sighting {
  return { name: updateName(number), version: head };
}

/** The first parent of a merge commit. */
export async function mergedInto({ api, repo }: Source, sha: string): Promise<string | undefined> {
  const path = route`/repos/${repo}/git/commits/${sha}`;
  const { parents } = await api.get<{ parents: { sha: string }[] }>(path, { shape: "sha" });
  return parents.length === 2 ? parents[0]?.sha : undefined;
}

/** Whether nothing but the caller's own writes led from `read` to `head`. */
async function isOwnWork(context: Context, number: number, read: string, head: string): Promise<boolean> {
  const updated = await context.seen.versionOf(updateName(number));
  let commit = head;
  for (let steps = 0; commit !== read && steps < MOST_OWN_COMMITS; steps++) {
    let parent = await context.seen.versionOf(parentName(commit));
    if (!parent && updated) {
      const merged = await mergedInto(context, commit).catch(undefinedOn("forbidden", "not_found"));
      if (merged === updated) parent = merged;
    }
    if (!parent) return false;
    commit = parent;
  }
  return commit === read;
}

/** The head whose diff the caller last read, if someone else has pushed since. */
export async function outdatedDiff(
  context: Context,
  number: number,
  head: string,
): Promise<string | undefined> {
  const read = await context.seen.versionOf(diffName(number));
  return read === undefined || (await isOwnWork(context, number, read, head)) ? undefined : read;
}

/** Fails unless `head` is the commit that the caller names, or else the one that it last read, if it read any. */
export async function checkSeenHead(
  context: Context,
  { number, expectedHead }: { number: number; expectedHead?: string },
  head: string,
  { byLine = false } = {},
): Promise<void> {
  if (expectedHead !== undefined) return checkHead(head, expectedHead);
  const diffed = byLine ? await context.seen.versionOf(diffName(number)) : undefined;
  const read = diffed ?? (await context.seen.versionOf(headName(number)));
  if (read === undefined || (await isOwnWork(context, number, read, head))) return;
  throw new GitHubError(
    "stale",
    `#${number} was read at ${shortSha(read)}, and its head is now ${shortSha(head)}, so nothing was sent. Read its diff again before you retry.`,
  );
}
