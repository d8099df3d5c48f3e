import { GitHubError, invalidInput, phrasedError } from "../../core/errors.js";
import { route } from "../../core/route.js";
import type { Context, WaitingMerge } from "../../define/operation.js";
import type { Survey } from "../ci/judge.js";
import { hasRequiredName } from "../ci/required.js";
import { queryPullChecks, surveyPullNode, surveyRawPull } from "../ci/survey.js";
import { isOpen } from "../ci/verdict.js";
import { MERGE_METHODS, readBranchRules } from "../common/branch-rules.js";
import { pathsOfMerge } from "../common/brought-paths.js";
import {
  findWaitingMerges,
  PULLS_OF_REF,
  type RefWithPulls,
  waitingAmong,
} from "../common/waiting-merges.js";
import type { RawPullItem } from "../items/item.js";
import type { BranchRules, MergeMethod } from "../repos/types.js";
import { mustWait, refuseOtherAutoMerge } from "./auto-merge.js";
import { refuseLaggingHead } from "./merge-risks.js";
import { readMergeable } from "./mergeable.js";

interface MergeInput {
  number: number;
  expectedHead?: string;
  method?: MergeMethod;
  title?: string;
  message?: string;
  auto?: boolean;
}

/** REST shows a classic branch protection only to admins. GraphQL tells this much of it to anyone. */
interface ProtectionNode {
  isMergeQueueEnabled: boolean;
  isInMergeQueue: boolean;
  baseRef: (RefWithPulls & { refUpdateRule: { requiresLinearHistory: boolean } | null }) | null;
}

const PROTECTION_FIELDS = `isMergeQueueEnabled isInMergeQueue baseRef{refUpdateRule{requiresLinearHistory} ${PULLS_OF_REF}}`;

const SETTINGS = {
  merge: "allow_merge_commit",
  squash: "allow_squash_merge",
  rebase: "allow_rebase_merge",
} as const;

/** How a pull request can be merged. */
interface MergeRoute {
  pull: RawPullItem;
  survey: Survey;
  /** Undefined for a queue that does not say. */
  method: MergeMethod | undefined;
  usesQueue: boolean;
  /** With `auto`: GitHub is to merge it later. */
  waits: boolean;
  /** The pull requests that come from its base, and would carry its commits on. */
  waitingMerges: WaitingMerge[];
  /** What it brings to its base. */
  paths: string[];
}

/** Only accounts with push access are told the settings, so a missing one counts as allowed. */
async function readSettings({
  api,
  repo,
}: Context): Promise<{ methods: MergeMethod[]; allowsAuto: boolean }> {
  const settings = await api.get<Record<string, unknown>>(route`/repos/${repo}`, { shape: "full_name" });
  const methods = MERGE_METHODS.filter((method) => settings[SETTINGS[method]] !== false);
  return { methods, allowsAuto: settings.allow_auto_merge !== false };
}

function refuseUnready({ number, draft, stack }: RawPullItem): void {
  if (draft) {
    throw phrasedError(
      "conflict",
      (names) =>
        `#${number} is a draft. Mark it ready first: ${names.operation("pulls.update")}, stage "ready".`,
    );
  }
  if (stack) {
    throw new GitHubError(
      "unsupported",
      `#${number} is part of a stack, and merging it could merge others too. Ask the user to merge it on GitHub.`,
    );
  }
}

function chooseMethod(input: MergeInput, ofRepository: MergeMethod[], ofBranch: MergeMethod[]): MergeMethod {
  const allowed = ofRepository.filter((method) => ofBranch.includes(method));
  const method = input.method ?? allowed[0];
  if (!method || allowed.length === 0) {
    throw new GitHubError(
      "conflict",
      "No merge method is allowed by both the repository and the base branch's rules.",
    );
  }
  if (!allowed.includes(method)) {
    const who =
      allowed.length < ofRepository.length ? "the base branch's rules allow" : "this repository allows";
    throw invalidInput(`method: ${who} only ${allowed.join(" or ")}`);
  }
  if (method === "rebase" && (input.title || input.message)) {
    throw invalidInput("a rebase makes no commit of its own, so leave out title and message");
  }
  return method;
}

/** A queue would ignore a method or a message, and refuses a pull request whose required checks are still open. */
function checkForQueue(input: MergeInput, rules: BranchRules, { findings }: Survey, waits: boolean): void {
  const ignored = [
    input.method && input.method !== rules.mergeQueue && "method",
    input.title && "title",
    input.message && "message",
  ].filter(Boolean);
  if (ignored.length > 0) {
    throw invalidInput(
      `${ignored.join(", ")}: the base branch merges through a queue, which chooses the method and the message. Leave that out`,
    );
  }
  const isAwaited = findings
    .filter(isOpen)
    .some(
      (check) =>
        check.result === "expected" || rules.requiredChecks.some((each) => hasRequiredName(check, each)),
    );
  if (isAwaited && !waits) {
    throw new GitHubError(
      "conflict",
      `The base branch's merge queue takes #${input.number} only once its required checks have passed.`,
    );
  }
}

/** Reads the pull request, its checks and its base's rules, and refuses a merge that GitHub is sure to refuse. */
export async function findMergeRoute(context: Context, input: MergeInput): Promise<MergeRoute> {
  const [pull, { methods: ofRepository, allowsAuto }, node] = await Promise.all([
    readMergeable(context, input, "merge"),
    readSettings(context),
    // Asked for by number, the checks need not wait for the head.
    queryPullChecks<ProtectionNode>(context, input.number, "outline", PROTECTION_FIELDS),
  ]);
  refuseUnready(pull);
  const options = { rules: readBranchRules(context, pull.base.ref) };
  const isCurrent = node?.headRefOid === pull.head.sha && node.baseRefName === pull.base.ref;
  const [rules, survey, waitingMerges, paths] = await Promise.all([
    options.rules,
    isCurrent ? surveyPullNode(context, node, options) : surveyRawPull(context, pull, options),
    waitingAmong(isCurrent ? node.baseRef : undefined) ?? findWaitingMerges(context, pull.base.ref),
    pathsOfMerge(context, pull),
  ]);
  refuseLaggingHead(survey);
  if (node?.isInMergeQueue)
    throw new GitHubError("conflict", `#${input.number} is already in the merge queue.`);
  if (rules.mergeQueue || node?.isMergeQueueEnabled) {
    // Auto-merge puts one that is ready into the queue at once.
    const waits = input.auto === true && allowsAuto;
    checkForQueue(input, rules, survey, waits);
    return {
      pull,
      survey,
      method: rules.mergeQueue ?? undefined,
      usesQueue: true,
      waits,
      waitingMerges,
      paths,
    };
  }
  const isLinear = node?.baseRef?.refUpdateRule?.requiresLinearHistory;
  const ofBranch = rules.mergeMethods.filter((method) => !(isLinear && method === "merge"));
  const method = chooseMethod(input, ofRepository, ofBranch);
  const waits = input.auto === true && mustWait(context.repo, pull, survey, allowsAuto);
  if (waits) refuseOtherAutoMerge(pull, { ...input, method });
  return { pull, survey, method, usesQueue: false, waits, waitingMerges, paths };
}
