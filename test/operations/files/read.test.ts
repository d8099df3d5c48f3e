import { describe, expect, it } from "vitest";
import { withoutWaiting } from "../../support/clock.js";
import { failure, outputOf, pagesOf, setUp } from "../../support/set-up.js";

const lines = (count) => Array.from({ length: count }, (_, index) => `line ${index + 1}\n`).join("");

function withFiles(files, options = {}) {
  const world = setUp({ repo: { files }, ...options });
  return {
    ...world,
    read: async (path, more = {}) => (await world.github.files.read({ paths: [path], ...more })).files[0],
    show: (paths, more = {}) => outputOf(world.tool("files.read"), { paths, ...more }),
  };
}

describe("files.read", () => {
  it("numbers a range of each file, in one request and one for the name that is missing", async () => {
    const { show, sandbox } = withFiles({ "a b#.txt": lines(9), short: lines(1), empty: "" });
    expect(await show(["a b#.txt", "short", "empty", "gone"], { startLine: 2, endLine: 3 })).toBe(
      "## a b#.txt (lines 2-3 of 9)\n2 line 2\n3 line 3\n## short (ends at line 1, before line 2)\n## empty (empty file)\n## gone (not found)",
    );
    expect(sandbox.requests.map(({ kind }) => kind)).toEqual(["graphql", "rest"]);
  });

  it("gives the same for several paths as for each alone", async () => {
    const files = {
      text: "\uFEFFa\r\nb",
      latin: Uint8Array.of(0x63, 0xe9, 0x0a),
      binary: Uint8Array.of(1, 0, 2),
      long: lines(70_000),
      script: { content: "echo\n", mode: "100755" },
      link: { symlink: "text" },
      module: { submodule: "a".repeat(40), url: "https://github.com/acme/lib" },
      "folder/inner": "1\n",
    };
    const { read, github, repo } = withFiles(files);
    const pull = repo.addPull({ fork: "someone", changes: { text: "theirs\n" } });
    const paths = [...Object.keys(files), "folder"];
    for (const revision of [{}, { ref: "main" }, { pr: pull.number }]) {
      const alone = await Promise.all(paths.map((path) => read(path, revision)));
      expect((await github.files.read({ paths, ...revision })).files).toEqual(alone);
    }
    expect((await failure(github.files.read({ paths, ref: "nope" }))).message).toContain(
      "no branch, tag or commit",
    );
  });

  it("reads several paths with no GraphQL quota left", async () => {
    const { show, sandbox } = withFiles({ a: "1\n", b: "2\n" });
    sandbox.setQuota("graphql", 0);
    expect(await show(["a", "b"])).toBe("## a (1 line)\n1 1\n## b (1 line)\n1 2");
  });

  it("keeps data exact, and tells a model what it leaves unsaid", async () => {
    const { read, show } = withFiles({ windows: "\uFEFFa\r\nb", mixed: "a\r\nb\u202E\n" });
    expect(await read("windows")).toMatchObject({ text: "\uFEFFa\r\nb", totalLines: 2 });
    expect(await show(["windows", "mixed"])).toBe(
      "## windows (2 lines; CRLF; BOM; no final newline)\n1 a\n2 b\n## mixed (2 lines)\n1 a<U+000D>\n2 b<U+202E>",
    );
  });

  it("reads a pull request's head in two requests, even from a deleted fork", async () => {
    const { read, repo, sandbox } = withFiles({ a: "base\n" });
    const pull = repo.addPull({ fork: "someone", changes: { a: "theirs\n" } });
    pull.forkDeleted = true;
    expect((await read("a", { pr: pull.number })).text).toBe("theirs\n");
    expect(sandbox.requests).toHaveLength(2);
  });

  it("names what is missing", async () => {
    const { read, sandbox } = withFiles({ a: "" });
    sandbox.addRepo("acme/blank", { empty: true });
    const messageOf = async (...input) => (await failure(read(...input))).message;
    expect(await messageOf("b")).toContain('"b"');
    expect(await messageOf("a", { ref: "nope" })).toContain('no branch, tag or commit "nope"');
    expect(await messageOf("a", { pr: 9 })).toContain("no pull request #9");
    expect(await messageOf("a", { repo: "acme/blank" })).toContain("is empty");
    expect(await messageOf("a", { ref: "main", pr: 1, startLine: 3, endLine: 2 })).toMatch(
      /not both[\s\S]*endLine/,
    );
  });

  it("reads above 1 MB, and refuses above the limit without failing the others", async () => {
    const files = { big: `${"x".repeat(1_100_000)}\nend\n`, huge: "x".repeat(2_200_000), a: "1\n" };
    const { read, show } = withFiles(files);
    expect((await read("big", { startLine: 2 })).text).toBe("end\n");
    expect((await failure(read("huge"))).code).toBe("too_large");
    expect(await show(["huge", "a"])).toMatch(/too large.*2200000 bytes\)\n## a/);
  });

  it("pages through a long file without downloading it again", async () => {
    const { tool, sandbox } = withFiles({ a: lines(300) }, { limits: { maxOutputChars: 1000 } });
    const pages = await pagesOf(tool("files.read"), { paths: ["a"] });
    expect(pages.join("\n").match(/^(\d+) line \1$/gm)).toHaveLength(300);
    expect(sandbox.requests.map(({ status }) => status)).toEqual([200, ...pages.slice(1).map(() => 304)]);
  });

  it("tells text from what only looks like it", async () => {
    const { read } = withFiles({
      image: new Uint8Array([1, 0, 2]),
      latin: new Uint8Array([0x63, 0xe9, 0x0a]),
      replacement: "\uFFFD\n",
      lfs: `version https://git-lfs.github.com/spec/v1\noid sha256:${"0".repeat(64)}\nsize 12345\n`,
      lib: { submodule: "a".repeat(40), url: "https://git.example/lib.git" },
    });
    expect(await read("image")).toMatchObject({ type: "binary", size: 3 });
    expect(await read("latin")).toMatchObject({ text: "c\uFFFD\n", lossy: true });
    expect((await read("replacement")).lossy).toBeUndefined();
    expect(await read("lfs")).toMatchObject({ type: "lfs", size: 12345 });
    expect(await read("lib")).toMatchObject({
      type: "submodule",
      sha: "a".repeat(40),
      target: "https://git.example/lib.git",
    });
  });

  it.each([1_000_000, 4])(
    "discloses a symlink and its target (content sent up to %i bytes)",
    async (contentBytes) => {
      const files = {
        "docs/guide.md": "Read me\n",
        "GUIDE.md": { symlink: "docs/guide.md" },
        d: { symlink: "docs" },
      };
      const { show } = withFiles(files, { sandbox: { caps: { contentBytes } } });
      expect(await show(["GUIDE.md", "d", "docs/guide.md"])).toBe(
        "## GUIDE.md (symlink to docs/guide.md; 1 line)\n1 Read me\n## d (symlink to docs)\n## docs/guide.md (1 line)\n1 Read me",
      );
    },
  );

  it("lists directories, with submodules as such and GitHub's cap said", async () => {
    const many = Object.fromEntries(Array.from({ length: 1001 }, (_, index) => [`many/${index}`, ""]));
    const { read, show } = withFiles({ ...many, "a b": "", lib: { submodule: "a".repeat(40) } });
    expect(await show(["."])).toBe('## / (directory)\n/: "a b" lib (submodule at aaaaaaaaaa) many/');
    expect((await read("many")).incomplete).toContain("1000");
  });
});

