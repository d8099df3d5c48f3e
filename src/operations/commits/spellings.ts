import { SHOWN_CR } from "../../diff/numbered.js";
import { replaceInvisible, SPELLING, showInvisible, spellCharacter } from "../../render/invisible.js";
import { splitLines, withoutEnding } from "../common/text.js";

/** The invisible characters of a text, by how a model sees them, such as `<U+200B>`. */
export function spelledIn(text: string): Map<string, string> {
  const characters = new Map<string, string>();
  replaceInvisible(text, (character) => {
    characters.set(spellCharacter(character), character);
    return character;
  });
  if (text.includes("\r")) characters.set(SHOWN_CR, "\r");
  return characters;
}

/** Turns these spellings back into their characters. A CR that ends a line is left to the rules for line endings. */
export function unspell(text: string, characters: ReadonlyMap<string, string>): string {
  return text.replace(SPELLING, (spelling, offset: number) => {
    const character = characters.get(spelling) ?? spelling;
    return character === "\r" && (text[offset + spelling.length] ?? "\n") === "\n" ? "" : character;
  });
}

/**
 * What a model means by text that it wrote from its view of `source`. A line that it copied is the source's own. In
 * any other, a spelling is the character if the source has that, unless the source also has the spelling as typed.
 */
export function asMeant(text: string, source: string): { text: string; unclear?: string } {
  if (!text.includes("<U+")) return { text };
  const characters = spelledIn(source);
  const typed = new Set(source.match(SPELLING));
  // Lines that look alike are given back in their order.
  const originals = new Map<string, string[]>();
  for (const line of splitLines(source).map(withoutEnding).reverse()) {
    const shown = showInvisible(line);
    if (!shown.includes("<U+")) continue;
    if (!originals.has(shown)) originals.set(shown, []);
    originals.get(shown)?.push(line);
  }
  let unclear: string | undefined;
  const lines = splitLines(text).map((line) => {
    const bare = withoutEnding(line);
    const original = originals.get(bare)?.pop();
    if (original === undefined)
      unclear ??= bare.match(SPELLING)?.find((one) => typed.has(one) && characters.has(one));
    return (original ?? unspell(bare, characters)) + line.slice(bare.length);
  });
  return { text: lines.join(""), unclear };
}
