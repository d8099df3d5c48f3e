import { GitHubError, quoted, undefinedOn } from "../../core/errors.js";
import { folderOf } from "../../core/names.js";
import { route } from "../../core/route.js";
import type { Source } from "../../define/operation.js";
import { MOST_QUERIED_BYTES, readBlob, toText } from "./blob.js";
import type { Entries, PathEntry, WantedPaths } from "./entry.js";
import { pinRef } from "./pin-ref.js";

// What GraphQL says of a commit and its paths in one request, put together from REST for when it does not answer.

interface RawTree {
  truncated?: boolean;
  tree: { path: string; mode: string; sha: string; size?: number }[];
}

/** With more folders than this, the whole tree is asked for first. */
const FEW_FOLDERS = 5;

/** The commit that a revision names, through any annotated tag. Undefined if there is none. */
export async function getCommit(
  source: Source,
  revision: string,
): Promise<{ oid: string; tree: { oid: string } } | undefined> {
  const { api, repo } = source;
  const query = { sha: revision === "HEAD" ? undefined : await pinRef(source, revision), per_page: 1 };
  const [first] =
    (await api
      .get<{ sha: string; commit: { tree: { sha: string } } }[]>(route`/repos/${repo}/commits`, {
        query,
        shape: ["sha"],
      })
      .catch(undefinedOn("not_found", "unprocessable", "conflict"))) ?? [];
  return first && { oid: first.sha, tree: { oid: first.commit.tree.sha } };
}

/** @param folder With its final slash, or empty for the root. */
async function listFolder(
  { api, repo }: Source,
  commit: string,
  folder: string,
  recursive?: 1,
): Promise<RawTree> {
  const name = folder ? `${commit}:${folder.slice(0, -1)}` : commit;
  const raw = await api
    .get<RawTree>(route`/repos/${repo}/git/trees/${name}`, {
      query: { recursive },
      shape: { tree: ["path"] },
    })
    .catch(undefinedOn("not_found", "unprocessable"));
  if (raw?.truncated && !recursive)
    throw new GitHubError("too_large", `${quoted(folder || "/", 200)} has more entries than GitHub lists.`);
  return { ...raw, tree: raw?.tree.map((entry) => ({ ...entry, path: folder + entry.path })) ?? [] };
}

async function listFolders(source: Source, commit: string, folders: string[]): Promise<RawTree["tree"]> {
  const whole = folders.length > FEW_FOLDERS ? await listFolder(source, commit, "", 1) : undefined;
  if (whole && !whole.truncated) return whole.tree;
  const listed = await Promise.all(folders.map((folder) => listFolder(source, commit, folder)));
  return listed.flatMap(({ tree }) => tree);
}

/** What is at each path, for a request for each folder and each text. `commit` is the SHA of one that exists. */
export async function getEntries(
  source: Source,
  commit: string,
  { files = [], others = [] }: WantedPaths,
): Promise<Entries> {
  const paths = [...files, ...others];
  const folders = new Set(paths.map(folderOf));
  const listed = new Map((await listFolders(source, commit, [...folders])).map((raw) => [raw.path, raw]));
  const mostBytes = Math.min(MOST_QUERIED_BYTES, source.limits.maxFileBytes);
  async function entryAt(path: string, index: number): Promise<[string, PathEntry | undefined]> {
    const raw = listed.get(path);
    if (!raw) return [path, undefined];
    const { mode, sha: oid, size: byteSize } = raw;
    const isRead = index < files.length && byteSize !== undefined && byteSize <= mostBytes;
    const text = isRead ? toText(await readBlob(source, oid)) : undefined;
    const object = { byteSize, text: text?.includes("\0") ? null : text };
    return [path, { mode: Number.parseInt(mode, 8), oid, object }];
  }
  return new Map(await Promise.all(paths.map(entryAt)));
}
