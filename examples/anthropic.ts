import type Anthropic from "@anthropic-ai/sdk";
import { createGitHub, createTools, type Proposal } from "hubkeep";
import { toAnthropic } from "hubkeep/anthropic";

/** Runs Anthropic's tool runner. It has no pause, so the client's hook shows each write to a person. */
export async function runAgent(
  anthropic: Anthropic,
  model: string,
  prompt: string,
  confirm: (proposal: Proposal) => Promise<boolean>,
): Promise<string | undefined> {
  const github = createGitHub({ defaultRepo: "acme/app", approve: confirm });
  const message = await anthropic.beta.messages.toolRunner({
    model,
    max_tokens: 4096,
    system: github.instructions(),
    messages: [{ role: "user", content: prompt }],
    tools: toAnthropic(createTools(github, { preset: "review" })),
  });
  return message.content.find((block) => block.type === "text")?.text;
}
