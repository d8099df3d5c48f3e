import { memoryStore } from "hubkeep";
import { describe, expect, it } from "vitest";
import { withoutWaiting } from "../../support/clock.js";
import { failure, outputOf } from "../../support/set-up.js";
import { FILES, SCRIPT, TWO, withFiles } from "./support.js";

const parentOf = (repo) => repo.log("topic")[1].sha;
const NEW = { branch: "topic", from: "main", message: "Change" };
const WRITES = [
  ["commits", { ...NEW, changes: [TWO] }, parentOf],
  ["commits", { ...NEW, changes: [SCRIPT] }, parentOf],
  ["pulls", { title: "Change", head: "topic", changes: [TWO] }, parentOf],
  ["branches", { branch: "topic" }, (repo) => repo.sha("topic")],
  ["releases", { tag: "v1", target: "main" }, (repo) => repo.sha("v1")],
];

describe.each(WRITES)("%s.create, when its base moves (%#)", (module, input, startOf) => {
  it("sends the commit that the hook was shown", async () => {
    const { github, repo } = withFiles(FILES, {
      approve: () => Boolean(repo.commit("main", { "a.txt": "late" })),
    });
    const shown = repo.sha();
    await github[module].create(input);
    expect(startOf(repo)).toBe(shown);
  });

  it("sends the commit of the plan that was approved, and not that of a later one", async () => {
    const { github, repo } = withFiles();
    const [shown, { digest }] = [repo.sha(), await github.plan[module].create(input)];
    repo.commit("main", { late: "x" });
    await github.plan[module].create(input);
    await github[module].create(input, { approved: digest });
    expect(startOf(repo)).toBe(shown);
  });

  it("is stale where the store does not know that commit", async () => {
    const { github, connect, repo, sandbox } = withFiles();
    const { digest } = await github.plan[module].create(input);
    repo.commit("main", { late: "x" });
    const elsewhere = connect({ store: memoryStore() });
    expect((await failure(elsewhere[module].create(input, { approved: digest }))).code).toBe("stale");
    expect(sandbox.writes).toEqual([]);
  });
});

it.each([
  ["commits", { ...NEW, changes: [TWO] }, "cc0f87b02ee5864e2d3f79bfdbf8e8ef6e92112f4d2143ed0f2cdd6e785a123e"],
  [
    "commits",
    { ...NEW, changes: [SCRIPT, { path: "src/b.txt", delete: true }, { path: "n", content: "n" }] },
    "5917bb5ee780955e99ccdf9fbdc76de2f193aa45e211e7fe91eac542b5bcf3a5",
  ],
  [
    "commits",
    { branch: "main", message: "Change", changes: [TWO] },
    "dad2bfc617daf7b59bbac4c69b846e53f492c2558fda3152eedc462081ef9eb6",
  ],
  ["branches", { branch: "topic" }, "7d58d8aaac950391a11b65d0eee123191ef84d44338db112c6d0e48a95f4d4a2"],
  ["releases", { tag: "v1" }, "23bfc16f58a59fd8ae581040625bc63ff226c953a60aa649c471954c4034d2b4"],
])("takes once a digest that 0.1.0 gave for %s.create (%#)", async (module, input, approved) => {
  const { github, repo } = withFiles(FILES, { store: memoryStore() });
  const refs = new Map(repo.refs);
  await github[module].create(input, { approved });
  expect(repo.refs).not.toEqual(refs);
  repo.refs.clear();
  for (const [name, sha] of refs) repo.refs.set(name, sha);
  expect((await failure(github[module].create(input, { approved }))).code).toBe("stale");
});

it("keeps the commit that was shown when a person edits the message", async () => {
  const approve = ({ input }) => {
    repo.commit("main", { late: "x" });
    return { outcome: "allowed-once", input: { ...input, message: "Better" } };
  };
  const { commit, repo } = withFiles(FILES, { approve });
  const shown = repo.sha();
  await commit([TWO], NEW);
  expect([repo.log("topic")[0].message, parentOf(repo)]).toEqual(["Better", shown]);
});

it("writes a file that it never read to many branches, but not over a person's change to its own", async () => {
  const { commit, repo } = withFiles();
  const write = (branch, from) => commit([{ path: "a.txt", content: branch }], { branch, from });
  for (const branch of ["one", "two"]) await write(branch, "main");
  repo.commit("one", { "a.txt": "theirs" });
  expect((await failure(write("one", undefined))).code).toBe("stale");
  expect((await failure(write("three", "one"))).code).toBe("stale");
});

describe("a branch that GitHub does not see for a moment", () => {
  it.each([TWO, SCRIPT])("is waited for by each next step (%#)", async (change) => {
    const { github, commit, repo } = withFiles();
    repo.newRefLagMs = 900;
    await withoutWaiting(async () => {
      await github.pulls.create({ title: "One", head: "one", changes: [change] });
      await github.branches.create({ branch: "two" });
      await commit([change], { branch: "two" });
      await commit([change], { branch: "three", from: "main" });
      await github.pulls.create({ title: "Three", head: "three" });
    });
    expect(["one", "two", "three"].map((name) => repo.log(name).length)).toEqual([2, 2, 2]);
    expect(repo.pulls).toHaveLength(2);
  });
});

it.each([
  [TWO, /createCommitOnBranch/],
  [SCRIPT, /git\/refs/],
])("can be sent again under its callId after a 502 with no effect (%#)", async (change, failing) => {
  const { github, input, repo, sandbox } = withFiles();
  sandbox.inject(
    (request) => request.write && failing.test(`${request.path} ${request.body.query}`),
    "bad-gateway",
  );
  const send = () => github.commits.create(input([change], NEW), { callId: "one" });
  expect((await withoutWaiting(() => failure(send()))).message).toContain("can be sent again");
  expect(repo.branch("topic")).toBeUndefined();
  expect((await send()).sha).toBe(repo.branch("topic"));
});

