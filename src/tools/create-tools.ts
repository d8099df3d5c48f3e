import * as z from "zod";
import { clientOf, type GitHub, operationsOf } from "../client/create-github.js";
import { invalidInput, quoted } from "../core/errors.js";
import { lazy } from "../core/lazy.js";
import { check, word } from "../core/problems.js";
import { type ListedOperation, toolName } from "../define/named.js";
import { JOB_PRESETS } from "../define/presets.js";
import { couldPermit } from "../permissions/decide.js";
import type { Client } from "../pipeline/call.js";
import { compactTools } from "./compact/compact-tools.js";
import { operationTool } from "./operation-tool.js";
import { createPermissionTool, PERMISSION_TOOL } from "./permission-tool.js";
import type { Preset, Tool, ToolOptions } from "./types.js";

function isNamed(entry: ListedOperation, name: string): boolean {
  return name === entry.name || name === toolName(entry);
}

function isInPreset({ operation }: ListedOperation, preset: Preset): boolean {
  if (preset === "all") return true;
  if (preset === "core") return operation.inCore !== false;
  if (preset === "read") return operation.kind === "read";
  return operation.presets?.includes(preset) ?? false;
}

function couldRun({ rules, conversation }: Client, { operation }: ListedOperation): boolean {
  const grants = conversation.latest();
  return operation.access.every((choices) =>
    [choices].flat().some((access) => couldPermit(rules, grants, access, operation.kindsByAccess[access])),
  );
}

const optionsSchema = lazy(() =>
  z
    .strictObject({
      preset: z.preprocess(
        (presets) => [presets].flat(),
        z.array(word(...JOB_PRESETS, "core", "read", "all")),
      ),
      style: word("full", "compact"),
      include: z.array(z.string().trim()),
      exclude: z.array(z.string().trim()),
      dryRun: z.boolean(),
      names: z.object({ field: z.function(), operation: z.function() }),
    })
    .partial(),
);

function unknownNames(option: string, names: unknown, operations: readonly ListedOperation[]): string[] {
  const isKnown = (name: string): boolean =>
    name === PERMISSION_TOOL || operations.some((entry) => isNamed(entry, name));
  return (Array.isArray(names) ? names : []).flatMap((name, index) =>
    typeof name !== "string" || isKnown(name.trim())
      ? []
      : `${option}[${index}]: there is no tool or operation ${quoted(name.trim())}`,
  );
}

/**
 * One tool for each chosen operation, or with `style: "compact"` two for all of them. An operation that the policy
 * could never permit is left out, and `ask_custom_permission` is added when a mode is `"on-request"`.
 * @example
 * const forOneJob = createTools(github, { preset: "review" });
 * const forAnyJob = createTools(github, { style: "compact" });
 */
export function createTools(github: GitHub, options: ToolOptions = {}): Tool[] {
  const client = clientOf(github);
  const checked = check(optionsSchema(), options);
  const operations = operationsOf(client);
  const unknown = (["include", "exclude"] as const).flatMap((option) =>
    unknownNames(option, options?.[option], operations),
  );
  if (checked.problems || unknown.length > 0) throw invalidInput(...(checked.problems ?? []), ...unknown);
  const { include, exclude = [], dryRun = false, preset = include ? [] : ["core" as const] } = checked.value;

  const chosen = operations
    .filter(
      (entry) =>
        preset.some((one) => isInPreset(entry, one)) || include?.some((name) => isNamed(entry, name)),
    )
    .filter((entry) => !exclude.some((name) => isNamed(entry, name)) && couldRun(client, entry));
  const tools =
    checked.value.style === "compact"
      ? compactTools(client, chosen, { dryRun, names: options.names })
      : chosen.map((entry) => operationTool(client, entry, dryRun));
  const asks =
    [client.rules.reads, client.rules.writes].includes("on-request") || include?.includes(PERMISSION_TOOL);
  return asks && !exclude.includes(PERMISSION_TOOL) ? [...tools, createPermissionTool(github)] : tools;
}
