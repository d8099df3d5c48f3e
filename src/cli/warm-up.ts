import { setFlagsFromString } from "node:v8";

/** The largest that V8 takes, and about a thousand times its own. */
const TIERING_BUDGET = 2 ** 31 - 1;

/**
 * Readies `fetch` for a short life. Its HTTP parser is WebAssembly, which V8 would optimise after the first answer.
 * That takes a fifth of a command's processor time, and Node waits for it before it exits.
 */
export function warmUp(): void {
  // This loads `fetch`. It comes first, since Node cannot use its precompiled code once a flag has changed.
  new Headers();
  setFlagsFromString(`--wasm-tiering-budget=${TIERING_BUDGET}`);
}
