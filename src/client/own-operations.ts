import { invalidInput, quoted } from "../core/errors.js";
import { isRecord } from "../core/values.js";
import { guarded } from "../define/guarded.js";
import { type NamedOperation, nameOperations, type OperationModules, toolName } from "../define/named.js";
import type { Operation } from "../define/operation.js";
import { JOB_PRESETS } from "../define/presets.js";
import { nameOfResource, RESOURCES } from "../permissions/resources.js";
import { CATALOG } from "./catalog.generated.js";

const NAME = /^[a-z][a-zA-Z0-9]*$/;
/** The most that model providers accept. */
const MAX_TOOL_NAME_LENGTH = 64;
/** The client's own members. With a `then`, it would also pass for a promise. */
const CLIENT_MEMBERS = ["plan", "permissions", "instructions", "batch", "apply", "then"];

function isOperation(value: unknown): value is Operation {
  return isRecord(value) && (value.kind === "read" || value.kind === "write") && "hasOwnAction" in value;
}

function nameProblem(name: string, reserved: readonly string[]): string | undefined {
  if (!NAME.test(name)) return "a name is letters and digits, and starts with a lower-case letter";
  return name in Object.prototype || reserved.includes(name)
    ? `the name ${quoted(name)} is reserved`
    : undefined;
}

function declarationProblems(operation: Operation): string[] {
  const { description, kind, presets = [], scope, access } = operation;
  const steps = kind === "read" ? ["read", "render"] : ["plan", "send", "render"];
  const kinds = RESOURCES.flatMap((resource) =>
    resource.actions.map((action) => `${action} ${nameOfResource(resource)}`.trim()),
  );
  return [
    !(typeof description === "string" && description.trim()) && "description is required",
    ...steps.map(
      (step) => typeof Reflect.get(operation, step) !== "function" && `${step} must be a function`,
    ),
    !["repo", "org", "account"].includes(scope) && "scope must be one of repo, org, account",
    !(Array.isArray(presets) && presets.every((preset) => JOB_PRESETS.includes(preset))) &&
      `presets must be a list of ${JOB_PRESETS.join(", ")}`,
    ...access
      .flat()
      .map((one) => !kinds.includes(one) && `permissions: ${quoted(one)} is not one of ${kinds.join(", ")}`),
  ].filter((problem) => problem !== false);
}

function problemsOf(modules: Record<string, unknown>): string[] {
  const actionPrefixes = RESOURCES.flatMap(({ actions }) =>
    actions.map((action) => action.split(".")[0] as string),
  );
  // Actions are matched without regard to case, and two names can also give one tool name.
  const keysOf = (entry: Pick<NamedOperation, "module" | "method">): string[] => [
    toolName(entry),
    `${entry.module}.${entry.method}`.toLowerCase(),
  ];
  const taken = new Map(
    CATALOG.flatMap((entry) => keysOf(entry).map((key) => [key, `the built-in ${entry.name}`])),
  );

  function clashOf(module: string, method: string): string | undefined {
    const keys = keysOf({ module, method });
    const other = keys.map((key) => taken.get(key)).find(Boolean);
    for (const key of keys) taken.set(key, `${module}.${method}`);
    if (other) return `its name clashes with ${other}`;
    const isTooLong = toolName({ module, method }).length > MAX_TOOL_NAME_LENGTH;
    return isTooLong ? `its tool's name would be over ${MAX_TOOL_NAME_LENGTH} characters` : undefined;
  }

  return Object.entries(modules).flatMap(([module, methods]) => {
    const problem =
      nameProblem(module, [...CLIENT_MEMBERS, ...actionPrefixes]) ??
      (isRecord(methods) && !isOperation(methods)
        ? undefined
        : "must be a module of operations, as in { deploys: { start } }");
    if (problem) return `operations.${module}: ${problem}`;
    return Object.entries(methods as object).flatMap(([method, operation]) =>
      [
        nameProblem(method, ["then"]) ?? clashOf(module, method) ?? [],
        isOperation(operation)
          ? declarationProblems(operation)
          : "must come from defineRead, defineWrite or defineList",
      ]
        .flat()
        .map((one) => `operations.${module}.${method}: ${one}`),
    );
  });
}

/** The operations of the `operations` option, checked and named. */
export function readOwnOperations(modules: unknown): NamedOperation[] {
  if (modules === undefined) return [];
  if (!isRecord(modules)) throw invalidInput("operations: must be an object, as in { deploys: { start } }");
  const problems = problemsOf(modules);
  if (problems.length > 0) throw invalidInput(...problems);
  const own = nameOperations(modules as OperationModules);
  return own.map((entry) => ({ ...entry, operation: guarded(entry.name, entry.operation) }));
}
