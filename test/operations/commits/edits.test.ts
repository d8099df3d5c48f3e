import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { failure, setUp } from "../../support/set-up.js";

/** The file after one change, given as content or as pairs of old and new. */
async function changed(before, change) {
  const { github, repo } = setUp({ repo: { files: { file: before } }, policy: { writes: "allow" } });
  const how =
    typeof change === "string"
      ? { content: change }
      : { edits: change.map(([old, text]) => ({ old, new: text })) };
  await github.commits.create({ branch: "main", message: "Change", changes: [{ path: "file", ...how }] });
  return repo.read("file");
}

describe("edits", () => {
  it.each([
    ["replacement patterns are text", "a\n", [["a", "$& $1 $$"]], "$& $1 $$\n"],
    ["LF matches CRLF", "a\r\nb\r\nc\r\n", [["a\nb", "1\n2\n3"]], "1\r\n2\r\n3\r\nc\r\n"],
    ["CRLF matches LF", "a\nb\n", [["a\r\nb", "1\r\n2"]], "1\n2\n"],
    ["a match starts at a line break", "a\r\nb\r\n", [["\nb", ""]], "a\r\n"],
    ["a last line has no ending", "a\r\nb", [["b", "b\nc"]], "a\r\nb\r\nc"],
    [
      "new lines in a mixed file follow their neighbour",
      "a\nb\r\nc\n",
      [
        ["a", "a\n1"],
        ["b", "b\n2"],
      ],
      "a\n1\nb\r\n2\r\nc\n",
    ],
    [
      "lines of a mixed file keep their own ending",
      "a\nb\r\nc\n",
      [["a\nb\nc\n", "0\na\nb\nc\n"]],
      "0\na\nb\r\nc\n",
    ],
    ["a BOM stays", "\uFEFFa\n", [["a", "b"]], "\uFEFFb\n"],
    ["a real U+FFFD is no sign of another encoding", "\uFFFD a\n", [["a", "b"]], "\uFFFD b\n"],
    [
      "edits swap",
      "a b\n",
      [
        ["a", "b"],
        ["b", "a"],
      ],
      "b a\n",
    ],
    [
      "an edit builds on an earlier one",
      "a\n",
      [
        ["a", "b c"],
        ["c", "d"],
      ],
      "b d\n",
    ],
    [
      "an invisible character is copied as it was shown",
      "a\u200Bb c\n",
      [["a<U+200B>b c", "a<U+200B>b d"]],
      "a\u200Bb d\n",
    ],
    ["a CR is copied as it was shown", "a\r\nb\n", [["a<U+000D>\nb", "1<U+000D>\n2"]], "1\r\n2\n"],
    ["such a spelling can be meant as it stands", "<U+200B> \u200B\n", [["<U+200B>", "x"]], "x \u200B\n"],
    ["content keeps CRLF and a BOM", "\uFEFFa\r\nb\r\n", "a\nc\nd\n", "\uFEFFa\r\nc\r\nd\r\n"],
    ["content keeps mixed endings", "a\r\nb\nc\r\n", "b\nc\n", "b\nc\r\n"],
    ["content with CRLF is taken as it is", "a\nb\n", "a\r\nb\r\n", "a\r\nb\r\n"],
  ])("%s", async (_, before, change, after) => {
    expect(await changed(before, change)).toBe(after);
  });

  const CODE =
    "function total(items) {\n\tlet sum = 0;\n\tfor (const item of items) sum += item.price;\n\treturn sum;\n}";
  it.each([
    ["  let sum = 0;", /line 2 is "\\tlet sum = 0;".*only white space/],
    [
      "\tlet sum = 0;\n\tfor (const x of items) sum += x.price;\n\treturn sum;",
      /nearly at line 2: line 3 is/,
    ],
    ["sum += item.cost", /line 3 is/],
    ["4 \treturn sum;", /leave out the line numbers/],
    ["\treturn sum;\n}\n", /past the end/],
    ["quite another text", /nothing is like it/],
    ["sum", /3 times, at lines 2, 3, 4/],
  ])("says where %j nearly or also matches", async (old, hint) => {
    expect((await failure(changed(CODE, [[old, "x"]]))).message).toMatch(hint);
  });

  it.each([
    ["", "the file is empty"],
    ["a\rb\r", "lone CR"],
  ])("names the cause when nothing in %j can match", async (before, cause) => {
    expect((await failure(changed(before, [["a\nb", "x"]]))).message).toContain(cause);
  });

  it("counts matches that overlap, and refuses edits that do", async () => {
    expect((await failure(changed("aaa\n", [["aa", "b"]]))).message).toContain("2 times, at line 1");
    expect(
      (
        await failure(
          changed("abc\n", [
            ["ab", "1"],
            ["bc", "2"],
          ]),
        )
      ).message,
    ).toContain("overlaps edits[0]");
  });

  it("changes nothing outside the match, whatever the line endings", async () => {
    const part = fc.string({
      unit: fc.constantFrom("a", " ", "\n", "\r\n", "é", "😀", "\uFEFF"),
      maxLength: 12,
    });
    await fc.assert(
      fc.asyncProperty(part, part, part, async (head, middle, tail) => {
        const old = `<${middle.replaceAll("\r", "")}>`;
        expect(await changed(`${head}<${middle}>${tail}`, [[old, "X"]])).toBe(`${head}X${tail}`);
      }),
      { seed: 7, numRuns: 25 },
    );
  });
});
