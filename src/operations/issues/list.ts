import * as z from "zod";
import { quoted } from "../../core/errors.js";
import { route } from "../../core/route.js";
import { isoSeconds } from "../../core/values.js";
import { inRepo, optional, paged, timestamp } from "../../define/fields.js";
import { ofKind } from "../../define/kinds.js";
import { defineList, restChunks } from "../../define/list.js";
import { needs } from "../../permissions/needs.js";
import { joined, writtenBy } from "../../render/line.js";
import { authorOf } from "../common/authors.js";
import { columnsFor } from "../common/show.js";
import { resolveMe } from "../common/users.js";
import { labels, login } from "../items/fields.js";
import type { RawItem } from "../items/item.js";
import { ISSUE_COLUMNS, issueShow } from "../items/row-columns.js";
import { detailRows } from "../items/row-details.js";
import { countIssues } from "./count.js";
import { toIssue } from "./issue.js";
import type { IssueRow } from "./types.js";

export const list = defineList({
  description: "List issues, newest first.",
  brief: "",
  details: "It never gives pull requests.",
  input: () =>
    z.strictObject({
      ...inRepo(),
      state: optional(z.enum(["open", "closed", "all"]), "Default `open`."),
      labels: optional(labels(), "Only issues that have all of these labels."),
      assignee: optional(
        ofKind(
          "login",
          z.union([login(), z.literal("*")], { error: 'must be a login, "@me", "none" or "*"' }),
        ),
        "A login, `@me`, `none` for unassigned issues, or `*` for assigned ones.",
        "login, @me or none",
      ),
      author: optional(login(), "A login, or `@me`."),
      since: optional(timestamp(), "Only issues updated at or after this date or time.", "date updated"),
      sort: optional(z.enum(["created", "updated", "comments"]), "The order, descending. Default `created`."),
      show: issueShow(),
      ...paged(),
    }),
  presets: ["triage"],
  tokenScopes: "Issues: read",
  check: ({ labels = [] }) =>
    labels
      .filter((name) => name.includes(","))
      .map(
        (name) =>
          `labels: GitHub would split ${quoted(name)} at its comma; give a list, or use search.issues`,
      ),
  permissions: { "gh.read issue": "*" },
  noun: "issues",
  // Pull requests take up places on each page, and a larger page is cheaper than a second request.
  pageSize: (limit) => limit * 3,
  async *chunks({ state, labels, assignee = "", author = "", since, sort }, { api, repo }, paging) {
    const logins = await resolveMe(api, [assignee, author]);
    const query = {
      state,
      labels: labels?.join(",") || undefined,
      assignee: logins[0] || undefined,
      creator: logins[1] || undefined,
      since: since && isoSeconds(since),
      sort,
    };
    yield* restChunks(
      api,
      route`/repos/${repo}/issues`,
      { ...paging, query, shape: ["number"] },
      (page: RawItem[]): IssueRow[] => page.filter((raw) => !raw.pull_request).map(toIssue),
    );
  },
  admits: ({ number }: IssueRow, context) => context.admit(needs.issue("read", context.repo, number)),
  count: (filter, context) => countIssues(filter, context),
  detail: (issues, { show }, context) => detailRows(context, "issue", issues, show),
  moreColumns: ({ show }) => columnsFor(ISSUE_COLUMNS, show),
  show: {
    columns: ["#", "title", "state", "labels"],
    cells: ({ number, title, state, labels, ...issue }) => [
      `#${number}`,
      writtenBy(authorOf(issue), title),
      state,
      joined(labels, ", "),
    ],
  },
});
