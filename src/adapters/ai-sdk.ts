/**
 * Tools for the Vercel AI SDK 6 and 7, and for Mastra.
 * @module hubkeep/ai-sdk
 */

import { isRecord } from "../core/values.js";
import { type Bridge, bridges } from "../pauses/bridge.js";
import type { AdapterOptions } from "../pauses/options.js";
import { readResume } from "../pauses/replies.js";
import type { Attempt } from "../pauses/saved-plans.js";
import { type PassingSchema, passingSchema } from "../pauses/standard-schema.js";
import { allows } from "../pipeline/hook.js";
import type { Plan } from "../pipeline/types.js";
import type { Tool } from "../tools/types.js";

export type { AdapterOptions, PassingSchema };

/** What the AI SDK tells a tool about a call. */
export interface AiSdkCallOptions {
  /** The model's id for the call. */
  toolCallId: string;
  /** The history, which holds any approval. */
  messages?: readonly { content: unknown }[];
  /** Aborts the call. */
  abortSignal?: AbortSignal;
  /** Mastra only: pauses the run. */
  suspend?(payload: unknown): unknown;
  /** Mastra only: what the run was paused with. */
  suspendPayload?: unknown;
  /** Mastra only: the answer. */
  resumeData?: unknown;
}

/** A tool for AI SDK 6 and 7, and for Mastra. */
export interface AiSdkTool {
  /** What the model is told. */
  description: string;
  /** Its parameters. */
  inputSchema: PassingSchema;
  /**
   * True only for the `"openai-strict"` dialect. It is always stated, since OpenAI's Responses API takes silence for
   * strict mode, and then makes the model fill in every optional field.
   */
  strict?: boolean;
  /** Whether the run must pause. Absent if no call can need it. */
  needsApproval?(input: unknown, options: AiSdkCallOptions): Promise<boolean>;
  /** Gives the output or the error as text. */
  execute(input: unknown, options: AiSdkCallOptions): Promise<string>;
  /** See {@link pendingPlan}. */
  pendingPlan(toolCallId: string, input: unknown): Promise<Plan | undefined>;
}

type Part = Record<string, unknown>;

function partsOf({ content }: { content: unknown }): Part[] {
  return Array.isArray(content) ? content.filter(isRecord) : [];
}

/** The answer with which the run is resuming this call. One for an earlier use of the id does not count. */
function responseTo({ toolCallId, messages = [] }: AiSdkCallOptions): Part | undefined {
  // A call's parts come in the order call, request, result, so the last tells how far it has got.
  const request = messages.flatMap(partsOf).findLast((part) => part.toolCallId === toolCallId);
  // An automatic approval comes from AI SDK 7's `toolApproval`, and no person saw it.
  if (request?.type !== "tool-approval-request" || request.isAutomatic) return undefined;
  return messages
    .slice(-1)
    .flatMap(partsOf)
    .find((part) => part.type === "tool-approval-response" && part.approvalId === request.approvalId);
}

/** The calls of a tool that a person turned down. The SDK tells the tool nothing of those but through the history. */
function rejectionsOf(toolName: string, { messages = [] }: AiSdkCallOptions): Attempt[] {
  const calls = new Map<unknown, Part>();
  const asked = new Map<unknown, Part | undefined>();
  const rejections: Attempt[] = [];
  for (const part of messages.flatMap(partsOf)) {
    const { type, toolCallId, approvalId } = part;
    if (type === "tool-call") calls.set(toolCallId, part);
    if (type === "tool-approval-request" && !part.isAutomatic) asked.set(approvalId, calls.get(toolCallId));
    const call =
      type === "tool-approval-response" && part.approved === false ? asked.get(approvalId) : undefined;
    if (call?.toolName === toolName) {
      rejections.push({ id: String(call.toolCallId), input: call.input, position: approvalId });
    }
  }
  return rejections;
}

