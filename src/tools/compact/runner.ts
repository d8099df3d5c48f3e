import { GitHubError } from "../../core/errors.js";
import { type Client, toGitHubError, withCall } from "../../pipeline/call.js";
import { type Input, validate } from "../../pipeline/validate.js";
import type { ToolRunner } from "../define-tool.js";
import { planToolBatch, runToolBatch, type ToolBatch, toBatchCall } from "../run-batch.js";
import { type OperationCall, planOperation, runOperation } from "../run-operation.js";
import { planToolReads, type Read, runToolReads, type ToolReads } from "../run-reads.js";
import { type CompactCall, ENVELOPE, readCalls } from "./calls.js";
import type { Menu } from "./menu.js";

function numberOf({ parts }: CompactCall, part: OperationCall | GitHubError): unknown {
  return Array.isArray(parts) && parts.length > 1
    ? ((part as OperationCall).input as Input).number
    : undefined;
}

function nameOfPart(label: string | undefined, number: unknown): string {
  return [label, number !== undefined && `#${number}`].filter(Boolean).join(" ");
}

function readsOf(client: Client, calls: CompactCall[]): ToolReads {
  const labels = new Map<Read, string>();
  const reads = calls.flatMap((call) =>
    [call.parts].flat().map((part, index): Read => {
      const { operation, explain, label } = call;
      const heading = calls.length > 1 && index === 0 ? label : undefined;
      const read = { call: part, operation, explain, heading, number: numberOf(call, part) };
      labels.set(read, label.split(" ")[0] as string);
      return read;
    }),
  );
  const shown = reads.flatMap(({ call, operation }) =>
    call instanceof Error ? [] : { operation, input: call.input },
  );
  return {
    name: "batch",
    input: { calls: shown },
    reads,
    budget: client.limits.maxOutputChars,
    deferred: ([first]) =>
      `[clipped] Not run, for lack of room: ${nameOfPart(labels.get(first as Read), first?.number)} and all after it. Repeat those.`,
  };
}

/** The writes as one batch. If any is malformed none is sent, so that a model can mend the call and repeat it whole. */
function batchOf(client: Client, calls: CompactCall[], dryRun: boolean): ToolBatch {
  const problems = calls.flatMap(({ parts, label, explain }) => {
    try {
      if (parts instanceof Error) throw parts;
      for (const part of parts) validate(part.entry.operation, part.input, client.defaultRepo, part);
      return [];
    } catch (error) {
      return { label, error: explain(toGitHubError(error)) };
    }
  });
  const [first] = problems;
  if (first && calls.length === 1) throw first.error;
  if (first) {
    const each = problems.map(({ label, error }) => `${label}: ${error.message}`);
    throw new GitHubError(first.error.code, ["Nothing was sent.", ...each].join("\n"));
  }
  const writes = calls.flatMap((call) =>
    (call.parts as OperationCall[]).map((part) => ({
      part,
      name: nameOfPart(call.label, numberOf(call, part)),
      explain: call.explain,
    })),
  );
  return {
    calls: writes.map(({ part }) => toBatchCall(part)),
    dryRun,
    nameOf: (_write, index) => writes[index]?.name ?? "",
    explain: (error, index) => writes[index]?.explain(error) ?? error,
  };
}

type Steps = Pick<ToolRunner, "run" | "plan">;

function reading(client: Client, menu: Menu): Steps {
  /** A lone read needs no sharing of the budget, and a person who is asked about it sees its own name. */
  const loneOf = ([call, ...others]: CompactCall[]): OperationCall | undefined =>
    others.length === 0 && Array.isArray(call?.parts) && call.parts.length === 1 ? call.parts[0] : undefined;
  return {
    async run(repaired, options) {
      const calls = readCalls(client, menu, repaired);
      const lone = loneOf(calls);
      if (!lone) return runToolReads(client, readsOf(client, calls), options);
      const { output, data } = await runOperation(client, lone, options).catch((error: GitHubError) => {
        throw calls[0]?.explain(error);
      });
      return { output, data: [{ operation: lone.entry.name, success: true, data }] };
    },
    async plan(repaired, options) {
      const calls = readCalls(client, menu, repaired);
      const lone = loneOf(calls);
      return lone
        ? planOperation(client, lone, options)
        : planToolReads(client, readsOf(client, calls), options);
    },
  };
}

function writing(client: Client, menu: Menu): Steps {
  const batch = (repaired: Parameters<ToolRunner["run"]>[0]): ToolBatch =>
    batchOf(client, readCalls(client, menu, repaired), menu.dryRun);
  return {
    run: (repaired, options) =>
      withCall(client, "batch", options, (call) => runToolBatch(call, batch(repaired))),
    plan: (repaired, options) =>
      withCall(client, "batch", options, (call) => planToolBatch(call, batch(repaired))),
  };
}

export function compactRunner(client: Client, menu: Menu): ToolRunner {
  const steps = (menu.kind === "read" ? reading : writing)(client, menu);
  return { inputSchema: ENVELOPE, budget: client.limits.maxOutputChars, ...steps };
}
