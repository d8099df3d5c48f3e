// Prints every module that is resolved while an entry is imported.
import { registerHooks } from "node:module";

const loaded = new Set();
registerHooks({
  resolve(specifier, context, next) {
    const resolved = next(specifier, context);
    loaded.add(resolved.url);
    return resolved;
  },
});
await import(process.argv[2]);
console.log(JSON.stringify([...loaded]));
