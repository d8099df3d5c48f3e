/** Where a field lies in an input, such as `["comments", 0, "line"]`. Empty for the input as a whole. */
export type FieldPath = readonly (string | number)[];

/** What an interface calls things: `startLine` is `start_line` in a toolset, and `--start-line` on a command line. */
export interface Vocabulary {
  /** What it calls a field. */
  field(path: FieldPath): string;
  /**
   * What it calls an operation.
   * @param name Such as `pulls.get`.
   * @param tool Its tool, where a model should be told to call that next.
   */
  operation(name: string, tool?: string): string;
}

/** A message. One that mentions a field or an operation is a function, so that each interface can use its own names. */
export type Phrase = string | ((names: Vocabulary) => string);

/** One thing that is wrong with an input. */
export interface Problem {
  path: FieldPath;
  /** Follows the field's name, as in `limit: must be at most 1000`. */
  message: Phrase;
}

export function fieldName(path: FieldPath): string {
  return path
    .map((key) => (typeof key === "number" ? `[${key}]` : `.${key.slice(0, 80)}`))
    .join("")
    .replace(/^\./, "");
}

/** The names of the typed client, which its tools share. */
export const CLIENT_NAMES: Vocabulary = {
  field: fieldName,
  operation: (name, tool) => (tool ? `${name} (the tool ${tool})` : name),
};

function say(phrase: Phrase, names: Vocabulary): string {
  return typeof phrase === "string" ? phrase : phrase(names);
}

export function sayProblem({ path, message }: Problem, names: Vocabulary): string {
  return path.length > 0 ? `${names.field(path)}: ${say(message, names)}` : say(message, names);
}

/** A problem may be written the short way, as `changes[0].path: is taken`. */
export function toProblem(problem: Problem | string): Problem {
  if (typeof problem !== "string") return problem;
  const [prefix, field] = /^(\w{1,80}(?:\.\w{1,80}|\[\d{1,9}\]){0,8}): /.exec(problem) ?? [];
  if (!prefix || !field) return { path: [], message: problem };
  const path = [...field.matchAll(/\[(\d+)\]|\w+/g)].map(([key, index]) => (index ? Number(index) : key));
  return { path, message: problem.slice(prefix.length) };
}

/** The first few of a list, as in `a, b and 3 more`. */
export function firstFew<Item>(items: readonly Item[], most: number, show: (item: Item) => string): string {
  const named = items
    .slice(0, most)
    .map((item) => show(item))
    .join(", ");
  return items.length > most ? `${named} and ${items.length - most} more` : named;
}

export function snakeCase(name: string): string {
  return name.replace(/[A-Z]/g, (capital) => `_${capital.toLowerCase()}`);
}
