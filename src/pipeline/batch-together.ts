import { GitHubError } from "../core/errors.js";
import { sameName } from "../core/names.js";
import { isReady, type Member, type ReadyMember } from "./batch-member.js";
import { toGitHubError } from "./call.js";
import { reportWrite } from "./commit.js";
import type { Consent } from "./confirm.js";
import { Departure } from "./departure.js";
import { inOneRound } from "./round.js";

// Writes of a batch whose operations declare the same `together` can share a request. Whichever it does not account
// for is left to be sent alone, which also gives that one its exact error.

/** GitHub refuses a mutation with very many fields. */
const MOST_IN_ONE_REQUEST = 30;

/**
 * The writes that can share a request with the next one to be sent, that one first. None overtakes another write to its
 * own item, nor one that is to no item, such as the commit that a reply speaks of.
 */
function groupOf(next: Member, members: readonly Member[]): ReadyMember[] {
  const { operation, input } = next.write;
  const isHere = ({ write }: Member): boolean => sameName(write.input.repo ?? "", input.repo ?? "");
  const canJoin = (member: Member): member is ReadyMember =>
    isReady(member) &&
    !member.goesAlone &&
    member.write.operation.together === operation.together &&
    Boolean(operation.together?.fits(member.prepared.draft.payload));
  if (!canJoin(next)) return [];

  const group: ReadyMember[] = [];
  const overtakenItems = new Set<unknown>();
  for (const member of members.filter(({ outcome }) => !outcome)) {
    const item = member.write.input.number ?? member.write.input.pr;
    if (isHere(member) && !overtakenItems.has(item) && canJoin(member)) group.push(member);
    else if (item === undefined) break;
    else if (isHere(member)) overtakenItems.add(item);
  }
  return group.slice(0, MOST_IN_ONE_REQUEST);
}

/** Records the output that a shared request gave for one write. Without one, the write can be sent again. */
async function conclude(
  member: ReadyMember,
  departure: Departure,
  output: unknown,
  consent: Consent,
): Promise<void> {
  if (output === undefined) return departure.cancel();
  try {
    if (output instanceof GitHubError) throw output;
    member.outcome = { data: await member.write.afterSending(output), notes: [] };
    await departure.succeeded(member.outcome, true);
    reportWrite(member.prepared, consent, "succeeded");
  } catch (thrown) {
    member.outcome = toGitHubError(thrown);
    departure.hadNoEffect = member.outcome.landed?.length === 0;
    await departure.failed(member.outcome);
    reportWrite(member.prepared, consent, member.outcome.code);
  }
}

/**
 * Tries to send the next write of a batch in one request with later ones.
 * @param hasWaited Other writes of the batch have gone first, so the plans are checked again as these leave.
 * @returns Whether any write got its outcome. Undefined if there were none to share a request with.
 */
export async function sendTogether(
  next: Member,
  members: readonly Member[],
  consent: Consent,
  hasWaited: boolean,
): Promise<boolean | undefined> {
  const group = groupOf(next, members);
  if (group.length < 2) return undefined;
  const leaving = group.map((member) => {
    const { write, prepared, record } = member;
    return { member, write, departure: new Departure(write, prepared, consent, record, hasWaited) };
  });
  async function checkEach(isPlanInDoubt: boolean): Promise<void> {
    // Every check must have ended before any departure is cancelled.
    const refusals = await inOneRound(leaving, ({ member, departure }) =>
      departure.check(isPlanInDoubt).catch((error: unknown) => {
        member.goesAlone = true;
        return toGitHubError(error);
      }),
    );
    for (const refusal of refusals) if (refusal) throw refusal;
  }
  const { context } = next.write.openSending(
    group.flatMap(({ prepared }) => prepared.needs),
    checkEach,
  );
  const payloads = group.map(({ prepared }) => prepared.draft.payload);
  const outputs = await Promise.all(group.map(({ write }) => write.beforeSending()))
    .then(() => next.write.operation.together?.send(payloads, context))
    .catch(() => undefined);
  await Promise.all(
    leaving.map(({ member, departure }, index) => conclude(member, departure, outputs?.[index], consent)),
  );
  if (group.some(({ outcome }) => outcome)) return true;
  return group.some(({ goesAlone }) => goesAlone) && sendTogether(next, members, consent, hasWaited);
}
