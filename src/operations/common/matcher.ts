import * as z from "zod";
import { type GitHubError, invalidInput } from "../../core/errors.js";
import { lazy } from "../../core/lazy.js";
import { sleep } from "../../core/wait.js";
import { ofKind } from "../../define/kinds.js";
import { requiredTexts } from "./required-text.js";
import { withoutEnding } from "./text.js";

/** What a model is told about a pattern. */
export const MATCH_HINT = "smart-case text or regex";

/** The same for people, to follow a sentence that says what the pattern selects. */
export const MATCH_RULES =
  "A line matches if it holds the pattern as plain text, or if the pattern, read as an RE2 regular expression, finds something in it. Case is ignored unless the pattern has a capital letter.";

export const pattern = lazy(() => ofKind("exact", z.string()).min(1).max(500));

const REGEX_SYNTAX = /[\\^$.|?*+()[\]{}]/;
/** Time per character grows with the compiled size, and a short pattern can repeat itself a thousand times. */
const MAX_PROGRAM_SIZE = 1000;

/** Matching may take this long in a call, and a little more for each character, so that a huge log still gets through. */
const ALLOWANCE_MS = 1500;
const ALLOWANCE_MS_PER_CHARACTER = 0.0003;
/** After this long, timers and other calls get their turn. */
const TURN_MS = 20;
const FIRST_ATTEMPT_MS = 125;
const CHARACTERS_BETWEEN_CHECKS = 1024;

/** A test for one line, without its line break. */
export type Matcher = (line: string) => Promise<boolean>;

type Test = (line: string) => boolean;

function tooSlow(field: string, reason: string): GitHubError {
  return invalidInput({ path: [field], message: `${reason}; shorten it, and avoid large counts` });
}

async function compileRegex(source: string, ignoreCase: boolean, field: string): Promise<Test | undefined> {
  const { RE2JS, RE2JSException } = await import("re2js");
  try {
    const regex = RE2JS.compile(ignoreCase ? `(?i)${source}` : source);
    if (regex.programSize() > MAX_PROGRAM_SIZE) throw tooSlow(field, "is too complex to run quickly");
    // Code such as `a || b` is a regex that fits every line, which nobody means.
    return source.includes("|") && regex.test("") && regex.test("\0")
      ? undefined
      : (line) => regex.test(line);
  } catch (error) {
    if (!(error instanceof RE2JSException)) throw error;
    if (/\(\?<?[=!]/.test(source))
      throw invalidInput({ path: [field], message: "lookahead and lookbehind are not supported" });
    return undefined;
  }
}

/** RE2 cannot be interrupted, and a minified file is one line. So a long line calls `check` while it is being read. */
function watched(line: string, check: (charactersRead: number) => void): string {
  if (line.length <= CHARACTERS_BETWEEN_CHECKS) return line;
  let reads = 0;
  return Object.assign(Object(line), {
    charCodeAt(index: number): number {
      if (++reads % CHARACTERS_BETWEEN_CHECKS === 0) check(index);
      return line.charCodeAt(index);
    },
  });
}

/** Thrown through RE2, to take the thread back from it. */
const INTERRUPTION = Symbol("interruption");

/** RE2's time is linear, but some patterns cost a thousand times more for each character than others. */
function bounded(test: Test, signal: AbortSignal | undefined, field: string): Matcher {
  let allowance = ALLOWANCE_MS;
  let sinceTurn = 0;

  /** Undefined if the line takes longer than `mostMs`. */
  function attempt(line: string, mostMs: number): boolean | undefined {
    const start = performance.now();
    const leftAfter = (characters: number): number => {
      const left = allowance + characters * ALLOWANCE_MS_PER_CHARACTER - (performance.now() - start);
      if (left < 0) throw tooSlow(field, "takes too long on this text");
      return left;
    };
    const check = (characters: number): void => {
      leftAfter(characters);
      if (performance.now() - start > mostMs) throw INTERRUPTION;
    };
    try {
      const isMatch = test(watched(line, check));
      allowance = leftAfter(line.length);
      return isMatch;
    } catch (error) {
      if (error !== INTERRUPTION) throw error;
      return undefined;
    } finally {
      sinceTurn += performance.now() - start;
    }
  }

  return async (line) => {
    // A signal fires only between turns, and RE2 cannot resume. So a slow line starts over, with twice the time.
    for (let mostMs = signal ? FIRST_ATTEMPT_MS : Infinity; ; mostMs *= 2) {
      const isMatch = attempt(line, mostMs);
      if (sinceTurn > TURN_MS) {
        sinceTurn = 0;
        await sleep(0, signal);
      }
      if (isMatch !== undefined) return isMatch;
    }
  };
}

/** Also gives texts of which a matching line holds at least one, in any case. */
async function compile(
  source: string,
  signal: AbortSignal | undefined,
  field: string,
): Promise<[Matcher, string[]]> {
  const unescaped = source.replace(/\\./g, "");
  const ignoreCase = unescaped === unescaped.toLowerCase();
  const text = ignoreCase ? source.toLowerCase() : source;
  const holdsText: Test = (line) => (ignoreCase ? line.toLowerCase() : line).includes(text);
  const fitsRegex = REGEX_SYNTAX.test(source) ? await compileRegex(source, ignoreCase, field) : undefined;
  if (!fitsRegex) return [async (line) => holdsText(line), [source]];
  return [
    bounded((line) => holdsText(line) || fitsRegex(line), signal, field),
    [source, ...requiredTexts(source)],
  ];
}

/** Make one for each call: it stops at the signal, and fails once it has used its time. See {@link MATCH_RULES}. */
export async function compileMatcher(source: string, signal: AbortSignal | undefined): Promise<Matcher> {
  return (await compile(source, signal, "match"))[0];
}

/** Gives the numbers of a text's matching lines. */
export type LineSearch = (text: string) => Promise<number[]>;

/**
 * {@link compileMatcher} for many whole files. The runtime's own engine, which is many times faster than RE2, skips to
 * the lines that can match. It is given only plain texts, so it cannot backtrack.
 */
export async function compileLineSearch(
  source: string,
  signal: AbortSignal | undefined,
  field: string,
): Promise<LineSearch> {
  const [isMatch, required] = await compile(source, signal, field);
  const candidate = new RegExp(
    required.map((text) => text.replace(/[\\^$.|?*+()[\]{}]/g, "\\$&")).join("|"),
    "giu",
  );
  return async (text) => {
    const matches: number[] = [];
    const endOfLine = (start: number): number => text.indexOf("\n", start) + 1 || text.length;
    for (let start = 0, number = 1; start < text.length; number++) {
      candidate.lastIndex = start;
      const found = candidate.exec(text);
      if (!found) break;
      let end = endOfLine(start);
      for (; end <= found.index; number++) [start, end] = [end, endOfLine(end)];
      if (await isMatch(withoutEnding(text.slice(start, end)))) matches.push(number);
      start = end;
    }
    return matches;
  };
}
