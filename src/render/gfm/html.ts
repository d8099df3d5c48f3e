const SPACE = String.raw`[ \t\n\v\f]`;
const VALUE = String.raw`(?:[^ \t\n\v\f"'=<>\x60]+|'[^']*'|"[^"]*")`;
const ATTRIBUTE = String.raw`${SPACE}+[a-z_:][\w.:-]*(?:${SPACE}*=${SPACE}*${VALUE})?`;

/** The source of a case-insensitive pattern for what CommonMark takes as an opening or closing tag. */
export const TAG = `<(?:[a-z][a-z0-9-]*(?:${ATTRIBUTE})*${SPACE}*/?|/[a-z][a-z0-9-]*${SPACE}*)>`;

export const BLOCK_ELEMENTS =
  "address|article|aside|base|basefont|blockquote|body|caption|center|col|colgroup|dd|details|dialog|dir|" +
  "div|dl|dt|fieldset|figcaption|figure|footer|form|frame|frameset|h[1-6]|head|header|hr|html|iframe|" +
  "legend|li|link|main|menu|menuitem|nav|noframes|ol|optgroup|option|p|param|section|source|summary|" +
  "table|tbody|td|tfoot|th|thead|title|tr|track|ul";

const BLANK = /^$/;
const LONE_TAG = new RegExp(`^${TAG}${SPACE}*$`, "i");
const BLOCKS: readonly (readonly [opener: RegExp, closer: RegExp])[] = [
  [/^<!--/, /-->/],
  [/^<(?:pre|script|style|textarea)(?:[ \t\v\f>]|$)/i, /<\/(?:pre|script|style|textarea)>/i],
  [/^<\?/, /\?>/],
  [/^<![A-Z]/, />/],
  [/^<!\[CDATA\[/, /\]\]>/],
  [new RegExp(`^</?(?:${BLOCK_ELEMENTS})(?:[ \t\v\f>]|/>|$)`, "i"), BLANK],
];

/** If the line opens an HTML block, the pattern of the line that ends it. */
export function htmlBlockEnd(line: string, afterParagraph: boolean): RegExp | undefined {
  if (line[0] !== "<") return undefined;
  const closer = BLOCKS.find(([opener]) => opener.test(line))?.[1];
  return closer ?? (!afterParagraph && LONE_TAG.test(line) ? BLANK : undefined);
}
