// What the client's methods run. It brings in the pipeline and every operation, so the first call imports it.
import { type Client, withCall } from "../pipeline/call.js";
import { dryRun } from "../pipeline/dry-run.js";
import { operationNamed, writeNamed } from "../pipeline/operation-named.js";
import { OperationWrite } from "../pipeline/operation-write.js";
import { planOf } from "../pipeline/plans.js";
import { runRead } from "../pipeline/read.js";
import type { CallOptions, Plan } from "../pipeline/types.js";
import { validate } from "../pipeline/validate.js";
import { runWrite } from "../pipeline/write.js";

export { apply, batch, planBatch } from "./batches.js";

export function perform(
  client: Client,
  name: string,
  given?: unknown,
  options?: CallOptions,
): Promise<unknown> {
  return withCall(client, name, options, async (call) => {
    const { operation } = operationNamed(client, name);
    const input = validate(operation, given, client.defaultRepo);
    if (operation.kind === "read") return (await runRead(call, operation, input)).data;
    return (await runWrite(new OperationWrite(call, operation, input))).data;
  });
}

export function plan(client: Client, name: string, given?: unknown, options?: CallOptions): Promise<Plan> {
  return withCall(client, name, options, async (call) => {
    const operation = writeNamed(client, name);
    const input = validate(operation, given, client.defaultRepo);
    return planOf(await dryRun(new OperationWrite(call, operation, input)));
  });
}
