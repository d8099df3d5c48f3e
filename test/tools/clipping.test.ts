import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { failure, outputOf, pagesOf, setUp, toolOf } from "../support/set-up.js";

const RUNS = { seed: 20_270_102, numRuns: 40 };
const budgets = fc.oneof(fc.constant(500), fc.integer({ min: 500, max: 4000 }));
const piece = fc.constantFrom(
  "a",
  "word ",
  "é",
  "😀",
  "漢",
  "|",
  "`",
  "```",
  "\\",
  "\t",
  "[note] ",
  'cursor: "1"',
);
const line = fc.oneof(
  { weight: 6, arbitrary: fc.array(piece, { maxLength: 12 }).map((parts) => parts.join("")) },
  fc.tuple(piece, fc.integer({ min: 100, max: 900 })).map(([text, times]) => text.repeat(times)),
);
const lines = fc.array(line, { minLength: 1, maxLength: 40, size: "max" });

/** Undoes the paging as a reader would: drops each page's ending, repeated head and added fence, and joins the rest. */
function rejoin(pages, headPattern) {
  let text = "";
  let isMidLine = false;
  let head = "";
  for (const page of pages) {
    const [ending = "", midLine] = /\n\[clipped( mid-line)?\] [^\n]*$/.exec(page) ?? [];
    let body = page.slice(0, page.length - ending.length);
    if (head && body.startsWith(`${head}\n`)) body = body.slice(head.length + 1);
    if (isMidLine) body = body.replace(/^(`{3,})\n([\s\S]*?)\n\1(?=\n|$)/, "$2");
    text += (text && !isMidLine ? "\n" : "") + body;
    head = text.match(headPattern)?.at(-1) ?? "";
    isMidLine = Boolean(midLine);
  }
  return text;
}

async function pagesWithin(budget, world, name, input) {
  const pages = await pagesOf(toolOf(world.connect({ limits: { maxOutputChars: budget } }), name), input);
  for (const page of pages) expect([page.length <= budget, page.isWellFormed()]).toEqual([true, true]);
  return pages;
}

const quiet = { sandbox: { rateLimits: false, record: false } };

describe("clipping loses nothing", () => {
  it("of a file", async () => {
    await fc.assert(
      fc.asyncProperty(budgets, lines, async (budget, content) => {
        const world = setUp({ ...quiet, repo: { files: { "f.txt": `${content.join("\n")}\n` } } });
        const text = rejoin(await pagesWithin(budget, world, "files.read", { paths: ["f.txt"] }), /^## .*/gm);
        const shown = text.split("\n").slice(1);
        expect(shown.map((one, index) => one.replace(new RegExp(`^${index + 1} ?`), ""))).toEqual(content);
      }),
      RUNS,
    );
  });

  it("of a diff", async () => {
    await fc.assert(
      fc.asyncProperty(budgets, fc.array(lines, { minLength: 1, maxLength: 4 }), async (budget, files) => {
        const world = setUp(quiet);
        const changes = Object.fromEntries(
          files.map((content, index) => [`f${index}`, `${content.join("\n")}\n`]),
        );
        const pages = await pagesWithin(budget, world, "pulls.diff", {
          number: world.repo.addPull({ changes }).number,
        });
        const text = rejoin(
          pages.map((page) => page.replace(/^head \w+: .*\n(?:All \d+ files.*\n(?:- f\d .*\n)+)?/, "")),
          /^## .*/gm,
        );
        const expected = files.flatMap((content, index) => [
          `## f${index} added +${content.length} -0`,
          ...content.map((one, number) => `${number + 1}+${one}`),
        ]);
        expect(text.split("\n")).toEqual(expected);
      }),
      RUNS,
    );
  });

  it("of a list, whatever the limit", async () => {
    const titles = fc.array(fc.oneof(fc.constant("Short"), fc.constant("😀".repeat(250))), {
      minLength: 1,
      maxLength: 70,
      size: "max",
    });
    await fc.assert(
      fc.asyncProperty(budgets, titles, fc.integer({ min: 1, max: 120 }), async (budget, drawn, limit) => {
        const world = setUp(quiet);
        // Numbered, since a title that every row shares is said only once.
        const numbered = drawn.map((title, index) => `${title}${index}`);
        for (const title of numbered) world.repo.addIssue({ title });
        const heads = /^(?:In every row .*\n)?\| .*\n\|-.*/gm;
        const text = rejoin(await pagesWithin(budget, world, "issues.list", { limit }), heads);
        const rows = [...text.matchAll(/^\| #(\d+) \| (\S+) /gm)].map(([, number, title]) => [
          Number(number),
          title,
        ]);
        expect(rows).toEqual(numbered.map((title, index) => [index + 1, title]).reverse());
      }),
      { ...RUNS, numRuns: 25 },
    );
  });

  it("of someone's prose, which stays inside a fence on every page", async () => {
    const world = setUp(quiet);
    const body = Array.from({ length: 60 }, (_, index) => `${index} ${"`".repeat(index * 7)}.`).join("\n");
    const { number } = world.repo.addPull({
      changes: { a: "a\n" },
      reviews: [{ author: "reviewer", state: "COMMENTED", body }],
    });
    const pages = await pagesWithin(500, world, "reviews.list", { number });
    const parts = pages.map((page) => {
      const [, , inside, ending] = /^@reviewer .*\n(`{3,})\n([\s\S]*)\n\1(\n\[clipped.*)?$/.exec(page);
      return inside + (ending && !ending.includes("mid-line") ? "\n" : "");
    });
    expect(parts.join("")).toBe(body);
  });
});

describe("a cursor", () => {
  const long = Array.from({ length: 200 }, (_, index) => `line ${index}\n`).join("");

  async function firstPage() {
    const world = setUp({
      repo: { files: { "a.txt": long, "b.txt": long } },
      limits: { maxOutputChars: 500 },
    });
    const read = world.tool("files.read");
    const [, cursor] = /cursor: "([^"]+)"$/.exec(await outputOf(read, { paths: ["a.txt"] }));
    return { ...world, read, cursor };
  }

  it("is short, and its text is revalidated instead of downloaded again", async () => {
    const { read, cursor, sandbox } = await firstPage();
    await outputOf(read, { paths: ["a.txt"], cursor });
    expect([cursor.length < 50, sandbox.requests.map(({ status }) => status)]).toEqual([true, [200, 304]]);
  });

  it("is stale once the text has changed, even further on", async () => {
    const { read, cursor, repo } = await firstPage();
    repo.commit("main", { "a.txt": long.replace("line 199", "line CXCIX") });
    expect((await read.call({ paths: ["a.txt"], cursor })).error.code).toBe("stale");
  });

  it("is refused with another query, in another repository, or altered", async () => {
    const { read, cursor, sandbox } = await firstPage();
    sandbox.clearRequests();
    for (const input of [
      { paths: ["b.txt"], cursor },
      { paths: ["a.txt"], cursor, repo: "acme/other" },
      { paths: ["a.txt"], cursor: `${cursor}https://example.test` },
      { paths: ["a.txt"], cursor: "2" },
    ]) {
      expect((await read.call(input)).output).toContain("does not belong to this query");
    }
    expect(sandbox.requests).toEqual([]);
  });

  it("stops at the page cap and goes on from there", async () => {
    const { github, repo, sandbox } = setUp({ limits: { maxPages: 2 } });
    for (let index = 0; index < 250; index++) repo.addIssue({ title: `Issue ${index}` });
    const first = await github.issues.list({ limit: 1000 });
    expect([first.items.length, first.total, sandbox.requests.length]).toEqual([200, 250, 3]);
    expect((await github.issues.list({ limit: 1000, cursor: first.next })).items).toHaveLength(50);
    expect((await failure(github.issues.list({ state: "all", cursor: first.next }))).code).toBe(
      "invalid_input",
    );
  });
});
