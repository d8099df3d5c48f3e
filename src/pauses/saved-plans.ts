import * as z from "zod";
import { sha256, stableJson } from "../core/hash.js";
import { lazyPer } from "../core/lazy.js";
import { DAY_MS, type Store, storeKey } from "../core/store.js";
import { untilAborted } from "../core/wait.js";
import { APPROVAL_LIFE_MS } from "../pipeline/approvals.js";
import { requireStore } from "../pipeline/conversation.js";
import { onceKey } from "../pipeline/once.js";
import type { ApprovalAnswer, Plan } from "../pipeline/types.js";
import { memoryStore } from "../stores/memory.js";
import { readStored } from "../stores/read-stored.js";
import type { Tool } from "../tools/types.js";

/** One call of one tool, as a framework presents it. */
export interface Attempt {
  /** The framework's id for the call, which a model may use again. */
  id: string;
  input: unknown;
  /** Tells apart uses of one id. It must be the same whenever the framework repeats this very step. */
  position?: unknown;
  /** Keeps pauses apart, where the framework names a place that is the same at the pause and on resume. */
  thread?: string;
  /** Where the model made the call, if that outlasts a replay and `thread` or `position` does not. */
  origin?: unknown;
  /** What the person said beside yes or no, where the framework carries it. */
  answer?: Omit<ApprovalAnswer, "outcome">;
  signal?: AbortSignal;
}

/** What is kept of a pause. It is stored as JSON, so its shape is a stored format. */
export interface Saved {
  plan: Plan;
  /** Made at the pause, and good for one write. */
  ticket: string;
}

const savedSchema: z.ZodType<Saved> = z.object({
  plan: z.custom<Plan>((plan) => typeof (plan as Plan).digest === "string"),
  ticket: z.string(),
});

/** The store's entries for one id, tool and exact input. A failing store makes each method throw. */
export interface SavedPlans {
  /** The pause that has had no answer yet. */
  waiting(): Promise<Saved | undefined>;
  /** The same for the latest pause under this id, whatever its input. */
  latest(): Promise<Saved | undefined>;
  /** Saves a pause, unless one is waiting: what a person may be looking at is never replaced. */
  save(plan: Plan): Promise<Saved>;
  /** The pause that this attempt answers, which is the same however often the answer is repeated. */
  answer(): Promise<Saved | undefined>;
  /** Ends the waiting pause with nothing left to approve. */
  discard(): Promise<void>;
  /** Whether the latest pause under this id was for another tool or input. */
  wasEdited(): Promise<boolean>;
  /** Whether the client has a record of sending this very attempt with nobody asked. */
  wasSentUnasked(): Promise<boolean>;
  /** Keeps a fact about the attempt at this position, and says whether it was the first to. */
  note(name: string, value: unknown): Promise<boolean>;
  noted(name: string): Promise<unknown>;
  /** Lists the pause among those of one step, for frameworks in which one answer can reach several calls. */
  join(step: unknown): Promise<void>;
  /** Whether the step lists this pause, and whether another of its pauses is waiting. */
  siblings(step: unknown): Promise<{ isListed: boolean; hasRival: boolean }>;
}

/** Less than the life of a write's once-only record, so that no ticket outlives the proof that it was used. */
export const ANSWERED_MS = 0.95 * DAY_MS;

const ownStoreOf = lazyPer<Tool, Store>(() => memoryStore());

function placeOf(tool: Tool, given: Store | undefined): { store: Store; conversationId?: string } {
  if (tool.pausing) return tool.pausing.place();
  return { store: given ?? ownStoreOf(tool) };
}

function hashOf(...parts: unknown[]): Promise<string> {
  return sha256(stableJson(parts));
}

/** Some local models send an empty id. */
export function callIdOf(tool: Tool, attempt: Attempt): string {
  return attempt.id || tool.name;
}

/** The `callScope` of an attempt that nobody was asked about. */
export function unaskedScope(tool: Tool, { input, thread, position, origin }: Attempt): Promise<string> {
  return hashOf(tool.name, input, origin ?? [thread, position]);
}

