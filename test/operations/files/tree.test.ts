import { describe, expect, it } from "vitest";
import { failure, outputOf, pagesOf, setUp } from "../../support/set-up.js";

const filesAt = (paths) => Object.fromEntries(paths.map((path) => [path, path]));
const PATHS = [".env", "app/(shop)/[id].tsx", "src/a.ts", "src/deep/b.test.ts", "src/z.md"];
const NESTED = Array.from({ length: 120 }, (_, index) => `top${index % 3}/folder${index % 12}/file${index}`);

describe("files.tree", () => {
  it("gives one line for each directory, in one request", async () => {
    const { tool, sandbox } = setUp({ repo: { files: { ...filesAt(PATHS), link: { symlink: "src" } } } });
    expect(await outputOf(tool("files.tree"))).toBe(
      "/: .env link (a symlink)\n/app/(shop)/: [id].tsx\n/src/: a.ts z.md\n/src/deep/: b.test.ts",
    );
    expect(sandbox.requests).toHaveLength(1);
  });

  it.each([
    [{ glob: "*.ts" }, ["src/a.ts", "src/deep/b.test.ts"]],
    [{ glob: "*env" }, [".env"]],
    [{ glob: "src/*" }, ["src/a.ts", "src/deep", "src/z.md"]],
    [{ glob: "**/*.{md,tsx}" }, ["app/(shop)/[id].tsx", "src/z.md"]],
    [{ glob: "app/(shop)/[id].tsx" }, ["app/(shop)/[id].tsx"]],
    [{ glob: "./src/**/?.@(ts|md)" }, ["src/a.ts", "src/z.md"]],
    [{ glob: "[!a-y].*" }, ["src/z.md"]],
    [{ path: "src", glob: "deep/*" }, ["src/deep/b.test.ts"]],
    [{ path: "src", glob: "!*.ts" }, ["src/deep", "src/z.md"]],
    [{ glob: `${"*x".repeat(30)}y` }, []],
  ])("selects by %o", async (input, paths) => {
    const { github } = setUp({ repo: { files: filesAt([...PATHS, "x".repeat(200)]) } });
    expect((await github.files.tree(input)).entries.map(({ path }) => path)).toEqual(paths);
  });

  it("reads a pull request's head", async () => {
    const { github, repo } = setUp();
    const { number } = repo.addPull({ fork: "someone", changes: { "new/a": "1" } });
    expect((await github.files.tree({ pr: number, path: "new" })).entries).toMatchObject([
      { path: "new/a", size: 1 },
    ]);
  });

  it.each([100_000, 20])(
    "yields every file once, where GitHub lists %i entries at a time",
    async (treeEntries) => {
      const limits = { maxOutputChars: 700, maxPages: 3 };
      const { tool, repo } = setUp({
        repo: { files: filesAt(NESTED) },
        sandbox: { caps: { treeEntries } },
        limits,
      });
      const pages = await pagesOf(tool("files.tree"));
      expect(
        pages
          .join("\n")
          .match(/file\d+/g)
          .sort(),
      ).toEqual(NESTED.map((path) => path.split("/")[2]).sort());

      repo.commit("main", { "top0/late": "x" });
      const cursor = /cursor: "(.*)"/.exec(pages.at(-2))[1];
      expect((await tool("files.tree").call({ cursor })).error.code).toBe("stale");
    },
  );

  it("says when even one directory is too long", async () => {
    const { github } = setUp({
      repo: { files: filesAt(["a", "b", "c"]) },
      sandbox: { caps: { treeEntries: 2 } },
    });
    const found = await github.files.tree({});
    expect([found.incomplete, found.total]).toEqual([expect.stringContaining("more entries"), undefined]);
  });

  it("explains an empty repository, a file, a missing folder and a glob that it cannot run", async () => {
    const { github, sandbox, tool } = setUp();
    sandbox.addRepo("acme/blank", { empty: true });
    expect(await outputOf(tool("files.tree"), { repo: "acme/blank" })).toContain("is empty");
    expect((await failure(github.files.tree({ path: "README.md" }))).message).toContain("not a folder");
    expect((await failure(github.files.tree({ path: "gone" }))).code).toBe("not_found");
    expect((await failure(github.files.tree({ glob: "!(a).md" }))).code).toBe("invalid_input");
  });
});
