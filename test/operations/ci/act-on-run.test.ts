import { describe, expect, it } from "vitest";
import { failure, outputOf, setUp } from "../../support/set-up.js";

const jobs = [{ name: "unit", conclusion: "failure" }, { name: "lint" }];
const queued = (run) => run.latestJobs.filter(({ status }) => status === "queued").map(({ name }) => name);
const here = { org: "acme", repo: "app" };

describe("ci.rerun", () => {
  it("runs the failed jobs, one job or all, and names the new attempt", async () => {
    const { repo, github, tool } = setUp();
    const runs = [1, 2, 3].map(() => repo.addRun({ jobs }));
    expect(await outputOf(tool("ci.rerun"), { run: runs[0].id })).toMatch(
      /^Started attempt 2 of run \d+, with the failed jobs: /,
    );
    await github.ci.rerun({ job: runs[1].jobs[1].id });
    await github.ci.rerun({ run: runs[2].id, all: true });
    expect(runs.map(queued)).toEqual([["unit"], ["lint"], ["unit", "lint"]]);
  });

  it("leaves the commit pending, and not failing, for whoever waits next", async () => {
    const { repo, github } = setUp();
    const run = repo.addRun({ jobs });
    await github.ci.rerun({ run: run.id });
    expect(await github.ci.wait({ ref: "main", timeoutMs: 1 })).toMatchObject({ finished: false });
    // GitHub starts the attempt a moment before it lists its jobs.
    run.jobs.pop();
    repo.checks.pop();
    expect(await github.ci.wait({ ref: "main", timeoutMs: 1 })).toMatchObject({ verdict: "pending" });
  });

  it("refuses, unsent, what cannot or should not run again", async () => {
    const { sandbox, repo, github } = setUp();
    const again = repo.addRun({ jobs });
    again.rerun();
    again.finish("failure");
    const foreign = sandbox.addRepo("acme/other").addRun({ jobs });
    const cases = [
      [{ run: repo.addRun({ status: "in_progress" }).id }, "yet to end"],
      [{ run: repo.addRun().id }, "all: true"],
      [{ run: repo.addRun({ conclusion: "action_required" }).id }, "approve"],
      [{ job: again.jobs[0].id }, "earlier attempt"],
      [{ run: repo.addRun({ jobs }).id, job: again.jobs[2].id }, "not a job of run"],
      [{ run: foreign.id }, "404"],
      [{ job: foreign.jobs[0].id }, "404"],
      [{}, "give one"],
    ];
    for (const [input, words] of cases)
      expect((await failure(github.ci.rerun(input))).message).toContain(words);
    expect(sandbox.writes).toEqual([]);
  });

  it("takes a permission of its own, which a fork cannot meet by naming its branch", async () => {
    const rule = { ...here, path: "ci.yml", ref: "agent/*" };
    const { repo, connect } = setUp();
    const allowing = (action) => connect({ policy: { allow: [{ action, ...rule }], writes: "deny" } });
    const fork = repo.fork("stranger");
    for (const each of [repo, fork]) each.addBranch("agent/fix");
    const [own, forked] = [undefined, fork].map(
      (fork) => repo.addRun({ branch: "agent/fix", fork, jobs }).id,
    );
    for (const [action, run] of [
      ["workflow.dispatch", own],
      ["workflow.cancel", own],
      ["workflow.rerun", forked],
    ])
      expect((await failure(allowing(action).ci.rerun({ run }))).code).toBe("permission_denied");
    expect(await allowing("workflow.rerun").ci.rerun({ run: own })).toMatchObject({ attempt: 2 });
  });
});

describe("ci.cancel", () => {
  it("cancels a run, and sends nothing for one that has ended", async () => {
    const { sandbox, repo, github } = setUp();
    const run = repo.addRun({ status: "in_progress" });
    expect(await github.ci.cancel({ run: run.id })).toMatchObject({ status: "cancelling" });
    expect(run.conclusion).toBe("cancelled");
    expect(await github.ci.cancel({ run: run.id })).toMatchObject({ status: "ended" });
    expect(sandbox.writes).toHaveLength(1);
  });

  it("says so when the run ends first", async () => {
    const { sandbox, repo, github } = setUp();
    const run = repo.addRun({ status: "in_progress" });
    sandbox.before(/\/cancel$/, () => run.finish());
    expect(await github.ci.cancel({ run: run.id })).toMatchObject({ status: "ended" });
  });
});

describe("ci.listWorkflows", () => {
  it("gives each file and says which are off", async () => {
    const { repo, github } = setUp();
    repo.addWorkflow("ci.yml");
    repo.addWorkflow("nightly.yaml", { state: "disabled_inactivity" });
    expect((await github.ci.listWorkflows({})).items).toMatchObject([
      { file: "ci.yml", name: "CI", state: "active" },
      { file: "nightly.yaml", state: "disabled_inactivity" },
    ]);
  });
});