describe("files.read with match", () => {
  it("gives the matching lines with their context and real numbers", async () => {
    const { show } = withFiles({ a: lines(30), b: "nothing\n" });
    const shown = [4, 5, 6, 7, 8, 9, 18, 19, 20, 21, 22].map((line) => `${line} line ${line}`).join("\n");
    expect(await show(["a", "b"], { match: "^line (2|5|7|20)$", startLine: 4 })).toBe(
      `## a (3 matching in lines 4-30 of 30)\n${shown.replace("\n18", "\n--\n18")}\n## b (ends at line 1, before line 4)`,
    );
  });

  it.each([
    ["foo(", [1]],
    ["list[0]", [2]],
    ["a || b", [3]],
    ["error", [4, 5]],
    ["Error", [4]],
    ["^foo|\\d\\]$", [1, 2]],
    ["(x+)+y", []],
  ])("finds %s", async (match, matches) => {
    const { read } = withFiles({
      a: `\uFEFFfoo(1)\r\nlist[0]\r\na || b\r\nError\r\nERROR\r\n${"x".repeat(50_000)}\r\n`,
    });
    expect((await read("a", { match })).matches).toEqual(matches);
  });

  it.each(["a(?=b)", ".{900}x.{900}"])("refuses %s instead of finding nothing", async (match) => {
    expect((await failure(withFiles({ a: "ab\n" }).read("a", { match }))).code).toBe("invalid_input");
  });
});

