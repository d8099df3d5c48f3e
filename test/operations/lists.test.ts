import { iterate } from "hubkeep";
import { describe, expect, it } from "vitest";
import { withoutWaiting } from "../support/clock.js";
import { failure, outputOf, pagesOf, setUp, toolOf } from "../support/set-up.js";

const times = (count, make) => Array.from({ length: count }, (_, index) => make(index + 1));
const numbers = ({ items }) => items.map(({ number }) => number);
const queries = (sandbox) => sandbox.requests.filter(({ kind }) => kind === "graphql");
const addPull = (repo, name, seed = {}) => repo.addPull({ head: name, changes: { [name]: "x\n" }, ...seed });

function withIssues(options = {}) {
  const world = setUp(options);
  times(150, (n) =>
    world.repo.addIssue({
      labels: [...(n % 2 ? ["bug"] : []), ...(n % 5 ? ["needs info"] : [])],
      assignees: n % 3 ? [] : ["ada"],
      author: n > 100 ? "bo" : "cy",
      state: n % 30 ? "open" : "closed",
    }),
  );
  addPull(world.repo, "topic", { labels: ["bug"] });
  return world;
}

describe("total", () => {
  it("is the length of the list that the filter gives, with each count sent beside its list", async () => {
    const { connect, sandbox } = withIssues({ sandbox: { latencyMs: 1 } });
    const filters = [{ state: "all" }, { labels: ["bug"] }, { labels: ["bug", "needs info"] }];
    for (const filter of [{}, ...filters, { assignee: "none" }, { assignee: "ada" }, { author: "bo" }]) {
      const { total } = await connect().issues.list({ ...filter, limit: 1 });
      expect(total, JSON.stringify(filter)).toBe(
        (await connect().issues.list({ ...filter, limit: 200 })).items.length,
      );
    }
    expect(sandbox.peakInFlight).toBe(2);
  });

  it("is on every page, and counted once", async () => {
    const { github, sandbox } = withIssues();
    const first = await github.issues.list({ limit: 100 });
    const second = await github.issues.list({ limit: 100, cursor: first.next });
    expect([first.total, second.total, second.items.length, queries(sandbox).length]).toEqual([
      145, 145, 45, 1,
    ]);
  });

  it("is never an old one", async () => {
    const { github, repo } = withIssues();
    expect((await github.issues.list()).total).toBe(145);
    repo.issue(1).close();
    expect((await github.issues.list()).total).toBeUndefined();
    expect((await github.issues.list({ limit: 1 })).total).toBe(144);
    repo.addIssue();
    expect((await github.issues.list()).total).toBe(145);
  });

  it("does not count what the policy hides", async () => {
    const { github, sandbox } = withIssues({
      policy: { deny: [{ action: "gh.read", org: "acme", repo: "app", issue: "7" }] },
    });
    expect((await github.issues.list({ limit: 1 })).total).toBeUndefined();
    expect((await github.issues.list({ labels: ["bug"], limit: 40 })).total).toBe(74);
    expect(queries(sandbox)).toEqual([]);
  });

  it.each(["bad-gateway", { rateLimit: "primary" }])("is left out at once after %j", async (fault) => {
    const { github, sandbox } = withIssues();
    sandbox.inject(/graphql/, fault);
    const page = await github.issues.list({ limit: 2 });
    expect([numbers(page), page.total, queries(sandbox).length]).toEqual([[149, 148], undefined, 1]);
  });

  it("counts commits by path and at a tag, and labels past one page", async () => {
    const { github, repo } = setUp();
    times(70, (n) => repo.commit("main", { [n % 2 ? "odd" : "even"]: `${n}` }));
    repo.addTag("v1", { ref: "main~30", message: "First" });
    times(120, (n) => repo.addLabel(`area-${n}`));
    expect((await github.commits.list({ path: "odd", limit: 1 })).total).toBe(35);
    expect((await github.commits.list({ ref: "v1", limit: 1 })).total).toBe(41);
    expect((await github.issues.listLabels()).total).toBe(repo.labels.size);
  });

  it("counts milestones, reviews and threads", async () => {
    const { github, repo } = setUp();
    times(35, (n) => repo.addMilestone(`m${n}`, { state: n > 3 ? "open" : "closed" }));
    const { number } = addPull(repo, "topic", {
      reviews: times(33, () => ({ author: "ada", body: "Fine." })),
    });
    const threads = times(34, (n) => ({ path: "other", line: 1, body: "Why?", resolved: n < 3 }));
    const other = addPull(repo, "other", { threads });
    const pages = await Promise.all([
      github.milestones.list(),
      github.milestones.list({ state: "all" }),
      github.reviews.list({ number }),
      github.reviews.threads({ number: other.number }),
      github.reviews.threads({ number: other.number, unresolved: true }),
    ]);
    expect(pages.map(({ total }) => total)).toEqual([32, 35, 33, 34, 32]);
  });

  it("counts a clipped list over several repositories that came whole from GitHub", async () => {
    const { github, repo, sandbox } = setUp();
    times(5, () => repo.addIssue({ assignees: ["octo-agent"] }));
    times(3, (n) => sandbox.addRepo(`acme/lib-${n}`));
    expect((await github.account.inbox({ limit: 2 })).total).toBe(5);
    expect((await github.repos.list({ owner: "acme", limit: 2 })).total).toBe(4);
  });

  it("counts branches, tags and releases", async () => {
    const { github, repo } = setUp();
    times(34, (n) => repo.addBranch(`topic-${n}`, "main"));
    times(32, (n) => repo.addRelease({ tag: `v${n}` }));
    repo.addTag("nightly");
    const pages = await Promise.all([
      github.branches.list(),
      github.repos.listTags(),
      github.releases.list(),
    ]);
    expect(pages.map(({ total }) => total)).toEqual([35, 33, 32]);
  });
});

