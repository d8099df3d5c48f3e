import * as z from "zod";
import { clientOf, type GitHub } from "../client/create-github.js";
import { nonBlank, text } from "../define/fields.js";
import type { Plan } from "../pipeline/types.js";
import type { Described } from "./described.js";
import { lazyTool, withRunners } from "./lazy-tool.js";
import { published, toolSchema } from "./schema.js";
import type { Tool } from "./types.js";

export const PERMISSION_TOOL = "ask_custom_permission";

/**
 * The tool `ask_custom_permission`, with which an agent asks a person for a permission that a call lacked.
 * @example
 * ```ts
 * const tools = [createActionTool(github), createPermissionTool(github)];
 * ```
 */
export function createPermissionTool(github: GitHub): Tool {
  const client = clientOf(github);
  const schema = z.strictObject({ permission: z.string(), reason: nonBlank(text(2000)) });
  const described: Described = {
    name: PERMISSION_TOOL,
    description:
      "Ask the user for a permission, only after a call failed for lack of it. Pass the exact permission from the error, then repeat that call.",
    inputSchema: published(toolSchema(schema)),
    readOnly: false,
    destructive: false,
    onRejected: withRunners(({ rememberRejection }, plan: Plan) => rememberRejection(client, plan)),
  };
  return lazyTool(client, described, withRunners, ({ permissionRunner }) =>
    permissionRunner(client, PERMISSION_TOOL, schema),
  );
}
