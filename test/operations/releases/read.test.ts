import { describe, expect, it } from "vitest";
import { failure, outputOf, pagesOf, setUp } from "../../support/set-up.js";

function setUpReleases(options = {}) {
  const context = setUp(options);
  const { repo } = context;
  repo.addRelease({ tag: "app/v1+x", name: "One", body: "First", assets: [{ name: "app.tgz", size: 7 }] });
  repo.addRelease({ tag: "v2", name: "Two" });
  repo.addRelease({ tag: "v3-rc", prerelease: true });
  repo.addRelease({ tag: "v3", draft: true, body: "Soon" });
  return context;
}

describe("reading releases", () => {
  it("lists each with its stage", async () => {
    const output = await outputOf(setUpReleases().tool("releases.list"));
    expect(output).toMatch(
      /\| v3 \| {2}\| draft .*\n\| v3-rc \| {2}\| prerelease .*\n\| v2 \| Two \| published /,
    );
  });

  it("gets the latest, one by an odd tag, and a draft", async () => {
    const { github } = setUpReleases();
    expect((await github.releases.get()).tag).toBe("v2");
    expect(await github.releases.get({ tag: "refs/tags/app/v1+x" })).toMatchObject({
      body: "First",
      assets: [{ name: "app.tgz", size: 7 }],
    });
    expect(await github.releases.get({ tag: "v3" })).toMatchObject({ draft: true, body: "Soon" });
  });

  it("says why there is none", async () => {
    const { github, repo } = setUp();
    repo.addRelease({ tag: "v1", prerelease: true });
    expect((await failure(github.releases.get())).message).toContain("prereleases do not count");
    expect(await failure(github.releases.get({ tag: "v9" }))).toMatchObject({ code: "not_found" });
  });

  it("finds a draft past the page limit, or admits without GraphQL that it stopped looking", async () => {
    const { github, repo, sandbox } = setUp({ limits: { maxPages: 1 } });
    for (let count = 0; count < 101; count++) repo.addRelease({ tag: `d${count}`, draft: true });
    expect(await github.releases.get({ tag: "d0" })).toMatchObject({ tag: "d0", draft: true });
    expect((await failure(github.releases.get({ tag: "d999" }))).message).not.toContain("Only the newest");
    sandbox.inject(/graphql/, { status: 403 });
    expect((await failure(github.releases.get({ tag: "d0" }))).message).toContain("Only the newest");
  });

  it("hides a denied tag from the list and as the latest", async () => {
    const deny = [{ action: "gh.read", org: "acme", repo: "app", release: "v2*" }];
    const { github } = setUpReleases({ policy: { deny } });
    expect((await github.releases.list()).items.map(({ tag }) => tag)).toEqual(["v3", "v3-rc", "app/v1+x"]);
    const error = await failure(github.releases.get());
    expect(error.code).toBe("permission_denied");
    expect(error.message).not.toContain("v2");
    expect((await failure(github.releases.get({ tag: "refs/tags/v2" }))).code).toBe("permission_denied");
  });

  it("pages long notes without loss", async () => {
    const { tool, repo } = setUp({ limits: { maxOutputChars: 2000 } });
    const lines = Array.from({ length: 500 }, (_, index) => `change ${index}`);
    repo.addRelease({ tag: "v1", body: lines.join("\n") });
    expect((await pagesOf(tool("releases.get"))).join("\n").match(/change \d+/g)).toEqual(lines);
  });
});
