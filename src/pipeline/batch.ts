import { type GitHubError, reword } from "../core/errors.js";
import { sha256, stableJson } from "../core/hash.js";
import { DAY_MS, storeKey } from "../core/store.js";
import { throwIfAborted } from "../core/wait.js";
import { enforce, refuseDenied } from "./authorize.js";
import { commitBatch } from "./batch-commit.js";
import { inputOfBatch, readBatch, writesOf } from "./batch-input.js";
import type { EndedMember, Member } from "./batch-member.js";
import { asOneQuestion, type Question } from "./batch-question.js";
import { type Call, toGitHubError } from "./call.js";
import { type Consent, confirm } from "./confirm.js";
import { requireStore } from "./conversation.js";
import { dryRun } from "./dry-run.js";
import { OnceRecord } from "./once.js";
import type { OperationWrite } from "./operation-write.js";
import { type Prepared, prepareAgain } from "./prepare.js";
import { inOneRound } from "./round.js";
import { editNote, reasonNotes } from "./sent.js";
import type { BatchCall, Proposal } from "./types.js";

/** For this long, repeating a batch that partly failed counts as its retry even without a `callId`. */
const RETRY_WITHIN_MS = 10 * 60_000;

interface BatchResult {
  /** One for each call, in order. */
  items: EndedMember[];
  /** What a model must know about the batch as a whole. */
  notes: string[];
}

async function prepareMember({ write }: Pick<Member, "write">): Promise<Member> {
  const record = new OnceRecord(write.call, write.identity);
  try {
    await refuseDenied(write.call, write.needs);
    const earlier = await record.outcome();
    if (earlier) return { write, record, outcome: earlier };
    const prepared = await write.prepare();
    await enforce(write.call, prepared.verdict);
    return { write, record, prepared };
  } catch (error) {
    return { write, record, outcome: toGitHubError(error) };
  }
}

function leftOut(write: OperationWrite, index: number, why: string): string {
  return `Left out: change ${index + 1} (${write.call.operation}). ${why}`;
}

/** A saved batch is approved as a whole. If one of its writes can no longer be made, this throws that write's error. */
function refuseForMember(members: readonly Member[], { warnings }: Proposal): void {
  for (const [index, { write, outcome }] of members.entries()) {
    const wasLeftOut = warnings.some((warning) => warning.startsWith(leftOut(write, index, "")));
    if (outcome instanceof Error && !wasLeftOut)
      throw reword(
        outcome,
        `Change ${index + 1} cannot be made, so the batch was not sent. ${outcome.message}`,
      );
  }
}

/** The path of write.ts, with one `confirm` for several writes. */
async function prepareConfirmCommit(
  call: Call,
  calls: BatchCall[],
  forModel: boolean,
  edit?: Consent,
): Promise<BatchResult> {
  const members = await inOneRound(await writesOf(call, calls, forModel), prepareMember);
  throwIfAborted(call.signal);
  const ready = members.flatMap(({ prepared }) => prepared ?? []);
  let consent: Consent = { via: "policy" };
  if (ready.length > 0) {
    const digests = members.flatMap(
      ({ prepared, record }) => prepared?.proposal.digest ?? record.digest ?? [],
    );
    const failures = members.flatMap(({ write, outcome }, index) =>
      outcome instanceof Error ? leftOut(write, index, outcome.message) : [],
    );
    // A retry's preview leaves out the writes that were sent, so only the first attempt is compared with the saved
    // plan.
    const asking = digests.length > ready.length ? { ...call, savedPlan: undefined } : call;
    const question = await asOneQuestion(asking, inputOfBatch(calls), ready, digests, failures);
    if (call.savedPlan && question.proposal.digest !== call.approved)
      refuseForMember(members, call.savedPlan);
    consent = await confirm(question, edit);
  }
  if (consent.input) {
    // The edited batch is planned afresh. First check that nothing changed on GitHub while the person was editing.
    await inOneRound(members, async ({ write, prepared }) => prepared && prepareAgain(write, prepared));
    const edited = readBatch(call.client, consent.input.calls);
    const result = await prepareConfirmCommit(call, edited, forModel, consent);
    return { ...result, notes: [editNote(inputOfBatch(calls), inputOfBatch(edited)), ...result.notes] };
  }
  return { items: await commitBatch(members, consent), notes: reasonNotes(consent) };
}

