import { DIRECTORY, type Entry, SUBMODULE, typeOf } from "../git/objects.js";
import {
  type Context,
  created,
  type Json,
  notFound,
  type Routes,
  refuse,
  requireFields,
  type View,
  wants,
} from "../http/context.js";
import { apiUrl } from "../shapes/accounts.js";
import {
  gitCommitShape,
  gitNodeId,
  signatureShape,
  verificationShape,
  wrappedBase64,
} from "../shapes/git.js";
import type { Repo } from "../state/repo.js";
import { requirePush } from "./access.js";
import { checkBlobSize, decodeBase64, rawReply } from "./contents.js";
import { checkPath, requireCommits } from "./git-guards.js";

const MODES = ["100644", "100755", "120000", SUBMODULE, DIRECTORY];
/** What an entry takes in git's own listing besides its path. The size cap counts that, not the JSON. */
const ENTRY_BYTES = 28;

/** What a tree's SHA, a revision or `revision:path` names. */
export function resolveEntry({ gaps }: View, repo: Repo, expression: string): Entry | undefined {
  const [, revision = "", path = ""] = /^([^:]*):?(.*)$/s.exec(expression) ?? [];
  if (repo.qualify(revision)?.startsWith("refs/pull/"))
    gaps.record(`Not known to work on GitHub: ${revision} as the name of a tree`);
  const root = repo.git.trees.has(revision) ? revision : repo.resolve(revision);
  return root ? repo.git.entry(root, path.replace(/\/$/, "")) : undefined;
}

function treeShape(context: Context, sha: string, recursive = false) {
  const { git } = context.repo;
  const { treeEntries, treeBytes } = context.world.caps;
  const url = `${apiUrl(context, context.repo)}/git`;
  const all = recursive ? git.walk(sha) : [...git.tree(sha)];
  let bytes = 0;
  const kept = all.slice(0, treeEntries).filter(([path]) => {
    bytes += path.length + ENTRY_BYTES;
    return bytes <= treeBytes;
  });
  const tree = kept.map(([path, entry]) => {
    const type = typeOf(entry);
    const size = git.blobs.get(entry.sha)?.length;
    return {
      path,
      mode: entry.mode,
      type,
      sha: entry.sha,
      size,
      url: type === "commit" ? undefined : `${url}/${type}s/${entry.sha}`,
    };
  });
  return { sha, url: `${url}/trees/${sha}`, tree, truncated: kept.length < all.length };
}

function toEntry(repo: Repo, base: string, { path, mode, sha, content }: Json): Entry | null {
  const { git } = repo;
  if (!MODES.includes(mode)) refuse(422, "Must supply a valid tree.mode");
  if ((sha === undefined) === (content === undefined)) {
    refuse(422, "Must supply either tree.sha or tree.content. Request will be rejected if both are present.");
  }
  if (sha === null) return git.entry(base, path) ? null : refuse(422, "GitRPC::BadObjectState");
  const entry = { mode, sha: sha ?? git.addBlob(content) };
  const known = mode === SUBMODULE || (mode === DIRECTORY ? git.trees : git.blobs).has(entry.sha);
  return known ? entry : refuse(422, `tree.sha ${sha} is not a valid ${typeOf(entry)}`);
}

function requireWritable(context: Context, ...fields: string[]): void {
  requirePush(context);
  requireCommits(context);
  requireFields(context.body, ...fields);
}

export const gitRoutes: Routes = {
  "GET ~/git/blobs/{file_sha}": (context) => {
    const { repo } = context;
    const sha = context.param("file_sha");
    requireCommits(context);
    if (!/^[0-9a-f]{40}$/.test(sha))
      refuse(422, "The sha parameter must be exactly 40 characters and contain only [0-9a-f].");
    const bytes = repo.git.blobs.get(sha) ?? notFound();
    checkBlobSize(context, bytes);
    if (wants(context, "raw")) return rawReply(bytes);
    const url = `${apiUrl(context, repo)}/git/blobs/${sha}`;
    return {
      sha,
      node_id: gitNodeId("B", repo, sha),
      size: bytes.length,
      url,
      content: wrappedBase64(bytes),
      encoding: "base64",
    };
  },

  "POST ~/git/blobs": (context) => {
    const { repo, body } = context;
    requireWritable(context, "content");
    const sha = repo.git.addBlob(body.encoding === "base64" ? decodeBase64(body.content) : body.content);
    return created({ sha, url: `${apiUrl(context, repo)}/git/blobs/${sha}` });
  },

  "GET ~/git/trees/{tree_sha}": (context) => {
    requireCommits(context);
    const name = context.param("tree_sha");
    const entry = resolveEntry(context, context.repo, name) ?? notFound();
    if (entry.mode !== DIRECTORY)
      refuse(422, "Invalid object requested. SHA must identify a commit or a tree.");
    // Any value recurses, even "false". Asked for a revision, GitHub reports the commit's SHA as the tree's.
    const shape = treeShape(context, entry.sha, context.query.recursive !== undefined);
    return { ...shape, sha: context.repo.resolve(name) ?? shape.sha };
  },

  "POST ~/git/trees": (context) => {
    const { repo, body } = context;
    const { git } = repo;
    requireWritable(context, "tree");
    const root = git.commits.get(body.base_tree)?.tree ?? body.base_tree ?? git.emptyTree;
    if (!git.trees.has(root)) refuse(422, "base_tree is not a valid tree oid");
    if (!body.tree.length) refuse(422, "Invalid tree info");
    const edits: [string, Entry | null][] = body.tree.map((item: Json) => [
      item.path,
      toEntry(repo, root, item),
    ]);
    const pruned = git.editTree(
      root,
      edits.filter(([, entry]) => !entry),
    );
    for (const [path] of edits) checkPath(repo, pruned, path);
    return created(treeShape(context, git.editTree(root, edits)));
  },

  "GET ~/git/commits/{commit_sha}": (context) => {
    requireCommits(context);
    const { repo } = context;
    return gitCommitShape(context, repo, repo.git.commits.get(context.param("commit_sha")) ?? notFound());
  },

  "POST ~/git/commits": (context) => {
    const { repo, body, world } = context;
    const { git } = repo;
    requireWritable(context, "message", "tree");
    const { message, tree, parents = [] } = body;
    if (!git.trees.has(tree)) refuse(422, "Tree SHA does not exist");
    if (!parents.every((sha: string) => git.commits.has(sha))) {
      refuse(422, "Parent SHA does not exist or is not a commit object");
    }
    const sign = (given?: Json) =>
      given ? { ...world.signature(null), ...given } : world.signature(context.login);
    const verified = context.credential?.kind === "installation" && !body.author && !body.committer;
    const people = { author: sign(body.author), committer: sign(body.committer ?? body.author) };
    return created(
      gitCommitShape(
        context,
        repo,
        git.commit(git.addCommit({ message, tree, parents, verified, ...people })),
      ),
    );
  },

  "GET ~/git/tags/{tag_sha}": (context) => {
    const { repo } = context;
    const { sha, name, message, tagger, target } = repo.git.tags.get(context.param("tag_sha")) ?? notFound();
    const url = `${apiUrl(context, repo)}/git`;
    return {
      node_id: gitNodeId("TA", repo, sha),
      sha,
      url: `${url}/tags/${sha}`,
      tagger: signatureShape(tagger),
      object: { sha: target, type: "commit", url: `${url}/commits/${target}` },
      tag: name,
      message,
      verification: verificationShape(false, tagger.date),
    };
  },
};
