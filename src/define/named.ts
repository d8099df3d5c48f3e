import { snakeCase } from "../core/wording.js";
import type { OwnAction } from "../permissions/language.js";
import { needFor } from "../permissions/needs.js";
import type { Access } from "../permissions/types.js";
import { extend } from "./define.js";
import type { Operation, Target, WriteOperation } from "./operation.js";
import { placesOf } from "./requirements.js";

/** Operations by module and method, as in `{ deploys: { list, start } }`. */
export type OperationModules = Readonly<Record<string, Readonly<Record<string, Operation>>>>;

/** What is known of an operation before its code has loaded. */
export interface ListedOperation {
  /** Such as `pulls.get`. */
  name: string;
  module: string;
  method: string;
  operation: Pick<
    Operation,
    "kind" | "description" | "brief" | "presets" | "inCore" | "access" | "kindsByAccess"
  > &
    Pick<WriteOperation, "destructive" | "idempotent">;
}

export interface NamedOperation extends ListedOperation {
  operation: Operation;
}

export function toolName({ module, method }: Pick<NamedOperation, "module" | "method">): string {
  return snakeCase(`github_${module}_${method}`);
}

function withOwnAction(name: string, operation: Operation): Operation {
  const action = name as Access;
  return extend(operation, {
    access: [action],
    permissions: (input: unknown, target: Target) =>
      placesOf(operation, input, target).map((place) => ({ ...needFor(action, place), own: operation.kind })),
  });
}

/** Gives each operation its name, which is also the permission of one that declares no other. */
export function nameOperations(modules: OperationModules): NamedOperation[] {
  return Object.entries(modules).flatMap(([module, methods]) =>
    Object.entries(methods)
      .sort(([left], [right]) => (left < right ? -1 : 1))
      .map(([method, operation]) => {
        const name = `${module}.${method}`;
        return {
          name,
          module,
          method,
          operation: operation.hasOwnAction ? withOwnAction(name, operation) : operation,
        };
      }),
  );
}

export function ownActionsOf(operations: readonly NamedOperation[]): OwnAction[] {
  return operations
    .filter(({ operation }) => operation.hasOwnAction)
    .map(({ name, operation: { kind, scope } }) => ({ name, kind, scope }));
}
