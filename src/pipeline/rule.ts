import { messageOf } from "../core/errors.js";
import { deepFreeze } from "../core/values.js";
import { throwIfAborted, untilAborted } from "../core/wait.js";
import { isRead } from "../permissions/language.js";
import type { PlannedWrite } from "../permissions/policy.js";
import { type Verdict, verdictOf } from "./authorize.js";
import type { Call } from "./call.js";

export const RULE_ASKS = "The policy's rule asks about this write.";

/** `false` is what `condition && "ask"` gives, and `"allow"` cannot loosen anything. */
const NO_OBJECTION: unknown[] = [undefined, null, false, "allow"];

/** What the policy's `rule` has against a write. Whatever goes wrong in it is a refusal. */
export async function consultRule(
  call: Call,
  write: PlannedWrite,
): Promise<{ asks?: true; refusal?: string }> {
  const { rule } = call.client.rules;
  if (!rule) return {};
  try {
    const answer = await untilAborted(Promise.resolve(rule(deepFreeze(structuredClone(write)))), call.signal);
    if (NO_OBJECTION.includes(answer)) return {};
    if (answer === "ask") return { asks: true };
    if (answer === "deny") return { refusal: "the policy's rule denies this write" };
    return { refusal: 'the policy\'s rule failed (it must give "ask", "deny" or nothing)' };
  } catch (error) {
    throwIfAborted(call.signal);
    return { refusal: `the policy's rule failed (${messageOf(error)})` };
  }
}

/** The verdict with each of its writes denied. */
export function overruled(verdict: Verdict, because: string): Verdict {
  const rulings = verdict.rulings.map((ruling) =>
    isRead(ruling.need) ? ruling : { need: ruling.need, decision: "deny" as const, because },
  );
  return verdictOf(rulings, verdict.memory);
}
