import * as z from "zod";
import { defineWrite } from "../../define/define.js";
import { onPull, optional } from "../../define/fields.js";
import { line } from "../../render/line.js";
import { itemUrl } from "../items/item.js";
import { onThread, readNamedThread } from "./named-thread.js";
import { previewThread } from "./thread-view.js";
import { setResolved } from "./thread-writes.js";
import { resolving } from "./together.js";
import type { ThreadState } from "./types.js";

export const resolve = defineWrite({
  description: "Resolve a review thread, or reopen it.",
  brief: "",
  input: () =>
    z.strictObject({
      ...onPull(),
      ...onThread(),
      reopen: optional(z.boolean(), "Mark it unresolved instead."),
    }),
  presets: ["review"],
  tokenScopes: "Pull requests: write; as an App, also Contents: write",
  permissions: { "gh.update pr": { on: ({ number }) => number, kinds: ["resolve"] } },
  idempotent: true,
  together: resolving,

  async plan({ number, thread: id, reopen }, context) {
    const { thread } = await readNamedThread(context, number, id);
    const url = thread.comments[0]?.url ?? itemUrl(context, "pr", number);
    return {
      summary: `${reopen ? "Reopen" : "Resolve"} a thread on ${context.repo.fullName}#${number}`,
      preview: previewThread(context, number, thread),
      cannotGoStale: true,
      payload: { thread: id, resolved: !reopen, url },
    };
  },

  async send(state, context): Promise<ThreadState> {
    await setResolved(context, state.thread, state.resolved);
    return { ...state };
  },

  render: ({ resolved, url }) => [line`${resolved ? "Resolved" : "Reopened"} the thread: ${url}`],
});