describe("pulls.create with changes", () => {
  const PULL = { title: "Count", head: "topic", changes: [TWO] };

  it("makes the branch, the commit and the pull request under one approval", async () => {
    const { tool, repo, asked, sandbox } = withFiles();
    repo.commit("release", { r: "r" });
    const output = await outputOf(tool("pulls.create"), { ...PULL, base: "release", message: "Use digits" });
    expect(output).toContain(`at ${repo.sha("topic").slice(0, 7)}`);
    expect(repo.pulls).toMatchObject([{ head: "topic", base: "release", title: "Count" }]);
    expect(repo.log("topic")[0]).toMatchObject({ message: "Use digits", parents: [repo.sha("release")] });
    expect([asked.length, sandbox.writes.length]).toEqual([1, 3]);
    expect(asked[0].preview).toContain("-two\n+2");
    expect(asked[0].permissions.join()).toMatch(/gh\.create.*git\.create/);
  });

  it("has one digest for inputs that send the same", async () => {
    const { github } = withFiles();
    const digestOf = async (...changes) =>
      (await github.plan.pulls.create({ title: "Change", head: "topic", changes })).digest;
    const everywhere = { path: "a.txt", edits: [{ old: "two", new: "2", all: true }] };
    expect(await digestOf(everywhere, { path: "run.sh", executable: true })).toBe(await digestOf(TWO));
    expect(await digestOf(SCRIPT)).not.toBe(await digestOf(TWO));
  });

  it("says what landed if the pull request is refused, and can be finished", async () => {
    const { github, repo, sandbox } = withFiles();
    sandbox.inject((request) => request.write && request.path.endsWith("/pulls"), "bad-gateway");
    const { landed } = await withoutWaiting(() => failure(github.pulls.create(PULL)));
    expect(landed).toEqual(['created the branch "topic"', expect.stringMatching(/^committed \w+ to it/)]);
    expect((await failure(github.pulls.create(PULL))).message).toContain("Leave out changes");
    await github.pulls.create({ title: "Count", head: "topic" });
    expect([repo.pulls.length, repo.log("topic")[0].message]).toEqual([1, "Count"]);
  });

  it("is held to all that a commit is held to", async () => {
    const { github, connect, asked, sandbox } = withFiles(FILES, { policy: { writes: "allow" } });
    const key = `ghp_${"a1B2c3".repeat(6)}`;
    const onlyPulls = connect({
      policy: { writes: "deny", allow: [{ action: "gh.create", org: "acme", repo: "app", pr: "*" }] },
    });
    const errors = await Promise.all(
      [
        onlyPulls.pulls.create(PULL),
        github.pulls.create({ ...PULL, body: key }),
        github.pulls.create({ ...PULL, changes: [{ path: "k", content: key }] }),
        github.pulls.create({ ...PULL, head: "someone:topic" }),
        github.pulls.create({ title: "T", head: "topic", message: "M" }),
        github.pulls.create({ ...PULL, base: "nope" }),
      ].map(failure),
    );
    expect(errors.map(({ code }) => code).join()).toBe(
      "permission_denied,blocked,blocked,invalid_input,invalid_input,not_found",
    );
    expect(sandbox.writes).toEqual([]);
    await github.pulls.create({
      ...PULL,
      changes: [{ path: ".github/workflows/x.yml", content: "on: push\n" }],
    });
    expect(asked).toHaveLength(1);
  });
});

describe("a ref that names an ancestor, an annotated tag or a pull request", () => {
  function withHistory() {
    const world = withFiles();
    const shas = ["1", "2", "3"].map((text) => world.repo.commit("main", { n: text }));
    world.repo.addTag("v2", { ref: shas[1], message: "Two" });
    const pull = world.repo.addPull({ fork: "someone", changes: { n: "4" } });
    return { ...world, shas: [...shas, pull.headSha] };
  }

  it.each([
    ["HEAD~1", 1],
    ["main~2", 0],
    ["main^^", 0],
    ["v2", 1],
    ["v2~", 0],
    ["HEAD^0", 2],
    ["refs/pull/1/head", 3],
    ["pull/1/head~1", 2],
  ])("is read as git reads it: %s", async (ref, index) => {
    const { github, shas, tool } = withHistory();
    const sha = shas[index];
    const { files } = await github.files.read({ ref, paths: ["n", "a.txt"] });
    expect(files[0].text).toBe(String(index + 1));
    expect(await outputOf(tool("files.tree"), { ref })).toContain("a.txt");
    expect((await github.files.blame({ ref, path: "n" })).ranges[0].sha).toBe(sha);
    expect((await github.ci.checks({ ref })).sha).toBe(sha);
    expect((await github.files.grep({ ref, pattern: "^\\d$" })).items).toMatchObject([
      { text: String(index + 1) },
    ]);
    expect((await github.commits.get({ ref })).sha).toBe(sha);
    expect((await github.commits.list({ ref })).items[0].sha).toBe(sha);
    expect((await github.commits.compare({ base: "main~3", head: ref })).aheadBy).toBe(index + 1);
    expect((await github.branches.create({ branch: "topic", from: ref })).sha).toBe(sha);
  });

  it.each(["main~9", "main^2", "nope~1", "refs/pull/7/head"])("says that there is no %s", async (ref) => {
    const error = await failure(withHistory().github.commits.get({ ref }));
    expect([error.code, error.message]).toEqual(["not_found", expect.stringContaining(ref)]);
  });
});
