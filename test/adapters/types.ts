// Compiled by `tsc`, never run: it holds the adapters' types to the majors that the examples do not use.
import { McpServer } from "@modelcontextprotocol/sdk/server/mcp.js";
import { createRequestStateCodec, McpServer as McpServerV2 } from "@modelcontextprotocol/server";
import { Agent } from "@openai/agents";
import { generateText, type LanguageModel, ToolLoopAgent } from "ai-7";
import type { Tool } from "hubkeep";
import { pendingPlan, toAiSdk } from "hubkeep/ai-sdk";
import { registerMcpTools } from "hubkeep/mcp";
import { toOpenAiAgents } from "hubkeep/openai-agents";

export async function useOtherMajors(model: LanguageModel, ours: Tool[]): Promise<unknown> {
  const tools = toAiSdk(ours);
  const { content } = await generateText({ model, tools, prompt: "" });
  for (const part of content)
    if (part.type === "tool-approval-request") await pendingPlan(tools, part.toolCall);

  const info = { name: "", version: "" };
  registerMcpTools(new McpServer(info), ours);
  registerMcpTools(new McpServerV2(info), ours, { mintState: createRequestStateCodec({ key: "" }).mint });
  return [
    new ToolLoopAgent({ model, tools }),
    new Agent<{ user: string }>({ name: "", tools: toOpenAiAgents(ours) }),
  ];
}
