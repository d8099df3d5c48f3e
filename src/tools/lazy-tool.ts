import { type Deferring, deferring } from "../core/deferred.js";
import type { GitHubError } from "../core/errors.js";
import type { Client } from "../pipeline/call.js";
import type { CallOptions } from "../pipeline/types.js";
import type { ToolRunner, toolMethods } from "./define-tool.js";
import { type Described, type ToolMethods, withPausing } from "./described.js";
import { describeError } from "./explain-error.js";
import type { Tool } from "./types.js";

export const withRunners = deferring(() => import("./runners.js"));

/** A tool that can be shown to a model at once, and imports its code when it is first called. */
export function lazyTool<Code extends { toolMethods: typeof toolMethods }>(
  client: Client,
  described: Described,
  withCode: Deferring<Code>,
  runnerOf: (code: Code) => ToolRunner,
): Tool {
  let built: ToolMethods | undefined;
  function methods(code: Code): ToolMethods {
    built ??= code.toolMethods(client, runnerOf(code));
    return built;
  }
  const call = withCode((code, input: unknown, options?: CallOptions) => methods(code).call(input, options));
  return {
    ...withPausing(client, described),
    // A call never throws, not even if its code fails to load.
    call: (input, options) =>
      call(input, options).catch((error: GitHubError) => ({
        success: false,
        output: describeError(error),
        error,
      })),
    plan: withCode((code, input: unknown, options?: CallOptions) => methods(code).plan(input, options)),
  };
}
