import { createSandbox } from "hubkeep/testing";
import { describe, expect, test } from "vitest";
import { knownRoutes } from "../../src/testing/http/router.js";
import { performAll } from "../support/every-operation.js";
import { checkContract, hasContract } from "./contract.js";

function seed() {
  const sandbox = createSandbox();
  const files = {
    "README.md": "widget\n",
    "src/a b.ts": "1\n2\n3\n",
    link: { symlink: "src" },
    lib: { submodule: "a".repeat(40) },
  };
  const repo = sandbox.addRepo("acme/app", { files, collaborators: ["reviewer"] });
  repo.addTag("v1", { message: "First" });
  const issue = repo.addIssue({
    title: "widget",
    labels: ["bug"],
    assignees: ["reviewer"],
    milestone: "v1",
    comments: ["Hi", { author: null, body: "Gone" }],
  });
  const pull = repo.addPull({
    head: "topic/one",
    changes: { "src/a b.ts": "1\ntwo\n3\n" },
    reviewers: ["reviewer", "acme/core"],
    threads: [
      { path: "src/a b.ts", line: 2, body: "Why?", replies: ["Because"] },
      { path: "src/a b.ts", line: 1, outdated: true },
    ],
  });
  repo.addPull({
    fork: "outsider",
    stack: { position: 1, size: 2 },
    author: "helper[bot]",
  }).forkDeleted = true;
  repo.commit("main", { "later.txt": "widget\n" }, { message: "Add a widget", author: null });
  repo.commit("spare", { "spare.txt": "x" });
  repo.addRuleset({
    branches: ["spare"],
    requiredChecks: ["test", { name: "scan", app: "scanner" }],
    requiredWorkflows: ["audit.yml"],
    mergeMethods: ["squash"],
    linearHistory: true,
    mergeQueue: "squash",
  });
  const release = repo.addRelease({ tag: "v1", assets: [{ name: "app.zip" }] });
  repo.addRelease({ tag: "v2", draft: true });
  repo.addStatus({ ref: pull.head, context: "deploy" });
  const job = {
    name: "test",
    steps: ["Test"],
    log: "ok",
    annotations: [{ path: "README.md", message: "Bad" }],
  };
  const run = repo.addRun({ branch: pull.head, jobs: [job, { name: "slow", status: "queued" }] });
  return { sandbox, repo, issue, pull, release, run };
}

