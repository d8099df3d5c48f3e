import type { WriteEvent } from "../core/events.js";
import { throwIfAborted } from "../core/wait.js";
import type { TypedPermission } from "../permissions/language.js";
import { enforce, spendGrants } from "./authorize.js";
import { toGitHubError } from "./call.js";
import type { Consent } from "./confirm.js";
import { Departure } from "./departure.js";
import { countUnaskedWrite } from "./guards.js";
import type { OnceRecord } from "./once.js";
import { isWrite, type Preparable, type Prepared, prepareAgain } from "./prepare.js";
import type { Sent } from "./sent.js";

/** Something that the pipeline sends: an operation's write, or a command. */
export interface Write<Data = unknown, Result extends Prepared = Prepared> extends Preparable<Result> {
  /** What a repeat with the same `callId` must have in common with it. Undefined if it may be repeated freely. */
  readonly identity: unknown;
  /** The permissions that the input alone tells. */
  readonly needs?: readonly TypedPermission[];
  /** The same write with the input that a person gave in its place. */
  withInput(input: Record<string, unknown>): Write<Data, Result> | Promise<Write<Data, Result>>;
  /** Must await `departure.check` right before anything leaves. */
  send(prepared: Result, departure: Departure): Promise<Data>;
  /** For a write that can return and still have failed, as a command does. */
  outcomeOf?(data: Data): WriteEvent["outcome"];
}

/**
 * Makes sure that what a person approved still holds, and uses up what the call relied on: its single-use grants and
 * its share of `maxWrites`. Undefined means that a concurrent call used them up first, so this one must start over.
 */
export async function settle<Result extends Prepared>(
  task: Preparable<Result>,
  shown: Result,
  { via }: Consent,
): Promise<Result | undefined> {
  const { call } = task;
  const current = via === "hook" ? await prepareAgain(task, shown) : shown;
  await enforce(call, current.verdict);

  // A single-use grant that got the call as far as a person is used up, even if they then said "always".
  if (!(await spendGrants(call, [...shown.verdict.rulings, ...current.verdict.rulings]))) return undefined;
  const isCounted = via !== "policy" || !isWrite(current) || (await countUnaskedWrite(call));
  return isCounted ? current : undefined;
}

export function reportWrite(prepared: Prepared, { by }: Consent, outcome: WriteEvent["outcome"]): void {
  if (!isWrite(prepared)) return;
  const { call, input, proposal, draft } = prepared;
  const { summary, digest } = proposal;
  call.emit({
    type: "write",
    repo: input.repo ?? "",
    summary,
    digest,
    payload: draft.payload,
    outcome,
    ...(by && { by }),
  });
}

/** Sends a confirmed write and records its outcome. Undefined means that nothing was sent and it must start over. */
export async function commit<Data, Result extends Prepared>(
  write: Write<Data, Result>,
  shown: Result,
  consent: Consent,
  record: OnceRecord,
  notes: string[],
): Promise<Sent<Data> | undefined> {
  const prepared = await settle(write, shown, consent);
  return prepared && deliver(write, prepared, consent, record, notes);
}

/**
 * @param followsOthers Earlier writes of its batch have gone since it was prepared. It is then planned again first, since
 * what it found to be so already, and meant to skip, may no longer be.
 */
export async function deliver<Data, Result extends Prepared>(
  write: Write<Data, Result>,
  settled: Result,
  consent: Consent,
  record: OnceRecord,
  notes: string[],
  followsOthers = false,
): Promise<Sent<Data> | undefined> {
  let prepared = settled;
  for (let wasLockedOut = false; ; wasLockedOut = true) {
    throwIfAborted(write.call.signal);
    const departure = new Departure(write, prepared, consent, record, wasLockedOut);
    try {
      if (followsOthers && !wasLockedOut) prepared = { ...prepared, draft: await departure.planAgain() };
      const sent = { data: await write.send(prepared, departure), notes };
      await departure.succeeded(sent);
      reportWrite(prepared, consent, write.outcomeOf?.(sent.data) ?? "succeeded");
      return sent;
    } catch (thrown) {
      const error = toGitHubError(thrown);
      await departure.failed(error);
      if (departure.detour === "start-over") return undefined;
      if (departure.detour === "wait-for-lock") {
        await Promise.all(departure.locks.map((lock) => lock.free()));
        continue;
      }
      reportWrite(prepared, consent, error.code);
      throw error;
    }
  }
}
