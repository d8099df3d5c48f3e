import * as z from "zod";
import { defineWrite } from "../../define/define.js";
import { optional } from "../../define/fields.js";
import { onIssue } from "../items/fields.js";
import { readIssue } from "../items/item.js";
import { readOutline } from "../items/outline.js";
import { renderUpdate, sendUpdate } from "../items/send-update.js";
import type { UpdatedItem } from "../items/types.js";
import { needsWholeItem, planUpdate } from "../items/update.js";
import { checkUpdate, updateFields, updatePermissions } from "../items/update-input.js";
import { updatingTogether } from "../items/update-together.js";
import { findType } from "./issue-type.js";
import { blockers, NONE, otherIssue, typeAndLinks } from "./link-fields.js";
import { permissionsElsewhere, planDuplicate, planLinks } from "./plan-links.js";
import { sendLinks } from "./send-links.js";

export const update = defineWrite({
  description: "Edit, label, assign, link, close or reopen an issue.",
  brief: "",
  details:
    "Labels and assignees that it does not name stay. `dropped` lists what GitHub ignored. A body that keeps the placeholders of hidden text needs `gh.read` too.",
  input: () =>
    z.strictObject({
      ...onIssue(),
      ...updateFields(),
      reason: optional(z.enum(["completed", "not_planned", "duplicate"]), "Why it is being closed."),
      duplicateOf: optional(
        otherIssue(),
        "Closes it as a duplicate of this one: a number, `owner/name#7` or a URL. It needs `gh.read` on that issue.",
      ),
      ...typeAndLinks(),
      removeBlockedBy: optional(blockers(), "Blockers to remove. One that is absent is no error."),
    }),
  presets: ["triage"],
  tokenScopes: "Issues: write",
  destructive: true,
  check: (input, invalid) => [
    ...checkUpdate(input, invalid),
    ...(input.reason && !input.duplicateOf && input.state !== "closed" && !invalid.includes("state")
      ? ['reason: goes only with state "closed"']
      : []),
    ...(input.duplicateOf && (input.state === "open" || (input.reason ?? "duplicate") !== "duplicate")
      ? ["duplicateOf: it closes the issue as a duplicate, so it cannot go with another state or reason"]
      : []),
  ],
  permissions: updatePermissions("issue"),
  permissionsElsewhere,
  idempotent: true,
  together: updatingTogether("issue"),

  async plan(input, context) {
    const { number, duplicateOf } = input;
    const [state, reason] = duplicateOf ? (["closed", "duplicate"] as const) : [input.state, input.reason];
    const reading =
      needsWholeItem(input) || input.parent !== undefined
        ? readIssue(context, number, "update")
        : readOutline(context, "issue", number, "update");
    const [{ id }, draft, type, { links, ...linking }, original] = await Promise.all([
      reading,
      planUpdate(context, "issue", { ...input, state }, reading),
      findType(context, input.type),
      planLinks(context, input, reading),
      duplicateOf ? planDuplicate(context, duplicateOf, number, reading) : undefined,
    ]);
    return {
      ...draft,
      preview: [
        ...draft.preview,
        { label: "Reason", value: reason },
        { label: "Duplicate of", value: original?.shown },
        { label: "Type", value: type === null ? NONE : type },
        ...linking.preview,
      ],
      permissions: [...linking.permissions, ...(original ? [original.permission] : [])],
      cannotGoStale: draft.cannotGoStale && !links && !original,
      payload: {
        ...draft.payload,
        nodes: { ...draft.payload.nodes, original: original?.nodeId },
        reason,
        type,
        duplicateOf: original?.id,
        linking: links && { id, links },
      },
    };
  },

  async send({ linking, ...update }, context): Promise<UpdatedItem> {
    const { number } = update;
    const updated = await sendUpdate({ context, kind: "issue", number }, update);
    return {
      ...updated,
      ...(linking && (await sendLinks(context, { number, id: linking.id }, linking.links))),
    };
  },
  render: renderUpdate,
});
