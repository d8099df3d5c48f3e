import * as z from "zod";
import { invalidInput, quoted } from "./errors.js";
import { CLIENT_NAMES, type FieldPath, type Problem, sayProblem } from "./wording.js";

const TYPE_NAMES: Record<string, string> = {
  int: "a whole number",
  array: "a list",
  object: "an object",
  record: "an object",
  boolean: "true or false",
};

const UNITS: Record<string, string> = { string: " characters", array: " items" };

export function unknownKeys(unknown: readonly string[], known: readonly string[]): string {
  const named = unknown.slice(0, 10).map((key) => quoted(key));
  return `unknown key ${named.join(", ")} (the keys are: ${known.join(", ") || "none"})`;
}

/** Says what is wrong for each choice, where zod says only "Invalid input". */
function unionProblem({ errors = [] }: { errors?: z.core.$ZodIssue[][] }): string | undefined {
  const reasons = errors.flatMap(([first]) => (first ? sayProblem(problemOf(first), CLIENT_NAMES) : []));
  return [...new Set(reasons)].slice(0, 10).join(", or ") || undefined;
}

/** Words for zod's findings. A schema's own message takes precedence. */
const inPlainWords: z.core.$ZodErrorMap = (issue) => {
  switch (issue.code) {
    case "invalid_type":
      if (issue.input === undefined) return "is required";
      return `must be ${TYPE_NAMES[issue.expected] ?? `a ${issue.expected}`}`;
    case "invalid_value":
      return `${issue.input === undefined ? "is required, as" : "must be"} one of ${issue.values.join(", ")}`;
    case "too_big":
      return `must be at most ${issue.maximum}${UNITS[issue.origin] ?? ""}`;
    case "too_small":
      if (issue.origin in UNITS && issue.minimum === 1) return "must not be empty";
      return `must be at least ${issue.minimum}${UNITS[issue.origin] ?? ""}`;
    case "unrecognized_keys":
      return unknownKeys(issue.keys, Object.keys((issue.inst as z.ZodObject | undefined)?.shape ?? {}));
    case "invalid_union":
      return issue.input === undefined ? "is required" : unionProblem(issue);
    default:
      return undefined;
  }
};

/** One of some words, as a person may type it in an option. */
export function word<const Word extends string>(...words: [Word, ...Word[]]): z.ZodType<Word> {
  return z
    .string(`must be one of ${words.join(", ")}`)
    .trim()
    .toLowerCase()
    .pipe(z.enum(words));
}

function problemOf({ path, message }: z.core.$ZodIssue, under: FieldPath = []): Problem {
  return { path: [...under, ...path.map((key) => (typeof key === "symbol" ? String(key) : key))], message };
}

export type Checked<Value> =
  { value: Value; problems?: undefined } | { problems: Problem[]; invalidKeys: Set<PropertyKey | undefined> };

/**
 * Parses a value, and gives its problems in plain words.
 * @param under Where the value lies, if it is a part of something.
 */
export function check<Value>(
  schema: z.ZodType<Value>,
  value: unknown,
  under: FieldPath = [],
): Checked<Value> {
  const { data, error } = schema.safeParse(value, { error: inPlainWords });
  if (!error) return { value: data };
  return {
    problems: error.issues.map((issue) => problemOf(issue, under)),
    invalidKeys: new Set(error.issues.map(({ path }) => path[0])),
  };
}

/**
 * The parsed value, or one `invalid_input` for all of its problems.
 * @param subject What the value is, if the messages should say so: `options`.
 */
export function parseOrRefuse<Value>(schema: z.ZodType<Value>, value: unknown, subject?: string): Value {
  const checked = check(schema, value);
  if (checked.problems)
    throw invalidInput(...(subject ? within(subject, checked.problems) : checked.problems));
  return checked.value;
}

/** The problems of a later check, without those about a field that an earlier one has found fault with. */
export function besides(earlier: readonly Problem[], later: readonly Problem[]): Problem[] {
  const named = new Set(earlier.map(({ path }) => JSON.stringify(path)));
  const isNamed = ({ path }: Problem): boolean =>
    path.some((_, index) => named.has(JSON.stringify(path.slice(0, index + 1))));
  return later.filter((problem) => !isNamed(problem));
}

/** Problems of something other than the input, such as `call options`. */
export function within(subject: string, problems: readonly Problem[]): Problem[] {
  return problems.map((problem) => ({
    path: [],
    message: `${subject}: ${sayProblem(problem, CLIENT_NAMES)}`,
  }));
}
