import { z } from "zod";
import { invalidInput } from "../../core/errors.js";

/** What a model is told about a pattern. */
export const MATCH_HINT = "text or regex; case matters only with a capital";

/** The same for people, to follow a sentence that says what the pattern selects. */
export const MATCH_RULES =
  "A line matches if it holds the pattern as plain text, or if the pattern, read as an RE2 regular expression, finds something in it. Case is ignored unless the pattern has a capital letter.";

export const pattern = z.string().min(1).max(500);

const REGEX_SYNTAX = /[\\^$.|?*+()[\]{}]/;
/** Time per character grows with the compiled size, and a short pattern can repeat itself a thousand times. */
const MAX_PROGRAM_SIZE = 1000;

type Matcher = (line: string) => boolean;

async function compileRegex(source: string, ignoreCase: boolean): Promise<Matcher | undefined> {
  const { RE2JS, RE2JSException } = await import("re2js");
  try {
    const regex = RE2JS.compile(source, ignoreCase ? RE2JS.CASE_INSENSITIVE : 0);
    if (regex.programSize() > MAX_PROGRAM_SIZE) {
      throw invalidInput("match: repeats too much to run quickly; use * or + instead of large counts");
    }
    // Code such as `a || b` is a regex that fits every line, which nobody means.
    return regex.test("") && regex.test("\0") ? undefined : (line) => regex.test(line);
  } catch (error) {
    if (!(error instanceof RE2JSException)) throw error;
    if (/\(\?<?[=!]/.test(source)) throw invalidInput("match: lookahead and lookbehind are not supported");
    return undefined;
  }
}

/** A test for one line, without its line break, in linear time. See {@link MATCH_RULES}. */
export async function compileMatcher(source: string): Promise<Matcher> {
  const unescaped = source.replace(/\\./g, "");
  const ignoreCase = unescaped === unescaped.toLowerCase();
  const text = ignoreCase ? source.toLowerCase() : source;
  const holdsText: Matcher = (line) => (ignoreCase ? line.toLowerCase() : line).includes(text);
  const fitsRegex = REGEX_SYNTAX.test(source) ? await compileRegex(source, ignoreCase) : undefined;
  return fitsRegex ? (line) => holdsText(line) || fitsRegex(line) : holdsText;
}
