import { GitHubError } from "../core/errors.js";
import type { Mode } from "../core/events.js";
import { decide, type Ruling, strictest } from "../permissions/decide.js";
import { isRead, STOP_ADVICE, spell, type TypedPermission } from "../permissions/language.js";
import { isSame } from "../permissions/match.js";
import { mergeNeeds } from "../permissions/needs.js";
import type { Call } from "./call.js";
import { type Memory, NO_MEMORY } from "./conversation.js";
import { withRealKind } from "./item-kind.js";
import { withOwnership } from "./ownership.js";

export interface Verdict {
  decision: Mode;
  rulings: Ruling[];
  /** The needs that are not held. */
  lacking: TypedPermission[];
  memory: Memory;
}

const MOST_LACKED_KEPT = 50;

/** The list with the added permissions at its end, and none twice. */
export function including(
  list: readonly TypedPermission[],
  added: readonly TypedPermission[],
): TypedPermission[] {
  return [...list.filter((kept) => !added.some((one) => isSame(one, kept))), ...added];
}

export function verdictOf(rulings: Ruling[], memory: Memory): Verdict {
  const lacking = rulings.filter(({ decision }) => decision !== "allow").map(({ need }) => need);
  return { decision: strictest(rulings), rulings, lacking, memory };
}

/**
 * Asks the policy, and changes nothing.
 * @param filtered See {@link decide}.
 */
export async function judge(
  call: Call,
  needs: readonly TypedPermission[],
  filtered = false,
): Promise<Verdict> {
  const { client } = call;
  const memory = await client.conversation.recall().catch((error: unknown) => {
    // Grants only ever add, so a read is safe to judge without them.
    if (needs.every(isRead)) return NO_MEMORY;
    throw error;
  });
  const real = await Promise.all(needs.map((need) => withRealKind(call, memory, need)));
  const distinct = await Promise.all(
    mergeNeeds(real.flat()).map((need) => withOwnership(call, memory, need)),
  );
  const rulings = distinct.map((need) => decide(client.rules, memory, need, filtered));
  return verdictOf(rulings, memory);
}

/** Reports a verdict as an event. */
export function announce(call: Call, { decision, rulings }: Verdict): void {
  if (!call.client.onEvent) return;
  call.emit({
    type: "decision",
    decision,
    rulings: rulings.map(({ need, decision, because }) => ({ permission: spell(need), decision, because })),
  });
}

export function denied(rulings: readonly Ruling[]): GitHubError {
  const refusals = rulings.filter(({ decision }) => decision === "deny");
  const reasons = refusals.map(({ need, because }) => `${spell(need)} is not permitted: ${because}.`);
  return new GitHubError("permission_denied", `${reasons.join(" ")} ${STOP_ADVICE}`, {
    permissions: refusals.map(({ need }) => spell(need)),
    grantable: false,
  });
}

/** Fails the call unless the verdict is to allow or to ask. */
export async function enforce(call: Call, verdict: Verdict): Promise<void> {
  if (verdict.decision === "allow" || verdict.decision === "ask") return;
  announce(call, verdict);
  if (verdict.decision === "deny") throw denied(verdict.rulings);

  const lacked = verdict.rulings.filter(({ decision }) => decision === "on-request").map(({ need }) => need);
  await call.client.conversation.update((memory) => ({
    lacked: including(memory.lacked, lacked).slice(-MOST_LACKED_KEPT),
  }));
  const permissions = lacked.map(spell);
  throw new GitHubError(
    "permission_denied",
    `Missing permission: ${permissions.join(" and ")}. Ask with ask_custom_permission, then repeat this call.`,
    { permissions, grantable: true },
  );
}

/** Uses up the single-use grants behind a verdict. False means that another call got to one of them first. */
export async function spendGrants({ client }: Call, rulings: readonly Ruling[]): Promise<boolean> {
  const spent = rulings.flatMap(({ spends }) => spends ?? []);
  if (spent.length === 0) return true;
  return client.conversation.update(({ once }) =>
    spent.every((grant) => once.some((held) => isSame(held, grant)))
      ? { once: once.filter((held) => !spent.some((grant) => isSame(held, grant))) }
      : undefined,
  );
}

/** Fails a call that the policy can never permit, and leaves asking for later. */
export async function refuseDenied(call: Call, needs: readonly TypedPermission[]): Promise<void> {
  const verdict = await judge(call, needs);
  if (verdict.decision === "deny") await enforce(call, verdict);
}

export async function grantLasting({ client }: Call, permissions: readonly TypedPermission[]): Promise<void> {
  if (permissions.length === 0) return;
  await client.conversation.update(({ lasting }) => ({ lasting: including(lasting, permissions) }));
}
