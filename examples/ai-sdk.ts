import {
  generateText,
  type LanguageModel,
  type ModelMessage,
  stepCountIs,
  type ToolApprovalResponse,
} from "ai";
import { createGitHub, createTools, type Proposal } from "hubkeep";
import { pendingPlan, toAiSdk } from "hubkeep/ai-sdk";

/** Runs an AI SDK agent, and shows each write to a person first. */
export async function runAgent(
  model: LanguageModel,
  prompt: string,
  confirm: (proposal: Proposal) => Promise<boolean>,
): Promise<string> {
  const github = createGitHub({ defaultRepo: "acme/app" });
  const tools = toAiSdk(createTools(github, { preset: "review" }));
  const messages: ModelMessage[] = [{ role: "user", content: prompt }];

  for (;;) {
    const result = await generateText({ model, tools, messages, stopWhen: stepCountIs(20) });
    const answers: ToolApprovalResponse[] = [];
    for (const part of result.content) {
      if (part.type !== "tool-approval-request") continue;
      const plan = await pendingPlan(tools, part.toolCall);
      const approved = plan !== undefined && (await confirm(plan));
      answers.push({ type: "tool-approval-response", approvalId: part.approvalId, approved });
    }
    if (answers.length === 0) return result.text;
    messages.push(...result.response.messages, { role: "tool", content: answers });
  }
}
