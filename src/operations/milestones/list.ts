import * as z from "zod";
import { route } from "../../core/route.js";
import { inRepo, optional, paged } from "../../define/fields.js";
import { defineList, restChunks } from "../../define/list.js";
import { countOf } from "../common/count.js";
import type { RawMilestone } from "../items/milestone.js";
import { toMilestone } from "./milestone.js";
import type { Milestone } from "./types.js";

export const list = defineList({
  description: "List milestones, by due date.",
  brief: "",
  input: () =>
    z.strictObject({
      ...inRepo(),
      state: optional(z.enum(["open", "closed", "all"]), "Default `open`."),
      ...paged(),
    }),
  tokenScopes: "Issues: read, or Pull requests: read",
  permissions: { "gh.read": "*" },
  noun: "milestones",
  chunks: ({ state }, { api, repo }, paging) =>
    restChunks(
      api,
      route`/repos/${repo}/milestones`,
      { ...paging, query: { state }, shape: ["number"] },
      (page: RawMilestone[]) => page.map(toMilestone),
    ),
  count: ({ state = "open" }, context) =>
    countOf(context, state === "all" ? "milestones" : `milestones(states:[${state.toUpperCase()}])`),
  isRarelyLong: true,
  show: {
    columns: ["milestone", "state", "due", "open", "closed", "description"],
    cells: (one: Milestone) => [
      one.title,
      one.state,
      one.due,
      one.openItems,
      one.closedItems,
      one.description,
    ],
  },
});
