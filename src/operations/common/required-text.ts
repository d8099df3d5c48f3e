/** One token of a regular expression: an escape, a class, a count, the start of a group, or any other character. */
const TOKEN = /\\.|\[\^?\]?(?:\\.|\[:\^?\w+:\]|[^\]])*\]|\{\d+(?:,\d*)?\}|\((?:\?[^:>)]*[:>]?)?|./gsu;
/** Escapes whose meaning runs on past their second character. */
const LONG_ESCAPE = /\\[QxpP\d]/;

/** A list of choices narrows a search only as much as its shortest text does. */
function shortestLength(texts: string[]): number {
  return Math.min(...texts.map(({ length }) => length));
}

/** Takes the tokens up to the end of a group, and gives the best required texts of each of its `|` choices. */
function readChoices(tokens: string[]): string[] {
  const required: string[] = [];
  let best = [""];
  let run = "";
  const offer = (texts: string[]): void => {
    if (shortestLength(texts) > shortestLength(best)) best = texts;
  };
  for (let token = tokens.shift(); token !== undefined && token !== ")"; token = tokens.shift()) {
    const inGroup = token.startsWith("(") ? readChoices(tokens) : undefined;
    // Flags take no place, so a count after them is for what came before.
    const isOptional = /^(?:[?*]|\{\d|\(\?[^:<]*$)/.test(tokens[0] ?? "");
    const [, escaped, plain] = /^(?:\\([^\p{L}\d])|([^\\^$.|?*+()[\]{}]))$/su.exec(token) ?? [];
    const character = isOptional ? undefined : (escaped ?? plain);
    run = character === undefined ? "" : run + character;
    offer(inGroup && !isOptional ? inGroup : [run]);
    if (token === "|") {
      required.push(...best);
      best = [""];
    }
  }
  return [...required, ...best];
}

/** Texts of which every match of this valid RE2 expression holds at least one. An empty one says nothing. */
export function requiredTexts(source: string): string[] {
  return LONG_ESCAPE.test(source) ? [""] : readChoices(source.match(TOKEN) ?? []);
}