describe.skipIf(!hasContract)("GitHub's OpenAPI description", () => {
  test("holds for every route", async () => {
    const { sandbox, repo, issue, pull, release, run } = seed();
    const [comment, note, review, job] = [
      issue.comments[0],
      pull.threads[0]?.comments[0],
      pull.reviews[0],
      run.jobs[0],
    ].map((each) => each?.id);
    const [head, tree] = [repo.sha(), repo.entry("")?.sha];
    issue.parent = repo.addIssue({ blockedBy: [issue] });
    const tracker = issue.parent.number;
    const anchor = { path: "src/a b.ts", line: 2, body: "Note" };
    const reads = `
      /user /users/acme /rate_limit /meta /user/repos /users/acme/repos /orgs/acme/repos ~ /repos/outsider/app
      ~/labels ~/labels/bug ~/milestones ~/milestones/1 ~/assignees ~/assignees/reviewer
      ~/issues ~/issues/1 ~/issues/1/comments ~/issues/comments/${comment} ~/issues/1/labels
      ~/issues/${tracker}/sub_issues ~/issues/${tracker}/dependencies/blocked_by
      ~/pulls ~/pulls/2 ~/pulls/3 ~/pulls/2/files ~/pulls/2/commits ~/pulls/2/requested_reviewers
      ~/pulls/2/reviews ~/pulls/2/reviews/${review} ~/pulls/2/reviews/${review}/comments ~/pulls/2/comments
      ~/pulls/comments/${note} ~/contents ~/contents/src/a%20b.ts ~/contents/link ~/contents/lib ~/readme
      ~/git/blobs/${repo.entry("README.md")?.sha} ~/git/trees/main?recursive=1 ~/git/trees/main:src
      ~/git/commits/${head} ~/git/tags/${repo.refs.get("refs/tags/v1")} ~/git/ref/pull/2/head ~/git/matching-refs/heads/t
      ~/branches ~/branches/topic/one ~/tags ~/commits ~/commits/main ~/commits/${pull.headSha}/pulls
      ~/compare/main...topic/one ~/commits/topic/one/check-runs ~/commits/topic/one/status ~/commits/topic/one/statuses
      ~/check-runs/${job} ~/check-runs/${job}/annotations ~/releases ~/releases/latest ~/releases/tags/v1
      ~/releases/${release.id} ~/releases/${release.id}/assets
      ~/actions/workflows ~/actions/workflows/ci.yml ~/actions/workflows/ci.yml/runs
      ~/actions/runs ~/actions/runs/${run.id} ~/actions/runs/${run.id}/jobs ~/actions/runs/${run.id}/attempts/1/jobs
      ~/actions/runs/${run.id}/attempts/1 ~/commits/topic/one/check-suites ~/rules/branches/spare
      ~/actions/jobs/${job} ~/actions/jobs/${job}/logs
      /search/issues?q=widget+is:issue /search/issues?q=is:pr /search/commits?q=widget /search/repositories?q=app`;
    const calls: [line: string, body?: unknown, options?: object][] = [
      ...reads
        .trim()
        .split(/\s+/)
        .map((path): [string] => [`GET ${path}`]),
      ["GET /installation/repositories", undefined, { token: sandbox.addToken({ kind: "installation" }) }],
      [
        "GET /search/code?q=widget",
        undefined,
        { headers: { accept: "application/vnd.github.text-match+json" } },
      ],
      ["GET ~/contents/src", undefined, { headers: { accept: "application/vnd.github.object+json" } }],
      ["POST /gists", { files: { "a.txt": { content: "x" } } }],
      ["GET /gists"],
      ["POST ~/issues", { title: "New", labels: ["bug"], milestone: 1 }],
      ["PATCH ~/issues/1", { state: "closed", state_reason: "not_planned" }],
      ["POST ~/issues/1/comments", { body: "Hello" }],
      [`PATCH ~/issues/comments/${comment}`, { body: "Edited" }],
      ["POST ~/issues/1/labels", { labels: ["new"] }],
      ["DELETE ~/issues/1/labels/new"],
      ["POST ~/issues/1/assignees", { assignees: [sandbox.login] }],
      ["DELETE ~/issues/1/assignees", { assignees: ["reviewer"] }],
      ["POST ~/pulls", { title: "Spare", head: "spare", base: "main" }],
      ["PATCH ~/pulls/2", { title: "Renamed" }],
      ["POST ~/pulls/2/requested_reviewers", { reviewers: ["reviewer"] }],
      ["POST ~/pulls/2/reviews", { event: "COMMENT", body: "Summary", comments: [anchor] }],
      ["POST ~/pulls/2/comments", { ...anchor, commit_id: pull.headSha }],
      [`POST ~/pulls/2/comments/${note}/replies`, { body: "Reply" }],
      ["PUT ~/pulls/2/update-branch", { expected_head_sha: pull.headSha }],
      ["PUT ~/pulls/2/merge", { merge_method: "squash" }],
      ["GET ~/pulls/2/merge"],
      ["PUT ~/contents/new.txt", { message: "Add", content: "eA==" }],
      ["POST ~/git/blobs", { content: "x" }],
      [
        "POST ~/git/trees",
        { base_tree: tree, tree: [{ path: "x", mode: "100755", type: "blob", content: "x" }] },
      ],
      ["POST ~/git/commits", { message: "Empty", tree, parents: [head] }],
      ["POST ~/git/refs", { ref: "refs/heads/fresh", sha: head }],
      ["PATCH ~/git/refs/heads/fresh", { sha: repo.sha("spare") }],
      ["DELETE ~/git/refs/heads/fresh"],
      ["POST ~/releases/generate-notes", { tag_name: "v3" }],
      ["POST ~/releases", { tag_name: "v3", generate_release_notes: true }],
      [`PATCH ~/releases/${release.id}`, { name: "One" }],
      ["DELETE ~/milestones/1"],
      ["POST ~/actions/workflows/ci.yml/dispatches", { ref: "main" }],
      ["POST ~/actions/workflows/ci.yml/dispatches", { ref: "main", return_run_details: true }],
    ];
    for (const [line, body, options] of calls)
      await sandbox.request(line.replace("~", "/repos/acme/app"), body, options);

    const asApp = { token: sandbox.addToken({ kind: "installation" }) };
    const check = await sandbox.request(
      "POST /repos/acme/app/check-runs",
      { name: "review", head_sha: head },
      asApp,
    );
    await sandbox.request(
      `PATCH /repos/acme/app/check-runs/${check.body.id}`,
      { status: "completed", conclusion: "success" },
      asApp,
    );
    await sandbox.request(`DELETE /repos/acme/app/releases/${release.id}`);

    const { requests } = sandbox;
    expect(
      requests.filter(({ status }) => status >= 400).map(({ line, response }) => [line, response]),
    ).toEqual([]);
    expect(
      requests
        .filter(({ response }) => response?.total_count === 0 || response?.length === 0)
        .map(({ line }) => line),
    ).toEqual([]);

    // A route that an operation's scenario reaches needs no line above.
    const other = createSandbox();
    await performAll(other);
    const all = [...requests, ...other.requests];
    expect(knownRoutes.filter((route) => !all.some((request) => request.route === route))).toEqual([]);
    expect(checkContract(all)).toEqual([]);
  });

  test("catches a wrong query, body and answer", async () => {
    const { sandbox, issue } = seed();
    await sandbox.request("GET /repos/acme/app/pulls?state=merged&label=bug");
    await sandbox.request("POST /repos/acme/app/issues", { title: "New", lables: ["bug"], body: 7 });
    Object.assign(issue, { title: null });
    await sandbox.request("GET /repos/acme/app/issues/1");
    expect(checkContract(sandbox.requests).map((problem) => problem.split(": ")[1])).toEqual([
      "query state must be equal to one of the allowed values",
      "query label is unknown",
      "request body/body must be string",
      "request body/lables is unknown",
      "response 201/body must be string,null",
      "response 200/title must be string",
    ]);
  });
});
