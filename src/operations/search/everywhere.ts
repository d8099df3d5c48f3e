import type { NamedOperation } from "../../define/named.js";
import { codeSearch } from "./code.js";
import { defineSearch } from "./define-search.js";
import { itemSearch } from "./items.js";
import { repos } from "./repos.js";

function entry(method: string, operation: NamedOperation["operation"]): NamedOperation {
  return { name: `search.${method}`, module: "search", method, operation };
}

/**
 * Searches that `defaultRepo` does not narrow, for toolsets to pass to `runOperation` and `planOperation`.
 * They are not in the registry. Each takes `{ query, repo?, owner?, limit?, cursor? }`, and with no scope covers all
 * that the policy allows.
 *
 * `issuesAndPulls` sends one query for each kind and interleaves their hits under one count and one cursor. If either
 * fails, so does the call. `is:issue` or `is:pr` in the query, or a policy that denies one kind, leaves the other.
 */
export const searchEverywhere: Record<"issuesAndPulls" | "code" | "repos", NamedOperation> = {
  issuesAndPulls: entry(
    "issuesAndPulls",
    defineSearch({
      ...itemSearch("issue", "pr"),
      description: "Search issues and pull requests.",
      tokenScopes: "Issues: read; Pull requests: read",
      noun: "issues and pull requests",
      ignoresDefaultRepo: true,
    }),
  ),
  code: entry("code", defineSearch({ ...codeSearch, ignoresDefaultRepo: true })),
  repos: entry("repos", repos),
};
