import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { showInvisible } from "../../src/render/invisible.js";

const tags = (text) => String.fromCodePoint(...[...text].map((letter) => 0xe0000 + letter.charCodeAt(0)));

describe("showInvisible", () => {
  it.each(
    "0000 001B 000D 007F 0085 00AD 034F 061C 115F 200B 200C 200D 202E 2028 2029 2060 2066 3164 D800 DC00 FE0F FEFF FFA0 E0041 E0100".split(
      " ",
    ),
  )("spells U+%s", (code) => {
    expect(showInvisible(`a${String.fromCodePoint(Number.parseInt(code, 16))}b`)).toBe(`a<U+${code}>b`);
  });

  it.each([
    ["tabs and line endings", "a\tb\r\nc\n"],
    ["accents and wide spaces", "e\u0301\u00A0\u3000"],
    ["a family", "👨\u200D👩\u200D👧"],
    ["a skin tone before a joiner", "👩🏽\u200D💻"],
    ["a selector before a joiner", "🏳\uFE0F\u200D🌈"],
    ["a keycap", "1\uFE0F\u20E3"],
    ["the flag of Scotland", `🏴${tags("gbsct\x7F")}`],
    ["Persian", "می\u200Cخواهم"],
    ["Devanagari", "क्\u200Dष"],
    ["a Malayalam final consonant", "ന്\u200D "],
    ["a Han variant", "葛\u{E0100}"],
  ])("leaves %s alone", (_, text) => {
    expect(showInvisible(text)).toBe(text);
  });

  it.each([
    ["😀\uFE0F\uFE0F\uFE01", "😀\uFE0F<U+FE0F><U+FE01>"],
    ["👨\u200D\u200D👩", "👨<U+200D><U+200D>👩"],
    ["ی\u200C\u200Dخ", "ی<U+200C><U+200D>خ"],
    ["葛\u{E0100}\u{E0101}", "葛\u{E0100}<U+E0101>"],
    ["葛\u{E0151}", "葛<U+E0151>"],
    ["1\uFE0F", "1<U+FE0F>"],
    [`🏴${tags("hi\x7F")}`, "🏴<U+E0068><U+E0069><U+E007F>"],
  ])("lets no data ride on %j", (text, shown) => {
    expect(showInvisible(text)).toBe(shown);
  });

  it("loses nothing, is well-formed, settles at once and leaves no run of invisible characters", () => {
    const unit = fc.constantFrom(
      ..."a1\r\n😀葛یक्ᠠ\u180B\u17B4\u200B\u200C\u200D\uFE0F\u20E3\u{E0100}",
      "\uD83D",
      "\uDE00",
    );
    fc.assert(
      fc.property(fc.string({ unit, maxLength: 20 }), (text) => {
        const shown = showInvisible(text);
        const read = shown.replace(/<U\+(\w+)>/g, (_, code) =>
          String.fromCodePoint(Number.parseInt(code, 16)),
        );
        expect(read).toBe(text);
        expect(shown.isWellFormed()).toBe(true);
        expect(showInvisible(shown)).toBe(shown);
        expect(shown.replaceAll("\uFE0F\u200D", "\u200D")).not.toMatch(/\p{DI}{2}/u);
      }),
      { seed: 1, numRuns: 2000 },
    );
  });
});
