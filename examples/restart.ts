// A pause that outlives its process, as on a serverless host. `start` and `resume` share nothing but Redis and
// the `Chat`, which is JSON for you to keep wherever you keep conversations.
import { generateText, type LanguageModel, type ModelMessage, stepCountIs } from "ai";
import { createGitHub, createTools, type Plan } from "hubkeep";
import { pendingPlan, toAiSdk } from "hubkeep/ai-sdk";
import { type NodeRedisClient, redisStore } from "hubkeep/redis";

export interface Chat {
  id: string;
  messages: ModelMessage[];
  /** What a person must answer before the agent goes on. */
  questions: { approvalId: string; plan?: Plan }[];
}

async function advance(
  model: LanguageModel,
  redis: NodeRedisClient,
  id: string,
  messages: ModelMessage[],
): Promise<Chat> {
  const github = createGitHub({ defaultRepo: "acme/app", store: redisStore(redis), conversationId: id });
  const tools = toAiSdk(createTools(github, { preset: "review" }));
  const result = await generateText({ model, tools, messages, stopWhen: stepCountIs(20) });

  const questions: Chat["questions"] = [];
  for (const part of result.content) {
    if (part.type !== "tool-approval-request") continue;
    const plan = await pendingPlan(tools, part.toolCall);
    questions.push({ approvalId: part.approvalId, plan });
  }
  return { id, messages: [...messages, ...result.response.messages], questions };
}

export function start(
  model: LanguageModel,
  redis: NodeRedisClient,
  id: string,
  prompt: string,
): Promise<Chat> {
  return advance(model, redis, id, [{ role: "user", content: prompt }]);
}

/** Any process may call this, and more than one may: each approved write is sent once. */
export function resume(
  model: LanguageModel,
  redis: NodeRedisClient,
  chat: Chat,
  approvedIds: string[],
): Promise<Chat> {
  const content = chat.questions.map(({ approvalId }) => ({
    type: "tool-approval-response" as const,
    approvalId,
    approved: approvedIds.includes(approvalId),
  }));
  return advance(model, redis, chat.id, [...chat.messages, { role: "tool", content }]);
}
