import { baseName, foldersAbove } from "./names.js";
import { asBytes, compileWildmatch } from "./wildmatch.js";

/** A path's attributes: `true` for `name`, `false` for `-name`, and the text of `name=text`. Others are absent. */
export type Attributes = ReadonlyMap<string, boolean | string>;

/** Undefined stands for `!name`, which takes back what a weaker line said. */
type Setting = [name: string, value: boolean | string | undefined];

interface Rule {
  fits(pathInFolder: string): boolean;
  settings: Setting[];
}

const FILE_NAME = ".gitattributes";
/** Git ignores a line of this many bytes. */
const TOO_LONG = 2048;
const MACRO = "[attr]";
const LINE = /^[ \t\r]*(?:"((?:[^"\\]|\\[abfnrtv"\\]|\\[0-3][0-7]{2})*)"|([^ \t\r]+))(.*)$/s;
const ESCAPES: Record<string, string> = { a: "\x07", b: "\b", f: "\f", n: "\n", r: "\r", t: "\t", v: "\v" };

function unquoted(text: string): string {
  return text.replace(/\\(\d{3}|.)/g, (_, code: string) =>
    code.length === 3 ? String.fromCharCode(Number.parseInt(code, 8)) : (ESCAPES[code] ?? code),
  );
}

/** Strongest first. One bad name makes git ignore the whole line. */
function parseSettings(text: string): Setting[] | undefined {
  const settings: Setting[] = [];
  for (const word of text.match(/[^ \t\r]+/g) ?? []) {
    const [, sign, name, value] = /^([-!]?)([\w.][\w.-]*)(?:=(.*))?$/s.exec(word) ?? [];
    if (!name) return undefined;
    settings.unshift([name, sign === "!" ? undefined : sign === "-" ? false : (value ?? true)]);
  }
  return settings;
}

function matcherOf(pattern: string): Rule["fits"] {
  const fits = compileWildmatch(pattern.replace(/^\//, ""));
  return pattern.includes("/") ? fits : (path) => fits(baseName(path));
}

/** The rules come strongest first. */
function parseFile(text: string): { rules: Rule[]; macros: [string, Setting[]][] } {
  const rules: Rule[] = [];
  const macros: [string, Setting[]][] = [];
  for (const line of asBytes(text.replace(/^\uFEFF/, "")).split("\n")) {
    const [, inQuotes, bare, rest = ""] = (line.length < TOO_LONG && LINE.exec(line)) || [];
    const pattern = inQuotes === undefined ? bare : unquoted(inQuotes);
    // A pattern cannot be negated here, and one for a folder says nothing of the files in it.
    if (!pattern || bare?.startsWith("#") || pattern.startsWith("!") || pattern.endsWith("/")) continue;
    const settings = parseSettings(rest);
    if (!settings) continue;
    if (pattern.startsWith(MACRO) && pattern !== MACRO) macros.push([pattern.slice(MACRO.length), settings]);
    else if (settings.length > 0) rules.push({ fits: matcherOf(pattern), settings });
  }
  return { rules: rules.reverse(), macros };
}

/** The `.gitattributes` files that can speak of a path, from the root down. */
export function attributeFilesFor(path: string): string[] {
  return [FILE_NAME, ...foldersAbove(path).map((folder) => `${folder}/${FILE_NAME}`)];
}

/**
 * Answers as `git check-attr` does.
 * @param files The text of each `.gitattributes`, by its path.
 */
export function compileAttributes(files: ReadonlyMap<string, string>): (path: string) => Attributes {
  const parsed = new Map([...files].map(([path, text]) => [path, parseFile(text)]));
  const macros = new Map([
    ["binary", parseSettings("-diff -merge -text")],
    ...(parsed.get(FILE_NAME)?.macros ?? []),
  ]);
  return (path) => {
    const decided = new Map<string, Setting[1]>();
    for (const file of attributeFilesFor(path).reverse()) {
      const rules = parsed.get(file)?.rules ?? [];
      const inFolder = rules.length > 0 ? asBytes(path.slice(file.length - FILE_NAME.length)) : "";
      for (const { fits, settings } of rules) {
        const pending = fits(inFolder) ? settings.toReversed() : [];
        for (let setting = pending.pop(); setting; setting = pending.pop()) {
          const [name, value] = setting;
          if (decided.has(name)) continue;
          decided.set(name, value);
          if (value === true) pending.push(...(macros.get(name)?.toReversed() ?? []));
        }
      }
    }
    return new Map([...decided].filter((pair): pair is [string, boolean | string] => pair[1] !== undefined));
  };
}
