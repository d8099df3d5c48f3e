import type * as z from "zod";
import { type Client, withCall } from "../pipeline/call.js";
import {
  type PermissionGrant,
  type PermissionRequest,
  planPermissionRequest,
  requestPermission,
} from "../pipeline/permission-request.js";
import { checkedInput, type ToolRunner } from "./define-tool.js";
import { toolSchema } from "./schema.js";

const OUTCOMES: Record<PermissionGrant["outcome"], string> = {
  held: "You already hold",
  "allowed-once": "Granted for one call:",
  "allowed-always": "Granted:",
};

export function permissionRunner(
  client: Client,
  name: string,
  schema: z.ZodType<PermissionRequest>,
): ToolRunner {
  return {
    inputSchema: toolSchema(schema),
    budget: client.limits.maxOutputChars,
    run: (repaired, options) =>
      withCall(client, name, options, async (call) => {
        const data = await requestPermission(call, checkedInput(schema, repaired));
        return { output: `${OUTCOMES[data.outcome]} ${data.permission}. Repeat the call.`, data };
      }),
    plan: (repaired, options) =>
      withCall(client, name, options, (call) => planPermissionRequest(call, checkedInput(schema, repaired))),
  };
}
