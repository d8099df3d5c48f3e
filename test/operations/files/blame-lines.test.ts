import { describe, expect, it } from "vitest";
import { failure, outputOf, setUp } from "../../support/set-up.js";

describe("a path that ends in lines, for files.blame", () => {
  const files = { "a.txt": "1\n2\n3\n4\n5\n", "odd:2": "1\n2\n3\n" };

  it.each([
    ["a.txt:2-4", { startLine: 2, endLine: 4 }],
    ["a.txt:L3", { startLine: 3, endLine: 3 }],
    ["a.txt:4-", { startLine: 4 }],
  ])("reads %s from a model as those lines, in one request", async (path, lines) => {
    const { tool, sandbox } = setUp({ repo: { files } });
    const output = await outputOf(tool("files.blame"), { path });
    expect(sandbox.requests).toHaveLength(1);
    expect(output).toBe(await outputOf(tool("files.blame"), { path: "a.txt", ...lines }));
    expect(output).not.toBe(await outputOf(tool("files.blame"), { path: "a.txt" }));
  });

  it("is a file's name if there is such a file, and always for a program", async () => {
    const { tool, github } = setUp({ repo: { files } });
    const { data } = await tool("files.blame").call({ path: "odd:2" });
    expect(data.ranges).toMatchObject([{ startLine: 1, endLine: 3 }]);
    expect((await failure(github.files.blame({ path: "a.txt:2-4" }))).code).toBe("not_found");
  });

  it("is named without them if it is missing", async () => {
    const { tool } = setUp({ repo: { files } });
    expect((await tool("files.blame").call({ path: "b.txt:2-4" })).output).toContain('"b.txt".');
  });
});
