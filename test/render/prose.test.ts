import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { restoreHidden, withholdHidden } from "../../src/render/prose.js";

const COMMENT = "<!-- secret -->";
const FIRST = "<!--hidden 1-->";

describe("withholdHidden", () => {
  it.each([
    "returns Map<Key> when a <b",
    "&#60;!-- note --&#62;",
    "an unclosed <!-- in a sentence\n\nis shown -->",
    `\\${COMMENT}`,
    `\`${COMMENT}\``,
    `\`\` a \` ${COMMENT}\nb \`\``,
    `\`\`\`html\n${COMMENT}\n\`\`\``,
    `~~~~\n~~~\n${COMMENT}`,
    `text\n\n    ${COMMENT}`,
    `\t${COMMENT}`,
    `1. step\n\n   \`\`\`\n   ${COMMENT}\n   \`\`\``,
    `- item\n\n      ${COMMENT}`,
    `> \`\`\`\n> ${COMMENT}\n> \`\`\``,
    '<div title="<!--">\n\nshown',
    'See [the Docs].\n\n[the docs]: https://example.com "Title"',
    "text\n[//]: # (cannot interrupt a paragraph)",
    "[note]: this is a sentence",
    "👩\u200D💻 می\u200Cخواهم",
  ])("leaves %j as it is", (text) => {
    expect(withholdHidden(text)).toEqual({ text, withheld: false });
  });

  it.each([
    ["in a sentence", `a ${COMMENT} b`],
    ["indented under a paragraph", `text\n    ${COMMENT}`],
    ["indented in a list item", `- item\n\n    ${COMMENT}`],
    ["indented in an HTML block", `<div>\n    ${COMMENT}`],
    ["indented in a footnote", `a[^1]\n\n[^1]: b\n\n    ${COMMENT}`],
    ["between backticks in an HTML block", `<div>\n\`${COMMENT}\``],
    ["after an escaped backtick", `\\\`${COMMENT}\``],
    ["after a backtick in a tag", `a <b title="\`">${COMMENT}\``],
    ["between backticks of different blocks", `- \`a\n- ${COMMENT}\``],
    ["between backticks of different cells", `a|b|c\n-|-|-\n\`|${COMMENT}|\``],
    ["between runs too long for GitHub", `a ${"`".repeat(81)}${COMMENT}${"`".repeat(81)}`],
    ["after a fence that ended with its quote", `> \`\`\`\n${COMMENT}`],
    ["after a false fence", `\`\`\` a\`\n${COMMENT}`],
    ["on the opening line of a fence", `\`\`\`js ${COMMENT}\ncode\n\`\`\``],
  ])("withholds a comment %s", (_, text) => {
    expect(withholdHidden(text)).toEqual({ text: text.replace(COMMENT, FIRST), withheld: true });
  });

  it.each([
    ["<!-- a\n\n```\nb --> c <!--> d", `${FIRST} c <!--hidden 2--> d`],
    ["> a <!-- b\n> c --> d", `> a ${FIRST} d`],
    ["a\n<!-- open\n\nrest", `a\n${FIRST}`],
    ["<div><!--\n\n--> still hidden", `<div>${FIRST}`],
    ["[//]: # (a)\n[//]: # (b)\ntext", `${FIRST}\n<!--hidden 2-->\ntext`],
    ['[comment]: <> "a\nb"', FIRST],
    ["a\u200B\u{E0041}\uD800b\r\n`c\u200B`", "ab\n`c<U+200B>`"],
    ["<!\u200B-- shown -->", "<!\uFFFD-- shown -->"],
    [`\`${FIRST}\` ${COMMENT}`, `\`${FIRST}\` <!--hidden 2-->`],
  ])("turns %j into %j", (markdown, text) => {
    expect(withholdHidden(markdown)).toEqual({ text, withheld: true });
  });

  it("does not count line endings or spelled-out characters as withheld", () => {
    expect(withholdHidden("a\r\nb\r`\u202E`")).toEqual({ text: "a\nb\n`<U+202E>`", withheld: false });
  });
});

describe("restoreHidden", () => {
  it("keeps comments and CRLF through an edit", () => {
    const original = "<!-- a\r\nb -->\r\nteh text <!-- $& -->\r\n`\u200B`";
    const edited = withholdHidden(original).text.replace("teh", "the");
    expect(restoreHidden(edited, original)).toBe(original.replace("teh", "the"));
  });

  it("leaves unknown placeholders, deletions and mixed line endings alone", () => {
    expect(restoreHidden("<!--hidden 2-->\n", `${COMMENT}\r\na\n`)).toBe("<!--hidden 2-->\n");
  });

  it("leaves a spelling that the author wrote", () => {
    expect(restoreHidden("<U+200B>", "<U+200B> is \u200B")).toBe("<U+200B>");
  });

  it("closes an open comment that would hide an addition", () => {
    expect(restoreHidden(`${FIRST}\n\nmore`, "<!-- open")).toBe("<!-- open-->\n\nmore");
  });
});

describe("on any Markdown", () => {
  const pieces = [
    "\n",
    "\n\n",
    "    ",
    "> ",
    "- ",
    "`",
    "```",
    "a",
    "\\",
    "|",
    "\n-|-\n",
    "<div>",
    "<!",
    "--",
  ];
  const comments = ["<!--", "-->", COMMENT, FIRST, "[//]: # (note)", "[//]"];
  const markdown = (...more) =>
    fc.string({ unit: fc.constantFrom(...pieces, ...comments, ...more), size: "+1", maxLength: 25 });

  it("filtering twice equals filtering once", () => {
    fc.assert(
      fc.property(markdown("\u200B", "\r", "\uD800", "\u{E0041}"), (original) => {
        const { text } = withholdHidden(original);
        expect(text).not.toMatch(/[\r\u200B\p{Cs}\u{E0041}]/u);
        expect(withholdHidden(text)).toEqual({ text, withheld: false });
      }),
      { seed: 2, numRuns: 5000 },
    );
  });

  it("restoring undoes withholding", () => {
    fc.assert(
      fc.property(markdown(), (original) => {
        expect(restoreHidden(withholdHidden(original).text, original)).toBe(original);
      }),
      { seed: 3, numRuns: 5000 },
    );
  });
});
