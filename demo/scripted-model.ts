import { MockLanguageModelV3 } from "ai/test";

/** One turn: given the tool outputs so far, the calls to make, or the closing words. */
export type Turn = (outputs: string[]) => [tool: string, input: object][] | string;

const NO_USAGE = { inputTokens: {}, outputTokens: {} };

/** A model for the AI SDK that plays its turns in order. It calls no model API. */
export function scriptedModel(turns: Turn[]) {
  let played = 0;
  return new MockLanguageModelV3({
    async doGenerate({ prompt }) {
      const outputs = prompt
        .filter(({ role }) => role === "tool")
        .flatMap(({ content }) => content.map(({ output }) => output.value));
      const turn = turns[played++](outputs);
      const isLast = typeof turn === "string";
      const content = isLast
        ? [{ type: "text", text: turn }]
        : turn.map(([toolName, input], index) => ({
            type: "tool-call",
            toolCallId: `call-${played}-${index}`,
            toolName,
            input: JSON.stringify(input),
          }));
      return {
        content,
        finishReason: { unified: isLast ? "stop" : "tool-calls" },
        usage: NO_USAGE,
        warnings: [],
      };
    },
  });
}
