import { execFileSync, spawnSync } from "node:child_process";
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { gzipSync } from "node:zlib";
import fc from "fast-check";
import { createGitHub } from "hubkeep";
import { ghCli } from "hubkeep/node";
import { describe, expect, it, onTestFinished } from "vitest";
import { tarball } from "../../../src/testing/git/archive.js";
import { hasGh, startGh } from "../../support/gh.js";
import { failure, outputOf, pagesOf, setUp } from "../../support/set-up.js";

const CLIENT = `import { wait } from "./wait.js";

export class Client {
  async send() {
    const tries = 3;
    await wait(tries);
  }
}
wait(0);
`;
const FILES = { "src/client.ts": CLIENT, "notes.txt": "Wait here.\n", "logo.png": new Uint8Array([1, 0, 2]) };
const places = ({ items }) => items.map(({ path, line }) => `${path}:${line}`);
const downloads = (sandbox) => sandbox.requests.filter(({ kind }) => kind === "storage");
const many = (count, folder = "src") =>
  Object.fromEntries(
    Array.from({ length: count }, (_, index) => [`${folder}/${index}.txt`, `needle ${folder} ${index}\n`]),
  );

/** A client that gets these bytes for every archive. */
function withArchive({ sandbox, connect }, bytes) {
  return connect({
    fetch: async (url, init) =>
      String(url).includes("legacy.tar.gz") ? new Response(bytes) : sandbox.fetch(url, init),
  });
}

