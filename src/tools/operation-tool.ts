import { type ListedOperation, toolName } from "../define/named.js";
import type { Client } from "../pipeline/call.js";
import { lazyTool } from "./lazy-tool.js";
import { schemaOf } from "./operation-fields.js";
import type { Tool } from "./types.js";

export function operationTool(client: Client, entry: ListedOperation, dryRun: boolean): Tool {
  const { operation } = entry;
  const writes = operation.kind === "write" && !dryRun;
  const described = {
    name: toolName(entry),
    description: operation.description,
    inputSchema: schemaOf(client, entry),
    readOnly: !writes,
    destructive: writes && operation.destructive === true,
    ...(writes && operation.idempotent && { idempotent: true }),
  };
  return lazyTool(client, described, ({ operationRunner }) => operationRunner(client, entry.name, dryRun));
}
