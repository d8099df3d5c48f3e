import { invalidInput, quoted } from "../../core/errors.js";
import { sameName, shortBranch } from "../../core/names.js";
import type { Context, Draft, SendContext } from "../../define/operation.js";
import type { Change } from "../commits/changes.js";
import type { CommitPayload } from "../commits/payload.js";
import { planCommit } from "../commits/plan.js";
import { sendCommit } from "../commits/send.js";
import type { CreatedCommit } from "../commits/types.js";
import { shortSha } from "../common/format.js";
import { qualifiedBranch } from "../common/refs.js";
import { splitFork, splitHead } from "./fields.js";

/** What only the result of a commit tells. */
type Report = Pick<CommitPayload, "notes" | "remarks" | "tally">;

/** The part of a new pull request's payload that makes its branch. */
export interface FirstCommit {
  commit?: Omit<CommitPayload, keyof Report>;
  /** It is never sent, so it stays out of the digest. */
  report?: Report;
}

interface Wanted {
  head: string;
  base?: string;
  changes: Change[];
  message: string;
}

const OMIT_CHANGES = "Leave out changes to open a pull request from it as it is, or choose another head.";

export function checkStrayMessage(
  { changes, message }: Partial<Wanted>,
  invalid: readonly string[],
): string[] {
  const isStray = message !== undefined && !changes && !invalid.includes("changes");
  return isStray ? ["message: is for the commit of changes; the pull request's description is body"] : [];
}

export async function planFirstCommit(
  context: Context,
  { changes, message, ...ends }: Wanted,
): Promise<{ head: string; base: string; draft: Draft<CommitPayload> }> {
  const { repo } = context;
  const { head, fork = repo.fullName } = splitFork(ends.head);
  const { owner = repo.owner, branch } = splitHead(head);
  if (!sameName(owner, repo.owner) || !sameName(fork, repo.fullName))
    throw invalidInput("head: must be a new branch of this repository with changes; commit to a fork first");
  const base = ends.base && shortBranch(ends.base);
  const from = base ? qualifiedBranch(base) : "HEAD";
  const { defaultBranch, ...draft } = await planCommit(
    { branch, from, message, changes },
    context,
    OMIT_CHANGES,
  );
  return { head: draft.payload.branch, base: base ?? (defaultBranch as string), draft };
}

/**
 * One draft for the commit and the pull request.
 * @param texts The pull request's own, for the credentials guard.
 */
export function withFirstCommit<Payload extends FirstCommit>(
  pull: Draft<Payload>,
  commit: Draft<CommitPayload>,
  texts: string[],
): Draft<Payload> {
  const { notes, remarks, tally, ...sent } = commit.payload;
  return {
    ...commit,
    summary: `${pull.summary}, with a commit on that new branch`,
    preview: [...pull.preview, ...commit.preview],
    payload: { ...pull.payload, commit: sent, report: { notes, remarks, tally } },
    floating: ["report"],
    newText: [...texts, ...(commit.newText ?? [])],
  };
}

export async function sendFirstCommit(
  context: SendContext,
  { commit, report }: FirstCommit,
): Promise<CreatedCommit | undefined> {
  if (!commit || !report) return undefined;
  const made = await sendCommit(context, { ...commit, ...report }, OMIT_CHANGES);
  context.landed(`created the branch ${quoted(made.branch, 255)}`);
  context.landed(`committed ${shortSha(made.sha)} to it (leave out changes to try again)`);
  return made;
}
