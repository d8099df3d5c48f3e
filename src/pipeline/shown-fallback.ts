import { storeKey } from "../core/store.js";
import { untilAborted } from "../core/wait.js";
import { keepForApproval } from "./approvals.js";
import type { Call } from "./call.js";
import type { Prepared } from "./prepare.js";

// Some writes have a fallback: a commit goes through REST while GraphQL is down. An approved write is sent the way
// that its preview named, so that an outage which begins or ends meanwhile does not void the approval.

function fallbackKeyOf(digest: string): string {
  return storeKey("approval", digest, "fallback");
}

export async function keepFallback({ call, draft, proposal }: Prepared): Promise<void> {
  if (draft.isFallback) await keepForApproval(call, fallbackKeyOf(proposal.digest), "1");
}

/** Whether the plan that the call's `approved` digest stands for used the fallback. Undefined without a digest. */
export async function approvedFallback({ client, approved, signal }: Call): Promise<boolean | undefined> {
  if (approved === undefined) return undefined;
  return untilAborted(client.sharedStore.get(fallbackKeyOf(approved)), signal).then(Boolean, () => false);
}
