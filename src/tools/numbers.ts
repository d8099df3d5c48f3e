import { invalidInput } from "../core/errors.js";
import { isRecord } from "../core/values.js";
import { MOST_IN_BATCH } from "../pipeline/batch-input.js";
import { type Client, withCall } from "../pipeline/call.js";
import type { CallOptions, Plan } from "../pipeline/types.js";
import { type Input, validate } from "../pipeline/validate.js";
import type { ToolOutput } from "./define-tool.js";
import { TAKE_NUMBERS } from "./operation-fields.js";
import { planToolBatch, runToolBatch, type ToolBatch, toBatchCall } from "./run-batch.js";
import { type OperationCall, planOperation, runOperation } from "./run-operation.js";
import { planToolReads, runToolReads, type ToolReads } from "./run-reads.js";

/** One call for each item. It is the call itself if that has no `numbers`. */
export function splitByNumber(client: Client, tool: OperationCall): OperationCall[] {
  if (!TAKE_NUMBERS.includes(tool.entry.name) || !isRecord(tool.input) || !Array.isArray(tool.input.numbers))
    return [tool];
  const { numbers, number, ...shared } = tool.input;
  const all = [...new Set([...(number === undefined ? [] : [number]), ...numbers])];
  // A cursor belongs to one item, which the model names when it continues.
  if (shared.cursor !== undefined && number !== undefined) return [{ ...tool, input: { ...shared, number } }];
  if (all.length > MOST_IN_BATCH) throw invalidInput(`numbers: takes at most ${MOST_IN_BATCH}`);
  if (all.length > 1 && shared.cursor !== undefined)
    throw invalidInput("cursor: continues one item, so give number and not numbers");
  if (all.length <= 1) return [{ ...tool, input: { ...shared, number: all[0] } }];
  const { operation } = tool.entry;
  return all.map((one) => ({
    ...tool,
    input: validate(operation, { ...shared, number: one }, client.defaultRepo, tool),
  }));
}

function batchOf(calls: OperationCall[]): ToolBatch {
  return {
    calls: calls.map(toBatchCall),
    dryRun: calls[0]?.dryRun,
    nameOf: ({ input }) => `#${input.number}`,
  };
}

function readsOf({ entry, budget }: OperationCall, calls: OperationCall[]): ToolReads {
  const reads = calls.map((call) => ({ call, operation: entry.name, number: (call.input as Input).number }));
  const { number: _number, ...shared } = (calls[0] as OperationCall).input as Input;
  return {
    name: entry.name,
    input: { ...shared, numbers: reads.map(({ number }) => number) },
    reads,
    budget,
    deferred: (rest) =>
      `[clipped] For the rest, repeat with numbers: ${JSON.stringify(rest.map(({ number }) => number))}`,
  };
}

/** `runOperation`, for a tool that may take `numbers`. With several, `data` is a list with an outcome for each. */
export async function runOnItems(
  client: Client,
  tool: OperationCall,
  options?: CallOptions,
): Promise<ToolOutput> {
  const calls = splitByNumber(client, tool);
  if (calls.length === 1) return runOperation(client, calls[0] as OperationCall, options);
  if (tool.entry.operation.kind === "read") return runToolReads(client, readsOf(tool, calls), options);
  return withCall(client, "batch", options, (call) => runToolBatch(call, batchOf(calls)));
}

export async function planOnItems(client: Client, tool: OperationCall, options?: CallOptions): Promise<Plan> {
  const calls = splitByNumber(client, tool);
  if (calls.length === 1) return planOperation(client, calls[0] as OperationCall, options);
  if (tool.entry.operation.kind === "write")
    return withCall(client, "batch", options, (call) => planToolBatch(call, batchOf(calls)));
  return planToolReads(client, readsOf(tool, calls), options);
}
