import { GitHubError } from "./errors.js";

export const MAX_VALUES = 20_000;
export const MAX_DEPTH = 8;
export const MAX_INPUT_CHARS = 20_000_000;

function overTheLimit(): GitHubError {
  return new GitHubError(
    "invalid_input",
    `Invalid input: it is over the limit of ${MAX_VALUES} values, ${MAX_DEPTH} levels or ${MAX_INPUT_CHARS} characters.`,
  );
}

/** Every string in an input. It also refuses, before any costlier work, an input that no call could need. */
export function stringsIn(input: unknown): string[] {
  const strings: string[] = [];
  let values = 0;
  let chars = 0;
  const visit = (value: unknown, depth: number): void => {
    if (typeof value === "string") {
      strings.push(value);
      chars += value.length;
    }
    if (++values > MAX_VALUES || chars > MAX_INPUT_CHARS || depth > MAX_DEPTH) throw overTheLimit();
    if (typeof value !== "object" || value === null) return;
    for (const member of Array.isArray(value) ? value : Object.values(value)) visit(member, depth + 1);
  };
  visit(input, 0);
  return strings;
}

/** `JSON.parse` for an input. The values are counted first, since a few megabytes of `{},` would fill the heap. */
export function parseWithinLimits(json: string): unknown {
  if (json.length > MAX_INPUT_CHARS) throw overTheLimit();
  let isInString = false;
  for (let at = 0, values = 0; at < json.length; at++) {
    const character = json[at];
    if (character === "\\") at++;
    else if (character === '"') isInString = !isInString;
    else if (isInString || (character !== "," && character !== "[" && character !== "{")) continue;
    else if (++values > MAX_VALUES) throw overTheLimit();
  }
  const value: unknown = JSON.parse(json);
  stringsIn(value);
  return value;
}

export function isRecord(value: unknown): value is Record<string, unknown> {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

/** One item for each key: the last that has it, in the place of the first. */
export function distinctBy<Item>(items: readonly Item[], keyOf: (item: Item) => unknown): Item[] {
  return [...new Map(items.map((item) => [keyOf(item), item])).values()];
}

/** The items in order, at most `size` to a batch. */
export function batchesOf<Item>(items: readonly Item[], size: number): Item[][] {
  return Array.from({ length: Math.ceil(items.length / size) }, (_, index) =>
    items.slice(index * size, (index + 1) * size),
  );
}

export function deepFreeze<Value>(value: Value): Value {
  if (typeof value === "object" && value !== null) Object.values(Object.freeze(value)).forEach(deepFreeze);
  return value;
}

/** A copy of plain data with `change` applied to every string. */
export function mapStrings<Value>(value: Value, change: (text: string, key: string) => string): Value {
  return JSON.parse(JSON.stringify(value), (key, member: unknown) =>
    typeof member === "string" ? change(member, key) : member,
  );
}

/** One of GitHub's numeric ids. Above 2^53 it stays a string of digits, as a number would name something else. */
export function exactId(digits: string): number {
  return Number.isSafeInteger(Number(digits)) ? Number(digits) : (digits as unknown as number);
}

/** ISO 8601 in whole seconds, as GitHub's filters take it. */
export function isoSeconds(time: string | number): string {
  return new Date(time).toISOString().replace(/\.\d+/, "");
}
