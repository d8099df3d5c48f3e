import { GitHubError } from "../core/errors.js";
import { toGitHubError } from "./call.js";
import { deliver, reportWrite, settle } from "./commit.js";
import type { Consent } from "./confirm.js";
import { Departure } from "./departure.js";
import type { OnceRecord } from "./once.js";
import type { OperationWrite } from "./operation-write.js";
import type { Prepared } from "./prepare.js";
import { inOneRound } from "./round.js";
import type { Sent } from "./sent.js";
import { runWrite } from "./write.js";

/** GitHub refuses a mutation with very many fields. */
const MOST_IN_ONE_REQUEST = 30;

/** A shared request is tried again once, since the write sent alone may have created the label that all lacked. */
const MOST_MISSES = 2;

/** One write of a batch. `prepared` is set while it waits to be sent, and `outcome` once it has ended. */
export interface Member {
  write: OperationWrite;
  record: OnceRecord;
  prepared?: Prepared;
  outcome?: Sent<unknown> | GitHubError;
}

type Ready = Member & { prepared: Prepared };

function isReady(member: Member): member is Ready {
  return member.prepared !== undefined && member.outcome === undefined;
}

/**
 * Lets operations send several writes in one request. Whichever they do not account for is left to be sent alone, which
 * also gives that one its exact error.
 * @param hasWaited Other writes of the batch have gone first, so the plans are checked again as these leave.
 */
async function sendTogether(group: Ready[], consent: Consent, hasWaited: boolean): Promise<void> {
  const [first] = group;
  if (!first || group.length < 2) return;
  const leaving = group.map((member) => {
    const { write, prepared, record } = member;
    return { member, write, departure: new Departure(write, prepared, consent, record, hasWaited) };
  });
  const { context } = first.write.openSending(
    group.flatMap(({ prepared }) => prepared.needs),
    async (isPlanInDoubt) => {
      // Every check must have ended before any departure is cancelled.
      const refusals = await inOneRound(leaving, ({ departure }) =>
        departure.check(isPlanInDoubt).catch(toGitHubError),
      );
      for (const refusal of refusals) if (refusal) throw refusal;
    },
  );
  const payloads = group.map(({ prepared }) => prepared.draft.payload);
  const outputs = await Promise.all(group.map(({ write }) => write.beforeSending()))
    .then(() => first.write.operation.together?.send(payloads, context))
    .catch(() => undefined);
  await Promise.all(
    leaving.map(async ({ member, write, departure }, index) => {
      const output = outputs?.[index];
      if (output === undefined) return departure.cancel();
      try {
        if (output instanceof GitHubError) throw output;
        member.outcome = { data: await write.afterSending(output), notes: [] };
        await departure.succeeded(member.outcome, true);
        reportWrite(member.prepared, consent, "succeeded");
      } catch (thrown) {
        member.outcome = toGitHubError(thrown);
        departure.hadNoEffect = member.outcome.landed?.length === 0;
        await departure.failed(member.outcome);
        reportWrite(member.prepared, consent, member.outcome.code);
      }
    }),
  );
}

/**
 * The writes that can share a request with this one, itself first. None overtakes another write to its own item, nor
 * one that is to no item, such as the commit that a reply speaks of.
 */
function companionsOf(member: Ready, members: readonly Member[]): Ready[] {
  const { operation, input } = member.write;
  const { together } = operation;
  if (!together?.fits(member.prepared.draft.payload)) return [];
  const passed = new Set<unknown>();
  const companions = members.filter(isReady).filter(({ write, prepared }) => {
    if (write.input.repo !== input.repo || passed.has(undefined)) return false;
    const item = write.input.number ?? write.input.pr;
    if (write.operation.together === together && together.fits(prepared.draft.payload) && !passed.has(item))
      return true;
    passed.add(item);
    return false;
  });
  return companions.slice(0, MOST_IN_ONE_REQUEST);
}

/** Sends the confirmed writes of a batch in order. One that fails does not stop the others. */
export async function commitBatch(
  members: Member[],
  consent: Consent,
): Promise<{ write: OperationWrite; outcome: Sent<unknown> | GitHubError }[]> {
  async function attempt(member: Member, step: () => Promise<Sent<unknown> | undefined>): Promise<void> {
    member.outcome = await step()
      .catch((error: unknown) => member.record.outcomeInsteadOf(error))
      .catch(toGitHubError);
  }

  await inOneRound(members.filter(isReady), (member: Member) =>
    attempt(member, async () => {
      member.prepared = await settle(member.write, member.prepared as Prepared, consent);
      return undefined;
    }),
  );

  let missesLeft = MOST_MISSES;
  let hasWaited = false;
  for (const member of members) {
    const group = isReady(member) && missesLeft > 0 ? companionsOf(member, members) : [];
    await sendTogether(group, consent, hasWaited);
    if (group.some(({ outcome }) => outcome)) [missesLeft, hasWaited] = [MOST_MISSES, true];
    else if (group.length > 1) missesLeft--;
    if (member.outcome) continue;
    const { write, prepared, record } = member;
    // If another call got in between, this write starts over by itself.
    await attempt(
      member,
      async () =>
        (prepared && (await deliver(write, prepared, consent, record, [], hasWaited))) ?? runWrite(write),
    );
    hasWaited = true;
  }
  return members.map(({ write, outcome }) => ({ write, outcome: outcome as Sent<unknown> | GitHubError }));
}
