import { type EndedMember, isReady, type Member } from "./batch-member.js";
import { sendTogether } from "./batch-together.js";
import { toGitHubError } from "./call.js";
import { deliver, settle } from "./commit.js";
import type { Consent } from "./confirm.js";
import { type Prepared, prepareAgain } from "./prepare.js";
import { inOneRound } from "./round.js";
import type { Sent } from "./sent.js";
import { runWrite } from "./write.js";

/**
 * After this many shared requests in a row that achieved nothing, the rest go alone. One is too few, since the write that
 * was then sent alone may have created the label that all of them lacked.
 */
const MOST_MISSES = 2;

/** Takes a step whose result, if it has one, or whose error ends the write. */
async function attempt(member: Member, step: () => Promise<Sent<unknown> | undefined>): Promise<void> {
  member.outcome = await step()
    .catch((error: unknown) => member.record.outcomeInsteadOf(error))
    .catch(toGitHubError);
}

/**
 * Plans again the writes that can share a request. They go by the ids that their plans found, and the id of a label
 * that has since been renamed is no longer that of its old name.
 */
async function lookUpNamesAgain(members: readonly Member[]): Promise<void> {
  const waiting = members.filter(isReady).filter(({ write }) => write.operation.together);
  await inOneRound(waiting, (member) =>
    attempt(member, async () => {
      const { draft } = await prepareAgain(member.write, member.prepared);
      member.prepared = { ...member.prepared, draft };
      return undefined;
    }),
  );
}

/** Sends the confirmed writes of a batch in order. One that fails does not stop the others. */
export async function commitBatch(members: Member[], consent: Consent): Promise<EndedMember[]> {
  await inOneRound(members.filter(isReady), (member: Member) =>
    attempt(member, async () => {
      member.prepared = await settle(member.write, member.prepared as Prepared, consent);
      return undefined;
    }),
  );

  let misses = 0;
  let hasWaited = false;
  let haveNamesChanged = false;
  for (const member of members) {
    if (haveNamesChanged && isReady(member) && member.write.operation.together) {
      await lookUpNamesAgain(members);
      haveNamesChanged = false;
    }
    const wasShared: boolean | undefined =
      misses < MOST_MISSES ? await sendTogether(member, members, consent, hasWaited) : undefined;
    if (wasShared !== undefined) misses = wasShared ? 0 : misses + 1;
    if (wasShared) hasWaited = true;
    if (member.outcome) continue;
    const { write, prepared, record } = member;
    // If another call got in between, this write starts over by itself.
    await attempt(
      member,
      async () =>
        (prepared && (await deliver(write, prepared, consent, record, [], hasWaited))) ?? runWrite(write),
    );
    hasWaited = true;
    haveNamesChanged ||= prepared?.draft.changesNames === true;
  }
  return members.map(({ write, outcome }) => ({ write, outcome }) as EndedMember);
}
