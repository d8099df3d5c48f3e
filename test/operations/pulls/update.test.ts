import { describe, expect, it } from "vitest";
import { failure, setUp } from "../../support/set-up.js";

describe("pulls.update", () => {
  it("changes the base, the stage and the reviewers", async () => {
    const { github, repo } = setUp({ repo: { collaborators: ["reviewer"] } });
    const pull = repo.addPull({ draft: true });
    repo.addBranch("release/1", "main");
    const state = { base: "release/1", draft: false, reviewers: ["reviewer", "acme/core"] };
    const input = { number: 1, base: "refs/heads/release/1", stage: "ready", addReviewers: state.reviewers };
    expect(await github.pulls.update(input)).toMatchObject({ ...state, dropped: [] });
    expect(pull).toMatchObject(state);
  });

  it("recognises a change of stage whose answer was lost", async () => {
    const { github, repo, sandbox } = setUp();
    repo.addPull();
    sandbox.inject((request) => request.write, "bad-gateway", { afterEffect: true });
    expect((await github.pulls.update({ number: 1, stage: "draft" })).draft).toBe(true);
  });

  it("refuses what GitHub would, before anyone is asked", async () => {
    const { github, repo, sandbox, asked } = setUp();
    repo.addPull();
    repo.addPull({ merged: true });
    repo.addPull({ state: "closed" });
    const refusal = async (input) => (await failure(github.pulls.update(input))).message;
    expect(await refusal({ number: 1, base: "missing" })).toContain('no branch "missing"');
    expect(await refusal({ number: 2, state: "open" })).toContain("is merged");
    expect(await refusal({ number: 3, stage: "draft" })).toContain("Reopen it");
    expect([asked, sandbox.writes]).toEqual([[], []]);
  });
});
