import { describe, expect, it } from "vitest";
import { failure, outputOf } from "../../support/set-up.js";
import { FILES, withFiles } from "./support.js";

const KEY = `ghp_${"a1B2c3".repeat(6)}`;
const POINTER = `version https://git-lfs.github.com/spec/v1\noid sha256:${"0".repeat(64)}\nsize 9\n`;
const base64 = (text, encoding = "utf8") => Buffer.from(text, encoding).toString("base64");

describe("moveFrom", () => {
  it("keeps the mode, takes edits, and previews only what changes", async () => {
    const { commit, repo, asked } = withFiles();
    const { paths } = await commit([
      { path: "bin/run", moveFrom: "run.sh", edits: [{ old: "hi", new: "ho" }] },
      { path: "b.txt", moveFrom: "src/b.txt" },
    ]);
    expect(paths.toSorted()).toEqual(["b.txt", "bin/run", "run.sh", "src/b.txt"]);
    expect([repo.entry("bin/run").mode, repo.read("bin/run")]).toEqual(["100755", "#!/bin/sh\necho ho\n"]);
    expect([repo.entry("run.sh"), repo.entry("src")]).toEqual([undefined, undefined]);
    expect(asked[0].preview).toContain("Move src/b.txt to");
    expect(asked[0].preview).not.toContain("alpha");
  });

  it("swaps two files in a signed commit, and leaves a new file at an old name", async () => {
    const { commit, repo } = withFiles();
    await commit([
      { path: "a.txt", moveFrom: "src/b.txt" },
      { path: "src/b.txt", moveFrom: "a.txt" },
    ]);
    expect([repo.read("a.txt"), repo.log()[0].verified]).toEqual([FILES["src/b.txt"], true]);
    await commit([
      { path: "real.sh", moveFrom: "run.sh" },
      { path: "run.sh", content: "moved\n" },
    ]);
    expect(["real.sh", "run.sh"].map((path) => repo.entry(path).mode)).toEqual(["100755", "100644"]);
  });

  it("needs the right to read, and puts both paths before the workflow guard", async () => {
    const files = { ...FILES, ".github/workflows/ci.yml": "on: push\n", env: `A=${KEY}\n` };
    const { commit, connect, input, asked } = withFiles(files, { policy: { writes: "allow" } });
    const blind = connect({ policy: { reads: "deny", writes: "allow" } });
    const move = { path: "env.old", moveFrom: "env" };
    expect((await failure(blind.commits.create(input([move])))).code).toBe("permission_denied");
    await commit([move]);
    expect(asked).toEqual([]);
    await commit([{ path: "off.yml", moveFrom: ".github/workflows/ci.yml" }]);
    await commit([{ path: ".github/workflows/on.yml", moveFrom: "off.yml" }]);
    expect(asked).toHaveLength(2);
  });
});

