import { createActionTool, createReviewTools } from "hubkeep/toolsets";
import { expect } from "vitest";
import { setUp } from "../support/set-up.js";

/** `setUp`, with both toolsets at one cap. `tools` holds them by name. */
export function setUpToolsets({ maxOutputChars = undefined, ...options } = {}) {
  const context = setUp(options);
  const all = [
    createActionTool(context.github, { maxOutputChars }),
    ...createReviewTools(context.github, { maxOutputChars }),
  ];
  return { ...context, tools: Object.fromEntries(all.map((tool) => [tool.name, tool])) };
}

/** Issue 1, pull request 2, the branch `topic` and the release `v1`. */
export function seed(repo) {
  repo.commit("main", { "src/a.ts": "one\ntwo\n" });
  repo.commit("topic", { "topic.txt": "topic\n" });
  repo.addRelease({ tag: "v1", name: "First" });
  const issue = repo.addIssue({ title: "Crash on start", body: "It crashes.", labels: ["bug", "p1"] });
  const pull = repo.addPull({
    title: "Fix the crash",
    body: "Mends it.",
    changes: { "src/a.ts": "one\n2\n" },
    comments: ["Looks fine."],
  });
  return { issue, pull };
}

/** The output of a tool call that must fail with this code. */
export async function refusalOf(tool, input, code = "invalid_input") {
  const result = await tool.call(input);
  expect(result.error?.code, result.output).toBe(code);
  expect(result.success).toBe(false);
  return result.output;
}

/** Makes GitHub refuse every request, in more words than the smallest cap holds. */
export function refuseEverything(sandbox) {
  const body = { message: `Blocked by the organization. ${"Ask an owner. ".repeat(100)}` };
  sandbox.inject(() => true, { status: 403, body }, { times: 100 });
}

/** A page without its notices, and with a fence that holds the rest of a cut line taken off. */
export function contentOf(page) {
  return page.replace(/\n\[clipped[^\n]*$/gm, "").replace(/^(`{3,})\n([\s\S]*?)\n\1$/m, "$2");
}
