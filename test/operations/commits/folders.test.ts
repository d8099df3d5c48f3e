import { describe, expect, it } from "vitest";
import { failure, outputOf } from "../../support/set-up.js";
import { withFiles } from "./support.js";

const FILES = {
  "src/a.txt": "one\n",
  "src/bin/run.sh": { content: "echo\n", mode: "100755" },
  "src/link": { symlink: "a.txt" },
  "src/logo.png": new Uint8Array([0, 1, 2]),
  "docs/a.txt": "other\n",
};
const pathsOf = (repo) =>
  repo.git.walk(repo.log()[0].tree).flatMap(([path, { mode }]) => (mode.endsWith("40000") ? [] : path));

describe("moving a folder", () => {
  it.each(["lib", "src/inner", "deep/er/lib"])("to %s keeps its tree", async (path) => {
    const { repo, commit } = withFiles(FILES);
    const { sha } = repo.entry("src");
    await commit([{ path, moveFrom: "src" }]);
    expect(repo.entry(path).sha).toBe(sha);
    expect(pathsOf(repo)).toHaveLength(5);
  });

  it("tells a model how many files moved, and how many matches were replaced", async () => {
    const { tool } = withFiles({ ...FILES, "b.txt": "src src\nsrc\n" });
    const changes = [
      { path: "lib", moveFrom: "src" },
      { path: "b.txt", edits: [{ old: "src", new: "lib", all: true }] },
    ];
    expect(await outputOf(tool("pulls.create"), { title: "Move", head: "moved", changes })).toContain(
      "with 9 files (4 moves, 3 replacements): ",
    );
  });

  it("lets other changes edit, delete and move files in it", async () => {
    const { repo, commit } = withFiles(FILES);
    await commit([
      { path: "lib", moveFrom: "src" },
      { path: "lib/a.txt", edits: [{ old: "one", new: "1" }] },
      { path: "lib/new.txt", content: "new\n" },
      { path: "src/link", delete: true },
      { path: "scripts", moveFrom: "src/bin" },
    ]);
    expect(pathsOf(repo).sort()).toEqual([
      "docs/a.txt",
      "lib/a.txt",
      "lib/logo.png",
      "lib/new.txt",
      "scripts/run.sh",
    ]);
    expect(repo.read("lib/a.txt")).toBe("1\n");
  });

  it.each([
    [
      [
        { path: "x", content: "x" },
        { path: "docs", moveFrom: "src" },
      ],
      /changes\[1\].path: "docs\/a.txt" exists already/,
    ],
    [
      [
        { path: "docs/a.txt", delete: true },
        { path: "docs/a.txt", moveFrom: "src/a.txt" },
      ],
      /is also changes\[0\]/,
    ],
    [[{ path: "lib", moveFrom: "src", edits: [{ old: "a", new: "b" }] }], /can only be moved/],
    [
      [
        { path: "x", moveFrom: "src/a.txt" },
        { path: "x/y", content: "y" },
      ],
      /lies under changes\[0\]/,
    ],
    [
      [
        { path: "lib", moveFrom: "src" },
        { path: "src/a.txt", edits: [{ old: "one", new: "1" }] },
      ],
      /moved away by changes\[0\]/,
    ],
  ])("refuses %j", async (changes, message) => {
    const { sandbox, commit } = withFiles(FILES);
    expect((await failure(commit(changes))).message).toMatch(message);
    expect(sandbox.writes).toEqual([]);
  });

  it("shows each file to the guards", async () => {
    const { commit, asked } = withFiles({ "ci/workflows/a.yml": "on: push\n" });
    await commit([{ path: ".github", moveFrom: "ci" }]);
    expect(asked[0].preview).toContain(".github/workflows/a.yml");
  });
});

describe("a final slash", () => {
  it.each([
    ["lib/", "src/"],
    ["lib", "src/"],
    ["lib/", "src"],
  ])("in a move to %s from %s gives the commit that clean paths give", async (path, moveFrom) => {
    const { repo, tool, input } = withFiles(FILES);
    const { sha } = repo.entry("src");
    await outputOf(tool("commits.create"), input([{ path, moveFrom }]));
    expect([repo.entry("lib").sha, repo.entry("src")]).toEqual([sha, undefined]);
  });

  it("moves files into a folder under their names, where the guards see them", async () => {
    const { repo, commit, asked } = withFiles(FILES, { policy: { writes: "allow" } });
    await commit(["src/a.txt", "src/link"].map((moveFrom) => ({ path: ".github/workflows/", moveFrom })));
    expect(pathsOf(repo).slice(0, 2)).toEqual([".github/workflows/a.txt", ".github/workflows/link"]);
    expect(asked).toHaveLength(1);
  });

  it.each([
    [{ path: "docs/", moveFrom: "src" }, /give "docs\/src" to move the folder into it/],
    [{ path: "docs/", moveFrom: "src/a.txt" }, /"docs\/a.txt" exists already/],
    [{ path: "docs/a.txt/", moveFrom: "src/link" }, /lies under "docs\/a.txt"/],
    [{ path: "x", moveFrom: "src/a.txt/" }, /is a file; leave out the final slash/],
    [{ path: "src/a.txt/", delete: true }, /is a file; leave out the final slash/],
    [{ path: "src/", delete: true }, /is a directory; name each file/],
    [{ path: "src/", moveFrom: "src/a.txt" }, /is the same as its moveFrom/],
    [{ path: "new/", content: "" }, /git stores no empty folder/],
    [{ path: ".git/", moveFrom: "src" }, /must not be under .git/],
  ])("is refused in %j", async (change, message) => {
    const { sandbox, commit } = withFiles(FILES);
    expect((await failure(commit([change]))).message).toMatch(message);
    expect(sandbox.writes).toEqual([]);
  });
});

it("makes an empty commit only with allowEmpty", async () => {
  const { repo, commit } = withFiles(FILES);
  expect((await failure(commit([]))).message).toContain("allowEmpty");
  const { sha, paths } = await commit([], { allowEmpty: true });
  const [made, parent] = repo.log();
  expect([made.sha, made.tree, paths]).toEqual([sha, parent.tree, []]);
});

it("reads the files once, and after approval only where the branch is", async () => {
  const { sandbox, commit } = withFiles(FILES);
  await commit([{ path: "manual", moveFrom: "docs" }]);
  const reads = sandbox.requests.filter(({ write }) => !write);
  expect(reads).toHaveLength(4);
  expect(JSON.stringify(reads[3].body)).not.toContain("docs");
});
