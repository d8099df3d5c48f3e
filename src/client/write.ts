import { GitHubError, hasCode, messageOf, reword } from "../core/errors.js";
import { deepFreeze, isRecord, stringsIn } from "../core/values.js";
import { throwIfAborted } from "../core/wait.js";
import type { WriteOperation } from "../operations/operation.js";
import { isRead, spell, type TypedPermission } from "../permissions/language.js";
import { withoutHidden } from "../render/preview.js";
import type { Session } from "../transport/connection.js";
import { changedSinceApproval } from "./approval.js";
import { announce, denied, enforce, judge, type Verdict } from "./authorize.js";
import type { Call } from "./call.js";
import { createContext } from "./context.js";
import { noteRead, type Reads, rememberReads } from "./exposure.js";
import { type Assessment, assess, type Intent, pass } from "./gate.js";
import { sendOnce } from "./once.js";
import { readIntent } from "./read.js";
import type { Plan } from "./types.js";
import { type Input, targetOf } from "./validate.js";

interface Write {
  call: Call;
  operation: WriteOperation;
  input: Input;
  forModel: boolean;
}

const MOST_REPORTED_KEPT = 500;

function judgeInput({ call, operation, input }: Write): Promise<Verdict> {
  return judge(call, operation.permissions(input, targetOf(input, call.client.defaultRepo)));
}

function lackingReads(verdict: Verdict): TypedPermission[] {
  return verdict.lacking.filter(isRead);
}

/** Plans the write. With `masked`, its errors are withheld, since they can quote what may not be read yet. */
async function draft(
  write: Write,
  verdict: Verdict,
  options: { fresh?: boolean; masked?: GitHubError },
): Promise<Intent> {
  const { call, operation, input, forModel } = write;
  const needs = verdict.rulings.map(({ need }) => need);
  const reads: Reads = new Map();
  for (const need of needs.filter(isRead)) noteRead(reads, need);
  try {
    const planned = await operation.plan(
      input,
      createContext(call, input, verdict, { reads, forModel, ...options }),
    );
    return {
      ...planned,
      input,
      payload: deepFreeze(JSON.parse(JSON.stringify(planned.payload))),
      needs: [...needs, ...(planned.permissions ?? [])],
      newText: planned.newText ?? stringsIn(input),
    };
  } catch (error) {
    if (hasCode(error, "not_found", "moved")) reads.clear();
    throw options.masked && !hasCode(error, "aborted") ? options.masked : error;
  } finally {
    await rememberReads(call, verdict.memory, reads);
  }
}

function unapprovedRead(reads: TypedPermission[]): GitHubError {
  const permissions = reads.map(spell);
  return new GitHubError(
    "permission_denied",
    `This dry run would show existing content, and ${permissions.join(" and ")} is not held.`,
    { permissions, grantable: false },
  );
}

/** @param shownToModel The plan goes to the agent and not to a person, so it may hold only what the agent may read. */
export async function planWrite(write: Write, shownToModel = false): Promise<Plan> {
  const { call } = write;
  const verdict = await judgeInput(write);
  const masked = await checkPlanReads(call, verdict, shownToModel);
  const intent = await draft(write, verdict, { masked });
  const assessment = await assess(
    call,
    shownToModel ? { ...intent, preview: withoutHidden(intent.preview) } : intent,
  );
  await checkPlanReads(call, assessment.verdict, shownToModel);
  return assessment.plan;
}

/** Fails unless a dry run may read what it shows. Where a person has yet to allow that, gives the error to show. */
async function checkPlanReads(
  call: Call,
  verdict: Verdict,
  shownToModel: boolean,
): Promise<GitHubError | undefined> {
  const reads = verdict.rulings.filter(({ need, decision }) => isRead(need) && decision !== "allow");
  // Planning reads from the repository, so the fence must be asked even for a write that needs no read permission.
  if (verdict.rulings.some(({ fenced }) => fenced) || reads.some(({ decision }) => decision === "deny")) {
    announce(call, verdict);
    throw denied(verdict.rulings);
  }
  if (reads.some(({ decision }) => decision === "on-request")) await enforce(call, verdict);
  const masked = reads.length > 0 ? unapprovedRead(lackingReads(verdict)) : undefined;
  if (masked && shownToModel) throw masked;
  return masked;
}

async function approveWrite(write: Write): Promise<Assessment> {
  const { call, input } = write;
  const verdict = await judgeInput(write);
  await enforce(call, verdict);
  const reads = lackingReads(verdict);
  if (reads.length > 0 && call.approved !== undefined) {
    return pass(call, () => draft(write, verdict, { masked: changedSinceApproval() }));
  }
  if (reads.length > 0) await pass(call, async () => readIntent(call, input, reads));

  return pass(call, async (again) => {
    const intent = await draft(write, verdict, { fresh: again }).catch((error: unknown) => {
      // It could be planned a moment ago, so whatever refuses it now has changed while the person decided.
      if (!again || !hasCode(error, "invalid_input", "conflict", "not_found", "unprocessable")) throw error;
      throw new GitHubError(
        "stale",
        `It changed while awaiting approval, so nothing was sent. ${error.message}`,
      );
    });
    return { ...intent, needs: intent.needs.filter((need) => !reads.includes(need)) };
  });
}

function sendingError(thrown: unknown, session: Session, landed: string[]): GitHubError {
  const unreadable = `GitHub's answer could not be read (${messageOf(thrown).slice(0, 200)}).`;
  const error =
    thrown instanceof GitHubError
      ? thrown
      : session.writesSent > 0
        ? new GitHubError(
            "outcome_unknown",
            `${unreadable} Check whether the write landed before you repeat it.`,
          )
        : new GitHubError("bad_response", unreadable);
  return landed.length > 0
    ? reword(error, `${error.message}\nAlready done: ${landed.join("; ")}.`, { landed })
    : error;
}

async function send(
  { call, operation, input }: Write,
  { intent, plan }: Assessment,
  api: Session,
): Promise<unknown> {
  const { reported, defaultRepo } = call.client;
  const { repo } = targetOf(input, defaultRepo);
  const event = { repo: repo.fullName, summary: plan.summary, digest: plan.digest, payload: intent.payload };
  const landed: string[] = [];
  throwIfAborted(call.signal);
  try {
    const data = await operation.send(intent.payload, {
      api,
      repo,
      signal: call.signal,
      landed: (step) => landed.push(step),
      wasReported: (url) => reported.has(url),
    });
    if (isRecord(data) && typeof data.url === "string") reported.add(data.url);
    if (reported.size > MOST_REPORTED_KEPT) reported.delete(reported.values().next().value as string);
    call.emit({ type: "write", ...event, outcome: "succeeded" });
    return data;
  } catch (thrown) {
    const error = sendingError(thrown, api, landed);
    call.emit({ type: "write", ...event, outcome: error.code });
    throw error;
  }
}

export async function runWrite(write: Write): Promise<unknown> {
  const { call, input } = write;
  if (call.callId !== undefined) {
    // A recorded outcome is not handed to a client whose policy forbids the call.
    const verdict = await judgeInput(write);
    if (verdict.decision === "deny") await enforce(call, verdict);
  }
  return sendOnce(call, input, async () => {
    const assessment = await approveWrite(write);
    const session = call.open(true);
    return { send: () => send(write, assessment, session), sentAnything: () => session.writesSent > 0 };
  });
}
