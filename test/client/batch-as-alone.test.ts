import fc from "fast-check";
import { ghCli } from "hubkeep/node";
import { describe, expect, it, onTestFinished } from "vitest";
import { withoutWaiting } from "../support/clock.js";
import { hasGh, startGh } from "../support/gh.js";
import { outputOf, setUp, toolOf } from "../support/set-up.js";

const MUTATION = (request) => request.write && request.kind === "graphql";
const update = (number, input) => ({ operation: "issues.update", input: { number, ...input } });
const labelling = (numbers, input = {}) =>
  numbers.map((one) => update(one, { addLabels: ["bug"], ...input }));
const codes = (outcomes) => outcomes.map(({ error }) => error?.code ?? "ok");
const upTo = (length) => Array.from({ length }, (_, index) => index + 1);

function withIssues(count, options = {}) {
  const world = setUp(options);
  world.repo.addLabel("bug");
  const issues = upTo(count).map((number) => world.repo.addIssue({ title: `Crash ${number}` }));
  return { ...world, issues, labels: () => issues.map(({ labels }) => labels.join()) };
}

describe("a batch leaves what its writes would leave one by one", () => {
  const change = fc.constantFrom(
    { addLabels: ["bug"] },
    { addLabels: ["Fresh"], removeLabels: ["bug"] },
    { removeLabels: ["bug", "fresh"] },
    { addAssignees: ["reviewer"], addLabels: ["BUG"] },
    { removeAssignees: ["reviewer"] },
    { state: "closed" },
    { state: "open" },
    { milestone: "Next" },
    { clearMilestone: true },
    { unlock: true },
    { unlock: false },
  );
  const call = fc
    .tuple(fc.constantFrom("acme/app", "Acme/App", "acme/web"), fc.integer({ min: 1, max: 3 }), change)
    .map(([repo, number, input]) => ({
      operation: "unlock" in input ? "issues.lock" : number === 3 ? "pulls.update" : "issues.update",
      input: { repo, number, ...input },
    }));

  it.each([
    ["bug", ["bug"]],
    ["defect", undefined],
  ])("when it renames bug to defect, and then adds %s", async (name, created) => {
    const { github, labels } = withIssues(3);
    const rename = { operation: "labels.save", input: { name: "bug", newName: "defect" } };
    const outcomes = await github.batch([rename, ...labelling([1, 2, 3], { addLabels: [name] })]);
    expect([codes(outcomes), labels()]).toEqual([Array(4).fill("ok"), Array(3).fill(name)]);
    expect(outcomes[1].data.newLabels?.map((label) => label.name)).toEqual(created);
  });

  async function stateAfter(host, send) {
    const { sandbox, repo, github } = setUp({ sandbox: { host } });
    const items = [repo, sandbox.addRepo("acme/web", { files: { a: "a\n" } })].flatMap((each) => {
      each.addLabel("bug");
      each.addMilestone("Next");
      each.addCollaborator("reviewer");
      return [each.addIssue(), each.addIssue({ state: "closed", labels: ["bug"] }), each.addPull()];
    });
    await send(github, sandbox);
    return items.map(({ labels, assignees, state, milestone, locked }) => {
      return [labels, assignees, state, milestone?.title, Boolean(locked)];
    });
  }

  it.each([
    ["github.com", false],
    ["github.com", true],
    ["git.example.com", false],
  ])("on %s, with a lost answer: %s", (host, isLost) =>
    fc.assert(
      fc.asyncProperty(fc.array(call, { minLength: 8, maxLength: 20 }), async (calls) => {
        const alone = await stateAfter(host, async (github) => {
          for (const { operation, input } of calls) {
            const [module, method] = operation.split(".");
            await github[module][method](input);
          }
        });
        const together = await stateAfter(host, async (github, sandbox) => {
          if (isLost) sandbox.inject(MUTATION, "bad-gateway", { afterEffect: true });
          expect(codes(await withoutWaiting(() => github.batch(calls)))).toEqual(calls.map(() => "ok"));
        });
        expect(together).toEqual(alone);
      }),
      { seed: 1, numRuns: 6, endOnFailure: true },
    ),
  );

  it("when a write would have had nothing to do before the batch began", async () => {
    const { github, issues } = withIssues(1);
    const outcomes = await github.batch(
      [false, true].map((unlock) => ({ operation: "issues.lock", input: { number: 1, unlock } })),
    );
    expect([outcomes.map(({ data }) => data.changed), issues[0].locked]).toEqual([[true, true], false]);
  });

  it("when a later write sets a project's field back, beside another", async () => {
    const { github, sandbox, issues } = withIssues(1);
    const project = sandbox.addProject("acme", { fields: { Size: "number" } });
    project.add(issues[0], { Status: "Todo" });
    const on = { org: "acme", project: project.number, item: "acme/app#1" };
    const set = (values) => ({ operation: "projects.setItem", input: { ...on, values } });
    const outcomes = await github.batch([set({ Status: "Done" }), set({ Status: "Todo", Size: "3" })]);
    expect([codes(outcomes), project.rows[0].values]).toEqual([["ok", "ok"], { Status: "Todo", Size: 3 }]);
  });

  it("when two comments have one key", async () => {
    const { github, issues } = withIssues(1);
    await github.batch(
      ["First", "Second"].map((body) => ({
        operation: "issues.comment",
        input: { number: 1, key: "k", body },
      })),
    );
    expect(issues[0].comments.map(({ body }) => body)).toEqual([expect.stringContaining("Second")]);
  });

  it("or fails as stale if an earlier write changes its preview, and a repeat then sends it", async () => {
    const { github, issues } = withIssues(1);
    const calls = ["First", "Second"].map((title) => update(1, { title }));
    expect([codes(await github.batch(calls)), issues[0].title]).toEqual([["ok", "stale"], "First"]);
    expect([codes(await github.batch(calls)), issues[0].title]).toEqual([["ok", "ok"], "Second"]);
  });

  it("when a repository is spelled in two ways", async () => {
    const { github, labels } = withIssues(2);
    const [first, last] = labelling([2, 1]);
    await github.batch([first, update(1, { repo: "Acme/App", removeLabels: ["bug"] }), last]);
    expect(labels()).toEqual(["bug", "bug"]);
  });

  it("on an Enterprise Server whose GraphQL calls a duplicate not planned", async () => {
    const { github, issues } = withIssues(4, {
      sandbox: { host: "git.example.com", serverVersion: "3.19.0" },
    });
    const calls = [
      ...[2, 3].map((number) => update(number, { state: "closed", reason: "duplicate" })),
      update(4, { duplicateOf: 1 }),
    ];
    for (const _attempt of ["first", "repeat"])
      expect((await github.batch(calls)).map(({ data, error }) => error ?? data.dropped)).toEqual([
        [],
        [],
        [],
      ]);
    expect(issues.slice(1).map(({ stateReason }) => stateReason)).toEqual(Array(3).fill("duplicate"));
  });

  it.runIf(hasGh)("through gh", async () => {
    const { sandbox, connect, labels } = withIssues(3);
    const gh = await startGh(sandbox);
    onTestFinished(gh.close);
    const github = connect({ token: undefined, fetch: undefined, transport: ghCli({ ghPath: gh.ghPath }) });
    expect(codes(await github.batch(labelling([1, 2, 9, 3])))).toEqual(["ok", "ok", "not_found", "ok"]);
    expect([labels(), sandbox.writes.length]).toEqual([["bug", "bug", "bug"], 1]);
  });
});

