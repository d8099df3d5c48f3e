export function cached<Value>(cache: Map<string, Value>, key: string, make: () => Value): Value {
  if (!cache.has(key)) cache.set(key, make());
  return cache.get(key) as Value;
}

/** For `sort`: strings by their code units, and numbers by size. */
export const compare = (one: string | number, other: string | number) =>
  one < other ? -1 : Number(one > other);
