import { type ExpectedChange, membership } from "./effects.js";
import { ASSIGNEES, labelsField, type MutationField, mutateInOrder } from "./mutation.js";
import { type NodeIds, readNodeIds, type UpdateNames } from "./node-ids.js";
import { addingLabels, changingAssignees, removingLabels, type Step, type Subject } from "./steps.js";

/** One list of names to add or remove. */
interface Part {
  verb: "add" | "remove";
  noun: "label" | "assignee";
  names: string[];
}

export function partsOf({ addLabels, removeLabels, addAssignees, removeAssignees }: UpdateNames): Part[] {
  const parts: Part[] = [
    { verb: "add", noun: "label", names: addLabels },
    { verb: "remove", noun: "label", names: removeLabels },
    // Removing first makes room under GitHub's cap of ten.
    { verb: "remove", noun: "assignee", names: removeAssignees },
    { verb: "add", noun: "assignee", names: addAssignees },
  ];
  return parts.filter(({ names }) => names.length > 0);
}

export function effectsOfPart({ verb, noun, names }: Part): ExpectedChange[] {
  return membership(verb, noun, names);
}

/**
 * Undefined if it takes REST, which alone creates a label that the repository lacks.
 * @param item The node id of the issue or pull request.
 */
export function fieldOfPart(
  { verb, noun, names }: Part,
  item: string,
  ids: NodeIds,
): MutationField | undefined {
  const found = names.flatMap((name) => (noun === "label" ? ids.label(name) : ids.user(name)) ?? []);
  // A label that the repository lacks is on no item, so there is nothing of it to remove.
  const least = noun === "label" && verb === "remove" ? 1 : names.length;
  if (found.length < least) return undefined;
  return noun === "label"
    ? labelsField(verb, item, found)
    : {
        name: verb === "add" ? "addAssigneesToAssignable" : "removeAssigneesFromAssignable",
        input: { assignableId: item, assigneeIds: found },
        selection: `assignable{${ASSIGNEES}}`,
      };
}

function stepOfPart(subject: Subject, { verb, noun, names }: Part): Step {
  if (noun === "assignee") return changingAssignees(subject, verb, names);
  return (verb === "add" ? addingLabels : removingLabels)(subject, names);
}

/**
 * The steps that add and remove labels and assignees. REST takes a request for each, short of replacing a whole set and
 * so erasing what someone adds meanwhile. One mutation does them all, given the names' ids.
 */
export async function membershipSteps(subject: Subject, wanted: UpdateNames): Promise<Step[]> {
  const { context } = subject;
  const parts = partsOf(wanted).map((part) => ({ part, step: stepOfPart(subject, part) }));
  const singly = parts.map(({ step }) => step);
  if (parts.length < 2) return singly;
  // This runs beside a write, so an error here must not end the call. Without the ids, REST does it.
  const ids = await readNodeIds(context, [{ ...wanted, milestone: undefined }]).catch(() => undefined);
  const joinable = parts.flatMap(({ part, step }) => {
    const field = ids && fieldOfPart(part, wanted.nodes.item, ids);
    return field ? { step, field } : [];
  });
  if (joinable.length < 2) return singly;
  const otherwise = joinable.map(({ step }) => step);
  const joined: Step = {
    effects: otherwise.flatMap(({ effects }) => effects),
    send: async () => (await mutateInOrder(context.api, [joinable.map(({ field }) => field)]))[0] ?? {},
    otherwise,
  };
  return [joined, ...singly.filter((step) => !otherwise.includes(step))];
}
