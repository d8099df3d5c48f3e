import { sha256 } from "../../core/hash.js";
import type { Context, Draft } from "../../define/operation.js";
import { resolveMe } from "../common/users.js";
import { checkTitle, planText } from "./body.js";
import { includesName } from "./effects.js";
import { type Kind, mayShow, NOUNS, namesOf, type RawItem } from "./item.js";
import { findMilestone } from "./milestone.js";
import { checkLabels, newLabelsPreview } from "./new-labels.js";
import type { Outline } from "./outline.js";
import { seenBody, seenTitle } from "./seen.js";
import type { NewLabel } from "./types.js";
import type { Changes } from "./update-input.js";

/** The node ids that a plan has come across, which a mutation takes in place of numbers and names. */
export interface PlannedNodes {
  item: string;
  /** Whether the item was open. */
  isOpen: boolean;
  labels: { name: string; id: string }[];
  /** The issue that it duplicates. */
  original?: string;
}

/** The payload of `issues.update` and `pulls.update`. */
export interface Update {
  number: number;
  title?: string;
  body?: string;
  state?: "open" | "closed";
  reason?: string;
  /** The id of the issue that it duplicates. */
  duplicateOf?: number;
  type?: string | null;
  base?: string;
  milestone?: number | null;
  /** A whole new set, with the labels that it displaces. */
  labels?: { set: string[]; removed: string[] };
  newLabels?: NewLabel[];
  nodes: PlannedNodes;
  addLabels: string[];
  removeLabels: string[];
  addAssignees: string[];
  removeAssignees: string[];
  /** A hash of the texts being replaced, so that an approval does not outlive someone else's edit. */
  replaces: string;
  showsState: boolean;
}

/** Whether its plan compares with more of the item than an {@link Outline} holds. */
export function needsWholeItem({ body, edits, setLabels }: Changes): boolean {
  return [body, edits, setLabels].some((change) => change !== undefined);
}

/** Plans what issues and pull requests share. */
export async function planUpdate(
  context: Context,
  kind: Kind,
  input: Changes,
  reading: Promise<Outline & Pick<RawItem, "body" | "labels">>,
): Promise<Draft<Update>> {
  const { number, title, state, setLabels, addLabels = [], removeLabels = [] } = input;
  const [raw, milestone, addAssignees, removeAssignees, { existing, newLabels }] = await Promise.all([
    reading,
    input.milestone === undefined ? undefined : findMilestone(context, input.milestone),
    resolveMe(context.api, input.addAssignees),
    resolveMe(context.api, input.removeAssignees),
    checkLabels(context, setLabels ?? addLabels),
  ]);
  const current = raw.body ?? "";
  const showsState = mayShow(context, kind, number);
  const replaced = { current: seenBody(number, current), label: "New description", mayShow: showsState };
  const planned =
    input.body === undefined && !input.edits ? undefined : await planText(context, input, replaced);
  const body = planned?.text;
  await checkTitle(context, seenTitle(number, raw.title), title);
  const labels = setLabels && {
    set: setLabels,
    removed: namesOf(raw.labels).filter((name) => !includesName(setLabels, name)),
  };
  const verb = state === undefined ? "Update" : { open: "Reopen", closed: "Close" }[state];
  return {
    summary: `${verb} ${NOUNS[kind]} ${context.repo.fullName}#${number}`,
    preview: [
      { label: "Title now", value: showsState ? raw.title : undefined, aside: title === undefined },
      { label: "New title", value: title },
      ...(planned ? [planned.preview] : []),
      { label: "State", value: state },
      { label: "Set labels to", value: setLabels },
      { label: "Add labels", value: addLabels },
      newLabelsPreview(newLabels),
      { label: "Remove labels", value: labels?.removed ?? removeLabels },
      { label: "Assign", value: addAssignees },
      { label: "Unassign", value: removeAssignees },
      { label: "Milestone", value: milestone?.name },
      { note: input.clearMilestone ? "Clears the milestone." : undefined },
    ],
    warnings: planned?.warnings,
    newText: [title ?? "", planned?.added ?? "", ...addLabels, ...(setLabels ?? [])],
    floating: ["newLabels", "nodes"],
    cannotGoStale: kind === "issue" && [title, body, labels, milestone].every((one) => one === undefined),
    payload: {
      newLabels,
      nodes: {
        item: raw.node_id,
        isOpen: raw.state === "open",
        labels: [...existing, ...(raw.labels ?? [])]
          .filter(({ name }) => includesName([...addLabels, ...removeLabels], name))
          .map(({ name, node_id: id }) => ({ name, id })),
      },
      number,
      title,
      body,
      state,
      labels,
      addLabels,
      removeLabels,
      addAssignees,
      removeAssignees,
      milestone: input.clearMilestone ? null : milestone?.number,
      replaces: await sha256(JSON.stringify([title && raw.title, body === undefined ? null : current])),
      showsState,
    },
  };
}
