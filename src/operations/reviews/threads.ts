import * as z from "zod";
import { onPull, optional, paged, unfoldable } from "../../define/fields.js";
import { defineList } from "../../define/list.js";
import { chunkOf, POSITIONS, windowAt } from "../common/connection-window.js";
import type { Connection } from "../common/graphql.js";
import { queryPull } from "../common/pull.js";
import { seenComments } from "../items/seen.js";
import { THREAD_FIELDS, type ThreadNode, toThread } from "./thread.js";
import { threadView } from "./thread-view.js";

export const threads = defineList({
  description: "List a pull request's review threads.",
  brief: "",
  input: () =>
    z.strictObject({
      ...onPull(),
      unresolved: optional(z.boolean(), "Only the threads that are still open."),
      ...unfoldable(),
      ...paged(),
    }),
  presets: ["review"],
  tokenScopes: "Pull requests: read",
  permissions: { "gh.read pr": ({ number }) => number },
  noun: "threads",
  async *chunks({ number, unresolved }, context, { from }) {
    let next = from;
    do {
      const window = windowAt(next);
      const { reviewThreads } = await queryPull<{ reviewThreads: Connection<ThreadNode> }>(context, number, {
        fields: `reviewThreads(first:${window.first},after:$after){totalCount ${POSITIONS} nodes{${THREAD_FIELDS}}}`,
        variables: { after: ["String", window.after] },
      });
      const chunk = await chunkOf(
        reviewThreads,
        window,
        (node) => toThread(context, node),
        ({ isResolved }) => !(unresolved && isResolved),
      );
      context.seen.show(...seenComments(chunk.items.flatMap(({ comments }) => comments)));
      // GitHub cannot count the unresolved ones.
      const isWhole = window.after === undefined && chunk.next === undefined;
      const total = isWhole ? chunk.items.length : unresolved ? undefined : reviewThreads.totalCount;
      next = chunk.next;
      yield { ...chunk, total };
    } while (next);
  },
  show: threadView,
});
