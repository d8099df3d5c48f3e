import { createTools } from "hubkeep";
import { ghCli } from "hubkeep/node";
import { describe, expect, it, onTestFinished } from "vitest";
import { hasGh, startGh } from "../support/gh.js";
import { outputOf, setUp } from "../support/set-up.js";
import { redBuild } from "./red-build.js";

async function throughGh(sandbox) {
  const gh = await startGh(sandbox);
  onTestFinished(gh.close);
  return { token: undefined, fetch: undefined, transport: ghCli({ ghPath: gh.ghPath }) };
}

// Like a model, each job has one preset's tools and takes every id from their output.
for (const [way, optionsFor, isSkipped] of [
  ["fetch", () => ({}), false],
  ["gh", throughGh, !hasGh],
]) {
  describe.skipIf(isSkipped)(`whole jobs over ${way}`, () => {
    async function agent(preset, files = { "README.md": "# App\n" }) {
      const world = setUp({ repo: { files } });
      const tools = createTools(world.connect(await optionsFor(world.sandbox)), { preset });
      const use = (name, input) =>
        outputOf(
          tools.find((tool) => tool.name === `github_${name}`),
          input,
        );
      return { ...world, use };
    }

    it("triages a backlog", async () => {
      const { repo, use } = await agent("triage");
      repo.addLabel("bug", { description: "It is broken" });
      repo.addMilestone("Next");
      const first = repo.addIssue({ title: "Crash on save", body: "Every time.", comments: ["Here too."] });
      repo.addPull({ title: "Crash fix", changes: { a: "a\n" } });
      const repeat = repo.addIssue({ title: "Crash when saving", labels: ["new"] });

      const numbers = [...(await use("issues_list")).matchAll(/^\| #(\d+)/gm)].map(([, number]) => number);
      expect(numbers).toEqual(["3", "1"]);
      expect(await use("issues_get", { number: numbers[1] })).toMatch(/Every time\.[\s\S]*Here too\./);
      expect(await use("issues_list_labels")).toContain("It is broken");
      expect(await use("search_issues", { query: "crash" })).toContain("2 of 2");
      await use("issues_update", {
        number: numbers[1],
        addLabels: ["bug"],
        addAssignees: ["octo-agent"],
        milestone: "Next",
      });
      await use("issues_comment", { number: numbers[0], body: "Same as #1." });
      await use("issues_update", {
        number: numbers[0],
        state: "closed",
        reason: "duplicate",
        removeLabels: ["new"],
      });

      expect(first).toMatchObject({
        labels: ["bug"],
        assignees: ["octo-agent"],
        milestone: { title: "Next" },
      });
      expect(repeat).toMatchObject({ state: "closed", labels: [], comments: [{ body: "Same as #1." }] });
    });

    it("reviews a pull request from a fork and answers its threads", async () => {
      const { repo, use } = await agent("review", { "a.js": "const wait = 1;\n", "b.js": "sleep(wait);\n" });
      const pull = repo.addPull({
        fork: "someone",
        changes: { "a.js": "const wait = 1000;\n" },
        threads: [{ path: "a.js", line: 1, body: "Seconds or milliseconds?" }],
      });

      const [, expectedHead] = /head (\w+)/.exec(await use("pulls_get", { number: 1 }));
      expect(await use("pulls_diff", { number: 1 })).toContain("1+const wait = 1000;");
      expect(await use("files_tree", { pr: 1 })).toContain("b.js");
      expect(await use("files_read", { pr: 1, paths: ["a.js", "b.js"], match: "wait" })).toMatch(
        /1000[\s\S]*sleep/,
      );
      const [thread] = /PRRT_\S+/.exec(await use("reviews_threads", { number: 1, unresolved: true }));
      await use("reviews_reply", { number: 1, thread, body: "Milliseconds." });
      await use("reviews_resolve", { number: 1, thread });
      const comments = [{ path: "a.js", quote: "const wait = 1000;", body: "Name the unit." }];
      await use("reviews_submit", { number: 1, event: "APPROVE", expectedHead, comments });

      expect(pull.reviews.at(-1)).toMatchObject({ state: "APPROVED", commit: pull.headSha });
      expect(pull.threads).toMatchObject([
        { resolved: true, comments: [{}, { body: "Milliseconds." }] },
        { line: 1, comments: [{ body: "Name the unit." }] },
      ]);
    });

    it("diagnoses a red build", async () => {
      const { repo, use } = await agent("ci");
      redBuild(repo);

      expect(await use("ci_checks", { ref: "main" })).toContain("failing");
      const failures = await use("ci_failures", { ref: "main" });
      expect(failures.length).toBeLessThan(1500);
      const [, job] = /job (\d+)/.exec(failures);
      const [, line, path] = /^(\d+) (\S+)\(3,10\): error TS2552/m.exec(failures);
      expect(await use("ci_log", { job, startLine: line - 1, endLine: line })).toMatch(
        /module 1499.*\n.*'totl'/,
      );
      expect(await use("files_read", { paths: [path], startLine: 3, endLine: 3 })).toContain(
        "3   return totl;",
      );
      const [run] = /\d{4,}/.exec((await use("ci_list_runs", { status: "failure" })).split("\n").at(-1));
      expect(await use("ci_get_run", { run })).toContain(job);
    });

    it("branches, edits, opens and merges a pull request", async () => {
      const files = {
        "run.sh": { content: "echo old\n", mode: "100755" },
        "win.txt": "\ufeffone\r\nold\r\n",
        "gone.txt": "x\n",
      };
      const { repo, use } = await agent("author", files);

      expect(await use("search_code", { query: "echo" })).toContain("run.sh");
      expect(await use("files_read", { paths: ["win.txt"] })).toContain("2 old");
      const changes = [
        { path: "win.txt", edits: [{ old: "one\nold", new: "one\nnew" }] },
        { path: "gone.txt", delete: true },
      ];
      await use("commits_create", { branch: "agent/new", from: "main", message: "Say new", changes });
      const script = { path: "run.sh", edits: [{ old: "old", new: "new" }] };
      await use("commits_create", { branch: "agent/new", message: "Echo new", changes: [script] });
      const [, number] = /pull\/(\d+)/.exec(
        await use("pulls_create", { title: "Say new", head: "agent/new" }),
      );
      const [, expectedHead] = /head (\w+)/.exec(await use("pulls_get", { number, include: ["checks"] }));
      await use("pulls_merge", { number, expectedHead, method: "squash" });

      expect(Buffer.from(repo.bytes("win.txt", "main")).toString()).toBe("\ufeffone\r\nnew\r\n");
      expect([repo.read("run.sh", "main"), repo.entry("run.sh", "main").mode]).toEqual([
        "echo new\n",
        "100755",
      ]);
      expect(repo.entry("gone.txt", "main")).toBeUndefined();
    });

    it("drafts and publishes a release", async () => {
      const { repo, use } = await agent("release");
      repo.addRelease({ tag: "v1.0.0" });
      const head = repo.commit("main", { "a.txt": "a\n" }, { message: "Add dark mode" });

      const [previous] = /v\d[\d.]+\d/.exec(await use("releases_get"));
      expect(await use("commits_compare", { base: previous, head: "main", only: "commits" })).toContain(
        "Add dark mode",
      );
      await use("releases_create", { tag: "v1.1.0", body: "Dark mode.", draft: true });
      expect(await use("releases_list")).toMatch(/v1\.1\.0.*draft/);
      expect(await use("repos_list_tags")).not.toContain("v1.1.0");
      await use("releases_update", { tag: "v1.1.0", stage: "published" });

      expect(await use("releases_get")).toMatch(/v1\.1\.0[\s\S]*Dark mode\./);
      expect(repo.sha("v1.1.0")).toBe(head);
    });
  });
}
