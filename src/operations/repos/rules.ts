import * as z from "zod";
import { shortBranch } from "../../core/names.js";
import { defineRead } from "../../define/define.js";
import { branch, inRepo, optional } from "../../define/fields.js";
import { identifier, line } from "../../render/line.js";
import { notice } from "../../render/sections.js";
import { MERGE_METHODS, readBranchRules } from "../common/branch-rules.js";
import { facts, listed, plural } from "../common/format.js";
import { readDefaultBranch } from "../common/repository.js";
import type { BranchRules } from "./types.js";

export const rules = defineRead({
  description: "A branch's rules: required checks, reviews, merge methods.",
  brief: "",
  details:
    "It unites classic protection with the active rulesets, and needs no admin. Of a classic protection GitHub then tells only the required checks. For a branch that does not exist, it gives the rulesets that would apply.",
  input: () => z.strictObject({ ...inRepo(), branch: optional(branch(), "Default: the default branch.") }),
  tokenScopes: "Metadata: read, Contents: read",
  permissions: { "git.read contents": "*" },
  async read(input, context): Promise<BranchRules> {
    // Read even when a branch is named, or a missing repository would pass for one without rules.
    const defaultBranch = readDefaultBranch(context);
    const name = input.branch === undefined ? await defaultBranch : shortBranch(input.branch);
    const [, rules] = await Promise.all([defaultBranch, readBranchRules(context, name)]);
    return rules;
  },
  render: (found) => [
    line`${identifier(found.branch)}: ${facts(
      found.sha === null && !found.incomplete && "no such branch",
      found.hasProtection && "classic protection, of which only the required checks are shown",
      listed("ruleset rules", found.rules) ?? "no ruleset",
    )}`,
    listed(
      "required checks",
      found.requiredChecks.map(({ name, app }) => (app ? `${name} (from App ${app})` : name)),
    ),
    listed("required workflows", found.requiredWorkflows),
    facts(
      found.requiredApprovals > 0 && `needs ${plural(found.requiredApprovals, "approval")}`,
      found.mustBeUpToDate && "must be up to date",
      found.mergeMethods.length < MERGE_METHODS.length &&
        (listed("merge only by", found.mergeMethods) ?? "no merge method is allowed"),
      found.mergeQueue && `merge queue (${found.mergeQueue})`,
    ),
    notice(found.incomplete),
  ],
});
