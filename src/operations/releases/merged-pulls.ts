import { sameName } from "../../core/names.js";
import { batchesOf } from "../../core/values.js";
import type { Source } from "../../define/operation.js";
import { AUTHOR, type AuthoredNode, type Connection, nodesOf, queryRepository } from "../common/graphql.js";
import { authorshipOf } from "../common/users.js";
import type { ReleasedPull } from "./types.js";

export interface PullNode extends AuthoredNode {
  number: number;
  title: string;
  url: string;
  mergedAt: string | null;
  mergeCommit: { oid: string } | null;
  repository: { nameWithOwner: string };
  labels: Connection<{ name: string }> | null;
}

export interface WithPulls {
  associatedPullRequests?: Connection<PullNode> | null;
}

const COMMITS_PER_QUERY = 100;

/** Off the default branch, the open pull requests that hold a commit come too. The one that merged it is older. */
export const PULLS_FOR_NOTES = `...on Commit{associatedPullRequests(first:5){nodes{number title url mergedAt mergeCommit{oid}
repository{nameWithOwner} ${AUTHOR} labels(first:20){nodes{name}}}}}`;

async function queryPulls(source: Source, commits: readonly string[]): Promise<[string, PullNode[]][]> {
  const found = await queryRepository<Record<string, WithPulls | null>>(source, {
    fields: commits
      .map((sha, index) => `c${index}:object(oid:${JSON.stringify(sha)}){${PULLS_FOR_NOTES}}`)
      .join(" "),
  });
  return commits.map((sha, index) => [sha, nodesOf(found[`c${index}`]?.associatedPullRequests)]);
}

function toPull(node: PullNode): ReleasedPull {
  return {
    number: node.number,
    title: node.title,
    ...authorshipOf(node.author, node.authorAssociation),
    labels: nodesOf(node.labels).map(({ name }) => name),
    mergedAt: node.mergedAt ?? "",
    mergeCommit: node.mergeCommit?.oid ?? "",
    url: node.url,
  };
}

/**
 * For each commit, the pull requests that brought it into this range. A message cannot tell: a rebase leaves no number
 * in it, and anyone can write one. Whatever the method, a pull request is in the range if its merge commit is.
 * @param known By commit, the pull requests that an earlier query gave.
 */
export async function pullsOfCommits(
  source: Source,
  commits: readonly string[],
  known: ReadonlyMap<string, PullNode[]> = new Map(),
): Promise<ReleasedPull[][]> {
  const unknown = commits.filter((sha) => !known.has(sha));
  const batches = batchesOf(unknown, COMMITS_PER_QUERY).map((batch) => queryPulls(source, batch));
  const found = new Map([...known, ...(await Promise.all(batches)).flat()]);
  const inRange = new Set(commits);
  // A fork's commits are also those of its parent's pull requests, whose numbers mean nothing here.
  const counts = ({ mergedAt, mergeCommit, repository }: PullNode): boolean =>
    mergedAt !== null &&
    inRange.has(mergeCommit?.oid ?? "") &&
    sameName(repository.nameWithOwner, source.repo.fullName);
  return commits.map((sha) => found.get(sha)?.filter(counts).map(toPull) ?? []);
}
