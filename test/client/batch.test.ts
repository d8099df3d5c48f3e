import { describe, expect, it } from "vitest";
import { failure, outputOf, setUp, toolOf } from "../support/set-up.js";

function withIssues(count, options = {}) {
  const world = setUp(options);
  world.repo.addLabel("bug");
  const issues = Array.from({ length: count }, (_, index) =>
    world.repo.addIssue({ title: `Crash ${index + 1}`, labels: ["new"] }),
  );
  const numbers = issues.map(({ number }) => number);
  const comments = numbers.map((number) => ({
    operation: "issues.comment",
    input: { number, body: `For ${number}` },
  }));
  return { ...world, issues, numbers, comments, posted: () => issues.map((issue) => issue.comments.length) };
}

const successes = (outcomes) => outcomes.map(({ success }) => success);

describe("a batch", () => {
  it("relabels thirty issues with one question, one line of output, and one write request", async () => {
    const { tool, numbers, issues, asked, sandbox } = withIssues(30);
    const output = await outputOf(tool("issues.update"), {
      numbers,
      addLabels: ["bug"],
      removeLabels: ["new"],
    });
    expect(issues.map(({ labels }) => labels)).toEqual(numbers.map(() => ["bug"]));
    expect([asked.length, sandbox.writes.length]).toEqual([1, 1]);
    expect(output).toBe(`Updated https://github.com/acme/app/issues/${numbers.join(" #")} (labels: bug)`);
    expect(asked[0].preview.match(/Add labels/g)).toHaveLength(1);
    expect(asked[0].preview).toContain("\n- Update issue acme/app#30 · **Title now:** `Crash 30`");
  });

  it("creates a new label with the first pull request, and gives it to the rest in one request", async () => {
    const { tool, repo, sandbox } = setUp();
    const pulls = [1, 2, 3, 4].map((index) => repo.addPull({ changes: { [index]: "a\n" } }));
    await outputOf(tool("pulls.update"), { numbers: [1, 2, 3, 4], addLabels: ["fresh"] });
    expect([pulls.map(({ labels }) => labels), sandbox.writes.length]).toEqual([
      pulls.map(() => ["fresh"]),
      2,
    ]);
  });

  it("falls back to single requests if the shared one is refused", async () => {
    const { github, numbers, issues, sandbox } = withIssues(3);
    sandbox.inject(/graphql/, { status: 403 }, { times: 5 });
    await github.batch(
      numbers.map((number) => ({ operation: "issues.update", input: { number, addLabels: ["bug"] } })),
    );
    expect(issues.map(({ labels }) => labels.includes("bug"))).toEqual([true, true, true]);
  });

  it.each(["no id", "a callId", "a digest", "a plan"])(
    "says what landed, and a retry with %s sends only the rest",
    async (way) => {
      const { github, comments, sandbox, posted } = withIssues(3);
      const plan = await github.plan.batch(comments);
      const options = { "a callId": { callId: "1" }, "a digest": { approved: plan.digest } }[way];
      const send = () => (way === "a plan" ? github.apply(plan) : github.batch(comments, options));
      sandbox.inject(/POST .*2\/comments$/, { status: 403 });
      expect([successes(await send()), posted()]).toEqual([
        [true, false, true],
        [1, 0, 1],
      ]);
      expect([successes(await send()), posted()]).toEqual([
        [true, true, true],
        [1, 1, 1],
      ]);
    },
  );

  it("leaves out what is denied or missing, and tells the person and the model", async () => {
    const deny = [{ action: "gh.update", org: "acme", repo: "app", issue: "2" }];
    const { tool, asked, issues } = withIssues(2, { policy: { deny } });
    const output = await outputOf(tool("issues.update"), { numbers: [1, 2, 9], state: "closed" });
    expect(output).toMatch(/^1 of 3 landed.*\n#2: Error \(permission_denied\).*\n#9: Error \(not_found\)/);
    expect([asked[0].warnings.length, issues.map(({ state }) => state)]).toEqual([2, ["closed", "open"]]);
  });

  it.each([
    ["a rejection", { approve: () => false }, [], "approval_rejected"],
    ["more than maxWrites", { approve: undefined, policy: { writes: "allow", maxWrites: 2 } }, [], "blocked"],
    ["an invalid input", {}, [{ operation: "issues.comment", input: {} }], "invalid_input"],
    ["a read", {}, [{ operation: "issues.get", input: { number: 1 } }], "invalid_input"],
  ])("sends nothing after %s", async (_name, options, more, code) => {
    const { github, comments, sandbox } = withIssues(3, options);
    expect([(await failure(github.batch([...comments, ...more]))).code, sandbox.writes]).toEqual([code, []]);
  });

  it("sends only what a person leaves in it", async () => {
    const approve = ({ input }) => ({ outcome: "allowed-once", input: { calls: input.calls.slice(1) } });
    const { github, comments, posted } = withIssues(3, { approve });
    await github.batch(comments);
    expect(posted()).toEqual([0, 1, 1]);
  });

  it("has a dry run as a tool", async () => {
    const { github, sandbox } = withIssues(2);
    const output = await outputOf(toolOf(github, "issues.update", { dryRun: true }), {
      numbers: [1, 2],
      state: "closed",
    });
    expect([output.match(/Close issue/g).length, sandbox.writes]).toEqual([2, []]);
  });
});

describe("numbers on a read", () => {
  it("shows each item with one question, and names the one that is missing", async () => {
    const { tool, asked } = withIssues(2, { policy: { reads: "ask" } });
    const output = await outputOf(tool("issues.get"), { numbers: ["#1", 2, 9] });
    expect([output, asked.length]).toEqual([
      expect.stringMatching(/Crash 1[\s\S]*Crash 2[\s\S]*#9: Error \(not_found\)/),
      1,
    ]);
  });

  it("shares the budget, and loses nothing", async () => {
    const { tool, issues, numbers } = withIssues(5, { limits: { maxOutputChars: 2000 } });
    issues[0].body = `${"A line.\n".repeat(220)}The end.`;
    const output = await outputOf(tool("issues.get"), { numbers });
    expect(output).toMatch(/repeat with numbers: \[4,5\]$/);
    const [, cursor] = /number: 1 and cursor: "(.+)"/.exec(output);
    expect(await outputOf(tool("issues.get"), { number: 1, cursor })).toContain("The end.");
  });
});
