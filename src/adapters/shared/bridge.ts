import type { CallOptions, Plan } from "../../client/types.js";
import { GitHubError, invalidInput, messageOf, quoted } from "../../core/errors.js";
import { describeError } from "../../tools/define-tool.js";
import { type DialectSchema, fromDialect, toDialect } from "../../tools/dialects.js";
import type { Tool } from "../../tools/types.js";
import { type AdapterOptions, readAdapterOptions } from "./options.js";
import { type Attempt, hashOf, type SavedPlans, savedPlans } from "./saved-plans.js";

/** All that a framework gets of a result. */
export interface Reply {
  success: boolean;
  output: string;
}

/** A tool as adapters use it, with the rules of a pause. No method that gives a {@link Reply} throws. */
export interface Bridge {
  tool: Tool;
  schema: DialectSchema;
  strict: boolean;
  /** False if no call of this tool can need the framework's pause. */
  mayPause: boolean;
  plans(attempt: Attempt): Promise<SavedPlans>;
  /** A fresh plan, if it calls for a person. Where none can be made, running the call gives the reason. */
  question(attempt: Attempt): Promise<Plan | undefined>;
  /** Whether the framework must pause, in which case the plan is saved. It never throws. */
  hold(attempt: Attempt): Promise<boolean>;
  /** Runs a call that nobody was asked about. */
  run(attempt: Attempt): Promise<Reply>;
  /** Runs a call that a person approved in the framework's pause. */
  resume(attempt: Attempt): Promise<Reply>;
}

/** Turns a throw, from the store or from a hand-made tool, into text for the model. */
export function failed(error: unknown): Reply {
  const output = error instanceof GitHubError ? describeError(error) : `Error: ${messageOf(error)}`;
  return { success: false, output };
}

function noSavedPlan(): GitHubError {
  return new GitHubError(
    "permission_denied",
    'No plan was saved for this call, or it expired, so its approval cannot be checked. Nothing was sent. To resume in another client or process, the host must give both a shared `store`, or pass the adapter option `resume: "stateless"`.',
  );
}

function edited(): GitHubError {
  return new GitHubError(
    "stale",
    "The input changed after approval was asked for, so nothing was sent. Make a new call.",
  );
}

function unanswered(): GitHubError {
  return new GitHubError(
    "permission_denied",
    "This call was paused for approval and has not been approved, so nothing was sent. Stop, and tell the user.",
  );
}

function bridge(tool: Tool, { dialect = "plain", resume, store }: AdapterOptions): Bridge {
  const mayPause = tool.pausing?.needed ?? true;
  const plans = (attempt: Attempt): Promise<SavedPlans> => savedPlans(tool, store, attempt);
  const inputOf = ({ input }: Attempt): unknown =>
    dialect === "plain" ? input : fromDialect(tool.inputSchema, input);

  async function call(attempt: Attempt, options: CallOptions): Promise<Reply> {
    // Some local models send an empty id.
    const ids = { callId: attempt.id || tool.name, signal: attempt.signal };
    const { success, output } = await tool.call(inputOf(attempt), { ...ids, ...options });
    return { success, output };
  }

  async function question(attempt: Attempt): Promise<Plan | undefined> {
    if (!mayPause) return undefined;
    try {
      const plan = await tool.plan(inputOf(attempt), { signal: attempt.signal });
      return plan.decision === "ask" && !plan.hasHook ? plan : undefined;
    } catch {
      return undefined;
    }
  }

  async function hold(attempt: Attempt): Promise<boolean> {
    if (!mayPause) return false;
    const saved = await plans(attempt);
    if (await saved.waiting()) return true;
    const plan = await question(attempt);
    if (plan) await saved.save(plan);
    return plan !== undefined;
  }

  async function callUnasked(attempt: Attempt, approved?: string): Promise<Reply> {
    const { input, thread, position } = attempt;
    const scope = tool.readOnly ? {} : { callScope: await hashOf(tool.name, input, thread, position) };
    return call(attempt, { ...scope, ...(approved && { approved }) });
  }

  async function run(attempt: Attempt): Promise<Reply> {
    const waiting = async (): Promise<unknown> => (await plans(attempt)).waiting();
    // Reads go on while the store is down; the client still refuses one that needs a person.
    if (mayPause && (await (tool.readOnly ? waiting().catch(() => false) : waiting()))) throw unanswered();
    return callUnasked(attempt);
  }

  async function runApproved(attempt: Attempt): Promise<Reply> {
    if (!mayPause) return callUnasked(attempt);
    const saved = await plans(attempt);
    const pause = await saved.answer();
    if (pause) return call(attempt, { callScope: pause.ticket, approved: pause.plan.digest });
    if (await saved.wasEdited()) throw edited();
    if (resume !== "stateless") throw noSavedPlan();
    return callUnasked(attempt, (await question(attempt))?.digest);
  }

  return {
    tool,
    schema: toDialect(tool.inputSchema, dialect),
    strict: dialect === "openai-strict",
    mayPause,
    plans,
    question,
    hold: (attempt) => hold(attempt).catch(() => false),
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
