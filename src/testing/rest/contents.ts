import { posix } from "node:path";
import { DIRECTORY, type Entry, SUBMODULE, SYMLINK, typeOf } from "../git/objects.js";
import {
  type Context,
  FIRST_VERSION,
  type Json,
  media,
  notFound,
  Reply,
  type Routes,
  refuse,
  requireFields,
  wants,
} from "../http/context.js";
import { archiveUrl } from "../http/storage.js";
import { apiUrl, encodePath, webUrl } from "../shapes/accounts.js";
import { gitCommitShape, wrappedBase64 } from "../shapes/git.js";
import { requirePush } from "./access.js";
import { checkPath, moveRef } from "./git-guards.js";

const TYPES: Record<string, string> = { [DIRECTORY]: "dir", [SYMLINK]: "symlink", [SUBMODULE]: "submodule" };

export const rawReply = (bytes: Buffer) => media("application/vnd.github.raw; charset=utf-8", bytes);

export function checkBlobSize({ world }: Context, bytes: Buffer): void {
  if (bytes.length <= world.caps.blobBytes) return;
  refuse(
    403,
    "This API returns blobs up to 100 MB in size. The requested blob is too large to fetch via the API.",
    {
      errors: [{ resource: "Blob", field: "data", code: "too_large" }],
    },
  );
}

function entryShape(context: Context, ref: string, path: string, entry: Entry) {
  const { repo } = context;
  const kind = typeOf(entry);
  const place = `${encodePath(ref)}/${encodePath(path)}`;
  const self = `${apiUrl(context, repo)}/contents/${encodePath(path)}?ref=${encodeURIComponent(ref)}`;
  const git = kind === "commit" ? null : `${apiUrl(context, repo)}/git/${kind}s/${entry.sha}`;
  const html = kind === "commit" ? null : `${webUrl(context, repo)}/${kind}/${place}`;
  return {
    name: posix.basename(path),
    path,
    sha: entry.sha,
    size: repo.git.blobs.get(entry.sha)?.length ?? 0,
    url: self,
    html_url: html,
    git_url: git,
    download_url: kind === "blob" ? `https://raw.githubusercontent.com/${repo.fullName}/${place}` : null,
    type: TYPES[entry.mode] ?? "file",
    _links: { self, git, html },
  };
}

function directory(context: Context, ref: string, path: string, entry: Entry) {
  const listed = [...context.repo.git.tree(entry.sha)].slice(0, context.world.caps.directoryEntries);
  const entries = listed.map(([name, child]) => {
    const shape = entryShape(context, ref, posix.join(path, name), child);
    return child.mode === SUBMODULE && context.version === FIRST_VERSION ? { ...shape, type: "file" } : shape;
  });
  return wants(context, "object") ? { ...entryShape(context, ref, path, entry), entries } : entries;
}

function contents(context: Context, commit: string, ref: string, path: string): unknown {
  const { git } = context.repo;
  const entry = git.entry(commit, path) ?? notFound();
  if (entry.mode === DIRECTORY) return directory(context, ref, path, entry);
  const shape = entryShape(context, ref, path, entry);
  if (entry.mode === SUBMODULE) return { ...shape, submodule_git_url: git.submoduleUrls.get(entry.sha) };
  const bytes = git.blob(entry.sha);
  if (entry.mode === SYMLINK) {
    const target = bytes.toString();
    const resolved = posix.join(posix.dirname(path), target);
    // A link to a regular file is answered with that file's size and content, under the link's own path and SHA.
    if (!target.startsWith("/") && git.entry(commit, resolved)?.mode.startsWith("100")) {
      const file = contents(context, commit, ref, resolved);
      if (file instanceof Reply) return file;
      const { type, size, content, encoding } = file as Json;
      return { ...shape, type, size, content, encoding };
    }
    return wants(context, "raw") ? rawReply(bytes) : { ...shape, target };
  }
  checkBlobSize(context, bytes);
  if (wants(context, "raw")) return rawReply(bytes);
  const fits = bytes.length <= context.world.caps.contentBytes;
  return { ...shape, content: fits ? wrappedBase64(bytes) : "", encoding: fits ? "base64" : "none" };
}

function revisionOf({ repo, query }: Context): [commit: string, ref: string] {
  if (repo.empty) notFound("This repository is empty.");
  const ref = query.ref || repo.defaultBranch;
  return [repo.resolve(ref) ?? notFound(`No commit found for the ref ${ref}`), ref];
}

export function decodeBase64(text: string): Buffer {
  const bytes = Buffer.from(text, "base64");
  if (bytes.toString("base64") !== text.replaceAll("\n", "")) refuse(422, "content is not valid Base64");
  return bytes;
}

export const contentRoutes: Routes = {
  "GET ~/contents/{path}": (context) =>
    contents(context, ...revisionOf(context), context.param("path").replace(/\/$/, "")),

  "GET ~/tarball/{ref}": (context) => {
    const commit = context.repo.resolve(context.param("ref")) ?? notFound();
    return new Reply(302, undefined, { location: archiveUrl(context, context.repo, commit) });
  },

  "GET ~/readme": (context) => {
    const { git } = context.repo;
    const [commit, ref] = revisionOf(context);
    const name = [...git.tree(git.commit(commit).tree).keys()].find((each) => /^readme(\.|$)/i.test(each));
    return contents(context, commit, ref, name ?? notFound());
  },

  "PUT ~/contents/{path}": (context) => {
    const { repo, body } = context;
    const { git } = repo;
    requirePush(context);
    requireFields(body, "message", "content");
    const [path, branch] = [context.param("path"), body.branch ?? repo.defaultBranch];
    const parent = repo.empty ? undefined : (repo.branch(branch) ?? notFound(`Branch ${branch} not found`));
    const base = parent ? git.commit(parent).tree : git.emptyTree;
    checkPath(repo, base, path);
    const before = git.entry(base, path);
    if (before) requireFields(body, "sha");
    if (before && before.sha !== body.sha) refuse(409, `${path} does not match ${body.sha}`);
    const mode = before && typeOf(before) === "blob" ? before.mode : "100644";
    const entry: Entry = { mode, sha: git.addBlob(decodeBase64(body.content)) };
    const author = context.world.signature(context.login);
    const sha = git.addCommit({
      tree: git.editTree(base, [[path, entry]]),
      parents: parent ? [parent] : [],
      message: body.message,
      author,
      committer: author,
      verified: context.credential?.kind === "installation",
    });
    moveRef(context, repo, `refs/heads/${branch}`, sha);
    if (!parent) repo.defaultBranch = branch;
    const commit = gitCommitShape(context, repo, git.commit(sha));
    return new Reply(before ? 200 : 201, { content: entryShape(context, branch, path, entry), commit });
  },
};