/** Enough of the history to tell turns and conversations apart, without its files and tool results. */
function textsOfHistory({ messages = [] }: AiSdkCallOptions): unknown {
  return messages.map((message) =>
    typeof message.content === "string" ? message.content : partsOf(message).map(({ text }) => text),
  );
}

/** Mastra does not tell a tool that its own approval was given, so the tool suspends the run itself. */
async function runInMastra(bridge: Bridge, attempt: Attempt, options: AiSdkCallOptions): Promise<string> {
  const { suspend, suspendPayload, resumeData } = options;
  if (isRecord(suspendPayload) && typeof suspendPayload.pause === "string") {
    const answer = readResume(resumeData);
    const paused = { ...attempt, thread: suspendPayload.pause, answer };
    return (await (allows(answer) ? bridge.resume : bridge.reject)(paused)).output;
  }
  // The model put `resumeData` among its arguments. After a pause, Mastra would pass that in place of the answer.
  if (resumeData !== undefined && resumeData !== null) return (await bridge.run(attempt)).output;
  const pause = crypto.randomUUID();
  const plan = await bridge.hold({ ...attempt, thread: pause });
  return plan ? ((await suspend?.({ ...plan, pause })) as string) : (await bridge.run(attempt)).output;
}

function attemptOf(input: unknown, options: AiSdkCallOptions): Attempt {
  const position = responseTo(options)?.approvalId ?? textsOfHistory(options);
  return { id: options.toolCallId, input, position, origin: position, signal: options.abortSignal };
}

function adapt(bridge: Bridge): AiSdkTool {
  const { tool, schema, strict, mayPause, hold, run, resume, reject } = bridge;
  async function needsApproval(input: unknown, options: AiSdkCallOptions): Promise<boolean> {
    // Mastra asks without naming the call.
    if (options?.toolCallId === undefined) return false;
    // AI SDK 6 asks again on resume, and denies an approved call unless the answer is still yes.
    if (responseTo(options)) return true;
    await Promise.all(rejectionsOf(tool.name, options).map(reject));
    return (await hold(attemptOf(input, options))) !== undefined;
  }
  // With this mark the SDK takes the schema as it is, and does not add `additionalProperties`, which Gemini refuses.
  const marked = { [Symbol.for("vercel.ai.schema")]: true, jsonSchema: schema, validate: undefined };
  return {
    description: tool.description,
    inputSchema: { ...passingSchema(schema), ...marked },
    strict,
    ...(mayPause && { needsApproval }),
    async execute(input, options) {
      if (options.suspend) return runInMastra(bridge, attemptOf(input, options), options);
      const answer = readResume(responseTo(options));
      return (await (allows(answer) ? resume : run)({ ...attemptOf(input, options), answer })).output;
    },
    pendingPlan: bridge.pending,
  };
}

/**
 * Tools for `generateText`, `streamText` and agents. If the client has no `approve` hook, a call that the policy
 * asks about ends the run with a `tool-approval-request`.
 * @example
 * await generateText({ model, prompt, tools: toAiSdk(createTools(github)), stopWhen: stepCountIs(20) });
 */
export function toAiSdk(tools: readonly Tool[], options: AdapterOptions = {}): Record<string, AiSdkTool> {
  return Object.fromEntries(bridges(tools, options).map((bridge) => [bridge.tool.name, adapt(bridge)]));
}

/**
 * The plan that a paused call waits with, to show to the person. Undefined if there is none.
 * @param tools What {@link toAiSdk} returned, with or without other tools.
 * @param toolCall The `toolCall` of a `tool-approval-request`.
 */
export async function pendingPlan(
  tools: Readonly<Record<string, object>>,
  toolCall: { toolName: string; toolCallId: string; input: unknown },
): Promise<Plan | undefined> {
  const tool: Partial<AiSdkTool> | undefined = tools[toolCall.toolName];
  return tool?.pendingPlan?.(toolCall.toolCallId, toolCall.input);
}
