import type { GitHubError } from "../core/errors.js";
import type { ReadOperation } from "../define/operation.js";
import type { TypedPermission } from "../permissions/types.js";
import { judge } from "../pipeline/authorize.js";
import { type Call, type Client, toGitHubError, withCall } from "../pipeline/call.js";
import { planOf } from "../pipeline/plans.js";
import type { Preparable } from "../pipeline/prepare.js";
import { needsOf, readTask } from "../pipeline/read.js";
import type { CallOptions, Plan } from "../pipeline/types.js";
import { type Input, validate } from "../pipeline/validate.js";
import { admit } from "../pipeline/write.js";
import { continuation, printPage } from "../render/clip.js";
import { print } from "../render/sections.js";
import { allFailed, cutToBudget, type ToolOutput } from "./define-tool.js";
import { describeError } from "./explain-error.js";
import { type OperationCall, type Printer, runOperation } from "./run-operation.js";
import { sharedBudget } from "./shared-budget.js";

/** One of several reads of a tool call. */
export interface Read {
  /** The call, or why none could be made of what the model sent. */
  call: OperationCall | GitHubError;
  operation: string;
  /** A line to put before its output. */
  heading?: string;
  /** The item that it reads, if the call named several. A cursor continues that item alone. */
  number?: unknown;
  explain?(error: GitHubError): GitHubError;
}

/** Several reads of one tool call. */
export interface ToolReads {
  /** What events and a person's question call them. */
  name: string;
  /** What a person is shown, if the policy asks about them. */
  input: Input;
  reads: Read[];
  budget: number;
  /** Tells the model how to get the reads that had no room. */
  deferred(rest: Read[]): string;
}

/** With less room than this, a read would show little but its cursor. */
const LEAST_READ_CHARS = 660;
/** Room for the blank line after a read, and for its number beside a cursor. */
const EXTRA_CHARS = 30;

/** A read with invalid input needs nothing here: it fails later, by itself. */
async function needsOfRead(
  call: Call,
  read: OperationCall,
  operation: ReadOperation,
): Promise<TypedPermission[]> {
  try {
    return await needsOf(call, operation, validate(operation, read.input, call.client.defaultRepo, read));
  } catch {
    return [];
  }
}

/** One question for all the reads that the policy asks about. */
async function readQuestion(call: Call, { input, reads }: ToolReads): Promise<Preparable> {
  const asked = await Promise.all(
    reads.map(async ({ call: one }) => {
      if (one instanceof Error) return [];
      const operation = one.entry.operation as ReadOperation;
      const needs = await needsOfRead(call, one, operation);
      const { rulings } = await judge(call, needs, operation.filters);
      return rulings.filter(({ decision }) => decision === "ask").map(({ need }) => need);
    }),
  );
  return readTask(call, input, asked.flat(), true);
}

function withRoom({ reads, budget, deferred }: ToolReads): { taken: Read[]; ending: string[]; room: number } {
  const most = Math.max(Math.floor(budget / LEAST_READ_CHARS), 1);
  const taken = reads.slice(0, most);
  const ending = most < reads.length ? [deferred(reads.slice(most))] : [];
  const overhead = taken.reduce((sum, { heading = "" }) => sum + heading.length + EXTRA_CHARS, 0);
  return { taken, ending, room: budget - overhead - (ending[0]?.length ?? 0) };
}

/**
 * Runs reads at once, within one output budget: a short output leaves its room to a long one. It fails only if all of
 * them do. `data` is a list with an outcome for each.
 */
export async function runToolReads(
  client: Client,
  tool: ToolReads,
  options?: CallOptions,
): Promise<ToolOutput> {
  const { needs: approvedReads } =
    client.rules.reads === "ask"
      ? await withCall(client, tool.name, options, async (call) => admit(await readQuestion(call, tool)))
      : { needs: [] };
  const { taken, ending, room } = withRoom(tool);
  const shareOf = sharedBudget(room, taken.length);

  const results = await Promise.all(
    taken.map(async ({ call, operation, number, explain }, index) => {
      // Each read fetches as much as it would alone, so that its cursor means the same in a call of its own.
      const printer: Printer = async (sections, _budget, paging) => {
        const cursorChars = paging.next === undefined ? 0 : continuation(paging.next).length;
        const size = sections.reduce((sum, section) => sum + print(section).length + 1, cursorChars);
        return printPage(sections, await shareOf(index, size), paging);
      };
      try {
        if (call instanceof Error) throw call;
        const { output, data } = await runOperation(client, { ...call, printer, approvedReads }, options);
        const text =
          number === undefined
            ? output
            : output.replace(/repeat with (cursor: "[^"\n]*")$/, `repeat with number: ${number} and $1`);
        return { text, outcome: { operation, success: true, data } };
      } catch (thrown) {
        const failure = toGitHubError(thrown);
        const error = explain?.(failure) ?? failure;
        const text = client.connection.redact(
          `${number === undefined ? "" : `#${number}: `}${describeError(error)}`,
        );
        return {
          text: cutToBudget(text, await shareOf(index, text.length)),
          outcome: { operation, success: false, error },
        };
      }
    }),
  );
  const parts = results.map(({ text }, index) => [taken[index]?.heading, text].filter(Boolean).join("\n"));
  const output = [...parts, ...ending].join("\n\n");
  const errors = results.flatMap(({ outcome }) => outcome.error ?? []);
  if (errors.length === results.length) throw allFailed(errors, output);
  return { output, data: results.map(({ outcome }) => outcome) };
}

export function planToolReads(client: Client, tool: ToolReads, options?: CallOptions): Promise<Plan> {
  return withCall(client, tool.name, options, async (call) =>
    planOf(await (await readQuestion(call, tool)).prepare(), true),
  );
}
