import { hasCode } from "../core/errors.js";
import { deepFreeze, isRecord, stringsIn } from "../core/values.js";
import type { Draft, SendContext, StartingPoint, WriteOperation } from "../define/operation.js";
import { isRead, type TypedPermission } from "../permissions/language.js";
import { withPlanned } from "../permissions/needs.js";
import type { Session, Trail } from "../transport/connection.js";
import { enforce, judge } from "./authorize.js";
import { boundWriter, type Tally } from "./bound-session.js";
import { Bounds } from "./bounds.js";
import type { Call } from "./call.js";
import type { Write } from "./commit.js";
import { createContext } from "./context.js";
import type { Departure } from "./departure.js";
import { noteRead, type Reads, rememberReads } from "./exposure.js";
import { asStale, assess, changedSinceApproval, type Prepared } from "./prepare.js";
import { readTask } from "./read.js";
import { noteReported, wasReported } from "./reported.js";
import type { Seat } from "./round.js";
import type { Sightings } from "./seen.js";
import { hadNoEffect, sendingError } from "./sending-error.js";
import { approvedFallback, keepFallback } from "./shown-fallback.js";
import { approvedStart, bindStart, keepStart } from "./shown-start.js";
import { type Withholding, withholdingFor } from "./trust/withholding.js";
import { type Input, targetOf, validate } from "./validate.js";
import { admit } from "./write.js";
import { type Clearance, spendReads, withoutState } from "./write-reads.js";

/** One call of an operation that writes. */
export class OperationWrite implements Write {
  readonly needs: readonly TypedPermission[];
  /** Set while its batch takes a step for all of its writes at once. */
  seat?: Seat;
  /** It is one of several writes of a batch. */
  isInBatch = false;
  private clearance?: Clearance;
  /** From the latest plan, which knows what the write will leave. */
  private seen?: Sightings;
  /** What the latest plan read, which the next will most likely read again. */
  private trail?: Trail;

  /**
   * @param forModel The input came from a model.
   * @param start What a person was shown, before they edited the input.
   */
  constructor(
    readonly call: Call,
    readonly operation: WriteOperation,
    readonly input: Input,
    readonly forModel = false,
    private start?: StartingPoint,
    private wasFallback?: boolean,
  ) {
    this.needs = operation.permissions(input, targetOf(input, call.client.defaultRepo));
  }

  get withholding(): Withholding | undefined {
    return withholdingFor(this.call, this.input, this.forModel);
  }

  get identity(): unknown {
    return this.input;
  }

  withInput(edited: Record<string, unknown>): OperationWrite {
    const { call, operation, forModel } = this;
    const input = validate(operation, edited, call.client.defaultRepo);
    return new OperationWrite(
      call,
      operation,
      input,
      forModel,
      input.repo === this.input.repo ? this.start : undefined,
      this.wasFallback,
    );
  }

  async prepare(earlier?: Prepared): Promise<Prepared> {
    if (earlier && this.clearance) return this.plan(this.clearance, true);
    this.clearance = await this.clearReads();
    this.start ??= await approvedStart(this.call, this.input);
    this.wasFallback ??= await approvedFallback(this.call);
    const planning = this.plan(this.clearance);
    // A call that comes with a digest could be planned once, so a refusal means that something has changed.
    return this.call.approved === undefined ? planning : planning.catch(asStale);
  }

  /** Planning reads from GitHub, so the write's reads are let through first, by a person if need be. */
  private async clearReads(): Promise<Clearance> {
    const { call, input } = this;
    const verdict = await judge(call, this.needs);
    await enforce(call, verdict);
    const spent = await spendReads(call, verdict);
    if (!spent) return this.clearReads();
    const lacking = verdict.lacking.filter(isRead);
    if (lacking.length === 0) return { verdict, settled: spent };
    // A digest approves the reads with the write, but whether it matches is known only after planning.
    if (call.approved !== undefined) return { verdict, settled: spent, masked: changedSinceApproval() };
    await admit(readTask(call, input, lacking));
    return { verdict, settled: [...lacking, ...spent] };
  }

