import { describe, expect, it } from "vitest";
import { failure, outputOf, setUp } from "../../support/set-up.js";

function withPull(options = {}) {
  const files = {
    "src/a.ts": "one\ntwo\nthree\n",
    "old-name.txt": "kept\nas\nit\nis\n",
    "package-lock.json": "{}\n",
  };
  const world = setUp({ repo: { files }, ...options });
  const pull = world.repo.addPull({
    changes: {
      "src/a.ts": "one\n2\u202e\nthree\n",
      "old-name.txt": null,
      "new-name.txt": files["old-name.txt"],
      "package-lock.json": '{"lockfileVersion":3}\n',
      "logo.png": new Uint8Array([137, 80, 0, 1]),
      "big.txt": "line\n".repeat(4000),
    },
  });
  return { ...world, pull, number: pull.number };
}

describe("a diff that GitHub gives up on", () => {
  it.each([
    ["pulls.diff", { number: 1 }, /files$/],
    ["commits.get", { ref: "main" }, /commits/],
    ["commits.compare", { base: "main", head: "main" }, /compare/],
  ])("is too large for %s, and is not asked for again", async (name, input, request) => {
    const { tool, sandbox } = withPull();
    const body = { message: "Server Error: Sorry, this diff is taking too long to generate." };
    const rule = sandbox.inject(request, { status: 422, body }, { times: 2 });
    expect([(await tool(name).call(input)).error.code, rule.hits]).toEqual(["too_large", 1]);
  });
});

describe("pulls.diff", () => {
  it("numbers each line, and says why a file has no patch", async () => {
    const { tool, number } = withPull();
    const output = await outputOf(tool("pulls.diff"), { number });
    expect(output).toContain("## src/a.ts +1 -1\n1 one\n2-two\n2+2<U+202E>\n3 three");
    expect(output).toMatch(/## new-name.txt \(was old-name.txt\) renamed .*no text diff/);
    expect(output).toMatch(/## logo.png added \[no text diff/);
    expect(output).toMatch(/## big.txt added \+4000 -0 \[not sent/);
    expect(output).toMatch(/## package-lock.json \+1 -1 \[lock file/);
    expect(output).not.toContain("lockfileVersion");
  });

  it("selects by file or folder, and shows a lock file that is named", async () => {
    const { github, number } = withPull();
    const { files } = await github.pulls.diff({ number, paths: ["src", "package-lock.json"] });
    expect(files.map(({ path, patch }) => [path, Boolean(patch)])).toEqual([
      ["package-lock.json", true],
      ["src/a.ts", true],
    ]);
  });

  it("says when paths match nothing", async () => {
    const { tool, number } = withPull();
    expect(await outputOf(tool("pulls.diff"), { number, paths: ["sr"] })).toContain(
      "No changed file matches",
    );
  });

  it("never pairs one head with the files of another", async () => {
    const { github, sandbox, pull, number } = withPull();
    sandbox.before(/GET .*\/files/, () =>
      new Promise((resolve) => setTimeout(resolve, 20)).then(() => pull.push({ late: "x\n" })),
    );
    expect((await failure(github.pulls.diff({ number }))).code).toBe("stale");
  });

  it("says that GitHub lists no more than 3,000 files", async () => {
    const { github, repo } = setUp();
    const changes = Object.fromEntries(
      Array.from({ length: 3001 }, (_, index) => [`f${index}`, `${index}\n`]),
    );
    const page = await github.pulls.diff({ number: repo.addPull({ changes }).number });
    expect(page).toMatchObject({
      changedFiles: 3001,
      next: expect.any(String),
      incomplete: expect.stringContaining("3000"),
    });
    expect(page.files).toHaveLength(1000);
  });
});
