import type { BaseChatModel } from "@langchain/core/language_models/chat_models";
import { Command, MemorySaver } from "@langchain/langgraph";
import { createGitHub, createTools, type Proposal } from "hubkeep";
import { type GitHubInterrupt, toLangChain } from "hubkeep/langchain";
import { createAgent } from "langchain";

/** Runs a LangChain agent, and shows each write to a person first. */
export async function runAgent(
  model: BaseChatModel,
  prompt: string,
  confirm: (proposal: Proposal) => Promise<boolean>,
): Promise<string | undefined> {
  const github = createGitHub({ defaultRepo: "acme/app" });
  const tools = toLangChain(createTools(github, { preset: "review" }));
  const agent = createAgent({ model, tools, checkpointer: new MemorySaver() });
  const config = { configurable: { thread_id: crypto.randomUUID() } };

  let result = await agent.invoke({ messages: [{ role: "user", content: prompt }] }, config);
  while (result.__interrupt__?.length) {
    const resume: Record<string, boolean> = {};
    for (const { id, value } of result.__interrupt__) {
      if (id) resume[id] = await confirm(value as GitHubInterrupt);
    }
    result = await agent.invoke(new Command({ resume }), config);
  }
  return result.messages.at(-1)?.text;
}
