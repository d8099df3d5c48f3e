import { GitHubError, messageOf } from "./errors.js";
import { snapshot } from "./values.js";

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

/** For code that is imported by the first call that needs it, so that start-up does not pay for it. */
export function deferring<Code extends object>(load: () => Promise<Code>): Deferring<Code> {
  // The code is kept and not its promise, since on workerd a request hangs if it awaits another's.
  let code: Code | undefined;
  return (work) =>
    async (...args) => {
      if (code) return work(code, ...args);
      // The caller may change its objects while this waits, as a loop does that uses one input for each call.
      const given = snapshot(args);
      code = await load().catch(failedToLoad);
      return work(code, ...given);
    };
}
