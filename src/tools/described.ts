import type { Client } from "../pipeline/call.js";
import type { Pausing, Tool } from "./types.js";

export type ToolMethods = Pick<Tool, "call" | "plan">;

/** What a tool says of itself. */
export type Described = Omit<Tool, keyof ToolMethods | "pausing"> & Pick<Pausing, "onRejected">;

/** Adds what adapters need of the client. */
export function withPausing(
  { approve, rules, store, conversationId }: Client,
  { onRejected, ...described }: Described,
): Omit<Tool, keyof ToolMethods> {
  const needed = !approve && (!described.readOnly || rules.reads === "ask");
  return { ...described, pausing: { needed, place: () => ({ store, conversationId }), onRejected } };
}
