import type { NamedOperation } from "../../define/named.js";
import { searchEverywhere } from "../../operations/search/everywhere.js";
import type { Names } from "./names.js";
import { entryOf, type Given } from "./toolset.js";

export interface ToolsetAction {
  entry: NamedOperation;
  /** Beside `owner` and `repo`, which the operation's own input decides on. */
  required?: string[];
  optional?: string[];
  /** Fields that differ from {@link RENAMED}. */
  renamed?: Names["fields"];
  /** Input that no parameter changes. */
  fixed?: Given;
  /** What serves the same parameters if the number is a pull request's. */
  forPull?: Pick<ToolsetAction, "entry" | "fixed">;
}

export const RENAMED: Names["fields"] = {
  issue_number: "number",
  pull_number: "number",
  per_page: "limit",
  merge_method: "method",
  tag_name: "tag",
  target_commitish: "target",
};

export const METHODS: Names["methods"] = {
  "issues.get": "get_issue",
  "issues.update": "update_issue",
  "issues.comment": "comment_issue",
  "pulls.get": "get_pr",
  "pulls.comment": "comment_issue",
};

const search = (entry: NamedOperation): ToolsetAction => ({
  entry,
  required: ["query"],
  optional: ["per_page"],
});

export const ACTIONS: Record<string, ToolsetAction> = {
  list_issues: { entry: entryOf("issues.list"), optional: ["state", "labels", "per_page"] },
  get_issue: {
    entry: entryOf("issues.get"),
    required: ["issue_number"],
    forPull: { entry: entryOf("pulls.get"), fixed: { include: ["description", "comments"] } },
  },
  create_issue: { entry: entryOf("issues.create"), required: ["title"], optional: ["body", "labels"] },
  update_issue: {
    entry: entryOf("issues.update"),
    required: ["issue_number"],
    optional: ["title", "body", "state", "labels"],
    renamed: { labels: "setLabels" },
  },
  comment_issue: {
    entry: entryOf("issues.comment"),
    required: ["issue_number", "body"],
    forPull: { entry: entryOf("pulls.comment") },
  },
  list_prs: { entry: entryOf("pulls.list"), optional: ["state", "per_page"] },
  get_pr: { entry: entryOf("pulls.get"), required: ["pull_number"], fixed: { include: [] } },
  create_pr: {
    entry: entryOf("pulls.create"),
    required: ["title", "head", "base"],
    optional: ["body", "draft"],
  },
  review_pr: {
    entry: entryOf("reviews.submit"),
    required: ["pull_number", "event"],
    optional: ["body", "expected_head"],
  },
  merge_pr: {
    entry: entryOf("pulls.merge"),
    required: ["pull_number"],
    optional: ["merge_method", "expected_head"],
  },
  list_repos: { entry: entryOf("repos.list"), optional: ["owner", "per_page"] },
  get_repo: { entry: entryOf("repos.get") },
  list_releases: { entry: entryOf("releases.list"), optional: ["per_page"] },
  create_release: {
    entry: entryOf("releases.create"),
    required: ["tag_name"],
    optional: ["title", "body", "target_commitish", "draft"],
  },
  search_issues: search(searchEverywhere.issuesAndPulls),
  search_code: search(searchEverywhere.code),
  search_repos: search(searchEverywhere.repos),
};
