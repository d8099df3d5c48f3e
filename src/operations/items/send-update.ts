import { route } from "../../core/route.js";
import { identifier, line } from "../../render/line.js";
import type { View } from "../../render/sections.js";
import { facts, listed } from "../common/format.js";
import {
  droppedNotice,
  membership,
  setting,
  settingMilestone,
  settingState,
  settingType,
  writing,
} from "./effects.js";
import { itemUrl } from "./item.js";
import { membershipSteps } from "./memberships.js";
import { createdLabels, newLabelsNotice } from "./new-labels.js";
import { itemStep, type Progress, runSteps, type Step, type Subject } from "./steps.js";
import type { UpdatedItem } from "./types.js";
import type { Update } from "./update.js";

/** One request for an issue. A pull request has two, since each of its endpoints lacks some of the fields. */
function patches(subject: Subject, update: Update): Step[] {
  const { number, title, body, state, reason, duplicateOf, type, base, milestone, labels } = update;
  const { repo } = subject.context;
  const own = { title, body, state, state_reason: reason, duplicate_issue_id: duplicateOf, type, base };
  const ownEffects = [
    ...writing("title", title),
    ...writing("body", body),
    ...settingState(update),
    ...settingType(type),
    ...setting("base", base, "change the base"),
  ];
  const triage = { milestone, labels: labels?.set };
  const triageEffects = [
    ...settingMilestone(milestone),
    ...membership("add", "label", labels?.set),
    ...membership("remove", "label", labels?.removed),
  ];
  const asIssue = route`/repos/${repo}/issues/${number}`;
  if (subject.kind === "issue") {
    return [itemStep(subject, [...ownEffects, ...triageEffects], "PATCH", asIssue, { ...own, ...triage })];
  }
  return [
    itemStep(subject, ownEffects, "PATCH", route`/repos/${repo}/pulls/${number}`, own),
    itemStep(subject, triageEffects, "PATCH", asIssue, triage),
  ];
}

export async function sendUpdate(subject: Subject, update: Update, more: Step[] = []): Promise<UpdatedItem> {
  const [patched, memberships] = await Promise.all([
    runSteps(subject, patches(subject, update)),
    membershipSteps(subject, update),
  ]);
  return toUpdated(subject, update, await runSteps(subject, [...memberships, ...more], patched));
}

export function toUpdated(subject: Subject, update: Update, { known, dropped }: Progress): UpdatedItem {
  const { body: _body, reason: _reason, milestoneNumber: _milestoneNumber, ...shown } = known;
  const { context, kind, number } = subject;
  return {
    number,
    url: itemUrl(context, kind, number),
    ...(update.showsState && shown),
    dropped,
    ...createdLabels(update.newLabels, known.labels),
  };
}

export function renderUpdate(item: UpdatedItem): View {
  const now = facts(
    item.state,
    item.draft ? "draft" : item.draft === false && (item.state ?? "open") === "open" && "ready",
    item.type && line`type: ${item.type}`,
    item.base && line`into ${identifier(item.base)}`,
    item.labels && (listed("labels", item.labels) ?? "no labels"),
    item.assignees && (listed("assignees", item.assignees) ?? "no assignees"),
    listed("milestone", item.milestone ? [item.milestone] : []),
    listed("reviewers", item.reviewers ?? []),
  );
  return [
    line`Updated ${item.url}${now && line` (${now})`}`,
    listed("Done", item.links ?? []),
    droppedNotice(item.dropped),
    newLabelsNotice(item.newLabels),
  ];
}
