import { invalid } from "../http/context.js";

export interface Term {
  qualifier?: string;
  value: string;
  negated: boolean;
}
export interface Query {
  terms: Term[];
  test(matches: (term: Term) => boolean): boolean;
}
type Test = Query["test"];

export const SCOPES = ["repo", "org", "user"];
export const isScope = ({ qualifier = "", negated }: Term) => SCOPES.includes(qualifier) && !negated;

const OPERATORS = ["AND", "OR", "NOT"];
const MAX_DEPTH = 5;

export function refuseQuery(message: string): never {
  invalid("Search", "q", "invalid", message);
}

/** `name:value` is plain text unless the endpoint knows the name. */
function toTerm(token: string, qualifiers: string[]): Term {
  const [, minus, name = "", value = ""] = /^(-?)([\w-]+):(.+)$/s.exec(token) ?? [];
  const qualifier = name.toLowerCase();
  if (!qualifiers.includes(qualifier)) return { value: token.replaceAll('"', ""), negated: false };
  return { qualifier, value: value.replaceAll('"', ""), negated: minus === "-" };
}

/** AND, which a space also means, binds tighter than OR. */
function parseExpression(tokens: (string | Term)[], depth = 0): Test {
  if (depth > MAX_DEPTH) refuseQuery("The search query contains too many nested groups.");
  const alternatives: Test[][] = [[]];
  let negate = false;
  while (tokens.length && tokens[0] !== ")") {
    const token = tokens.shift() as string | Term;
    if (token === "OR") alternatives.push([]);
    else if (token === "NOT") negate = true;
    else if (token !== "AND") {
      const test: Test =
        typeof token === "string"
          ? parseExpression(tokens, depth + 1)
          : (matches) => matches(token) !== token.negated;
      alternatives.at(-1)?.push(negate ? (matches) => !test(matches) : test);
      negate = false;
    }
  }
  if ((tokens.shift() === ")") !== depth > 0) refuseQuery("The search query contains invalid syntax.");
  const filled = alternatives.filter((all) => all.length);
  return (matches) => !filled.length || filled.some((all) => all.every((test) => test(matches)));
}

/**
 * Advanced search treats qualifiers like any other operand and has groups. In legacy search, operators join
 * only words, parentheses mean nothing, and repeated scopes are alternatives.
 */
export function parseQuery(text: string, qualifiers: string[], advanced: boolean): Query {
  const pattern = advanced ? /[()]|(?:"[^"]*"?|[^\s()"])+/g : /(?:"[^"]*"?|[^\s"])+/g;
  const tokens = (text.match(pattern) ?? [])
    .filter((token) => advanced || !/^[()]+$/.test(token))
    .map((token) => ([...OPERATORS, "(", ")"].includes(token) ? token : toTerm(token, qualifiers)));
  const terms = tokens.filter((token) => typeof token !== "string");
  if (tokens.filter((token) => OPERATORS.includes(token as string)).length > 5) {
    refuseQuery("More than five AND / OR / NOT operators were used.");
  }
  const words = terms.filter(({ qualifier }) => !qualifier).map(({ value }) => value);
  if (words.join(" ").length > 256) refuseQuery("The search is longer than 256 characters.");
  if (advanced) return { terms, test: parseExpression(tokens) };
  const testWords = parseExpression(tokens.filter((token) => typeof token === "string" || !token.qualifier));
  const scopes = terms.filter(isScope);
  const filters = terms.filter((term) => term.qualifier && !isScope(term));
  return {
    terms,
    test: (matches) =>
      (!scopes.length || scopes.some(matches)) &&
      filters.every((term) => matches(term) !== term.negated) &&
      testWords(matches),
  };
}

/** Search matches whole words, and ignores case and punctuation. */
export function wordPattern(phrase: string): RegExp {
  const words = phrase.match(/[\p{L}\p{N}_]+/gu) ?? [];
  const other = "[^\\p{L}\\p{N}_]";
  return new RegExp(`(?<=^|${other})${words.join(`${other}+`)}(?=$|${other})`, "giu");
}

/** Whether a date or a number fits a filter: one value, a comparison such as `>=5`, or a range such as `1..5`. */
export function inRange(value: string | number, filter: string): boolean {
  const [, operator = "", first = "", last] = /^([<>]=?)?(.*?)(?:\.\.(.*))?$/.exec(filter) ?? [];
  const compare = (bound: string) => {
    if (typeof value === "number") return value - Number(bound);
    return Date.parse(bound.length <= 10 ? value.slice(0, 10) : value) - Date.parse(bound);
  };
  if (last !== undefined)
    return (first === "*" || compare(first) >= 0) && (last === "*" || compare(last) <= 0);
  const order = compare(first);
  if (order === 0) return operator === "" || operator.endsWith("=");
  return operator.startsWith(order > 0 ? ">" : "<");
}
