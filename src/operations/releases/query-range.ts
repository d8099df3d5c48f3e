import type { Source } from "../../define/operation.js";
import type { RawCommit } from "../commits/commit.js";
import { type Connection, nodesOf, queryRepository, stringVariables } from "../common/graphql.js";
import { unlessShortcutFails } from "../common/shortcut.js";
import { PULLS_FOR_NOTES, type PullNode, type WithPulls } from "./merged-pulls.js";

interface CommitNode extends WithPulls {
  oid: string;
  message: string;
  url: string;
  authoredDate: string;
  author: { name: string | null; user: { login: string } | null } | null;
  parents: Connection<{ oid: string }>;
}

interface RangeNode extends Record<`${"from" | "to"}${"Tag" | "Branch"}`, object | null> {
  start: {
    compare: {
      status: string;
      aheadBy: number;
      headTarget: { oid: string };
      commits: Connection<CommitNode>;
    } | null;
  } | null;
  defaultBranchRef: { target: { oid: string } } | null;
}

export interface QueriedRange {
  /** Oldest first. Undefined unless they are surely the whole range. */
  commits?: RawCommit[];
  /** How many commits the range has. */
  length: number;
  /** By commit, for as many as the answer held. */
  pulls: Map<string, PullNode[]>;
}

/** GraphQL compares only from a branch or tag. The other end can be any revision. */
const MAY_BE_A_SHA = /^[0-9a-f]{4,64}$|^HEAD$/i;

const FIELDS = `start:ref(qualifiedName:$from){compare(headRef:$to){status aheadBy headTarget{oid}
commits(first:100){nodes{oid message url authoredDate author{name user{login}} parents(first:2){nodes{oid}} ${PULLS_FOR_NOTES}}}}}
defaultBranchRef{target{oid}}
fromTag:ref(qualifiedName:$fromTag){name} fromBranch:ref(qualifiedName:$fromBranch){name}
toTag:ref(qualifiedName:$toTag){name} toBranch:ref(qualifiedName:$toBranch){name}`;

function toRaw({ oid, message, url, authoredDate, author, parents }: CommitNode): RawCommit {
  return {
    sha: oid,
    html_url: url,
    author: author?.user ?? null,
    commit: { message, author: { name: author?.name ?? undefined, date: authoredDate } },
    parents: nodesOf(parents).map((parent) => ({ sha: parent.oid })),
  };
}

/** Up to 100 commits of a range with their pull requests, in one request. REST settles whatever is unusual. */
export async function queryRange(
  source: Source,
  from: string,
  to = "HEAD",
): Promise<QueriedRange | undefined> {
  if (MAY_BE_A_SHA.test(from)) return undefined;
  const names = {
    from,
    to,
    fromTag: `refs/tags/${from}`,
    fromBranch: `refs/heads/${from}`,
    toTag: `refs/tags/${to}`,
    toBranch: `refs/heads/${to}`,
  };
  const node = await queryRepository<RangeNode>(source, {
    fields: FIELDS,
    variables: stringVariables(names),
  }).catch(unlessShortcutFails);
  const compared = node?.start?.compare;
  if (!node || !compared) return undefined;
  const commits = nodesOf(compared.commits);
  const head = (to === "HEAD" ? node.defaultBranchRef?.target : compared.headTarget)?.oid;
  // The two APIs might choose differently between a tag and a branch of one name.
  const isAmbiguous = (node.fromTag && node.fromBranch) || (node.toTag && node.toBranch);
  const reachesHead =
    compared.status === "IDENTICAL" ? compared.headTarget.oid === head : commits.at(-1)?.oid === head;
  const isWhole = !isAmbiguous && reachesHead && commits.length === compared.aheadBy;
  return {
    commits: isWhole ? commits.map(toRaw) : undefined,
    length: compared.aheadBy,
    pulls: new Map(commits.map(({ oid, associatedPullRequests }) => [oid, nodesOf(associatedPullRequests)])),
  };
}
