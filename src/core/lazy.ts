/** A value that is built when first asked for, and then kept. Schemas use it, so that start-up does not pay for them. */
export function lazy<Value>(build: () => Value): () => Value {
  let built: { value: Value } | undefined;
  return () => {
    built ??= { value: build() };
    return built.value;
  };
}

/** A value for each owner, such as a call or a client, that is built when first asked for and lives as long as it. */
export function lazyPer<Owner extends object, Value>(
  build: (owner: Owner) => Value,
): (owner: Owner) => Value {
  const values = new WeakMap<Owner, Value>();
  return (owner) => {
    const value = values.get(owner) ?? build(owner);
    values.set(owner, value);
    return value;
  };
}
