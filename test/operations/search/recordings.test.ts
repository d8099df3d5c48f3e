import { existsSync, readFileSync } from "node:fs";
import { createGitHub } from "hubkeep";
import { describe, expect, it } from "vitest";
import { failure } from "../../support/set-up.js";

const FOLDER = "../shared/data/recordings";

/** A client whose every request gets the recorded answer, as its last page. */
function replay(name) {
  const { status, headers, body } = JSON.parse(readFileSync(`${FOLDER}/${name}.json`, "utf8")).response;
  const { link: _link, ...rest } = headers;
  const fetch = async () => Response.json(body, { status, headers: rest });
  return { github: createGitHub({ token: "recorded-token", fetch }), body };
}

describe.skipIf(!existsSync(FOLDER))("recorded answers", () => {
  it.each([
    ["search-code--next-page-incomplete--1", "code", { path: "pyproject.toml", fragments: [] }],
    ["search-code--text-matches--1", "code", { repo: "kennethreitz/requests", path: "requests/adapters.py" }],
    ["search-commits--plain--1", "commits", { subject: expect.stringMatching(/logging \(#1965\)$/) }],
    ["search-commits--text-matches--1", "commits", { repo: "octocat/Spoon-Knife", author: "octocat" }],
    ["search-issues--draft-next-page--1", "pulls", { number: 341, kind: "pr", state: "closed" }],
    ["search-issues--is-pr-last-page--1", "pulls", { number: 7, labels: ["setLabels_label_name"] }],
    ["search-issues--next-page-not-planned--1", "issues", { repo: "hub4j/github-api", number: 2150 }],
    ["search-repos--plain--1", "repos", { fullName: "t0m4uk1991/github-api", fork: true }],
    ["search-repos--text-matches-next-page--1", "repos", { visibility: "public", stars: 1, topics: [] }],
  ])("%s", async (name, method, first) => {
    const { github, body } = replay(name);
    const page = await github.search[method]({ query: "x" });
    expect(page.items[0]).toMatchObject(first);
    expect([page.items.length, page.total]).toEqual([body.items.length, body.total_count]);
    expect(page.incomplete !== undefined).toBe(body.incomplete_results);
  });

  it("reads a refusal of code search as a rate limit", async () => {
    const { github } = replay("search-code--403-you-have-triggered-an-abuse--1");
    expect((await failure(github.search.code({ query: "x" }))).code).toBe("rate_limited");
  });

  it.each([
    ["repo--plain--1", "repos", "get", { stars: 1230, forks: 769, license: "MIT", visibility: "public" }],
    [
      "tags--next-page--1",
      "repos",
      "listTags",
      { items: expect.arrayContaining([{ name: "v2.5.0", sha: expect.stringMatching(/^19ddb9f4/) }]) },
    ],
    [
      "releases--draft-list--1",
      "releases",
      "list",
      { items: expect.arrayContaining([expect.objectContaining({ id: 44344, draft: true, author: null })]) },
    ],
    [
      "releases--latest-assets--1",
      "releases",
      "get",
      { tag: "v3.0", assets: [{ name: "CheckIDNumber.jar" }] },
    ],
    ["releases--null-user-prerelease--1", "releases", "get", { author: null, prerelease: true }],
  ])("%s", async (name, module, method, expected) => {
    expect(await replay(name).github[module][method]({ repo: "acme/app" })).toMatchObject(expected);
  });
});
