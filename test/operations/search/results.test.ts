import { describe, expect, it } from "vitest";
import { clientOf } from "../../../src/client/create-github.js";
import { searchEverywhere } from "../../../src/operations/search/everywhere.js";
import { runOperation } from "../../../src/tools/run-operation.js";
import { failure, outputOf, pagesOf } from "../../support/set-up.js";
import { names, setUpSearch } from "./support.js";

describe("search results", () => {
  it("are a count and a table, with the repository only when there are several", async () => {
    const { tool, repo } = setUpSearch();
    repo.addPull({ title: "crash | again", changes: { "b.txt": "x" }, merged: true });
    expect(await outputOf(tool("search.issues"), { query: "crash" })).toBe(
      "1 of 1 issues in acme/app\n| # | title | state | labels |\n|-|-|-|-|\n| #1 | crash | open | bug |",
    );
    const pulls = await outputOf(tool("search.pulls"), { query: "crash", owner: "acme" });
    expect(pulls).toContain("| acme/app#4 | crash \\| again | merged |");
    expect(await outputOf(tool("search.commits"), { query: "widget" })).toMatch(
      /@contributor \| Add widget \|$/,
    );
  });

  it("show code as paths and fragments, which are only samples", async () => {
    const { tool } = setUpSearch();
    const output = await outputOf(tool("search.code"), { query: "parseWidget(" });
    expect(output).toContain("## src/widget.ts\n```\nexport function parseWidget() {}\n```");
    expect(output).toContain("samples");
    expect(await outputOf(tool("search.code"), { query: "absent" })).toContain("absence proves nothing");
  });

  it("are of every state for the lists' state all, which search does not know", async () => {
    const { github, repo, searches } = setUpSearch();
    repo.addIssue({ title: "crash", state: "closed" });
    for (const query of ["crash state:all", "is:ALL AND crash"]) {
      expect(names(await github.search.issues({ query }))).toEqual(["acme/app#1", "acme/app#4"]);
    }
    await github.search.issues({ query: '"see state:all here"' });
    expect(searches().at(-1).q).toContain('"see state:all here"');
  });

  it("keep the query's punctuation", async () => {
    const { github, searches } = setUpSearch();
    await github.search.repos({ query: "language:c++ a&b=#1 100%" });
    expect(searches()[0].q).toBe("language:c++ a&b=#1 100%");
  });

  it("tell of the cap, and of a timeout on a later page", async () => {
    const { github, sandbox, repo } = setUpSearch();
    for (let count = 0; count < 120; count++) repo.addIssue({ title: "many" });
    sandbox.inject(/search/, { edit: (body) => ({ ...body, incomplete_results: true }) }, { skip: 1 });
    sandbox.inject(/search/, { edit: (body) => ({ ...body, total_count: 5000 }) });
    const { items, incomplete } = await github.search.issues({ query: "many", limit: 200 });
    expect(items).toHaveLength(120);
    expect(incomplete).toMatch(/first 1,000 hits.*timed out/);
  });

  it("are each shown once when clipped", async () => {
    const { tool, repo } = setUpSearch({ limits: { maxOutputChars: 1200 } });
    for (let count = 0; count < 45; count++) repo.addIssue({ title: "many" });
    const pages = await pagesOf(tool("search.issues"), { query: "many" });
    const numbers = pages.join("").match(/#\d+/g);
    expect([numbers.length, new Set(numbers).size]).toEqual([45, 45]);
  });

  it("are never empty in place of an error", async () => {
    const { github, sandbox } = setUpSearch();
    expect((await failure(github.search.commits({ query: "repo:acme/app" }))).code).toBe("unprocessable");
    expect((await failure(github.search.code({ query: "x", repo: "acme/none" }))).code).toBe("not_found");
    expect((await failure(github.search.issues({ query: "x", owner: "nobody" }))).code).toBe("not_found");
    sandbox.inject(/search/, "html", { times: 10 });
    expect((await failure(github.search.issues({ query: "x" }))).code).toBe("bad_response");
  });

  it("name a repository that GitHub passed over", async () => {
    const { github } = setUpSearch();
    const page = await github.search.issues({ query: "crash repo:acme/app repo:acme/none" });
    expect(page).toMatchObject({
      total: 1,
      incomplete: expect.stringMatching(/Not searched.*: acme\/none\.$/),
    });
  });

  it.each([{}, { repo: "acme/app" }, { query: "crash repo:acme/app" }])(
    "follow a rename from %j",
    async (input) => {
      const { github, connect, repo } = setUpSearch();
      repo.rename("acme/new");
      expect(names(await github.search.issues({ query: "crash", ...input }))).toEqual(["acme/new#1"]);
      const fenced = connect({ policy: { repos: ["acme/app"] } });
      expect((await failure(fenced.search.issues({ query: "crash", ...input }))).code).toBe(
        "permission_denied",
      );
    },
  );

  it.each([
    ["3.17.4", undefined],
    ["3.18.0", "true"],
  ])("use the search that Enterprise Server %s has", async (serverVersion, advanced) => {
    const host = "git.acme.example";
    const { github, searches } = setUpSearch({
      sandbox: { host, serverVersion },
      baseUrl: `https://${host}`,
    });
    const page = await github.search.issues({ query: "crash OR hang repo:acme/app repo:acme/lib" });
    expect(names(page)).toEqual(["acme/app#1", "acme/app#2", "acme/lib#1", "acme/lib#2"]);
    expect(searches()[0].advanced_search).toBe(advanced);
  });
});

describe("searchEverywhere", () => {
  const run = (github, input, entry = searchEverywhere.issuesAndPulls) =>
    runOperation(clientOf(github), { entry, input, problems: [], budget: 4000 }, undefined);

  it("is not narrowed by the default repository", async () => {
    const { github } = setUpSearch();
    expect((await run(github, { query: "parseWidget" }, searchEverywhere.code)).data.total).toBe(3);
    const { output } = await run(github, { query: "crash" });
    expect(output).toContain("6 of 6 issues and pull requests\n");
    expect(output).toContain("| acme/lib#3 | crash fix | open PR |");
  });

  it("pages issues and pull requests under one cursor and one total", async () => {
    const { github, repo } = setUpSearch();
    for (let count = 0; count < 70; count++) repo.addIssue({ title: "crash" });
    const seen = [];
    let cursor: string | undefined;
    do {
      const { data } = await run(github, { query: "crash", limit: 20, cursor });
      expect(data.total).toBe(76);
      seen.push(...names(data));
      cursor = data.next;
    } while (cursor);
    expect([seen.length, new Set(seen).size]).toEqual([76, 76]);
  });

  it("sends one query when the text or the policy leaves one kind", async () => {
    const { github, connect, searches } = setUpSearch();
    expect(names((await run(github, { query: "crash is:pr org:other" })).data)).toEqual(["other/vault#3"]);
    const noPulls = connect({ policy: { deny: [{ action: "gh.read", org: "*", repo: "*", pr: "*" }] } });
    const { data } = await run(noPulls, { query: "crash org:other" });
    expect(data).toMatchObject({ items: [{ kind: "issue" }], limitedByPolicy: true });
    expect(searches()).toHaveLength(2);
  });

  it("fails if either query does", async () => {
    const { github, sandbox } = setUpSearch();
    sandbox.inject(({ query }) => query.q?.includes("is:pr"), { status: 403, body: { message: "No" } });
    expect((await failure(run(github, { query: "crash" }))).code).toBe("forbidden");
  });
});
