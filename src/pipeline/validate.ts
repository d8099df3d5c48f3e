import * as z from "zod";
import { invalidInput } from "../core/errors.js";
import { lazy } from "../core/lazy.js";
import { parseRepo, type Repo } from "../core/names.js";
import { besides, check, parseOrRefuse } from "../core/problems.js";
import { deepFreeze, isRecord, stringsIn } from "../core/values.js";
import { type Problem, toProblem } from "../core/wording.js";
import { forModels } from "../define/fields.js";
import type { Operation, Target } from "../define/operation.js";
import { noteGiven } from "./as-given.js";
import type { CallOptions } from "./types.js";

export interface Input extends Record<string, unknown> {
  repo?: string;
  cursor?: string;
}

/** What a tool adds to validation. */
export interface Strictness {
  /** Problems that repair found, to be named in the same error. */
  problems?: readonly (Problem | string)[];
  /** Applies the operation's `requiredOfModels`, and refuses its `clientOnly` fields. */
  modelRules?: boolean;
}

export function usesDefaultRepo(operation: Operation): boolean {
  return "repo" in operation.input.shape && !operation.spansRepos;
}

/** A frozen copy of the input with its repository filled in, or one error that names every problem. */
export function validate(
  operation: Operation,
  raw: unknown,
  defaultRepo: Repo | undefined,
  tool?: Strictness,
): Input {
  const given = raw ?? {};
  if (!isRecord(given)) throw invalidInput("the input must be an object.");
  const found = (tool?.problems ?? []).map(toProblem);
  const problems: (Problem | string)[] = [...found];
  if (!stringsIn(given).every((text) => text.isWellFormed())) {
    problems.push("a text holds half of a surrogate pair, which cannot be sent as UTF-8.");
  }

  const schema = tool?.modelRules ? forModels(operation.input) : operation.input;
  const checked = check(schema as z.ZodType<Input>, given);
  const valid: Input = checked.problems
    ? Object.fromEntries(Object.entries(given).filter(([key]) => !checked.invalidKeys.has(key)))
    : checked.value;
  const invalid = Object.keys(given).filter((key) => checked.problems && checked.invalidKeys.has(key));
  const related = [
    ...(operation.check?.(valid, invalid) ?? []),
    ...((tool?.modelRules && operation.requiredOfModels?.(valid)) || [])
      .filter((key) => valid[key] === undefined)
      .map((key) => `${key}: is required`),
  ];
  if (usesDefaultRepo(operation)) {
    valid.repo ??= defaultRepo?.fullName;
    if (valid.repo === undefined) related.push('repo: is required, as "owner/name"');
  }
  const isNamedAlready = ({ path }: Problem): boolean =>
    path.length === 1 && checked.problems !== undefined && checked.invalidKeys.has(path[0]);
  const own = [...(checked.problems ?? []), ...related.map(toProblem).filter((one) => !isNamedAlready(one))];
  problems.push(...besides(found, own));

  if (problems.length > 0) throw invalidInput(...problems);
  if (operation.kind === "write" && operation.isUsers) noteGiven(operation, given, valid);
  return deepFreeze(valid);
}

export function targetOf(input: Input, defaultRepo: Repo | undefined): Target {
  // Validation has made sure of a repository for every operation that reads `repo` from its target.
  return { repo: parseRepo(input.repo ?? "") as Repo, defaultRepo };
}

const callOptionsSchema = lazy(() =>
  z
    .strictObject({
      signal: z.custom<AbortSignal>(
        (value) => isRecord(value) && "aborted" in value,
        "must be an AbortSignal",
      ),
      callId: z.string().min(1).max(500),
      callScope: z.string().max(500),
      thread: z.string(),
      approved: z.string().max(500),
      approvalId: z.string().max(500),
      by: z.string().max(500),
    })
    .partial(),
);

export function validateCallOptions(options: CallOptions | undefined): CallOptions {
  return options === undefined ? {} : parseOrRefuse(callOptionsSchema(), options, "call options");
}
