import { describe, expect, it } from "vitest";
import { outputOf } from "../../support/set-up.js";
import { withFiles } from "./support.js";

const script = (content) => ({ content, mode: "100755" });
const link = (symlink) => ({ symlink });
const BINARY = new Uint8Array([0, 1, 2]);
const MIXED = {
  "d/empty": "",
  "d/run": script(""),
  "d/link": link("../gone"),
  "d/sub": { submodule: "1".repeat(40) },
};
const moved = (files, from, to) =>
  Object.fromEntries(Object.entries(files).map(([path, file]) => [path.replace(from, to), file]));
const move = (moveFrom, path, more = {}) => ({ path, moveFrom, ...more });

/** The files before, the changes, and the files after. */
const CASES = {
  "moves a folder of odd things": [MIXED, [move("d", "e")], moved(MIXED, "d/", "e/")],
  "changes only the case of a folder": [MIXED, [move("d", "D")], moved(MIXED, "d/", "D/")],
  "moves a folder into its parent's place": [
    { "a/b/x": "1", "a/b/b/y": "2" },
    [move("a/b", "a")],
    { "a/x": "1", "a/b/y": "2" },
  ],
  "swaps two folders": [
    { "a/x": "1", "b/x": "2", "b/y": "" },
    [move("a", "b"), move("b", "a")],
    { "b/x": "1", "a/x": "2", "a/y": "" },
  ],
  "swaps a folder and a file": [
    { "a/x": "1", b: "2" },
    [move("a", "b"), move("b", "a")],
    { "b/x": "1", a: "2" },
  ],
  "leaves a link where a folder was": [
    { "a/x": "1" },
    [move("a", "b"), { path: "a", type: "symlink", content: "b" }],
    { "b/x": "1", a: link("b") },
  ],
  "puts a folder where a link was": [
    { "a/x": "1", b: link("a") },
    [{ path: "b", delete: true }, move("a", "b")],
    { "b/x": "1" },
  ],
  "puts a folder where a file was": [{ a: "1" }, [move("a", "a/a")], { "a/a": "1" }],
  "moves a link and points it elsewhere": [
    { a: link("x") },
    [move("a", "d/a", { type: "symlink", content: "../x" })],
    { "d/a": link("../x") },
  ],
  "makes a link of a file with the same bytes": [
    { a: "x" },
    [{ path: "a", type: "symlink", content: "x" }],
    { a: link("x") },
  ],
  "makes an empty file of a link": [{ a: link("x") }, [{ path: "a", type: "file", content: "" }], { a: "" }],
  "adds an empty file": [{ k: "1" }, [{ path: "d/.keep", content: "" }], { k: "1", "d/.keep": "" }],
  "empties a file with a BOM": [{ a: "\uFEFFx\r\n" }, [{ path: "a", content: "" }], { a: "" }],
  "empties a script": [{ a: script("x") }, [{ path: "a", content: "" }], { a: script("") }],
  "fills and moves empty files": [
    { a: "", b: "" },
    [{ path: "a", content: "x" }, move("b", "c")],
    { a: "x", c: "" },
  ],
  "changes only modes": [
    { empty: "", binary: BINARY, run: script("x") },
    [
      { path: "empty", executable: true },
      { path: "binary", executable: true },
      { path: "run", executable: false },
    ],
    { empty: script(""), binary: script(BINARY), run: "x" },
  ],
  "changes a mode inside a moved folder": [
    { "a/x": "1" },
    [move("a", "b"), { path: "b/x", executable: true }],
    { "b/x": script("1") },
  ],
};

describe.each(["client", "tool"])("through the %s, a commit", (way) => {
  it.each(Object.entries(CASES))("%s", async (_, [before, changes, after]) => {
    const { sandbox, repo, commit, tool, input } = withFiles(before);
    await (way === "client" ? commit(changes) : outputOf(tool("commits.create"), input(changes)));
    const expected = sandbox.addRepo("acme/expected", { files: after });
    const treeOf = (one) => one.git.walk(one.log()[0].tree);
    expect(treeOf(repo)).toEqual(treeOf(expected));
  });
});
