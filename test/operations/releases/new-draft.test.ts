import { describe, expect, it } from "vitest";
import { withoutWaiting } from "../../support/clock.js";
import { setUp } from "../../support/set-up.js";

/** GitHub lists a release only some time after it was made. */
function withLaggingList() {
  const world = setUp();
  world.sandbox.route("GET /repos/{owner}/{repo}/releases", () => ({ status: 200, body: [] }));
  return world;
}

describe("a draft that GitHub does not list yet", () => {
  it("is read, given a file and published", async () => {
    const { github, repo } = withLaggingList();
    await github.releases.create({ tag: "v1", draft: true });
    expect(await github.releases.get({ tag: "v1" })).toMatchObject({ draft: true });
    await github.releases.upload({ tag: "v1", name: "sums.txt", content: "0123" });
    await github.releases.update({ tag: "v1", stage: "published" });
    expect(repo.releases).toMatchObject([{ draft: false, assets: [{ name: "sums.txt" }] }]);
  });

  it("is found after a lost answer, so that nobody is told to make it again", async () => {
    const { github, repo, sandbox } = withLaggingList();
    sandbox.inject(/^POST .*releases/, "bad-gateway", { afterEffect: true });
    const { id } = await withoutWaiting(() => github.releases.create({ tag: "v1", draft: true }));
    expect(repo.releases.map((release) => release.id)).toEqual([id]);
  });
});
