import { GitHubError } from "../core/errors.js";
import { throwIfAborted } from "../core/wait.js";
import { spell, spellAll, type TypedPermission } from "../permissions/language.js";
import { lastingGrantFor } from "../permissions/lasting.js";
import { notePlanned, requireUnexpired } from "./approvals.js";
import { asGiven } from "./as-given.js";
import { announce, enforce, grantLasting } from "./authorize.js";
import type { Call } from "./call.js";
import { blocked, isOnlyAReasonToAsk } from "./guards.js";
import { allows, consultHook, type HookReply, refusal } from "./hook.js";
import { changedSinceApproval, type Prepared } from "./prepare.js";
import type { Proposal } from "./types.js";

/** Why a call may go on. */
export interface Consent extends Partial<HookReply> {
  /** `policy` means that nobody had to be asked, and `digest` that the call came with `approved`. */
  via: "policy" | "hook" | "digest";
  /** What the person was shown. */
  shown?: Proposal;
}

/** Adapters know these refusals by their words, since a hand-made tool may pass on only the text. */
export const NOBODY_TO_ASK = "there is nobody to ask";

function nobodyToAsk(permissions: string[]): GitHubError {
  return new GitHubError(
    "permission_denied",
    `${permissions.join(" and ")} needs approval, and ${NOBODY_TO_ASK}: the host must pass an \`approve\` hook or allow it in the policy. Stop, and tell the user.`,
    { permissions, grantable: false },
  );
}

export function cannotBeEdited(): GitHubError {
  return refusal({ outcome: "rejected", fault: "it gave an input, and only a write can be edited" });
}

/** Checks the preview as well as the digest, since a forged plan could pair a harmless preview with another write. */
function requireShown(saved: Proposal, current: Proposal): void {
  const unseen = current.warnings.filter(
    (warning) => !saved.warnings.includes(warning) && !isOnlyAReasonToAsk(warning),
  );
  if (unseen.length > 0) {
    throw new GitHubError(
      "stale",
      `The plan lacks a warning that this client gives: ${unseen.join(" ")} Nothing was sent. Plan it again with this client's policy.`,
    );
  }
  if (saved.digest !== current.digest) throw changedSinceApproval();
  if (saved.summary === current.summary && saved.preview === current.preview) return;
  throw new GitHubError(
    "stale",
    "The plan's preview is not the one that this write has now: something changed on GitHub, or the plan was altered. Nothing was sent. Plan it again.",
  );
}

/**
 * Gets a person's answer, from the call's `approved` digest or from the hook, and reports it as an event.
 * @param grants What "always" would grant.
 */
export async function ask(
  call: Call,
  proposal: Proposal,
  input: Record<string, unknown>,
  grants: readonly TypedPermission[],
): Promise<Consent & HookReply> {
  const { approve } = call.client;
  let reply: HookReply = { outcome: "allowed-once", by: call.by };
  if (call.approved !== undefined) {
    if (call.savedPlan) requireShown(call.savedPlan, proposal);
    if (call.approved !== proposal.digest) throw changedSinceApproval();
    await requireUnexpired(call);
  } else {
    if (!approve) throw nobodyToAsk(proposal.permissions);
    const askedAt = performance.now();
    reply = await consultHook(call, approve, {
      ...proposal,
      input: asGiven(input),
      grants: spellAll(grants),
    });
    call.record?.({ type: "hook", outcome: reply.outcome, durationMs: performance.now() - askedAt });
    // A hook that could not get an answer may keep the digest, to pass it as `approved` later.
    if (!allows(reply)) await notePlanned(call, proposal.digest);
  }

  const via = call.approved === undefined ? "hook" : "digest";
  const { outcome, by, reason } = reply;
  const { summary, permissions, warnings, digest } = proposal;
  call.emit({
    type: "approval",
    outcome,
    ...(by ? { by, via } : { by: via }),
    ...(reason && { reason }),
    ...(reply.input && { edited: true }),
    summary,
    permissions,
    warnings,
    digest,
  });
  throwIfAborted(call.signal);
  return { ...reply, via, shown: proposal };
}

/** What "always" grants: the writes that were shown and are not held, or are held for a single use only. */
function notYetLasting({ proposal, verdict }: Prepared): TypedPermission[] {
  return verdict.rulings
    .filter(
      ({ need, decision, spends }) =>
        (decision !== "allow" || spends) && proposal.permissions.includes(spell(need)),
    )
    .flatMap(({ need }) => lastingGrantFor(need) ?? []);
}

/** A person who edits a write approves their own edit, unless it needs more or brings a new warning. */
export function isCoveredBy(shown: Proposal, edited: Proposal): boolean {
  return (
    edited.permissions.every((permission) => shown.permissions.includes(permission)) &&
    edited.warnings.every((warning) => shown.warnings.includes(warning))
  );
}

/**
 * Returns only if the call may go on. It asks a person if the policy or a guard says so.
 * @param edit The answer in which a person gave this call's input.
 */
export async function confirm(prepared: Prepared, edit?: Consent): Promise<Consent> {
  const { call, input, verdict, findings, decision, proposal } = prepared;
  await enforce(call, verdict);
  announce(call, verdict);
  if (edit?.shown && isCoveredBy(edit.shown, proposal)) return { ...edit, input: undefined };
  if (decision !== "ask" && call.approved === undefined) return { via: "policy" };
  if (verdict.decision === "allow" && call.approved === undefined && !call.client.approve)
    throw blocked(call, `${findings.join(" ")} A person must approve this, and ${NOBODY_TO_ASK}.`);

  const grants = notYetLasting(prepared);
  const consent = await ask(call, proposal, input, grants);
  if (!allows(consent)) throw refusal(consent, proposal.permissions);
  if (consent.outcome === "allowed-always") await grantLasting(call, grants);
  return consent;
}
