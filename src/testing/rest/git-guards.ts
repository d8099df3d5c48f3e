import { changedPaths, type FileDiff, unifiedDiff } from "../git/diff.js";
import { DIRECTORY } from "../git/objects.js";
import { type Context, media, notAccessible, refuse, type View } from "../http/context.js";
import type { Repo } from "../state/repo.js";

export function requireCommits({ repo }: Context): void {
  if (repo.empty) refuse(409, "Git Repository is empty.");
}

export function commitOf(context: Context, ref = context.param("ref")): string {
  requireCommits(context);
  return context.repo.resolve(ref) ?? refuse(422, `No commit found for SHA: ${ref}`);
}

export function isRefName(name: string): boolean {
  if (/[^!-~\u0080-\uffff]|[~^:?*[\\]|\.\.|@\{|\.$|^refs\/|^[0-9a-f]{40}$|^(@|HEAD)$/.test(name))
    return false;
  return name.split("/").every((part) => part && !part.startsWith(".") && !part.endsWith(".lock"));
}

export function checkNewRef(repo: Repo, ref: string, sha: string): void {
  if (!ref.startsWith("refs/") || ref.split("/").length < 3) {
    refuse(422, "Reference name must start with 'refs/' and have at least two slashes.");
  }
  if (!isRefName(ref.split("/").slice(2).join("/"))) refuse(422, `${ref} is not a valid ref name.`);
  if (repo.refs.has(ref)) refuse(422, "Reference already exists");
  if (!repo.git.commits.has(repo.peel(sha))) refuse(422, "Object does not exist");
  // Refs are files, so one cannot also be another's directory.
  const clash = [...repo.refs.keys()].some(
    (name) => name.startsWith(`${ref}/`) || ref.startsWith(`${name}/`),
  );
  if (clash || ref.startsWith("refs/pull/")) refuse(422, "Reference update failed");
}

export function checkPath(repo: Repo, tree: string, path: string): void {
  const parts = path.split("/");
  if (parts.some((part) => ["", ".", "..", ".git"].includes(part.toLowerCase()))) {
    refuse(422, "path contains a malformed path component");
  }
  for (let depth = 1; depth < parts.length; depth++) {
    const above = repo.git.entry(tree, parts.slice(0, depth).join("/"));
    if (above && above.mode !== DIRECTORY) refuse(422, "GitRPC::BadObjectState");
  }
}

/** Moves a ref, unless branch protection or a missing workflow permission forbids it. */
export function moveRef(view: View, repo: Repo, ref: string, sha: string): void {
  const before = repo.refs.get(ref);
  if (before && repo.protections.has(ref.replace("refs/heads/", ""))) {
    refuse(422, `Protected branch update failed for ${ref}. Changes must be made through a pull request.`);
  }
  if (!view.credential?.workflows) {
    const { git } = repo;
    const from = before ?? repo.resolve("HEAD");
    const treeOf = (each?: string) => (each ? git.commit(repo.peel(each)).tree : git.emptyTree);
    const changes = changedPaths(git, treeOf(from), treeOf(sha));
    if (changes.some(({ path }) => path.startsWith(".github/workflows/"))) {
      notAccessible(view, "contents=write,workflows=write");
    }
  }
  if (!before) repo.noteNewRef(ref);
  repo.refs.set(ref, sha);
}

export function removeRef(repo: Repo, ref: string): void {
  if (!repo.refs.has(ref)) refuse(422, "Reference does not exist");
  const branch = ref.replace("refs/heads/", "");
  if (branch === repo.defaultBranch) refuse(422, "Cannot delete the default branch");
  if (repo.protections.has(branch)) refuse(422, "Cannot delete this protected branch");
  if (branch === ref) repo.refs.delete(ref);
  else repo.deleteBranch(branch);
}

export function diffReply({ world, repo }: Context, files: FileDiff[], resource: string) {
  const tooLarge = (what: string, most: number) =>
    refuse(406, `Sorry, the diff exceeded the maximum number of ${what} (${most}).`, {
      errors: [{ resource, field: "diff", code: "too_large" }],
    });
  if (files.length > world.caps.diffFiles) tooLarge("files", world.caps.diffFiles);
  const text = unifiedDiff(repo.git, files);
  if (text.split("\n").length > world.caps.diffLines) tooLarge("lines", world.caps.diffLines);
  return media("application/vnd.github.diff; charset=utf-8", text);
}
