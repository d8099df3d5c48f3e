import { deferring } from "../core/deferred.js";
import type { GitHubError } from "../core/errors.js";
import type { Client } from "../pipeline/call.js";
import type { CallOptions } from "../pipeline/types.js";
import type { Runner } from "./define-tool.js";
import { type Described, type ToolMethods, withPausing } from "./described.js";
import { describeError } from "./explain-error.js";
import type { Tool } from "./types.js";

type Runners = typeof import("./runners.js");

export const withRunners = deferring<Runners>(() => import("./runners.js"));

/** A tool that can be shown to a model at once, and imports its code when it is first called. */
export function lazyTool(client: Client, described: Described, runnerOf: (runners: Runners) => Runner): Tool {
  let built: ToolMethods | undefined;
  function methods(runners: Runners): ToolMethods {
    built ??= runners.toolMethods(client, runnerOf(runners));
    return built;
  }
  const call = withRunners((runners, input: unknown, options?: CallOptions) =>
    methods(runners).call(input, options),
  );
  return {
    ...withPausing(client, described),
    // A call never throws, not even if its code fails to load.
    call: (input, options) =>
      call(input, options).catch((error: GitHubError) => ({
        success: false,
        output: describeError(error),
        error,
      })),
    plan: withRunners((runners, input: unknown, options?: CallOptions) =>
      methods(runners).plan(input, options),
    ),
  };
}
