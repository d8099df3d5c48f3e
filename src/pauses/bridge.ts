import { invalidInput, quoted } from "../core/errors.js";
import { sleep, throwIfAborted } from "../core/wait.js";
import { isCoveredBy, NOBODY_TO_ASK } from "../pipeline/confirm.js";
import { refusal } from "../pipeline/hook.js";
import { editNote, printNotes, reasonNotes } from "../pipeline/sent.js";
import type { CallOptions, Plan } from "../pipeline/types.js";
import { type DialectSchema, fromDialect, toDialect } from "../tools/dialects.js";
import type { Tool } from "../tools/types.js";
import { type AdapterOptions, readAdapterOptions } from "./options.js";
import {
  edited,
  editGoesFurther,
  failed,
  noSavedPlan,
  type Reply,
  stillRunning,
  unanswerable,
  unanswered,
} from "./replies.js";
import {
  type Attempt,
  callIdOf,
  type Saved,
  type SavedPlans,
  savedPlans,
  unaskedScope,
} from "./saved-plans.js";

/** A tool as adapters use it, with the rules of a pause. No method that gives a {@link Reply} throws. */
export interface Bridge {
  tool: Tool;
  schema: DialectSchema;
  strict: boolean;
  /** False if no call of this tool can need the framework's pause. */
  mayPause: boolean;
  plans(attempt: Attempt): Promise<SavedPlans>;
  /**
   * The saved plan, if the framework must pause. It never throws: running the call then gives the reason.
   * @param step See {@link SavedPlans.join}.
   */
  hold(attempt: Attempt, step?: unknown): Promise<Plan | undefined>;
  /** The plan with which a call is paused. */
  pending(id: string, input: unknown): Promise<Plan | undefined>;
  /** Runs a call that nobody was asked about. */
  run(attempt: Attempt): Promise<Reply>;
  /** Runs a call that a person approved in the framework's pause. */
  resume(attempt: Attempt): Promise<Reply>;
  /** Ends a pause whose answer was no. Telling it again at the same position leaves a later pause alone. */
  reject(attempt: Attempt): Promise<Reply>;
  /** Ends a pause that got no answer, so that the agent may ask again. */
  cancel(attempt: Attempt, cause: unknown): Promise<Reply>;
  /** Tells the tool of a no, where the framework keeps only the call's id. It never throws. */
  reportRejected(id: string): Promise<void>;
}

const POLL_MS = 50;
const MOST_WAIT_MS = 70_000;

/** A hand-made tool may ignore `callId`, so the record that its approval was used is kept here. */
async function useOnce(record: SavedPlans, attempt: Attempt, send: () => Promise<Reply>): Promise<Reply> {
  throwIfAborted(attempt.signal);
  if (await record.note("started", true)) {
    const reply = await send().catch(failed);
    await record.note("reply", reply).catch(() => undefined);
    return reply;
  }
  for (let waited = 0; waited < MOST_WAIT_MS; waited += POLL_MS) {
    const reply = await record.noted("reply");
    if (reply) return reply as Reply;
    await sleep(POLL_MS, attempt.signal);
  }
  throw stillRunning();
}

