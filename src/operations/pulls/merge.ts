import * as z from "zod";
import { defineWrite } from "../../define/define.js";
import { body, nonBlank, onPull, optional, sha, text } from "../../define/fields.js";
import { line } from "../../render/line.js";
import { shortSha } from "../common/format.js";
import { mergingOf } from "../common/waiting-merges.js";
import { itemUrl, mayShow } from "../items/item.js";
import { mergeWarnings } from "./merge-risks.js";
import { findMergeRoute } from "./merge-rules.js";
import { type MergePayload, sendMerge } from "./send-merge.js";
import type { MergedPull } from "./types.js";

const WAITS =
  "It merges later, once the base branch's rules are met, with whatever other people have pushed by then.";

export const merge = defineWrite({
  description: "Merge a pull request.",
  brief: "",
  details:
    "It sends the head that was planned, and refuses a pull request that is closed, a draft, in conflict or in a stack. If the base branch has a merge queue, the pull request joins it, and `state` is `queued`. While it waits, a push to its branch needs `gh.merge` and a person's approval.",
  input: () =>
    z.strictObject({
      ...onPull(),
      method: optional(
        z.enum(["merge", "squash", "rebase"]),
        "Default: the first of these that the repository and the base branch's rules allow.",
      ),
      expectedHead: optional(
        sha(),
        "The head commit that was read. Default: the one last read in this conversation. The tool requires it.",
        "SHA you read",
      ),
      title: optional(nonBlank(text(1024)), "The first line of the merge or squash commit."),
      message: optional(body(), "The rest of that commit's message."),
      auto: optional(
        z.boolean(),
        "If the base branch's rules are not met yet, have GitHub merge it once they are. `state` is then `auto-merge`.",
      ),
    }),
  presets: ["author"],
  tokenScopes:
    "Contents: write, Pull requests: read, or write for `auto`; Workflows: write if it changes a workflow",
  destructive: true,
  requiredOfModels: () => ["expectedHead"],
  permissions: { "gh.merge pr": ({ number }) => number },
  idempotent: true,

  async plan(input, context) {
    const { number, title, message } = input;
    const { pull, survey, method, usesQueue, waits, waitingMerges, paths } = await findMergeRoute(
      context,
      input,
    );
    const { verdict } = survey;
    const showsContent = mayShow(context, "pr", number);
    const payload: MergePayload = {
      number,
      base: pull.base.ref,
      hasFailingChecks: verdict === "failing",
      merge: { sha: pull.head.sha, merge_method: method, commit_title: title, commit_message: message },
      ...(usesQueue && { enqueue: pull.node_id }),
      ...(input.auto && { auto: pull.node_id, waits, isOn: Boolean(pull.auto_merge) }),
    };
    return {
      summary: `Merge ${context.repo.fullName}#${number} at ${shortSha(pull.head.sha)} into ${pull.base.ref}${usesQueue ? ", through its merge queue" : ""}${waits ? ", once its rules are met" : ""}`,
      preview: [
        { label: "Pull request", value: showsContent ? pull.title : undefined, aside: true },
        { label: "Method", value: method },
        { label: "Checks", value: verdict, aside: true },
        { label: "Commit title", value: title },
        { label: "Commit message", text: message },
      ],
      warnings: [...mergeWarnings(pull, survey, showsContent, waits), ...(waits ? [WAITS] : [])],
      paths,
      waitingMerges,
      merging: mergingOf(context, pull, waits),
      payload,
      // Now or later, it merges the same commit.
      floating: input.auto ? ["waits", "isOn"] : undefined,
    };
  },

  async send(payload, context): Promise<MergedPull> {
    const { number, merge } = payload;
    const outcome = await sendMerge(context, payload);
    return { number, url: itemUrl(context, "pr", number), ...outcome, method: merge.merge_method ?? null };
  },
  render({ url, state, sha, method }) {
    if (sha) return [line`Merged ${url} as ${shortSha(sha)}${method && ` (${method})`}`];
    return [
      state === "queued"
        ? line`Not merged yet: ${url} is in the merge queue, which merges it if the queue's checks pass.`
        : line`Not merged yet: auto-merge is on for ${url}, and merges it if its required checks and reviews pass. Cancel it before you push again.`,
    ];
  },
});
