import { describe, expect, it } from "vitest";
import { failure, outputOf, setUp } from "../support/set-up.js";

it.each([
  ["ci.checks", { ref: "main" }],
  ["ci.failures", { ref: "main" }],
  ["releases.create", { tag: "v1" }],
  ["releases.create", { tag: "v1", target: "main" }],
])("%s says that a repository is empty, given %j", async (name, input) => {
  const { tool, sandbox } = setUp({ repo: { empty: true, files: undefined } });
  const { error } = await tool(name).call(input);
  expect(error).toMatchObject({ code: "not_found", message: "acme/app is empty: it has no commits yet." });
  expect(sandbox.writes).toEqual([]);
});

describe("a field that is invalid", () => {
  it.each([
    ["issues.update", { number: 1, state: "done" }, "state"],
    ["issues.update", { number: 1, state: "done", reason: "completed" }, "state"],
    ["pulls.update", { number: 1, stage: "done" }, "stage"],
    ["releases.update", { tag: "v1", stage: "done" }, "stage"],
    ["ci.checks", { ref: "a..b" }, "ref"],
  ])("is not also called missing by %s, given %j", async (name, input, field) => {
    const { error } = await setUp().tool(name).call(input);
    expect(error.message).toMatch(new RegExp(`^Invalid input: ${field}: [^\\n]+$`));
  });

  it("does not hide that there is nothing to change", async () => {
    const error = await failure(setUp().github.issues.update({ number: -1 }));
    expect(error.message).toMatch(/number: .*\n- nothing to change/);
  });
});

describe.each([
  ["pulls.diff", { number: 1 }],
  ["commits.compare", { base: "main", head: "topic" }],
  ["commits.get", { ref: "topic" }],
])("paths in %s", (name, input) => {
  function withChanges(count, options = {}) {
    const { repo, tool } = setUp(options);
    const files = Array.from({ length: count }, (_, index) => [`src/${1000 + index}.txt`, `${index}\n`]);
    repo.commit("topic", Object.fromEntries(files));
    repo.addPull({ head: "topic" });
    return tool(name);
  }

  it("that match no file are named", async () => {
    const tool = withChanges(150);
    const { data, output } = await tool.call({ ...input, paths: ["src/1000.txt", "docs", "src/1149.txt"] });
    expect(data.unmatchedPaths).toEqual(["docs"]);
    expect(output).toContain('No changed file matches "docs".');
    expect(await outputOf(tool, { ...input, paths: ["src"] })).not.toContain("No changed file");
  });

  it("are not called unmatched while some files are unseen", async () => {
    const tool = withChanges(301, { limits: { maxPages: 1 } });
    const { data } = await tool.call({ ...input, paths: ["src/1000.txt", "src/1300.txt"] });
    expect(data.files).toHaveLength(1);
    expect(data.unmatchedPaths).toBeUndefined();
    if (!data.next) return;
    const later = await tool.call({ ...input, paths: ["src/1000.txt", "src/1300.txt"], cursor: data.next });
    expect(later.data.unmatchedPaths).toBeUndefined();
  });
});