describe("merged pull requests", () => {
  it("come in the order of their merges, page after page, however old ones are commented on", async () => {
    const { github, repo } = setUp({ sandbox: { record: false } });
    repo.addBranch("shared", "main");
    const minute = (n) => new Date(Date.UTC(2026, 0, 1, 0, n)).toISOString().replace(".000", "");
    const pulls = times(130, (n) => {
      const mergedIn = (n * 37) % 130;
      const fields = { state: "closed", merged: n % 10 !== 0, closedAt: minute(mergedIn) };
      const updatedAt = minute(mergedIn < 60 ? 500 + n : mergedIn);
      return Object.assign(repo.addPull({ head: "shared" }), fields, { updatedAt });
    });
    const expected = pulls
      .filter(({ merged }) => merged)
      .sort((a, b) => b.closedAt.localeCompare(a.closedAt));
    const found = [];
    for await (const { number } of iterate(github.pulls.list, { state: "merged", limit: 20 }))
      found.push(number);
    expect(found).toEqual(numbers({ items: expected }));
  });
});

describe("show", () => {
  it("asks only about the rows of the page, also after a cursor", async () => {
    const { github, repo, sandbox } = setUp();
    times(9, (n) => repo.addIssue({ comments: [{ author: `user-${n}`, body: "Hi" }] }));
    const input = { limit: 3, show: ["comments"] };
    const { next } = await github.issues.list(input);
    sandbox.clearRequests();
    const { items } = await github.issues.list({ ...input, cursor: next });
    expect(items.map(({ lastComment }) => lastComment.author)).toEqual(["user-6", "user-5", "user-4"]);
    expect(queries(sandbox).map(({ body }) => body.query.match(/number:\d+/g).length)).toEqual([3]);
  });

  it("keeps the rows without GraphQL, and says what they lack", async () => {
    const { tool, repo, sandbox } = setUp();
    addPull(repo, "topic");
    sandbox.inject(/graphql/, "bad-gateway", { times: 99 });
    const output = await withoutWaiting(() => outputOf(tool("pulls.list"), { show: ["checks", "size"] }));
    expect(output).toMatch(/\| #1 .*\| \? \| \? \|\n\[note\] Some rows lack checks, size/);
  });

  it("gives the verdict of ci.checks, which a missing required check keeps pending", async () => {
    const { github, repo } = setUp();
    repo.protect("main", { requiredChecks: ["deploy"] });
    const pull = addPull(repo, "topic", { reviews: [{ author: "octo-agent", state: "APPROVED" }] });
    repo.addCheck({ ref: pull.headSha, name: "test" });
    const show = ["checks", "size", "review"];
    for (const page of [
      await github.pulls.list({ show }),
      await github.search.pulls({ query: "is:open", show }),
    ]) {
      expect(page.items[0]).toMatchObject({
        checks: { verdict: "pending", counts: { passing: 1, pending: 1 } },
        size: { additions: 1, deletions: 0, changedFiles: 1 },
        review: { approvedBy: ["octo-agent"] },
      });
    }
  });

  it("names no pull request that the policy hides", async () => {
    const { github, repo, connect } = setUp();
    repo.addIssue();
    addPull(repo, "open", { body: "Fixes #1" });
    addPull(repo, "secret", { body: "Fixes #1" }).merge();
    const limited = connect({ policy: { deny: [{ action: "gh.read", org: "acme", repo: "app", pr: "3" }] } });
    const linked = async (client) =>
      (await client.issues.list({ state: "all", show: ["pulls"] })).items[0].linked;
    expect((await linked(github)).map(({ number, state }) => `${number} ${state}`)).toEqual([
      "2 open",
      "3 merged",
    ]);
    expect(numbers({ items: await linked(limited) })).toEqual([2]);
    const input = { limit: 1, show: ["pull"] };
    expect(await outputOf(toolOf(github, "commits.list"), input)).toContain("| #3 merged |");
    expect(await outputOf(toolOf(limited, "commits.list"), input)).toMatch(
      /\| none \|\n.*that the policy allows/,
    );
  });

  it("reads failed jobs through REST for a token that cannot read checks", async () => {
    const { github, repo, sandbox, connect } = setUp();
    const failed = { name: "test (1)", steps: [{ name: "Test", conclusion: "failure" }] };
    const run = repo.addRun({ jobs: [failed, { name: "test (2)", conclusion: "cancelled" }] });
    for (const client of [github, connect({ token: sandbox.addToken({ kind: "fine-grained" }) })]) {
      expect((await client.ci.listRuns({ show: ["failures"] })).items[0].failures).toEqual([
        { id: run.jobs[0].id, name: "test (1)", result: "failure", steps: ["Test"] },
      ]);
    }
  });

  it("ranks the files of all the commits, also where the rows fill several pages", async () => {
    const { github, repo } = setUp({ limits: { maxOutputChars: 1500 } });
    times(40, (n) =>
      repo.commit("main", { [n > 25 ? `file-${n}` : "hot"]: `${n}` }, { message: `Step ${n}\n\nWhy ${n}` }),
    );
    const pages = await pagesOf(toolOf(github, "commits.list"), { limit: 40, show: ["files", "body"] });
    expect(pages[0]).toContain("Changed most often in 40 commits: hot (25)");
    expect([pages.length > 1, pages.join().match(/\| Why \d+ \|/g).length]).toEqual([true, 40]);
    expect((await failure(github.commits.list({ limit: 101, show: ["files"] }))).message).toContain(
      "at most 100",
    );
  });
});

it("sorts a search by its field, and refuses two orders", async () => {
  const { github, repo } = setUp();
  times(3, () => repo.addIssue({ title: "Crash" }));
  expect(numbers(await github.search.issues({ query: "crash", sort: "created-asc" }))).toEqual([1, 2, 3]);
  const refusal = async (input) => (await failure(github.search.issues(input))).message;
  expect(await refusal({ query: "crash sort:updated", sort: "created" })).toContain("another order");
  expect(await refusal({ query: "crash", sort: "stars" })).toContain("use created, updated");
});

it("says once what every row shares, and leaves out an empty column", async () => {
  const { tool, repo } = setUp();
  for (const title of ["One", "Two"]) repo.addIssue({ title });
  expect(await outputOf(tool("issues.list"))).toBe(
    "In every row | state: open\n| # | title |\n|-|-|\n| #2 | Two |\n| #1 | One |",
  );
});

it("fetches the numbered pages of a long list together, and none past the limit", async () => {
  const { github, repo, sandbox } = setUp({ sandbox: { latencyMs: 1 } });
  times(700, (n) => repo.addLabel(`area-${String(n).padStart(3, "0")}`));
  const { items } = await github.issues.listLabels({ limit: 500 });
  expect(new Set(items.map(({ name }) => name)).size).toBe(500);
  expect(sandbox.requests.filter(({ kind }) => kind === "rest")).toHaveLength(5);
  expect(sandbox.peakInFlight).toBeGreaterThanOrEqual(4);
});

it("counts a pull request's files and commits for a model, and lists them for the client", async () => {
  const { github, tool, repo } = setUp();
  const { number } = addPull(repo, "topic", { body: "The reason." });
  const output = await outputOf(tool("pulls.get"), { number });
  expect(output).toMatch(/1 file \+1 -0; 1 commit;.*The reason\./s);
  expect(output).not.toMatch(/## (files|commits)/);
  expect(await outputOf(tool("pulls.get"), { number, include: ["files"] })).not.toContain("The reason.");
  expect(await outputOf(tool("pulls.get"), { number, include: ["description", "files"] })).toMatch(
    /reason.*## files/s,
  );
  expect(await github.pulls.get({ number })).toMatchObject({
    commitCount: 1,
    files: [{ path: "topic" }],
    commits: [{}],
  });
});
