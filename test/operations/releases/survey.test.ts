import { describe, expect, it } from "vitest";
import { failure, setUp } from "../../support/set-up.js";

describe("the plan of a new release", () => {
  it.each([
    ["a new tag", { tag: "v3.0.0" }, 1],
    ["a backport from a branch", { tag: "v1.1.0", target: "1.x" }, 1],
    ["an annotated tag", { tag: "v2.1.0", generateNotes: true, previousTag: "v2.0.0" }, 1],
    ["a tag named like a branch", { tag: "1.x", draft: true }, 1],
    ["another tag as its target", { tag: "v3.0.0", target: "v2.0.0" }, undefined],
    ["a draft's tag", { tag: "v9.0.0" }, 1],
    ["a missing previous tag", { tag: "v3.0.0", generateNotes: true, previousTag: "1.x" }, 1],
  ])("is the same through GraphQL and REST for %s", async (_name, input, requests) => {
    const { sandbox, repo, github } = setUp();
    repo.addBranch("1.x");
    repo.commit("main", { "a.txt": "a" });
    repo.addRelease({ tag: "v2.0.0" });
    repo.addRelease({ tag: "v9.0.0", draft: true });
    repo.addTag("v2.1.0", { message: "Annotated" });
    const plan = () =>
      github.plan.releases.create(input).then(
        ({ digest, preview }) => [digest, preview],
        ({ message }) => message,
      );
    const queried = await plan();
    if (requests) expect(sandbox.requests).toHaveLength(requests);
    sandbox.inject(/graphql/, { status: 403 });
    expect(await plan()).toEqual(queried);
  });

  it.each([
    ["a draft with its tag", { tag: "v1.1.0", draft: true }],
    ["a release with its tag", { tag: "v1.1.0" }],
    ["a higher version, which would stay the latest", { tag: "v2.0.0" }],
  ])("is stale if someone makes %s while a person decides", async (_name, seed) => {
    const { sandbox, repo, github } = setUp({ approve: () => Boolean(repo.addRelease(seed)) });
    expect((await failure(github.releases.create({ tag: "v1.1.0" }))).code).toBe("stale");
    expect(sandbox.writes).toEqual([]);
  });
});