function bridge(tool: Tool, { dialect = "plain", resume, store }: AdapterOptions): Bridge {
  const { needed: mayPause = true, onRejected } = tool.pausing ?? {};
  /** Why a call that needs a person could not be paused, by its id: running it would only say that nobody can be asked. */
  const failedHolds = new Map<string, unknown>();
  const plans = (attempt: Attempt): Promise<SavedPlans> => savedPlans(tool, store, attempt);
  const inputOf = ({ input }: Attempt): unknown =>
    dialect === "plain" ? input : fromDialect(tool.inputSchema, input, dialect);

  async function call(attempt: Attempt, options: CallOptions, input = inputOf(attempt)): Promise<Reply> {
    const ids = { callId: callIdOf(tool, attempt), signal: attempt.signal };
    const { success, output } = await tool.call(input, { ...ids, thread: attempt.thread, ...options });
    return { success, output };
  }

  /** A fresh plan, if it calls for a person. */
  async function question(attempt: Attempt): Promise<Plan | undefined> {
    if (!mayPause) return undefined;
    try {
      const plan = await tool.plan(inputOf(attempt), { signal: attempt.signal, thread: attempt.thread });
      return plan.decision === "ask" && !plan.hasHook ? plan : undefined;
    } catch {
      return undefined;
    }
  }

  async function hold(attempt: Attempt, step?: unknown): Promise<Plan | undefined> {
    if (!mayPause) return undefined;
    const saved = await plans(attempt);
    const waiting = await saved.waiting();
    const plan = waiting?.plan ?? (await question(attempt));
    // A replayed write may call for a person only because of its first run, as under `maxWrites`.
    if (!plan || (!waiting && (await saved.wasSentUnasked()))) return undefined;
    if (step !== undefined) await saved.join(step);
    return (waiting ?? (await saved.save(plan))).plan;
  }

  async function callUnasked(attempt: Attempt, approved?: string): Promise<Reply> {
    const scope = tool.readOnly ? {} : { callScope: await unaskedScope(tool, attempt) };
    return call(attempt, { ...scope, ...(approved && { approved }) });
  }

  async function run(attempt: Attempt): Promise<Reply> {
    const waiting = async (): Promise<unknown> => (await plans(attempt)).waiting();
    const unsaved = failedHolds.get(attempt.id);
    failedHolds.delete(attempt.id);
    // Reads go on while the store is down; the client still refuses one that needs a person.
    if (mayPause && (await (tool.readOnly ? waiting().catch(() => false) : waiting()))) throw unanswered();
    const reply = await callUnasked(attempt);
    return unsaved && !reply.success && reply.output.includes(NOBODY_TO_ASK) ? failed(unsaved) : reply;
  }

  /** The digest of a person's edit. If what they were shown has changed since, the old one makes the call stale. */
  async function digestOfEdit(attempt: Attempt, input: unknown, shown: Plan): Promise<string> {
    const planOf = (of: unknown): Promise<Plan | undefined> =>
      tool.plan(of, { signal: attempt.signal, thread: attempt.thread }).catch(() => undefined);
    const [original, edit] = await Promise.all([planOf(inputOf(attempt)), planOf(input)]);
    if (!edit || edit.decision === "deny" || original?.digest !== shown.digest) return shown.digest;
    if (!isCoveredBy(shown, edit)) throw editGoesFurther();
    return edit.digest;
  }

  async function sendApproved(attempt: Attempt, { plan, ticket }: Saved): Promise<Reply> {
    const { input: edit, by, reason } = attempt.answer ?? {};
    // An edit that names no repository must not fall back to the default one.
    const input: Record<string, unknown> | undefined = edit && {
      ...(plan.input?.repo !== undefined && { repo: plan.input.repo }),
      ...edit,
    };
    const approved = input ? await digestOfEdit(attempt, input, plan) : plan.digest;
    const options = { callScope: ticket, approved, approvalId: ticket, ...(by && { by }) };
    const { success, output } = await call(attempt, options, input);
    const notes = [
      ...(input && success ? [editNote(plan.input ?? {}, input)] : []),
      ...reasonNotes({ reason }),
    ];
    return { success, output: [output, ...printNotes({ notes })].join("\n") };
  }

  async function runApproved(attempt: Attempt): Promise<Reply> {
    if (!mayPause) return callUnasked(attempt);
    const saved = await plans(attempt);
    const pause = await saved.answer();
    if (pause) {
      const send = (): Promise<Reply> => sendApproved(attempt, pause);
      return tool.pausing
        ? send()
        : useOnce(await plans({ ...attempt, position: pause.ticket }), attempt, send);
    }
    if (await saved.wasEdited()) throw edited();
    // With no saved plan, an edit cannot be compared with what the person was shown.
    if (resume !== "stateless" || attempt.answer?.input) throw noSavedPlan();
    return callUnasked(attempt, (await question(attempt))?.digest);
  }

  async function reject(attempt: Attempt): Promise<never> {
    const saved = await plans(attempt);
    if (onRejected) {
      const plan = (await saved.waiting())?.plan ?? (await question(attempt));
      if (plan) await onRejected(plan);
    }
    if (!(await saved.noted("rejected"))) {
      await saved.discard();
      await saved.note("rejected", true);
    }
    throw refusal({ outcome: "rejected", reason: attempt.answer?.reason });
  }

  async function cancel(attempt: Attempt, cause: unknown): Promise<never> {
    await (await plans(attempt)).discard();
    throw unanswerable(cause);
  }

  async function reportRejected(id: string): Promise<void> {
    const pause = await (await plans({ id, input: undefined })).latest();
    if (pause) await onRejected?.(pause.plan);
  }

  return {
    tool,
    schema: toDialect(tool.inputSchema, dialect),
    strict: dialect === "openai-strict",
    mayPause,
    plans,
    hold: (attempt, step) =>
      hold(attempt, step).catch((error: unknown) => void failedHolds.set(attempt.id, error)),
    pending: async (id, input) => (await (await plans({ id, input })).waiting())?.plan,
    reject: (attempt) => reject(attempt).catch(failed),
    cancel: (attempt, cause) => cancel(attempt, cause).catch(failed),
    reportRejected: (id) => reportRejected(id).catch(() => undefined),
    run: (attempt) => run(attempt).catch(failed),
    resume: (attempt) => runApproved(attempt).catch(failed),
  };
}

export function bridges(tools: readonly Tool[], options: AdapterOptions): Bridge[] {
  if (!Array.isArray(tools))
    throw invalidInput("expected a list of tools, such as createTools(github) gives.");
  const twice = tools.find(({ name }, index) => tools.findIndex((tool) => tool.name === name) !== index);
  if (twice) throw invalidInput(`two tools are named ${quoted(twice.name)}; leave one out or rename it.`);
  const settings = readAdapterOptions(options);
  return tools.map((tool) => bridge(tool, settings));
}
