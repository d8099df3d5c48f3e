import type { Parser, SyntaxNode, Tree } from "@lezer/common";
import { lineFinder } from "../core/line-finder.js";
import { sleep } from "../core/wait.js";
import { GRAMMARS, type Grammar } from "./grammars.js";
import type { Found, Outline } from "./types.js";

/** Real code takes far less, but recovering from error after error is slow. */
const MOST_PARSING_MS = 5000;
/** After this long, timers and other calls get their turn. */
const TURN_MS = 20;
const LONGEST_NAME = 120;

async function parse(parser: Parser, text: string, signal: AbortSignal | undefined): Promise<Tree> {
  const parsing = parser.startParse(text);
  for (let spent = 0; ; spent += TURN_MS) {
    if (spent === MOST_PARSING_MS) parsing.stopAt(parsing.parsedPos);
    for (const end = performance.now() + TURN_MS; performance.now() < end; ) {
      for (let step = 0; step < 100; step++) {
        const tree = parsing.advance();
        if (tree) return tree;
      }
    }
    await sleep(0, signal);
  }
}

/** Where its last token ends. A node can run on over the blank lines and comments that follow. */
function endOf(node: SyntaxNode, text: string): number {
  let last = node;
  for (let child = node.lastChild; child; ) {
    if (child.type.isSkipped || child.from === child.to) child = child.prevSibling;
    else [last, child] = [child, child.lastChild];
  }
  let end = last.to;
  // Not every token has a node, as a closing bracket may not.
  if (!/^\s*(?:#|$)/.test(text.slice(end, node.to))) end = node.to;
  while (end > node.from + 1 && /\s/.test(text.charAt(end - 1))) end--;
  return end;
}

export async function findByGrammar(
  language: keyof typeof GRAMMARS,
  text: string,
  signal: AbortSignal | undefined,
): Promise<Outline<Found>> {
  const { load, rules, wrappers, prepare }: Grammar = GRAMMARS[language];
  const tree = await parse(await load(), prepare?.(text) ?? text, signal);
  const lineAt = lineFinder(text);
  const textOf = (node: SyntaxNode | null | undefined): string =>
    node ? text.slice(node.from, Math.min(node.to, node.from + LONGEST_NAME)).replace(/\s+/g, " ") : "";
  const definitions: Found[] = [];
  let approximate = tree.length < text.length;

  tree.iterate({
    enter({ type, node }) {
      approximate ||= type.isError;
      const named = rules[type.name]?.(node, textOf);
      if (!named?.name) return;
      let whole = node;
      while (whole.parent && wrappers?.includes(whole.parent.name)) whole = whole.parent;
      const [from, to] = [whole.from, endOf(whole, text)];
      definitions.push({ ...named, from, to, startLine: lineAt(from), endLine: lineAt(to - 1) });
    },
  });
  return { definitions, approximate };
}
