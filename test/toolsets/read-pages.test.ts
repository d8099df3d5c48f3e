import fc from "fast-check";
import { createReviewTools } from "hubkeep/toolsets";
import { expect, it } from "vitest";
import { outputOf, pagesOf, setUp } from "../support/set-up.js";
import { contentOf, setUpToolsets } from "./support.js";

/** The call that a notice asks for, as a model would form it. */
function follow(input, notice) {
  const next = { ...input };
  for (const key of /without ([\w ]+),/.exec(notice)?.[1].split(" or ") ?? []) delete next[key];
  for (const [, key, value] of notice.matchAll(/(paths|start_line|cursor): (\[.*\]|\d+|".*")/g)) {
    next[key] = JSON.parse(value);
  }
  return next;
}

async function* pagesFrom(tool, input) {
  const page = await outputOf(tool, input);
  yield page;
  for (const notice of page.match(/^\[clipped.*/gm) ?? []) yield* pagesFrom(tool, follow(input, notice));
}

/** All the numbered lines of some pages, with cut lines joined again. */
function linesOf(pages) {
  return pages
    .map((page) => {
      const lines = contentOf(page)
        .split("\n")
        .filter((line) => /^\d+ |^[xé😀`]+$/u.test(line) || /^\d/.test(line));
      return lines.join("\n") + (page.includes("[clipped mid-line]") || lines.length === 0 ? "" : "\n");
    })
    .join("");
}

const line = fc.tuple(
  fc.constantFrom("x", "é", "😀", "x`"),
  fc.oneof({ weight: 9, arbitrary: fc.nat(60) }, fc.nat(1500)),
);
const file = fc.record({
  nameLength: fc.oneof({ weight: 4, arbitrary: fc.nat(10) }, fc.nat(200)),
  lines: fc.array(
    line.map(([unit, count]) => unit.repeat(count)),
    { maxLength: 40, size: "max" },
  ),
});

it("yields every line of every file once, at any cap", async () => {
  const { github, repo } = setUp();
  const notices = new Set();
  const property = fc.asyncProperty(
    fc.array(file, { minLength: 1, maxLength: 4 }),
    fc.integer({ min: 500, max: 3000 }),
    fc.record(
      { start_line: fc.integer({ min: 1, max: 5 }), end_line: fc.integer({ min: 20, max: 50 }) },
      { requiredKeys: [] },
    ),
    fc.boolean(),
    async (files, maxOutputChars, range, splitsPaths) => {
      const paths = files.map(({ nameLength }, index) => `f${index}${"n".repeat(nameLength)}.txt`);
      const texts = files.map(({ lines }) => lines.map((text) => `${text}\n`).join(""));
      const ref = repo.commit("main", Object.fromEntries(paths.map((path, index) => [path, texts[index]])));
      const [, tool] = createReviewTools(github, { maxOutputChars });
      const named = splitsPaths ? { path: paths[0], paths: paths.slice(1) } : { paths };
      const pages = [];
      for await (const page of pagesFrom(tool, { ref, ...named, ...range })) {
        expect(page.length).toBeLessThanOrEqual(maxOutputChars);
        expect(pages.push(page)).toBeLessThan(500);
        notices.add(/^\[clipped.*? with (\w+)/m.exec(page)?.[1]);
      }
      const expected = files.flatMap(({ lines }) =>
        lines
          .map((text, index) => `${index + 1} ${text}\n`)
          .slice((range.start_line ?? 1) - 1, range.end_line),
      );
      expect(linesOf(pages)).toBe(expected.join(""));
    },
  );
  await fc.assert(property, { seed: 5, numRuns: 60 });
  expect(notices).toEqual(new Set(["start_line", "paths", "cursor", undefined]));
});

it("says exactly what to pass", async () => {
  const text = "some words\n".repeat(100);
  const files = { "a.txt": "short\n", "b.txt": text, "c.txt": text };
  const { tools } = setUpToolsets({ maxOutputChars: 500, repo: { files } });
  expect(await outputOf(tools.github_read, { path: "b.txt" })).toMatch(
    /\n31 some words\n\[clipped\] For more, repeat with start_line: 32$/,
  );
  const page = await outputOf(tools.github_read, { paths: Object.keys(files) });
  expect(page.split("\n").slice(-3)).toEqual([
    "23 some words",
    '[clipped] For more, repeat with paths: ["b.txt"], start_line: 24',
    '[clipped] For the other paths, also repeat with paths: ["c.txt"]',
  ]);
});

it.each([true, false])("continues a listing by cursor, with recursive: %s", async (recursive) => {
  const names = Array.from({ length: 200 }, (_, index) => `file${String(index).padStart(3, "0")}.ts`);
  const files = Object.fromEntries(names.map((name) => [`src/${name}`, name]));
  const { tools } = setUpToolsets({ maxOutputChars: 500, repo: { files } });
  const pages = await pagesOf(tools.github_read, { path: "src", recursive });
  expect(Math.max(...pages.map((page) => page.length))).toBeLessThanOrEqual(500);
  const text = pages.map((page) => contentOf(page).replace(/^## .*\n/, "")).join("");
  expect(text.match(/file\d+\.ts/g)).toEqual(names);
});
