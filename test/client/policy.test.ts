import { createTools, memoryStore } from "hubkeep";
import { describe, expect, it } from "vitest";
import { failure, outputOf, setUp, toolOf } from "../support/set-up.js";

const on = (action, resource = {}, repo = "app") => ({ action, org: "acme", repo, ...resource });
const COMMENT = 'gh.update({"org": "acme", "repo": "app", "issue": "1"})';

function withIssues(options = {}) {
  const world = setUp(options);
  const issue = world.repo.addIssue({ title: "Open to all" });
  world.repo.addIssue({ title: "Embargoed" });
  const comment = (github = world.github, number = 1) => github.issues.comment({ number, body: "Noted." });
  return { ...world, issue, comment };
}

describe("the policy", () => {
  const push = (branch) => on("git.update", { branch });
  it.each([
    ["reads run by default", {}, on("gh.read", { pr: "7" }), "allow"],
    ["writes ask by default", {}, push("main"), "ask"],
    ["the fence beats allow", { repos: ["acme/web"], allow: [push("*")] }, push("main"), "deny"],
    ["an empty fence holds nothing", { repos: [] }, on("gh.read"), "deny"],
    ["a fence takes a prefix", { repos: ["ACME/ap*"] }, on("gh.read"), "allow"],
    ["a fence must hold a whole owner", { repos: ["acme/app"] }, on("gh.read", {}, "*"), "deny"],
    ["deny beats allow", { deny: [push("main")], allow: [push("*")] }, push("refs/heads/main"), "deny"],
    [
      "deny applies where it overlaps",
      { deny: [push("agent/keep")], writes: "allow" },
      push("agent/*"),
      "deny",
    ],
    ["allow beats the mode", { allow: [push("agent/*")], writes: "deny" }, push("agent/fix"), "allow"],
    ["allow must contain the need", { allow: [push("agent/fix")] }, push("agent/*"), "ask"],
    ["a prefix is not a name", { allow: [push("agent/*")] }, push("agent"), "ask"],
    ["branches keep their case", { allow: [push("main")] }, push("Main"), "ask"],
    [
      "update is not approve",
      { allow: [on("gh.update", { pr: "*" })] },
      on("gh.approve", { pr: "7" }),
      "ask",
    ],
    [
      "update is not read",
      { allow: [on("gh.update", { pr: "*" })], reads: "deny" },
      on("gh.read", { pr: "7" }),
      "deny",
    ],
    [
      "an issue is not a pull request",
      { allow: [on("gh.update", { issue: "*" })] },
      on("gh.update", { pr: "7" }),
      "ask",
    ],
    [
      "metadata is not issues",
      { allow: [on("gh.read")], reads: "deny" },
      on("gh.read", { issue: "7" }),
      "deny",
    ],
    [
      "issues are not metadata",
      { allow: [on("gh.read", { issue: "*" })], reads: "deny" },
      on("gh.read"),
      "deny",
    ],
  ])("%s", async (_case, policy, permission, decision) => {
    expect(await setUp({ policy }).github.permissions.check(permission)).toBe(decision);
  });

  it("sends no request outside the fence, not even for a dry run", async () => {
    const { github, sandbox, comment, asked } = withIssues({ policy: { repos: ["acme/web"] } });
    expect(await failure(comment())).toMatchObject({
      code: "permission_denied",
      permissions: [COMMENT],
      grantable: false,
    });
    await failure(github.plan.issues.comment({ number: 1, body: "Noted." }));
    await failure(github.issues.get({ number: 1 }));
    expect([sandbox.requests, asked]).toEqual([[], []]);
  });

  it("lets a list run and leaves out what is denied", async () => {
    const { github } = withIssues({ policy: { deny: [on("gh.read", { issue: "2" })] } });
    expect((await github.issues.list()).items.map(({ title }) => title)).toEqual(["Open to all"]);
  });

  it("follows a renamed repository for a read only inside the fence, and never for a write", async () => {
    const { github, connect, repo, sandbox, comment } = withIssues();
    repo.rename("acme/web");
    expect(await outputOf(toolOf(github, "issues.get"), { number: 1 })).toMatch(
      /moved to acme\/web[\s\S]*Open to all/,
    );
    const fenced = connect({ policy: { repos: ["acme/app"] } });
    expect((await failure(fenced.issues.get({ number: 1 }))).code).toBe("permission_denied");
    expect(await failure(comment())).toMatchObject({
      code: "moved",
      message: expect.stringContaining("acme/web"),
    });
    expect(sandbox.writes).toEqual([]);
  });
});

