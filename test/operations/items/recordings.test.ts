import { existsSync, readFileSync } from "node:fs";
import { describe, expect, it } from "vitest";
import { failure, setUp } from "../../support/set-up.js";

const FOLDER = new URL("../../../../shared/data/recordings/", import.meta.url);

/** Issue 1 and pull request 2, where one request is answered as GitHub once answered it. */
function replaying(name, request) {
  const { status, body } = JSON.parse(readFileSync(new URL(`${name}--1.json`, FOLDER), "utf8")).response;
  const world = setUp();
  world.repo.addIssue();
  world.repo.addPull();
  world.repo.commit("topic", { "a.txt": "a" });
  const rule = world.sandbox.inject(request, { status, body }, { times: 2 });
  return { github: world.github, body, rule };
}

const numbersOf = (items) => items.map(({ number }) => number);

describe.skipIf(!existsSync(FOLDER))("answers recorded from GitHub", () => {
  it.each(["issues--plain", "issues--next-page-is-pr"])("lists the issues of %s", async (name) => {
    const { github, body } = replaying(name, /GET .*issues$/);
    const issues = body.filter((raw) => !raw.pull_request);
    expect(numbersOf((await github.issues.list()).items)).toEqual(numbersOf(issues));
  });

  it.each(["pulls--draft", "pulls--next-page"])("lists the pull requests of %s", async (name) => {
    const { github, body } = replaying(name, /GET .*pulls$/);
    expect((await github.pulls.list()).items).toMatchObject(
      body.map(({ number, draft, head }) => ({ number, draft, headSha: head.sha })),
    );
  });

  it("reads an issue and comments", async () => {
    const issue = replaying("issue--reopened-bot", /GET .*issues\/1$/);
    expect(await issue.github.issues.get({ number: 1 })).toMatchObject({ number: 1136, reason: "reopened" });
    const { github, body } = replaying("issue-comments--next-page-list", /GET .*comments$/);
    expect((await github.issues.get({ number: 1 })).comments).toMatchObject(
      body.map((raw) => ({ id: raw.id, author: raw.user.login, body: raw.body })),
    );
  });

  it.each([
    [
      "issue--not-planned-update",
      /PATCH/,
      "issues.update",
      { number: 1, state: "closed", reason: "not_planned" },
      { state: "closed", dropped: [] },
    ],
    [
      "issue--is-pr-update",
      /PATCH/,
      "pulls.update",
      { number: 2, setLabels: ["test"] },
      { labels: ["test"], dropped: [] },
    ],
    [
      "labels--create",
      /POST/,
      "issues.update",
      { number: 1, addLabels: ["addLabels_label_name_1"] },
      { dropped: [] },
    ],
    [
      "labels--404-label-does-not-exist",
      /DELETE/,
      "issues.update",
      { number: 1, removeLabels: ["x"] },
      { labels: [] },
    ],
    [
      "issues--create",
      /POST/,
      "issues.create",
      { title: "T", labels: ["x"] },
      { dropped: ['add label "x"'] },
    ],
    [
      "issue-comments--create",
      /POST/,
      "issues.comment",
      { number: 1, body: "B" },
      { url: expect.stringContaining("kgromov") },
    ],
    [
      "pull--draft-update",
      /PATCH/,
      "pulls.update",
      { number: 2, state: "closed" },
      { state: "closed", draft: true },
    ],
    ["pulls--draft-create", /POST .*pulls$/, "pulls.create", { title: "T", head: "topic" }, { draft: true }],
    [
      "graphql--convert-pull-request-to-draft",
      /POST/,
      "pulls.update",
      { number: 2, stage: "draft" },
      { draft: true },
    ],
    [
      "pulls-merge--sha-guard-put",
      /PUT/,
      "pulls.merge",
      { number: 2 },
      { sha: expect.stringMatching(/^8298fe2/) },
    ],
    ["pulls-merge--update-branch", /PUT/, "pulls.updateBranch", { number: 2 }, { status: "started" }],
  ])("takes %s as a success", async (name, request, operation, input, result) => {
    const { github, rule } = replaying(name, request);
    const [module, method] = operation.split(".");
    expect(await github[module][method](input)).toMatchObject(result);
    expect(rule.hits).toBe(1);
  });

  it.each([
    [
      "pulls--422-validation-failed",
      /POST .*pulls$/,
      "create",
      { title: "T", head: "topic" },
      /already open/,
    ],
    ["pull--422-validation-failed", /PATCH/, "update", { number: 2, base: "topic" }, /Proposed base branch/],
    ["pull--mergeable-dirty", /GET .*pulls\/2$/, "merge", { number: 2 }, /already closed/],
    ["pull--deleted-fork-merged", /GET .*pulls\/2$/, "updateBranch", { number: 2 }, /already merged/],
    [
      "pulls-merge--405-required-status-check-continuous-integration",
      /PUT/,
      "merge",
      { number: 2 },
      /fake-ci/,
    ],
    ["pulls-merge--422-expected-head-sha-didn-t", /PUT/, "updateBranch", { number: 2 }, /was pushed to/],
  ])("explains %s", async (name, request, method, input, cause) => {
    const { github } = replaying(name, request);
    expect((await failure(github.pulls[method](input))).message).toMatch(cause);
  });
});
