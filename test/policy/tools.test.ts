import { createTools } from "hubkeep";
import { createActionTool, createReviewTools } from "hubkeep/toolsets";
import { describe, expect, it } from "vitest";
import { setUp } from "../support/set-up.js";

const APP = { org: "acme", repo: "app" };
const update = (target, ...only) => ({ action: "gh.update", ...APP, ...target, only });
const codeOf = async (call) => (await call).error?.code ?? "sent";

function world(policy) {
  const made = setUp({ policy, approve: undefined });
  made.repo.addPull({ changes: { "deploy/a.txt": "a\n" }, author: made.sandbox.login });
  made.repo.addPull({ changes: { "b.txt": "b\n" } });
  made.repo.addIssue();
  const tool = createActionTool(made.github);
  return { ...made, act: (action, input) => codeOf(tool.call({ action, ...input })) };
}

describe("a tool whose every call `only` rules out", () => {
  const names = (policy) => createTools(setUp({ policy }).github).map(({ name }) => name);

  it("is left out under an allow", () => {
    const listed = names({ allow: [update({ pr: "1" }, "comment")], writes: "deny" });
    expect(listed).toEqual(
      expect.arrayContaining(["github_pulls_comment", "github_reviews_reply", "github_reviews_submit"]),
    );
    expect(listed).not.toContain("github_pulls_update");
    expect(listed).not.toContain("github_reviews_resolve");
  });

  it("is left out where it takes an issue or a pull request alike", () => {
    const allowing = (kind) => names({ allow: [update({ issue: "*" }, kind)], writes: "deny" });
    expect(allowing("comment")).toContain("github_comments_react");
    expect(allowing("label")).not.toContain("github_comments_react");
  });

  it("is left out under a deny of every item, and not of one", () => {
    const listed = names({
      repos: ["acme/app"],
      deny: [update({ issue: "*" }, "comment"), update({ pr: "1" }, "comment")],
    });
    expect(listed).not.toContain("github_issues_comment");
    expect(listed).toEqual(expect.arrayContaining(["github_issues_update", "github_pulls_comment"]));
  });
});

describe("the toolsets", () => {
  it("obey `only`", async () => {
    const release = { action: "gh.create", ...APP, release: "v*", only: ["draft"] };
    const allow = [update({ issue: "*" }, "label"), update({ pr: "1" }, "comment"), release];
    const { act, github } = world({ allow, writes: "deny" });
    const review = createReviewTools(github).find(({ name }) => name === "github_review");
    const sent = [
      await act("update_issue", { issue_number: 3, labels: "bug" }),
      await act("comment_issue", { issue_number: 1, body: "Hi" }),
      await act("create_release", { tag_name: "v1", draft: true }),
      await codeOf(review.call({ pr: 1, event: "COMMENT", body: "Hi" })),
    ];
    const refused = [
      await act("update_issue", { issue_number: 3, labels: "bug", state: "closed" }),
      await act("comment_issue", { issue_number: 3, body: "Hi" }),
      await act("create_release", { tag_name: "v2" }),
      await codeOf(review.call({ pr: 1, event: "APPROVE" })),
    ];
    expect([sent, refused]).toEqual([Array(4).fill("sent"), Array(4).fill("permission_denied")]);
  });

  it('obey "own" and protected paths', async () => {
    const policy = { allow: [{ action: "gh.merge", ...APP, pr: "own" }], writes: "deny" };
    const merge = (more, pull_number) => world({ ...policy, ...more }).act("merge_pr", { pull_number });
    expect([await merge({}, 1), await merge({}, 2), await merge({ protectedPaths: ["deploy"] }, 1)]).toEqual([
      "sent",
      "permission_denied",
      "blocked",
    ]);
  });

  it("obey an exclusion and a rule", async () => {
    const rule = ({ operation }) => (operation === "issues.create" ? "deny" : undefined);
    const { act, sandbox } = world({ repos: ["acme/*", "!acme/vault"], writes: "allow", rule });
    expect(await act("list_issues", { owner: "acme", repo: "vault" })).toBe("permission_denied");
    expect(sandbox.requests).toEqual([]);
    expect(await act("create_issue", { title: "New" })).toBe("permission_denied");
    expect(await act("comment_issue", { issue_number: 3, body: "Hi" })).toBe("sent");
  });
});

it("asks before one owner's private content can reach another's private repository", async () => {
  const { github, sandbox } = setUp({
    repo: { private: true },
    policy: { writes: "allow" },
    approve: undefined,
  });
  for (const name of ["acme/notes", "mallory/drop"]) sandbox.addRepo(name, { private: true });
  await github.files.read({ paths: ["README.md"] });
  await github.issues.create({ repo: "acme/notes", title: "Notes" });
  await expect(github.issues.create({ repo: "mallory/drop", title: "Notes" })).rejects.toMatchObject({
    code: "blocked",
    message: expect.stringContaining("another owner"),
  });
});
