import { lineFinder } from "../core/line-finder.js";
import type { Found, Outline } from "./types.js";

// C and C++ cannot be parsed without expanding their macros, and one that a grammar stumbles on can cost it the rest of
// the file. Their braces are dependable, so this reads only what stands before each opening one.

const OPAQUE =
  /\/\/.*|\/\*[\s\S]*?(?:\*\/|$)|\bR"(\w{0,16})\([\s\S]*?(?:\)\1"|$)|"(?:\\[\s\S]|[^"\\\n])*"?|(?<!\b\d\w{0,20})'(?:\\.|[^'\\\n]){1,8}'/g;
const NAME_BEFORE_PARAMETERS = /(?!\B\w)((?:\w+ ?:: ?)*(?:operator\b ?(?:\(\)|[^(]+?)|~?\w+)) ?\(\)/g;
const NOT_A_FUNCTION = /^(?:__\w+__|__declspec|decltype|alignas|noexcept|throw|requires)$/;
const TYPE = /\b(class|struct|union|enum|namespace)\b((?:[^:]|::)*)/;
const LOCAL_CLASS = /^(?:class|struct) \w+(?: final)?\s*(?::[^=]*)?$/;
/** In old C, the types of the parameters stand between the parentheses and the brace. */
const OLD_STYLE = /\w ?\([\w\s,]+\)\s*(?!const\b|override\b|noexcept\b|__)\w+[\s*]+\w/;
/** The patterns backtrack, so they see only so much. */
const LONGEST_HEAD = 2000;

const blank = (text: string): string => text.replace(/[^\n]/g, " ");

/**
 * Blanks the preprocessor's lines, which can stand in the middle of anything, and keeps every offset. Branches of an
 * `#if` that each open a brace would leave one unclosed, so only the first of such branches stays.
 */
function withoutDirectives(text: string): string {
  const branches: { opened: number; isSkipped: boolean }[] = [];
  let continues = false;
  const lines = text.split("\n").map((line) => {
    const directive = continues ? "" : /^\s*#\s*(\w*)/.exec(line)?.[1];
    continues = directive !== undefined && line.trimEnd().endsWith("\\");
    const branch = branches.at(-1);
    if (directive?.startsWith("if")) branches.push({ opened: 0, isSkipped: branch?.isSkipped ?? false });
    else if (directive === "endif") branches.pop();
    else if (branch && directive?.startsWith("el")) branch.isSkipped ||= branch.opened !== 0;
    if (directive !== undefined || branch?.isSkipped) return blank(line);
    if (branch) branch.opened += line.split("{").length - line.split("}").length;
    return line;
  });
  return lines.join("\n");
}

/** On one line, with nothing inside parentheses, and no template's arguments. */
function simplified(head: string): string {
  let depth = 0;
  let text = head
    .slice(0, LONGEST_HEAD)
    .replace(/[()]|[^()]+/g, (part) =>
      (part === "(" ? depth++ : part === ")" ? --depth : depth) === 0 ? part : "",
    )
    .replace(/\s+/g, " ");
  for (let level = 0; level < 5; level++) text = text.replace(/(?<!operator ?<?)<[^<>]*>|\[\[.*?\]\]/g, "");
  return text.trim();
}

function definedBy(head: string): Pick<Found, "kind" | "name" | "owner"> | undefined {
  const signature = head.split(/(?<=\)[\w ]*):(?!:)/, 1)[0] ?? "";
  if (signature.replace(/operator ?[^(]*/, "").includes("=")) return undefined;
  const called = [...signature.matchAll(NAME_BEFORE_PARAMETERS)]
    .map(([, name = ""]) => name)
    .filter((name) => !NOT_A_FUNCTION.test(name));
  const [, keyword, rest = ""] = TYPE.exec(signature) ?? [];
  // Capitals are most likely a macro.
  const name =
    called.find((one) => /[a-z]/.test(one)) ??
    (keyword && !rest.trim().endsWith(")") ? undefined : called.at(-1));
  if (name) {
    const parts = name.split(/ ?:: ?/);
    return { kind: "function", name: parts.pop() ?? "", owner: parts.join(".") };
  }
  const words = rest.match(/[\w:]+/g)?.filter((word) => !/^(?:final|class|struct|__\w+__)$/.test(word));
  return keyword ? { kind: keyword, name: words?.at(-1) ?? "" } : undefined;
}

export function findByBraces(source: string): Outline<Found> {
  const text = withoutDirectives(source.replace(OPAQUE, blank));
  const lineAt = lineFinder(text);
  const definitions: Found[] = [];
  /**
   * One entry for each open brace. `holds`: definitions can stand inside it, as in a class. `isInHead`: it is a part of
   * the statement around it, which goes on after it closes.
   */
  const open: { found?: Found; holds?: boolean; isInHead?: boolean; isTypedef?: boolean }[] = [];
  // Where the next definition's head starts, where the last statement ended, and the parentheses open in the head.
  let [start, statement, parentheses] = [0, 0, 0];
  let oldStyle: { from: number; head: string } | undefined;
  let isBalanced = true;

  for (const { 0: mark, index } of text.matchAll(
    /[{}();]|\b(?:public|private|protected) ?:(?!:)|\n(?=\r?\n)/g,
  )) {
    const end = index + mark.length;
    // Inside a function only a class counts, and the scan for definitions takes up again there.
    const isInBody = open.length > 0 && !open.at(-1)?.holds;
    const isLocalClass = isInBody && mark === "{" && LOCAL_CLASS.test(text.slice(statement, index).trim());
    if (isLocalClass) [start, parentheses] = [statement, 0];
    if ("{};".includes(mark)) statement = end;
    if (mark === "}") {
      isBalanced &&= open.length > 0;
      const { found, isInHead, isTypedef } = open.pop() ?? {};
      if (found) Object.assign(found, { to: end, endLine: lineAt(index) });
      if (found && isTypedef) found.name ||= /\w+/.exec(text.slice(end, end + 200))?.[0] ?? "";
      if (!isInHead) [start, parentheses] = [end, 0];
    } else if (isInBody && !isLocalClass) {
      if (mark === "{") open.push({ isInHead: true });
    } else if (mark === "(" || mark === ")") {
      parentheses = Math.max(0, parentheses + (mark === "(" ? 1 : -1));
    } else if (mark === "{" && parentheses > 0) {
      // A default argument.
      open.push({ isInHead: true });
    } else if (mark === "{" || mark === ";") {
      const written = text.slice(start, index).trimStart();
      start = index - written.length;
      const own = { from: start, head: written.slice(0, LONGEST_HEAD) };
      if (mark === ";") {
        if (OLD_STYLE.test(own.head)) oldStyle = own;
        [start, parentheses] = [end, 0];
        continue;
      }
      const { from, head: unsimplified } = (written === "" && oldStyle) || own;
      const head = simplified(unsimplified);
      // A member that a constructor sets with braces.
      if (/\)[\w ]*:(?!:)/.test(head) && /\w$/.test(head)) {
        open.push({ isInHead: true });
        continue;
      }
      const defined = definedBy(head);
      const found = defined && {
        ...defined,
        from,
        to: text.length,
        startLine: lineAt(from),
        endLine: lineAt(text.length - 1),
      };
      if (found) definitions.push(found);
      const holds = defined ? defined.kind !== "function" : /\bextern$/.test(head);
      open.push({ found, holds, isTypedef: head.startsWith("typedef") });
      [start, oldStyle] = [end, undefined];
    } else if (parentheses === 0) {
      // After a label, or a blank line below a macro that needs no semicolon.
      const goesOn =
        /^\s*[{:,]/.test(text.slice(end, end + 200)) ||
        /[,:]\s*$/.test(text.slice(Math.max(start, end - 200), end));
      if (mark !== "\n" || !goesOn) start = end;
    }
  }
  return { definitions: definitions.filter(({ name }) => name), approximate: !isBalanced || open.length > 0 };
}
