import { describe, expect, it } from "vitest";
import { parsePatch } from "../../src/diff/hunks.js";
import { numberHunks } from "../../src/diff/numbered.js";

const NO_NEWLINE = "\\ No newline at end of file";

describe("parsePatch", () => {
  it("reads lines that look like headers, a BOM, CRLF and a missing newline", () => {
    const patch = `@@ -3,2 +5,2 @@ f(a @@ b)\n \uFEFF@@ -1 +1 @@\r\n--- a\n+++ b\n${NO_NEWLINE}\n`;
    expect(parsePatch(patch)).toEqual([
      {
        oldStart: 3,
        newStart: 5,
        heading: "f(a @@ b)",
        lines: [
          { kind: "context", oldLine: 3, newLine: 5, text: "\uFEFF@@ -1 +1 @@\r" },
          { kind: "removed", oldLine: 4, text: "-- a" },
          { kind: "added", newLine: 6, text: "++ b", noNewline: true },
        ],
      },
    ]);
  });
});

describe("numberHunks", () => {
  it.each([
    ["nothing", "", ""],
    ["a change", "@@ -40,2 +41,2 @@\n-a\n+b\n c", "40-a\n41+b\n42 c"],
    [
      "several hunks",
      "@@ -1 +1 @@ f()\n a\n@@ -5 +5 @@\n b\n@@ -9 +9 @@ g()\n c",
      "@@ f()\n1 a\n@@\n5 b\n@@ g()\n9 c",
    ],
    [
      "no heading that repeats the last, or is a whole import",
      '@@ -1 +1 @@ import a from "a";\n a\n@@ -3 +3 @@ import {\n b\n@@ -5 +5 @@ f()\n c\n@@ -9 +9 @@ f()\n d',
      "1 a\n@@ import {\n3 b\n@@ f()\n5 c\n@@\n9 d",
    ],
    ["a final newline", `@@ -1 +1 @@\n-a\n${NO_NEWLINE}\n+a`, `1-a\n${NO_NEWLINE}\n1+a`],
    ["a CRLF file", `@@ -1 +1,2 @@\n a\r\n+b\n${NO_NEWLINE}`, `1 a\n2+b\n${NO_NEWLINE}`],
    ["a change of line endings", "@@ -1 +1 @@\n-a\r\n+a", "1-a<U+000D>\n1+a"],
    ["a doubled CR", "@@ -1 +1 @@\n-a\r\r\n+a\r", "1-a<U+000D>\n1+a"],
    ["other invisible characters", "@@ -0,0 +1 @@\n+\u200B\uD800", "1+\u200B\uFFFD"],
  ])("writes %s", (_, patch, numbered) => {
    expect(numberHunks(parsePatch(patch))).toBe(numbered);
  });
});
