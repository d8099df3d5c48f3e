import type { NamedOperation } from "../define/named.js";
import type { Client } from "../pipeline/call.js";
import { operationNamed } from "../pipeline/operation-named.js";
import type { ToolRunner } from "./define-tool.js";
import { planOnItems, runOnItems } from "./numbers.js";
import { fieldsOf } from "./operation-fields.js";
import type { Repaired } from "./repair.js";
import type { OperationCall } from "./run-operation.js";

export function modelCall(
  client: Client,
  entry: NamedOperation,
  repaired: Repaired,
  dryRun: boolean,
): OperationCall {
  return { ...repaired, entry, dryRun, budget: client.limits.maxOutputChars, modelRules: true };
}

export function operationRunner(client: Client, name: string, dryRun: boolean): ToolRunner {
  const entry = operationNamed(client, name);
  return {
    inputSchema: fieldsOf(client, entry),
    budget: client.limits.maxOutputChars,
    run: (repaired, options) => runOnItems(client, modelCall(client, entry, repaired, dryRun), options),
    plan: (repaired, options) => planOnItems(client, modelCall(client, entry, repaired, dryRun), options),
  };
}
