import { createPermissionTool, memoryStore } from "hubkeep";
import { describe, expect, it, onTestFinished, vi } from "vitest";
import { failure, outputOf, setUp, toolOf } from "../support/set-up.js";

const app = { org: "acme", repo: "app" };

describe("a read that was granted once", () => {
  const edit = (old) => ({
    branch: "main",
    message: "x",
    changes: [{ path: "a.txt", edits: [{ old, new: "" }] }],
  });

  async function granted(options = {}) {
    const repo = { files: { "a.txt": "one\nthe secret line\n" } };
    const world = setUp({ repo, policy: { reads: "on-request", writes: "allow" }, ...options });
    const { permissions } = await failure(world.github.files.read({ paths: ["a.txt"] }));
    await outputOf(createPermissionTool(world.github), { permission: permissions[0], reason: "To edit." });
    return world;
  }

  it.each([
    ["a write's error", edit("the secret lime"), false],
    ["a dry run", edit("one\n"), true],
  ])("is used up by %s that quotes the file", async (_case, input, dryRun) => {
    const tool = toolOf((await granted()).github, "commits.create", { dryRun });
    const results = [...(await Promise.all([tool.call(input), tool.call(input)])), await tool.call(input)];
    expect(results.filter(({ output }) => output.includes("the secret line"))).toHaveLength(1);
    expect(results.filter(({ error }) => error?.grantable)).toHaveLength(2);
  });

  it("outlasts the plan that an adapter makes before the call", async () => {
    const { tool, repo } = await granted();
    await tool("commits.create").plan(edit("one\n"));
    await outputOf(tool("commits.create"), edit("one\n"));
    expect(repo.read("a.txt")).toBe("the secret line\n");
  });

  it("is not used twice because the store was slower than its lock", async () => {
    vi.useFakeTimers({ toFake: ["Date"] });
    onTestFinished(() => vi.useRealTimers());
    const inner = memoryStore();
    let isLocked = false;
    let meanwhile: (() => Promise<unknown>) | undefined;
    const store = {
      set: inner.set.bind(inner),
      delete: inner.delete.bind(inner),
      async claim(...args) {
        isLocked = meanwhile !== undefined;
        return inner.claim(...args);
      },
      async get(key) {
        const value = await inner.get(key);
        const during = isLocked && meanwhile;
        if (during) meanwhile = undefined;
        if (during) await during();
        return value;
      },
    };
    const { github, connect } = await granted({ store, conversationId: "ours" });
    const read = (client) => toolOf(client, "files.read").call({ paths: ["a.txt"] });
    const results = [];
    meanwhile = async () => {
      vi.setSystemTime(Date.now() + 60_000);
      results.push(await read(connect()));
    };
    results.push(await read(github));
    expect(results.map(({ success }) => success)).toEqual([true, false]);
  });
});

describe("a write to a pull request that may not be read", () => {
  function hidden(policy, options = {}) {
    const world = setUp({
      policy: { deny: [{ action: "gh.read", ...app, pr: "1" }], ...policy },
      ...options,
    });
    world.repo.addBranch("secret-base");
    const pull = world.repo.addPull({ head: "secret-head", base: "secret-base" });
    world.repo.addCheck({ ref: pull.headSha, name: "test", conclusion: "failure" });
    return { ...world, pull };
  }

  it.each(["pulls.merge", "pulls.updateBranch"])(
    "shows a model nothing of it in a dry run of %s",
    async (name) => {
      const { github, pull } = hidden({ writes: "allow" });
      const input = { number: 1, expectedHead: pull.headSha };
      const output = await outputOf(toolOf(github, name, { dryRun: true }), input);
      expect(output).toContain("decision: allow");
      expect(output).not.toMatch(/secret|failing/);
    },
  );

  it("still shows the person who decides where a merge goes", async () => {
    const { github, asked } = hidden({});
    await github.pulls.merge({ number: 1 });
    expect(asked[0].summary).toContain("secret-base");
  });

  it("does not look at it for a dry run that is denied too", async () => {
    const { github, sandbox } = hidden({ writes: "deny" });
    expect((await failure(github.plan.pulls.merge({ number: 1 }))).code).toBe("permission_denied");
    expect(sandbox.requests).toEqual([]);
  });

  it.each([
    ["with nobody to ask", { writes: "ask" }, false],
    ["in a dry run that lacks the permission", { writes: "on-request" }, true],
  ])("does not tell its head %s", async (_case, policy, dryRun) => {
    const { github, pull } = hidden(policy, { approve: undefined });
    const result = await toolOf(github, "pulls.merge", { dryRun }).call({
      number: 1,
      expectedHead: "0000000",
    });
    expect(result.output).not.toContain(pull.headSha.slice(0, 7));
    expect(result.output).toContain("the reason is withheld");
  });
});
