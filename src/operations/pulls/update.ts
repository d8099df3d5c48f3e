import * as z from "zod";
import { GitHubError, invalidInput, quoted, undefinedOn } from "../../core/errors.js";
import { shortBranch } from "../../core/names.js";
import { defineWrite } from "../../define/define.js";
import { branch, onPull, optional } from "../../define/fields.js";
import type { Context, SendContext } from "../../define/operation.js";
import { readHead } from "../common/refs.js";
import { ifWaiting, mergingOf } from "../common/waiting-merges.js";
import { setting } from "../items/effects.js";
import { readPullItem } from "../items/item.js";
import { readOutline } from "../items/outline.js";
import { renderUpdate, sendUpdate } from "../items/send-update.js";
import { addingReviewers, checkTeams, type Step } from "../items/steps.js";
import type { UpdatedItem } from "../items/types.js";
import { needsWholeItem, planUpdate } from "../items/update.js";
import { checkUpdate, updateFields, updatePermissions } from "../items/update-input.js";
import { updatingTogether } from "../items/update-together.js";
import { reviewers } from "./fields.js";

const STAGES = {
  draft: { mutation: "convertPullRequestToDraft", what: "convert it to a draft" },
  ready: { mutation: "markPullRequestReadyForReview", what: "mark it ready for review" },
} as const;

/** REST cannot change whether a pull request is a draft. */
function changingStage({ api }: SendContext, id: string, stage: keyof typeof STAGES): Step {
  const { mutation, what } = STAGES[stage];
  return {
    effects: setting("draft", stage === "draft", what),
    async send() {
      const answer = await api.mutate<Record<typeof mutation, { pullRequest: { isDraft?: boolean } }>>(
        `mutation($id:ID!){${mutation}(input:{pullRequestId:$id}){pullRequest{isDraft}}}`,
        { id },
      );
      return { draft: answer[mutation].pullRequest.isDraft ?? stage === "draft" };
    },
  };
}

async function checkBase(context: Context, base: string): Promise<void> {
  // A token that cannot read branches can still change the base, and GitHub checks it then.
  const exists = await readHead(context, base).then(Boolean, undefinedOn("forbidden"));
  if (exists === false)
    throw invalidInput(`base: ${context.repo.fullName} has no branch ${quoted(base, 255)}`);
}

export const update = defineWrite({
  description: "Edit, label, assign, close or reopen a pull request, or ask for reviews.",
  brief: "",
  details: "It works as `issues.update` does.",
  input: () =>
    z.strictObject({
      ...onPull(),
      ...updateFields(),
      base: optional(branch(), "The new base branch."),
      addReviewers: optional(
        reviewers(),
        "Logins, and teams as `org/team`, to ask for a review.",
        "or org/team",
      ),
      stage: optional(z.enum(["draft", "ready"]), "Converts it to a draft, or marks it ready for review."),
    }),
  tokenScopes:
    "Pull requests: write; for base, also Contents: read; for stage as an App, also Contents: write; for a team as reviewer, also the organization's Members: read",
  destructive: true,
  check: (input, invalid) => [
    ...checkUpdate(input, invalid),
    ...(input.stage && input.state === "closed" ? ['stage: cannot go with state "closed"'] : []),
  ],
  permissions: updatePermissions("pr"),
  idempotent: true,
  together: updatingTogether("pr"),

  async plan(input, context) {
    const { number, state, stage, addReviewers = [] } = input;
    const base = input.base && shortBranch(input.base);
    checkTeams("addReviewers", context.repo, addReviewers);
    const readingWhole = base || needsWholeItem(input) ? readPullItem(context, number, "update") : undefined;
    const reading = readingWhole ?? readOutline(context, "pr", number, "update");
    const [pull, whole, draft] = await Promise.all([
      reading,
      readingWhole,
      planUpdate(context, "pr", input, reading),
    ]);
    if (pull.merged_at && (state || base || stage)) {
      throw new GitHubError("conflict", `#${number} is merged, so its state, base and stage cannot change.`);
    }
    if (pull.state === "closed" && (base || (stage && state !== "open"))) {
      throw new GitHubError(
        "conflict",
        `#${number} is closed. Reopen it before you change its base or stage.`,
      );
    }
    if (base) await checkBase(context, base);
    const retargeted = base !== undefined && base !== whole?.base.ref ? whole : undefined;
    return {
      ...draft,
      preview: [
        ...draft.preview,
        { label: "New base", value: base },
        { label: "Ask for reviews from", value: addReviewers },
        { label: "Stage", value: stage },
      ],
      waitingMerges: retargeted ? ifWaiting(context, retargeted) : [],
      merging: retargeted && mergingOf(context, retargeted, true),
      payload: {
        ...draft.payload,
        base,
        addReviewers,
        stage,
        id: pull.node_id,
        oldBase: base && whole?.base.ref,
      },
    };
  },

  send(payload, context): Promise<UpdatedItem> {
    const { number, addReviewers, id, stage } = payload;
    const subject = { context, kind: "pr", number } as const;
    const staging = stage ? [changingStage(context, id, stage)] : [];
    return sendUpdate(subject, payload, [...staging, addingReviewers(subject, addReviewers)]);
  },
  render: renderUpdate,
});
