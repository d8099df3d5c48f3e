import { describe, expect, it } from "vitest";
import { failure, outputOf, pagesOf, setUp, toolOf } from "../../support/set-up.js";

const verdictOf = async (github) => (await github.ci.checks({ ref: "main" })).verdict;

describe("ci.checks", () => {
  it("keeps none, pending, passing and failing apart", async () => {
    const { github, repo } = setUp();
    expect(await verdictOf(github)).toBe("none");
    const run = repo.addRun({ jobs: [{ name: "test", status: "in_progress" }] });
    expect(await verdictOf(github)).toBe("pending");
    run.finish();
    expect(await verdictOf(github)).toBe("passing");
    repo.addStatus({ context: "deploy", state: "error" });
    expect(await verdictOf(github)).toBe("failing");
  });

  it("finds a failure on a later page and shows it first, with its job id", async () => {
    const { connect, repo } = setUp();
    const run = repo.addRun({ jobs: [{ name: "unit", conclusion: "failure" }] });
    for (let index = 0; index < 130; index++) repo.addCheck({ name: `check ${index}` });
    const pages = await pagesOf(toolOf(connect({ limits: { maxOutputChars: 1500 } }), "ci.checks"), {
      ref: "main",
    });
    expect(pages[0]).toMatch(/^failing at \w{10}: 1 failing, 130 passing\n/);
    expect(pages[0]).toContain(`|-|-|-|\n| unit | failure | job ${run.jobs[0].id} |`);
    expect(pages.join("\n").match(/\| check \d+/g)).toHaveLength(130);
  });

  it("is unknown when the page limit hides checks", async () => {
    const { github, repo } = setUp({ limits: { maxPages: 1 } });
    for (let index = 0; index < 101; index++) repo.addCheck({ name: `check ${index}` });
    expect(await verdictOf(github)).toBe("unknown");
  });

  it("never passes for a token that cannot read check runs, but sees a failed run", async () => {
    const { connect, sandbox, repo } = setUp();
    const github = connect({ token: sandbox.addToken({ kind: "fine-grained" }) });
    repo.addRun({ jobs: [{ name: "test" }] });
    expect(await outputOf(toolOf(github, "ci.checks"), { ref: "main" })).toMatch(
      /^unknown.*cannot read check runs/s,
    );
    repo.addRun({ workflow: "lint.yml", jobs: [{ name: "lint", conclusion: "failure" }] });
    expect(await verdictOf(github)).toBe("failing");
  });

  it("finds a branch's failed run with a token for Actions alone", async () => {
    const { github, sandbox, repo } = setUp();
    repo.addRun({ jobs: [{ name: "test", conclusion: "failure" }] });
    const refusal = { status: 403, body: { message: "Resource not accessible by integration" } };
    sandbox.inject(/(check-runs|status)$/, refusal, { times: 2 });
    expect(await verdictOf(github)).toBe("failing");
  });

  it("counts a run without jobs, and one between two stages", async () => {
    const { github, repo } = setUp();
    repo.addRun({ status: "in_progress", jobs: [{ name: "build" }] });
    expect(await verdictOf(github)).toBe("pending");
    repo.addRun({ workflow: "broken.yml", conclusion: "startup_failure" });
    expect(await verdictOf(github)).toBe("failing");
  });

  it.each([
    ["a later run passed it", {}, "passing"],
    ["a later run skipped it", { jobs: [{ name: "test", conclusion: "skipped" }] }, "failing"],
    ["it passed for another event", { event: "pull_request" }, "failing"],
    ["it passed in another workflow", { workflow: "other.yml" }, "failing"],
  ])("judges a failed job when %s", async (_, later, verdict) => {
    const { github, repo } = setUp();
    repo.addRun({ jobs: [{ name: "test", conclusion: "failure" }] });
    repo.addRun({ jobs: [{ name: "test" }], ...later });
    expect(await verdictOf(github)).toBe(verdict);
  });

  it("answers for one commit when the branch moves between two requests", async () => {
    const { github, repo, sandbox } = setUp();
    repo.addRun({ jobs: [{ name: "test" }] });
    sandbox.after(/check-runs$/, () => repo.commit("main", { "new.txt": "x" }));
    sandbox.before(/\/status$/, () => new Promise((resolve) => setTimeout(resolve, 20)));
    expect(await github.ci.checks({ ref: "main" })).toMatchObject({ sha: repo.sha("main"), verdict: "none" });
  });

  it("needs only the pull request's permission for a pull request", async () => {
    const allow = ['gh.read({"org": "acme", "repo": "app", "pr": "1"})'];
    const { github, repo } = setUp({ policy: { reads: "deny", allow } });
    repo.addCheck({ name: "test", ref: repo.addPull({ changes: { "a.txt": "a" } }).headSha });
    expect((await github.ci.checks({ pr: 1 })).verdict).toBe("passing");
    expect((await failure(github.ci.checks({ ref: "main" }))).code).toBe("permission_denied");
    expect((await failure(github.ci.failures({ pr: 1 }))).code).toBe("permission_denied");
  });

  it.each([{}, { pr: 1, ref: "main" }])("refuses %o", async (input) => {
    expect((await failure(setUp().github.ci.checks(input))).message).toContain("exactly one");
  });
});
