import * as z from "zod";
import { GitHubError, hasCode } from "../../core/errors.js";
import { type Route, route } from "../../core/route.js";
import { defineWrite } from "../../define/define.js";
import { body, documented, nonBlank, onPull, positive } from "../../define/fields.js";
import { sendOrFind } from "../../define/lost-answer.js";
import type { Source } from "../../define/operation.js";
import { line } from "../../render/line.js";
import { mention } from "../common/authors.js";
import { type RawReview, toReview } from "./review.js";
import type { DismissedReview, Review } from "./types.js";

/** GitHub finds a review only under its own pull request, which ties the id to the permission. */
function reviewPath({ repo }: Source, number: number, id: number): Route {
  return route`/repos/${repo}/pulls/${number}/reviews/${id}`;
}

async function readReview(source: Source, number: number, id: number): Promise<Review> {
  try {
    return toReview(await source.api.get<RawReview>(reviewPath(source, number, id), { shape: "state" }));
  } catch (error) {
    if (!hasCode(error, "not_found")) throw error;
    const message = `${source.repo.fullName}#${number} has no review ${id} that the token can see. List its reviews for their ids.`;
    throw new GitHubError("not_found", message, { status: error.status });
  }
}

export const dismiss = defineWrite({
  description: "Dismiss an approval or a request for changes.",
  brief: "",
  details: "The review stays visible, and no longer counts for or against merging. This cannot be undone.",
  input: () =>
    z.strictObject({
      ...onPull(),
      review: documented(positive(), "The review's `id`, from `reviews.list` or `pulls.get`.", "its id"),
      message: documented(nonBlank(body()), "Why. It is shown in the timeline."),
    }),
  tokenScopes: "Pull requests: write",
  permissions: { "gh.read pr": ({ number }) => number, "gh.moderate pr": ({ number }) => number },
  inCore: false,
  destructive: true,
  idempotent: true,

  async plan({ number, review: id, message }, context) {
    const { author, state, url } = await readReview(context, number, id);
    if (state === "commented" || state === "pending") {
      throw new GitHubError(
        "unprocessable",
        `Review ${id} neither approves nor requests changes, so it cannot be dismissed.`,
      );
    }
    return {
      summary: `Dismiss the review by ${mention(author)} on ${context.repo.fullName}#${number}`,
      preview: [
        { label: "Review", value: [state, url] },
        { label: "Message", text: message },
      ],
      warnings: state === "changes_requested" ? ["This review will no longer hold up a merge."] : [],
      payload: { number, id, message, url, changed: state !== "dismissed" },
      floating: ["changed"],
    };
  },

  async send({ number, message, ...result }, context): Promise<DismissedReview> {
    if (!result.changed) return result;
    const path = route`/repos/${context.repo}/pulls/${number}/reviews/${result.id}/dismissals`;
    await sendOrFind<unknown>(
      context,
      () => context.api.write("PUT", path, { message, event: "DISMISS" }, { shape: "id" }),
      async () => (await readReview(context, number, result.id)).state === "dismissed" || undefined,
    );
    return result;
  },

  render: ({ changed, url }) => [line`${changed ? "Dismissed" : "Already dismissed"}: ${url}`],
});
