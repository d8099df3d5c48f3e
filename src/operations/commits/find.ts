import { GitHubError, undefinedOn } from "../../core/errors.js";
import { route } from "../../core/route.js";
import type { SendContext } from "../../define/operation.js";
import { blobSha, fromBase64, toBytes } from "../common/blob.js";
import { readEntries } from "../common/entries.js";
import { DIRECTORY, type PathEntry } from "../common/entry.js";
import { type Connection, nodesOf, queryRepository } from "../common/graphql.js";
import { qualifiedBranch, readHead } from "../common/refs.js";
import { getEntries } from "../common/rest-entries.js";
import { queryOrGet } from "../common/shortcut.js";
import type { RawCommit } from "./commit.js";
import { type CommitPayload, type FileWrite, type Landed, modeOf } from "./payload.js";

interface RawHistory {
  ref: {
    target: { history: Connection<Landed & { message: string; parents: Connection<{ oid: string }> }> };
  } | null;
}

type Recent = Landed & { message: string; parent?: string };

const RECENT_COMMITS = 30;
const HISTORY = `ref(qualifiedName:$branch){target{...on Commit{
  history(first:${RECENT_COMMITS}){nodes{oid url message parents(first:1){nodes{oid}}}}}}}`;

async function isWritten(file: FileWrite, entry: PathEntry | undefined): Promise<boolean> {
  const { text, base64, oid } = file;
  if (text === null) return !entry || entry.mode === DIRECTORY;
  const expected = oid ?? (await blobSha(text === undefined ? fromBase64(base64 ?? "") : toBytes(text)));
  return entry?.oid === expected && entry.mode.toString(8) === modeOf(file);
}

async function holdsFiles(
  context: SendContext,
  commit: string,
  { files, isByRest }: CommitPayload,
): Promise<boolean> {
  const paths = files.map(({ path }) => path);
  const entries = await (isByRest ? getEntries : readEntries)(context, commit, { others: paths });
  const written = await Promise.all(files.map((file) => isWritten(file, entries?.get(file.path))));
  return written.every(Boolean);
}

async function queryRecent(context: SendContext, branch: string): Promise<Recent[]> {
  const { ref } = await queryRepository<RawHistory>(context, {
    fields: HISTORY,
    variables: { branch: ["String!", qualifiedBranch(branch)] },
  });
  return nodesOf(ref?.target.history).map((node) => ({ ...node, parent: nodesOf(node.parents)[0]?.oid }));
}

async function getRecent(context: SendContext, branch: string): Promise<Recent[]> {
  const sha = await readHead(context, branch).catch(undefinedOn("conflict"));
  if (!sha) return [];
  const listed = await context.api.get<RawCommit[]>(route`/repos/${context.repo}/commits`, {
    query: { sha, per_page: RECENT_COMMITS },
    shape: ["sha"],
  });
  return listed.map(({ sha: oid, html_url: url, commit, parents }) => ({
    oid,
    url,
    message: commit.message,
    parent: parents?.[0]?.sha,
  }));
}

/** The commit on the branch with this parent, headline and files, even if others have followed it. */
export async function findCommit(context: SendContext, payload: CommitPayload): Promise<Landed | undefined> {
  const parent = payload.parent?.commit;
  const get = (): Promise<Recent[]> => getRecent(context, payload.branch);
  const history = await (payload.isByRest
    ? get()
    : queryOrGet(() => queryRecent(context, payload.branch), get));
  if (history.length === 0 || history[0]?.oid === parent) return undefined;
  const children = history.filter((commit) => commit.parent === parent);
  if (children.length === 0) throw new GitHubError("stale", "The branch has moved too far to tell.");
  for (const { oid, url, message } of children) {
    if (message.startsWith(payload.headline) && (await holdsFiles(context, oid, payload)))
      return { oid, url };
  }
  return undefined;
}
