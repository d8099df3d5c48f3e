import { GitHubError } from "../core/errors.js";
import { spell } from "../permissions/language.js";
import { useApproval } from "./approvals.js";
import { denied, judge } from "./authorize.js";
import { branchTurns, mayMeetAutoMerge } from "./branch-turns.js";
import type { Consent } from "./confirm.js";
import { WriteLock } from "./lock.js";
import type { OnceRecord } from "./once.js";
import { asStale, changedSinceApproval, isWrite, type Preparable, type Prepared } from "./prepare.js";
import type { Sent } from "./sent.js";

/**
 * The moment at which a write leaves. It may have waited long in the queue, so the grants and the plan are checked
 * here once more. Its `callId` and its approval are used up only here, so a crash in the queue costs neither.
 */
export class Departure {
  /** Set when `check` threw only so that the write leaves the queue: what to do instead of failing. */
  detour?: "wait-for-lock" | "start-over";
  /** Set by a write that failed and knows that it changed nothing, so that it can be sent again. */
  hadNoEffect = false;
  readonly locks: WriteLock[];
  private hasLeft = false;
  private refusal?: unknown;
  private restoreApproval?: () => Promise<unknown>;

  /** @param isLate The write has waited, for the lock or for its batch, since it was prepared. */
  constructor(
    private readonly task: Preparable,
    private readonly prepared: Prepared,
    private readonly consent: Consent,
    private readonly record: OnceRecord,
    private readonly isLate: boolean,
  ) {
    // Equal writes take turns too. If one's answer is lost, it could otherwise take the other's effect for its own.
    const name = prepared.draft.lock ?? prepared.proposal.digest;
    const names = isWrite(prepared) ? [name, ...branchTurns(prepared)] : [];
    this.locks = names.map((each) => new WriteLock(prepared.call, each));
  }

  /**
   * Throws unless the write may leave now. A write of several requests calls it before each.
   * @param isPlanInDoubt It has waited, and has changed nothing itself yet, so it is prepared again and compared.
   */
  async check(isPlanInDoubt: boolean): Promise<void> {
    // A refusal is final, even if the operation catches it and tries another request.
    if (this.refusal) throw this.refusal;
    try {
      const mayBeOvertaken = !this.hasLeft && (await this.takeTurn());
      if (isPlanInDoubt || mayBeOvertaken) await this.planAgain();
      await this.requireGrants();
      if (!(await this.record.claim(this.prepared.proposal.digest))) throw this.turnAside("start-over");
      if (isWrite(this.prepared)) this.restoreApproval ??= await useApproval(this.prepared.call);
      this.hasLeft = true;
    } catch (error) {
      this.refusal = error;
      throw error;
    }
  }

  /** The draft as it is now. Throws unless it is the same write, of which only the `floating` parts may differ. */
  async planAgain(): Promise<Prepared["draft"]> {
    const { proposal, draft } = this.prepared;
    if (draft.cannotGoStale) return draft;
    const current = await this.task.prepare(this.prepared).catch(asStale);
    // The policy's rule may have changed its mind.
    if (current.decision === "deny") throw denied(current.verdict.rulings);
    if (current.proposal.digest === proposal.digest) return current.draft;
    // Writes that share a lock are meant to follow each other, as a keyed comment replaces the last, so this one
    // starts over.
    const canStartOver = draft.lock !== undefined && this.consent.via !== "digest";
    throw canStartOver ? this.turnAside("start-over") : changedSinceApproval();
  }

  /**
   * @param isShared It left in a request with other writes. A check that failed after that stopped only a later request,
   * which this write did not need.
   */
  async succeeded(sent: Sent<unknown>, isShared = false): Promise<void> {
    if (this.refusal && !(isShared && this.hasLeft)) throw this.refusal;
    // A write that found nothing to change has sent no request, and so has not claimed its id yet.
    await this.record.claim(this.prepared.proposal.digest).catch(() => undefined);
    await this.record.keep(sent);
    await this.releaseLocks();
  }

  async failed(error: GitHubError): Promise<void> {
    if (!this.hasLeft || this.hadNoEffect) return this.cancel();
    await this.record.keep(error);
    await this.releaseLocks();
  }

  /** Gives back the `callId` and the approval, so that the write can be sent again. */
  async cancel(): Promise<void> {
    await this.restoreApproval?.();
    await this.record.release();
    await this.releaseLocks();
  }

  /** @returns Whether another write may have changed, since this one was prepared, what its plan rests on. */
  private async takeTurn(): Promise<boolean> {
    for (const lock of this.locks) if (!(await lock.take())) throw this.turnAside("wait-for-lock");
    return (
      (await mayMeetAutoMerge(this.prepared)) ||
      this.isLate ||
      this.prepared.draft.isPlannedUnderLock === true
    );
  }

  private async releaseLocks(): Promise<void> {
    await Promise.all(this.locks.map((lock) => lock.release()));
  }

  private turnAside(detour: Departure["detour"]): GitHubError {
    this.detour = detour;
    return new GitHubError("aborted", "Another write came first.");
  }

  /** The policy itself never changes, but a grant can be revoked. */
  private async requireGrants(): Promise<void> {
    const { call, verdict } = this.prepared;
    const reliedOn = verdict.rulings
      .filter(({ decision, spends }) => decision === "allow" && !spends)
      .map(({ need }) => need)
      .filter((need) => !this.consent.shown?.permissions.includes(spell(need)));
    if (reliedOn.length === 0 || verdict.memory.lasting.length === 0) return;
    const { rulings } = await judge(call, reliedOn);
    const revoked = rulings.filter(({ decision, spends }) => decision !== "allow" || spends);
    if (revoked.length === 0) return;
    const permissions = revoked.map(({ need }) => spell(need));
    throw new GitHubError(
      "permission_denied",
      `${permissions.join(" and ")} was revoked while this write waited, so it was not sent.`,
      { permissions, grantable: call.client.rules.writes === "on-request" },
    );
  }
}
