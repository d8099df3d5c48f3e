import { type ListedOperation, toolName } from "../define/named.js";
import type { Client } from "../pipeline/call.js";
import { lazyTool, withRunners } from "./lazy-tool.js";
import { shownSchemaOf } from "./operation-fields.js";
import type { Tool } from "./types.js";

export function operationTool(client: Client, entry: ListedOperation, dryRun: boolean): Tool {
  const { operation } = entry;
  const writes = operation.kind === "write" && !dryRun;
  const described = {
    name: toolName(entry),
    description: operation.description,
    inputSchema: shownSchemaOf(client, entry),
    readOnly: !writes,
    destructive: writes && operation.destructive === true,
    ...(writes && operation.idempotent && { idempotent: true }),
  };
  return lazyTool(client, described, withRunners, ({ operationRunner }) =>
    operationRunner(client, entry.name, dryRun),
  );
}
