import { existsSync, readdirSync, readFileSync } from "node:fs";
import { createPatch, parsePatch as parseIndependently } from "diff";
import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { anchorComments } from "../../src/diff/anchors.js";
import { parsePatch } from "../../src/diff/hunks.js";
import { numberHunks } from "../../src/diff/numbered.js";

const RECORDINGS = new URL("../../../shared/data/recordings/diffs/", import.meta.url);

/** The per-file patches of a git diff, as GitHub gives them. */
function splitDiff(diff) {
  return diff.split(/^diff --git /m).flatMap((file) => /\n(@@ .*)\n$/s.exec(file)?.[1] ?? []);
}

/** Each line with its number, found by counting the earlier lines of its side. */
function expectedLines(patch) {
  return parseIndependently(`--- a\n+++ b\n${patch}\n`)[0].hunks.flatMap(({ oldStart, newStart, lines }) =>
    lines.flatMap((text, index) => {
      if (text[0] === "\\") return [];
      const [side, start, marker] = text[0] === "-" ? ["LEFT", oldStart, "-"] : ["RIGHT", newStart, "+"];
      const line =
        start + lines.slice(0, index).filter(([first]) => first === " " || first === marker).length;
      return [{ side, line, shown: line + text.replace(/\r$/, "") }];
    }),
  );
}

function expectAgreement(patch) {
  const expected = expectedLines(patch);
  const numbered = numberHunks(parsePatch(patch)).split("\n");
  expect(numbered.filter((line) => /^\d/.test(line))).toEqual(expected.map(({ shown }) => shown));

  const place = (targets) =>
    anchorComments(
      [{ path: "a", patch }],
      targets.map((target) => ({ path: "a", body: "b", ...target })),
    ).anchored.map(({ side, line, excerpt }) => ({ side, line, shown: excerpt.split("\n")[0] }));
  expect(place(expected.map(({ side, line }) => ({ side, line })))).toEqual(expected);
  expect(place(expected.map(({ shown }) => ({ quote: shown })))).toEqual(expected);
  expect(place([{ line: Math.max(...expected.map(({ line }) => line)) + 1, side: "RIGHT" }])).toEqual([]);
}

describe("numbers and anchors agree with another parser", () => {
  it.skipIf(!existsSync(RECORDINGS))("on recorded diffs", () => {
    const patches = readdirSync(RECORDINGS).flatMap((name) =>
      splitDiff(readFileSync(new URL(name, RECORDINGS), "utf8")),
    );
    expect(patches.length).toBeGreaterThan(8);
    patches.forEach(expectAgreement);
  });

  it("on generated diffs", () => {
    const line = fc.constantFrom("a", "a", "  b", "", "}", "-- c", "++ c", "@@ -1 +1 @@", "1+a", "\\ d");
    const file = fc.array(line, { maxLength: 30, size: "max" }).map((lines) => lines.join("\n"));
    fc.assert(
      fc.property(file, file, (before, after) => {
        fc.pre(before !== after);
        expectAgreement(splitDiff(createPatch("a", before, after, "", "", { context: 1 }))[0]);
      }),
      { seed: 6, numRuns: 200 },
    );
  });
});
