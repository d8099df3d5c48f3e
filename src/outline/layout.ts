import type { Found, Outline } from "./types.js";

// For languages with no grammar that is small and runs everywhere. A pattern finds each definition's first line, and
// indentation its last, which holds for code that is laid out in the usual way.

interface Layout {
  /** Comments and strings that can span lines, and whatever could hide the start of one. */
  opaque: RegExp;
  /** Each has the group `name`, and `kind` unless it finds methods. */
  openers: RegExp[];
  /** A line above a definition that belongs to it. */
  attribute?: RegExp;
  /** Takes out what `opaque` would mistake, and keeps every line. */
  prepare?(text: string): string;
}

const C_LIKE =
  /\/\/.*|\/\*[\s\S]*?(?:\*\/|$)|"""[\s\S]*?(?:"""|$)|@"(?:[^"]|"")*"|"(?:\\.|[^"\\\n])*"?|'\\?.'/g;
/**
 * A pair of brackets, with pairs of its kind nested inside. Each text can be read in only one way, whereas a repeated
 * `\(.*\)` would backtrack for hours.
 */
function bracketed(open: string, close: string, depth = 5): string {
  const inner = depth > 1 ? `|${bracketed(open, close, depth - 1)}` : "";
  return `[${open}](?:[^${open}${close}]${inner})*[${close}]`;
}

const ANNOTATION = String.raw`@[\w.:]+(?:${bracketed("(", ")")})?`;
const ONLY_ANNOTATIONS = new RegExp(`^(?:${ANNOTATION} *)+$`);
const MODIFIERS = String.raw`^(?:${ANNOTATION} +|[a-z]+(?:\(set\))? +)*?`;
const CSHARP_STATEMENT = String.raw`(?:return|await|new|throw|else|yield|using|var|case|if|for|foreach|while|switch|catch|lock|when|from|where|select|in|is|and|or)\b`;
/** A modifier or a type, which may be a tuple. */
const CSHARP_WORD = String.raw`(?:[\w.]+(?:${bracketed("<", ">")}[\w.]*)*|\([^()]*\))[?*[\],]*`;
const CSHARP_MEMBER = String.raw`^(?!${CSHARP_STATEMENT})(?:${CSHARP_WORD} +)+(?:\w+\.)*`;

/** `list <<ITEM` looks like a heredoc, and the search for its last line would go through the rest of the file. */
function withoutFalseHeredocs(text: string): string {
  const lastLineOf = new Map(
    [...text.matchAll(/^[ \t]*([A-Z_]\w*)$/gm)].map(({ 1: word, index }) => [word, index]),
  );
  return text.replace(/<<(?=[~-]?["']?([A-Z_]\w*))/g, (opener, word: string, at: number) =>
    (lastLineOf.get(word) ?? 0) > at ? opener : `${opener} `,
  );
}

const LAYOUTS = {
  csharp: {
    opaque: C_LIKE,
    attribute: /^\[.*\]$/,
    openers: [
      /^(?:[a-z]+ +)*(?<kind>class|struct|interface|enum|record|namespace) +(?<name>[\w.]+)(?![\w.]*;)/,
      new RegExp(String.raw`${CSHARP_MEMBER}(?<name>\w+)(?:<[^=(]*>)? *\(`),
      /^(?:public|protected|internal|private) [^=(]* (?<name>\w+) *(?:\{|=>|$)(?<property>)/,
    ],
  },
  kotlin: {
    opaque: C_LIKE,
    attribute: ONLY_ANNOTATIONS,
    openers: [
      new RegExp(String.raw`${MODIFIERS}(?<kind>class|interface|object|typealias) +(?<name>\w+)`),
      new RegExp(String.raw`${MODIFIERS}(?<kind>fun) +(?:[^(\x60]*[ .])?(?<name>\w+|\x60[^\x60]+\x60) *\(`),
      new RegExp(String.raw`${MODIFIERS}(?<name>constructor) *\(`),
    ],
  },
  swift: {
    opaque: C_LIKE,
    attribute: ONLY_ANNOTATIONS,
    openers: [
      new RegExp(`${MODIFIERS}(?<kind>func) +(?<name>[^ (<]+|<+=?)`),
      new RegExp(
        String.raw`${MODIFIERS}(?<kind>class|struct|enum|protocol|extension|actor|typealias) +(?!var\b|let\b)(?<name>[\w.]+)`,
      ),
      new RegExp(`${MODIFIERS}(?<name>init|deinit|subscript)[?!]? *[(<{]`),
      new RegExp(String.raw`${MODIFIERS}var +(?<name>\w+): [^=]*\{$(?<property>)`),
    ],
  },
  ruby: {
    prepare: withoutFalseHeredocs,
    opaque:
      /#.*|^=begin[\s\S]*?(?:^=end|(?![\s\S]))|<<[~-]?(["']?)([A-Z_]\w*)\b\1[\s\S]*?^[ \t]*\2$|"(?:\\.|[^"\\\n])*"?|'(?:\\.|[^'\\\n])*'?/gm,
    openers: [
      /^(?<kind>class|module) +(?:::)?(?<name>[A-Z][\w:]*)/,
      /^(?:[a-z_]+ +)?def +(?:\w+\.)?(?<name>[^ (;]+)/,
    ],
  },
} satisfies Record<string, Layout>;

const KINDS: Record<string, string> = { fun: "function", func: "function", typealias: "type" };
/** At a definition's own indentation, these lines still belong to it. */
const CONTINUES = /^(?:[{})\]>]|(?:end|rescue|ensure|else|where)\b)/;
const CLOSES = /^(?:\}[;,)]*$|end\b)/;
/** The patterns backtrack, so they see only so much of a line. */
const LONGEST_OPENER = 200;

interface Row {
  number: number;
  indent: number;
  code: string;
}

function rowsOf(text: string, { opaque, prepare }: Layout): Row[] {
  return (prepare?.(text) ?? text)
    .replace(opaque, (hidden) => (/^["'@<]/.test(hidden) ? '""' : "") + hidden.replace(/[^\n]+/g, ""))
    .split("\n")
    .map((line, index) => ({
      number: index + 1,
      indent: line.replaceAll("\t", "    ").search(/\S/),
      code: line.trim().slice(0, LONGEST_OPENER),
    }))
    .filter(({ code }) => code !== "" && !code.startsWith("#"));
}

export function findByLayout(language: keyof typeof LAYOUTS, text: string): Outline<Found> {
  const layout: Layout = LAYOUTS[language];
  const rows = rowsOf(text.replaceAll("\r\n", "\n"), layout);
  const definitions: Found[] = [];
  const open: { indent: number; found: Found }[] = [];

  function closeInnermost(endLine: number): void {
    Object.assign(open.pop()?.found ?? {}, { endLine, to: endLine + 1 });
  }

  for (const [index, { number, indent, code }] of rows.entries()) {
    const hasEnded = (outer: number): boolean =>
      indent < outer || (indent === outer && !CONTINUES.test(code));
    while (hasEnded(open.at(-1)?.indent ?? -1)) closeInnermost(rows[index - 1]?.number ?? 0);
    const { name, kind, property } =
      layout.openers.map((opener) => opener.exec(code)).find(Boolean)?.groups ?? {};
    if (name) {
      let first = index;
      while (layout.attribute?.test(rows[first - 1]?.code ?? "")) first--;
      const startLine = rows[first]?.number ?? number;
      const member = property === undefined ? "method" : "property";
      const found = {
        name,
        kind: kind ? (KINDS[kind] ?? kind) : member,
        startLine,
        endLine: 0,
        from: number,
        to: 0,
      };
      open.push({ indent, found });
      definitions.push(found);
    }
    if (open.at(-1)?.indent === indent && CLOSES.test(code)) closeInnermost(number);
  }
  while (open.length > 0) closeInnermost(rows.at(-1)?.number ?? 0);
  return { definitions, approximate: true };
}
