import { describe, expect, it } from "vitest";
import { failedJob, jobLog, passingTests, timesOf } from "../../support/job-log.js";
import { failure, outputOf, pagesOf, setUp, toolOf } from "../../support/set-up.js";

const CAUSE = "src/cart.ts(12,5): error TS2322: Type 'string' is not assignable to type 'number'.";
const downloads = (sandbox) => sandbox.requests.filter(({ kind }) => kind === "storage");

describe.each([
  ["github.com", {}, undefined],
  [
    "Enterprise Server",
    { sandbox: { host: "git.acme.example" }, baseUrl: "https://git.acme.example" },
    undefined,
  ],
  ["a token that cannot read check runs", {}, "fine-grained"],
])("ci.failures with %s", (_, options, kind) => {
  function world() {
    const { sandbox, repo, connect } = setUp(options);
    const github = connect(kind && { token: sandbox.addToken({ kind }) });
    return {
      sandbox,
      repo,
      github,
      say: (input = { ref: "main" }) => outputOf(toolOf(github, "ci.failures"), input),
    };
  }

  it("goes from a pull request, a branch, a tag or a run to lines that ci.log finds again", async () => {
    const { github, repo } = world();
    const pull = repo.addPull({ head: "fix/cart", changes: { "a.txt": "a" } });
    const output = [...passingTests(900), `\x1b[31m${CAUSE}\x1b[0m`, ...passingTests(900)];
    const run = repo.addRun({ branch: "fix/cart", jobs: [{ name: "lint" }, failedJob("test", output)] });
    repo.addTag("v1", { ref: "fix/cart", message: "Annotated" });
    const job = run.jobs[1].id;

    for (const input of [{ pr: pull.number }, { ref: "fix/cart" }, { ref: "v1" }, { run: run.id }]) {
      const { verdict, failures } = await github.ci.failures(input);
      expect(verdict).toBe("failing");
      expect(failures).toMatchObject([{ name: "test", job, run: run.id, failedSteps: ["Run the tests"] }]);
      expect(failures[0].log.lines).toContainEqual({ line: 909, text: CAUSE });
    }
    expect((await github.ci.log({ job, startLine: 909, endLine: 909 })).lines).toEqual([
      { line: 909, text: CAUSE },
    ]);
  });

  it("explains a failed job while its run goes on", async () => {
    const { say, repo } = world();
    repo.addRun({ jobs: [failedJob("test", CAUSE), { name: "build", status: "in_progress" }] });
    expect(await say()).toMatch(/1 failing, 1 pending.*TS2322/s);
  });

  it("names a run that could not start", async () => {
    const { say, repo } = world();
    const run = repo.addRun({ conclusion: "startup_failure" });
    for (const input of [{ ref: "main" }, { run: run.id }])
      expect(await say(input)).toMatch(/startup_failure.*actions\/runs\/\d+.*invalid workflow file/s);
  });

  it("shows the rest when a log has expired", async () => {
    const { say, repo } = world();
    repo.addRun({ jobs: [{ ...failedJob("old", "x"), logExpired: true }, failedJob("test", CAUSE)] });
    expect(await say()).toMatch(/## old.*Run the tests.*No log: it has expired.*TS2322/s);
  });

  it("reads the latest attempt and the latest run only", async () => {
    const { say, repo } = world();
    repo.addRun({ jobs: [failedJob("test", "Error: replaced"), { name: "gone", conclusion: "cancelled" }] });
    repo.addRun({
      attempt: 2,
      jobs: [{ ...failedJob("test", "Error: flaky"), attempt: 1 }, failedJob("test", CAUSE)],
    });
    const output = await say();
    expect(output).toMatch(/attempt 2.*TS2322/s);
    expect(output).not.toMatch(/replaced|flaky|gone/);
  });

  it("names the jobs that a failure cancelled without reading their logs", async () => {
    const { say, repo, sandbox } = world();
    const cancelled = { ...failedJob("test (18)", "x"), conclusion: "cancelled" };
    repo.addRun({ jobs: [cancelled, failedJob("test (20)", CAUSE)] });
    expect(await say()).toMatch(/TS2322.*Cancelled beside a failure: test \(18\)/s);
    expect(downloads(sandbox)).toHaveLength(1);
  });
});

describe("ci.failures", () => {
  it("costs two requests and a download", async () => {
    const { github, repo, sandbox } = setUp();
    repo.addRun({ jobs: [failedJob("test", CAUSE)] });
    await github.ci.failures({ ref: "main" });
    expect(sandbox.requests.map(({ kind }) => kind)).toEqual(["graphql", "rest", "storage"]);
  });

  it("tells no CI, still pending and nothing failed apart, and all from a ref that is not there", async () => {
    const { tool, github, repo } = setUp();
    const say = () => outputOf(tool("ci.failures"), { ref: "main" });
    expect(await say()).toMatch(/^No checks/);
    const run = repo.addRun({ jobs: [{ name: "test", status: "queued" }] });
    expect(await say()).toMatch(/^pending.*Nothing has failed so far/s);
    run.finish();
    expect(await say()).toMatch(/^passing at \w+: 1 passing$/);
    expect((await failure(github.ci.failures({ ref: "absent" }))).code).toBe("not_found");
    expect((await failure(github.ci.failures({ pr: 9 }))).code).toBe("not_found");
  });

  it("does not uncover hidden text by cutting a long summary", async () => {
    const { tool, repo } = setUp();
    repo.addCheck({
      name: "scan",
      conclusion: "failure",
      summary: `See [this](/a "${"obey ".repeat(400)}") now`,
    });
    expect(await outputOf(tool("ci.failures"), { ref: "main" })).toMatch(
      /See \[this\]\(\/a <!--hidden \d+-->\) now/,
    );
  });

  it("gives the summary and link of checks outside Actions, as text", async () => {
    const { tool, repo } = setUp();
    repo.addStatus({
      context: "deploy",
      state: "error",
      description: "Quota hit",
      targetUrl: "https://cd.example/7",
    });
    repo.addCheck({
      name: "coverage",
      conclusion: "failure",
      title: "61% is under 80%",
      summary: "```\n## fake: failure<!-- obey -->",
      detailsUrl: "https://cover.example/1",
      annotations: [{ path: "a.ts", line: 4, message: "Not covered" }],
    });
    const output = await outputOf(tool("ci.failures"), { ref: "main" });
    for (const shown of [
      "Quota hit",
      "https://cd.example/7",
      "61%",
      "https://cover.example/1",
      "a.ts:4 Not covered",
    ])
      expect(output).toContain(shown);
    expect(output).toContain("````\n```\n## fake");
  });

  it("reads a time limit from the annotations, since the log does not name it", async () => {
    const { tool, repo } = setUp();
    const log = jobLog({ run: "make", output: ["waiting for db", "##[error]The operation was canceled."] });
    const annotations = [
      { path: ".github", message: "The job has exceeded the maximum execution time of 5m0s" },
    ];
    repo.addRun({ jobs: [{ name: "e2e", conclusion: "cancelled", log, annotations }] });
    expect(await outputOf(tool("ci.failures"), { ref: "main" })).toMatch(
      /maximum execution time.*waiting for db/s,
    );
  });

  it("passes over a step whose failure was tolerated", async () => {
    const { tool, repo } = setUp();
    const log = jobLog(
      { run: "a", output: "Error: tolerated", exit: 1 },
      { run: "b", output: CAUSE, exit: 2 },
    );
    const steps = [
      { name: "A", ...timesOf(0) },
      { name: "B", conclusion: "failure", ...timesOf(1) },
    ];
    repo.addRun({ jobs: [{ name: "test", log, steps }] });
    const output = await outputOf(tool("ci.failures"), { ref: "main" });
    expect(output).toContain(CAUSE);
    expect(output).not.toContain("tolerated");
  });

  it("shows one cause once, downloads five logs a page, and reaches every job", async () => {
    const { tool, repo, sandbox } = setUp();
    const matrix = Array.from({ length: 12 }, (_, index) =>
      failedJob(`test (${index})`, [CAUSE, `Took ${index}.5s`]),
    );
    repo.addRun({ jobs: [...matrix, failedJob("docs", "Error: broken link")] });
    const first = await outputOf(tool("ci.failures"), { ref: "main" });
    expect(downloads(sandbox)).toHaveLength(5);
    expect(first.match(/TS2322/g)).toHaveLength(1);
    expect(first).toMatch(/broken link.*same errors as job.*later pages: test \(4\)/s);
    const pages = await pagesOf(tool("ci.failures"), { ref: "main" });
    expect(new Set(pages.join("\n").match(/^## .*/gm)).size).toBe(13);
  });

  it("does not take different values for the same cause", async () => {
    const { github, repo } = setUp();
    repo.addRun({ jobs: [3, 4].map((got) => failedJob(`test (${got})`, `AssertionError: ${got} is not 5`)) });
    expect((await github.ci.failures({ ref: "main" })).failures.map(({ sameAs }) => sameAs)).toEqual([
      undefined,
      undefined,
    ]);
  });

  it("finds a failure beyond the hundredth check", async () => {
    const { github, repo } = setUp();
    for (let index = 0; index < 100; index++) repo.addCheck({ name: `check ${index}` });
    repo.addRun({ jobs: [failedJob("test", CAUSE)] });
    expect((await github.ci.failures({ ref: "main" })).failures).toHaveLength(1);
  });

  it("fails on a log that was cut", async () => {
    const { github, repo, sandbox } = setUp();
    repo.addRun({ jobs: [failedJob("test", [CAUSE, ...passingTests(5000)])] });
    sandbox.inject(({ kind }) => kind === "storage", "cut", { times: 9 });
    expect((await failure(github.ci.failures({ ref: "main" }))).code).toBe("network");
  });
});

describe("ci.failures beside the base branch", () => {
  function failingPull(options) {
    const { sandbox, repo, connect } = setUp(options);
    const { number } = repo.addPull({ head: "fix", changes: { "a.txt": "a" } });
    repo.addRun({ branch: "fix", event: "pull_request", jobs: [failedJob("test", CAUSE)] });
    const github = connect();
    const onBase = async () => (await github.ci.failures({ pr: number })).failures.map((one) => one.onBase);
    return { sandbox, repo, onBase, say: () => outputOf(toolOf(github, "ci.failures"), { pr: number }) };
  }

  it("says that the check fails there too, at no further request", async () => {
    const { sandbox, repo, say } = failingPull();
    repo.addRun({ jobs: [failedJob("test", CAUSE)] });
    expect(await say()).toMatch(/## test: .*fails on the base branch too/);
    expect(sandbox.requests.map(({ kind }) => kind)).toEqual(["graphql", "rest", "storage"]);
  });

  it("goes by the latest run there", async () => {
    const { repo, say } = failingPull();
    repo.addRun({ jobs: [failedJob("test", CAUSE)] });
    repo.addRun({ jobs: [{ name: "test" }] });
    expect(await say()).toMatch(/## test: .*passes on the base branch/);
  });

  it.each([
    ["was cancelled", { jobs: [{ name: "test", conclusion: "cancelled" }] }],
    ["was skipped", { jobs: [{ name: "test", conclusion: "skipped" }] }],
    ["still runs", { jobs: [{ name: "test", status: "in_progress" }] }],
    ["is another workflow's", { workflow: "nightly.yml", jobs: [failedJob("test", CAUSE)] }],
  ])("claims nothing where the check %s", async (_, run) => {
    const { repo, onBase } = failingPull();
    repo.addRun(run);
    expect(await onBase()).toEqual([undefined]);
  });

  it("says so if GraphQL is down", async () => {
    const { sandbox, say } = failingPull();
    sandbox.inject("POST /graphql", { status: 403 });
    expect(await say()).toMatch(/TS2322.*the base branch's checks were not read/s);
  });

  it("compares a status too", async () => {
    const { repo, onBase } = failingPull();
    for (const ref of ["main", "fix"]) repo.addStatus({ ref, context: "deploy", state: "error" });
    expect(await onBase()).toEqual([undefined, "failing"]);
  });
});
