import * as z from "zod";
import { route } from "../../core/route.js";
import { exactId } from "../../core/values.js";
import { onPull, paged, unfoldable } from "../../define/fields.js";
import { defineList, restChunks } from "../../define/list.js";
import type { Context } from "../../define/operation.js";
import type { Connection } from "../common/graphql.js";
import { MINIMIZED_FIELDS, type MinimizedNode, minimizedOf } from "../common/graphql-comments.js";
import { queryPull } from "../common/pull.js";
import { unlessShortcutFails } from "../common/shortcut.js";
import { queryAllNodes } from "./all-nodes.js";
import { type RawReview, reviewSection, toReview } from "./review.js";
import type { Review } from "./types.js";

const UNCHECKED = "GitHub did not say of every review whether a maintainer hid it.";

interface Minimized {
  nodes: Map<number, MinimizedNode>;
  isWhole: boolean;
}

/** Only GraphQL says which reviews were hidden. The list stays on REST, which answers when GraphQL does not. */
async function readMinimized(context: Context, number: number): Promise<Minimized> {
  const found = await queryAllNodes<MinimizedNode & { fullDatabaseId: string }>(
    context,
    number,
    "reviews",
    `fullDatabaseId ${MINIMIZED_FIELDS}`,
  ).catch(unlessShortcutFails);
  return {
    nodes: new Map(found?.nodes.map((node) => [exactId(node.fullDatabaseId), node])),
    isWhole: found?.isCut === false,
  };
}

export const list = defineList({
  description: "List a pull request's reviews, oldest first.",
  brief: "",
  input: () => z.strictObject({ ...onPull(), ...unfoldable(), ...paged() }),
  tokenScopes: "Pull requests: read",
  permissions: { "gh.read pr": ({ number }) => number },
  noun: "reviews",
  async *chunks({ number }, context, paging) {
    const path = route`/repos/${context.repo}/pulls/${number}/reviews`;
    let hidden: Minimized | undefined;
    const read = (raw: RawReview[]): Review[] => raw.map(toReview);
    for await (const chunk of restChunks(context.api, path, { ...paging, shape: ["id"] }, read)) {
      if (chunk.items.some(({ body }) => body !== "")) hidden ??= await readMinimized(context, number);
      const items = chunk.items.map(
        (review): Review => ({
          ...review,
          ...minimizedOf(hidden?.nodes.get(review.id) ?? {}),
        }),
      );
      yield { ...chunk, items, incomplete: hidden?.isWhole === false ? UNCHECKED : undefined };
    }
  },
  async count({ number }, context) {
    const query = { fields: "reviews{totalCount}", isOptional: true };
    return (await queryPull<{ reviews: Connection<never> }>(context, number, query)).reviews.totalCount;
  },
  isRarelyLong: true,
  show: (review: Review) => [reviewSection(review)],
});
