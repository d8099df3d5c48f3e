import type { ListedOperation } from "../../define/named.js";
import type { Client } from "../../pipeline/call.js";
import { lazyTool, withRunners } from "../lazy-tool.js";
import { shownSchemaOf } from "../operation-fields.js";
import type { Tool } from "../types.js";
import { describeOffers } from "./describe.js";
import { type CallKind, type Menu, TOOL_NAMES } from "./menu.js";

const PURPOSES: Record<CallKind, string> = {
  read: "Read GitHub. Batch all you need: calls run at once.",
  write: "Change GitHub. Batch only independent calls: if one fails, the rest still go.",
};

/** `github_query` for the reads among these operations and `github_change` for the writes, where there are any. */
export function compactTools(
  client: Client,
  chosen: readonly ListedOperation[],
  { dryRun, names }: Pick<Menu, "dryRun" | "names">,
): Tool[] {
  const offers = chosen.map((entry) => ({ entry, fields: shownSchemaOf(client, entry) }));
  return (["read", "write"] as const).flatMap((kind) => {
    const own = offers.filter(({ entry }) => entry.operation.kind === kind);
    if (own.length === 0) return [];
    const writes = kind === "write" && !dryRun;
    const described = {
      name: TOOL_NAMES[kind],
      ...describeOffers(PURPOSES[kind], own, client.defaultRepo?.fullName),
      readOnly: !writes,
      destructive: writes && own.some(({ entry }) => entry.operation.destructive),
    };
    return lazyTool(client, described, withRunners, ({ compactRunner }) =>
      compactRunner(client, { kind, offers, dryRun, names }),
    );
  });
}
