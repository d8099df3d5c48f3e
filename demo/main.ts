import { generateText, stepCountIs } from "ai";
import { type ApproveHook, createGitHub, createTools, type Tool } from "hubkeep";
import { toAiSdk } from "hubkeep/ai-sdk";
import { terminalApproval } from "hubkeep/node";
import { samplePull } from "./sample-pull.js";
import { scriptedModel, type Turn } from "./scripted-model.js";

const heading = (text: string) => console.log(`\n── ${text} ${"─".repeat(Math.max(3, 76 - text.length))}`);

/** Prints each call and what the model gets back. A failure that was not the person's choice fails the demo. */
function narrated(tool: Tool): Tool {
  return {
    ...tool,
    async call(input, options) {
      const result = await tool.call(input, options);
      heading(tool.name);
      console.log(result.output);
      if (!result.success && result.error.code !== "approval_rejected") process.exitCode = 1;
      return result;
    },
  };
}

async function play(tools: Tool[], turns: Turn[]) {
  const { text } = await generateText({
    model: scriptedModel(turns),
    tools: toAiSdk(tools.map(narrated)),
    prompt: "Review the pull request.",
    stopWhen: stepCountIs(turns.length),
  });
  heading("The agent's last words");
  console.log(text);
}

const readPull =
  (url: string): Turn =>
  () => [
    ["github_pulls_get", { number: url }],
    ["github_pulls_diff", { number: url }],
  ];

const answerForYou: ApproveHook = ({ preview }) => {
  console.log(`${preview}\n\nThere is no terminal to ask at, so the demo answered yes for you.`);
  return "allowed-once";
};

async function reviewInSandbox() {
  console.log("GitHub is a local sandbox: no token is used and nothing leaves this process.");
  const { sandbox, pull, url } = samplePull();
  const ask = process.stdin.isTTY ? terminalApproval({ output: process.stdout }) : answerForYou;
  const github = createGitHub({
    token: sandbox.token,
    fetch: sandbox.fetch,
    policy: { repos: ["acme/*"] },
    approve(request) {
      heading("Your approval");
      return ask(request);
    },
  });
  const comment = {
    path: "src/retry.ts",
    quote: "sleep(2 ** attempt * 100);",
    body: "`sleep` returns a promise, so this does not wait.\n```suggestion\n      await sleep(2 ** attempt * 100);\n```",
  };
  await play(createTools(github, { preset: "review" }), [
    readPull(url),
    () => [["github_files_read", { pr: url, paths: ["src/sleep.ts"] }]],
    () => [
      [
        "github_reviews_submit",
        { number: url, event: "REQUEST_CHANGES", body: "The back-off never waits.", comments: [comment] },
      ],
    ],
    (outputs) => (outputs.at(-1).startsWith("Error") ? "I posted nothing." : "I asked for one change."),
  ]);

  heading("What the sandbox stored");
  for (const { state, body, threads } of pull.reviews) {
    console.log(`${state}: ${body}`);
    for (const { path, line, comments } of threads) console.log(`${path}:${line}\n${comments[0].body}`);
  }
  console.log(
    `\n${pull.reviews.length} review, ${sandbox.requests.filter(({ counted }) => counted).length} requests of quota.`,
  );
}

/** The first added line of a diff, as a model would find it. */
function firstAddition(diff: string) {
  for (const file of diff.split("\n## ").slice(1)) {
    const path = /^(.+?) (?:\(was .+\) )?(?:[a-z]+ )?\+\d+ -\d+/.exec(file)?.[1];
    const line = Number(/^(\d+)\+/m.exec(file)?.[1]);
    if (path && line) return { path, line };
  }
  return undefined;
}

async function dryRunOn(url: string) {
  console.log(`Reading ${url}. The review is a dry run, so nothing will be posted.`);
  const github = createGitHub();
  const submit = (comments: object[]): ReturnType<Turn> => [
    ["github_reviews_submit", { number: url, event: "COMMENT", body: "A sample review.", comments }],
  ];
  await play(createTools(github, { preset: "review", dryRun: true }), [
    readPull(url),
    ([pull, diff]) => {
      const { path, line = 1 } = firstAddition(diff) ?? {};
      if (pull.startsWith("Error")) return "I could not read the pull request.";
      if (!path) return [["github_files_tree", { pr: url }]];
      return [
        [
          "github_files_read",
          { pr: url, paths: [path], startLine: Math.max(1, line - 10), endLine: line + 10 },
        ],
      ];
    },
    ([, diff]) =>
      submit([firstAddition(diff)].filter(Boolean).map((place) => ({ ...place, body: "A sample comment." }))),
    () => "That was a dry run: nothing was posted.",
  ]);
}

console.log("This is a real AI SDK loop, but its model is scripted: no model API is called.");
const [url] = process.argv.slice(2);
await (url ? dryRunOn(url) : reviewInSandbox());
