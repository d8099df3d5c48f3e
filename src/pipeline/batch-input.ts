import { hasCode, invalidInput, quoted } from "../core/errors.js";
import { sha256, stableJson } from "../core/hash.js";
import { isRecord } from "../core/values.js";
import { asGiven } from "./as-given.js";
import { type Call, type Client, innerCall } from "./call.js";
import { writeNamed } from "./operation-named.js";
import { OperationWrite } from "./operation-write.js";
import type { BatchCall } from "./types.js";
import { type Input, validate } from "./validate.js";

export const MOST_IN_BATCH = 100;

/** The calls with their inputs validated, or one error that names every problem. */
export function readBatch(client: Client, calls: unknown): BatchCall[] {
  if (!Array.isArray(calls) || calls.length > MOST_IN_BATCH)
    throw invalidInput(`a batch is a list of at most ${MOST_IN_BATCH} calls, each as { operation, input }.`);
  const problems: string[] = [];
  const valid = calls.flatMap((one, index) => {
    try {
      const { operation, input, ...others } = isRecord(one) ? one : ({} as Record<string, unknown>);
      const [unknown] = Object.keys(others);
      if (unknown) throw invalidInput(`unknown key ${quoted(unknown)} (the keys are: operation, input)`);
      return {
        operation: String(operation),
        input: validate(writeNamed(client, operation), input, client.defaultRepo),
      };
    } catch (error) {
      if (!hasCode(error, "invalid_input")) throw error;
      problems.push(`calls[${index}]: ${error.message.replace(/^Invalid input:\s/, "")}`);
      return [];
    }
  });
  if (problems.length > 0) throw invalidInput(...problems);
  return valid;
}

/** The batch's input, for a hook or a saved plan. */
export function inputOfBatch(calls: readonly BatchCall[]): Input {
  return { calls: calls.map(({ operation, input }) => ({ operation, input: asGiven(input) })) };
}

/** Each write is known by its content, not its place, so a retry may leave out or reorder the others. */
export async function writesOf(
  call: Call,
  calls: readonly BatchCall[],
  forModel: boolean,
): Promise<{ write: OperationWrite }[]> {
  const hashes = await Promise.all(calls.map((one) => sha256(stableJson(one))));
  return calls.map(({ operation, input }, index) => {
    const repeats = hashes.slice(0, index).filter((hash) => hash === hashes[index]).length;
    const inner = { ...innerCall(call, operation), batchItem: `${hashes[index]}-${repeats}` };
    const write = new OperationWrite(inner, writeNamed(call.client, operation), input as Input, forModel);
    write.isInBatch = calls.length > 1;
    return { write };
  });
}