/**
 * The `callId` and `callScope` under which a batch's writes are recorded, as JSON: those of an unfinished attempt at
 * the same batch, or else the call's own.
 */
async function idsOfAttempt(
  { client: { store }, callId, callScope }: Call,
  batchKey: string,
): Promise<string> {
  const own = JSON.stringify([callId ?? crypto.randomUUID(), callScope].filter((id) => id !== undefined));
  const ids = (await store.get(batchKey)) ?? own;
  if (callId === undefined) return ids;
  // A framework may run this call again after the batch is finished, and it must then find the same records.
  const callKey = storeKey("batch", await sha256(batchKey + own));
  return (await store.claim(callKey, ids, { ttlMs: DAY_MS })) ? ids : ((await store.get(callKey)) ?? ids);
}

/**
 * Sends independent writes under one question. It throws, having sent nothing, if an input is invalid or the question
 * is refused. Any other failure is one write's outcome, and a retry sends only those that did not land.
 * @param call Named `batch`.
 * @param given A list of `{ operation, input }`. A tool repairs each input first.
 */
export async function runBatch(call: Call, given: unknown, forModel = false): Promise<BatchResult> {
  const calls = readBatch(call.client, given);
  // A program that gives a `callId` gives it again to retry. A model's retry is a new tool call, with a new id.
  if (call.callId !== undefined && (!forModel || call.savedPlan))
    return prepareConfirmCommit(call, calls, forModel);

  const { store, conversationId = "" } = call.client;
  const key = storeKey("batch", conversationId, await sha256(stableJson(calls)));
  const ids = await requireStore(() => idsOfAttempt(call, key));
  const [callId, callScope] = JSON.parse(ids) as [string, string?];
  const result = await prepareConfirmCommit({ ...call, callId, callScope }, calls, forModel);
  const hasFailed = result.items.some(({ outcome }) => outcome instanceof Error);
  await (hasFailed ? store.claim(key, ids, { ttlMs: RETRY_WITHIN_MS }) : store.delete(key)).catch(
    () => undefined,
  );
  return result;
}

/**
 * The dry run of a batch. It throws only if none of the writes can be planned.
 * @param isShownToModel See {@link dryRun}.
 */
export async function dryRunBatch(
  call: Call,
  given: unknown,
  forModel = false,
  isShownToModel = false,
): Promise<{ question: Question; items: { write: OperationWrite; result: Prepared | GitHubError }[] }> {
  const calls = readBatch(call.client, given);
  const items = await inOneRound(await writesOf(call, calls, forModel), async ({ write }) => ({
    write,
    result: await dryRun(write, isShownToModel).catch(toGitHubError),
  }));
  const planned = items.flatMap(({ result }) => (result instanceof Error ? [] : result));
  if (planned.length === 0 && items[0]) throw items[0].result;
  const permitted = planned.filter(({ decision }) => decision === "allow" || decision === "ask");
  // If this policy permits none of them, the plan is still of use to a client with another.
  const kept = permitted.length > 0 ? permitted : planned;
  const failures = items.flatMap(({ write, result }, index) => {
    if (result instanceof Error) return leftOut(write, index, result.message);
    return kept.includes(result) ? [] : leftOut(write, index, "The policy does not permit it.");
  });
  const digests = kept.map(({ proposal }) => proposal.digest);
  return { question: await asOneQuestion(call, inputOfBatch(calls), kept, digests, failures), items };
}
