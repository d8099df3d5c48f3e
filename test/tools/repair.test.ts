import { describe, expect, it } from "vitest";
import { outputOf, setUp } from "../support/set-up.js";

function world(options = {}) {
  const made = setUp({ repo: { files: { "src/a.ts": "one\n", "empty-me.txt": "text\n" } }, ...options });
  const issue = made.repo.addIssue({
    title: "Crash",
    body: "It crashes.",
    labels: ["bug"],
    assignees: ["octo-agent"],
  });
  made.repo.addPull({ changes: { "src/a.ts": "1\n" } });
  made.repo.addBranch("feat/ui");
  return { ...made, issue };
}

const URL = "https://github.com/acme/app";

describe("loose input gives the same result as clean input", () => {
  const cases = {
    "pulls.get": [
      { repo: "acme/app", number: 2 },
      { repo: "acme/app", number: "2" },
      { repo: " acme/app.git/ ", number: " #2 " },
      { number: "acme/app#2" },
      { number: `${URL}/pull/2/files#diff-1` },
      { number: "github.com/acme/app/pull/2" },
      { number: "https://api.github.com/repos/acme/app/pulls/2" },
      { repo: `${URL}/pull/2` },
      { url: `${URL}/pull/2`, repo: "", number: 0 },
      { repo: "git@github.com:acme/app.git", pr: 2 },
      { owner: "acme", repo: "app", pull_number: 2 },
      { owner: "acme", repo: "acme/app", number: 2, pull_number: "2", include: [], cursor: null },
      '{"repo": "acme/app", "number": 2}',
    ],
    "issues.list": [
      { repo: "acme/app", state: "open", labels: ["bug"] },
      { repo: "acme/app", state: "OPEN", labels: "bug", since: null, limit: 0, author: "", assignee: false },
      { repo: "acme/app", State: " Open", labels: '["bug", ""]', per_page: "30", assignee: "@octo-agent" },
    ],
    "files.read": [
      { repo: "acme/app", paths: ["src/a.ts"], ref: "feat/ui", startLine: 1 },
      { repo: "acme/app", path: "./src/a.ts", ref: "feat/ui ", start_line: "1", pr: 0 },
      { paths: `${URL}/blob/feat/ui/src/a.ts`, ref: "feat/ui", startLine: 1 },
    ],
  };

  describe.each(Object.entries(cases))("%s", (name, [clean, ...loose]) => {
    it.each(loose.map((input) => [input]))("%j", async (input) => {
      const tool = world({ defaultRepo: undefined }).tool(name);
      expect(await outputOf(tool, input)).toBe(await outputOf(tool, clean));
    });
  });

  it("inside nested objects too", async () => {
    const submit = world().tool("reviews.submit");
    const clean = {
      number: 2,
      event: "REQUEST_CHANGES",
      body: "No.",
      comments: [{ path: "src/a.ts", line: 1, side: "LEFT", body: "  x" }],
    };
    const comments =
      '{"path": "/src/a.ts", "line": "1", "start_line": 0, "side": "left", "quote": null, "body": "  x"}';
    const loose = { ...clean, event: "request changes", expected_head: "", comments };
    expect((await submit.plan(loose)).digest).toBe((await submit.plan(clean)).digest);
  });
});

describe("ambiguous input gets one error that names the cause", () => {
  it.each([
    ["pulls.get", { repo: "acme/other", number: `${URL}/pull/2` }, "given as both"],
    ["pulls.get", { number: 2, pull_number: 3 }, "given twice"],
    ["pulls.get", { owner: "other", repo: "acme/app", number: 2 }, "not the owner"],
    ["pulls.get", { number: "https://github.com.example.test/acme/app/pull/2" }, "is not on github.com"],
    ["pulls.get", { number: "2.5" }, "number: must be"],
    ["pulls.get", { number: "" }, "number: is required"],
    ["pulls.get", { number: 2, owner: "acme" }, '"owner"'],
    ["pulls.get", JSON.parse('{"number": 2, "__proto__": {"repo": "acme/other"}}'), '"__proto__"'],
    ["files.read", { paths: `${URL}/blob/feat/ui/src/a.ts` }, "give its parts separately"],
    ["issues.update", { number: 1, addLabels: "bug, p1" }, "one label or several"],
    ["issues.update", { number: 1, title: "New", labels: [] }, "addLabels"],
  ])("%s %j", async (name, input, cause) => {
    const { tool, sandbox } = world();
    expect(await tool(name).call(input)).toMatchObject({
      error: { code: "invalid_input" },
      output: expect.stringContaining(cause),
    });
    expect(sandbox.requests).toEqual([]);
  });

  it("names what repair and validation found together", async () => {
    const { output } = await world()
      .tool("pulls.get")
      .call({ number: 2, pr: 3, include: ["diff"], colour: 1 });
    expect(output).toMatch(/given twice[\s\S]*include\[0\][\s\S]*"colour"/);
  });

  it("checks the policy on the repository that a URL names", async () => {
    const { tool } = world({ policy: { repos: ["acme/app"] } });
    expect((await tool("pulls.get").call({ number: "acme/vault#1" })).error.code).toBe("permission_denied");
  });
});

describe("padding", () => {
  it("never erases anything", async () => {
    const { tool, issue } = world();
    const padded = {
      body: " ",
      state: null,
      reason: "",
      milestone: 0,
      addLabels: [],
      removeLabels: [""],
      removeAssignees: "[]",
    };
    await outputOf(tool("issues.update"), { number: 1, title: "New", ...padded });
    expect(issue).toMatchObject({
      title: "New",
      body: "It crashes.",
      labels: ["bug"],
      assignees: ["octo-agent"],
    });
  });

  it("is data to the typed client", async () => {
    const { github, issue } = world();
    await github.issues.update({ number: 1, body: "" });
    expect(issue.body ?? "").toBe("");
  });

  it("makes an empty file only when empty content is a change's one instruction", async () => {
    const { tool, repo } = world();
    const changes = [
      { path: "src/a.ts", edits: [{ old: "one", new: "" }], content: "", delete: false },
      { path: "empty-me.txt", content: "" },
    ];
    await outputOf(tool("commits.create"), { branch: "feat/ui", message: "Trim", changes, from: "" });
    expect([repo.read("src/a.ts", "feat/ui"), repo.read("empty-me.txt", "feat/ui")]).toEqual(["\n", ""]);
  });
});
