import { route } from "../../core/route.js";
import type { Source } from "../../define/operation.js";
import { type Connection, holdsAll, nodesOf } from "../common/graphql.js";
import { queryPull, type RawPull } from "../common/pull.js";
import { unlessShortcutFails } from "../common/shortcut.js";

/** GitHub charges a hundredth of a point of quota for each commit's parents. */
const MOST_COMMITS = 30;

const FIELDS = `headRefOid baseRefOid commits(last:${MOST_COMMITS}){totalCount nodes{commit{oid parents(first:2){totalCount nodes{oid}}}}}`;

interface CommitsNode {
  headRefOid: string;
  baseRefOid: string;
  commits: Connection<{ commit: { oid: string; parents: Connection<{ oid: string }> } }>;
}

/** Where a head parted from a base. */
export interface MergeBase {
  head: string;
  base: string;
  sha: string;
}

/**
 * The merge base is a parent of one of the pull request's commits, and not one of them itself. Often there is only one
 * such parent, or the base is among them. Otherwise this is undefined, and it takes a comparison to tell.
 */
export async function queryMergeBase(source: Source, number: number): Promise<MergeBase | undefined> {
  const node = await queryPull<CommitsNode>(source, number, { fields: FIELDS, isSmall: true }).catch(
    unlessShortcutFails,
  );
  if (!node) return undefined;
  const { headRefOid: head, baseRefOid: base } = node;
  const commits = nodesOf(node.commits).map(({ commit }) => commit);
  const outside = new Set(commits.flatMap(({ parents }) => nodesOf(parents).map(({ oid }) => oid)));
  for (const { oid } of commits) outside.delete(oid);
  if (!commits.some(({ oid }) => oid === head)) return undefined;
  if (outside.has(base)) return { head, base, sha: base };
  const [sha] = outside;
  const isAllSeen = holdsAll(node.commits) && commits.every(({ parents }) => holdsAll(parents));
  return sha && outside.size === 1 && isAllSeen ? { head, base, sha } : undefined;
}

/** The commit that a pull request's diff starts from. */
export async function mergeBaseOf({ api, repo }: Source, { base, head }: RawPull): Promise<string> {
  // Only the first page carries the files, which are not wanted here.
  const comparison = await api.get<{ merge_base_commit: { sha: string } }>(
    route`/repos/${repo}/compare/${base.sha}...${head.sha}`,
    { query: { per_page: 1, page: 2 }, shape: { commits: ["sha"] } },
  );
  return comparison.merge_base_commit.sha;
}
