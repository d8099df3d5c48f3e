import * as z from "zod";
import { GitHubError, hasCode } from "../../core/errors.js";
import { defineWrite } from "../../define/define.js";
import { onPull } from "../../define/fields.js";
import { sendOrFind } from "../../define/lost-answer.js";
import type { SendContext, Source } from "../../define/operation.js";
import { line } from "../../render/line.js";
import { queryPull } from "../common/pull.js";
import { WAIT_FIELDS, type WaitNode, waitOf } from "../common/waiting-merges.js";
import { itemUrl, mayShow } from "../items/item.js";
import type { CancelledMerge, MergeWait } from "./types.js";

type PullNode = WaitNode & { id: string; title: string; merged: boolean };

const MUTATIONS: Record<MergeWait, string> = {
  "auto-merge": "mutation($id:ID!){disablePullRequestAutoMerge(input:{pullRequestId:$id}){clientMutationId}}",
  queued: "mutation($id:ID!){dequeuePullRequest(input:{id:$id}){clientMutationId}}",
};

function readWait(source: Source, number: number): Promise<PullNode> {
  return queryPull<PullNode>(source, number, { fields: `id title merged ${WAIT_FIELDS}` });
}

function tooLate(number: number): GitHubError {
  return new GitHubError("conflict", `#${number} is already merged, which cannot be cancelled.`);
}

/** Turns auto-merge off, or leaves the queue. */
export async function stopWaiting(
  context: SendContext,
  { id, number, wait }: { id: string; number: number; wait: MergeWait },
): Promise<void> {
  await sendOrFind(
    context,
    () => context.api.mutate(MUTATIONS[wait], { id }),
    async () => {
      const pull = await readWait(context, number);
      if (pull.merged) throw tooLate(number);
      return waitOf(pull) ? undefined : true;
    },
  ).catch(async (error: unknown) => {
    throw hasCode(error, "unprocessable") && (await readWait(context, number)).merged
      ? tooLate(number)
      : error;
  });
}

export const cancelMerge = defineWrite({
  description: "Turn off a pull request's auto-merge, or leave the merge queue.",
  brief: "",
  details: "If it waits for neither, nothing is sent.",
  input: () => z.strictObject(onPull()),
  tokenScopes: "Contents: write, Pull requests: write",
  permissions: { "gh.merge pr": ({ number }) => number },
  idempotent: true,

  async plan({ number }, context) {
    const pull = await readWait(context, number);
    if (pull.merged) throw tooLate(number);
    const showsContent = mayShow(context, "pr", number);
    return {
      summary: `Cancel the waiting merge of ${context.repo.fullName}#${number}`,
      preview: [{ label: "Pull request", value: showsContent ? pull.title : undefined, aside: true }],
      payload: { id: pull.id, number, wait: waitOf(pull) },
      // Auto-merge may move it into the queue meanwhile, and it is to stop either way.
      floating: ["wait"],
    };
  },

  async send({ id, number, wait }, context): Promise<CancelledMerge> {
    if (wait) await stopWaiting(context, { id, number, wait });
    return { number, url: itemUrl(context, "pr", number), cancelled: wait };
  },

  render: ({ url, cancelled }) => [
    cancelled
      ? line`${cancelled === "queued" ? "Out of the merge queue" : "Auto-merge is off"}: ${url}`
      : line`Nothing to cancel: ${url} was not waiting to be merged.`,
  ],
});
