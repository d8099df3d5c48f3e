import { afterEach, describe, expect, it, vi } from "vitest";
import { failedJob } from "../../support/job-log.js";
import { failure, outputOf, pagesOf, setUp } from "../../support/set-up.js";

describe("ci.listRuns", () => {
  it("filters by workflow file, branch and result, newest first", async () => {
    const { github, repo } = setUp();
    repo.addBranch("topic");
    const failed = { branch: "topic", conclusion: "failure" };
    const seeds = [
      failed,
      { branch: "topic" },
      { conclusion: "failure" },
      { ...failed, workflow: "b.yml" },
      failed,
    ];
    const ids = seeds.map((seed) => repo.addRun(seed).id);
    const input = { workflow: ".github/workflows/ci.yml", branch: "refs/heads/topic", status: "failure" };
    const { items, total } = await github.ci.listRuns(input);
    expect([total, items.map(({ id }) => id)]).toEqual([2, [ids[4], ids[0]]]);
    expect(items[0]).toMatchObject({ workflow: "ci.yml", state: "failing", branch: "topic" });
  });

  it("says when GitHub caps a filtered list", async () => {
    const { tool, repo, sandbox } = setUp();
    repo.addRun({});
    sandbox.inject(/runs$/, { edit: (body) => ({ ...body, total_count: 2500 }) });
    expect(await outputOf(tool("ci.listRuns"), { branch: "main" })).toContain("only the newest 1000");
  });
});

describe("ci.getRun", () => {
  it("lists every job with its id, attempt and failed step", async () => {
    const { tool, repo } = setUp({ limits: { maxOutputChars: 2000 } });
    const passed = Array.from({ length: 120 }, (_, index) => ({ name: `shard ${index}`, attempt: 1 }));
    const run = repo.addRun({ attempt: 2, jobs: [...passed, failedJob("a | b", "x")] });
    const output = (await pagesOf(tool("ci.getRun"), { run: run.id })).join("\n");
    expect(output).toMatch(new RegExp(`^run ${run.id}: failure\nci.yml; push on main`));
    expect(output.match(/shard/g)).toHaveLength(120);
    expect(output).toContain(`| ${run.jobs[120].id} | a \\| b | failure; attempt 2 | Run the tests |`);
  });
});

describe("ci.watchRun", () => {
  afterEach(() => vi.useRealTimers());

  function running() {
    const world = setUp();
    return { ...world, run: world.repo.addRun({ jobs: [{ name: "test", status: "in_progress" }] }) };
  }

  it("polls for free, ever less often, until the run ends", async () => {
    const { github, run, sandbox } = running();
    vi.useFakeTimers({ toFake: ["setTimeout", "clearTimeout", "Date"] });
    const endsAt = Date.now() + 120_000;
    sandbox.before(/runs\/\d+$/, () => Date.now() >= endsAt && run.finish("failure"), { times: 999 });
    const watching = github.ci.watchRun({ run: run.id, timeoutMs: 600_000 });
    await vi.waitFor(
      async () => {
        if (vi.getTimerCount() > 0) await vi.advanceTimersByTimeAsync(1000);
        expect(run.status).toBe("completed");
      },
      { interval: 1, timeout: 10_000 },
    );
    expect(await watching).toMatchObject({ finished: true, result: "failure", jobs: [{ name: "test" }] });
    expect(sandbox.requests.length).toBeLessThan(20);
    expect(sandbox.requests.filter(({ counted }) => counted)).toHaveLength(3);
  });

  it("gives a result when the time runs out", async () => {
    const { tool, run } = running();
    expect(await outputOf(tool("ci.watchRun"), { run: run.id, timeoutMs: 20 })).toMatch(
      /\| test \|.*Still running/s,
    );
  });

  it("stops when it is aborted", async () => {
    const { github, run } = running();
    const error = await failure(github.ci.watchRun({ run: run.id }, { signal: AbortSignal.timeout(20) }));
    expect(error.code).toBe("aborted");
  });
});
