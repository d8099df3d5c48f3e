import * as z from "zod";
import { nonBlank, optional, text } from "../../define/fields.js";
import { defineList } from "../../define/list.js";
import { needFor } from "../../permissions/needs.js";
import { writtenBy } from "../../render/line.js";
import { authorOf } from "../common/authors.js";
import { day } from "../common/format.js";
import { type Connection, nextOf, nodesOf, PAGE_INFO } from "../common/graphql.js";
import {
  discussionState,
  findCategory,
  queryDiscussions,
  SUMMARY_FIELDS,
  type SummaryNode,
  toDiscussionSummary,
} from "./discussion.js";
import type { DiscussionSummary } from "./types.js";

const DISCUSSIONS = `discussions(first:$first,after:$after,categoryId:$category,answered:$answered,states:$states,orderBy:{field:UPDATED_AT,direction:DESC}){totalCount ${PAGE_INFO} nodes{${SUMMARY_FIELDS}}}`;

export const list = defineList({
  description: "List discussions, the latest updated first.",
  brief: "",
  inCore: false,
  input: () =>
    z.strictObject({
      state: optional(z.enum(["open", "closed", "all"]), "Default `open`."),
      category: optional(nonBlank(text(100)), "A category's name."),
      answered: optional(
        z.boolean(),
        "Only questions with, or without, a chosen answer. Categories that take no answers are left out.",
      ),
    }),
  tokenScopes: "Discussions: read",
  permissions: { "gh.read discussion": "*" },
  noun: "discussions",
  admits: ({ number }: DiscussionSummary, { admit, repo }) =>
    admit(needFor("gh.read discussion", repo, [number])),

  async *chunks({ state = "open", category, answered }, context, { from, size }) {
    const categoryId = category && (await findCategory(context, category)).id;
    // GitHub's count would hold what the policy hides, and perhaps discussions that cannot be answered.
    const isCounted =
      answered !== false && !context.isPartlyHidden(needFor("gh.read discussion", context.repo));
    let after = from;
    do {
      const { discussions } = await queryDiscussions<{ discussions: Connection<SummaryNode> }>(context, {
        fields: DISCUSSIONS,
        variables: {
          first: ["Int!", size],
          after: ["String", after],
          category: ["ID", categoryId],
          answered: ["Boolean", answered],
          states: ["[DiscussionState!]", state === "all" ? ["OPEN", "CLOSED"] : [state.toUpperCase()]],
        },
      });
      after = nextOf(discussions);
      yield {
        items: nodesOf(discussions)
          .map(toDiscussionSummary)
          .filter((each) => answered === undefined || each.answered === answered),
        total: isCounted ? discussions.totalCount : undefined,
        next: after,
      };
    } while (after);
  },
  show: {
    columns: ["#", "title", "category", "state", "comments", "updated"],
    cells: (each: DiscussionSummary) => [
      each.number,
      writtenBy(authorOf(each), each.title),
      each.category,
      discussionState(each),
      each.commentCount,
      day(each.updatedAt),
    ],
  },
});
