import { hasCode } from "../../core/errors.js";
import type { Source } from "../../define/operation.js";
import { readBranchRules } from "../common/branch-rules.js";
import { shortSha } from "../common/format.js";
import { queryPull, type RawPull, readPull, refusedFieldsInto } from "../common/pull.js";
import { headOfNode, headOfPull, type PullHead } from "../common/pull-head.js";
import { unlessShortcutFails } from "../common/shortcut.js";
import type { BranchRules } from "../repos/types.js";
import { CONFLICT_STOPS_CI } from "./absence.js";
import type { Reports } from "./findings.js";
import { type JudgeOptions, judgeChecks, type Survey } from "./judge.js";
import { BASE_NOT_READ, type BaseChecksNode, baseChecksField, compareWithBase } from "./on-base.js";
import { readReports, readTestMerge } from "./read-checks.js";
import {
  type Detail,
  PULL_STATE_FIELDS,
  type PullChecksNode,
  pullChecksField,
  reportsOfPull,
} from "./rollup.js";
import { isOpen } from "./verdict.js";

// The one reader of checks. What was reported comes from REST (read-checks.ts) or from GraphQL (rollup.ts), and
// either way judge.ts alone decides what it means.

export interface SurveyOptions extends JudgeOptions {
  /** Try one GraphQL request first, which also gives each job's steps. Without it, a repeat costs only free 304s. */
  triesGraphql?: boolean;
  /** With `triesGraphql`, for a pull request: note how each check ended on the base branch. */
  comparesBase?: boolean;
  /** The caller asks again while checks are pending, so only a verdict that would end that is checked for a lagging head. */
  isPolling?: boolean;
}

/** What a pull request says that bears on its checks. */
interface PullOutline {
  head: PullHead;
  branch: string;
  base: string;
  isClosed: boolean;
  /** In lower case, such as `clean`. */
  mergeState: string | undefined;
  testMerge: string | null | undefined;
}

interface PullSurveyOptions extends SurveyOptions {
  /** The base branch's rules, where the caller reads them anyway. */
  rules?: Promise<BranchRules>;
  /** Reads neither the base's rules nor the test merge. A failure is then certain, but `passing` only if GitHub says that the rules are met. */
  reportedOnly?: boolean;
}

/** GitHub gives these only once everything that the base requires has passed, which spares reading its rules. */
export const RULES_ARE_MET = ["clean", "has_hooks"];

/** The pull request is known to exist, so a head that cannot be read leaves its verdict open and is no error. */
function readHeadReports(source: Source, sha: string): Promise<Reports> {
  return readReports(source, sha).catch((error: unknown) => {
    if (!hasCode(error, "forbidden", "not_found")) throw error;
    return { sha, findings: [], runs: [], incomplete: `The checks could not be read: ${error.message}` };
  });
}

/** GitHub's merge state covers the checks that a token cannot read, though it names none and may be out of date. */
function withMergeState(survey: Survey, state: string): Survey {
  if (survey.verdict !== "unknown" || survey.findings.some(isOpen)) return survey;
  const note = RULES_ARE_MET.includes(state)
    ? "Nothing that could be read has failed, and GitHub calls the pull request clean: it sees no check that is failing, running or missing."
    : state === "unstable" &&
      "GitHub calls the pull request unstable, so a check that could not be read is failing or still running.";
  return note ? { ...survey, notes: [...survey.notes, note] } : survey;
}

async function judgePull(
  source: Source,
  { head, branch, base, isClosed, mergeState = "", testMerge }: PullOutline,
  known: Reports | undefined,
  options: PullSurveyOptions,
): Promise<Survey> {
  const reports = known?.sha === head.sha ? known : await readHeadReports(source, head.sha);
  // While the pull request lags, its merge state is that of the old head.
  const state = head.lagsAt ? "unknown" : mergeState;
  const mayFallShort = !isClosed && !options.reportedOnly && !RULES_ARE_MET.includes(state);
  const survey = await judgeChecks(source, reports, {
    ...options,
    branch,
    readRules: async () => (mayFallShort ? [await (options.rules ?? readBranchRules(source, base))] : []),
    readTestMerge: async () =>
      mayFallShort && testMerge && !head.lagsAt ? readTestMerge(source, testMerge) : [],
    stoppedBy: !isClosed && state === "dirty" ? CONFLICT_STOPS_CI : undefined,
  });
  if (!head.lagsAt) return isClosed ? survey : withMergeState(survey, state);
  const note = `The checks are those of ${shortSha(head.sha)}, which was just pushed. The pull request still shows ${shortSha(head.lagsAt)}.`;
  const verdict = survey.verdict === "failing" || survey.verdict === "unknown" ? survey.verdict : "pending";
  return { ...survey, verdict, notes: [note, ...survey.notes], lagsAt: head.lagsAt };
}

