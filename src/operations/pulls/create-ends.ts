import { sameName } from "../../core/names.js";
import { route } from "../../core/route.js";
import type { Source } from "../../define/operation.js";
import { type Connection, nodesOf, queryRepository } from "../common/graphql.js";
import type { RawPull } from "../common/pull.js";
import { qualifiedBranch, readHead } from "../common/refs.js";
import { readDefaultBranch } from "../common/repository.js";
import { queryOrGet } from "../common/shortcut.js";

interface Wanted {
  /** Whose repository holds `branch`. */
  owner: string;
  branch: string;
  /** Default: the default branch. */
  base?: string;
}

/** What there is at the two ends of a pull request that is about to be opened. */
interface Ends {
  /** Absent if there is no such branch. */
  base?: string;
  /** The tip of this repository's branch of that name. */
  headSha?: string;
  /** The pull requests that are already open from that head. */
  open: { number: number; base: string }[];
}

interface EndsNode {
  defaultBranchRef: { name: string } | null;
  base?: { name: string } | null;
  head: { target: { oid: string } } | null;
  pullRequests: Connection<{
    number: number;
    baseRefName: string;
    headRepositoryOwner: { login: string } | null;
  }>;
}

async function queryEnds(source: Source, { owner, branch, base }: Wanted): Promise<Ends> {
  const found = await queryRepository<EndsNode>(source, {
    fields: `defaultBranchRef{name} head:ref(qualifiedName:$head){target{oid}}
      ${base ? "base:ref(qualifiedName:$base){name}" : ""}
      pullRequests(headRefName:$branch,states:OPEN,first:100){nodes{number baseRefName headRepositoryOwner{login}}}`,
    variables: {
      branch: ["String!", branch],
      head: ["String!", qualifiedBranch(branch)],
      ...(base && { base: ["String!", qualifiedBranch(base)] }),
    },
  });
  return {
    base: (base ? found.base : found.defaultBranchRef)?.name,
    headSha: found.head?.target.oid,
    open: nodesOf(found.pullRequests)
      .filter((pull) => sameName(pull.headRepositoryOwner?.login ?? "", owner))
      .map(({ number, baseRefName }) => ({ number, base: baseRefName })),
  };
}

async function getEnds(source: Source, { owner, branch, base }: Wanted): Promise<Ends> {
  const { api, repo } = source;
  const [found, headSha, open] = await Promise.all([
    base ? readHead(source, base).then((sha) => sha && base) : readDefaultBranch(source),
    readHead(source, branch),
    api.get<RawPull[]>(route`/repos/${repo}/pulls`, {
      query: { head: `${owner}:${branch}`, per_page: 100 },
      shape: ["number"],
    }),
  ]);
  return { base: found, headSha, open: open.map((pull) => ({ number: pull.number, base: pull.base.ref })) };
}

/** One GraphQL request, or three to REST if that is not answered. */
export function readEnds(source: Source, wanted: Wanted): Promise<Ends> {
  return queryOrGet(
    () => queryEnds(source, wanted),
    () => getEnds(source, wanted),
  );
}
