import type * as z from "zod";
import { GitHubError, invalidInput } from "../core/errors.js";
import { besides, check } from "../core/problems.js";
import { type Client, toGitHubError } from "../pipeline/call.js";
import type { CallOptions, Plan } from "../pipeline/types.js";
import { withinBytes } from "./byte-budget.js";
import { type Described, type ToolMethods, withPausing } from "./described.js";
import { describeError } from "./explain-error.js";
import { type Repaired, repairInput } from "./repair.js";
import { type ObjectField, published } from "./schema.js";
import type { Tool, ToolResult } from "./types.js";

export interface ToolOutput {
  output: string;
  data: unknown;
}

/** What a tool does with a call. */
export interface ToolRunner {
  /** Its fields, with what repair needs to know of them. */
  inputSchema: ObjectField;
  /** The most characters of output. */
  budget: number;
  /** The most bytes of it in UTF-8. */
  maxBytes?: number;
  run(repaired: Repaired, options: CallOptions | undefined): Promise<ToolOutput>;
  plan(repaired: Repaired, options: CallOptions | undefined): Promise<Plan>;
}

export interface ToolDefinition extends ToolRunner, Omit<Described, "inputSchema"> {}

const CUT = "\n[cut to fit the output limit]";

/** For text that no cursor can reach: an error, or what a write says. The host still has it whole. */
export function cutToBudget(text: string, budget: number): string {
  return (text.length <= budget ? text : text.slice(0, budget - CUT.length) + CUT).toWellFormed();
}

/** Gives a tool what all tools promise: input repair, no throw, no token, and output within the budget. */
export function toolMethods(
  client: Client,
  { inputSchema, budget, maxBytes, run, plan }: ToolRunner,
): ToolMethods {
  const { host, redact } = client.connection;
  const fit = (text: string): Promise<string> =>
    withinBytes({ budget, maxBytes }, (most) => cutToBudget(redact(text), most));
  const repair = (input: unknown): Repaired => repairInput(inputSchema, input, host);
  return {
    async call(input, options): Promise<ToolResult> {
      try {
        const { output, data } = await run(repair(input), options);
        return { success: true, output: await fit(output), data };
      } catch (thrown) {
        const error = toGitHubError(thrown);
        return { success: false, output: await fit(describeError(error)), error };
      }
    },
    plan: async (input, options) => plan(repair(input), options),
  };
}

/** A tool whose code has loaded already. */
export function defineTool(client: Client, definition: ToolDefinition): Tool {
  const {
    budget: _budget,
    maxBytes: _maxBytes,
    run: _run,
    plan: _plan,
    inputSchema,
    ...described
  } = definition;
  return {
    ...withPausing(client, { ...described, inputSchema: published(inputSchema) }),
    ...toolMethods(client, definition),
  };
}

/**
 * The error of a tool call whose parts all failed.
 * @param each What became of each part.
 */
export function allFailed(errors: readonly GitHubError[], each: string): GitHubError {
  const first = errors[0] as GitHubError;
  if (errors.length === 1) return first;
  const permissions = errors.flatMap((error) => error.permissions ?? []);
  const details = permissions.length > 0 ? { permissions, grantable: first.grantable } : {};
  return new GitHubError(first.code, `All ${errors.length} failed.\n${each}`, details);
}

/** The input of a tool that is no operation, or one error that names every problem. */
export function checkedInput<Value>(schema: z.ZodType<Value>, { input, problems }: Repaired): Value {
  const checked = check(schema, input);
  if (checked.problems || problems.length > 0)
    throw invalidInput(...problems, ...besides(problems, checked.problems ?? []));
  return checked.value;
}