describe("files.grep", () => {
  it("gives each line under its file and its definition", async () => {
    const { tool, repo } = setUp({ repo: { files: FILES } });
    expect(await outputOf(tool("files.grep"), { pattern: "wait\\(|here" })).toBe(
      [
        `3 lines in 2 of 2 files at ${repo.sha().slice(0, 10)} (1 binary skipped)`,
        "## notes.txt\n1: Wait here.",
        "## src/client.ts\nin Client.send (4-7)\n6:     await wait(tries);\nat top level\n9: wait(0);",
      ].join("\n"),
    );
  });

  it("shows each line of context once, and marks a gap", async () => {
    const { tool, github } = setUp({ repo: { files: { a: "x\n1\nx\n2\n3\n4\nx" } } });
    expect(await outputOf(tool("files.grep"), { pattern: "x", context: 1 })).toContain(
      "## a\n1: x\n2- 1\n3: x\n4- 2\n--\n6- 4\n7: x",
    );
    expect((await github.files.grep({ pattern: "3", context: 2 })).items).toEqual([
      { path: "a", line: 5, text: "3", before: ["x", "2"], after: ["4", "x"] },
    ]);
  });

  it("takes three requests, keeps the token from the archive's host, and searches again for free", async () => {
    const { github, sandbox } = setUp({ repo: { files: FILES, private: true } });
    await github.files.grep({ pattern: "wait", paths: ["*.txt"] });
    expect(sandbox.requests).toHaveLength(3);
    expect(downloads(sandbox).map(({ headers }) => headers.authorization)).toEqual([undefined]);
    expect(places(await github.files.grep({ pattern: "tries" }))).toEqual([
      "src/client.ts:5",
      "src/client.ts:6",
    ]);
    expect(sandbox.requests.slice(3).map(({ status }) => status)).toEqual([304]);
  });

  it("fetches only what differs at another commit", async () => {
    const { github, sandbox, repo } = setUp({ repo: { files: many(20) } });
    const pull = repo.addPull({ changes: { "src/3.txt": "thread\n" } });
    expect((await github.files.grep({ pattern: "thread" })).total).toBe(0);
    expect(places(await github.files.grep({ pattern: "thread", pr: pull.number }))).toEqual(["src/3.txt:1"]);
    expect(downloads(sandbox)).toHaveLength(1);
  });

  it("searches a repository that is too large to keep unpacked from its kept archive, at another commit too", async () => {
    const filler = "filler\n".repeat(280_000);
    const files = Object.fromEntries(Object.entries(many(14)).map(([path, text]) => [path, text + filler]));
    const { github, sandbox, repo } = setUp({ repo: { files } });
    expect((await github.files.grep({ pattern: "src 12" })).total).toBe(1);
    repo.commit("main", { "src/3.txt": "src 4\n" });
    expect(places(await github.files.grep({ pattern: "src 4" }))).toEqual(["src/3.txt:1", "src/4.txt:1"]);
    expect(downloads(sandbox)).toHaveLength(1);
  }, 30_000);

  it("searches what the archive leaves out or rewrites, as it is in git", async () => {
    const files = {
      ".gitattributes": "test/ export-ignore\nversion export-subst\n*.bat eol=crlf\n",
      "test/a": "$Format\n",
      "test/latin": new Uint8Array([0xe9, ...Buffer.from("$Format")]),
      version: "$Format:%H$\n",
      "run.bat": "one\n$Format\n",
    };
    const { github, sandbox } = setUp({ repo: { files } });
    const found = await github.files.grep({ pattern: "$Format" });
    expect(places(found)).toEqual(["run.bat:2", "test/a:1", "test/latin:1", "version:1"]);
    expect(found.incomplete).toBeUndefined();
    expect(JSON.stringify(sandbox.requests.find(({ kind }) => kind === "graphql").body)).not.toContain(
      "run.bat",
    );
  });

  it("names all that it did not search", async () => {
    const files = {
      ...FILES,
      big: "wait\n".repeat(100),
      "big.png": new Uint8Array(500),
      wide: Buffer.from("\uFEFFwait", "utf16le"),
      model: `version https://git-lfs.github.com/spec/v1\noid sha256:${"a".repeat(64)}\nsize 9\n`,
      vendor: { submodule: "a".repeat(40) },
    };
    const { github, tool } = setUp({ repo: { files }, limits: { maxFileBytes: 400 } });
    expect((await github.files.grep({ pattern: "absent" })).unsearched).toEqual([
      { path: "big", reason: "too-large" },
      { path: "big.png", reason: "binary" },
      { path: "logo.png", reason: "binary" },
      { path: "model", reason: "lfs" },
      { path: "vendor", reason: "submodule" },
      { path: "wide", reason: "utf-16" },
    ]);
    const output = await outputOf(tool("files.grep"), { pattern: "absent", paths: ["big", "src", "nope"] });
    expect(output).toMatch(
      /^No match in 1 file.*\n.*Not searched \(over limits.maxFileBytes\): "big"\n.*No file fits "nope"$/,
    );
  });

  it("asks for paths past the size of an archive, and says where a call stopped", async () => {
    const files = { ...many(100, "a"), ...many(5, "b/c") };
    const { github, sandbox } = setUp({ repo: { files }, limits: { maxArchiveBytes: 100, maxPages: 1 } });
    expect((await failure(github.files.grep({ pattern: "needle" }))).message).toMatch(/too large.*"a", "b"/);
    const found = await github.files.grep({ pattern: "needle", paths: ["*.txt"] });
    expect(found).toMatchObject({ total: 100, unsearched: [{ path: "b/", reason: "not-fetched" }] });
    expect((await github.files.grep({ pattern: "needle", paths: ["b"] })).total).toBe(5);
    expect(downloads(sandbox)).toEqual([]);
  });

  it.each([["b/*.txt"], ["b"], ["b/"], ["!a", "!c/"]])(
    "lists only the folders of a truncated tree that fit %s",
    async (...paths) => {
      const { github, sandbox, repo } = setUp({
        repo: { files: { ...many(8, "a"), ...many(8, "b"), ...many(8, "c") } },
      });
      repo.world.caps.treeEntries = 10;
      expect((await github.files.grep({ pattern: "needle", paths })).total).toBe(8);
      expect(sandbox.requests.length).toBeLessThanOrEqual(4);
    },
  );

  it("goes on without an archive that is over the limit for a response", async () => {
    const context = setUp({ repo: { files: FILES }, limits: { maxResponseBytes: 5000 } });
    expect((await withArchive(context, new Uint8Array(6000)).files.grep({ pattern: "tries" })).total).toBe(2);
  });

  it("goes on without an archive that LFS files swell, though it leaves out .gitattributes", async () => {
    const attributes = ".gitattributes export-ignore\n*.bin filter=lfs\n";
    const context = setUp({ repo: { files: { ...FILES, ".gitattributes": attributes } } });
    const swollen = context.sandbox.addRepo("acme/lfs", { files: { "a.bin": new Uint8Array(2e6) } });
    const github = withArchive(context, tarball(swollen.git, swollen.sha(), "root"));
    expect((await github.files.grep({ pattern: "tries" })).total).toBe(2);
  });

  it.each(["needle7", "needle\\d", "pin|needle"])("shows where a long line matches %s", async (pattern) => {
    const { tool } = setUp({ repo: { files: { a: `${"x".repeat(900)}needle7` } } });
    expect(await outputOf(tool("files.grep"), { pattern })).toMatch(/1: …x+needle7 \[cut from 907/);
  });

  it.each([
    [
      "a bomb",
      () => Buffer.concat(Array(1000).fill(gzipSync(Buffer.alloc(2 ** 22)))),
      "too_large",
      /unpacks to more/,
    ],
    ["no archive", () => Buffer.from("Sign in first"), "bad_response", /damaged/],
    ["half an archive", () => gzipSync(Buffer.alloc(9000)).subarray(0, 25), "bad_response", /damaged/],
  ])("refuses %s", async (_, bytes, code, message) => {
    const github = withArchive(setUp({ repo: { files: FILES } }), bytes());
    expect(await failure(github.files.grep({ pattern: "wait" }))).toMatchObject({
      code,
      message: expect.stringMatching(message),
    });
  });

  it.each([
    [{ paths: ["src/cleint.ts"] }, /nothing was searched. Did you mean "src\/client.ts"/],
    [{ ref: "nope" }, /"nope"/],
    [{ pattern: "a\nb" }, /pattern: has a line break/],
    [{ pattern: "a(?=b)" }, /pattern: lookahead/],
  ])("explains %o", async (input, message) => {
    const { github } = setUp({ repo: { files: FILES } });
    expect((await failure(github.files.grep({ pattern: "wait", ...input }))).message).toMatch(message);
  });

  it("pages without loss, and shortens a minified line", async () => {
    const files = { ...many(150), "min.js": `${"a".repeat(9000)}needle${"b".repeat(9000)}` };
    const { tool, sandbox } = setUp({ repo: { files }, limits: { maxOutputChars: 1500 } });
    const pages = await pagesOf(tool("files.grep"), { pattern: "needle" });
    expect(pages[0]).toMatch(/1: …a+needleb+… \[cut from 18006/);
    expect(
      pages
        .join("\n")
        .match(/^1: needle.*/gm)
        .sort(),
    ).toEqual(
      Object.values(many(150))
        .map((text) => `1: ${text.trim()}`)
        .sort(),
    );
    expect(downloads(sandbox)).toHaveLength(1);
  });

  it.skipIf(!hasGh)("works through gh", async () => {
    const { sandbox } = setUp({ repo: { files: FILES, private: true } });
    const gh = await startGh(sandbox);
    onTestFinished(gh.close);
    const github = createGitHub({ transport: ghCli({ ghPath: gh.ghPath }), defaultRepo: "acme/app" });
    expect((await github.files.grep({ pattern: "tries" })).total).toBe(2);
    expect(downloads(sandbox).map(({ headers }) => headers.authorization)).toEqual([undefined]);
  });
});

describe("files.grep beside real git", () => {
  const word = fc.constantFrom("ab", "Ab", "abc", "b", "c", "a.c", " ", "é", "(", "$Format:%H$", "12");
  const text = fc.array(
    fc.array(word, { maxLength: 4 }).map((words) => words.join("")),
    { maxLength: 8 },
  );
  const content = fc
    .tuple(text, fc.constantFrom("", "\n", "\n", "\n\0"))
    .map(([lines, end]) => lines.join("\n") + end);
  const path = fc
    .tuple(
      fc.constantFrom("", "src/", "src/é x/", "test/", `${"long/".repeat(60)}`),
      fc.constantFrom("a.ts", "b.md", "c"),
    )
    .map((parts) => parts.join(""));
  const attributes = fc.subarray([
    "test export-ignore",
    "*.md export-subst",
    "*.ts eol=crlf",
    "c export-ignore",
  ]);
  const atom = fc.constantFrom(
    "a",
    "b",
    "Ab",
    "c",
    "\\.",
    "[a-c]",
    "[^a]",
    "(ab|c)",
    "(b|12)",
    "\\(",
    "[0-9]",
    " ",
  );
  const branch = fc
    .tuple(
      fc.constantFrom("", "", "^"),
      fc.array(fc.tuple(atom, fc.constantFrom("", "", "?", "*", "+", "{2}", "{0,1}")), { maxLength: 3 }),
      atom,
      fc.constantFrom("", "", "$"),
    )
    .map((parts) => parts.flat(2).join(""));
  const pattern = fc.array(branch, { minLength: 1, maxLength: 2 }).map((branches) => branches.join("|"));
  const paths = fc.constantFrom(undefined, ["src", ".gitattributes"], ["!test"], ["*.md", ".gitattributes"]);

  it("finds the same lines, in git's own archive and in the sandbox's", async () => {
    const env = { PATH: process.env.PATH, GIT_CONFIG_NOSYSTEM: "1", LC_ALL: "C.UTF-8" };
    const searches = fc.array(fc.tuple(pattern, paths), { minLength: 6, maxLength: 6 });
    let compared = 0;
    await fc.assert(
      fc.asyncProperty(
        fc.dictionary(path, content, { minKeys: 5 }),
        attributes,
        searches,
        async (drawn, rules, asked) => {
          const files = { ...drawn, ".gitattributes": rules.join("\n") };
          const cwd = mkdtempSync(join(tmpdir(), "hubkeep-grep-"));
          onTestFinished(() => rmSync(cwd, { recursive: true }));
          const git = (...args) => execFileSync("git", args, { cwd, env, stdio: "pipe" });
          for (const [name, body] of Object.entries(files)) {
            mkdirSync(dirname(join(cwd, name)), { recursive: true });
            writeFileSync(join(cwd, name), body);
          }
          git("init");
          git("add", ".");
          git("-c", "user.name=Test", "-c", "user.email=test@example.com", "commit", "-m", "All");
          const context = setUp({ repo: { files } });
          const clients = [
            context.github,
            withArchive(context, git("archive", "--format=tar.gz", "--prefix=r/", "HEAD")),
          ];

          for (const [pattern, paths] of asked) {
            const flags = ["-nzIE", ...(pattern === pattern.toLowerCase() ? ["-i"] : [])];
            const specs = paths?.map((one) => one.replace(/^!/, ":!")) ?? [];
            const { stdout, status } = spawnSync(
              "git",
              ["grep", ...flags, "-e", pattern, "HEAD", "--", ...specs],
              { cwd, env },
            );
            expect(status).toBeLessThan(2);
            const expected = String(stdout).split("\n").filter(Boolean);
            compared += expected.length;
            for (const github of clients) {
              const { items } = await github.files.grep({ pattern, paths });
              expect(items.map(({ path, line, text }) => `HEAD:${path}\0${line}\0${text}`)).toEqual(expected);
            }
          }
        },
      ),
      { seed: 15, numRuns: 25 },
    );
    expect(compared).toBeGreaterThan(200);
  }, 60_000);
});
