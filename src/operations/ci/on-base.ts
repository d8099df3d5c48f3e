import type { Source } from "../../define/operation.js";
import type { Finding } from "./findings.js";
import { reconcile } from "./reconcile.js";
import { type CommitNode, commitFields, hasRollup, reportsOfCommit } from "./rollup.js";

/** These count as failing in a verdict, but say nothing about the code. */
const UNFINISHED = ["cancelled", "action_required", "stale"];

export const BASE_NOT_READ = "GraphQL did not answer, so the base branch's checks were not read.";

export interface BaseChecksNode {
  baseChecks?: { target: CommitNode | null } | null;
}

/** The checks of the base branch's tip. They ride on the pull request's query, and are worth no request of their own. */
export function baseChecksField(source: Source): string {
  return hasRollup(source) ? `baseChecks:baseRef{target{${commitFields("outline")}}}` : "";
}

/** Two workflows, or two Apps, can each have a check of one name. */
function identityOf({ workflow, app, name }: Finding): string {
  return JSON.stringify([workflow ?? `app ${app}`, name]);
}

/** Notes on each finding how the same check ended on the base branch, where it ran to its end there. */
export function compareWithBase(findings: readonly Finding[], { baseChecks }: BaseChecksNode): Finding[] {
  const reports = reportsOfCommit(baseChecks?.target);
  const outcomes = new Map<string, Finding["onBase"]>();
  for (const finding of reports ? reconcile(reports.findings, reports.runs) : []) {
    const { state, result } = finding;
    const hasRun = (state === "passing" || state === "failing") && !UNFINISHED.includes(result);
    if (hasRun && outcomes.get(identityOf(finding)) !== "failing") outcomes.set(identityOf(finding), state);
  }
  return findings.map((finding) => ({ ...finding, onBase: outcomes.get(identityOf(finding)) }));
}
