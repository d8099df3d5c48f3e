import { replaceInvisible, showInvisible, spellCharacter } from "./invisible.js";
import { findRegions, rewriteRegions } from "./regions.js";

const PLACEHOLDER = /<!--hidden [1-9]\d{0,6}-->/g;
const MAY_HOLD_COMMENT = /<!--(?!hidden [1-9]\d{0,6}-->)|\]:/;
const SPELLING = /<U\+[0-9A-F]{4,5}>/g;
const MAX_PASSES = 4;

interface Filtered {
  text: string;
  withheld: boolean;
  /** What each new placeholder stands for. */
  comments: Map<string, string>;
}

/**
 * For prose that a model reads: withholds what a person on GitHub would not see. Outside code, invisible
 * characters are removed, and each HTML comment or unused link definition becomes `<!--hidden 1-->`.
 * Inside code, invisible characters are spelled out. Line endings become `\n`.
 */
export function withholdHidden(markdown: string): { text: string; withheld: boolean } {
  const { text, withheld } = filter(markdown);
  return { text, withheld };
}

/**
 * Puts the comments of `original` back in place of the placeholders in `edited`, a changed copy of what
 * {@link withholdHidden} gave for it. Characters that were spelled out in code come back too, and an
 * original with CRLF throughout gets CRLF again.
 */
export function restoreHidden(edited: string, original: string): string {
  const { comments } = filter(original);
  const restored = unspell(edited, original).replace(
    PLACEHOLDER,
    (placeholder, offset: number, all: string) => {
      const comment = comments.get(placeholder) ?? placeholder;
      const unclosed = comment.startsWith("<!--") && !/--!?>$/.test(comment);
      // Left open, the comment would hide whatever the edit added after it.
      return unclosed && /\S/.test(all.slice(offset + placeholder.length)) ? `${comment}-->` : comment;
    },
  );
  const crlf = original.includes("\r\n") && !/(?<!\r)\n/.test(original);
  return (crlf ? restored.replace(/\r?\n/g, "\r\n") : restored).toWellFormed();
}

/** Whether {@link restoreHidden} could bring any of an original's content into this text. */
export function standsForHidden(edited: string): boolean {
  return edited.search(PLACEHOLDER) >= 0 || edited.search(SPELLING) >= 0;
}

function unspell(edited: string, original: string): string {
  if (!edited.includes("<U+")) return edited;
  const characters = new Map<string, string>();
  replaceInvisible(original, (character) => {
    characters.set(spellCharacter(character), character);
    return character;
  });
  // Where the author wrote a spelling themselves, it is text.
  for (const spelling of original.match(SPELLING) ?? []) characters.delete(spelling);
  return edited.replace(SPELLING, (spelling) => characters.get(spelling) ?? spelling);
}

function filter(markdown: string): Filtered {
  const text = markdown.replace(/\r\n?/g, "\n");
  if (!MAY_HOLD_COMMENT.test(text) && showInvisible(text) === text) {
    return { text, withheld: false, comments: new Map() };
  }
  // Removing a character can turn visible text into a comment, as in `<!` U+200B `--`. A replacement
  // character keeps the two halves apart.
  const removed = sweep(text, "");
  if (!holdsComment(removed.text)) return removed;

  // A placeholder can change how the text around it parses, too.
  const result = sweep(text, "\uFFFD");
  for (let pass = 1; pass < MAX_PASSES && holdsComment(result.text); pass++) {
    result.text = sweep(result.text, "", result.comments).text;
    result.withheld = true;
  }
  return result;
}

function holdsComment(text: string): boolean {
  return MAY_HOLD_COMMENT.test(text) && sweep(text, "").comments.size > 0;
}

function sweep(markdown: string, filler: string, comments = new Map<string, string>()): Filtered {
  // Text that already looks like a placeholder stays, and its number is not given out.
  const taken = new Set([...(markdown.match(PLACEHOLDER) ?? []), ...comments.keys()]);
  let count = 0;
  let withheld = false;

  const text = rewriteRegions(markdown, findRegions(markdown), {
    code: showInvisible,
    prose: (prose) => {
      const visible = replaceInvisible(prose, () => filler);
      withheld ||= visible !== prose;
      return visible;
    },
    hidden: (comment) => {
      if (taken.has(comment)) return comment;
      let placeholder: string;
      do placeholder = `<!--hidden ${++count}-->`;
      while (taken.has(placeholder));
      comments.set(
        placeholder,
        comment.replace(PLACEHOLDER, (inner) => comments.get(inner) ?? inner),
      );
      withheld = true;
      return placeholder;
    },
  });
  return { text, withheld, comments };
}
