/** A repository's name. `route` takes it as one value. */
export interface Repo {
  readonly owner: string;
  readonly name: string;
  /** `owner/name`. */
  readonly fullName: string;
}

const OWNER = /^[A-Za-z0-9][\w-]{0,38}$/;
const REPO_NAME = /^(?!\.\.?$)[\w.-]{1,100}$/;

export function isOwner(text: string): boolean {
  return OWNER.test(text);
}

export function isRepoName(text: string): boolean {
  // GitHub drops a final ".git", so that spelling would slip past a rule that names the repository.
  return REPO_NAME.test(text) && !/\.git$/i.test(text);
}

export function parseRepo(fullName: string): Repo | undefined {
  const [owner = "", name = "", ...rest] = fullName.split("/", 3);
  return rest.length === 0 && isOwner(owner) && isRepoName(name) ? { owner, name, fullName } : undefined;
}

/** `owner/name` without what people paste around it: spaces, a final slash, `.git`. */
export function tidyRepo(text: string): string {
  return text
    .trim()
    .replace(/\/$/, "")
    .replace(/\.git$/i, "");
}

/** Owners, repositories, logins and labels ignore case. */
export function sameName(left: string, right: string): boolean {
  return left.toLowerCase() === right.toLowerCase();
}

export function isFullSha(text: string): boolean {
  return /^[0-9a-f]{40}$/i.test(text);
}

const BAD_IN_REF = /[\0- \x7f~^:?*[\\]|\.\.|@\{|\/\/|^[/.]|\/\.|[/.]$|\.lock(?:\/|$)|^@$/;

/** Whether git accepts this as a branch or tag name. */
export function isRefName(text: string): boolean {
  return text.length > 0 && text.length <= 255 && text.isWellFormed() && !BAD_IN_REF.test(text);
}

export function shortBranch(ref: string): string {
  return ref.replace(/^refs\/heads\//, "");
}

export function shortTag(ref: string): string {
  return ref.replace(/^refs\/tags\//, "");
}

/** Whether this is a path from a repository's root, with no empty, `.` or `..` segment. */
export function isRepoPath(text: string): boolean {
  return (
    text.isWellFormed() &&
    !text.includes("\0") &&
    text.split("/").every((segment) => segment !== "" && segment !== "." && segment !== "..")
  );
}

export function withoutFinalSlash(path: string): string {
  return path.endsWith("/") ? path.slice(0, -1) : path;
}

export const WORKFLOWS_FOLDER = ".github/workflows/";

/** Among the paths that a write changes, it stands for those that GitHub would not list. No file has this name. */
export const ANY_PATH = "/";

/** The bare name of a workflow file, or nothing for a display name, an id or a file elsewhere. */
export function workflowFile(text: string): string | undefined {
  const name = text.startsWith(WORKFLOWS_FOLDER) ? text.slice(WORKFLOWS_FOLDER.length) : text;
  return /^[^/\\*\p{Cc}]{1,250}\.ya?ml$/u.test(name) ? name : undefined;
}

/** The id at the end of a comment's address, in a conversation or a review thread. */
export function commentIdIn(address: string): string | undefined {
  return /#(?:issuecomment-|discussion_r|r)(\d+)$/.exec(address)?.[1];
}

/** Outermost first: `a` and `a/b` for `a/b/c.ts`. */
export function foldersAbove(path: string): string[] {
  return [...path.matchAll(/\//g)].map(({ index }) => path.slice(0, index));
}

/** `c.ts` for `a/b/c.ts`. */
export function baseName(path: string): string {
  return path.slice(path.lastIndexOf("/") + 1);
}

/** With its final slash, or empty for the root. */
export function folderOf(path: string): string {
  return path.slice(0, path.lastIndexOf("/") + 1);
}
