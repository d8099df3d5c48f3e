import type { GraphqlError } from "../../core/api.js";
import { undefinedOn } from "../../core/errors.js";
import { sameName } from "../../core/names.js";
import { route } from "../../core/route.js";
import type { Draft, Source, WaitingMerge } from "../../define/operation.js";
import type { RawPullItem } from "../items/item.js";
import type { MergeWait } from "../pulls/types.js";
import { type Connection, nodesOf, queryRepository } from "./graphql.js";
import { exactBranch, qualifiedBranch, type RawRef } from "./refs.js";
import { readPages } from "./scan.js";
import { unlessShortcutFails } from "./shortcut.js";

// A pull request with auto-merge, or in a merge queue, turns a push to its branch into a merge. The guards ask here.

export type Merging = Draft<unknown>["merging"];

export const WAIT_FIELDS = "isInMergeQueue autoMergeRequest{enabledAt}";

export interface WaitNode {
  isInMergeQueue: boolean;
  autoMergeRequest: object | null;
}

export function waitOf({ isInMergeQueue, autoMergeRequest }: WaitNode): MergeWait | null {
  if (isInMergeQueue) return "queued";
  return autoMergeRequest ? "auto-merge" : null;
}

/** On a ref: the open pull requests that come from it, in this repository or in another of its forks. */
export const PULLS_OF_REF = `associatedPullRequests(states:OPEN,first:100){pageInfo{hasNextPage}
nodes{number repository{nameWithOwner} ${WAIT_FIELDS}}}`;

export interface RefWithPulls {
  associatedPullRequests: Connection<WaitNode & { number: number; repository: { nameWithOwner: string } }>;
}

/** Undefined where GitHub did not tell of them all. */
export function waitingAmong(ref: RefWithPulls | null | undefined): WaitingMerge[] | undefined {
  const pulls = ref?.associatedPullRequests;
  if (!pulls || pulls.pageInfo?.hasNextPage) return undefined;
  return nodesOf(pulls)
    .filter(waitOf)
    .map(({ number, repository }) => ({ repo: repository.nameWithOwner, number }));
}

/** On a repository, in a query that has the variable `$branch`. */
export const PULLS_OF_BRANCH = `withPulls:ref(qualifiedName:$branch){prefix name ${PULLS_OF_REF}}`;

/** A token for contents alone is refused that field, and must still get the others. */
export function isAboutPullsOfBranch({ type, path }: GraphqlError): boolean {
  return type === "FORBIDDEN" && path?.[1] === "withPulls";
}

/** For a write that changes what this pull request would merge. */
export function ifWaiting({ repo }: Pick<Source, "repo">, pull: RawPullItem): WaitingMerge[] {
  return pull.auto_merge ? [{ repo: repo.fullName, number: pull.number }] : [];
}

/** A merge that waits takes in what is pushed to the head. Any other is itself a push to the base. */
export function mergingOf(
  { repo }: Pick<Source, "repo">,
  { head, base }: RawPullItem,
  isLater: boolean,
): Merging {
  return isLater
    ? { repo: head.repo?.full_name ?? repo.fullName, branch: head.ref, isLater }
    : { repo: repo.fullName, branch: base.ref, isLater };
}

/** REST knows only of the pull requests into this repository. A queued one takes no push in any case. */
async function listWaiting(source: Source, branch: string): Promise<WaitingMerge[]> {
  const { repo } = source;
  const query = { head: `${repo.owner}:${branch}`, state: "open" };
  const pages = await readPages<RawPullItem[]>(source, route`/repos/${repo}/pulls`, {
    query,
    shape: ["number"],
  }).catch(undefinedOn("forbidden", "not_found"));
  return (pages?.bodies.flat() ?? [])
    .filter(({ head }) => head.ref === branch && sameName(head.repo?.full_name ?? "", repo.fullName))
    .flatMap((pull) => ifWaiting(source, pull));
}

/** The pull requests that GitHub would merge by itself with whatever is pushed to this branch. */
export async function findWaitingMerges(source: Source, branch: string): Promise<WaitingMerge[]> {
  const found = await queryRepository<{ withPulls: (RawRef & RefWithPulls) | null }>(source, {
    fields: PULLS_OF_BRANCH,
    variables: { branch: ["String!", qualifiedBranch(branch)] },
  }).catch(unlessShortcutFails);
  if (found && !exactBranch(found.withPulls, branch)) return [];
  return waitingAmong(found?.withPulls) ?? listWaiting(source, branch);
}
