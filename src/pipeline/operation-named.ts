import { invalidInput, quoted } from "../core/errors.js";
import type { NamedOperation } from "../define/named.js";
import type { WriteOperation } from "../define/operation.js";
import { operations } from "../operations/registry.js";
import type { Client } from "./call.js";

/** A built-in operation, or one of the client's own. */
export function operationNamed({ ownOperations }: Client, name: unknown): NamedOperation {
  const isNamed = (entry: NamedOperation): boolean => entry.name === name;
  const entry = operations.find(isNamed) ?? ownOperations.find(isNamed);
  if (entry) return entry;
  throw invalidInput(`operation: ${quoted(String(name))} is not an operation of this client`);
}

export function writeNamed(client: Client, name: unknown): WriteOperation {
  const { operation } = operationNamed(client, name);
  if (operation.kind === "write") return operation;
  throw invalidInput(`operation: ${quoted(String(name))} is a read, and only writes go here`);
}
