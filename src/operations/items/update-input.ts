import * as z from "zod";
import { quoted } from "../../core/errors.js";
import { lazy } from "../../core/lazy.js";
import { body, clientOnly, optional, title } from "../../define/fields.js";
import type { Requirements } from "../../define/operation.js";
import { standsForHidden } from "../../render/prose.js";
import { bodyEdits, checkBodyChange } from "./body.js";
import { includesName } from "./effects.js";
import { assignees, inMilestone, labels } from "./fields.js";
import type { Kind } from "./item.js";
import { isGiven, itemPermissions, kindsOfUpdate } from "./permissions.js";

export const updateFields = lazy(() => ({
  title: optional(title(), "The new title."),
  body: optional(body(), "The whole new description, in Markdown.", "replaces it all; or give edits"),
  ...bodyEdits(),
  state: optional(z.enum(["open", "closed"]), "Closes or reopens it."),
  addLabels: optional(labels(), "Labels to add. GitHub creates those that the repository lacks."),
  removeLabels: optional(labels(), "Labels to remove. One that is absent is no error."),
  setLabels: clientOnly(
    optional(
      labels().min(1),
      "The whole new set of labels. The preview shows those that go, so this needs `gh.read` too. Not in the tool.",
    ),
  ),
  addAssignees: optional(assignees(), "Logins to assign, or `@me`."),
  removeAssignees: optional(assignees(), "Logins to unassign, or `@me`."),
  ...inMilestone(),
  clearMilestone: optional(z.boolean(), "`true` takes it out of its milestone."),
}));

export type Changes = z.infer<z.ZodObject<ReturnType<typeof updateFields>>> & { number: number };

export function checkUpdate(
  input: Partial<Changes> & { repo?: string },
  invalid: readonly string[],
): string[] {
  const { repo: _repo, number: _number, ...asked } = input;
  const contradictions = (["Labels", "Assignees"] as const).flatMap((noun) =>
    (input[`add${noun}`] ?? [])
      .filter((name) => includesName(input[`remove${noun}`], name))
      .map((name) => `add${noun}: ${quoted(name)} is also in remove${noun}`),
  );
  const asksForChange =
    Object.values(asked).some(isGiven) || invalid.some((key) => key !== "repo" && key !== "number");
  return [
    ...contradictions,
    ...checkBodyChange(input),
    !asksForChange && "nothing to change: give at least one change",
    input.setLabels &&
      [input.addLabels, input.removeLabels].some(isGiven) &&
      "setLabels: cannot go with addLabels or removeLabels",
    input.clearMilestone && input.milestone !== undefined && "clearMilestone: cannot go with milestone",
  ].filter((problem) => typeof problem === "string");
}

export function updatePermissions<Input extends Changes>(kind: Kind): Requirements<Input> {
  return itemPermissions<Input>(
    kind,
    ({ setLabels, edits, body = "" }) =>
      setLabels !== undefined || edits !== undefined || standsForHidden(body),
    kindsOfUpdate,
    ["label", "assign", "edit", "close"],
  );
}
