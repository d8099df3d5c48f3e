import { describe, expect, it } from "vitest";
import { anchorComments } from "../../src/diff/anchors.js";

const patch = `@@ -10,4 +10,4 @@
   const total = 0;
-  return sum(a);
+  return sum(a, b);
 }
 // total
@@ -30,3 +40,4 @@ function other()
 start();
+total
+  check(\u200B);
 }
-old();`;

const FILES = [
  { path: "src/a.ts", previousPath: "src/old.ts", patch },
  { path: "src/b.ts", previousPath: "lib/b.ts" },
  { path: "logo.png" },
  { path: "gone.txt", patch: "@@ -1,2 +0,0 @@\n-one\n-two" },
];
const SUGGESTION = "Try:\r\n```suggestion\r\nx\r\n```";
const anchor = (comment, files = FILES) =>
  anchorComments(files, [{ path: "src/a.ts", body: "b", ...comment }]);

describe("anchorComments", () => {
  it.each([
    [{ line: 11 }, "RIGHT 11"],
    [{ line: 11, side: "LEFT" }, "LEFT 11"],
    [{ line: 32 }, "LEFT 32"],
    [{ line: 30, side: "LEFT" }, "LEFT 30"],
    [{ startLine: 11, line: 11 }, "RIGHT 11"],
    [{ startLine: 10, line: 12, body: SUGGESTION }, "RIGHT 10 12"],
    [{ line: 32, body: `\`\`\`\`\n${SUGGESTION}\n\`\`\`\`` }, "LEFT 32"],
    [{ quote: " return sum(a); " }, "LEFT 11"],
    [{ quote: "a, b" }, "RIGHT 11"],
    [{ quote: "total" }, "RIGHT 41"],
    [{ quote: "start();" }, "RIGHT 40"],
    [{ quote: "start();", side: "LEFT" }, "LEFT 30"],
    [{ quote: "sum", side: "LEFT" }, "LEFT 11"],
    [{ quote: "check(<U+200B>);" }, "RIGHT 42"],
    [{ quote: "43 }" }, "RIGHT 43"],
    [{ quote: "11-  return" }, "LEFT 11"],
    [{ quote: "99+total" }, "RIGHT 41"],
    [{ quote: "sum(a, b);\r\n}\n" }, "RIGHT 11 12"],
    [{ quote: "}\nold();" }, "LEFT 31 32"],
    [{ quote: "11-  return sum(a);\n11+  return sum(a, b);\n12 }" }, "RIGHT 11 12"],
    [{ quote: "}", line: 43 }, "RIGHT 43"],
    [{ quote: "total", line: 13 }, "RIGHT 13"],
    [{ quote: "sum", line: 11 }, "RIGHT 11"],
    [{ quote: "sum(a)", line: 11 }, "LEFT 11"],
    [{ quote: "start();\ntotal", line: 40 }, "RIGHT 40 41"],
    [{ quote: "sum(a)", startLine: 10, line: 12 }, "LEFT 10 12"],
    [{ quote: "check", startLine: 40 }, "RIGHT 40 42"],
  ])("puts %j at %s", (comment, place) => {
    const { anchored, problems } = anchor(comment);
    expect(problems).toEqual([]);
    const [{ side, startLine, line }] = anchored;
    expect([side, startLine, line].filter(Boolean).join(" ")).toBe(place);
  });

  it.each([
    [{ side: "RIGHT" }, "give line or quote"],
    [{ line: 30 }, "pass side LEFT"],
    [{ line: 32, side: "RIGHT" }, "line 32 is not in the diff on side RIGHT"],
    [{ startLine: 12, line: 42 }, "within one hunk"],
    [{ startLine: 8, line: 12, body: SUGGESTION }, "line 8 is not in the diff"],
    [{ startLine: 12, line: 10 }, "startLine 12 is after line 10"],
    [{ line: 11, side: "LEFT", body: SUGGESTION }, "a suggestion cannot"],
    [{ quote: "old();", body: SUGGESTION }, "a suggestion cannot"],
    [{ quote: "}" }, "several places (RIGHT 12, 43)"],
    [{ quote: "sum" }, "several places (RIGHT 11; LEFT 11)"],
    [{ quote: "404 start" }, "the quote is not in the diff"],
    [{ quote: "// total\nstart();" }, "the quote is not in the diff"],
    [{ quote: "old();", side: "RIGHT" }, "not on side RIGHT but at LEFT 32"],
    [{ quote: "start();", line: 41 }, "disagree: the quote is at RIGHT 40"],
    [{ quote: "start();", startLine: 10, line: 12 }, "disagree"],
    [{ path: "src/b.ts", line: 3 }, "only renamed from lib/b.ts"],
    [{ path: "logo.png", line: 1 }, "whole file"],
    [{ path: "./SRC/a.ts", line: 11 }, "Closest paths: src/a.ts,"],
  ])("refuses %j", (comment, cause) => {
    expect(anchor(comment)).toEqual({ anchored: [], problems: [expect.stringContaining(cause)] });
  });

  it("names each bad comment and keeps the good ones", () => {
    const comments = [
      { path: "src/a.ts", startLine: 10, line: 11, body: "good" },
      { path: "src/a.ts", line: 90, body: "bad" },
    ];
    expect(anchorComments(FILES, comments)).toEqual({
      anchored: [
        {
          ...comments[0],
          side: "RIGHT",
          startSide: "RIGHT",
          excerpt: "10   const total = 0;\n11-  return sum(a);\n11+  return sum(a, b);",
        },
      ],
      problems: [
        "comments[1] (src/a.ts, line 90): line 90 is not in the diff. Lines that can take a comment: RIGHT 10-13, 40-43; LEFT 10-13, 30-32.",
      ],
    });
  });

  it("says what it decided", () => {
    expect(anchor({ path: "gone.txt", line: 2 }).anchored).toMatchObject([
      { side: "LEFT", excerpt: "2-two", note: expect.stringContaining("LEFT") },
    ]);
    expect(anchor({ path: "src/old.ts", line: 11 }).anchored).toMatchObject([
      { path: "src/a.ts", note: "src/old.ts is now src/a.ts." },
    ]);
  });

  it("keeps problems and excerpts short", () => {
    const hunks = Array.from(
      { length: 500 },
      (_, index) => `@@ -0,0 +${index * 100 + 1},50 @@${"\n+x".repeat(50)}`,
    );
    const files = [{ path: "src/a.ts", patch: hunks.join("\n") }];
    const [problem] = anchor({ line: 30_060, quote: "x" }, files).problems;
    expect(problem).toContain("30001-30050");
    expect(problem.length).toBeLessThan(400);
    expect(anchor({ startLine: 1, line: 50 }, files).anchored[0].excerpt).toContain(
      "10+x\n… 30 more lines\n41+x",
    );
  });
});
