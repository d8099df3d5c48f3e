import { GitHubError, hasCode, quoted, undefinedOn } from "../../core/errors.js";
import { route, segments } from "../../core/route.js";
import type { Source } from "../../define/operation.js";

export const WRITES_DEFAULT_BRANCH = "This writes to the default branch.";

export interface RawRef {
  prefix: string;
  name: string;
}

export function qualifiedBranch(branch: string): string {
  return `refs/heads/${branch}`;
}

/** GraphQL tries other prefixes for a name that it cannot find, so its answer may be another ref. */
export function exactRef<Ref extends RawRef>(
  ref: Ref | null | undefined,
  qualifiedName: string | undefined,
): Ref | undefined {
  return ref && ref.prefix + ref.name === qualifiedName ? ref : undefined;
}

export function exactBranch<Ref extends RawRef>(ref: Ref | null, branch: string): Ref | undefined {
  return exactRef(ref, qualifiedBranch(branch));
}

export interface RawPointer {
  node_id: string;
  object: { type: string; sha: string };
}

/** What exactly this ref, such as `tags/v1`, points at. Undefined if there is no such ref. */
export function readRef({ api, repo }: Source, ref: string): Promise<RawPointer | undefined> {
  return api
    .get<RawPointer>(route`/repos/${repo}/git/ref/${segments(ref)}`, { shape: "object" })
    .catch(undefinedOn("not_found"));
}

/** The branch's head, or undefined if there is no such branch. */
export async function readHead(source: Source, branch: string): Promise<string | undefined> {
  return (await readRef(source, `heads/${branch}`))?.object.sha;
}

export function branchExists(branch: string, advice: string): GitHubError {
  return new GitHubError("conflict", `The branch ${quoted(branch, 255)} exists already. ${advice}`);
}

export function saysItExists(error: unknown): boolean {
  return hasCode(error, "unprocessable") && /already exists/i.test(error.message);
}
