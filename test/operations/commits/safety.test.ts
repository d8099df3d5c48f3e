import { describe, expect, it } from "vitest";
import { failure } from "../../support/set-up.js";
import { FILES, SCRIPT, TWO, withFiles } from "./support.js";

const ROUTES = [
  ["signed", TWO],
  ["by git data", SCRIPT],
];
const KEY = `ghp_${"a1B2c3".repeat(6)}`;

/** The request that moves or creates the branch. */
const isLanding = (request) => request.write && !/git\/(trees|commits)$/.test(request.path);

describe("commits.create in a race", () => {
  it.each(ROUTES)("never overwrites a push (%s)", async (_, change) => {
    const { commit, repo, sandbox } = withFiles();
    sandbox.before(isLanding, () => void repo.commit("main", { late: "x" }, { message: "Late" }));
    expect((await failure(commit([change]))).code).toBe("stale");
    expect(repo.log()[0].message).toBe("Late");
  });

  it("is stale if its own branch moves while a person decides", async () => {
    const { commit, repo } = withFiles(FILES, { approve: () => Boolean(repo.commit("main", { late: "x" })) });
    expect((await failure(commit([TWO]))).code).toBe("stale");
  });

  it.each([
    ["its branch is deleted", (repo) => repo.refs.delete("refs/heads/work"), { branch: "work" }],
    ["its new branch is taken", (repo) => repo.commit("new", { x: "1" }), { branch: "new", from: "main" }],
    [
      "only a mode changes",
      (repo) => repo.commit("main", { "a.txt": { content: FILES["a.txt"], mode: "100755" } }),
    ],
  ])("is stale if %s while a person decides", async (_, change, where = {}) => {
    const { commit, repo, sandbox } = withFiles(FILES, { approve: () => Boolean(change(repo)) });
    repo.commit("work", { w: "1" });
    expect((await failure(commit([TWO], where))).code).toBe("stale");
    expect(sandbox.writes).toEqual([]);
  });

  it.each(ROUTES)("leaves alone a branch that someone else creates first (%s)", async (_, change) => {
    const { commit, repo, sandbox } = withFiles();
    sandbox.before(isLanding, () => void repo.commit("topic", { late: "x" }, { message: "Late" }));
    expect((await failure(commit([change], { branch: "topic", from: "main" }))).code).toBe("conflict");
    expect(repo.log("topic")[0].message).toBe("Late");
  });

  it("takes back the new branch when the commit is refused, or says that it stays", async () => {
    const { connect, input, repo, sandbox } = withFiles();
    const github = connect({ token: sandbox.addToken({ workflows: false }) });
    const workflow = input([{ path: ".github/workflows/x.yml", content: "on: push\n" }], {
      branch: "x",
      from: "main",
    });
    expect((await failure(github.commits.create(workflow))).code).toBe("forbidden");
    expect(repo.branch("x")).toBeUndefined();

    repo.protect("x");
    expect((await failure(github.commits.create(workflow))).landed).toEqual([
      expect.stringContaining("created the branch"),
    ]);
  });

  it.each([
    [TWO, {}],
    [TWO, { branch: "topic", from: "main" }],
    [SCRIPT, {}],
    [SCRIPT, { branch: "topic", from: "main" }],
  ])("finds a commit whose answer was lost, under a later one (%#)", async (change, more) => {
    const { commit, repo, sandbox } = withFiles();
    const branch = more.branch ?? "main";
    const isCommit = (request) => isLanding(request) && (change === SCRIPT || request.kind === "graphql");
    sandbox.inject(isCommit, "bad-gateway", { afterEffect: true });
    sandbox.before(
      (request) => /history/.test(request.body?.query) || request.path.includes("/git/ref/"),
      () => void repo.commit(branch, { late: "x" }),
    );
    const { sha } = await commit([change], more);
    expect([repo.log(branch).length, repo.log(branch)[1].sha]).toEqual([3, sha]);
  });

  it("does not take another's commit with the same message for its own", async () => {
    const { commit, repo, sandbox } = withFiles();
    sandbox.inject(isLanding, "drop");
    sandbox.before(
      (request) => /history/.test(request.body?.query),
      () => void repo.commit("main", { late: "x" }, { message: "Change" }),
    );
    expect((await failure(commit([TWO]))).code).toBe("stale");
  });
});

describe("commits.create under a policy", () => {
  const on = (action, resource) => ({ action, org: "acme", repo: "app", ...resource });

  it("needs git.create for a new branch and git.update for an old one", async () => {
    const { commit } = withFiles(FILES, {
      policy: { writes: "deny", allow: [on("git.create", { branch: "agent/*" })] },
    });
    await commit([TWO], { branch: "refs/heads/agent/x", from: "main" });
    expect((await failure(commit([SCRIPT], { branch: "agent/x" }))).code).toBe("permission_denied");
  });

  it("without the right to read, writes whole files and reveals nothing", async () => {
    const { commit, asked } = withFiles(FILES, { policy: { reads: "deny" } });
    expect((await failure(commit([TWO]))).code).toBe("permission_denied");
    const made = await commit([
      { path: "a.txt", content: FILES["a.txt"] },
      { path: "src/b.txt", delete: true },
    ]);
    expect(made).toMatchObject({ paths: ["a.txt", "src/b.txt"], notes: [] });
    expect(asked[0].preview).not.toContain("alpha");
  });

  it("blocks a private key that replaces another of its kind", async () => {
    const pem = (line) => ["BEGIN", "END"].map((end) => `-----${end} PRIVATE KEY-----\n`).join(`${line}\n`);
    const [old, fresh] = ["a1B2".repeat(16), "c3D4".repeat(16)];
    const { commit } = withFiles({ "key.pem": pem(old) });
    expect((await failure(commit([{ path: "key.pem", edits: [{ old, new: fresh }] }]))).code).toBe("blocked");
    await commit([{ path: "key.pem", content: `# For tests\n${pem(old)}` }]);
  });

  it("blocks a key that it adds, but not one that it removes or passes by", async () => {
    const { commit } = withFiles({ env: `A=${KEY}\nB=1\n` });
    expect((await failure(commit([{ path: "new", content: KEY }]))).code).toBe("blocked");
    await commit([{ path: "env", content: `A=${KEY}\nB=2\n` }]);
    await commit([{ path: "env", edits: [{ old: KEY, new: "" }] }]);
  });

  it("asks about workflows, also those that a fork's commit brings along", async () => {
    const { commit, repo, asked } = withFiles(FILES, { policy: { writes: "allow" } });
    const pull = repo.addPull({ fork: "someone", changes: { ".github/workflows/x.yml": "on: push\n" } });
    await commit([TWO], { branch: "plain", from: repo.sha() });
    expect(asked).toEqual([]);
    await commit([TWO], { branch: "theirs", from: pull.headSha });
    await commit([{ path: ".github/workflows/y.yml", content: "on: push\n" }], { branch: "plain" });
    expect(asked.map(({ warnings }) => warnings.join())).toEqual(
      Array(2).fill(expect.stringContaining("secrets")),
    );
  });
});
