import * as z from "zod";
import { hasCode, inVocabulary, invalidInput } from "../../core/errors.js";
import { MIN_OUTPUT_CHARS, MOST_BYTES_PER_CHAR } from "../../core/limits.js";
import { parseOrRefuse, unknownKeys } from "../../core/problems.js";
import { isRecord } from "../../core/values.js";
import { type Problem, toProblem } from "../../core/wording.js";
import type { NamedOperation } from "../../define/named.js";
import { operations, type registry } from "../../operations/registry.js";
import type { Client } from "../../pipeline/call.js";
import { defineTool } from "../define-tool.js";
import type { Repaired } from "../repair.js";
import { type OperationCall, planOperation, runOperation } from "../run-operation.js";
import type { ObjectField } from "../schema.js";
import type { Tool } from "../types.js";
import { type Names, vocabularyOf } from "./names.js";

/** The options of `createActionTool` and `createReviewTools`. An unknown key is an error. */
export interface ToolsetOptions {
  /** The most characters of one call's output, in place of the client's `limits.maxOutputChars`. At least 500. */
  maxOutputChars?: number;
  /** The most bytes of UTF-8 in one call's output, for a host that counts those. At least 1,500. Default: no limit. */
  maxOutputBytes?: number;
}

export type Given = Record<string, unknown>;

/** A tool's call as a call of the client. */
export interface Mapped extends Pick<OperationCall, "entry" | "dryRun" | "printer"> {
  input: Given;
  /** What is wrong in the tool's own terms. Validation names these with the operation's. */
  problems?: (Problem | string)[];
  names: Names;
  /** Another call to try if this one fails in some way. */
  fallback?: Fallback;
  /** For a tool whose job is to say what is wrong: a failure as its answer. */
  report?(error: unknown): string | undefined;
}

export interface Fallback extends Pick<Mapped, "entry" | "input"> {
  /** Whether this failure of the first call is worth the second. */
  isWorthTrying(error: unknown): boolean;
  /** Whether the first failure shows the second call to be the right one, so that its own failure is the answer. */
  isCertain(error: unknown): boolean;
}

export type OutputLimits = Pick<OperationCall, "budget" | "maxBytes">;

interface MappedTool extends Omit<Tool, "call" | "plan" | "pausing" | "inputSchema"> {
  inputSchema: ObjectField;
  map(given: Given): Mapped;
}

type Registry = typeof registry;
export type OperationName = {
  [Module in keyof Registry]: `${Module}.${keyof Registry[Module] & string}`;
}[keyof Registry];

export function entryOf(name: OperationName): NamedOperation {
  return operations.find((entry) => entry.name === name) as NamedOperation;
}

export function budgetOf(options: ToolsetOptions, fallback: number): OutputLimits {
  const schema = z.strictObject({
    maxOutputChars: z.int().min(MIN_OUTPUT_CHARS).default(fallback),
    maxOutputBytes: z
      .int()
      .min(MOST_BYTES_PER_CHAR * MIN_OUTPUT_CHARS)
      .optional(),
  });
  const { maxOutputChars, maxOutputBytes: maxBytes } = parseOrRefuse(schema, options);
  return { budget: Math.min(maxOutputChars, maxBytes ?? maxOutputChars), maxBytes };
}

export function strayKeys(given: Given, known: readonly string[]): string[] {
  const unknown = Object.keys(given).filter((key) => !known.includes(key));
  return unknown.length > 0 ? [unknownKeys(unknown, known)] : [];
}

export function defineMappedTool(
  client: Client,
  budget: OutputLimits,
  { map, ...described }: MappedTool,
): Tool {
  async function through<Value>(
    { input, problems }: Repaired,
    perform: (call: OperationCall) => Promise<Value>,
    asAnswer?: (output: string) => Value,
  ): Promise<Value> {
    if (!isRecord(input)) throw invalidInput("the input must be an object.");
    const { names, fallback, report, ...mapped } = map(withoutUndefined(input));
    const call = { ...mapped, ...budget, problems: [...problems, ...(mapped.problems ?? []).map(toProblem)] };
    try {
      return await perform(call).catch((first: unknown) => {
        if (!fallback?.isWorthTrying(first)) throw first;
        return perform({ ...call, entry: fallback.entry, input: fallback.input }).catch((second: unknown) => {
          const wasWrongToo = hasCode(second, "invalid_input", "permission_denied", "not_found", "stale");
          throw wasWrongToo && !fallback.isCertain(first) ? first : second;
        });
      });
    } catch (error) {
      const answer = report?.(error);
      if (answer !== undefined && asAnswer) return asAnswer(answer);
      throw inVocabulary(error, vocabularyOf(names));
    }
  }
  return defineTool(client, {
    ...described,
    ...budget,
    run: (repaired, options) =>
      through(
        repaired,
        (call) => runOperation(client, call, options),
        (output) => ({ output, data: undefined }),
      ),
    plan: (repaired, options) => through(repaired, (call) => planOperation(client, call, options)),
  });
}

export function withoutUndefined(given: Given): Given {
  return Object.fromEntries(Object.entries(given).filter(([, value]) => value !== undefined));
}
