import { type GitHubError, hasCode, inVocabulary, invalidInput, quoted, reword } from "../../core/errors.js";
import { isRecord } from "../../core/values.js";
import { fieldName, type Vocabulary } from "../../core/wording.js";
import { MOST_IN_BATCH } from "../../pipeline/batch-input.js";
import { type Client, toGitHubError } from "../../pipeline/call.js";
import { operationNamed } from "../../pipeline/operation-named.js";
import { splitByNumber } from "../numbers.js";
import { fieldsOf } from "../operation-fields.js";
import { modelCall } from "../operation-runner.js";
import { type Repaired, repairInput } from "../repair.js";
import type { OperationCall } from "../run-operation.js";
import type { ObjectField } from "../schema.js";
import { type Menu, TOOL_NAMES } from "./menu.js";
import { fullSignature, type Offer } from "./signature.js";

/** What repair knows of a compact tool's input. Each call's `args` are repaired by its own operation's fields. */
export const ENVELOPE: ObjectField = {
  type: "object",
  properties: { calls: { type: "array", items: { type: "object" } } },
};

/** One entry of `calls`. */
export interface CompactCall {
  /** Its place and its operation, such as `[2] pulls.get`. */
  label: string;
  operation: string;
  /** One for each of its `numbers`, or why there is none. */
  parts: OperationCall[] | GitHubError;
  /** Words an error for this style of tool, and adds the signature if the call was wrong. */
  explain(error: GitHubError): GitHubError;
}

const FORM = '{ calls: [{ op: "issues.get", args: { number: 7 } }] }';
/** `operation` and `input` are how a plan spells a call, and a person's edit of that comes back here. */
const OP_KEYS = ["op", "operation"];
const ARGS_KEYS = ["args", "input", "arguments", "params", "parameters"];
const NAMES: Vocabulary = { field: fieldName, operation: (name) => name };

/** The same for `pulls.updateBranch`, `pulls update-branch` and `github_pulls_update_branch`. */
function foldName(name: string): string {
  return name.toLowerCase().replace(/^\s*github[\W_]|[\W_]/g, "");
}

function findOffer({ kind, offers }: Menu, op: unknown): Offer {
  if (typeof op !== "string") throw invalidInput(`op: is required, as in ${FORM}`);
  const spelling = op.slice(0, 200);
  const folded = foldName(spelling);
  const offer =
    offers.find(({ entry }) => entry.name === op) ??
    offers.find(({ entry }) => foldName(entry.name) === folded);
  if (offer?.entry.operation.kind === kind) return offer;
  if (offer) {
    const { kind: other } = offer.entry.operation;
    throw invalidInput(`op: ${offer.entry.name} is a ${other}; call it through ${TOOL_NAMES[other]}`);
  }
  const own = offers.filter(({ entry }) => entry.operation.kind === kind).map(({ entry }) => entry);
  const inModule = own.filter(({ module }) => folded.startsWith(module.toLowerCase().replace(/s$/, "")));
  const names = (inModule.length > 0 ? inModule : own).map(({ name }) => name);
  throw invalidInput(`op: ${quoted(spelling)} is not one of this tool's. It has ${names.join(", ")}`);
}

/** Models also put the arguments beside `op`, with no `args` around them. */
function takeApart(given: unknown): { op: unknown; args: unknown; strays: string[] } {
  if (!isRecord(given)) return { op: given, args: {}, strays: [] };
  const opKey = OP_KEYS.find((key) => key in given) ?? "op";
  const argsKey = ARGS_KEYS.find((key) => key in given) ?? "args";
  const { [opKey]: op, [argsKey]: args, ...beside } = given;
  if (args === undefined || args === null) return { op, args: beside, strays: [] };
  return { op, args, strays: Object.keys(beside).filter((key) => beside[key] !== null) };
}

function readCall(client: Client, menu: Menu, given: unknown, index: number): CompactCall {
  const { op, args, strays } = takeApart(given);
  let offer: Offer | undefined;
  let parts: CompactCall["parts"];
  try {
    offer = findOffer(menu, op);
    const entry = operationNamed(client, offer.entry.name);
    const { input, problems } = repairInput(fieldsOf(client, entry), args, client.connection.host);
    problems.push(...strays.map((key) => ({ path: [key], message: "belongs inside args" })));
    parts = splitByNumber(client, modelCall(client, entry, { input, problems }, menu.dryRun));
  } catch (error) {
    parts = toGitHubError(error);
  }
  const operation = offer?.entry.name ?? "";
  const names = menu.names ?? NAMES;
  return {
    label: `[${index + 1}] ${operation && names.operation(operation)}`.trim(),
    operation,
    parts,
    explain(thrown) {
      const error = inVocabulary(thrown, names) as GitHubError;
      if (!offer || menu.names || !hasCode(error, "invalid_input")) return error;
      return reword(error, `${error.message}\nUsage: ${fullSignature(offer)}`);
    },
  };
}

/** The calls in a compact tool's input. It throws only if they cannot be told apart. */
export function readCalls(client: Client, menu: Menu, { input, problems }: Repaired): CompactCall[] {
  if (problems.length > 0) throw invalidInput(...problems);
  const isLoneCall = isRecord(input) && !("calls" in input) && OP_KEYS.some((key) => key in input);
  const { calls, ...others } = isRecord(input) && !isLoneCall ? input : { calls: [input].flat() };
  const [stray] = Object.keys(others);
  if (stray !== undefined) throw invalidInput(`unknown key ${quoted(stray)}; the input is ${FORM}`);
  if (!Array.isArray(calls) || calls.length === 0) throw invalidInput(`calls: is required, as in ${FORM}`);
  const tooMany = (): GitHubError =>
    invalidInput(`calls: takes at most ${MOST_IN_BATCH}, counting each of a call's numbers`);
  if (calls.length > MOST_IN_BATCH) throw tooMany();
  const read = calls.map((call, index) => readCall(client, menu, call, index));
  if (read.flatMap<unknown>(({ parts }) => parts).length > MOST_IN_BATCH) throw tooMany();
  return read;
}