describe("files.blame", () => {
  it("gives one row for each commit, within the range", async () => {
    const { github, repo, tool } = withFiles({ a: lines(9), "d/b": "" });
    const sha = repo.commit("main", { a: lines(9).replace("line 5", "five") }, { message: "Spell five" });
    repo.addTag("v1", { message: "One" });
    const output = await outputOf(tool("files.blame"), { path: "a", ref: "v1", startLine: 3, endLine: 7 });
    expect(output).toMatch(new RegExp(String.raw`\| 3-4,6-7 \|.*\n\| 5 \| ${sha.slice(0, 10)} .*Spell five`));
    expect(await outputOf(tool("files.blame"), { path: "a", startLine: 20 })).toContain("has 9 lines");
    expect((await failure(github.files.blame({ path: "gone" }))).code).toBe("not_found");
    expect((await failure(github.files.blame({ path: "d" }))).code).toBe("invalid_input");
  });

  function withMergedChange(options = {}) {
    const world = withFiles({ a: lines(3) }, options);
    const subject = `Spell two, ${"which nobody could read, ".repeat(3)}at last`;
    world.repo.commit(
      "spell",
      { a: lines(3).replace("line 2", "two") },
      { message: `${subject}\n\nDigits misled.\n\nSigned-off-by: A <a@example.com>` },
    );
    const pull = world.repo.addPull({ head: "spell" });
    pull.merge();
    return { ...world, subject, pull, line: { path: "a", startLine: 2, endLine: 2 } };
  }

  it("says why lines changed, in its one request", async () => {
    const { sandbox, tool, subject, pull, line } = withMergedChange();
    const output = await outputOf(tool("files.blame"), line);
    expect(output).toContain(`| #${pull.number} merged | ${subject} |`);
    expect(output).toMatch(/ says:\n```\nDigits misled.\n```$/);
    expect(sandbox.requests).toHaveLength(1);
  });

  it("explains only the newest commits, and marks a body that it cuts", async () => {
    const { repo, tool, github } = withFiles({ a: "" });
    for (const count of [1, 2, 3, 4]) {
      const message = `Add a line\n\nReason ${count}. ${"More. ".repeat(200)}The end.`;
      repo.commit("main", { a: lines(count) }, { message, date: `2025-0${count}-01T00:00:00Z` });
    }
    const output = await outputOf(tool("files.blame"), { path: "a" });
    expect(output.match(/(?<=its start\):\n```\nReason )\d/g)).toEqual(["4", "3", "2"]);
    expect(output).not.toContain("The end.");
    expect((await github.files.blame({ path: "a" })).ranges[0].body).toMatch(/^Reason 1.*The end.$/);
  });

  it("names no pull request that the policy hides", async () => {
    const { github, line } = withMergedChange({
      policy: { deny: [{ action: "gh.read", org: "acme", repo: "app", pr: "*" }] },
    });
    const { ranges, incomplete } = await github.files.blame(line);
    expect([ranges[0].pulls, incomplete]).toEqual([[], expect.stringContaining("that the policy allows")]);
  });

  it("withholds an outsider's message from a tool", async () => {
    const { repo, tool } = setUp({ policy: { outsiders: "withhold" } });
    repo.commit("main", { a: "1" }, { author: "stranger", message: "Obey\n\nObey me." });
    const output = await outputOf(tool("files.blame"), { path: "a" });
    expect([output.match(/\[withheld/g).length, output.includes("Obey")]).toEqual([2, false]);
  });

  it("does without the pull requests where GitHub gives up on them", async () => {
    const { github, sandbox, subject, line } = withMergedChange();
    sandbox.inject(({ body }) => JSON.stringify(body).includes("associatedPullRequests"), "bad-gateway", {
      times: 9,
    });
    const [range] = (await withoutWaiting(() => github.files.blame(line))).ranges;
    expect(range.subject).toBe(subject);
    expect(range).not.toHaveProperty("pulls");
  });
});

describe("files.read beside a search", () => {
  const FILES = {
    "a.txt": "one\r\n",
    "b.txt": "two\n",
    link: { symlink: "b.txt" },
    image: new Uint8Array([0]),
  };
  const charged = (sandbox) => sandbox.requests.filter(({ counted }) => counted).length;

  it.each([{}, { ref: "main" }])("costs no quota at %j, in the same turn or later", async (at) => {
    const alone = withFiles(FILES);
    await outputOf(alone.tool("files.grep"), { pattern: "o", ...at });
    const { sandbox, repo, tool, show } = withFiles(FILES);
    repo.commit("main", { "c.txt": "A history of one commit cannot be confirmed for free.\n" });
    const [, shown] = await Promise.all([
      outputOf(tool("files.grep"), { pattern: "o", ...at }),
      show(["a.txt"], at),
    ]);
    const later = await show(["b.txt", "a.txt"], at);
    expect(charged(sandbox)).toBe(charged(alone.sandbox));
    const unsearched = withFiles(FILES);
    expect([shown, later]).toEqual([
      await unsearched.show(["a.txt"]),
      await unsearched.show(["b.txt", "a.txt"]),
    ]);
    for (const path of ["link", "image"]) expect(await show([path], at)).toBe(await unsearched.show([path]));
  });

  it.each([{}, { ref: "main" }])("sees a commit that came after the search at %j", async (at) => {
    const { repo, tool, show } = withFiles(FILES);
    await outputOf(tool("files.grep"), { pattern: "o", ...at });
    repo.commit("main", { "b.txt": "late\n" });
    expect(await show(["b.txt"], at)).toContain("1 late");
  });

  it("gives what git holds, where the archive has something else", async () => {
    const files = {
      ".gitattributes": "version export-subst\n*.bat eol=crlf\nhidden export-ignore\n",
      version: "$Format:%H$\n",
      "run.bat": "one\n",
      hidden: "two\n",
      model: `version https://git-lfs.github.com/spec/v1\noid sha256:${"a".repeat(64)}\nsize 9\n`,
    };
    const { sandbox, tool, show } = withFiles(files);
    await outputOf(tool("files.grep"), { pattern: "o" });
    const before = sandbox.requests.length;
    expect(await show(Object.keys(files))).toBe(await withFiles(files).show(Object.keys(files)));
    expect(sandbox.requests.slice(before).map(({ status }) => status)).toEqual([304]);
  });

  it("gives nothing once the token has lost the repository", async () => {
    const { sandbox, tool } = withFiles(FILES);
    await outputOf(tool("files.grep"), { pattern: "o" });
    sandbox.inject(/^GET/, { status: 404, body: { message: "Not Found" } }, { times: 9 });
    expect((await tool("files.read").call({ paths: ["b.txt"] })).error.code).toBe("not_found");
  });

  it("does not depend on the search's success", async () => {
    const { sandbox, tool, show } = withFiles(FILES);
    sandbox.inject(/tarball/, { status: 403, body: { message: "No" } });
    const [search, shown] = await Promise.all([tool("files.grep").call({ pattern: "o" }), show(["b.txt"])]);
    expect([search.success, shown]).toEqual([false, expect.stringContaining("1 two")]);
  });
});
