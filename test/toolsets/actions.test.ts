import { describe, expect, it } from "vitest";
import { outputOf } from "../support/set-up.js";
import { refusalOf, refuseEverything, seed, setUpToolsets } from "./support.js";

const app = { owner: "acme", repo: "app" };
const URL = "https://github.com/acme/app";

const CASES = [
  { action: "list_issues", required: app, shows: ["| #1 | Crash on start | open | bug, p1 |"] },
  { action: "get_issue", required: { ...app, issue_number: 1 }, shows: ["Crash on start", "It crashes."] },
  {
    action: "create_issue",
    required: { ...app, title: "New" },
    optional: { body: "Text", labels: "bug, help wanted" },
    shows: [`${URL}/issues/3`],
    after: ({ repo }) =>
      expect(repo.issue(3)).toMatchObject({ title: "New", body: "Text", labels: ["bug", "help wanted"] }),
  },
  {
    action: "update_issue",
    required: { ...app, issue_number: 1 },
    optional: { title: "Renamed", state: "closed", labels: "bug,docs" },
    shows: [`${URL}/issues/1`],
    after: ({ issue }) =>
      expect(issue).toMatchObject({ title: "Renamed", state: "closed", labels: ["bug", "docs"] }),
  },
  {
    action: "comment_issue",
    required: { ...app, issue_number: 1, body: "On it." },
    shows: [`${URL}/issues/1#issuecomment-`],
    after: ({ issue }) => expect(issue.comments).toMatchObject([{ body: "On it." }]),
  },
  { action: "list_prs", required: app, optional: { state: "all" }, shows: ["| #2 | Fix the crash | open |"] },
  { action: "get_pr", required: { ...app, pull_number: 2 }, shows: ["Mends it.", "1 file +1 -1"] },
  {
    action: "create_pr",
    required: { ...app, title: "Topic", head: "topic", base: "main" },
    optional: { draft: true },
    shows: [`${URL}/pull/3`],
    after: ({ repo }) => expect(repo.pulls.at(-1)).toMatchObject({ title: "Topic", draft: true }),
  },
  {
    action: "review_pr",
    required: { ...app, pull_number: 2, event: "APPROVE" },
    shows: [`${URL}/pull/2#pullrequestreview-`],
    after: ({ pull }) => expect(pull.reviews).toMatchObject([{ state: "APPROVED" }]),
  },
  {
    action: "merge_pr",
    required: { ...app, pull_number: 2 },
    optional: { merge_method: "squash" },
    shows: [`${URL}/pull/2`],
    after: ({ sandbox, pull }) =>
      expect(sandbox.writes).toMatchObject([{ body: { merge_method: "squash", sha: pull.headSha } }]),
  },
  { action: "list_repos", required: {}, optional: { owner: "acme" }, shows: ["| acme/app |"] },
  { action: "get_repo", required: app, shows: ["12 stars", "0 forks", "agents"] },
  { action: "list_releases", required: app, shows: ["| v1 | First |"] },
  {
    action: "create_release",
    required: { ...app, tag_name: "v2" },
    optional: { title: "Second", target_commitish: "topic" },
    shows: [`${URL}/releases/tag/v2`],
    after: ({ repo }) => expect(repo.sha("v2")).toBe(repo.sha("topic")),
  },
  {
    action: "search_issues",
    required: { query: "crash" },
    shows: [/^2 /, "Crash on start", "Fix the crash"],
  },
  { action: "search_code", required: { query: "two" }, shows: [/^1 /, "src/a.ts"] },
  { action: "search_repos", required: { query: "app" }, shows: [/^1 /, "| acme/app |"] },
];

function setUpAction(maxOutputChars?: number) {
  const repo = { stars: 12, topics: ["agents"] };
  const context = setUpToolsets({ defaultRepo: undefined, maxOutputChars, repo });
  return { ...context, ...seed(context.repo), tool: context.tools.github };
}

it("has a case for each action", () => {
  expect(CASES.map(({ action }) => action)).toEqual(setUpAction().tool.inputSchema.properties.action.enum);
});

describe.each(CASES)("$action", ({ action, required, optional, shows, after }) => {
  const input = { action, ...required, ...optional };

  it("gives its result, and asks if it writes", async () => {
    const context = setUpAction();
    const plan = await context.tool.plan(input);
    expect(plan.decision).toBe(after ? "ask" : "allow");
    expect(context.sandbox.writes).toEqual([]);

    const output = await outputOf(context.tool, input);
    for (const part of shows) expect(output).toMatch(part);
    expect(context.asked.map(({ digest }) => digest)).toEqual(after ? [plan.digest] : []);
    after?.(context);
  });

  it("names each missing parameter, and all of them in one error", async () => {
    const { tool, sandbox } = setUpAction();
    const named = async (given) =>
      [...(await refusalOf(tool, given)).matchAll(/(\w+): is required/g)].map(([, key]) => key).sort();
    for (const key of ["action", ...Object.keys(required)]) {
      expect(await named({ ...input, [key]: undefined })).toEqual([key]);
    }
    if (action !== "list_repos") {
      expect(await named({ action, ...optional })).toEqual(Object.keys(required).sort());
    }
    expect(sandbox.requests).toEqual([]);
  });

  it("reports an API error within the cap", async () => {
    const { tool, sandbox } = setUpAction(500);
    refuseEverything(sandbox);
    const output = await refusalOf(tool, input, "forbidden");
    expect(output).toContain("Blocked by the organization");
    expect(output.length).toBeLessThanOrEqual(500);
  });
});
