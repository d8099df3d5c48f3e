import { GitHubError } from "../core/errors.js";
import { hasFoldMarker, unfoldMarkup } from "./folds.js";
import { findRegions } from "./gfm/regions.js";
import type { Span } from "./gfm/spans.js";
import { replaceInvisibleRuns, SPELLING, spellCharacter } from "./invisible.js";
import { markerNumber } from "./marker-number.js";

const PLACEHOLDER = /<!--hidden [1-9]\d{0,6}-->/g;
const MAY_HIDE = /[<[|$`~]|&#|[^\t\n -~]/;
// Spelled out, these could be read as the letters that they mirror.
const TAG_CHARACTER = /[\u{E0000}-\u{E01EF}]/u;
// Version 0.1.0 numbered placeholders from 1, and an approval that it saved can still hold this one.
const FIRST_PLACEHOLDER = "<!--hidden 1-->";

interface Piece {
  text: string;
  /** What would end it, if it was left open. */
  closer?: string;
}

interface Filtered {
  text: string;
  /** What each placeholder stands for. */
  pieces: Map<string, Piece>;
  /** The character that each spelling in code stands for. */
  spelled: Map<string, string>;
}

/**
 * For Markdown that a model reads: withholds what a person on GitHub would not see. Each such piece becomes
 * a placeholder like `<!--hidden 482913-->`. Inside code, invisible characters are spelled out instead.
 * Line endings become `\n`.
 */
export function withholdHidden(markdown: string): { text: string; withheld: boolean } {
  const { text, pieces } = filter(markdown);
  return { text, withheld: pieces.size > 0 };
}

/**
 * Puts the hidden text of `original` back in place of the placeholders in `edited`, a changed copy of what
 * {@link withholdHidden} gave for it. What was folded, and characters that were spelled out in code, come back too, and an
 * original with CRLF throughout gets CRLF again. Fails if a placeholder stands for nothing in `original`.
 */
export function restoreHidden(edited: string, original: string): string {
  const { text: shown, pieces, spelled } = filter(original);
  const typed = new Set(original.match(PLACEHOLDER));
  const [only] = pieces.values();
  if (only && pieces.size === 1 && !typed.has(FIRST_PLACEHOLDER)) pieces.set(FIRST_PLACEHOLDER, only);

  const unspelled = unfoldMarkup(edited, shown).replace(
    SPELLING,
    (spelling) => spelled.get(spelling) ?? spelling,
  );
  const end = unspelled.trimEnd().length;
  const restored = unspelled.replace(PLACEHOLDER, (placeholder, offset: number) => {
    const piece = pieces.get(placeholder);
    if (!piece) {
      if (original === "" || typed.has(placeholder)) return placeholder;
      throw new GitHubError(
        "stale",
        `${placeholder} stands for nothing in the text as it is now. Nothing was sent. Read it again, and keep the placeholders that it shows.`,
      );
    }
    // Left open, it would hide whatever the edit added after it.
    return offset + placeholder.length < end ? piece.text + (piece.closer ?? "") : piece.text;
  });
  const crlf = original.includes("\r\n") && !/(?<!\r)\n/.test(original);
  return (crlf ? restored.replace(/\r?\n/g, "\r\n") : restored).toWellFormed();
}

/** Whether {@link restoreHidden} could bring any of an original's content into this text. */
export function standsForHidden(edited: string): boolean {
  return edited.search(PLACEHOLDER) >= 0 || edited.search(SPELLING) >= 0 || hasFoldMarker(edited);
}

function filter(original: string): Filtered {
  const markdown = original.replace(/\r\n?/g, "\n");
  const pieces = new Map<string, Piece>();
  const spelled = new Map<string, string>();
  if (!MAY_HIDE.test(markdown)) return { text: markdown, pieces, spelled };

  // What the author wrote in the form of a placeholder or a spelling is text, and must come back as text.
  const typed = new Set([...(markdown.match(PLACEHOLDER) ?? []), ...(markdown.match(SPELLING) ?? [])]);
  const placeholders = new Map<string, string>();

  function withhold(text: string, closer = ""): string {
    if (typed.has(text) && text.startsWith("<!")) return text;
    const key = `${closer}\0${text}`;
    let placeholder = placeholders.get(key);
    for (let attempt = 0; placeholder === undefined; attempt++) {
      const candidate = `<!--hidden ${markerNumber(key, attempt)}-->`;
      if (!typed.has(candidate) && !pieces.has(candidate)) placeholder = candidate;
    }
    placeholders.set(key, placeholder);
    pieces.set(placeholder, { text, closer });
    return placeholder;
  }

  function spell(run: string): string {
    const characters = [...run];
    if (TAG_CHARACTER.test(run) || characters.some((character) => typed.has(spellCharacter(character)))) {
      return withhold(run);
    }
    for (const character of characters) spelled.set(spellCharacter(character), character);
    return characters.map(spellCharacter).join("");
  }

  const { hidden, code } = findRegions(markdown);
  let text = "";
  let position = 0;
  let index = 0;

  /** Adds what the page shows, up to `limit`. */
  function show(limit: number): void {
    while (position < limit) {
      while ((code[index]?.end ?? Infinity) <= position) index++;
      const next: Span = code[index] ?? { start: limit, end: limit };
      const isCode = next.start <= position;
      const end = Math.min(isCode ? next.end : next.start, limit);
      text += replaceInvisibleRuns(markdown.slice(position, end), isCode ? spell : withhold);
      position = end;
    }
  }

  for (const { start, end, closer } of hidden) {
    show(start);
    text += withhold(markdown.slice(start, end), end === markdown.length ? closer : "");
    position = end;
  }
  show(markdown.length);
  return { text, pieces, spelled };
}
