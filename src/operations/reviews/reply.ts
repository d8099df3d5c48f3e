import * as z from "zod";
import { GitHubError } from "../../core/errors.js";
import { route } from "../../core/route.js";
import { defineWrite } from "../../define/define.js";
import { body, documented, nonBlank, onPull, optional } from "../../define/fields.js";
import { sendOrFind } from "../../define/lost-answer.js";
import { line } from "../../render/line.js";
import { onThread, readNamedThread } from "./named-thread.js";
import { previewThread } from "./thread-view.js";
import { findReply, type PostedReply, setResolved } from "./thread-writes.js";
import { replying } from "./together.js";
import type { ThreadReply } from "./types.js";

export const reply = defineWrite({
  description: "Reply to a review thread.",
  brief: "",
  input: () =>
    z.strictObject({
      ...onPull(),
      ...onThread(),
      body: documented(nonBlank(body()), "The reply, in Markdown."),
      resolve: optional(z.boolean(), "Also resolve the thread."),
    }),
  presets: ["review", "author"],
  tokenScopes: "Pull requests: write; to resolve as an App, also Contents: write",
  permissions: {
    "gh.update pr": {
      on: ({ number }) => number,
      kinds: ({ resolve }) => (resolve ? ["comment", "resolve"] : ["comment"]),
      alwaysOneOf: ["comment"],
    },
  },
  together: replying,

  async plan({ number, thread: id, body, resolve = false }, context) {
    const { thread, hasPendingReview } = await readNamedThread(context, number, id);
    const [first] = thread.comments;
    if (!first) throw new GitHubError("not_found", "The thread has no comment left to reply to.");
    return {
      summary: `Reply to ${resolve ? "and resolve " : ""}a thread on ${context.repo.fullName}#${number}`,
      preview: [...previewThread(context, number, thread), { label: "Reply", text: body }],
      // A thread stays on its pull request, and GitHub refuses a reply to a comment that is gone.
      cannotGoStale: true,
      payload: { number, thread: id, to: first.id, body, resolve, hasPendingReview },
      floating: ["hasPendingReview"],
    };
  },

  async send({ number, thread, to, body, resolve }, context): Promise<ThreadReply> {
    const { api, repo } = context;
    const outcome = await sendOrFind<PostedReply | GitHubError>(
      context,
      // GraphQL's reply would slip unseen into a pending review, where REST refuses.
      async () => {
        const path = route`/repos/${repo}/pulls/${number}/comments/${to}/replies`;
        const posted = await api.write<{ id: number; html_url: string }>(
          "POST",
          path,
          { body },
          { shape: "id" },
        );
        return { id: posted.id, url: posted.html_url };
      },
      (search) => findReply(context, thread, body, search),
    );
    if (outcome instanceof GitHubError) throw outcome;
    const { id, url } = outcome;
    context.landed(`posted the reply ${url}`);
    if (resolve) await setResolved(context, thread, true);
    return { id, url, resolved: resolve };
  },

  render: ({ url, resolved }) => [line`Replied${resolved ? " and resolved the thread" : ""}: ${url}`],
});
