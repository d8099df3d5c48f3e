import * as z from "zod";
import { defineRead } from "../../define/define.js";
import { continued } from "../../define/fields.js";
import { itemView, table } from "../../define/list.js";
import { notice } from "../../render/sections.js";
import { checkOnCommit, ON_COMMIT_PERMISSIONS, ON_COMMIT_TOKEN, onCommit } from "./fields.js";
import { toCheck } from "./findings.js";
import { toChecksOutcome } from "./judge.js";
import { surveyCommit } from "./survey-ref.js";
import type { Check, CommitChecks } from "./types.js";
import { CHECKS, mostPressingFirst, verdictView } from "./verdict.js";

export const checks = defineRead({
  description: "One verdict over the checks and statuses of a pr or ref.",
  brief: "",
  details:
    "A required check that has not reported is pending. A run that a later one replaced does not count. Checks or rules that the token cannot read give `unknown`, never `passing`.",
  input: () => z.strictObject({ ...onCommit(), ...continued() }),
  presets: ["ci"],
  tokenScopes: ON_COMMIT_TOKEN,
  check: checkOnCommit,
  permissions: ON_COMMIT_PERMISSIONS,
  async read(target, context): Promise<CommitChecks> {
    const survey = await surveyCommit(context, target, { explainsAbsence: true });
    const sorted = mostPressingFirst(survey.findings.map(toCheck));
    const version = sorted.map(({ name, job }) => job ?? name).join();
    const { items, ...page } = await context.take<Check>({
      reserve: 120 + [survey.incomplete, ...survey.notes].join("[note] ").length,
      view: (check) => itemView(CHECKS, check),
      chunks: () => [{ items: sorted, total: sorted.length, version }],
    });
    return { ...toChecksOutcome(survey), checks: items, ...page };
  },
  render: (found) => [...verdictView(found), table(CHECKS, found.checks), notice(found.incomplete)],
});
