import { compileGlob } from "../../core/glob.js";
import { lazy } from "../../core/lazy.js";

interface OwnerRule {
  line: number;
  pattern: string;
  owners: string[];
  fits(path: string): boolean;
}

const OWNER = /^(?:@[\w-]+(?:\/[\w.-]+)?|[^\s@]+@[^\s@]+)$/;
/** A backslash keeps a space inside a pattern. */
const WORD = /(?:\\.|[^\s\\])+/g;
/** What gitignore has and CODEOWNERS lacks: negation, an escaped `#` at the start, and ranges. */
const UNSUPPORTED = /^!|^\\#|(?<!\\)[[\]]/;

/** The glob for a path with a slash in front. */
function globOf(pattern: string): string {
  const name = pattern.replace(/^\/|\/(?:\*\*)?$/g, "") || "*";
  const isAnchored = pattern.slice(0, -1).includes("/");
  // Braces and brackets are plain characters here. A class of one character says so to the glob.
  const plain = name.replace(/\\(.)|[{(]/g, (all, escaped = all) =>
    /[{(*?[]/.test(escaped) ? `[${escaped}]` : escaped,
  );
  // Unlike in gitignore, `docs/*` does not reach into the folders that it matches.
  return `/${isAnchored ? "" : "**/"}${plain}${pattern.endsWith("/*") ? "" : "{,/**}"}`;
}

function testOf(pattern: string): OwnerRule["fits"] {
  // A file can have thousands of rules, and this spares compiling nearly all of them.
  const pieces = pattern.split(/[*?/\\]+/);
  const compiled = lazy(() => compileGlob(globOf(pattern)));
  return (path) => pieces.every((piece) => path.includes(piece)) && compiled()(`/${path}`);
}

/** The rules of a CODEOWNERS file, and the lines that GitHub skips as invalid. */
export function parseCodeowners(text: string): { rules: OwnerRule[]; skippedLines: number[] } {
  const rules: OwnerRule[] = [];
  const skippedLines: number[] = [];
  for (const [index, line] of text.split("\n").entries()) {
    const words = line.match(WORD) ?? [];
    const comment = words.findIndex((word) => word.startsWith("#"));
    const [pattern, ...owners] = comment < 0 ? words : words.slice(0, comment);
    if (pattern === undefined) continue;
    if (UNSUPPORTED.test(pattern) || !owners.every((owner) => OWNER.test(owner)))
      skippedLines.push(index + 1);
    else rules.push({ line: index + 1, pattern, owners, fits: testOf(pattern) });
  }
  return { rules, skippedLines };
}
