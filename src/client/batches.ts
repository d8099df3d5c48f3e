import { type GitHubError, invalidInput } from "../core/errors.js";
import { isRecord } from "../core/values.js";
import { dryRunBatch, runBatch } from "../pipeline/batch.js";
import { type Client, withCall } from "../pipeline/call.js";
import { writeNamed } from "../pipeline/operation-named.js";
import { OperationWrite } from "../pipeline/operation-write.js";
import { planOf, readPlan } from "../pipeline/plans.js";
import { outcomeOf } from "../pipeline/sent.js";
import type {
  ApplyOptions,
  BatchCall,
  BatchOutcome,
  CallOptions,
  CompletePlan,
  Plan,
} from "../pipeline/types.js";
import { validate } from "../pipeline/validate.js";
import { runWrite } from "../pipeline/write.js";

export function batch(
  client: Client,
  calls: readonly BatchCall[],
  options?: CallOptions,
): Promise<BatchOutcome[]> {
  return withCall(client, "batch", options, async (call) =>
    (await runBatch(call, calls)).items.map(outcomeOf),
  );
}

export function planBatch(
  client: Client,
  calls: readonly BatchCall[],
  options?: CallOptions,
): Promise<CompletePlan> {
  return withCall(client, "batch", options, async (call) =>
    planOf((await dryRunBatch(call, calls)).question),
  );
}

function operationOf(plan: unknown): string {
  return isRecord(plan) && typeof plan.operation === "string" ? plan.operation : "apply";
}

/** @param isRetriable Its id serves as its `callId`, so that a retry gives the first result and no error. */
function applyOne(
  client: Client,
  given: Plan,
  options: ApplyOptions | undefined,
  isRetriable: boolean,
): Promise<unknown> {
  return withCall(client, operationOf(given), options, async (outer) => {
    const plan = await readPlan(given);
    const isBatch = plan.operation === "batch";
    const callId = isRetriable || isBatch ? plan.id : outer.callId;
    const call = { ...outer, callId, approved: plan.digest, approvalId: plan.id, savedPlan: plan };
    const forModel = plan.fromModel === true;
    if (isBatch) return (await runBatch(call, plan.input.calls, forModel)).items.map(outcomeOf);
    const operation = writeNamed(client, plan.operation);
    const input = validate(operation, plan.input, client.defaultRepo);
    return (await runWrite(new OperationWrite(call, operation, input, forModel))).data;
  });
}

export async function apply(
  client: Client,
  plans: Plan | readonly Plan[],
  options?: ApplyOptions,
): Promise<unknown> {
  if (options && "approved" in options)
    throw invalidInput("call options: a plan brings its own digest, so leave out approved");
  if (!Array.isArray(plans)) return applyOne(client, plans as Plan, options, false);
  const outcomes: BatchOutcome[] = [];
  for (const plan of plans) {
    const operation = operationOf(plan);
    try {
      const data = await applyOne(client, plan, options, true);
      // A batch stands for its writes, so that one which failed is not hidden inside a success.
      outcomes.push(
        ...(operation === "batch" ? (data as BatchOutcome[]) : [{ operation, success: true as const, data }]),
      );
    } catch (error) {
      outcomes.push({ operation, success: false, error: error as GitHubError });
    }
  }
  return outcomes;
}
