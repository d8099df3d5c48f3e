import { sameName } from "../../core/names.js";
import { route, segments } from "../../core/route.js";
import type { Source } from "../../define/operation.js";
import { viewerLogin } from "../../define/viewer.js";
import { type Connection, nodesOf, queryRepository } from "../common/graphql.js";
import { qualifiedBranch } from "../common/refs.js";
import { unlessShortcutFails } from "../common/shortcut.js";

const PER_PAGE = 100;

interface Authored {
  sha: string;
  author: { login?: string } | null;
}

interface Commits {
  commits: Authored[];
  /** There are more than these. */
  isCut: boolean;
}

interface RawBranches {
  refs: Connection<{ name: string; target: { oid: string }; compare: { aheadBy: number } | null }> | null;
}

const BRANCHES = `refs(refPrefix:"refs/heads/",first:100){nodes{name target{oid} compare(headRef:$branch){aheadBy}}}`;

/** The branch that is to be deleted. */
interface Doomed {
  branch: string;
  head: string;
  /** The default branch, if the two share history. */
  base?: string;
  /** How many of its commits `base` lacks. */
  aheadBy?: number;
  /** The tips of its merged pull requests, which outlive it. */
  merged: string[];
  /** Its last commit seems to be someone else's, so the other branches will probably have to be looked at. */
  seemsOthers: boolean;
}

/** The commits of `head` that `base` lacks: all of them, without a `base`. */
async function commitsBeyond({ api, repo }: Source, head: string, base?: string): Promise<Commits> {
  if (base === undefined) {
    const query = { sha: head, per_page: PER_PAGE };
    const commits = await api.get<Authored[]>(route`/repos/${repo}/commits`, { query, shape: ["sha"] });
    return { commits, isCut: commits.length === PER_PAGE };
  }
  const { commits, ahead_by: total } = await api.get<{ commits: Authored[]; ahead_by: number }>(
    route`/repos/${repo}/compare/${segments(base)}...${head}`,
    { query: { per_page: PER_PAGE }, shape: { commits: ["sha"] } },
  );
  return { commits, isCut: total > commits.length };
}

/** The tip of the other branch that has most of this one, if that is more than `base` has. */
async function nearestTip(
  source: Source,
  { branch, aheadBy = Number.POSITIVE_INFINITY }: Doomed,
): Promise<string[]> {
  const answer = await queryRepository<RawBranches>(source, {
    fields: BRANCHES,
    variables: { branch: ["String!", qualifiedBranch(branch)] },
    // A branch may share no history with this one.
    tolerate: ({ path }) => (path?.length ?? 0) > 2,
  }).catch(unlessShortcutFails);
  const [nearest] = nodesOf(answer?.refs)
    .flatMap(({ name, target, compare }) => (compare && name !== branch ? { ...target, ...compare } : []))
    .sort((left, right) => left.aheadBy - right.aheadBy);
  return nearest && nearest.aheadBy < aheadBy ? [nearest.oid] : [];
}

/**
 * What deleting a branch does to other people's commits. Where GitHub cannot tell, they count as lost. `"elsewhere"`
 * means that they are safe only as long as another branch stays.
 */
export async function fateOfOthersCommits(
  source: Source,
  doomed: Doomed,
): Promise<"safe" | "elsewhere" | "lost"> {
  const { head, base, aheadBy, merged, seemsOthers } = doomed;
  if (aheadBy === 0 || merged.includes(head)) return "safe";
  const [ahead, login, early] = await Promise.all([
    commitsBeyond(source, head, base),
    viewerLogin(source.api),
    seemsOthers ? nearestTip(source, doomed) : undefined,
  ]);
  const othersOf = ({ commits }: Commits): string[] =>
    commits.filter(({ author }) => !sameName(author?.login ?? "", login)).map(({ sha }) => sha);
  if (!ahead.isCut && othersOf(ahead).length === 0) return "safe";

  const branchTips = early ?? (await nearestTip(source, doomed));
  if (branchTips.includes(head)) return "elsewhere";
  const beyond = await Promise.all(
    [...branchTips, ...merged].map((tip) => commitsBeyond(source, head, tip).catch(unlessShortcutFails)),
  );
  // A commit is lost if the default branch and each of those tips all lack it.
  const [first, ...rest] = [ahead, ...beyond].flatMap((one) => (one && !one.isCut ? [othersOf(one)] : []));
  if (!first || first.some((sha) => rest.every((lacked) => lacked.includes(sha)))) return "lost";
  return branchTips.length > 0 ? "elsewhere" : "safe";
}
