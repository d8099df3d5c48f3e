import { expect, test } from "vitest";
import { failure } from "../support/set-up.js";
import { startEmulator } from "./emulator.js";

// `commits.create`, `branches.create`, `branches.delete` and `files.blame` need GraphQL, which the emulator lacks.

test("files come back exactly", async () => {
  const { github, put } = await startEmulator();
  await put("docs/a b#?.md", "\uFEFFGrüße\r\n");
  await put("logo.bin", new Uint8Array([0, 1, 255]));
  await put("big.txt", `${"0123456789\n".repeat(100_000)}last\n`);
  expect(
    (await github.files.read({ paths: ["docs/a b#?.md", "logo.bin", "absent", "docs"] })).files,
  ).toMatchObject([
    { type: "text", text: "\uFEFFGrüße\r\n" },
    { type: "binary", size: 3 },
    { type: "missing" },
    { type: "directory", entries: [{ path: "docs/a b#?.md", type: "file" }] },
  ]);
  expect((await github.files.read({ paths: ["big.txt"], startLine: 100_001 })).files).toMatchObject([
    { text: "last\n", totalLines: 100_001 },
  ]);
});

// With `path`, GitHub is asked for the tree `ref:path`. The emulator knows only SHAs and refs as names of trees.
test("a tree lists every file, or those that fit a glob", async () => {
  const { github, put } = await startEmulator();
  await put("src/deep/a.ts", "a\n");
  const paths = async (input: object) => (await github.files.tree(input)).entries.map(({ path }) => path);
  expect(await paths({})).toEqual(["README.md", "src", "src/deep", "src/deep/a.ts"]);
  expect(await paths({ ref: "main", glob: "*.ts" })).toEqual(["src/deep/a.ts"]);
});

async function withBranch() {
  const emulator = await startEmulator();
  const { put, send } = emulator;
  const base = await put("a.txt", "one\ntwo\n");
  await send("POST", "/git/refs", { ref: "refs/heads/fix/two", sha: base });
  const edit = await put("a.txt", "one\n2\n", "fix/two");
  const tip = await put("b.txt", "new\n", "fix/two");
  return { ...emulator, base, edit, tip };
}

const EDIT = {
  path: "a.txt",
  status: "modified",
  additions: 1,
  deletions: 1,
  patch: "@@ -1,2 +1,2 @@\n one\n-two\n+2",
};

test("a branch with a slash has its own files and history", async () => {
  const { github, base, edit, tip } = await withBranch();
  const text = async (ref: string) => (await github.files.read({ paths: ["a.txt"], ref })).files[0]?.text;
  expect([await text("main"), await text("fix/two"), await text(base)]).toEqual([
    "one\ntwo\n",
    "one\n2\n",
    "one\ntwo\n",
  ]);
  expect((await failure(text("absent"))).code).toBe("not_found");
  expect((await github.branches.list({})).items).toMatchObject([
    { name: "fix/two", sha: tip },
    { name: "main", sha: base },
  ]);
  expect((await github.commits.list({ ref: "fix/two", path: "a.txt" })).items).toMatchObject([
    { sha: edit },
    { sha: base },
  ]);
  expect(await github.commits.get({ ref: edit })).toMatchObject({
    parents: [base],
    author: "agent",
    files: [EDIT],
  });
  expect((await github.commits.get({ ref: "fix/two" })).sha).toBe(tip);
});

test("a comparison is from the merge base", async () => {
  const { github, put, base, edit, tip } = await withBranch();
  const compare = (from: string, head: string) => github.commits.compare({ base: from, head });
  expect(await compare("main", "main")).toMatchObject({ status: "identical", commits: [], files: [] });
  expect(await compare("fix/two", "main")).toMatchObject({ status: "behind", behindBy: 2, files: [] });
  expect(await compare("main", "fix/two")).toMatchObject({ status: "ahead", aheadBy: 2 });
  await put("c.txt", "later\n");
  expect(await compare("main", "fix/two")).toMatchObject({
    status: "diverged",
    behindBy: 1,
    mergeBase: base,
    commits: [{ sha: edit }, { sha: tip }],
    files: [EDIT, { path: "b.txt", status: "added" }],
  });
  expect((await failure(compare("main", "absent"))).code).toBe("not_found");
});
