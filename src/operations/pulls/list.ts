import * as z from "zod";
import { shortBranch } from "../../core/names.js";
import { route } from "../../core/route.js";
import { branch, inRepo, optional, paged } from "../../define/fields.js";
import { DEFAULT_LIMIT, defineList, restChunks } from "../../define/list.js";
import { needs } from "../../permissions/needs.js";
import { identifier, joined, namedBy, writtenBy } from "../../render/line.js";
import { authorOf, byline } from "../common/authors.js";
import { countOf } from "../common/count.js";
import { day } from "../common/format.js";
import { columnsFor } from "../common/show.js";
import type { RawPullItem } from "../items/item.js";
import { stateCell } from "../items/linked.js";
import { PULL_COLUMNS, pullShow } from "../items/row-columns.js";
import { detailRows } from "../items/row-details.js";
import { head, qualifiedHead } from "./fields.js";
import { mergedChunks } from "./list-merged.js";
import { toPullSummary } from "./summary.js";
import type { PullRow } from "./types.js";

const GRAPHQL_STATES = { open: ["OPEN"], closed: ["CLOSED", "MERGED"], merged: ["MERGED"], all: undefined };

export const list = defineList({
  description: "List pull requests, newest first.",
  brief: "",
  input: () =>
    z.strictObject({
      ...inRepo(),
      state: optional(
        z.enum(["open", "closed", "merged", "all"]),
        "Default `open`. `closed` includes the merged ones. `merged` gives the latest merged first.",
      ),
      base: optional(branch(), "Only those into this branch."),
      head: optional(head(), "Only those from this branch, as `owner:branch` for a fork."),
      show: pullShow(),
      ...paged(),
    }),
  tokenScopes: "Pull requests: read",
  permissions: { "gh.read pr": "*" },
  noun: "pull requests",
  chunks({ state, base, head, limit = DEFAULT_LIMIT }, context, paging) {
    const { api, repo } = context;
    const query = { state, base: base && shortBranch(base), head: head && qualifiedHead(head, repo) };
    if (state === "merged") return mergedChunks(context, { query, from: paging.from, wanted: limit });
    return restChunks(
      api,
      route`/repos/${repo}/pulls`,
      { ...paging, query, shape: ["number"] },
      (page: RawPullItem[]): PullRow[] => page.map((raw) => toPullSummary(raw, repo)),
    );
  },
  admits: ({ number }: PullRow, context) => context.admit(needs.pr("read", context.repo, number)),
  async count({ state = "open", base, head }, context) {
    // GraphQL's filter for a head cannot tell a fork's branch from ours.
    if (head || context.isPartlyHidden(needs.pr("read", context.repo, "*"))) return undefined;
    return countOf(context, "pullRequests(states:$states,baseRefName:$base)", {
      states: ["[PullRequestState!]", GRAPHQL_STATES[state]],
      base: ["String", base && shortBranch(base)],
    });
  },
  detail: (pulls, { show }, context) => detailRows(context, "pr", pulls, show),
  moreColumns: ({ state, show }) => ({
    ...(state === "merged" && { merged: ({ mergedAt }: PullRow) => day(mergedAt) }),
    ...columnsFor(PULL_COLUMNS, show),
  }),
  show: {
    columns: ["#", "title", "state", "labels", "author", "head"],
    cells: (pull) => [
      `#${pull.number}`,
      writtenBy(authorOf(pull), pull.title),
      stateCell(pull),
      joined(pull.labels, ", "),
      byline(pull),
      pull.head.includes(":") ? namedBy(authorOf(pull), pull.head) : identifier(pull.head),
    ],
  },
});
