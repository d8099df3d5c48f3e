const BEYOND_PLAIN_ASCII = /[^\t\n -~]/;

const INVISIBLE = String.raw`[\p{Cc}\p{Cs}\p{DI}\u2028\u2029\uFFF9-\uFFFC\u{13430}-\u{1343F}]`;

const SCRIPTS_WITH_JOINERS =
  "Arab Syrc Nkoo Mong Deva Beng Guru Gujr Orya Taml Telu Knda Mlym Sinh Mymr Khmr Tibt"
    .split(" ")
    .map((script) => String.raw`\p{scx=${script}}`)
    .join("");
const JOINING = String.raw`(?![\p{DI}\p{scx=Latn}])(?=[\p{L}\p{M}])[${SCRIPTS_WITH_JOINERS}]`;

// Each needs a visible character of its own just before it, so none can be repeated to carry data.
const WITH_VISIBLE_EFFECT = [
  String.raw`(?<=\p{ExtPict})[\uFE0E\uFE0F]`,
  String.raw`(?<=[#*0-9])\uFE0F(?=\u20E3)`,
  String.raw`(?<=\p{ExtPict}[\uFE0F\p{EMod}]?)\u200D(?=\p{ExtPict})`,
  String.raw`(?<=${JOINING})[\u200C\u200D](?=${JOINING})`,
  // After a virama, a joiner picks the consonant's form even at the end of a word.
  String.raw`(?<=\p{L}[\u094D\u09CD\u0CCD\u0D4D\u0DCA])[\u200C\u200D]`,
  String.raw`(?<=(?=\p{L})\p{sc=Mong})[\u180B-\u180F]`,
  // Registered glyph variants use the first selectors; the others would spell a byte per character.
  String.raw`(?<=\p{sc=Han})[\uFE00-\uFE02\u{E0100}-\u{E011F}]`,
].join("|");

const SUBDIVISION_FLAGS = ["gbeng", "gbsct", "gbwls"]
  .map((region) => String.fromCodePoint(0x1f3f4, ...[...region].map(asTag), 0xe007f))
  .join("|");

function asTag(letter: string): number {
  return 0xe0000 + letter.charCodeAt(0);
}

let pattern: RegExp | undefined;

/** Replaces each invisible character with what `replace` gives for it and its offset. */
export function replaceInvisible(
  text: string,
  replace: (character: string, offset: number) => string,
): string {
  if (!BEYOND_PLAIN_ASCII.test(text)) return text;
  // Built on first use, since Unicode property classes are slow to compile.
  pattern ??= new RegExp(
    String.raw`(${SUBDIVISION_FLAGS})|(?![\t\n]|\r\n)(?=${INVISIBLE})(?!${WITH_VISIBLE_EFFECT})[^]`,
    "gu",
  );
  return text.replace(
    pattern,
    (character, flag: string | undefined, offset: number) => flag ?? replace(character, offset),
  );
}

/** Whether a character is invisible when it stands alone. */
export function isInvisible(character: string): boolean {
  return character !== "\r" && replaceInvisible(character, () => "") === "";
}

/** Replaces each run of invisible characters with what `replace` gives for it. */
export function replaceInvisibleRuns(text: string, replace: (run: string) => string): string {
  let result = "";
  let start = 0;
  let end = 0;
  const flush = (): string => (end > start ? replace(text.slice(start, end)) : "");
  replaceInvisible(text, (character, offset) => {
    if (offset > end) {
      result += flush() + text.slice(end, offset);
      start = offset;
    }
    end = offset + character.length;
    return "";
  });
  return result + flush() + text.slice(end);
}

/** Matches what {@link spellCharacter} writes. */
export const SPELLING = /<U\+[0-9A-F]{4,6}>/g;

/** Spells one character as `<U+200B>`. */
export function spellCharacter(character: string): string {
  return `<U+${(character.codePointAt(0) ?? 0).toString(16).toUpperCase().padStart(4, "0")}>`;
}

/**
 * For code, diffs, logs and previews: removes nothing, and spells each invisible character as `<U+200B>`.
 * Tabs, line feeds, CRLF, and the joiners and selectors that shape an emoji or a word stay as they are.
 */
export function showInvisible(text: string): string {
  return replaceInvisible(text, spellCharacter);
}

/** For a preview: spells the `<` of a `<U+200B>` that was typed so, which would pass for the character itself. */
export function markTypedSpellings(text: string): string {
  return text.replace(SPELLING, (spelling) => spellCharacter("<") + spelling.slice(1));
}
