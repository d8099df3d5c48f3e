import { createPermissionTool } from "hubkeep";
import { describe, expect, it } from "vitest";
import { failure, outputOf } from "../../support/set-up.js";
import { names, setUpSearch } from "./support.js";

const issuesOf = (org, repo, issue = "*") => ({ action: "gh.read", org, repo, issue });

describe("the scope of a search", () => {
  it.each([
    [{ query: "crash" }, ["acme/app#1"]],
    [{ query: "crash", repo: "acme/lib" }, ["acme/lib#1"]],
    [{ query: "crash", owner: "ACME" }, ["acme/app#1", "acme/lib#1"]],
    [{ query: "crash org:other" }, ["other/vault#1"]],
    [{ query: "crash repo:acme/lib repo:other/vault" }, ["acme/lib#1", "other/vault#1"]],
    [{ query: "crash repo:acme/lib", owner: "acme" }, ["acme/lib#1"]],
    [{ query: "crash org:acme", repo: "acme/lib" }, ["acme/lib#1"]],
    [{ query: "crash -repo:acme/app", owner: "acme" }, ["acme/lib#1"]],
    [{ query: "crash OR hang" }, ["acme/app#1", "acme/app#2"]],
    [{ query: "crash OR hang is:issue repo:acme/lib" }, ["acme/lib#1", "acme/lib#2"]],
    [{ query: "(crash repo:acme/lib) OR (hang org:other)" }, ["acme/lib#1", "other/vault#2"]],
    [{ query: "repo:acme/lib" }, ["acme/lib#1", "acme/lib#2"]],
  ])("%j", async (input, expected) => {
    const { github, sandbox } = setUpSearch();
    const page = await github.search.issues(input);
    expect(names(page)).toEqual(expected);
    expect(page.total).toBe(expected.length);
    expect(sandbox.requests).toHaveLength(1);
  });

  it("is everywhere without a default repository, and always for repositories", async () => {
    const { github, connect } = setUpSearch();
    expect((await connect({ defaultRepo: undefined }).search.issues({ query: "crash" })).total).toBe(3);
    expect((await github.search.repos({ query: "vault" })).items).toMatchObject([
      { fullName: "other/vault" },
    ]);
  });

  it.each([
    [{ query: "x repo:other/vault", repo: "acme/app" }, "conflicts with repo"],
    [{ query: "x OR org:other", owner: "acme" }, "conflicts with owner"],
    [{ query: "x", repo: "acme/app", owner: "other" }, "is not the owner"],
    [{ query: "x is:pr" }, "only issues"],
    [{ query: "x -is:issue" }, "only issues"],
    [{ query: "x) OR (y" }, "parenthesis"],
    [{ query: 'x "y' }, "quote"],
    [{ query: "x NOT repo:acme/lib" }, "minus"],
    [{ query: "x user:@me" }, "in full"],
    [{ query: " " }, "empty"],
  ])("refuses %j", async (input, cause) => {
    const { github, sandbox } = setUpSearch();
    const error = await failure(github.search.issues(input));
    expect(error).toMatchObject({ code: "invalid_input", message: expect.stringContaining(cause) });
    expect(sandbox.requests).toEqual([]);
  });

  it("drops the hits, and the total, of an answer that leaves the scope or the kind", async () => {
    const { github, sandbox } = setUpSearch();
    const { body } = await sandbox.request("GET /search/issues?q=crash+is:issue");
    const pulls = await sandbox.request("GET /search/issues?q=crash+is:pr");
    sandbox.inject(/search/, { edit: () => ({ ...body, items: [...body.items, ...pulls.body.items] }) });
    const page = await github.search.issues({ query: "crash" });
    expect(names(page)).toEqual(["acme/app#1"]);
    expect(page.total).toBeUndefined();
  });
});

