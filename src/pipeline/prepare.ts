import { GitHubError, hasCode } from "../core/errors.js";
import type { Mode } from "../core/events.js";
import { sha256, stableJson } from "../core/hash.js";
import type { Draft } from "../define/operation.js";
import { isRead, spellAll, type TypedPermission } from "../permissions/language.js";
import { placeName } from "../permissions/places.js";
import { literal } from "../render/markdown.js";
import { type PreviewPart, printPreview } from "../render/preview.js";
import { withAsides } from "./asides.js";
import { judge, type Verdict } from "./authorize.js";
import type { Call } from "./call.js";
import { blockCredentials, guardFindings, writeLimitFinding } from "./guards.js";
import { consultRule, overruled, RULE_ASKS } from "./rule.js";
import type { Asides, Proposal } from "./types.js";
import type { Input } from "./validate.js";
import { withWaitingMerges } from "./waiting-merges.js";

/** A call that has been planned and judged. Nobody has been asked yet, and nothing has been sent. */
export interface Prepared {
  readonly call: Call;
  readonly input: Input;
  readonly draft: Draft<unknown>;
  readonly needs: readonly TypedPermission[];
  /** The policy's ruling on `needs`. */
  readonly verdict: Verdict;
  /** Why the guards want a person to be asked, even if the policy allows the call. */
  readonly findings: readonly string[];
  /** What the policy and the guards decide together. */
  readonly decision: Mode;
  /** What a person is shown. */
  readonly proposal: Proposal;
  readonly asides?: Asides;
}

/** Anything that can be prepared: an operation, a command or a read. */
export interface Preparable<Result extends Prepared = Prepared> {
  readonly call: Call;
  /** @param earlier Given when it is prepared once more, to see whether an earlier result still holds. */
  prepare(earlier?: Result): Promise<Result>;
}

export function isWrite({ needs }: Pick<Prepared, "needs">): boolean {
  return !needs.every(isRead);
}

export function previewInput(input: Input): PreviewPart[] {
  return [{ label: "Input", text: JSON.stringify(input, undefined, 2), language: "json" }];
}

/** @param binds What it covers, beside the operation and the host. Changing that voids saved approvals. */
function digestOf({ operation, client }: Call, binds: unknown): Promise<string> {
  return sha256(stableJson([operation, client.connection.host.restUrl, binds]));
}

export async function propose(
  call: Call,
  { summary, preview = [], warnings = [] }: Pick<Draft<unknown>, "summary" | "preview" | "warnings">,
  permissions: readonly TypedPermission[],
  binds: unknown,
): Promise<Proposal> {
  const { redact } = call.client.connection;
  return {
    operation: call.operation,
    summary: redact(literal(summary)),
    preview: redact(printPreview(summary, preview)),
    permissions: spellAll(permissions),
    warnings: warnings.map((warning) => redact(literal(warning))),
    digest: await digestOf(call, binds),
  };
}

/** What the policy allows is still asked about if a guard has a finding. */
export function decisionOf({ decision }: Verdict, findings: readonly string[]): Mode {
  return decision === "allow" && findings.length > 0 ? "ask" : decision;
}

/** The part of the payload that the digest covers. */
function pinnedPart({ payload, floating }: Draft<unknown>): unknown {
  if (!floating) return payload;
  return Object.fromEntries(Object.entries(payload as object).filter(([key]) => !floating.includes(key)));
}

/**
 * The last step of every `prepare`: puts a draft before the policy and the guards. It asks nobody and uses up nothing.
 * @param filtered See {@link judge}.
 */
export async function assess(
  call: Call,
  planned: Pick<Prepared, "input" | "draft" | "needs">,
  filtered = false,
): Promise<Prepared> {
  const asPlanned = await judge(call, planned.needs, filtered);
  const { input, draft, needs } =
    asPlanned.decision === "deny" ? planned : await withWaitingMerges(call, planned);
  const judged = needs === planned.needs ? asPlanned : await judge(call, needs, filtered);
  const writes = needs.filter((need) => !isRead(need));
  const targets = writes.map(placeName);
  const isGuarded = writes.length > 0 && judged.decision !== "deny";
  if (isGuarded)
    await blockCredentials(
      call,
      draft.newText ?? [],
      typeof input.repo === "string" ? input.repo : undefined,
    );
  // Marking a notification as read shows nothing to other people, so it cannot leak anything.
  const seenByOthers = writes.filter(({ action }) => action !== "notification.update").map(placeName);
  const mayBePublic = seenByOthers.filter((target) => target !== draft.createsPrivate?.toLowerCase());
  const guarded = isGuarded ? await guardFindings(call, judged.memory, mayBePublic, draft) : [];
  const risks = [...guarded, ...(draft.risks ?? [])];
  const { asks, refusal } = isGuarded
    ? await consultRule(call, {
        operation: call.operation,
        input,
        summary: draft.summary,
        permissions: writes.map(({ own: _own, isByViewer: _isByViewer, ...need }) => need),
        paths: draft.paths?.filter(Boolean) ?? [],
        warnings: [...(draft.warnings ?? []), ...risks],
      })
    : {};
  const verdict = refusal ? overruled(judged, refusal) : judged;
  const limit =
    isGuarded && verdict.decision === "allow" ? writeLimitFinding(call, verdict.memory) : undefined;
  const findings = [...risks, ...(asks ? [RULE_ASKS] : []), ...(limit ? [limit] : [])];

  const held = writes.length > 0 ? writes : needs;
  const { shown, asides } = await withAsides(draft, input, call.savedPlan);
  // The digest leaves out `maxWrites` and the rule: they only ask for a person, and must not void that person's
  // approval.
  const bindsOf = (payload: unknown): unknown => [String(input.repo).toLowerCase(), targets, payload, risks];
  // An approval that an earlier release saved is a digest of the payload as that release made it.
  const isFormer =
    draft.formerPayload !== undefined &&
    call.approved === (await digestOf(call, bindsOf(draft.formerPayload)));
  const proposal = await propose(
    call,
    { ...shown, warnings: [...(draft.warnings ?? []), ...findings] },
    verdict.lacking.length > 0 ? verdict.lacking : held,
    bindsOf(isFormer ? draft.formerPayload : pinnedPart(draft)),
  );
  const decision = decisionOf(verdict, findings);
  return { call, input, draft: shown, needs, verdict, findings, decision, proposal, asides };
}

export function changedSinceApproval(): GitHubError {
  return new GitHubError(
    "stale",
    "What was approved is no longer what would be sent: the input, the head commit, the base branch or a warning changed. Nothing was sent. Read it again before you retry.",
  );
}

/** For `catch`, around a call that could be prepared before: whatever refuses it now has changed since. */
export function asStale(error: unknown): never {
  if (!hasCode(error, "invalid_input", "conflict", "not_found", "unprocessable", "unsupported")) throw error;
  throw new GitHubError("stale", `It changed while awaiting approval, so nothing was sent. ${error.message}`);
}

/** Prepares a call once more, and fails as stale unless that gives what a person was shown. */
export async function prepareAgain<Result extends Prepared>(
  task: Preparable<Result>,
  shown: Result,
): Promise<Result> {
  const current = await task.prepare(shown).catch(asStale);
  if (current.proposal.digest !== shown.proposal.digest) throw changedSinceApproval();
  return current;
}
