import type { Definition, Found, Outline } from "./types.js";

const LANGUAGES = {
  typescript: "ts mts cts",
  tsx: "tsx",
  javascript: "js jsx mjs cjs",
  python: "py pyi",
  go: "go",
  rust: "rs",
  java: "java",
  cpp: "c h cc cpp cxx hh hpp hxx cu",
  php: "php",
  csharp: "cs",
  kotlin: "kt kts",
  swift: "swift",
  ruby: "rb rake",
  markdown: "md mdx markdown",
} as const;

type Language = keyof typeof LANGUAGES;

function languageOf(path: string): Language | undefined {
  const extension = /\.(\w+)$/.exec(path)?.[1]?.toLowerCase() ?? "";
  return (Object.keys(LANGUAGES) as Language[]).find((name) =>
    LANGUAGES[name].split(" ").includes(extension),
  );
}

export function hasOutline(path: string): boolean {
  return languageOf(path) !== undefined;
}

async function find(language: Language, text: string, signal?: AbortSignal): Promise<Outline<Found>> {
  switch (language) {
    case "markdown":
      return (await import("./headings.js")).findHeadings(text);
    case "cpp":
      return (await import("./braces.js")).findByBraces(text);
    case "csharp":
    case "kotlin":
    case "swift":
    case "ruby":
      return (await import("./layout.js")).findByLayout(language, text);
    default:
      return (await import("./parse.js")).findByGrammar(language, text, signal);
  }
}

/** Far above any real one. Without a bound, names would take memory by the square of their depth. */
const LONGEST_OUTER_NAME = 500;

/** Gives each definition its depth, and the names of those around it. */
function nest(found: Found[]): Definition[] {
  const around: { to: number; fullName: string }[] = [];
  return found.map(({ from, to, owner, ...definition }) => {
    while ((around.at(-1)?.to ?? Number.POSITIVE_INFINITY) <= from) around.pop();
    const isSentence = definition.kind === "heading" || definition.kind === "test";
    const outer = around.at(-1)?.fullName;
    const fullName = isSentence ? definition.name : [outer, owner, definition.name].filter(Boolean).join(".");
    const depth = around.push({ to, fullName: isSentence ? "" : fullName.slice(-LONGEST_OUTER_NAME) }) - 1;
    return { ...definition, fullName, depth };
  });
}

/** The definitions in a file, or undefined for a language that has no outline. Each grammar is loaded on first use. */
export async function outlineOf(
  path: string,
  text: string,
  signal?: AbortSignal,
): Promise<Outline | undefined> {
  const language = languageOf(path);
  if (!language) return undefined;
  const { definitions, approximate } = await find(language, text.replace(/^\uFEFF/, ""), signal);
  return { definitions: nest(definitions), approximate };
}

/** The innermost definition that holds all of these lines. */
export function enclosing({ definitions }: Outline, first: number, last = first): Definition | undefined {
  return definitions.findLast(({ startLine, endLine }) => startLine <= first && last <= endLine);
}

/** The definitions that a name means: `send`, `Client.send`, `Client::send`, `Client#send` or `send()`. */
export function definitionsNamed({ definitions }: Outline, symbol: string): Definition[] {
  const plain = (name: string): string =>
    name
      .trim()
      .replace(/^#+ |\(\)$/g, "")
      .replace(/::|->|(?<=\w)#/g, ".");
  const wanted = plain(symbol);
  const whole = definitions.filter(({ fullName }) => plain(fullName) === wanted);
  return whole.length > 0
    ? whole
    : definitions.filter(({ fullName }) => plain(fullName).endsWith(`.${wanted}`));
}
