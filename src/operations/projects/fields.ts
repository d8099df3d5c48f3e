import * as z from "zod";
import { invalidInput, quoted } from "../../core/errors.js";
import { sameName } from "../../core/names.js";
import { ofKind } from "../../define/kinds.js";
import { type Connection, nodesOf } from "../common/graphql.js";
import type { ProjectField } from "./types.js";

interface Choice {
  id: string;
  name: string;
}

export interface FieldNode extends Choice {
  dataType: string;
  options?: Choice[];
  configuration?: { iterations: Choice[]; completedIterations: Choice[] };
}

interface ValueNode {
  field?: { name: string; dataType: string };
  text?: string | null;
  number?: number | null;
  date?: string | null;
  option?: string | null;
  iteration?: string | null;
}

export interface WithValues {
  fieldValues: Connection<ValueNode>;
}

/** One field's new value, ready to be sent. */
export interface FieldUpdate {
  fieldId: string;
  name: string;
  /** As the project spells it. Null clears it. */
  shown: string | number | null;
  /** As the mutation takes it. */
  value?: Record<string, string | number>;
}

/** The other types mirror the issue itself, as its title, labels and assignees do. */
const TYPES = new Map<string, ProjectField["type"]>([
  ["TEXT", "text"],
  ["NUMBER", "number"],
  ["DATE", "date"],
  ["SINGLE_SELECT", "select"],
  ["ITERATION", "iteration"],
]);

/** A project has at most 50. */
export const FIELDS = `fields(first:100){nodes{...on ProjectV2FieldCommon{id name dataType} ...on ProjectV2SingleSelectField{options{id name}}
...on ProjectV2IterationField{configuration{iterations{id name:title} completedIterations{id name:title}}}}}`;

export const VALUES = `fieldValues(first:100){nodes{...on ProjectV2ItemFieldValueCommon{field{...on ProjectV2FieldCommon{name dataType}}}
...on ProjectV2ItemFieldTextValue{text} ...on ProjectV2ItemFieldNumberValue{number} ...on ProjectV2ItemFieldDateValue{date}
...on ProjectV2ItemFieldSingleSelectValue{option:name} ...on ProjectV2ItemFieldIterationValue{iteration:title}}}`;

export function toProjectFields(nodes: readonly FieldNode[]): ProjectField[] {
  return nodes.flatMap(({ name, dataType, options, configuration }) => {
    const type = TYPES.get(dataType);
    const choices = options ?? configuration?.iterations;
    return type ? { name, type, ...(choices && { options: choices.map((choice) => choice.name) }) } : [];
  });
}

export function valuesOf({ fieldValues }: WithValues): Map<string, string | number> {
  const values = new Map<string, string | number>();
  for (const { field, text, number, date, option, iteration } of nodesOf(fieldValues)) {
    const value = text ?? number ?? date ?? option ?? iteration ?? undefined;
    if (field && TYPES.has(field.dataType) && value !== undefined) values.set(field.name, value);
  }
  return values;
}

function named<Thing extends Choice>(things: readonly Thing[], wanted: string): Thing | undefined {
  return (
    things.find(({ name }) => name === wanted) ?? things.find(({ name }) => sameName(name, wanted.trim()))
  );
}

function namesOf(things: readonly { name: string }[]): string {
  return things.map(({ name }) => quoted(name)).join(", ") || "none";
}

/** The update that gives the field this value, or else what is wrong with the value. */
function updateOf(field: FieldNode, given: string | number): FieldUpdate | string {
  const { id: fieldId, name, dataType, options, configuration } = field;
  const text = String(given).trim();
  const set = (key: string, shown: string | number, value = shown): FieldUpdate => ({
    fieldId,
    name,
    shown,
    value: { [key]: value },
  });
  if (!TYPES.has(dataType)) return "belongs to the issue or pull request itself, so change it there";
  if (text === "") return { fieldId, name, shown: null };
  if (dataType === "TEXT") return set("text", text);
  if (dataType === "NUMBER")
    return /^-?\d*\.?\d+$/.test(text) ? set("number", Number(text)) : `takes a number, not ${quoted(text)}`;
  if (dataType === "DATE")
    return z.iso.date().safeParse(text).success ? set("date", text) : "takes a date such as 2026-01-31";
  const offered = options ?? configuration?.iterations ?? [];
  const choice = named([...offered, ...(configuration?.completedIterations ?? [])], text);
  if (!choice) return `has no option ${quoted(text)}; it has ${namesOf(offered)}`;
  return set(options ? "singleSelectOptionId" : "iterationId", choice.name, choice.id);
}

/**
 * Turns names into the ids that GitHub takes, or fails with every problem at once.
 * @param key The input's field, for the error.
 */
export function fieldUpdatesOf(
  fields: readonly FieldNode[],
  key: string,
  given: Record<string, string | number> = {},
): FieldUpdate[] {
  const settings = new Map<string, FieldUpdate>();
  const problems: string[] = [];
  for (const [name, value] of Object.entries(given)) {
    const field = named(fields, name);
    const setting = field
      ? settings.has(field.id)
        ? "is given twice"
        : updateOf(field, value)
      : `is no field of the project; it has ${namesOf(toProjectFields(fields))}`;
    if (typeof setting === "string") problems.push(`${key}: ${quoted(name)} ${setting}`);
    else settings.set(setting.fieldId, setting);
  }
  if (problems.length > 0) throw invalidInput(...problems);
  return [...settings.values()];
}

export function holds(values: Map<string, string | number>, { name, shown }: FieldUpdate): boolean {
  return (values.get(name) ?? null) === shown;
}

/** Values by the names of their fields. */
export function namedValues(): z.ZodRecord<z.ZodString, z.ZodType<string | number, string | number>> {
  return z
    .record(z.string().min(1).max(256), ofKind("exact", z.union([z.string().max(1024), z.number()])))
    .refine((values) => Object.keys(values).length <= 50, "can have at most 50 entries");
}
