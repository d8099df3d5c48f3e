import { GitHubError, quoted } from "../../core/errors.js";
import { backslashHint } from "../../core/path-patterns.js";
import { route } from "../../core/route.js";
import type { Context, Source } from "../../define/operation.js";
import { queryCommit } from "../common/commit-query.js";
import type { PathEntry } from "../common/entry.js";
import type { RawFile } from "../common/file-diffs.js";
import { type Connection, nodesOf, type RepositoryQuery } from "../common/graphql.js";
import { getCommit } from "../common/rest-entries.js";
import { describeRevision, emptyRepository, unknownRevision } from "../common/revision.js";
import { queryOrGet } from "../common/shortcut.js";
import { authorshipOf } from "../common/users.js";
import { lookUpHint } from "./nearest.js";
import { getChanges, type PathChange } from "./trail-rest.js";

/** Where a file's history goes on. */
export interface TrailPosition {
  revision: string;
  path: string;
  /** How many commits of that path's history from that revision lie behind. */
  passed: number;
  /** GraphQL's cursor for the same place. */
  after?: string;
}

export interface TrailStep extends PathChange {
  /** Where the history goes on, if it does. */
  rest?: TrailPosition;
}

/** The next commits that changed a path under that name, newest first, and the commit that the search began at. */
interface Steps {
  steps: TrailStep[];
  start: string;
}

interface CommitNode {
  oid: string;
  message: string;
  url: string;
  authoredDate: string;
  author: { name: string | null; user: { login: string } | null } | null;
  file: PathEntry | null;
  parents: Connection<{ oid: string; file: PathEntry | null }>;
}

interface RawHistory {
  history: { pageInfo: { hasNextPage: boolean }; edges: { cursor: string; node: CommitNode }[] };
}

const ENTRY = "file(path:$path){mode oid object{...on Blob{byteSize}}}";
const FIELDS = `history(first:$first,after:$after,path:$path){pageInfo{hasNextPage} edges{cursor node{
  oid message url authoredDate author{name user{login}} ${ENTRY} parents(first:2){nodes{oid ${ENTRY}}}}}}`;

function toStep({ oid, message, url, authoredDate, author, file, parents }: CommitNode): TrailStep {
  return {
    commit: {
      sha: oid,
      message,
      ...authorshipOf(author?.user),
      authorName: author?.name ?? "",
      date: authoredDate,
      url,
    },
    entry: file ?? undefined,
    parents: nodesOf(parents).map((parent) => ({ sha: parent.oid, entry: parent.file ?? undefined })),
  };
}

async function querySteps(
  source: Source,
  { revision, path, passed, after }: TrailPosition,
  count: number,
): Promise<Steps> {
  const { repo } = source;
  const query: RepositoryQuery = {
    fields: FIELDS,
    variables: { path: ["String!", path], first: ["Int!", count], after: ["String", after] },
    tolerate: (error) => error.type === "NOT_FOUND" && error.path?.at(-1) === "file",
  };
  const { isEmpty, commit } = await queryCommit<RawHistory, { isEmpty: boolean }>(
    source,
    revision,
    query,
    "isEmpty",
  );
  if (!commit) throw isEmpty ? emptyRepository(repo) : unknownRevision(repo, { ref: revision });
  const { edges, pageInfo } = commit.history;
  const steps = edges.map(({ cursor, node }, index): TrailStep => {
    const hasMore = pageInfo.hasNextPage || index < edges.length - 1;
    const rest = { revision: commit.oid, path, passed: passed + index + 1, after: cursor };
    return { ...toStep(node), rest: hasMore ? rest : undefined };
  });
  return { steps, start: commit.oid };
}

async function getSteps(
  source: Source,
  { revision, path, passed }: TrailPosition,
  count: number,
): Promise<Steps> {
  const commit = passed > 0 ? revision : (await getCommit(source, revision))?.oid;
  if (!commit) throw unknownRevision(source.repo, { ref: revision });
  const { changes, hasMore } = await getChanges(source, { commit, path, passed }, count);
  const steps = changes.map((change, index): TrailStep => {
    const rest = { revision: commit, path, passed: passed + index + 1 };
    return { ...change, rest: hasMore || index < changes.length - 1 ? rest : undefined };
  });
  return { steps, start: commit };
}

export async function readSteps(context: Context, position: TrailPosition, count: number): Promise<Steps> {
  const { revision, path, passed, after } = position;
  const get = (): Promise<Steps> => getSteps(context, position, count);
  // Where REST took over, GraphQL has no cursor to go on from.
  const found = await (passed > 0 && !after
    ? get()
    : queryOrGet(() => querySteps(context, position, count), get));
  if (found.steps.length > 0 || passed > 0) return found;
  const place = describeRevision({ ref: revision === "HEAD" ? undefined : revision });
  const message = `No commit of ${context.repo.fullName} up to ${place} has ${quoted(path, 200)}.${await lookUpHint(context, revision, path)}${backslashHint(path)}`;
  throw new GitHubError("not_found", message);
}

/** The name that a commit renamed a file from. Null if it did not, and undefined if it has too many files to tell. */
export async function formerName(
  { api, repo, limits }: Source,
  sha: string,
  path: string,
): Promise<string | null | undefined> {
  let pages = 0;
  for await (const { body } of api.pages<{ files?: RawFile[] }>(route`/repos/${repo}/commits/${sha}`, {
    shape: "sha",
  })) {
    const file = body.files?.find(({ filename }) => filename === path);
    if (file) return (file.status === "renamed" && file.previous_filename) || null;
    if (++pages >= limits.maxPages) break;
  }
  return undefined;
}
