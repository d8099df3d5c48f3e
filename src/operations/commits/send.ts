import { hasCode, quoted } from "../../core/errors.js";
import { route, segments } from "../../core/route.js";
import { sendOrFind } from "../../define/lost-answer.js";
import type { SendContext } from "../../define/operation.js";
import { explainRefusedMove, fastForward, moveBranch, NO_COMMIT } from "../common/move-branch.js";
import { createBranch, forgetNewBranch, onceBranchIsSeen } from "../common/new-branch.js";
import { ownCommit } from "../common/seen-head.js";
import { findCommit } from "./find.js";
import { createCommitObject, type RawObject } from "./git-data.js";
import {
  base64Of,
  type ChildCommit,
  type CommitPayload,
  commitMessageOf,
  type FileWrite,
  type Landed,
  needsGitData,
} from "./payload.js";
import type { CreatedCommit } from "./types.js";

const COMMIT =
  "mutation($commit:CreateCommitOnBranchInput!){createCommitOnBranch(input:$commit){commit{oid url}}}";

async function commitSigned(context: SendContext, payload: ChildCommit, branchId: string): Promise<Landed> {
  const { branch, parent, headline, body, files } = payload;
  const commit = {
    branch: { id: branchId },
    expectedHeadOid: parent.commit,
    message: { headline, ...(body && { body }) },
    fileChanges: {
      additions: files.flatMap((file) =>
        file.text === null ? [] : { path: file.path, contents: base64Of(file) },
      ),
      deletions: files.flatMap(({ path, text }) => (text === null ? { path } : [])),
    },
  };
  const send = async (): Promise<Landed> => {
    const data = await context.api.mutate<{ createCommitOnBranch: { commit: Landed } }>(COMMIT, { commit });
    const { oid, url } = data.createCommitOnBranch.commit;
    return { oid, url };
  };
  return onceBranchIsSeen(
    context,
    branch,
    () => sendOrFind(context, send, () => findCommit(context, payload)),
    ({ error }) => hasCode(error, "not_found"),
  );
}

/** Deletes a new branch that got no commit, unless someone has pushed to it. */
async function takeBack(context: SendContext, { repositoryId, branch, parent }: ChildCommit): Promise<void> {
  try {
    await moveBranch(context, { repositoryId, branch, before: parent.commit, after: NO_COMMIT });
    forgetNewBranch(context, branch);
    context.leftNoEffect();
  } catch {
    context.landed(`created the branch ${quoted(branch, 255)}, without the commit`);
  }
}

async function commitToNewBranch(
  context: SendContext,
  payload: ChildCommit,
  ifTaken: string,
): Promise<Landed> {
  const { branch, parent, files } = payload;
  if (payload.isByRest || needsGitData(files)) {
    const landed = await createCommitObject(context, payload);
    await createBranch(context, { branch, sha: landed.oid }, ifTaken, () => findCommit(context, payload));
    return landed;
  }
  const branchId = await createBranch(context, { branch, sha: parent.commit }, ifTaken);
  try {
    return await commitSigned(context, payload, branchId);
  } catch (error) {
    if (hasCode(error, "outcome_unknown")) context.landed(`created the branch ${quoted(branch, 255)}`);
    else await takeBack(context, payload);
    throw error;
  }
}

async function commitToBranch(context: SendContext, payload: ChildCommit, branchId: string): Promise<Landed> {
  const { repositoryId, branch, parent, files } = payload;
  if (!payload.isByRest && !needsGitData(files)) return commitSigned(context, payload, branchId);
  const move = payload.isByRest ? fastForward : moveBranch;
  const landed = await createCommitObject(context, payload);
  return sendOrFind(
    context,
    () =>
      move(context, { repositoryId, branch, before: parent.commit, after: landed.oid }).then(() => landed),
    () => findCommit(context, payload),
  );
}

/** Only this endpoint can write to a repository that has no commits. */
async function commitFirstFile({ api, repo }: SendContext, payload: CommitPayload): Promise<Landed> {
  const file = payload.files[0] as FileWrite;
  const { commit } = await api.write<{ commit: RawObject }>(
    "PUT",
    route`/repos/${repo}/contents/${segments(file.path)}`,
    { branch: payload.branch, message: commitMessageOf(payload), content: base64Of(file) },
    { shape: "commit" },
  );
  return { oid: commit.sha, url: commit.html_url };
}

async function land(context: SendContext, payload: CommitPayload, ifTaken: string): Promise<Landed> {
  const { branch, branchId, parent } = payload;
  if (!parent) {
    return sendOrFind(
      context,
      () => commitFirstFile(context, payload),
      () => findCommit(context, payload),
    );
  }
  if (!branchId) return commitToNewBranch(context, { ...payload, parent }, ifTaken);
  return commitToBranch(context, { ...payload, parent }, branchId).catch((error: unknown) =>
    explainRefusedMove(context, { branch, before: parent.commit }, error),
  );
}

/** @param ifTaken What to do if the branch is to be created, and exists. */
export async function sendCommit(
  context: SendContext,
  payload: CommitPayload,
  ifTaken: string,
): Promise<CreatedCommit> {
  const { branch, branchId, parent, files, notes, remarks, tally } = payload;
  const { oid, url } = await land(context, payload, ifTaken);
  if (parent) context.seen.show(ownCommit(oid, parent.commit));
  const paths = files.map(({ path }) => path);
  return { sha: oid, branch, createdBranch: !branchId, paths, ...tally, notes: [...notes, ...remarks], url };
}
