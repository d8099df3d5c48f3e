import * as z from "zod";
import { route } from "../../core/route.js";
import { defineWrite } from "../../define/define.js";
import { body, documented, inRepo, optional, title } from "../../define/fields.js";
import { sendOrFind } from "../../define/lost-answer.js";
import { line } from "../../render/line.js";
import { listed } from "../common/format.js";
import { resolveMe } from "../common/users.js";
import {
  droppedFrom,
  droppedNotice,
  knownOf,
  membership,
  settingMilestone,
  settingType,
} from "../items/effects.js";
import { assignees, inMilestone, labels } from "../items/fields.js";
import { findIssue } from "../items/find-posted.js";
import { type RawItem, toSummary } from "../items/item.js";
import { findMilestone } from "../items/milestone.js";
import { checkLabels, createdLabels, newLabelsNotice, newLabelsPreview } from "../items/new-labels.js";
import { seenItem } from "../items/seen.js";
import type { NewLabel } from "../items/types.js";
import { findType } from "./issue-type.js";
import { typeAndLinks } from "./link-fields.js";
import { permissionsElsewhere, planLinks } from "./plan-links.js";
import { type LinkChange, sendLinks } from "./send-links.js";
import type { CreatedIssue } from "./types.js";

interface Payload {
  title: string;
  body?: string;
  labels?: string[];
  assignees?: string[];
  milestone?: number;
  type?: string;
  links?: LinkChange[];
  newLabels?: NewLabel[];
}

export const create = defineWrite({
  description: "Open an issue.",
  brief: "",
  details:
    "Without push access GitHub ignores labels, assignees, the milestone and the type; `dropped` then names them.",
  input: () =>
    z.strictObject({
      ...inRepo(),
      title: documented(title(), "The title."),
      body: optional(body(), "The description, in Markdown."),
      labels: optional(labels(), "Labels. GitHub creates those that the repository lacks."),
      assignees: optional(assignees(), "Logins to assign, or `@me`."),
      ...inMilestone(),
      ...typeAndLinks(),
    }),
  presets: ["triage"],
  tokenScopes: "Issues: write",
  permissions: { "gh.create issue": "*" },
  permissionsElsewhere,

  async plan({ title, body, labels, ...input }, context) {
    const [milestone, assignees, { newLabels }, type, linking] = await Promise.all([
      input.milestone === undefined ? undefined : findMilestone(context, input.milestone),
      input.assignees && resolveMe(context.api, input.assignees),
      checkLabels(context, labels),
      findType(context, input.type),
      planLinks(context, input),
    ]);
    const payload: Payload = {
      title,
      body,
      labels,
      assignees,
      milestone: milestone?.number,
      type: type ?? undefined,
      links: linking.links,
      newLabels,
    };
    return {
      summary: `Open an issue in ${context.repo.fullName}`,
      preview: [
        { label: "Title", value: title },
        { label: "Description", text: body },
        { label: "Labels", value: labels },
        newLabelsPreview(newLabels),
        { label: "Assign", value: assignees },
        { label: "Milestone", value: milestone?.name },
        { label: "Type", value: payload.type },
        ...linking.preview,
      ],
      permissions: linking.permissions,
      payload,
      floating: ["newLabels"],
    };
  },

  async send({ newLabels, links, ...payload }, context): Promise<CreatedIssue> {
    const raw = await sendOrFind(
      context,
      () =>
        context.api.write<RawItem>("POST", route`/repos/${context.repo}/issues`, payload, {
          shape: "number",
        }),
      (search) => findIssue(context, payload, search),
    );
    context.seen.show(...seenItem(raw));
    const effects = [
      ...membership("add", "label", payload.labels),
      ...membership("add", "assignee", payload.assignees),
      ...settingMilestone(payload.milestone),
      ...settingType(payload.type),
    ];
    const { number, url, labels, assignees } = toSummary(raw);
    context.landed(`opened ${url}`);
    return {
      number,
      url,
      labels,
      assignees,
      dropped: droppedFrom(effects, knownOf(raw, context.repo)),
      ...createdLabels(newLabels, labels),
      ...(await sendLinks(context, raw, links)),
    };
  },
  render: ({ number, url, dropped, newLabels, links }) => [
    line`Opened #${number}: ${url}`,
    listed("Also done", links ?? []),
    droppedNotice(dropped),
    newLabelsNotice(newLabels),
  ],
});
