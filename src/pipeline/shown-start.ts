import { hasCode } from "../core/errors.js";
import { fingerprint, sha256, stableJson } from "../core/hash.js";
import { parseRepo } from "../core/names.js";
import { route, segments } from "../core/route.js";
import { storeKey } from "../core/store.js";
import { untilAborted } from "../core/wait.js";
import type { StartingPoint } from "../define/operation.js";
import { keepForApproval } from "./approvals.js";
import type { Call } from "./call.js";
import type { Prepared } from "./prepare.js";
import type { Plan } from "./types.js";
import type { Input } from "./validate.js";

// A write that starts from a branch is sent from the commit that was shown, however far the branch has moved since.
// Its digest covers that commit, and the store keeps the commit for a caller who comes back with the digest alone.
// A saved plan holds the commit itself. Where neither has it, a branch that has moved gives another digest, and so `stale`.

function keyOf(digest: string): string {
  return storeKey("approval", digest, "start");
}

/** Makes the digest cover a starting point that the payload lets float. */
export async function bindStart(prepared: Prepared): Promise<Prepared> {
  const { call, draft, proposal } = prepared;
  // Version 0.1.0 left the starting point out of its digests, and an approval that it saved still holds.
  if (!draft.start || !draft.floating?.length || call.approved === proposal.digest) return prepared;
  const digest = await sha256(stableJson([proposal.digest, draft.start.commit]));
  return { ...prepared, proposal: { ...proposal, digest } };
}

export async function keepStart({ call, draft, proposal }: Prepared): Promise<void> {
  if (draft.start) await keepForApproval(call, keyOf(proposal.digest), JSON.stringify(draft.start));
}

/** For a plan: the starting point of each of its writes that has one. */
export async function startsOf(writes: readonly Partial<Prepared>[]): Promise<Plan["starts"]> {
  const starting = writes.filter(({ draft }) => draft?.start);
  if (starting.length === 0) return undefined;
  return Object.fromEntries(
    await Promise.all(
      starting.map(async ({ input, draft }) => [await fingerprint(stableJson(input)), draft?.start]),
    ),
  );
}

/** A plan could name any commit, such as a fork's, as the one that "main" stood for. So it must be in that history. */
async function savedStart(call: Call, input: Input): Promise<StartingPoint | undefined> {
  const start = call.savedPlan?.starts?.[await fingerprint(stableJson(input))];
  const repo = parseRepo(input.repo ?? "");
  if (!repo || typeof start?.ref !== "string" || !/^[0-9a-f]{40,64}$/.test(start.commit)) return undefined;
  try {
    const path = route`/repos/${repo}/compare/${start.commit}...${segments(start.ref)}`;
    const { status } = await call
      .open({ repo: input.repo })
      .get<{ status: string }>(path, { query: { per_page: 1 }, shape: "status" });
    return status === "ahead" || status === "identical" ? start : undefined;
  } catch (error) {
    if (hasCode(error, "not_found", "unprocessable")) return undefined;
    throw error;
  }
}

/** The starting point of the plan that the call's `approved` digest stands for. */
export async function approvedStart(call: Call, input: Input): Promise<StartingPoint | undefined> {
  const { client, approved, signal } = call;
  if (approved === undefined) return undefined;
  const stored = await untilAborted(client.sharedStore.get(keyOf(approved)), signal)
    .then((kept) => (kept ? JSON.parse(kept) : undefined))
    .catch(() => undefined);
  return stored ?? savedStart(call, input);
}
