import type { Seen, Sighting } from "../../define/seen.js";
import { replaceInvisible, SPELLING, spellCharacter } from "../../render/invisible.js";

// A model sees an invisible character as `<U+001B>`, and writes that when it copies the text to another file. So the
// conversation remembers whether each spelling stood for the character, or was typed that way in the file.

/** A file of odd characters must not crowd all else out of the memory. */
const MOST_SPELLINGS = 32;

const asCharacter = (spelling: string): string => `the character ${spelling}`;
const asTyped = (spelling: string): string => `the text ${spelling}`;

function spellingsIn(text: string): string[] {
  return [...new Set(text.match(SPELLING))];
}

export function seenSpellings(text: string): Sighting[] {
  const names = new Set<string>();
  replaceInvisible(text, (character) => {
    names.add(asCharacter(spellCharacter(character)));
    return character;
  });
  for (const spelling of spellingsIn(text)) names.add(asTyped(spelling));
  return [...names].slice(0, MOST_SPELLINGS).map((name) => ({ name, version: "seen" }));
}

/** What the spellings in a text have stood for in the files that were read, as a text that holds just those. */
export async function recallSpellings(seen: Seen, text: string): Promise<string> {
  let source = "";
  for (const spelling of spellingsIn(text).slice(0, MOST_SPELLINGS)) {
    if (!(await seen.versionOf(asCharacter(spelling)))) continue;
    const character = String.fromCodePoint(Number.parseInt(spelling.slice("<U+".length), 16));
    source += ` ${character} ${(await seen.versionOf(asTyped(spelling))) ? spelling : ""}`;
  }
  return source;
}
