import { undefinedOn } from "../../core/errors.js";
import { isRefName } from "../../core/names.js";
import { route } from "../../core/route.js";
import type { Source } from "../../define/operation.js";
import { readBranchRules } from "../common/branch-rules.js";
import { queryRepository } from "../common/graphql.js";
import { pinRef, pullOfHeadRef } from "../common/pin-ref.js";
import type { RawPull } from "../common/pull.js";
import { readDefaultBranch } from "../common/repository.js";
import { unlessShortcutFails } from "../common/shortcut.js";
import type { BranchRules } from "../repos/types.js";
import type { Reports } from "./findings.js";
import { judgeChecks, type Survey } from "./judge.js";
import { readReports } from "./read-checks.js";
import { type CommitNode, commitFields, hasRollup, reportsOfCommit } from "./rollup.js";
import { type SurveyOptions, surveyPull } from "./survey.js";

const SHORTEST_SHA = 7;

/** The rules of the branch itself, and of the base of each open pull request whose head this is. */
async function readRulesOfRef(
  source: Source,
  branch: string | undefined,
  sha: string,
): Promise<BranchRules[]> {
  const [own, pulls = []] = await Promise.all([
    branch === undefined ? undefined : readBranchRules(source, branch),
    source.api
      .get<RawPull[]>(route`/repos/${source.repo}/commits/${sha}/pulls`, {
        shape: ["number"],
        query: { per_page: 100 },
      })
      .catch(undefinedOn("forbidden", "not_found", "unprocessable")),
  ]);
  // Rulesets are listed for any name, also a tag's or a short SHA's.
  const isBranch = own !== undefined && (own.sha !== null || own.incomplete !== undefined);
  // What a merged pull request had to pass ran on its head, and need not run again on the merge.
  const wasMerged = pulls.some(({ merged_at, base }) => merged_at && base.ref === branch);
  const bases = pulls
    .filter(({ state, head }) => state === "open" && head.sha === sha && (!isBranch || head.ref === branch))
    .map(({ base }) => base.ref);
  const ofBases = await Promise.all([...new Set(bases)].map((base) => readBranchRules(source, base)));
  return isBranch && !wasMerged ? [own, ...ofBases] : ofBases;
}

async function queryReports(source: Source, ref: string): Promise<Reports | undefined> {
  const found = await queryRepository<{ object: CommitNode | null }>(source, {
    fields: `object(expression:$ref){${commitFields("with steps")}}`,
    variables: { ref: ["String!", ref] },
  }).catch(unlessShortcutFails);
  return reportsOfCommit(found?.object);
}

/** The branch that a ref may name. Only GitHub can tell a branch's short name from a tag's. */
async function branchNamedBy(source: Source, ref: string, sha: string | null): Promise<string | undefined> {
  const isCommit = ref.length >= SHORTEST_SHA && sha?.startsWith(ref.toLowerCase());
  if (isCommit || /^(?:refs\/)?(?:tags|pull)\//.test(ref)) return undefined;
  return ref === "HEAD" ? readDefaultBranch(source) : ref.replace(/^(?:refs\/)?heads\//, "");
}

async function surveyRef(source: Source, given: string, options: SurveyOptions = {}): Promise<Survey> {
  const number = pullOfHeadRef(given);
  // A token that cannot read the pull request can still read the checks at its ref.
  const ofPull =
    number && (await surveyPull(source, number, options).catch(undefinedOn("forbidden", "not_found")));
  if (ofPull) return ofPull;
  const ref = isRefName(given) ? given : await pinRef(source, given);
  const reports =
    (options.triesGraphql && hasRollup(source) && (await queryReports(source, ref))) ||
    (await readReports(source, ref));
  const { sha } = reports;
  const branch = await branchNamedBy(source, ref, sha);
  return judgeChecks(source, reports, {
    ...options,
    branch,
    readRules: async () => (sha ? readRulesOfRef(source, branch, sha) : []),
  });
}

/** For an input that has exactly one of the two. */
export function surveyCommit(
  source: Source,
  { pr, ref = "" }: { pr?: number; ref?: string },
  options: SurveyOptions,
): Promise<Survey> {
  return pr === undefined ? surveyRef(source, ref, options) : surveyPull(source, pr, options);
}
