import { GitHubError, hasCode, quoted } from "../../core/errors.js";
import { lazy } from "../../core/lazy.js";
import type { Repo } from "../../core/names.js";
import { itemNumber, optional } from "../../define/fields.js";
import type { ReadContext, Source } from "../../define/operation.js";
import { type Line, line } from "../../render/line.js";
import { shortSha } from "./format.js";
import { fullSha, noSuchRef, pinRef, pullOfHeadRef, revisionName } from "./pin-ref.js";
import { readPullHead } from "./pull-head.js";
import { seenHead } from "./seen-head.js";

export interface Revision {
  ref?: string;
  pr?: number;
}

export const atRef = lazy(() => ({
  ref: optional(
    revisionName(),
    "A branch, tag or commit, or one like `main~2`. Default: the default branch.",
  ),
}));

export const atRevision = lazy(() => ({
  ...atRef(),
  pr: optional(itemNumber(), "A pull request, to read its head instead of `ref`. It can come from a fork."),
}));

export function checkRevision({ ref, pr }: Revision): string[] {
  return ref !== undefined && pr !== undefined ? ["ref: give either ref or pr, not both"] : [];
}

/**
 * Pins `ref` as {@link pinRef} does, or sets it to the tip of the branch of `pr`, which `refs/pull/N/head` can trail.
 * @returns `pinned` is the input to read with. It keeps `pr`, for messages. `named` goes into the result, which must say
 * what commit of a pull request was read.
 */
export async function pinRevision<Input extends Revision>(
  context: ReadContext,
  input: Input,
): Promise<{ pinned: Input; named: { headSha?: string } }> {
  if (input.pr === undefined) {
    const ref = await pinRef(context, input.ref);
    return { pinned: { ...input, ref }, named: pullOfHeadRef(input.ref) ? { headSha: ref } : {} };
  }
  const { sha } = await readPullHead(context, input.pr);
  context.seen.show(seenHead(input.pr, sha));
  return { pinned: { ...input, ref: sha }, named: { headSha: sha } };
}

export function headLine(headSha: string | undefined): Line | undefined {
  return headSha === undefined ? undefined : line`head ${shortSha(headSha)}`;
}

export function describeRevision({ ref, pr }: Revision): string {
  if (pr !== undefined) return `the head of pull request #${pr}${ref ? ` (${shortSha(ref)})` : ""}`;
  return ref === undefined ? "the default branch" : quoted(ref, 255);
}

export function unknownRevision(repo: Repo, { ref = "HEAD", pr }: Revision): GitHubError {
  if (pr === undefined) return noSuchRef(repo, ref);
  return new GitHubError("not_found", `${repo.fullName} has no pull request #${pr}.`);
}

/** The contents API says so with a 404, and the git data API with a 409. */
export function isEmptyRepository(error: unknown): boolean {
  return hasCode(error, "not_found", "conflict") && /repository is empty/i.test(error.message);
}

export function emptyRepository(repo: Repo): GitHubError {
  return new GitHubError("not_found", `${repo.fullName} is empty: it has no commits yet.`);
}

/** The same failure in plain words, where it is about the revision. */
export function explainRevision(error: unknown, repo: Repo, revision: Revision): unknown {
  if (isEmptyRepository(error)) return emptyRepository(repo);
  const isUnknown = hasCode(error, "not_found", "unprocessable") && /No commit found/i.test(error.message);
  return isUnknown ? unknownRevision(repo, revision) : error;
}

/** {@link fullSha}, with a failure in plain words. */
export function resolveSha(source: Source, sha: string): Promise<string> {
  return fullSha(source, sha).catch((error: unknown) => {
    throw explainRevision(error, source.repo, { ref: sha });
  });
}