/** For a pull request that GraphQL gave with `PULL_STATE_FIELDS` and `pullChecksField`, alone or as a row of a list. */
export function surveyPullNode(
  source: Source,
  node: PullChecksNode,
  options: PullSurveyOptions = {},
): Promise<Survey> {
  const outline = {
    head: headOfNode(node),
    branch: node.headRefName,
    base: node.baseRefName,
    isClosed: node.state !== "OPEN",
    mergeState: node.mergeStateStatus.toLowerCase(),
    testMerge: node.potentialMergeCommit?.oid,
  };
  return judgePull(source, outline, reportsOfPull(node), options);
}

/** For a pull request that REST gave. */
export async function surveyRawPull(
  source: Source,
  pull: RawPull & { mergeable_state?: string; merge_commit_sha?: string | null },
  options: PullSurveyOptions = {},
): Promise<Survey> {
  const judgeAt = (head: PullHead, reports: Reports): Promise<Survey> => {
    const { head: from, base, state, mergeable_state: mergeState, merge_commit_sha: testMerge } = pull;
    const outline = {
      head,
      branch: from.ref,
      base: base.ref,
      isClosed: state !== "open",
      mergeState,
      testMerge,
    };
    return judgePull(source, outline, reports, options);
  };
  if (!options.isPolling) {
    return judgeAt(
      ...(await Promise.all([headOfPull(source, pull), readHeadReports(source, pull.head.sha)])),
    );
  }
  // The tip of a fork's branch takes GraphQL, which costs quota every time.
  const reports = await readHeadReports(source, pull.head.sha);
  const shown = await judgeAt({ sha: pull.head.sha }, reports);
  if (shown.verdict !== "failing" && !shown.isStopped && shown.findings.some(isOpen)) return shown;
  const head = await headOfPull(source, pull);
  return head.lagsAt ? judgeAt(head, reports) : shown;
}

/**
 * One request for what {@link surveyPullNode} takes, and for `fields`. It gives nothing if GraphQL does not answer.
 * A token may be refused the checks or a branch, and that does not cost it the rest.
 */
export async function queryPullChecks<Fields>(
  source: Source,
  number: number,
  detail: Detail,
  fields = "",
): Promise<(PullChecksNode & Fields) | undefined> {
  const refused = new Set<unknown>();
  const node = await queryPull<PullChecksNode & Fields>(source, number, {
    fields: `${PULL_STATE_FIELDS} ${pullChecksField(source, detail)} ${fields}`,
    tolerate: refusedFieldsInto(refused),
  }).catch(unlessShortcutFails);
  // A list of checks that was refused in part would pass for a whole one.
  const dropped = ["checks", "baseChecks"].filter((field) => refused.has(field));
  return node && { ...node, ...Object.fromEntries(dropped.map((field) => [field, undefined])) };
}

export async function surveyPull(
  source: Source,
  number: number,
  options: SurveyOptions = {},
): Promise<Survey> {
  const onBase = options.comparesBase ? baseChecksField(source) : "";
  const node =
    options.triesGraphql && (await queryPullChecks<BaseChecksNode>(source, number, "with steps", onBase));
  if (!node) {
    const survey = await surveyRawPull(source, await readPull(source, number), options);
    if (!onBase || survey.verdict !== "failing") return survey;
    return { ...survey, incomplete: [survey.incomplete, BASE_NOT_READ].filter(Boolean).join(" ") };
  }
  const survey = await surveyPullNode(source, node, options);
  return { ...survey, findings: compareWithBase(survey.findings, node) };
}
