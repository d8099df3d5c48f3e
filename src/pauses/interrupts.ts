import { allows } from "../pipeline/hook.js";
import type { Plan } from "../pipeline/types.js";
import type { Bridge } from "./bridge.js";
import { ambiguous, failed, type Reply, ranLongAgo, readResume } from "./replies.js";
import { ANSWERED_MS, type Attempt } from "./saved-plans.js";

/** The value with which a call interrupts a graph: its plan, and which call it is. */
export interface GitHubInterrupt extends Plan {
  /** The tool's name. */
  tool: string;
  /** The model's id for the call. */
  toolCallId: string;
}

/** Where LangGraph keeps a task's answers, which it hands to interrupts by their order alone. */
interface Scratchpad {
  interruptCounter: number;
  resume: unknown[];
  /** An answer that names no interrupt. Every task of the step gets it. */
  nullResume?: unknown;
  currentTaskInput?: { messages?: unknown };
}

export interface GraphConfig {
  toolCall?: { id?: string };
  toolCallId?: string;
  signal?: AbortSignal;
  interrupt?(value: unknown): unknown;
  configurable?: {
    thread_id?: unknown;
    checkpoint_ns?: string;
    checkpoint_map?: Record<string, string>;
    __pregel_checkpointer?: unknown;
    __pregel_scratchpad?: Scratchpad;
  };
}

interface Task {
  scratchpad: Scratchpad;
  /** The outermost checkpoint, which all tasks that one answer can reach have in common. */
  step: string;
  interrupt(value: unknown): unknown;
}

type Action = (attempt: Attempt) => Promise<Reply>;

const BY_ID = "The host must resume each interrupt by its id.";

/** The last call in line for each task. A `ToolNode` runs a turn's calls in one task, all again on each resume. */
const lastInLine = new WeakMap<Scratchpad, Promise<unknown>>();

/** Interrupts the graph, or says what to do with the call. */
async function decide(
  bridge: Bridge,
  attempt: Attempt,
  { scratchpad, step, interrupt }: Task,
): Promise<Action> {
  const saved = await bridge.plans(attempt);
  const ranAt = await saved.noted("unasked");
  // A pause can outlast the record that keeps the writes beside it from being sent again.
  if (ranAt && Date.now() - Number(ranAt) > ANSWERED_MS) throw ranLongAgo();
  if (ranAt) return bridge.run;

  // A named answer is one that the host gave by this interrupt's id. Any other reaches every task of the step.
  const hasNamedAnswer = (): boolean => scratchpad.interruptCounter + 1 < scratchpad.resume.length;
  if (!hasNamedAnswer() && scratchpad.nullResume === undefined) {
    const plan = await bridge.hold(attempt, step);
    if (!plan) {
      await saved.note("unasked", Date.now());
      return bridge.run;
    }
    await saved.note("order", scratchpad.interruptCounter + 1);
    // This throws to pause the graph. If it returns, it has taken an answer that was meant for another call.
    interrupt({ ...plan, tool: bridge.tool.name, toolCallId: attempt.id } satisfies GitHubInterrupt);
    throw ambiguous(BY_ID);
  }

  const isNamed = hasNamedAnswer();
  const answer = readResume(interrupt(undefined));
  const order = scratchpad.interruptCounter;
  if (!allows(answer)) return () => bridge.reject({ ...attempt, answer });
  if (((await saved.noted("order")) ?? order) !== order) throw ambiguous(BY_ID);
  if (!isNamed && (await saved.siblings(step)).hasRival) throw ambiguous(BY_ID);
  return () => bridge.resume({ ...attempt, answer });
}

/** A replay from a checkpoint has new tasks, but the same message from the model. */
function messageIdOf(scratchpad: Scratchpad | undefined, callId: string | undefined): unknown {
  const messages = scratchpad?.currentTaskInput?.messages;
  if (!Array.isArray(messages)) return undefined;
  return messages.findLast((message) => message?.tool_calls?.some(({ id }: { id?: string }) => id === callId))
    ?.id;
}

/** Runs a call, through an interrupt if it needs one. Only that interrupt is ever thrown. */
export async function respondInGraph(
  bridge: Bridge,
  { configurable = {}, interrupt, signal }: GraphConfig,
  id: string | undefined,
  input: unknown,
): Promise<Reply> {
  const { __pregel_scratchpad: scratchpad, checkpoint_ns: position } = configurable;
  const thread = String(configurable.thread_id ?? "");
  const origin = [thread, messageIdOf(scratchpad, id) ?? position];
  // A node may call a tool with no id. Its task then stands for the call, since a resume runs it again.
  const attempt = { id: id ?? position ?? crypto.randomUUID(), input, thread, position, origin, signal };
  if (!bridge.mayPause || !interrupt || !scratchpad || !configurable.__pregel_checkpointer) {
    return bridge.run(attempt);
  }

  const task = { scratchpad, step: configurable.checkpoint_map?.[""] ?? "", interrupt };
  // Once a call has interrupted, those behind it in line end with the same throw, having planned and sent nothing.
  // That is why this is a chain of promises: `oneAtATime` would let the next call run.
  const turn = (lastInLine.get(scratchpad) ?? Promise.resolve()).then(() =>
    decide(bridge, attempt, task).catch((error): Action => {
      if (error?.is_bubble_up) throw error;
      return bridge.tool.readOnly ? bridge.run : async () => failed(error);
    }),
  );
  lastInLine.set(scratchpad, turn);
  return (await turn)(attempt);
}
