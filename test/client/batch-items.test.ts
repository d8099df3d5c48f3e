import { describe, expect, it } from "vitest";
import { withoutWaiting } from "../support/clock.js";
import { outputOf, setUp } from "../support/set-up.js";

function withIssues(count, options = {}) {
  const world = setUp(options);
  for (const name of ["bug", "question"]) world.repo.addLabel(name);
  const issues = Array.from({ length: count }, (_, index) =>
    world.repo.addIssue({ title: `Crash ${index + 1}` }),
  );
  const quota = () => world.sandbox.requests.filter(({ status }) => status !== 304).length;
  return { ...world, issues, numbers: issues.map(({ number }) => number), quota };
}

const updates = (inputs, operation = "issues.update") => inputs.map((input) => ({ operation, input }));
const codes = (outcomes) => outcomes.map(({ error }) => error?.code);
const MUTATION = (request) => request.write && request.kind === "graphql";

describe("a batch of updates", () => {
  it("labels twenty issues and closes two as duplicates in five requests", async () => {
    const { github, issues, numbers, sandbox, quota } = withIssues(22);
    const inputs = numbers.slice(2).map((number) => ({
      number,
      addLabels: [number % 2 ? "Bug" : "question"],
      ...(number > 20 && { duplicateOf: number - 20 }),
    }));
    const outcomes = await github.batch(updates(inputs));
    expect(issues.slice(2).map(({ labels }) => labels)).toEqual(
      inputs.map(({ number }) => [number % 2 ? "bug" : "question"]),
    );
    expect(issues.slice(20).map(({ duplicateOf }) => duplicateOf?.number)).toEqual([1, 2]);
    expect(outcomes.at(-1).data).toMatchObject({ state: "closed", labels: ["question"], dropped: [] });
    expect([sandbox.requests.length, quota(), sandbox.writes.length]).toEqual([5, 4, 1]);
  });

  it("reads a hundred scattered issues, open or closed, in one request each time", async () => {
    const { github, issues, sandbox } = withIssues(300);
    const chosen = issues.filter((_, index) => index % 3 === 0);
    for (const issue of chosen.slice(0, 50)) issue.state = "closed";
    await github.batch(updates(chosen.map(({ number }) => ({ number, addLabels: ["bug"] }))));
    expect(issues.filter((issue) => issue.hasLabel("bug"))).toEqual(chosen);
    expect([sandbox.requests.length, sandbox.writes.length]).toEqual([8, 4]);
  });

  it.each(["issues.update", "pulls.update"])(
    "assigns, sets the milestone, closes and reopens with one write: %s",
    async (operation) => {
      const { github, repo, sandbox } = setUp();
      repo.addCollaborator("reviewer");
      const milestone = repo.addMilestone("Next");
      const add = (options) =>
        operation === "issues.update" ? repo.addIssue(options) : repo.addPull(options);
      const items = [
        add({ assignees: ["maintainer"] }),
        add({ state: "closed" }),
        add({ milestone: "Next" }),
      ];
      const inputs = [
        { number: 1, state: "closed", addAssignees: ["reviewer"], removeAssignees: ["maintainer"] },
        { number: 2, state: "open", milestone: "Next" },
        { number: 3, clearMilestone: true },
      ];
      const outcomes = await github.batch(updates(inputs, operation));
      expect(items.map(({ state, assignees, milestone }) => [state, assignees, milestone?.title])).toEqual([
        ["closed", ["reviewer"], undefined],
        ["open", [], milestone.title],
        ["open", [], undefined],
      ]);
      expect([outcomes.flatMap(({ data }) => data.dropped), sandbox.writes.length]).toEqual([[], 1]);
    },
  );

  it("leaves the reason of an issue that is closed already", async () => {
    const { github, issues, numbers } = withIssues(3);
    Object.assign(issues[2], { state: "closed", stateReason: "completed" });
    const outcomes = await github.batch(
      updates(numbers.map((number) => ({ number, state: "closed", reason: "not_planned" }))),
    );
    expect(issues.map(({ stateReason }) => stateReason)).toEqual(["not_planned", "not_planned", "completed"]);
    expect(outcomes.map(({ data }) => data.dropped.length)).toEqual([0, 0, 1]);
  });

  it("says of each number that is missing, a pull request's or transferred what a lone call would", async () => {
    const { github, repo, issues, sandbox } = withIssues(3);
    const pull = repo.addPull();
    issues[2].transfer(sandbox.addRepo("acme/other"));
    const outcomes = await github.batch(
      updates([1, 2, 3, 4, 99].map((number) => ({ number, addLabels: ["bug"] }))),
    );
    expect(codes(outcomes)).toEqual([undefined, undefined, "moved", "invalid_input", "not_found"]);
    expect([pull.labels, sandbox.writes.length]).toEqual([[], 1]);
  });

  it("sees what changed while a person was asked", async () => {
    const world = withIssues(4, {
      approve() {
        world.issues[1].title = "Someone else's title";
        world.issues[2].state = "closed";
        return true;
      },
    });
    const inputs = [
      { number: 1, title: "New" },
      { number: 2, title: "New" },
      { number: 3, duplicateOf: 1 },
      { number: 4, duplicateOf: 1 },
    ];
    expect(codes(await world.github.batch(updates(inputs)))).toEqual([
      undefined,
      "stale",
      "stale",
      undefined,
    ]);
  });

  it("gives the same digest, and the same result, where there is no GraphQL", async () => {
    const { github, issues, sandbox } = withIssues(3);
    const calls = updates([
      { number: 2, addLabels: ["bug"] },
      { number: 3, title: "New", duplicateOf: 1 },
    ]);
    const { digest } = await github.plan.batch(calls);
    sandbox.inject(/graphql/, { status: 404 }, { times: 99 });
    expect(codes(await github.batch(calls, { approved: digest }))).toEqual([undefined, undefined]);
    expect([issues[1].labels, issues[2].duplicateOf?.number]).toEqual([["bug"], 1]);
  });

  it("looks for a mutation whose answer was lost, and does not send it again", async () => {
    const { github, numbers, issues, sandbox } = withIssues(3);
    sandbox.inject(MUTATION, "bad-gateway", { afterEffect: true });
    const outcomes = await withoutWaiting(() =>
      github.batch(updates(numbers.map((number) => ({ number, state: "closed" })))),
    );
    expect([codes(outcomes), issues.map(({ state }) => state)]).toEqual([
      numbers.map(() => undefined),
      numbers.map(() => "closed"),
    ]);
    expect(sandbox.writes).toHaveLength(1);
  });

  it("tells what landed of a mutation that was partly refused, and repeats only the rest", async () => {
    const { github, numbers, issues, sandbox } = withIssues(3);
    sandbox.before(MUTATION, () => issues[1].delete(), { times: 1 });
    const outcomes = await github.batch(updates(numbers.map((number) => ({ number, addLabels: ["bug"] }))));
    expect(codes(outcomes)).toEqual([undefined, "not_found", undefined]);
    expect(sandbox.writes.map(({ path }) => path)).toEqual(["/graphql", "/repos/acme/app/issues/2/labels"]);
  });

  it("keeps the order of two updates of one issue, although an answer is lost", async () => {
    const { github, issues, sandbox } = withIssues(2);
    sandbox.inject(MUTATION, "bad-gateway", { afterEffect: true });
    const inputs = [
      { number: 1, addLabels: ["bug"] },
      { number: 2, addLabels: ["bug"] },
      { number: 1, removeLabels: ["bug"] },
    ];
    await withoutWaiting(() => github.batch(updates(inputs)));
    expect(issues.map(({ labels }) => labels)).toEqual([[], ["bug"]]);
  });

  it("closes an issue only after the comment that comes before in the batch", async () => {
    const { github, sandbox } = withIssues(3);
    const [first, ...rest] = updates([1, 2, 3].map((number) => ({ number, state: "closed" })));
    await github.batch([first, { operation: "issues.comment", input: { number: 2, body: "Bye" } }, ...rest]);
    expect(sandbox.writes.map(({ path }) => path)).toEqual([
      "/graphql",
      "/repos/acme/app/issues/2/comments",
      "/repos/acme/app/issues/2",
    ]);
  });

  it("reads the issues that it comments on in one request", async () => {
    const { github, numbers, sandbox } = withIssues(5);
    await github.batch(
      updates(
        numbers.map((number) => ({ number, body: "Thanks" })),
        "issues.comment",
      ),
    );
    expect(sandbox.requests.length - sandbox.writes.length).toBe(2);
  });
});

describe("numbers on a read", () => {
  it("takes one request for several issues", async () => {
    const { tool, numbers, sandbox } = withIssues(12);
    expect((await outputOf(tool("issues.get"), { numbers })).match(/Crash \d+/g)).toHaveLength(12);
    expect(sandbox.requests).toHaveLength(1);
  });

  it("takes one request for several pull requests", async () => {
    const { tool, repo, sandbox } = setUp();
    const numbers = [1, 2, 3].map((index) => repo.addPull({ title: `Fix ${index}` }).number);
    expect((await outputOf(tool("pulls.get"), { numbers })).match(/Fix \d+/g)).toHaveLength(3);
    expect(sandbox.requests.filter(({ kind }) => kind === "graphql")).toHaveLength(1);
  });
});