describe("github.permissions", () => {
  it("grants, lists and revokes", async () => {
    const { github, comment } = withIssues({ policy: { writes: "deny" } });
    await github.permissions.grant(on("gh.update", { issue: "1" }));
    await comment();
    expect(await github.permissions.list()).toEqual([COMMENT]);
    await github.permissions.revoke(on("gh.update", { issue: "*" }));
    expect((await failure(comment())).code).toBe("permission_denied");
  });

  it("cannot grant past the fence or a deny", async () => {
    const { github, comment } = withIssues({ policy: { repos: ["acme/app"], deny: [COMMENT] } });
    await failure(github.permissions.grant(on("gh.read", {}, "vault")));
    await failure(github.permissions.grant(COMMENT));
    await github.permissions.grant(on("gh.update", { issue: "*" }));
    expect((await failure(comment())).code).toBe("permission_denied");
  });

  it("keeps a conversation's grants for its later clients, and from everyone else", async () => {
    const { connect } = withIssues({ store: memoryStore() });
    const permissions = [1, 2, 3].map((issue) => on("gh.update", { issue }));
    await Promise.all(permissions.map((one) => connect({ conversationId: "ours" }).permissions.grant(one)));
    expect(await connect({ conversationId: "ours" }).permissions.list()).toHaveLength(3);
    expect(await connect({ conversationId: "theirs" }).permissions.list()).toEqual([]);
    expect(await connect().permissions.list()).toEqual([]);
    expect(await connect({ conversationId: "ours", baseUrl: "git.acme.example" }).permissions.list()).toEqual(
      [],
    );
  });
});

describe('the "on-request" mode', () => {
  function onRequest(answer, options = {}) {
    const prompts = [];
    const approve = (request) => (prompts.push(request) ? answer : false);
    const world = withIssues({
      policy: { writes: "on-request", deny: [on("gh.update", { issue: "2" })] },
      approve,
      ...options,
    });
    const ask = (permission = COMMENT, github = world.github) =>
      createTools(github, { preset: "triage" })
        .find(({ name }) => name === "ask_custom_permission")
        .call({ permission, reason: "To answer the reporter." });
    return { ...world, prompts, ask };
  }

  it("fails naming the permission, prompts once, and then the retry works, once", async () => {
    const { comment, ask, prompts, issue } = onRequest("allowed-once");
    const error = await failure(comment());
    expect([error.grantable, error.permissions, prompts]).toEqual([true, [COMMENT], []]);
    expect(error.message).toContain(COMMENT);
    expect((await ask()).success).toBe(true);
    expect(prompts).toMatchObject([
      { permissions: [COMMENT], warnings: [], preview: expect.stringContaining("the reporter") },
    ]);
    const retries = await Promise.allSettled([comment(), comment()]);
    expect([retries.map(({ status }) => status).sort(), issue.comments.length, prompts.length]).toEqual([
      ["fulfilled", "rejected"],
      1,
      1,
    ]);
  });

  it("works across the clients of one conversation", async () => {
    const { comment, ask, connect, issue } = onRequest("allowed-always", {
      store: memoryStore(),
      conversationId: "ours",
    });
    await failure(comment(connect()));
    await ask(COMMENT, connect());
    await comment(connect());
    await comment(connect());
    expect(issue.comments).toHaveLength(2);
  });

  it("grants a list of which one item is denied", async () => {
    const { github, ask } = onRequest(true, {
      policy: { reads: "on-request", deny: [on("gh.read", { issue: "2" })] },
    });
    await ask((await failure(github.issues.list())).permissions[0]);
    expect((await github.issues.list()).items.map(({ number }) => number)).toEqual([1]);
  });

  it("warns when the request is wider than the need", async () => {
    const { comment, ask, prompts } = onRequest(true, { policy: { writes: "on-request" } });
    await failure(comment());
    await ask('gh.update({"org": "acme", "repo": "*", "issue": "*"})');
    expect(prompts[0].warnings).toEqual([expect.stringContaining("wider")]);
  });

  it("never prompts for what no call lacked, or what is held, unsupported or denied", async () => {
    const { comment, ask, prompts, github } = onRequest(true);
    expect((await ask()).output).toContain("no call has lacked it");
    await failure(comment(github, 2));
    expect((await ask(COMMENT.replace('"1"', '"2"'))).error.code).toBe("permission_denied");
    expect((await ask('gh.delete({"org": "acme", "repo": "app"})')).error.code).toBe("unsupported");
    expect((await ask(COMMENT.replace("update", "read"))).output).toContain("already hold");
    expect(prompts).toEqual([]);
  });

  it("does not ask again after a rejection, in the same words or wider ones", async () => {
    const { comment, ask, prompts, sandbox } = onRequest("rejected");
    for (const permission of [COMMENT, COMMENT, COMMENT.replace('"app"', '"*"')]) {
      await failure(comment());
      expect((await ask(permission)).error.code).toBe("approval_rejected");
    }
    expect([prompts.length, sandbox.writes]).toEqual([1, []]);
  });

  it("is explained to the model", () => {
    const { github } = onRequest(true);
    expect(github.instructions()).toMatch(/Never permitted: gh\.update[\s\S]*ask_custom_permission/);
    expect(github.instructions()).not.toContain("-R");
    expect(github.instructions({ commands: true })).toMatch(/-R.*HTTPS.*curl/);
    expect(setUp().github.instructions()).not.toContain("ask_custom_permission");
  });
});
