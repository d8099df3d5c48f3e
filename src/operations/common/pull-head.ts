import { hasCode, undefinedOn } from "../../core/errors.js";
import { sameName } from "../../core/names.js";
import type { ReadContext, Source } from "../../define/operation.js";
import { shortSha } from "./format.js";
import { queryPull, type RawPull, readPull } from "./pull.js";
import { readRef } from "./refs.js";
import { unlessShortcutFails } from "./shortcut.js";

/** After a push, GitHub's pull request and `refs/pull/N/head` go on showing the old head for a while. */
export interface PullHead {
  /** The newest commit of the pull request's branch. */
  sha: string;
  /** The older commit that the pull request still shows, if it lags. */
  lagsAt?: string;
}

export const HEAD_FIELDS = "state headRefOid headRef{target{oid}}";

export interface HeadNode {
  state: string;
  headRefOid: string;
  headRef?: { target: { oid: string } | null } | null;
}

function toHead(shown: string, tip: string | undefined): PullHead {
  return tip && tip !== shown ? { sha: tip, lagsAt: shown } : { sha: shown };
}

/** The branch of a closed pull request may move on, and the pull request does not follow it. */
export function headOfNode({ state, headRefOid, headRef }: HeadNode): PullHead {
  return toHead(headRefOid, state === "OPEN" ? headRef?.target?.oid : undefined);
}

/** Undefined if GraphQL does not answer. */
export function queryHead(source: Source, number: number): Promise<PullHead | undefined> {
  return queryPull<HeadNode>(source, number, { fields: HEAD_FIELDS, isSmall: true }).then(
    headOfNode,
    unlessShortcutFails,
  );
}

async function readTip(source: Source, name: string): Promise<string | undefined> {
  return (await readRef(source, name).catch(undefinedOn("forbidden")))?.object.sha;
}

/** Compares what REST says of a pull request with its branch. */
export async function headOfPull(source: Source, { number, state, head }: RawPull): Promise<PullHead> {
  if (state !== "open" || !head.repo) return { sha: head.sha };
  // A fork is not the repository that was authorized, but GraphQL tells of its branch through the pull request.
  const tip = sameName(head.repo.full_name, source.repo.fullName)
    ? await readTip(source, `heads/${head.ref}`)
    : (await queryHead(source, number))?.sha;
  return toHead(head.sha, tip);
}

/** The head of a pull request, for a caller that needs nothing else of it. */
export async function readPullHead(
  source: Source & Partial<Pick<ReadContext, "continued">>,
  number: number,
): Promise<PullHead> {
  // GraphQL takes one request and REST two, but only REST's answers can be confirmed for free, page after page.
  const known = source.continued ? undefined : await queryHead(source, number);
  if (known) return known;
  try {
    return await headOfPull(source, await readPull(source, number));
  } catch (error) {
    // A token for contents alone cannot read the pull request, but can read the ref that GitHub keeps for it.
    if (!hasCode(error, "forbidden", "not_found")) throw error;
    const sha = await readTip(source, `pull/${number}/head`);
    if (!sha) throw error;
    return { sha };
  }
}

/** For an answer that could only be had for the head that the pull request shows. */
export function lagNotice({ sha, lagsAt }: PullHead): string | undefined {
  return (
    lagsAt &&
    `The branch was just pushed to ${shortSha(sha)}, but GitHub still shows the pull request at ${shortSha(lagsAt)}. Read it again in a moment.`
  );
}