describe("a search under a policy", () => {
  const under = (policy, options = {}) => setUpSearch({ policy, defaultRepo: undefined, ...options });

  it("looks only inside the fence, and can then count", async () => {
    const { github, searches } = under({ repos: ["acme/app", "other/*"] });
    const page = await github.search.issues({ query: "crash" });
    expect(page).toMatchObject({ total: 2, scope: ["acme/app", "other/*"], limitedByPolicy: true });
    expect((await github.search.code({ query: "parseWidget", owner: "acme" })).total).toBe(1);
    expect(searches().map(({ q }) => q)).toEqual([
      "(user:other OR repo:acme/app) is:issue ( crash )",
      "repo:acme/app parseWidget",
    ]);
  });

  it.each([8, 40])("covers a fence of %i repositories within GitHub's five operators", async (count) => {
    const fence = Array.from({ length: count }, (_, index) => `acme/r${index}`);
    const { github, sandbox, searches } = under({ repos: fence });
    for (const name of fence) sandbox.addRepo(name).addIssue({ title: "hang" });
    const page = await github.search.issues({ query: "crash OR hang", limit: 100 });
    expect(names(page)).toEqual(fence.map((name) => `${name}#1`).sort());
    expect(searches().length).toBeLessThanOrEqual(3);
  });

  it.each([
    [{ repos: ["acme/a*"] }],
    [{ repos: ["acme/*"], deny: [issuesOf("acme", "lib")] }],
    [{ repos: ["acme/*"], deny: [issuesOf("acme", "lib", "1")] }],
  ])("gives no total that could count what %j hides", async (policy) => {
    const { github, tool } = under(policy);
    const page = await github.search.issues({ query: "crash" });
    expect(names(page)).toEqual(["acme/app#1"]);
    expect(page).not.toHaveProperty("total");
    expect(await github.search.issues({ query: "nothing" })).not.toHaveProperty("total");
    expect(await outputOf(tool("search.issues"), { query: "crash" })).toContain("what the policy allows");
  });

  it("refuses a qualifier outside the fence, before any request", async () => {
    const { github, sandbox } = under({ repos: ["acme/*"] });
    const error = await failure(github.search.code({ query: "x repo:acme/app repo:other/vault" }));
    expect(error.code).toBe("permission_denied");
    expect(sandbox.requests).toEqual([]);
  });

  it("fails, rather than finding nothing, when nothing may be read", async () => {
    for (const policy of [
      { reads: "deny" },
      { repos: [] },
      { repos: ["acme/*"], deny: [issuesOf("acme", "*")] },
    ]) {
      expect((await failure(under(policy).github.search.issues({ query: "crash" }))).code).toBe(
        "permission_denied",
      );
    }
  });

  it("asks for everywhere under ask", async () => {
    const { github, asked } = under({ reads: "ask" });
    expect((await github.search.issues({ query: "crash" })).total).toBe(3);
    expect(asked[0].permissions).toEqual(['gh.read({"org": "*", "repo": "*", "issue": "*"})']);
  });

  it("names a permission that can be granted under on-request", async () => {
    const { github } = under({ reads: "on-request", repos: ["acme/*"] });
    const { permissions } = await failure(github.search.issues({ query: "crash" }));
    await outputOf(createPermissionTool(github), { permission: permissions[0], reason: "To search" });
    expect(names(await github.search.issues({ query: "crash" }))).toEqual(["acme/app#1", "acme/lib#1"]);
  });

  it("searches what is held when other reads are not allowed, and says so", async () => {
    const { github, tool } = under({
      reads: "deny",
      allow: [issuesOf("acme", "lib"), issuesOf("acme", "app", "1")],
    });
    expect(await outputOf(tool("search.issues"), { query: "nothing" })).toBe(
      "No issues in acme/lib\n[note] Only what the policy allows is included.",
    );
    expect((await failure(github.search.issues({ query: "x", owner: "acme" }))).code).toBe(
      "permission_denied",
    );
  });

  it.each([
    ["issues", "crash"],
    ["code", "parseWidget"],
    ["commits", "widget"],
    ["repos", "vault"],
  ])("counts a private hit of search.%s as a private read", async (method, query) => {
    const { github } = under({ writes: "allow" }, { approve: undefined });
    await github.search[method]({ query });
    expect((await failure(github.releases.create({ repo: "acme/app", tag: "v1" }))).code).toBe("blocked");
  });
});