export async function savedPlans(
  tool: Tool,
  given: Store | undefined,
  attempt: Attempt,
): Promise<SavedPlans> {
  const { store, conversationId = "" } = placeOf(tool, given);
  const binding = await hashOf(tool.name, attempt.input);
  const keyOf = (...parts: string[]): string =>
    storeKey("plan", conversationId, attempt.thread ?? "", attempt.id, ...parts);
  // The id alone leads to the hash of the latest tool and input, and with that hash to the pause itself.
  const bindingKey = keyOf();
  const waitingKey = keyOf(binding);
  const answeredKey = keyOf(binding, "answered");

  const noteKey = async (name: string): Promise<string> =>
    keyOf(binding, name, await hashOf(attempt.position));
  const slotKey = async (step: unknown, slot: number): Promise<string> =>
    storeKey("plan", conversationId, await hashOf(attempt.thread, step, slot));

  const read = (key: string): Promise<Saved | undefined> => readStored(store, key, savedSchema);

  async function keepFirst(key: string, saved: Saved, ttlMs: number): Promise<Saved> {
    const isFirst = await store.claim(key, JSON.stringify(saved), { ttlMs });
    return isFirst ? saved : ((await read(key)) ?? saved);
  }

  async function save(plan: Plan): Promise<Saved> {
    await store.set(bindingKey, binding, { ttlMs: APPROVAL_LIFE_MS });
    return keepFirst(waitingKey, { plan, ticket: crypto.randomUUID() }, APPROVAL_LIFE_MS);
  }

  async function answer(): Promise<Saved | undefined> {
    // Without this entry, an old answer that is repeated could use up a newer pause with the same id and input.
    const answerKey = await noteKey("answer");
    const [earlier, waiting] = [await read(answerKey), await read(waitingKey)];
    if (!waiting || (earlier && earlier.ticket !== waiting.ticket)) return earlier ?? read(answeredKey);
    const saved = await keepFirst(answerKey, waiting, ANSWERED_MS);
    await store.set(answeredKey, JSON.stringify(saved), { ttlMs: ANSWERED_MS });
    await store.delete(waitingKey);
    return saved;
  }

  async function join(step: unknown): Promise<void> {
    for (let slot = 0; ; slot++) {
      const key = await slotKey(step, slot);
      if (await store.claim(key, waitingKey, { ttlMs: APPROVAL_LIFE_MS })) return;
      if ((await store.get(key)) === waitingKey) return;
    }
  }

  async function siblings(step: unknown): ReturnType<SavedPlans["siblings"]> {
    const found = { isListed: false, hasRival: false };
    for (let slot = 0; ; slot++) {
      const member = await store.get(await slotKey(step, slot));
      if (member === undefined) return found;
      if (member === waitingKey) found.isListed = true;
      else found.hasRival ||= (await store.get(member)) !== undefined;
    }
  }

  async function wasSentUnasked(): Promise<boolean> {
    const key = onceKey(conversationId, callIdOf(tool, attempt), await unaskedScope(tool, attempt));
    return typeof (await store.get(key)) === "string";
  }

  const guarded = <Value>(step: () => Promise<Value>): Promise<Value> =>
    requireStore(() => untilAborted(step(), attempt.signal));

  return {
    note: (name, value) =>
      guarded(async () =>
        store.claim(await noteKey(name), JSON.stringify(value), { ttlMs: APPROVAL_LIFE_MS }),
      ),
    noted: (name) => guarded(async () => readStored(store, await noteKey(name), z.unknown())),
    join: (step) => guarded(() => join(step)),
    siblings: (step) => guarded(() => siblings(step)),
    waiting: () => guarded(() => read(waitingKey)),
    latest: () => guarded(async () => read(keyOf((await store.get(bindingKey)) ?? binding))),
    save: (plan) => guarded(() => save(plan)),
    answer: () => guarded(answer),
    discard: () => guarded(() => store.delete(waitingKey)),
    wasSentUnasked: () => guarded(wasSentUnasked),
    wasEdited: () => guarded(async () => ((await store.get(bindingKey)) ?? binding) !== binding),
  };
}
