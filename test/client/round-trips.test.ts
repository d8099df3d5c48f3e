import { createSandbox } from "hubkeep/testing";
import { describe, expect, it } from "vitest";
import { range, watchTraffic } from "../bench/measure.js";
import { perform, seedCase } from "../support/every-operation.js";
import { failure, outputOf, setUp } from "../support/set-up.js";

/** Enough to tell requests in a row from requests side by side. */
const LATENCY_MS = 30;
/** On a busy machine, loading code can hold a request back past the others of its round trip. */
const COUNTING = { retry: 2 };

async function trafficOf(sandbox, work) {
  sandbox.latencyMs = LATENCY_MS;
  const traffic = watchTraffic(sandbox);
  await work();
  return traffic();
}

describe("the plan after an approval", COUNTING, () => {
  it.each([
    ["pulls.merge", 13],
    ["pulls.updateBranch", 7],
    ["branches.delete", 9],
    ["repos.create", 7],
  ])("of %s reads all at once what the first read in turn", async (label, requests) => {
    const sandbox = createSandbox();
    const scenario = seedCase(sandbox, label);
    const github = sandbox.client({ approve: () => true });
    expect(await trafficOf(sandbox, () => perform(github, scenario))).toMatchObject({
      roundTrips: 4,
      requests,
    });
  });

  it("of a review reads every page of the earlier comments at once", async () => {
    const { github, repo, sandbox } = setUp();
    const pull = repo.addPull({ changes: { "a.txt": "a\n" } });
    const place = { path: "a.txt", line: 1 };
    for (const index of range(101)) pull.addThread({ ...place, comments: [`Point ${index}.`] });
    const comments = [{ ...place, body: "Another point." }];
    const submit = () => github.reviews.submit({ number: pull.number, event: "COMMENT", comments });
    expect(await trafficOf(sandbox, submit)).toMatchObject({ roundTrips: 4, requests: 9 });
  });

  it("sees a change that only a read which was begun early shows", async () => {
    const { github, repo, sandbox } = setUp({
      approve() {
        const rules = { status: 200, body: [{ type: "required_linear_history" }] };
        sandbox.route("GET /repos/{owner}/{repo}/rules/branches/{branch}", () => rules);
        return true;
      },
    });
    const { number } = repo.addPull({ changes: { "a.txt": "a" } });
    expect((await failure(github.pulls.merge({ number, method: "merge" }))).code).toBe("stale");
    expect(sandbox.writes).toEqual([]);
  });

  it("reads in turn again once an answer has changed", async () => {
    const { github, repo, sandbox } = setUp({
      approve: () => Boolean(Object.assign(pull, { title: "Retitled" })),
    });
    const pull = repo.addPull({ changes: { "a.txt": "a" } });
    await github.pulls.merge({ number: pull.number });
    expect(sandbox.requests.filter(({ path }) => path.endsWith("/files"))).toHaveLength(3);
  });
});

describe("adding a label where there are 450", COUNTING, () => {
  function withLabels() {
    const world = setUp();
    for (const index of range(450)) world.repo.addLabel(`area-${100 + index}`);
    const { number } = world.repo.addIssue();
    return { ...world, add: (...addLabels) => world.github.issues.update({ number, addLabels }) };
  }

  it.each([
    [["area-100"], { roundTrips: 3, requests: 5 }],
    [["AREA-500"], { roundTrips: 4, requests: 7 }],
    [["area-100", "area-500"], { roundTrips: 4, requests: 13 }],
  ])("reads no more than it takes to find %j", async (names, traffic) => {
    const { sandbox, add } = withLabels();
    const adding = async () => expect(await add(...names)).not.toHaveProperty("newLabels");
    expect(await trafficOf(sandbox, adding)).toMatchObject(traffic);
  });

  it("still finds the nearest name on the last page", async () => {
    const { repo, add } = withLabels();
    repo.addLabel("wontfix");
    expect((await add("wont-fix")).newLabels).toEqual([{ name: "wont-fix", near: "wontfix" }]);
  });
});

describe("a long search", COUNTING, () => {
  function withHits(count, options) {
    const world = setUp(options);
    for (const index of range(count)) world.repo.addIssue({ title: `crash ${index}` });
    return world;
  }

  it.each([
    [450, 400, 4],
    [250, 1000, 3],
  ])("of %i hits, up to %i, asks for all its later pages at once", async (count, limit, requests) => {
    const { github, sandbox } = withHits(count);
    const searching = async () => {
      const { items } = await github.search.issues({ query: "crash sort:created-asc", limit });
      expect(items.map(({ number }) => number - 1)).toEqual(range(Math.min(count, limit)));
    };
    expect(await trafficOf(sandbox, searching)).toMatchObject({ roundTrips: 2, requests });
  });

  it("spends no more of the quota if the first page fills a tool's output", async () => {
    const { tool, sandbox } = withHits(250, { limits: { maxOutputChars: 2000 } });
    await outputOf(tool("search.issues"), { query: "crash", limit: 300 });
    expect(sandbox.requests).toHaveLength(1);
  });
});
