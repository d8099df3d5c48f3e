import { GitHubError, hasCode } from "../core/errors.js";
import { dryRunBatch, runBatch } from "../pipeline/batch.js";
import type { Call } from "../pipeline/call.js";
import { asShownToModel } from "../pipeline/dry-run.js";
import type { OperationWrite } from "../pipeline/operation-write.js";
import { planOf } from "../pipeline/plans.js";
import { outcomeOf, printNotes } from "../pipeline/sent.js";
import type { BatchCall, Plan } from "../pipeline/types.js";
import { print } from "../render/sections.js";
import { allFailed, type ToolOutput } from "./define-tool.js";
import { describeError } from "./explain-error.js";
import { describeDryRun, displayResult, type OperationCall } from "./run-operation.js";

/** Several writes of one tool call. */
export interface ToolBatch {
  /** Each input is repaired already. */
  calls: BatchCall[];
  dryRun?: boolean;
  /** How the output names a write that failed, such as `#12`. */
  nameOf(write: OperationWrite, index: number): string;
  explain?(error: GitHubError, index: number): GitHubError;
}

export function toBatchCall({ entry, input }: OperationCall): BatchCall {
  return { operation: entry.name, input: input as BatchCall["input"] };
}

/** Writes that failed in the same way share one line. */
function printFailures(failures: { name: string; error: GitHubError }[]): string[] {
  const names = new Map<string, string[]>();
  for (const { name, error } of failures) {
    const text = describeError(error);
    names.set(text, [...(names.get(text) ?? []), name]);
  }
  return [...names].map(([text, list]) => `${list.join(", ")}: ${text}`);
}

/** An update that has nothing to add: the address up to its item's number, that number, and the item's new state. */
const UPDATED = /^(Updated \S+\/)(\d+)( .*)?$/;

/** Neighbours that were updated alike share one line, and so one address. */
function joinUpdates(outputs: readonly string[]): string[] {
  const joined: string[] = [];
  let run: { address: string; state: string; numbers: string[] } | undefined;
  for (const output of outputs.filter(Boolean)) {
    const [, address, number = "", state = ""] = UPDATED.exec(output) ?? [];
    if (run && run.address === address && run.state === state) {
      run.numbers.push(number);
      joined[joined.length - 1] = `${address}${run.numbers.join(" #")}${state}`;
    } else {
      run = address === undefined ? undefined : { address, state, numbers: [number] };
      joined.push(output);
    }
  }
  return joined;
}

const CHECKED_FIRST =
  "[note] All were checked before any was sent. One that needs what another made can be repeated as it is.";

/** Whether a write found nothing to act on, after one of another kind that landed, as an upload after its release. */
function mayHaveNeededAnother(items: readonly { write: OperationWrite; outcome: unknown }[]): boolean {
  return items.some(
    ({ write, outcome }, index) =>
      hasCode(outcome, "not_found", "invalid_input") &&
      items
        .slice(0, index)
        .some(
          (earlier) =>
            earlier.write.operation !== write.operation && !(earlier.outcome instanceof GitHubError),
        ),
  );
}

async function shownError(write: OperationWrite, error: GitHubError): Promise<GitHubError> {
  return (await write.withholding?.cleanError(error)) ?? error;
}

async function describeBatch(call: Call, { calls, nameOf }: ToolBatch): Promise<ToolOutput> {
  const { question, items } = await dryRunBatch(call, calls, true, true);
  const parts = await Promise.all(
    items.map(async ({ write, result }, index) => {
      if (result instanceof GitHubError)
        return `${nameOf(write, index)}: ${describeError(await shownError(write, result))}`;
      const { warnings, preview } = await asShownToModel(write, result);
      const refusal =
        result.decision === question.decision
          ? []
          : [`The policy's decision on this one: ${result.decision}.`];
      return [preview, ...refusal, ...warnings.map((warning) => `Warning: ${warning}`)].join("\n");
    }),
  );
  const plan = await planOf(question, true);
  return { output: describeDryRun({ ...plan, warnings: [], preview: parts.join("\n\n") }), data: plan };
}

/**
 * Runs a tool's writes as one batch. It fails only if none of them landed.
 * @param call Named `batch`.
 */
export async function runToolBatch(call: Call, batch: ToolBatch): Promise<ToolOutput> {
  if (batch.dryRun) return describeBatch(call, batch);
  const result = await runBatch(call, batch.calls, true);
  const failures: { name: string; error: GitHubError }[] = [];
  const done: string[] = [];
  for (const [index, { write, outcome }] of result.items.entries()) {
    if (outcome instanceof GitHubError) {
      failures.push({
        name: batch.nameOf(write, index),
        error: await shownError(write, batch.explain?.(outcome, index) ?? outcome),
      });
    } else {
      const sections = await displayResult(write.call, write.input, write.operation.render(outcome.data));
      done.push([...sections.map(print), ...printNotes(outcome)].join("\n"));
    }
  }
  const total = result.items.length;
  const [first] = failures;
  if (first && failures.length === total) {
    throw allFailed(
      failures.map(({ error }) => error),
      printFailures(failures).join("\n"),
    );
  }
  // Failures come first, since a long output is cut at its end.
  const head = first
    ? [
        `${total - failures.length} of ${total} landed. Repeat only what failed:`,
        ...printFailures(failures),
        ...(mayHaveNeededAnother(result.items) ? [CHECKED_FIRST] : []),
        "What landed:",
      ]
    : [];
  return {
    output: [...head, ...printNotes(result), ...joinUpdates(done)].join("\n"),
    data: result.items.map(outcomeOf),
  };
}

export async function planToolBatch(call: Call, { calls, dryRun }: ToolBatch): Promise<Plan> {
  const { question } = await dryRunBatch(call, calls, true);
  // A dry run asks nobody, so a framework must not pause for it.
  return planOf(dryRun ? { ...question, decision: "allow" } : question, true);
}
