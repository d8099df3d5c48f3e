import { GitHubError, messageOf } from "./errors.js";
import { snapshot } from "./snapshot.js";

/** Makes a function out of one that takes the imported code as well. */
export type Deferring<Code> = <Args extends unknown[], Result>(
  work: (code: Code, ...args: Args) => Promise<Result>,
) => (...args: Args) => Promise<Result>;

function failedToLoad(error: unknown): never {
  throw new GitHubError(
    "unsupported",
    `hubkeep could not load its own code (${messageOf(error)}). If it was updated while this process ran, restart the process.`,
  );
}

/** The calls that wait for code, in the order they were made, and the imports that they wait for. */
const waiting: (() => void)[] = [];
const imports = new Set<() => Promise<void>>();

/**
 * Imports end in any order, so a call also waits for the code of those before it, and starts after them.
 * It imports that code itself, since on workerd a request hangs if it awaits another's promise.
 */
function inTurn(importCode: () => Promise<void>): Promise<void> {
  return new Promise((start) => {
    waiting.push(start);
    imports.add(importCode);
    void Promise.all([...imports].map((one) => one())).then(() => {
      for (const startOne of waiting.splice(0, waiting.indexOf(start) + 1)) startOne();
      if (waiting.length === 0) imports.clear();
    });
  });
}

/** For code that is imported by the first call that needs it, so that start-up does not pay for it. */
export function deferring<Code extends object>(load: () => Promise<Code>): Deferring<Code> {
  let code: Code | undefined;
  let failure: unknown;
  /** It never rejects, since other calls wait for it too. */
  async function importCode(): Promise<void> {
    try {
      code ??= await load();
    } catch (error) {
      failure = error;
    }
  }
  return (work) =>
    async (...args) => {
      if (code && waiting.length === 0) return work(code, ...args);
      // The caller may change its objects while this waits, as a loop does that uses one input for each call.
      const given = snapshot(args);
      await inTurn(importCode);
      return work(code ?? failedToLoad(failure), ...given);
    };
}