  /** @param fresh It is being planned again, so it joins no read that was in flight before. */
  async plan(clearance: Clearance, fresh = false): Promise<Prepared> {
    const { call, input } = this;
    const draft = await this.draft(clearance, fresh);
    const declared = clearance.verdict.rulings.map(({ need }) => need);
    const needs = withPlanned(
      declared.filter((need) => !clearance.settled.includes(need)),
      draft.permissions,
    );
    this.start = draft.start;
    // With a start, the next plan asks for that commit in place of the ref.
    if (draft.keepsReads || draft.start) this.trail = undefined;
    this.wasFallback = draft.isFallback;
    const prepared = await bindStart(await assess(call, { input, draft, needs }));
    // Only a dry run and a question hand out a digest that can come back later.
    if (!fresh && (!this.clearance || prepared.decision === "ask"))
      await Promise.all([keepStart(prepared), keepFallback(prepared)]);
    return prepared;
  }

  private async draft({ verdict, masked }: Clearance, fresh: boolean): Promise<Draft<unknown>> {
    const { call, operation, input, forModel } = this;
    const reads: Reads = new Map();
    for (const need of this.needs.filter(isRead)) noteRead(reads, need);
    let endTrail: (() => Trail) | undefined;
    try {
      const round = await this.seat?.ready();
      const session = call.open({ repo: input.repo, fresh: fresh && (round ?? true) });
      endTrail = session.keepTrail(this.trail);
      const context = createContext(call, input, verdict, { operation, reads, forModel, session });
      const shownCommit = (ref: string): string | undefined =>
        this.start?.ref === ref ? this.start.commit : undefined;
      const planned = await operation.plan(input, {
        ...context,
        shownCommit,
        wasFallback: this.wasFallback,
        isInBatch: this.isInBatch,
      });
      this.seen = context.seen;
      return {
        ...planned,
        payload: deepFreeze(JSON.parse(JSON.stringify(planned.payload))),
        newText: planned.newText ?? stringsIn(input),
      };
    } catch (error) {
      if (hasCode(error, "not_found", "moved")) reads.clear();
      throw masked && !hasCode(error, "aborted") ? masked : withoutState(call, verdict, error);
    } finally {
      this.trail = endTrail?.();
      await rememberReads(call, verdict.memory, reads);
    }
  }

  /** @param check Runs before each write request leaves. */
  openSending(
    needs: readonly TypedPermission[],
    check: Departure["check"],
  ): { context: SendContext; session: Session; tally: Tally; landed: string[] } {
    const { call, operation, input } = this;
    const { defaultRepo, limits } = call.client;
    const session: Session = call.open({
      repo: input.repo,
      fresh: true,
      beforeWrite: (hasWaited) => check(hasWaited && session.writesSent === 0),
    });
    const tally = { accepted: 0, lost: 0 };
    const landed: string[] = [];
    const api = boundWriter(session, new Bounds(call, operation, [...this.needs, ...needs]), tally);
    const context: SendContext = {
      api: this.withholding?.watch(api, "write") ?? api,
      repo: targetOf(input, defaultRepo).repo,
      limits,
      signal: call.signal,
      seen: { show: (...sightings) => this.seen?.show(...sightings) },
      landed: (step) => landed.push(step),
      leftNoEffect: () => Object.assign(tally, { accepted: 0, lost: 0 }),
      wasReported: (url) => wasReported(call, url),
    };
    return { context, session, tally, landed };
  }

  async beforeSending(): Promise<void> {
    await this.seen?.rememberIntent();
  }

  /** Remembers what the write left, and gives its output as the caller may see it. */
  async afterSending(data: unknown): Promise<unknown> {
    await this.seen?.rememberSent();
    if (isRecord(data) && typeof data.url === "string") await noteReported(this.call, data.url);
    return this.withholding ? this.withholding.cleanResult(data) : data;
  }

  async send({ draft, needs }: Prepared, departure: Departure): Promise<unknown> {
    const { operation } = this;
    const { context, session, tally, landed } = this.openSending(needs, (isInDoubt) =>
      departure.check(isInDoubt),
    );
    try {
      await this.beforeSending();
      return await this.afterSending(await operation.send(draft.payload, context));
    } catch (thrown) {
      const error = sendingError(thrown, session, landed);
      departure.hadNoEffect = session.writesSent === 0 || hadNoEffect(tally, error);
      throw error;
    }
  }
}
