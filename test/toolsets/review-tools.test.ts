import { describe, expect, it } from "vitest";
import { outputOf } from "../support/set-up.js";
import { refusalOf, refuseEverything, seed, setUpToolsets } from "./support.js";

const repo = "acme/app";
const comment = { path: "src/a.ts", start_line: 1, line: 2, side: "RIGHT", body: "Why?" };

const CASES = [
  { name: "github_status", required: {}, shows: ["as @octo-agent", /core: \d+ of 5000 left/] },
  { name: "github_read", required: { repo }, optional: { path: "src/a.ts" }, shows: ["1 one\n2 two"] },
  { name: "github_pr", required: { repo, pr: "2" }, shows: ["Mends it.", "src/a.ts", "Looks fine."] },
  {
    name: "github_diff",
    required: { repo, pr: 2 },
    shows: ["## src/a.ts +1 -1\n--- a/src/a.ts\n+++ b/src/a.ts\n@@ -1,2 +1,2 @@\n one\n-two\n+2"],
  },
  {
    name: "github_review",
    required: { repo, pr: 2, event: "COMMENT" },
    optional: { body: "One question.", comments: [comment] },
    shows: ["/pull/2#pullrequestreview-"],
    after: ({ sandbox }) => expect(sandbox.writes).toMatchObject([{ body: { comments: [comment] } }]),
  },
  {
    name: "github_pr_create",
    required: { repo, title: "Topic", head: "topic" },
    shows: ["/pull/3"],
    after: ({ sandbox }) =>
      expect(sandbox.writes).toMatchObject([{ body: { title: "Topic", base: "main" } }]),
  },
  {
    name: "github_issue_create",
    required: { repo, title: "New" },
    optional: { labels: ["bug"], assignees: ["octo-agent"], milestone: 1 },
    shows: ["/issues/3"],
    after: ({ sandbox }) =>
      expect(sandbox.writes).toMatchObject([
        { body: { labels: ["bug"], assignees: ["octo-agent"], milestone: 1 } },
      ]),
  },
];

function setUpReview(options = {}) {
  const context = setUpToolsets(options);
  context.repo.addMilestone("v1");
  return { ...context, ...seed(context.repo) };
}

it("has a case for each tool", () => {
  expect(["github", ...CASES.map(({ name }) => name)]).toEqual(Object.keys(setUpReview().tools));
});

describe.each(CASES)("$name", ({ name, required, optional, shows, after }) => {
  const input = { ...required, ...optional };

  it("gives its result, and asks if it writes", async () => {
    const context = setUpReview({ defaultRepo: undefined });
    const plan = await context.tools[name].plan(input);
    expect(plan.decision).toBe(after ? "ask" : "allow");
    expect(context.sandbox.writes).toEqual([]);

    const output = await outputOf(context.tools[name], input);
    for (const part of shows) expect(output).toMatch(part);
    expect(context.asked.map(({ digest }) => digest)).toEqual(after ? [plan.digest] : []);
    after?.(context);
  });

  it("names its missing parameters and an unknown one in one error", async () => {
    const { tools, sandbox } = setUpReview({ defaultRepo: undefined });
    const output = await refusalOf(tools[name], { ...optional, colour: "red" });
    const named = [...output.matchAll(/(\w+): is required/g)].map(([, key]) => key);
    expect(named.sort()).toEqual(Object.keys(required).sort());
    expect(output).toContain('unknown key "colour"');
    expect(sandbox.requests).toEqual([]);
  });

  it("reports an API error within the cap", async () => {
    const { tools, sandbox } = setUpReview({ maxOutputChars: 500 });
    refuseEverything(sandbox);
    const output = await refusalOf(tools[name], input, "forbidden");
    expect(output).toContain("Blocked by the organization");
    expect(output.length).toBeLessThanOrEqual(500);
  });
});

it.each([
  ["github_read", { ref: "main", pr: 2 }, "ref: give either ref or pr"],
  ["github_read", { path: "a", start_line: 5, end_line: 2 }, "end_line: is before start_line (5)"],
  ["github_read", { path: "../a" }, "input: path: must be a path"],
  ["github_read", { paths: ["a", "b"], recursive: true }, "recursive: goes with one folder"],
  ["github_read", { recursive: true, start_line: 9 }, "recursive: lists a tree"],
  ["github_pr", { pr: "seven" }, "input: pr: must be"],
  ["github_diff", { pr: 2, base: "main", head: "topic" }, "pr: give either pr, or base and head"],
  ["github_diff", { base: "main" }, "head: is required"],
  ["github_diff", { pr: 2, offset: -1 }, "offset: must be at least 0"],
  ["github_diff", { pr: 2, offset: 9999 }, "offset: is past the end"],
  ["github_diff", { pr: 2, offset: 5e9 }, "offset: is past the end"],
  ["github_diff", { base: "main", head: "topic", offset: 1e9 }, "offset: is past the end"],
  ["github_review", { pr: 2, event: "APPROVE", dry_run: "maybe" }, "dry_run: must be true or false"],
  [
    "github_review",
    { pr: 2, event: "APPROVE", comments: [{ ...comment, start_line: 3 }] },
    "start_line 3 is after",
  ],
  [
    "github_review",
    { pr: 2, event: "APPROVE", comments: [{ ...comment, start_line: -1 }] },
    "comments[0].start_line: ",
  ],
])("%s refuses %j in its own names", async (name, input, problem) => {
  const { tools, sandbox } = setUpReview();
  expect(await refusalOf(tools[name], input)).toContain(problem);
  expect(sandbox.writes).toEqual([]);
});

it("validates and previews a dry run, and neither asks nor posts", async () => {
  const { tools, sandbox, asked } = setUpReview();
  const input = { pr: 2, event: "COMMENT", body: "Summary", comments: [comment], dry_run: true };
  expect(await outputOf(tools.github_review, input)).toMatch(/^Dry run.*Summary.*Why\?/s);
  expect((await tools.github_review.plan(input)).decision).toBe("allow");
  const outside = { ...input, comments: [{ path: "src/a.ts", line: 40, body: "No" }] };
  expect(await refusalOf(tools.github_review, outside)).toContain("comments[0]");
  expect([asked, sandbox.writes]).toEqual([[], []]);
});

it("reads a directory, a tree, a range, and a fork's head", async () => {
  const { tools, repo } = setUpReview();
  const read = (input) => outputOf(tools.github_read, input);
  const fork = repo.addPull({ fork: "someone", changes: { "src/a.ts": "forked\n" } });
  expect(await read({})).toContain("README.md src/");
  expect(await read({ recursive: true, ref: "topic" })).toMatch(/topic\.txt\n\/src\/: a\.ts/);
  expect(await read({ glob: "*.ts" })).toBe("/src/: a.ts");
  expect(await read({ path: "src/a.ts", start_line: 2 })).toMatch(/\)\n2 two$/);
  expect(await read({ path: "src/a.ts", paths: ["README.md"], pr: `#${fork.number}` })).toMatch(
    /1 forked\n.*\n1 # App/,
  );
});

it("shows only the included sections of a pull request", async () => {
  const output = await outputOf(setUpReview().tools.github_pr, { pr: 2, include: "files" });
  expect(output.match(/^## .*/gm)).toEqual(["## files"]);
});
