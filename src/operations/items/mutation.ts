import type { Writer } from "../../core/api.js";
import { type Connection, loginOf, nodesOf, type RawActor } from "../common/graphql.js";
import { mutateFields } from "../common/mutate-fields.js";
import type { KnownItem } from "./effects.js";
import { namesOf } from "./item.js";

/** One field of a mutation, which changes one item. */
export interface MutationField {
  name: string;
  input: object;
  /** The field of its answer that holds the item, and what to select of that. */
  selection: string;
}

/** As much of an item as was selected. */
export interface StateNode {
  state?: string;
  stateReason?: string | null;
  labels?: Connection<{ name: string }> | null;
  assignees?: Connection<RawActor>;
  milestone?: { number: number; title: string } | null;
}

export const LABELS = "labels(first:100){nodes{name}}";
export const ASSIGNEES = "assignees(first:100){nodes{__typename login}}";
export const MILESTONE = "milestone{number title}";
export const STATE = { issue: "state stateReason", pr: "state" } as const;

/** The item and the labels go by their node ids. */
export function labelsField(verb: "add" | "remove", item: string, labels: string[]): MutationField {
  return {
    name: verb === "add" ? "addLabelsToLabelable" : "removeLabelsFromLabelable",
    input: { labelableId: item, labelIds: labels },
    selection: `labelable{${LABELS}}`,
  };
}

export function assigneesOf(assignees: Connection<RawActor>): string[] {
  return nodesOf(assignees).flatMap((user) => loginOf(user) ?? []);
}

export function knownOfNode({ state, stateReason, labels, assignees, milestone }: StateNode): KnownItem {
  return {
    ...(state && { state: state.toLowerCase() as KnownItem["state"], reason: stateReason?.toLowerCase() }),
    ...(labels && { labels: namesOf(nodesOf(labels)) }),
    ...(assignees && { assignees: assigneesOf(assignees) }),
    ...(milestone !== undefined && {
      milestone: milestone?.title ?? null,
      milestoneNumber: milestone?.number ?? null,
    }),
  };
}

/**
 * Sends the changes of several items, in order, in one request.
 * @returns What is known of each item afterwards.
 */
export async function mutateInOrder(
  api: Writer,
  items: readonly (readonly MutationField[])[],
): Promise<KnownItem[]> {
  const aliased = items.map((fields, item) =>
    fields.map((field, index) => ({
      ...field,
      alias: `c${item}_${index}`,
      selection: `item:${field.selection}`,
    })),
  );
  const answers = await mutateFields<{ item: StateNode }>(api, aliased.flat());
  return aliased.map((fields) =>
    knownOfNode(Object.assign({}, ...fields.map(({ alias }) => answers[alias]?.item))),
  );
}