describe("a change's other fields", () => {
  it("changes a mode alone, and says so", async () => {
    const { commit, repo, asked } = withFiles();
    const { notes } = await commit([
      { path: "a.txt", executable: true },
      { path: "run.sh", executable: false },
    ]);
    expect(["a.txt", "run.sh"].map((path) => repo.entry(path).mode)).toEqual(["100755", "100644"]);
    expect(asked[0].preview).toContain("a.txt becomes executable");
    expect(notes).toEqual(["run.sh is no longer executable."]);
  });

  it("says when content gets CRLF, and obeys lineEndings", async () => {
    const { commit, repo, asked, tool } = withFiles({ w: "a\r\nb\r\n" });
    const changes = [{ path: "w", content: "a\nb\nc\n" }];
    const output = await outputOf(tool("commits.create"), { branch: "main", message: "M", changes });
    for (const said of [output, asked[0].preview]) expect(said).toMatch(/3 lines.*CRLF/);
    expect((await commit([{ path: "w", content: "x\ny\n", lineEndings: "lf" }])).notes).toEqual([]);
    expect(repo.read("w")).toBe("x\ny\n");
    await commit([{ path: "w", lineEndings: "crlf" }]);
    expect(repo.read("w")).toBe("x\r\ny\r\n");
  });

  it("replaces every match with all, each with its own line ending", async () => {
    const { commit, repo } = withFiles({ f: "aaa\r\naa b\n" });
    await commit([{ path: "f", edits: [{ old: "aa", new: "x\ny", all: true }] }]);
    expect(repo.read("f")).toBe("x\r\nya\r\nx\ny b\n");
  });

  it("replaces 100,000 matches, but builds no file past the limit", async () => {
    const { commit, repo } = withFiles({ f: "a\r\n".repeat(100_000) });
    const edit = (text) => commit([{ path: "f", edits: [{ old: "a", new: text, all: true }] }]);
    expect((await failure(edit("b".repeat(100_000)))).message).toContain("limit");
    await edit("b");
    expect(repo.read("f") === "b\r\n".repeat(100_000)).toBe(true);
  });

  it("takes base64 as tools print it, and shows it as text where it is that", async () => {
    const { commit, repo, asked } = withFiles();
    await commit([
      { path: "logo.png", base64: "AAEC\n/w==\n" },
      { path: "note", base64: base64("plain words\n") },
    ]);
    expect([...repo.bytes("logo.png")]).toEqual([0, 1, 2, 255]);
    expect(asked[0].preview).toMatch(/binary.* 4 bytes[\s\S]*\+plain words/);
  });

  it.each([base64(KEY), base64(`\0\xff${KEY}\0`, "latin1"), base64(`\uFEFFA=${KEY}`, "utf16le")])(
    "finds a key in base64 (%#)",
    async (encoded) => {
      const { commit } = withFiles();
      expect((await failure(commit([{ path: "x", base64: encoded }]))).code).toBe("blocked");
    },
  );

  it.each([
    [[{ path: "a.txt", moveFrom: "run.sh" }], "exists already"],
    [[{ path: "x", moveFrom: "gone" }], 'moveFrom: "gone" does not exist'],
    [[{ path: "x", moveFrom: "x" }], "is the same"],
    [["x", "y"].map((path) => ({ path, moveFrom: "a.txt" })), "is also moved"],
    [
      [
        { path: "x", moveFrom: "a.txt" },
        { path: "a.txt", delete: true },
      ],
      "is moved away",
    ],
    [[{ path: "x", moveFrom: "a.txt", delete: true }], "delete"],
    [[{ path: "x", executable: true }], "does not exist"],
    [[{ path: "x", base64: "not base64!" }], "base64"],
    [[{ path: "x", base64: "AA==", lineEndings: "lf" }], "lineEndings"],
    [[{ path: "x", type: "submodule", content: "main" }], "40"],
    [[{ path: "x", type: "symlink", content: "a", executable: true }], "executable"],
    [[{ path: "src", content: "x" }], "is a directory"],
  ])("refuses %j", async (changes, reason) => {
    const { commit, sandbox } = withFiles();
    expect((await failure(commit(changes))).message).toContain(reason);
    expect(sandbox.writes).toEqual([]);
  });

  it("lets a folder become a file only once all that is in it is gone", async () => {
    const { commit, repo } = withFiles({ "d/a": "a", "d/e/b": "b" });
    const changes = [{ path: "d", moveFrom: "d/a" }];
    expect((await failure(commit(changes))).message).toContain('"d/e/b"');
    await commit([...changes, { path: "d/e/b", delete: true }]);
    expect(repo.read("d")).toBe("a");
  });

  it("lets a model create an empty executable file", async () => {
    const { tool, input, repo } = withFiles();
    await tool("commits.create").call(input([{ path: "new.sh", content: "", executable: true }]));
    const expected = withFiles({ ...FILES, "new.sh": { content: "", mode: "100755" } });
    const treeOf = (one) => one.git.commit(one.sha()).tree;
    expect(treeOf(repo)).toBe(treeOf(expected.repo));
  });

  it("never takes a model's blank content for a wish to empty a file that it moves or marks", async () => {
    const { tool, repo } = withFiles();
    const call = (change) =>
      tool("commits.create").call({
        branch: "main",
        message: "M",
        changes: [{ content: "", base64: "", ...change }],
      });
    await call({ path: "c.txt", moveFrom: "a.txt", delete: false });
    await call({ path: "c.txt", executable: true });
    expect((await call({ path: "run.sh", executable: false })).success).toBe(false);
    expect([repo.read("c.txt"), repo.read("run.sh")]).toEqual([FILES["a.txt"], FILES["run.sh"].content]);
  });
});

describe("a file that .gitattributes gives to LFS", () => {
  const LFS = {
    ".gitattributes": "*.psd filter=lfs\n",
    "small/.gitattributes": "*.psd -filter\n",
    "old.psd": POINTER,
    a: "a",
  };

  it.each([
    [[{ path: "art/new.psd", content: "x" }]],
    [[{ path: "old.psd", base64: "AAE=" }]],
    [[{ path: "new.psd", moveFrom: "a" }]],
    [
      [
        { path: "x/.gitattributes", content: "*.csv filter=lfs\n" },
        { path: "x/y/z.csv", content: "1" },
      ],
    ],
  ])("does not go in as a plain blob: %j", async (changes) => {
    const { commit, sandbox } = withFiles(LFS);
    expect((await failure(commit(changes))).message).toContain("Git LFS");
    expect(sandbox.writes).toEqual([]);
  });

  it("can be moved, be a pointer, or be exempt", async () => {
    const { commit, repo } = withFiles(LFS);
    await commit([
      { path: "moved.psd", moveFrom: "old.psd" },
      { path: "copy.psd", content: POINTER },
      { path: "small/x.psd", content: "x" },
    ]);
    await commit([
      { path: ".gitattributes", delete: true },
      { path: "y.psd", content: "y" },
    ]);
    expect(["moved.psd", "y.psd"].map((path) => repo.read(path))).toEqual([POINTER, "y"]);
  });
});

it("takes 1,000 changes, in requests that are each of a size that GitHub serves", async () => {
  const names = Array.from({ length: 1000 }, (_, index) => `f${index}`);
  const { commit, repo, sandbox } = withFiles(Object.fromEntries(names.map((name) => [name, `${name}\n`])));
  const changes = names.map((path) => ({ path, executable: true, edits: [{ old: "f", new: "g" }] }));
  expect((await failure(commit([...changes, { path: "x", content: "" }]))).code).toBe("invalid_input");
  await commit(changes);
  expect(names.map((name) => repo.entry(name).mode + repo.read(name))).toEqual(
    names.map((name) => `100755g${name.slice(1)}\n`),
  );
  const trees = sandbox.writes.filter(({ path }) => path.endsWith("/git/trees"));
  expect(trees.map(({ body }) => body.tree.length)).toEqual([300, 300, 300, 100]);
});
