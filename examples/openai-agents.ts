import { Agent, type Model, run } from "@openai/agents";
import { createGitHub, createTools, type Proposal } from "hubkeep";
import { pendingPlan, toOpenAiAgents } from "hubkeep/openai-agents";

/** Runs an OpenAI agent, and shows each write to a person first. */
export async function runAgent(
  model: Model | string,
  prompt: string,
  confirm: (proposal: Proposal) => Promise<boolean>,
): Promise<string | undefined> {
  const github = createGitHub({ defaultRepo: "acme/app" });
  const tools = toOpenAiAgents(createTools(github, { preset: "review" }), { dialect: "openai-strict" });
  const agent = new Agent({ name: "Reviewer", instructions: github.instructions(), model, tools });

  let result = await run(agent, prompt);
  while (result.interruptions.length > 0) {
    for (const interruption of result.interruptions) {
      const plan = await pendingPlan(tools, interruption);
      if (plan && (await confirm(plan))) result.state.approve(interruption);
      else result.state.reject(interruption);
    }
    result = await run(agent, result.state);
  }
  return result.finalOutput;
}
