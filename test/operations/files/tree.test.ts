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

  describe("a glob on a truncated tree", () => {
    const files = filesAt(Array.from({ length: 60 }, (_, at) => `packages/p${10 + at}/src/é ${at}.ts`));
    const withCut = () => setUp({ repo: { files }, sandbox: { caps: { treeEntries: 170 } } });

    it("asks only for the folders that the truncated answer does not hold whole", async () => {
      const { github, sandbox } = withCut();
      const { entries, next } = await github.files.tree({ glob: "*.ts" });
      expect([entries.map(({ path }) => path), next]).toEqual([Object.keys(files), undefined]);
      // The root and packages, each twice, and then the last four packages.
      expect(sandbox.requests).toHaveLength(8);
    });

    it("does not take a folder for whole that lacks a file, wherever the answer was cut", async () => {
      const { github, sandbox } = withCut();
      const edit = (body) => ({ ...body, tree: body.tree.filter(({ path }) => !path.endsWith(" 50.ts")) });
      const rule = sandbox.inject(3, { edit });
      expect((await github.files.tree({ glob: "* 50.ts" })).entries).toHaveLength(1);
      expect(rule.hits).toBe(1);
    });

    it("says in one call that nothing matches, however many folders it must list", async () => {
      const many = filesAt(Array.from({ length: 150 }, (_, at) => `packages/p${at}/src/a.ts`));
      const { tool } = setUp({ repo: { files: many }, sandbox: { caps: { treeEntries: 160 } } });
      expect(await pagesOf(tool("files.tree"), { glob: "**/*.rs" })).toEqual(["No entries."]);
    });

    it("enters every folder for a glob that leaves out", async () => {
      const { github } = setUp({ repo: { files }, sandbox: { caps: { treeEntries: 100 } } });
      const { entries } = await github.files.tree({ path: "packages", glob: "!p10/**" });
      expect(entries.filter(({ type }) => type === "file")).toHaveLength(59);
    });

    it("enters only the folders that fit a wildcard", async () => {
      const { github, sandbox } = withCut();
      expect((await github.files.tree({ glob: "packages/p?9/**/*.ts" })).entries).toHaveLength(6);
      expect(sandbox.requests).toHaveLength(5);
    });
  });

  it("takes a folder with its final slash", async () => {
    const { github } = setUp({ repo: { files: filesAt(PATHS) } });
    expect(await github.files.tree({ path: "src/" })).toEqual(await github.files.tree({ path: "src" }));
    expect((await github.files.history({ path: "src/" })).items).toHaveLength(1);
    expect((await github.files.read({ paths: ["src/"] })).files[0].type).toBe("directory");
    expect((await github.files.grep({ pattern: "ts", paths: ["src/", "!src/deep/"] })).total).toBe(1);
  });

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
