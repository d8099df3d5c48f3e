import { existsSync, readFileSync } from "node:fs";
import { createGitHub } from "hubkeep";
import { describe, expect, it } from "vitest";
import { failure } from "../../support/set-up.js";

const FOLDER = "../shared/data/recordings";
const NOTHING = {
  sha: "a".repeat(40),
  statuses: [],
  check_runs: [],
  workflow_runs: [],
};

/** The CI methods of a client that gets these recordings, by how a path ends, and empty answers elsewhere. */
function replay(recordings: Record<string, string>) {
  async function fetch(url) {
    const [, name] = Object.entries(recordings).find(([end]) => new URL(url).pathname.endsWith(end)) ?? [];
    if (!name) return Response.json(NOTHING);
    const { status, body } = JSON.parse(readFileSync(`${FOLDER}/${name}.json`, "utf8")).response;
    return body === null ? new Response(null, { status }) : Response.json(body, { status });
  }
  return createGitHub({ token: "recorded-token", fetch, defaultRepo: "acme/app", approve: () => true }).ci;
}

describe.skipIf(!existsSync(FOLDER))("recorded answers", () => {
  it.each([
    ["check-runs", "check-runs--failure-cancelled--1", "failing", { failing: 2, passing: 1 }],
    ["status", "statuses--combined-failure--1", "failing", { failing: 1 }],
    ["status", "statuses--combined-success--1", "passing", { passing: 1 }],
    ["check-runs", "check-runs--403-resource-not-accessible-by-integration--1", "unknown", { passing: 0 }],
  ])("ci.checks with %s from %s", async (end, name, verdict, counts) => {
    expect(await replay({ [end]: name }).checks({ ref: NOTHING.sha })).toMatchObject({ verdict, counts });
  });

  it.each([
    ["runs--failure-next-page--1", 1374, { id: 313400760, workflow: null, result: "success", attempt: 1 }],
    ["runs--failure-next-page--2", 593, { workflow: "Website_Tfidf_Integration_Test.yml" }],
    ["runs--startup-failure--1", 4, { state: "failing", result: "startup_failure" }],
  ])("ci.listRuns with %s", async (name, total, first) => {
    const page = await replay({ runs: name }).listRuns({});
    expect(page.total).toBe(total);
    expect(page.items[0]).toMatchObject(first);
  });

  it("reads a run and its jobs, and a run that is not there", async () => {
    const run = await replay({ "/7": "run--failure--1", jobs: "jobs--list-success--1" }).getRun({ run: 7 });
    expect(run).toMatchObject({ result: "failure", attempt: 2, workflow: "ci.yml", total: 5 });
    expect(run.jobs[0]).toMatchObject({ id: 10545727758, name: "test (Python 3.7)", state: "passing" });
    const absent = replay({ "/7": "run--404-not-found--1" });
    expect((await failure(absent.watchRun({ run: 7 }))).code).toBe("not_found");
  });

  it("explains the missing log of a job that ended", async () => {
    const ci = replay({ "/7": "jobs--get-success--1", logs: "actions-logs--404-not-found--1" });
    expect((await failure(ci.log({ job: 7 }))).message).toContain("has no log");
  });

  it("reads each answer to a dispatch", async () => {
    const dispatch = (name) =>
      replay({
        dispatches: `workflow-dispatch--${name}--1`,
        "/app": "repo--plain--1",
        "ci.yml": "contents--plain--1",
      }).dispatch({ workflow: "ci.yml", ref: "main" });
    expect((await dispatch("create")).run).toBeNull();
    expect((await dispatch("create-inputs")).run).toBeNull();
    expect((await dispatch("handmade-run-details-create")).run).toBe(123456789);
    const error = await failure(dispatch("422-required-input-mandatory-parameter-not"));
    expect(error.message).toContain("Required input 'mandatory-parameter'");
  });
});
