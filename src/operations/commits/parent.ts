import { GitHubError, quoted } from "../../core/errors.js";
import type { Context } from "../../define/operation.js";
import { readStart, type Start } from "../common/branch-start.js";
import {
  entriesOf,
  entriesQuery,
  MOST_PATHS_IN_QUERY,
  type RawEntries,
  readEntries,
} from "../common/entries.js";
import type { Entries, WantedPaths } from "../common/entry.js";
import { noSuchRef } from "../common/pin-ref.js";
import { checkHead } from "../common/pull.js";
import { branchExists } from "../common/refs.js";
import { getEntries } from "../common/rest-entries.js";
import { type Change, foldersOfNewFiles, hasFinalSlash } from "./changes.js";
import { withFoldersMoved } from "./folders.js";
import { attributeFilesToRead } from "./lfs.js";
import { asSlashesMean, withoutSlashes } from "./slashes.js";

/** Changes, and the branch that they are for. */
export interface PlacedChanges {
  branch: string;
  from?: string;
  expectedHead?: string;
  changes: Change[];
}

type RawCommit = RawEntries & { tree: { oid: string } };

/** The change of each file, and what the parent has at each path that matters. */
interface ParentFiles {
  changes: Change[];
  entries: Entries;
}

/** Up to this many files, the query may share a request with those of other writes. */
const MOST_FILES_IN_SHARED_QUERY = 10;

/**
 * What a commit holds cannot change, so a later plan of the same write asks only where the branch is. The key is the
 * write's own frozen copy of its changes.
 */
const earlierReads = new WeakMap<readonly Change[], ParentFiles & { commit: string }>();

function checkStart(
  start: Start<RawCommit>,
  wanted: PlacedChanges,
  { repo }: Context,
  ifTaken: string,
): void {
  const { branch, from, expectedHead, changes } = wanted;
  if (start.isEmpty) {
    if (!from && !expectedHead && changes.length === 1) return;
    throw new GitHubError(
      "conflict",
      `${repo.fullName} is empty, and GitHub takes only one file in a first commit. Commit one, without from or expectedHead, and then the rest.`,
    );
  }
  if (from && start.branchId) throw branchExists(branch, ifTaken);
  if (!start.commit) {
    throw new GitHubError(
      "not_found",
      `${repo.fullName} has no branch ${quoted(branch, 255)}. To create it, give from.`,
    );
  }
  checkHead(start.commit.oid, expectedHead);
}

function pathsToRead(changes: readonly Change[]): Required<WantedPaths> {
  const named = changes.flatMap(({ path, moveFrom }) => (moveFrom ? [path, moveFrom] : path));
  const files = new Set([...named, ...attributeFilesToRead(changes)]);
  return { files: [...files], others: foldersOfNewFiles(changes).filter((folder) => !files.has(folder)) };
}

/** The commit to build on, and its files. That is one request, unless there are very many files or a folder is moved. */
export async function readParent(
  context: Context,
  wanted: PlacedChanges,
  ifTaken: string,
): Promise<ParentFiles & { start: Start<RawCommit> }> {
  const earlier = earlierReads.get(wanted.changes);
  const bare = wanted.changes.map(withoutSlashes);
  const { files, others } = pathsToRead(bare);
  const asksEntries = !earlier && files.length + others.length <= MOST_PATHS_IN_QUERY;
  const query = asksEntries ? entriesQuery(files, others) : { fields: "" };
  const start = await readStart<RawCommit>(context, wanted, {
    ...query,
    fields: `tree{oid} ${query.fields}`,
    isSmall: !asksEntries || files.length <= MOST_FILES_IN_SHARED_QUERY,
  });
  checkStart(start, wanted, context, ifTaken);
  const { commit, isByRest } = start;
  const sha = commit?.oid ?? "";
  if (earlier?.commit === sha) return { ...earlier, start };

  async function entriesFor(changes: readonly Change[]): Promise<Entries> {
    const entries = await (isByRest ? getEntries : readEntries)(context, sha, pathsToRead(changes));
    if (!entries) throw noSuchRef(context.repo, sha);
    return entries;
  }
  const isAtHand = !commit || (asksEntries && !isByRest);
  const entries = isAtHand ? entriesOf(commit, [...files, ...others]) : await entriesFor(bare);
  const unslashed = wanted.changes.some(hasFinalSlash) ? asSlashesMean(wanted.changes, entries) : undefined;
  // Slashes and folders lead to further paths, whose entries must then be read too.
  const changes = (await withFoldersMoved(context, unslashed ?? wanted.changes, entries)) ?? unslashed;
  const found = changes
    ? { changes, entries: await entriesFor(changes) }
    : { changes: wanted.changes, entries };
  earlierReads.set(wanted.changes, { ...found, commit: sha });
  return { ...found, start };
}
