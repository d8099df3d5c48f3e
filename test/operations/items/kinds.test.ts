import { describe, expect, it } from "vitest";
import { failure, setUp } from "../../support/set-up.js";

describe("a number of the other kind", () => {
  it.each([
    ["issues", "get", { number: 2 }, "pulls.get"],
    ["issues", "update", { number: 2, state: "closed", addLabels: ["x"] }, "pulls.update"],
    ["issues", "comment", { number: 2, body: "Hi", key: "k" }, "pulls.comment"],
    ["pulls", "update", { number: 1, addLabels: ["x"] }, "issues.update"],
    ["pulls", "comment", { number: 1, body: "Hi" }, "issues.comment"],
    ["pulls", "merge", { number: 1 }, "is an issue"],
    ["pulls", "updateBranch", { number: 1 }, "is an issue"],
  ])("fails %s.%s, and reveals and writes nothing", async (module, method, input, advice) => {
    const { github, repo, sandbox, asked } = setUp();
    const secret = { title: "Secret", body: "Secret", comments: ["Secret"] };
    repo.addIssue(secret);
    repo.addPull(secret);
    const error = await failure(github[module][method](input));
    expect(error).toMatchObject({ code: "invalid_input", message: expect.stringContaining(advice) });
    expect(error.message).not.toContain("Secret");
    expect([asked, sandbox.writes]).toEqual([[], []]);
  });

  it("is not confused with a number that does not exist", async () => {
    const { github } = setUp();
    expect((await failure(github.pulls.comment({ number: 9, body: "Hi" }))).code).toBe("not_found");
  });
});
