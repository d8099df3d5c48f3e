import { describe, expect, it } from "vitest";
import { failure, pagesOf, setUp } from "../../support/set-up.js";

function merged(repo, title, method, seed = {}) {
  const pull = repo.addPull({ title, ...seed });
  pull.push({ [`${title}.txt`]: "More\n" }, `More of ${title}`);
  pull.merge({ method });
  return pull;
}

const titles = ({ pulls }) => pulls.map(({ title }) => title);

describe("releases.changes", () => {
  it("takes one request between two tags, and gives what REST's comparison does", async () => {
    const { sandbox, repo, github } = setUp();
    repo.addTag("v1");
    merged(repo, "feature", "merge");
    repo.commit("main", { "direct.txt": "x" }, "Pushed\n\nWith a body.");
    repo.addTag("v2");
    const changes = await github.releases.changes({ from: "v1", to: "v2" });
    expect([titles(changes), changes.commits.length, sandbox.requests.length]).toEqual([["feature"], 1, 1]);
    sandbox.inject(/graphql/, { status: 403 });
    expect(await github.releases.changes({ from: "v1", to: "v2" })).toEqual(changes);
  });

  it("starts at the release before a backport branch, or before a release's own tag", async () => {
    const { repo, github } = setUp();
    merged(repo, "first", "squash");
    repo.addRelease({ tag: "v1.0.0" });
    repo.addBranch("1.x");
    merged(repo, "released fix", "rebase", { base: "1.x" });
    repo.addRelease({ tag: "v1.0.1", target: "1.x" });
    merged(repo, "feature", "merge");
    repo.addRelease({ tag: "v2.0.0" });
    merged(repo, "new fix", "squash", { base: "1.x" });
    merged(repo, "next", "squash");
    const found = [];
    for (const to of ["main", "1.x", "v2.0.0", "v1.0.1", "v1.0.0"]) {
      const changes = await github.releases.changes({ to });
      found.push([changes.from, ...titles(changes)]);
    }
    expect(found).toEqual([
      ["v2.0.0", "next"],
      ["v1.0.1", "new fix"],
      ["v1.0.0", "feature"],
      ["v1.0.0", "released fix"],
      [null, "first"],
    ]);
  });

  it("gives merges, squashes and rebases once each and in order, and the commits that came without", async () => {
    const { sandbox, repo, github } = setUp();
    merged(repo, "old", "rebase");
    repo.addRelease({ tag: "v1.0.0" });
    const early = repo.addPull({ title: "opened first" });
    const pulls = ["merge", "squash", "rebase"].map((method) =>
      merged(repo, method, method, { labels: ["bug"] }),
    );
    repo.commit("main", { "hot.txt": "x" }, { message: "Hotfix (#1)" });
    early.merge();
    repo.addBranch("side");
    merged(repo, "elsewhere", "merge", { base: "side" });
    repo.addPull({ title: "open" });

    const changes = await github.releases.changes({});
    expect(titles(changes)).toEqual(["merge", "squash", "rebase", "opened first"]);
    expect(changes.pulls[2]).toMatchObject({ labels: ["bug"], mergeCommit: pulls[2].mergeSha });
    expect(changes).toMatchObject({ from: "v1.0.0", commits: [{ message: "Hotfix (#1)" }] });
    expect(sandbox.requests).toHaveLength(2);
    expect(titles(await github.releases.changes({ from: "main", to: "side" }))).toEqual(["elsewhere"]);
    expect((await failure(github.releases.changes({ from: "main", to: "v1.0.0" }))).message).toContain(
      "swap",
    );
    expect((await failure(github.releases.changes({ from: "v9" }))).code).toBe("not_found");
  });

  it("counts the pull requests that came in through another, also before the first release", async () => {
    const { repo, github } = setUp();
    repo.addBranch("develop");
    merged(repo, "inner", "squash", { base: "develop" });
    repo.addPull({ title: "outer", head: "develop" }).merge();
    const changes = await github.releases.changes({});
    expect([changes.from, titles(changes)]).toEqual([null, ["inner", "outer"]]);
  });

  it("leaves out a pull request that the policy hides", async () => {
    const { repo, github } = setUp({
      policy: { deny: [{ action: "gh.read", org: "acme", repo: "app", pr: "1" }] },
    });
    repo.addRelease({ tag: "v1" });
    for (const title of ["secret", "plain"]) merged(repo, title, "squash");
    const changes = await github.releases.changes({});
    expect(titles(changes)).toEqual(["plain"]);
    expect(JSON.stringify(changes)).not.toContain("secret");
  });

  it("takes two requests for each 100 commits, pages without loss, and says where it stops", async () => {
    const { sandbox, repo, connect, tool } = setUp({ limits: { maxOutputChars: 4000 } });
    repo.addRelease({ tag: "v1" });
    const all = Array.from({ length: 110 }, (_, n) => `Change-${n}-end`);
    for (const title of all) repo.addPull({ title }).merge({ method: "squash" });
    expect(titles(await connect().releases.changes({ from: "v1" }))).toEqual(all);
    expect(sandbox.requests).toHaveLength(4);
    expect((await pagesOf(tool("releases.changes"))).join().match(/Change-\d+-end/g)).toEqual(all);
    const short = await connect({ limits: { maxPages: 1 } }).releases.changes({});
    expect(short.incomplete).toContain("100 of 110");
  });
});
