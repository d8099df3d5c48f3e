import { hasCode, invalidInput, quoted } from "../../core/errors.js";
import { type Repo, sameName } from "../../core/names.js";
import { type Route, route } from "../../core/route.js";
import { sendOrFind } from "../../define/lost-answer.js";
import type { SendContext } from "../../define/operation.js";
import { accountOf } from "./copilot.js";
import {
  droppedFrom,
  type ExpectedChange,
  includesName,
  type KnownItem,
  knownOf,
  membership,
} from "./effects.js";
import { type Kind, namesOf, type RawItem, type RawLabel, READERS } from "./item.js";
import { fitsInUrl } from "./label.js";
import { labelsField, mutateInOrder } from "./mutation.js";

/** The item that a write is changing. */
export interface Subject {
  context: SendContext;
  kind: Kind;
  number: number;
}

/** One write request. With no effects, it is not sent. */
export interface Step {
  effects: ExpectedChange[];
  send(): Promise<KnownItem>;
  /** If it is only a shortcut: the steps that do the same, should GitHub refuse it. */
  otherwise?: Step[];
}

/** What the steps so far have shown of the item, and what GitHub ignored. */
export interface Progress {
  known: KnownItem;
  dropped: string[];
}

function readRaw({ context, kind, number }: Subject): Promise<RawItem> {
  return READERS[kind](context, number, "update");
}

async function readKnown(subject: Subject): Promise<KnownItem> {
  return knownOf(await readRaw(subject), subject.context.repo);
}

/** A step whose answer is the whole item. */
export function itemStep(
  { context }: Subject,
  effects: ExpectedChange[],
  method: "POST" | "PATCH" | "DELETE",
  path: Route,
  body: object,
): Step {
  return {
    effects,
    send: async () =>
      knownOf(await context.api.write<RawItem>(method, path, body, { shape: "number" }), context.repo),
  };
}

export function addingLabels({ context: { api, repo }, number }: Subject, labels: string[]): Step {
  const path = route`/repos/${repo}/issues/${number}/labels`;
  return {
    effects: membership("add", "label", labels),
    send: async () => ({
      labels: namesOf(await api.write<RawLabel[]>("POST", path, { labels }, { shape: ["name"] })),
    }),
  };
}

async function removeByName(subject: Subject, name: string): Promise<KnownItem> {
  const { api, repo } = subject.context;
  try {
    const path = route`/repos/${repo}/issues/${subject.number}/labels/${name}`;
    return { labels: namesOf(await api.write<RawLabel[]>("DELETE", path, undefined, { shape: ["name"] })) };
  } catch (error) {
    if (!hasCode(error, "not_found")) throw error;
    // A label that is absent gives 404, but so can a lack of access.
    const known = await readKnown(subject);
    if (includesName(known.labels, name)) throw error;
    return known;
  }
}

async function removeById(subject: Subject, names: string[]): Promise<KnownItem> {
  const { api, repo } = subject.context;
  const raw = await readRaw(subject);
  const labels = (raw.labels ?? []).filter(({ name }) => includesName(names, name));
  if (labels.length === 0) return knownOf(raw, repo);
  const ids = labels.map((label) => label.node_id);
  return (await mutateInOrder(api, [[labelsField("remove", raw.node_id, ids)]]))[0] ?? {};
}

/** REST removes one label a request, and no URL can name `.` or `..`. GraphQL has neither limit. */
export function removingLabels(subject: Subject, names: string[]): Step {
  const [name = ""] = names;
  const fitsRest = names.length === 1 && fitsInUrl(name);
  return {
    effects: membership("remove", "label", names),
    send: () => (fitsRest ? removeByName(subject, name) : removeById(subject, names)),
  };
}

export function changingAssignees(subject: Subject, verb: "add" | "remove", assignees: string[]): Step {
  const path = route`/repos/${subject.context.repo}/issues/${subject.number}/assignees`;
  const method = verb === "add" ? "POST" : "DELETE";
  return itemStep(subject, membership(verb, "assignee", assignees), method, path, { assignees });
}

/** GitHub takes a team's slug alone, so another organization's team would reach ours of the same name. */
export function checkTeams(field: string, repo: Repo, reviewers: readonly string[]): void {
  const foreign = reviewers.filter(
    (name) => name.includes("/") && !sameName(name.split("/")[0] ?? "", repo.owner),
  );
  if (foreign.length === 0) return;
  throw invalidInput(...foreign.map((name) => `${field}: ${quoted(name)} is not a team of ${repo.owner}`));
}

export function addingReviewers(subject: Subject, names: string[]): Step {
  const path = route`/repos/${subject.context.repo}/pulls/${subject.number}/requested_reviewers`;
  return itemStep(subject, membership("add", "reviewer", names), "POST", path, {
    reviewers: names.filter((name) => !name.includes("/")).map((name) => accountOf(name, "reviewer")),
    team_reviewers: names.flatMap((name) => name.split("/").slice(1)),
  });
}

function sendStep(subject: Subject, { effects, send }: Step): Promise<KnownItem> {
  return sendOrFind(subject.context, send, async () => {
    const now = await readKnown(subject);
    const missing = droppedFrom(effects, now).length;
    // What holds may be all that GitHub accepted, or may have been so before.
    if (missing > 0 && missing < effects.length) throw new Error("Only a part of it holds.");
    return missing === 0 ? now : undefined;
  });
}

/** Sends the steps in order, and records what each one achieved in case a later one fails. */
export async function runSteps(
  subject: Subject,
  steps: readonly Step[],
  progress: Progress = { known: {}, dropped: [] },
): Promise<Progress> {
  function record({ effects }: Step, answer: KnownItem): void {
    Object.assign(progress.known, answer);
    for (const { what, holds } of effects) {
      if (holds(answer)) subject.context.landed(what);
      else progress.dropped.push(what);
    }
  }
  for (const step of steps.filter(({ effects }) => effects.length > 0)) {
    try {
      record(step, await sendStep(subject, step));
    } catch (error) {
      if (!step.otherwise || !hasCode(error, "forbidden", "not_found", "unprocessable")) throw error;
      // A mutation's other fields run although one is refused.
      const now = await readKnown(subject);
      const done = step.otherwise.filter(({ effects }) => droppedFrom(effects, now).length === 0);
      for (const part of done) record(part, now);
      await runSteps(
        subject,
        step.otherwise.filter((part) => !done.includes(part)),
        progress,
      );
    }
  }
  return progress;
}
