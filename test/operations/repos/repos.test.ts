import { describe, expect, it } from "vitest";
import { failure, outputOf, setUp } from "../../support/set-up.js";

const names = ({ items }) => items.map(({ fullName }) => fullName);

function setUpRepos(options = {}) {
  const context = setUp(options);
  const { sandbox } = context;
  sandbox.addUser("solo");
  sandbox.addRepo("acme/vault", { private: true });
  sandbox.addRepo(`${sandbox.login}/notes`, { private: true });
  sandbox.addRepo("solo/site", { access: "none" });
  return context;
}

describe("repos.list", () => {
  it.each([
    [undefined, ["acme/app", "acme/vault", "octo-agent/notes"]],
    ["acme", ["acme/app", "acme/vault"]],
    ["Octo-Agent", ["octo-agent/notes"]],
    ["solo", ["solo/site"]],
  ])("lists those of %s", async (owner, expected) => {
    expect(names(await setUpRepos().github.repos.list({ owner }))).toEqual(expected);
  });

  it("lists an installation's, on a user's account too", async () => {
    const { sandbox, connect } = setUpRepos();
    const github = connect({ token: sandbox.addToken({ kind: "installation" }) });
    expect(names(await github.repos.list())).toContain("acme/vault");
    expect(names(await github.repos.list({ owner: "solo" }))).toEqual(["solo/site"]);
    sandbox.addUser("aaron");
    sandbox.addRepo("aaron/diary", { private: true });
    expect(names(await github.repos.list({ owner: "aaron" }))).toEqual(["aaron/diary"]);
  });

  it("fails for an unknown owner, and with the first refusal", async () => {
    const { github, sandbox } = setUpRepos();
    expect((await failure(github.repos.list({ owner: "nobody" }))).code).toBe("not_found");
    sandbox.inject("GET /user/repos", { status: 403, body: { message: "Your account is suspended" } });
    expect((await failure(github.repos.list())).message).toContain("suspended");
  });

  it("leaves out what the policy hides, and refuses when that is everything", async () => {
    const deny = [{ action: "gh.read", org: "acme", repo: "vault" }];
    const { github, connect } = setUpRepos({ policy: { repos: ["acme/*"], deny } });
    expect(await github.repos.list()).toMatchObject({
      items: [{ fullName: "acme/app" }],
      limitedByPolicy: true,
    });
    expect((await failure(github.repos.list({ owner: "solo" }))).code).toBe("permission_denied");
    expect((await failure(connect({ policy: { reads: "deny" } }).repos.list())).code).toBe(
      "permission_denied",
    );
  });

  it("continues a user's list by cursor", async () => {
    const { github, sandbox } = setUpRepos();
    for (let count = 0; count < 34; count++) sandbox.addRepo(`solo/r${count}`);
    const first = await github.repos.list({ owner: "solo" });
    const rest = await github.repos.list({ owner: "solo", cursor: first.next });
    expect(new Set([...names(first), ...names(rest)]).size).toBe(35);
    expect(rest.next).toBeUndefined();
  });
});

describe("repos.get", () => {
  it("gives the metadata in one request", async () => {
    const repo = {
      stars: 12,
      topics: ["sdk", "ai"],
      defaultBranch: "trunk",
      private: true,
      description: "An\napp",
    };
    const { tool, sandbox } = setUp({ repo });
    expect(await outputOf(tool("repos.get"))).toMatch(
      /^# acme\/app \(private\)\ndescription: An app\ndefault branch: trunk; 12 stars; 0 forks;.*\ntopics: sdk, ai\n/,
    );
    expect(sandbox.requests).toHaveLength(1);
  });

  it("names a fork's parent only inside the fence", async () => {
    const { github, connect, repo } = setUp();
    repo.fork("someone");
    expect((await github.repos.get({ repo: "someone/app" })).parent).toBe("acme/app");
    const fenced = connect({ policy: { repos: ["someone/*"] } });
    expect(await fenced.repos.get({ repo: "someone/app" })).not.toHaveProperty("parent");
  });
});

describe("repos.listTags", () => {
  it("gives each tag's commit, for an annotated one too", async () => {
    const { github, repo } = setUp();
    repo.addTag("v1", { message: "One" });
    expect((await github.repos.listTags()).items).toEqual([{ name: "v1", sha: repo.sha() }]);
  });
});
