import { fieldName, snakeCase, type Vocabulary } from "../../core/wording.js";

/** How a toolset speaks of what the client's messages name. */
export interface Names {
  /** The operation's field for each of the tool's parameters. */
  fields: Readonly<Record<string, string>>;
  /** What to use in place of a method such as `pulls.get`. */
  methods: Readonly<Record<string, string>>;
}

/** The fields for some parameters: each one's name in camel case, unless `renamed` has another. */
export function fieldNamesOf(parameters: readonly string[], renamed: Names["fields"] = {}): Names["fields"] {
  const camelCase = (name: string): string =>
    name.replace(/_(.)/g, (_, letter: string) => letter.toUpperCase());
  return Object.fromEntries(parameters.map((name) => [name, renamed[name] ?? camelCase(name)]));
}

/** The values of the parameters in `fields`, under the operation's names. */
export function toFields(given: Record<string, unknown>, fields: Names["fields"]): Record<string, unknown> {
  const present = Object.entries(fields).filter(([parameter]) => given[parameter] !== undefined);
  return Object.fromEntries(present.map(([parameter, field]) => [field, given[parameter]]));
}

/** Names a field by the parameter that fills it, and an operation by the tool or action that runs it. */
export function vocabularyOf({ fields, methods }: Names): Vocabulary {
  const parameters = new Map(Object.entries(fields).map(([parameter, field]) => [field, parameter]));
  return {
    field(path) {
      const [first, ...rest] = path.map((step) => (typeof step === "string" ? snakeCase(step) : step));
      return (
        parameters.get(fieldName(path)) ??
        fieldName([parameters.get(String(path[0])) ?? first ?? "", ...rest])
      );
    },
    operation: (name) => methods[name] ?? `${name} (not in this toolset)`,
  };
}
