import { isPictureName } from "./passed-on.js";
import type { Span } from "./spans.js";
import { matchEnd } from "./spans.js";

// GitHub draws formulas, diagrams, maps and models. These find the parts of their source that are not drawn.

const FORMULA = /\$\$[\s\S]+?\$\$|(?<![^\s(>*_])\$(?![\s$])[^$\n]+(?<!\s)\$(?!\w)/g;
const TEX = /%[^\n]*|\\(?:[a-z]+|[\s\S])|[{}]/gi;
const UNDRAWN_COMMAND =
  /^\\(?:[hv]?phantom|label|[gex]?def|(?:re)?new(?:command|environment)|DeclareMathOperator|toggle|texttip|mathtip|style|class|cssId|href|require)$/;
const BLANK_COLOR = /\\(?:text)?color\s*\{\s*(?:white|transparent|#f{3,8}|#[\da-f]{6}00)\s*\}/iy;
const ARGUMENT = /\s*(?:\\[a-z]+(?:#\d)*\s*)?\{/iy;
const NEXT_ARGUMENT = /\{|\[\d\]/y;
const NOT_IN_DIAGRAM =
  /%%\{[\s\S]*?(?:\}%%|(?![\s\S]))|%%[^\n]*|\bacc(?:Title|Descr)[ \t]*(?::[^\n]*|\{[^}]*\}?)|(?<=^[ \t]{0,40}click[ \t])[^\n]*/gm;
const FRONT_MATTER = /^\s*---[ \t]*\n[\s\S]*?\n[ \t]{0,40}---/;

function spansOf(text: string, pattern: RegExp, isHidden: (found: string) => boolean = () => true): Span[] {
  return [...text.matchAll(pattern)]
    .filter(([found]) => isHidden(found))
    .map(({ 0: found, index }) => ({ start: index, end: index + found.length }));
}

function hiddenInTex(tex: string): Span[] {
  const spans: Span[] = [];
  let depth = 0;
  // A command hides its arguments. `\color` hides the rest of the group that it stands in.
  let open: { start: number; depth: number; hidesGroup: boolean } | undefined;
  for (const { 0: token, index } of tex.matchAll(TEX)) {
    const end = index + token.length;
    if (token === "{") {
      depth++;
    } else if (token === "}") {
      depth--;
      if (!open || depth > open.depth) continue;
      if (depth === open.depth && (open.hidesGroup || matchEnd(NEXT_ARGUMENT, tex, end))) continue;
      spans.push({ start: open.start, end: depth < open.depth ? index : end });
      open = undefined;
    } else if (token[0] === "%") {
      spans.push({ start: index, end });
    } else if (
      matchEnd(BLANK_COLOR, tex, index) ||
      (UNDRAWN_COMMAND.test(token) && matchEnd(ARGUMENT, tex, end))
    ) {
      open ??= { start: index, depth, hidesGroup: token === "\\color" };
    }
  }
  return open ? [...spans, { start: open.start, end: tex.length }] : spans;
}

/** What is not drawn of the `$…$` and `$$…$$` formulas in a paragraph. */
export function hiddenInFormulas(text: string): Span[] {
  return [...text.matchAll(FORMULA)].flatMap(({ 0: formula, index }) => {
    const margin = /^\$[$`]/.test(formula) ? 2 : 1;
    const offset = index + margin;
    return hiddenInTex(formula.slice(margin, -margin)).map(({ start, end }) => ({
      start: offset + start,
      end: offset + end,
    }));
  });
}

function hiddenInDiagram(source: string): Span[] {
  const settings = FRONT_MATTER.exec(source)?.[0] ?? "";
  return [
    ...spansOf(settings, /[^\n]+/g, (line) => !/^\s*(?:---\s*|title:[^#]*)?$/.test(line)),
    ...spansOf(source, NOT_IN_DIAGRAM),
  ];
}

function hiddenInMap(source: string): Span[] {
  return spansOf(source, /"(?:[^"\\]|\\[\s\S])*"?/g, (string) => !isPictureName(string));
}

function hiddenInModel(source: string): Span[] {
  return spansOf(source, /(?<=solid )[^\n]+/g, (name) => !isPictureName(name));
}

const DRAWN = new Map([
  ["math", hiddenInTex],
  ["mermaid", hiddenInDiagram],
  ["geojson", hiddenInMap],
  ["topojson", hiddenInMap],
  ["stl", hiddenInModel],
]);

/** Whether GitHub shows a block in this language as a picture. */
export function isDrawn(language: string): boolean {
  return DRAWN.has(language.trim().toLowerCase());
}

/** What is not drawn of a fenced block. Nothing, in a language that GitHub shows as code. */
export function hiddenInFence(language: string, source: string): Span[] {
  return DRAWN.get(language.toLowerCase())?.(source) ?? [];
}
