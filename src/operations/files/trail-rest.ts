import { undefinedOn } from "../../core/errors.js";
import { route } from "../../core/route.js";
import type { Source } from "../../define/operation.js";
import { type RawCommit, toCommit } from "../commits/commit.js";
import type { CommitSummary } from "../commits/types.js";
import type { PathEntry } from "../common/entry.js";
import { getEntries } from "../common/rest-entries.js";

/** One commit that changed a path. */
export interface PathChange {
  commit: CommitSummary;
  /** Undefined if the commit removed it. */
  entry?: PathEntry;
  parents: { sha: string; entry?: PathEntry }[];
}

const COMMITS_PER_PAGE = 100;
/** Each costs a request or two, so a round reads no more. */
const MOST_COMMITS = 10;

/** The commits that changed a path, after the first `passed`, for when GraphQL does not answer. */
export async function getChanges(
  source: Source,
  { commit, path, passed }: { commit: string; path: string; passed: number },
  count: number,
): Promise<{ changes: PathChange[]; hasMore: boolean }> {
  const { api, repo } = source;
  const page = Math.floor(passed / COMMITS_PER_PAGE) + 1;
  const listed =
    (await api
      .get<RawCommit[]>(route`/repos/${repo}/commits`, {
        query: { sha: commit, path, per_page: COMMITS_PER_PAGE, page },
        shape: ["sha"],
      })
      .catch(undefinedOn("not_found"))) ?? [];
  const start = passed % COMMITS_PER_PAGE;
  const end = start + Math.min(count, MOST_COMMITS);

  const asked = new Map<string, Promise<PathEntry | undefined>>();
  function entryAt(sha: string): Promise<PathEntry | undefined> {
    const entry = asked.get(sha) ?? getEntries(source, sha, { others: [path] }).then((all) => all.get(path));
    asked.set(sha, entry);
    return entry;
  }
  // Until a merge changes the path its history is one line, where a parent holds what the next commit left.
  const firstMerge = listed.findIndex(({ parents = [] }) => parents.length > 1);
  const linearUntil = page > 1 ? 0 : firstMerge < 0 ? listed.length : firstMerge;
  async function toChange(raw: RawCommit, index: number): Promise<PathChange> {
    const earlier = start + index < linearUntil ? listed[start + index + 1]?.sha : undefined;
    const [entry, ...parents] = await Promise.all([
      entryAt(raw.sha),
      ...(raw.parents ?? [])
        .slice(0, 2)
        .map(async ({ sha }) => ({ sha, entry: await entryAt(earlier ?? sha) })),
    ]);
    return { commit: toCommit(raw), entry, parents };
  }
  return {
    changes: await Promise.all(listed.slice(start, end).map(toChange)),
    hasMore: end < listed.length || listed.length === COMMITS_PER_PAGE,
  };
}
