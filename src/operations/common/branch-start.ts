import { hasCode } from "../../core/errors.js";
import { isFullSha, isRefName, shortBranch } from "../../core/names.js";
import type { Context, Source, StartingPoint, WaitingMerge } from "../../define/operation.js";
import { pathsOfCommit } from "./brought-paths.js";
import { queryCommit } from "./commit-query.js";
import type { RepositoryQuery } from "./graphql.js";
import { onceBranchIsSeen } from "./new-branch.js";
import { exactBranch, qualifiedBranch, type RawRef, readRef } from "./refs.js";
import { readRepository } from "./repository.js";
import { getCommit } from "./rest-entries.js";
import { unknownRevision } from "./revision.js";
import { queryOrGet } from "./shortcut.js";
import { isAboutPullsOfBranch, PULLS_OF_BRANCH, type RefWithPulls, waitingAmong } from "./waiting-merges.js";

interface RawStart {
  id: string;
  isEmpty: boolean;
  defaultBranchRef: { name: string } | null;
  branch: (RawRef & { id: string }) | null;
  source?: RawRef | null;
  withPulls?: RefWithPulls | null;
}

/** What a write to a branch builds on. */
export interface Start<Fields> {
  repositoryId: string;
  isEmpty: boolean;
  defaultBranch?: string;
  /** Present if the branch exists. */
  branchId?: string;
  /** The commit at `from`, or else at the branch's head. */
  commit?: Fields & { oid: string };
  /** For the draft, if `from` is a branch or tag of this repository: new commits there do not void an approval. */
  point?: StartingPoint;
  /** For the workflow guard: a commit from elsewhere, such as a fork, can bring workflows that a push would run. */
  guardedPaths: string[];
  /** The pull requests that would merge a push to the branch, if GitHub told. */
  waitingMerges?: WaitingMerge[];
  /** GraphQL did not answer, so `commit` has its `tree` and none of the other fields that were asked for. */
  isByRest?: true;
}

const START = "id isEmpty defaultBranchRef{name} branch:ref(qualifiedName:$branch){id prefix name}";
const SOURCE = "source:ref(qualifiedName:$from){prefix name}";

type Target = { branch: string; from?: string };
type Found<Fields> = RawStart & { commit: (Fields & { oid: string }) | null; isByRest?: true };

/** This repository's branch or tag of that name. */
async function getNamedRef(source: Source, name: string): Promise<RawRef | null> {
  const [, kind, short = name] = /^(?:refs\/)?(heads|tags)\/(.+)$/.exec(name) ?? [];
  if (name === "HEAD" || isFullSha(name) || !isRefName(name)) return null;
  for (const under of kind ? [kind] : ["heads", "tags"])
    if (await readRef(source, `${under}/${short}`)) return { prefix: `refs/${under}/`, name: short };
  return null;
}

async function getStart(source: Source, { branch, from }: Target, revision: string): Promise<Found<unknown>> {
  const [repository, head] = await Promise.all([
    readRepository<{ node_id: string; default_branch: string }>(source),
    readRef(source, `heads/${branch}`).catch((error: unknown) =>
      hasCode(error, "conflict") ? ("empty" as const) : Promise.reject(error),
    ),
  ]);
  const known = { id: repository.node_id, isByRest: true as const };
  if (head === "empty")
    return { ...known, isEmpty: true, defaultBranchRef: null, branch: null, commit: null };
  const at = from ? revision : head?.object.sha;
  const [commit, named] = await Promise.all([at && getCommit(source, at), from && getNamedRef(source, from)]);
  return {
    ...known,
    isEmpty: false,
    defaultBranchRef: { name: repository.default_branch },
    branch: head ? { id: head.node_id, prefix: "refs/heads/", name: branch } : null,
    source: named || null,
    commit: commit || null,
  };
}

/** @param more What else to ask of the commit, in the same request. */
export async function readStart<Fields = unknown>(
  context: Context,
  { branch, from }: Target,
  more: RepositoryQuery = { fields: "" },
): Promise<Start<Fields>> {
  const variables: RepositoryQuery["variables"] = {
    ...more.variables,
    branch: ["String!", qualifiedBranch(branch)],
    ...(from && { from: ["String!", from] }),
  };
  const revision = from ? (context.shownCommit?.(from) ?? from) : qualifiedBranch(branch);
  const beside = from ? `${START} ${SOURCE}` : `${START} ${PULLS_OF_BRANCH}`;
  const raw = await onceBranchIsSeen(
    context,
    from ? shortBranch(from) : branch,
    () =>
      queryOrGet<Found<Fields>>(
        () =>
          queryCommit<Fields, RawStart>(
            context,
            revision,
            {
              ...more,
              variables,
              tolerate: (error) => isAboutPullsOfBranch(error) || more.tolerate?.(error) === true,
            },
            beside,
          ),
        () => getStart(context, { branch, from }, revision) as Promise<Found<Fields>>,
      ),
    ({ result }) => result !== undefined && !(result.commit && (from ? result.source : result.branch)),
  );
  if (from && !raw.commit && !raw.isEmpty) throw unknownRevision(context.repo, { ref: from });

  const branchId = exactBranch(raw.branch, branch)?.id;
  const isNamed = /^refs\/(?:heads|tags)\//.test(raw.source?.prefix ?? "") && !isFullSha(from ?? "");
  const isOwn = from === "HEAD" || isNamed;
  return {
    repositoryId: raw.id,
    isEmpty: raw.isEmpty,
    defaultBranch: raw.defaultBranchRef?.name,
    branchId,
    isByRest: raw.isByRest,
    commit: ((from || branchId) && raw.commit) || undefined,
    point: from && isOwn && raw.commit ? { ref: from, commit: raw.commit.oid } : undefined,
    waitingMerges: waitingAmong(raw.withPulls),
    guardedPaths: from && raw.commit && !isOwn ? await pathsOfCommit(context, raw.commit.oid) : [],
  };
}
