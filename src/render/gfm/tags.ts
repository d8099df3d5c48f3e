import { isAddress, isPictureName } from "./passed-on.js";
import type { Span } from "./spans.js";
import { matchEnd } from "./spans.js";

/**
 * The allow-list of GitHub's sanitizer (html-pipeline's, with its media elements), and a few elements of
 * formatting that it strips. Any other tag leaves no trace on the page, and its name could say anything.
 */
export const KNOWN_ELEMENTS: ReadonlySet<string> = new Set(
  (
    "h1 h2 h3 h4 h5 h6 br b i strong em a pre code img tt div ins del sup sub p ol ul table thead tbody " +
    "tfoot blockquote dl dt dd kbd q samp var hr ruby rt rp li tr td th s strike summary details caption " +
    "figure figcaption abbr bdo cite dfn mark small span time wbr picture source video " +
    "u big center font section col colgroup"
  ).split(" "),
);

export interface Attribute extends Span {
  name: string;
  value: string;
}

/** The attributes of a tag. Without `end` the text ran out first, perhaps inside a `quote`. */
export interface TagRest {
  attributes: Attribute[];
  end?: number;
  quote?: string;
}

const GAP = /[ \t\n\f/]*/y;
const ATTRIBUTE = /([^>][^ \t\n\f/>=]*)(?:[ \t\n\f]*=[ \t\n\f]*("[^"]*"?|'[^']*'?|[^ \t\n\f>]*))?/y;
const LAYOUT =
  /^(?:(?:width|height|colspan|rowspan|start|border)=\d{1,5}(?:%|px)?|v?align=(?:left|right|center|top|middle|bottom)|open=(?:open|true)?)$/i;

/** Reads from the end of a tag's name as a browser does, which accepts far more than Markdown's rules. */
export function readTagRest(html: string, position: number): TagRest {
  const attributes: Attribute[] = [];
  for (let end = position; ; ) {
    const start = matchEnd(GAP, html, end) ?? end;
    ATTRIBUTE.lastIndex = start;
    const match = ATTRIBUTE.exec(html);
    if (!match) return { attributes, end: start < html.length ? start + 1 : undefined };
    end = ATTRIBUTE.lastIndex;
    const [, name = "", written = ""] = match;
    const quote = /^["']/.exec(written)?.[0];
    if (quote && (written.length === 1 || !written.endsWith(quote))) return { attributes, quote };
    attributes.push({ start, end, name: name.toLowerCase(), value: quote ? written.slice(1, -1) : written });
  }
}

function isPassedOn(element: string, { name, value }: Attribute): boolean {
  if (name === "href") return element === "a" && isAddress(value);
  if (name === "src") return (element === "img" || element === "video") && isAddress(value);
  if (name === "alt") return element === "img" && isPictureName(value);
  return LAYOUT.test(`${name}=${value}`);
}

/** The runs of attributes that say something that the page does not show. */
export function hiddenAttributes(element: string, attributes: readonly Attribute[]): Span[] {
  const runs: Span[] = [];
  const seen = new Set<string>();
  let run: Span | undefined;
  for (const attribute of attributes) {
    // A browser drops an attribute that is repeated.
    if (!seen.has(attribute.name) && isPassedOn(element, attribute)) {
      run = undefined;
    } else if (run) {
      run.end = attribute.end;
    } else {
      run = { start: attribute.start, end: attribute.end };
      runs.push(run);
    }
    seen.add(attribute.name);
  }
  return runs;
}