describe("writes that share a request", () => {
  it("say that they may have landed if the call is aborted after it has left", async () => {
    const { github, sandbox } = withIssues(2);
    const controller = new AbortController();
    sandbox.after(MUTATION, () => controller.abort());
    const calls = [...labelling([1, 2]), update(1, { title: "New" })];
    expect(codes(await github.batch(calls, { signal: controller.signal }))).toEqual([
      "outcome_unknown",
      "outcome_unknown",
      "aborted",
    ]);
  });

  it("say which landed before a rate limit", async () => {
    const { github, sandbox, issues } = withIssues(2);
    const errors = [{ type: "UNPROCESSABLE", message: "was submitted too quickly", path: ["c1_0"] }];
    function edit(body) {
      issues[1].labels = [];
      sandbox.inject(({ write }) => write, { rateLimit: "abuse" }, { times: Infinity });
      return { data: { ...body.data, c1_0: null }, errors };
    }
    sandbox.inject(MUTATION, { edit });
    expect(codes(await github.batch(labelling([1, 2])))).toEqual(["ok", "rate_limited"]);
  });

  it("are not all sent alone because one is given twice", async () => {
    const { github, sandbox } = withIssues(10);
    await github.batch(labelling([...upTo(10), 10]));
    expect(sandbox.writes).toHaveLength(2);
  });

  it("are not all sent alone because one has gone stale", async () => {
    const { github, sandbox, repo, issues } = withIssues(10);
    repo.addMilestone("Next");
    sandbox.after(/comments$/, () => issues[9].delete());
    const outcomes = await github.batch([
      { operation: "issues.comment", input: { number: 1, body: "Hello" } },
      ...labelling(upTo(10), { milestone: "Next" }),
    ]);
    expect([codes(outcomes), sandbox.writes.length]).toEqual([[...Array(10).fill("ok"), "stale"], 2]);
  });

  it("are tried together only a few times if GitHub always refuses that", async () => {
    const { github, sandbox, labels } = withIssues(20);
    sandbox.inject(MUTATION, { status: 403 }, { times: Infinity });
    await github.batch(labelling(upTo(20)));
    expect([labels(), sandbox.writes.filter(MUTATION).length]).toEqual([Array(20).fill("bug"), 2]);
  });

  it("each count towards maxWrites", async () => {
    const { github, asked, sandbox } = withIssues(4, { policy: { writes: "allow", maxWrites: 3 } });
    await github.batch(labelling([1, 2, 3]));
    expect([asked.length, sandbox.writes.length]).toEqual([0, 1]);
    await github.issues.update({ number: 4, addLabels: ["bug"] });
    expect(asked).toHaveLength(1);
  });

  it("use each repository's own token", async () => {
    const { sandbox, connect } = setUp();
    const repos = ["acme/one", "acme/two"].map((name) => sandbox.addRepo(name, { private: true }));
    const tokens = {};
    const calls = repos.flatMap((repo) => {
      tokens[repo.fullName] = sandbox.addToken({ repos: [repo.fullName] });
      return [1, 2].map(() => update(repo.addIssue().number, { repo: repo.fullName, state: "closed" }));
    });
    const outcomes = await connect({ token: ({ repo }) => tokens[repo] }).batch(calls);
    expect([codes(outcomes), sandbox.writes.length]).toEqual([Array(4).fill("ok"), 2]);
  });

  it("are judged by their own client's policy, although another has the same token", async () => {
    const { github, connect, labels } = withIssues(4);
    const strict = connect({ policy: { writes: "deny" } });
    const outcomes = await Promise.all([github.batch(labelling([1, 2])), strict.batch(labelling([3, 4]))]);
    expect(codes(outcomes.flat())).toEqual(["ok", "ok", "permission_denied", "permission_denied"]);
    expect(labels()).toEqual(["bug", "bug", "", ""]);
  });

  it("are sent once when two calls with one id run side by side", async () => {
    const { github, sandbox, labels } = withIssues(3);
    const send = () => github.batch(labelling([1, 2, 3]), { callId: "1" });
    expect(codes((await Promise.all([send(), send()])).flat())).toEqual(Array(6).fill("ok"));
    const sent = sandbox.writes.flatMap(({ fields, line }) => (fields.length > 0 ? fields : line));
    expect([labels(), sent.length]).toEqual([Array(3).fill("bug"), 3]);
  });

  it("show a model no outsider's title in a dry run", async () => {
    const { github, repo } = withIssues(2, { policy: { outsiders: "withhold" } });
    repo.addIssue({ title: "By this account", author: "octo-agent" });
    const tool = toolOf(github, "issues.update", { dryRun: true });
    const output = await outputOf(tool, { numbers: [1, 2, 3], addLabels: ["bug"] });
    expect([output.includes("Crash"), output.includes("By this account")]).toEqual([false, true]);
  });
});
