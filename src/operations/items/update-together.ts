import { type GitHubError, hasCode } from "../../core/errors.js";
import type { SendContext, Together } from "../../define/operation.js";
import { queryRepository } from "../common/graphql.js";
import {
  droppedFrom,
  type ExpectedChange,
  type KnownItem,
  settingMilestone,
  settingState,
} from "./effects.js";
import type { Kind } from "./item.js";
import { effectsOfPart, fieldOfPart, partsOf } from "./memberships.js";
import {
  ASSIGNEES,
  knownOfNode,
  LABELS,
  MILESTONE,
  type MutationField,
  mutateInOrder,
  STATE,
  type StateNode,
} from "./mutation.js";
import { type NodeIds, readNodeIds } from "./node-ids.js";
import { toUpdated } from "./send-update.js";
import type { UpdatedItem } from "./types.js";
import type { Update } from "./update.js";

/** GitHub gives up on a mutation with very many fields. */
const MOST_FIELDS = 60;

/** The fields of a payload that a mutation can carry out. */
const SHARED_CHANGES = [
  "addLabels",
  "removeLabels",
  "addAssignees",
  "removeAssignees",
  "milestone",
  "state",
  "reason",
  "duplicateOf",
];
/** Those that ask for no change. A payload with any other field is sent alone. */
const NO_CHANGES = ["number", "id", "nodes", "newLabels", "replaces", "showsState"];

const TYPES = {
  issue: { name: "Issue", field: "issue", idToUpdate: "id" },
  pr: { name: "PullRequest", field: "pullRequest", idToUpdate: "pullRequestId" },
} as const;

function fits(update: Update): boolean {
  const { nodes, state } = update;
  const isShared = Object.entries(update).every(
    ([key, value]) =>
      SHARED_CHANGES.includes(key) ||
      NO_CHANGES.includes(key) ||
      (Array.isArray(value) && value.length === 0),
  );
  // Only REST is known to leave an item as it is, reason and all, when it has that state already.
  const changesState = nodes.isOpen === (state === "closed");
  return isShared && (state === undefined || changesState);
}

function effectsOf(update: Update): ExpectedChange[] {
  return [
    ...partsOf(update).flatMap(effectsOfPart),
    ...settingMilestone(update.milestone),
    ...settingState(update),
  ];
}

/** Undefined if some part of it takes REST. */
function fieldsOf(kind: Kind, update: Update, ids: NodeIds): MutationField[] | undefined {
  const { milestone, state, reason, nodes } = update;
  const { name, field, idToUpdate } = TYPES[kind];
  const { item } = nodes;
  const fields = partsOf(update).map((part) => fieldOfPart(part, item, ids));
  if (milestone !== undefined) {
    const milestoneId = milestone === null ? null : ids.milestone(milestone);
    const input = { [idToUpdate]: item, milestoneId };
    fields.push(
      milestoneId === undefined
        ? undefined
        : { name: `update${name}`, input, selection: `${field}{${MILESTONE}}` },
    );
  }
  if (state) {
    fields.push({
      name: `${state === "open" ? "reopen" : "close"}${name}`,
      input: { [`${field}Id`]: item, stateReason: reason?.toUpperCase(), duplicateIssueId: nodes.original },
      selection: `${field}{${STATE[kind]}}`,
    });
  }
  return fields.every((one) => one !== undefined) ? fields : undefined;
}

/** After a mutation that was lost or partly refused: each item as it is now, if all of its update holds. */
async function findLanded(
  context: SendContext,
  kind: Kind,
  updates: readonly Update[],
): Promise<(KnownItem | undefined)[]> {
  const selection = `${STATE[kind]} ${LABELS} ${ASSIGNEES} ${MILESTONE}`;
  const found = await queryRepository<Record<string, StateNode | null>>(context, {
    fields: updates
      .map(({ number }, index) => `i${index}:${TYPES[kind].field}(number:${number}){${selection}}`)
      .join(" "),
    tolerate: ({ type, path }) => type === "NOT_FOUND" && path?.length === 2,
  });
  return updates.map((update, index) => {
    const node = found[`i${index}`];
    const known = node && knownOfNode(node);
    return known && droppedFrom(effectsOf(update), known).length === 0 ? known : undefined;
  });
}

/** What became of each update of a mutation that failed. One that is left undefined is sent again, alone. */
async function recover(
  context: SendContext,
  kind: Kind,
  updates: readonly Update[],
  error: unknown,
): Promise<(KnownItem | GitHubError | undefined)[]> {
  const isLost = hasCode(error, "outcome_unknown");
  const mayHaveRunInPart = hasCode(
    error,
    "forbidden",
    "not_found",
    "unprocessable",
    "too_large",
    "rate_limited",
  );
  if (!isLost && !mayHaveRunInPart) throw error;
  // Nothing more is sent after an abort, and `aborted` would say that this was not sent either.
  return findLanded(context, kind, updates).catch(() =>
    isLost && context.signal?.aborted ? updates.map(() => error) : [],
  );
}

/** Changes the labels, assignees, milestones and states of many items with one mutation. All of that is safe to repeat. */
export function updatingTogether(kind: Kind): Together<Update, UpdatedItem> {
  return {
    fits,
    async send(updates, context) {
      const ids = await readNodeIds(context, updates);
      const taken = new Map<Update, MutationField[]>();
      const met = new Set<number>();
      let room = MOST_FIELDS;
      for (const update of updates) {
        // Before 3.20, Enterprise Server's GraphQL calls a duplicate "not planned".
        const takesRest = update.reason === "duplicate" && context.api.host.kind === "enterprise-server";
        const fields = takesRest ? undefined : fieldsOf(kind, update, ids);
        // Only an item's first update goes, so that one which has to be repeated never follows a later one.
        if (fields && fields.length <= room && !met.has(update.number)) {
          taken.set(update, fields);
          room -= fields.length;
        }
        met.add(update.number);
      }
      if (taken.size === 0) return [];
      const sent = [...taken.keys()];
      const states = await mutateInOrder(context.api, [...taken.values()]).catch((error: unknown) =>
        recover(context, kind, sent, error),
      );
      return updates.map((update) => {
        const known = states[sent.indexOf(update)];
        if (known instanceof Error) return known;
        const subject = { context, kind, number: update.number };
        return known && toUpdated(subject, update, { known, dropped: droppedFrom(effectsOf(update), known) });
      });
    },
  };
}
