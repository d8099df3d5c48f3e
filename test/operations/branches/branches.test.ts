import { describe, expect, it } from "vitest";
import { failure, outputOf, setUp } from "../../support/set-up.js";

const isWrite = (request) => request.write;

describe("branches.list", () => {
  it("shows heads and protection", async () => {
    const { tool, repo } = setUp();
    repo.protect("main");
    const sha = repo.addBranch("a|b").slice(0, 10);
    expect(await outputOf(tool("branches.list"))).toContain(
      `| a\\|b | ${sha} |\n| main | ${sha} protected |`,
    );
  });
});

describe("branches.create", () => {
  it("starts at the commit of the default branch that was shown", async () => {
    const { github, repo } = setUp({ approve: () => Boolean(repo.commit("main", { late: "x" })) });
    const shown = repo.sha("main");
    const made = await github.branches.create({ branch: "refs/heads/fix/#1" });
    expect(made).toEqual({
      name: "fix/#1",
      sha: shown,
      url: "https://github.com/acme/app/tree/fix/%231",
    });
    expect(repo.branch("fix/#1")).toBe(made.sha);
  });

  it("refuses a name in use, an unknown start and an empty repository before asking", async () => {
    const { github, sandbox, asked } = setUp();
    sandbox.addRepo("acme/blank", { empty: true });
    expect((await failure(github.branches.create({ branch: "main" }))).code).toBe("conflict");
    expect((await failure(github.branches.create({ branch: "x", from: "nope" }))).code).toBe("not_found");
    expect((await failure(github.branches.create({ repo: "acme/blank", branch: "x" }))).message).toContain(
      "is empty",
    );
    expect(asked).toEqual([]);
  });

  it("asks before a fork's workflows get a branch, and pins that commit", async () => {
    const { connect, repo } = setUp({ policy: { writes: "allow" } });
    const pull = repo.addPull({ fork: "someone", changes: { ".github/workflows/x.yml": "on: push\n" } });
    const input = { branch: "theirs", from: `refs/pull/${pull.number}/head` };
    expect((await failure(connect({ approve: undefined }).branches.create(input))).code).toBe("blocked");
    const approve = () => {
      pull.push({ ".github/workflows/x.yml": "on: [push]\n" });
      return true;
    };
    expect((await failure(connect({ approve }).branches.create(input))).code).toBe("stale");
  });

  it("finds a branch whose answer was lost", async () => {
    const { github, repo, sandbox } = setUp();
    sandbox.inject(isWrite, "drop", { afterEffect: true });
    expect((await github.branches.create({ branch: "x" })).sha).toBe(repo.branch("x"));
    expect(sandbox.writes).toHaveLength(1);
  });
});

describe("branches.delete", () => {
  it("warns of unmerged commits, and gives what restores the branch", async () => {
    const { github, repo, asked } = setUp();
    const head = repo.commit("topic", { a: "1" }, { author: "octo-agent" });
    const { sha } = await github.branches.delete({ branch: "topic" });
    expect(repo.branch("topic")).toBeUndefined();
    expect(asked[0].warnings).toEqual([expect.stringContaining("1 commit")]);
    await github.branches.create({ branch: "topic", from: sha });
    expect(repo.branch("topic")).toBe(head);
  });

  it("asks, whatever the policy, only if someone else's commit would be lost", async () => {
    const { github, repo, asked } = setUp({ policy: { writes: "allow" } });
    const asks = async (branch) => {
      await github.branches.delete({ branch });
      return asked.splice(0).length > 0;
    };
    const mine = { author: "octo-agent" };
    repo.commit("mine", { a: "1" }, mine);
    expect(await asks("mine")).toBe(false);

    repo.commit("theirs", { b: "1" });
    repo.commit("stacked", { c: "1" }, { ...mine, from: "theirs" });
    repo.commit("theirs", { d: "1" }, mine);
    expect([await asks("theirs"), await asks("stacked")]).toEqual([false, true]);

    for (const head of ["merged", "continued"]) {
      const { number } = repo.addPull({ head, changes: { [head]: "1" } });
      await github.pulls.merge({ number, method: "squash" });
    }
    repo.commit("continued", { e: "1" });
    expect([await asks("merged"), await asks("continued")]).toEqual([false, true]);
  });

  it("asks before the last of two branches that keep someone's commit for each other", async () => {
    const { github, repo, asked } = setUp({ policy: { writes: "allow" } });
    repo.commit("one", { a: "1" });
    repo.commit("two", { b: "1" }, { author: "octo-agent", from: "one" });
    await Promise.all(["one", "two"].map((branch) => github.branches.delete({ branch })));
    expect(asked.map(({ warnings }) => warnings.join())).toEqual([expect.stringContaining("someone else's")]);
  });

  it("needs one request to see that a merged pull request keeps the commits", async () => {
    const { github, repo, sandbox } = setUp({ policy: { writes: "allow" } });
    const { number } = repo.addPull({ head: "merged", changes: { a: "1" } });
    await github.pulls.merge({ number, method: "squash" });
    const before = sandbox.requests.length;
    await github.branches.delete({ branch: "merged" });
    expect(sandbox.requests.slice(before).map(({ write }) => write)).toEqual([false, true]);
  });

  it("refuses the default branch under any spelling, and never takes a tag for a branch", async () => {
    const { github, repo, sandbox } = setUp();
    repo.addTag("v1");
    const codes = [];
    for (const branch of ["main", "refs/heads/main", "heads/main", "v1", "tags/v1"])
      codes.push((await failure(github.branches.delete({ branch }))).code);
    expect(codes).toEqual(["invalid_input", "invalid_input", "not_found", "not_found", "not_found"]);
    expect(sandbox.writes).toEqual([]);
  });

  it("keeps a branch that is pushed to at the last moment", async () => {
    const { github, repo, sandbox } = setUp();
    repo.addBranch("topic");
    sandbox.before(isWrite, () => void repo.commit("topic", { late: "x" }));
    expect((await failure(github.branches.delete({ branch: "topic" }))).code).toBe("stale");
    expect(repo.read("late", "topic")).toBe("x");
  });

  it("shows no history without the right to read, and survives a lost answer", async () => {
    const { github, repo, sandbox, asked } = setUp({ policy: { reads: "deny" } });
    const sha = repo.commit("topic", { a: "1" }, { message: "Secret plan" });
    sandbox.inject(isWrite, "bad-gateway", { afterEffect: true });
    expect(await github.branches.delete({ branch: "topic" })).toEqual({ name: "topic", sha });
    expect(asked[0].preview).not.toContain("Secret");
  });
});
