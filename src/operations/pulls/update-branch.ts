import * as z from "zod";
import { GitHubError, hasCode } from "../../core/errors.js";
import { parseRepo, sameName } from "../../core/names.js";
import { route } from "../../core/route.js";
import { defineWrite } from "../../define/define.js";
import { onPull, optional, sha } from "../../define/fields.js";
import { sendOrFind } from "../../define/lost-answer.js";
import type { SendContext } from "../../define/operation.js";
import { needs } from "../../permissions/needs.js";
import { line } from "../../render/line.js";
import { pathsOfUpdate } from "../common/brought-paths.js";
import { shortSha } from "../common/format.js";
import { mergedInto, ownBranchUpdate } from "../common/seen-head.js";
import { findWaitingMerges } from "../common/waiting-merges.js";
import { itemUrl, mayShow, readPullItem } from "../items/item.js";
import { headMoved, readMergeable } from "./mergeable.js";
import type { UpdatedBranch } from "./types.js";

interface Payload {
  number: number;
  head: string;
  base: string;
}

type Status = UpdatedBranch["status"];

async function findUpdate(context: SendContext, { number, head }: Payload): Promise<Status | undefined> {
  const { sha } = (await readPullItem(context, number, "updateBranch")).head;
  if (sha === head) return undefined;
  if ((await mergedInto(context, sha)) !== head) throw new Error("Someone else has pushed.");
  return "started";
}

function interpretRefusal(error: unknown): Status {
  if (!hasCode(error, "unprocessable")) throw error;
  if (/no new commits/i.test(error.message)) return "up-to-date";
  throw /expected head sha/i.test(error.message) ? headMoved(error) : error;
}

export const updateBranch = defineWrite({
  description: "Merge the base branch into a pull request's branch.",
  brief: "",
  details:
    "It pushes to the head branch, so it needs `git.update` on that branch, in the fork if there is one.",
  input: () =>
    z.strictObject({ ...onPull(), expectedHead: optional(sha(), "The head commit that was read.") }),
  tokenScopes:
    "Pull requests: write, Contents: write; Workflows: write if the base brings a changed workflow",
  permissions: {
    "gh.update pr": { on: ({ number }) => number, kinds: ["sync"] },
    "git.update branch": "planned",
  },

  async plan(input, context) {
    const { number } = input;
    const pull = await readMergeable(context, input, "updateBranch");
    const { head, base, title } = pull;
    const headRepo = parseRepo(head.repo?.full_name ?? "");
    if (!headRepo)
      throw new GitHubError("conflict", `The fork of #${number} was deleted, and its branch with it.`);
    // Looking for waiting merges here saves a round trip. A plan may not read a fork, so there the pipeline looks later.
    const isOwnBranch = sameName(headRepo.fullName, context.repo.fullName);
    const [paths, waitingMerges] = await Promise.all([
      pathsOfUpdate(context, pull),
      isOwnBranch ? findWaitingMerges(context, head.ref) : undefined,
    ]);
    const payload: Payload = { number, head: head.sha, base: base.ref };
    return {
      summary: `Merge ${base.ref} into the branch of ${context.repo.fullName}#${number}`,
      preview: [
        { label: "Pull request", value: mayShow(context, "pr", number) ? title : undefined, aside: true },
        { label: "Pushes to", value: `${headRepo.fullName}:${head.ref}` },
        { label: "Now at", value: shortSha(head.sha) },
      ],
      permissions: [needs.branch("update", headRepo, head.ref)],
      warnings:
        head.ref === head.repo?.default_branch
          ? [`This writes to the default branch of ${headRepo.fullName}.`]
          : [],
      paths,
      waitingMerges,
      payload,
    };
  },

  async send(payload, context): Promise<UpdatedBranch> {
    const { number, head } = payload;
    const path = route`/repos/${context.repo}/pulls/${number}/update-branch`;
    const status = await sendOrFind<Status>(
      context,
      () =>
        context.api
          .write("PUT", path, { expected_head_sha: head }, { shape: "message" })
          .then(() => "started"),
      () => findUpdate(context, payload),
    ).catch(interpretRefusal);
    if (status === "started") context.seen.show(ownBranchUpdate(number, head));
    return { number, url: itemUrl(context, "pr", number), status };
  },
  render: ({ url, status }) => [
    status === "started"
      ? line`GitHub is merging the base into ${url}; its head will change shortly.`
      : line`Already up to date: ${url}`,
  ],
});
