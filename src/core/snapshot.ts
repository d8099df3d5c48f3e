import { MAX_DEPTH, MAX_VALUES } from "./values.js";

/** The object and its prototypes, short of `Object.prototype`, of which another realm, such as Jest's, has its own. */
function chainOf(value: object): object[] {
  const parent: object | null = Object.getPrototypeOf(value);
  return parent && Object.getPrototypeOf(parent) ? [value, ...chainOf(parent)] : [value];
}

/** An object of the same class, with each field and getter as it now reads. */
function copyOfObject(value: object, copy: (member: unknown) => unknown): object {
  const members = chainOf(value).flatMap((level) =>
    Object.getOwnPropertyNames(level).flatMap((key) => {
      if (key === "constructor" && level !== value) return [];
      const member: unknown = Reflect.get(value, key);
      // Only the original has the private fields that a method may use.
      const isMethod = typeof member === "function" && level !== value;
      const enumerable = Object.prototype.propertyIsEnumerable.call(value, key);
      const held = isMethod ? member.bind(value) : copy(member);
      return [[key, { value: held, enumerable, writable: true, configurable: true }] as const];
    }),
  );
  return Object.create(Object.getPrototypeOf(value), Object.fromEntries(members));
}

/**
 * A copy of the data in a call's arguments. Unlike `structuredClone`, it keeps classes, and leaves a signal or a
 * function as it is. It also leaves alone what validation will refuse for its size or depth.
 */
export function snapshot<Value>(given: Value): Value {
  const copies = new Map<object, unknown>();
  function copy(value: unknown, depth: number): unknown {
    // A batch or a saved plan wraps its inputs in a few more levels.
    if (typeof value !== "object" || value === null || depth > 2 * MAX_DEPTH) return value;
    if (value instanceof Date) return new Date(value);
    const isData = Array.isArray(value)
      ? value.length <= MAX_VALUES
      : Object.prototype.toString.call(value) === "[object Object]" && !("addEventListener" in value);
    if (!isData) return value;
    if (!copies.has(value)) {
      // Until its copy is done, a value that holds itself finds the original here.
      copies.set(value, value);
      const inner = (member: unknown): unknown => copy(member, depth + 1);
      copies.set(value, Array.isArray(value) ? value.map(inner) : copyOfObject(value, inner));
    }
    return copies.get(value);
  }
  try {
    return copy(given, 0) as Value;
  } catch {
    // A getter threw. Validation will meet it again, and report it.
    return given;
  }
}
