import { GitHubError, hasCode } from "../../core/errors.js";
import type { Repo } from "../../core/names.js";
import type { Context } from "../../define/operation.js";
import { PULL_STATE_FIELDS, type PullChecksNode, pullChecksField } from "../ci/rollup.js";
import { surveyPullNode } from "../ci/survey.js";
import { chunkOf, POSITIONS } from "../common/connection-window.js";
import { AUTHOR, type AuthoredNode, type Connection, nodesOf, type RawActor } from "../common/graphql.js";
import { pushedWhileRead, queryPull, refusedFieldsInto } from "../common/pull.js";
import { headOfNode } from "../common/pull-head.js";
import { awaitedIn, REVIEW_REQUESTS, type ReviewRequests } from "../common/review-requests.js";
import { isOverloaded } from "../common/shortcut.js";
import { authorshipOf } from "../common/users.js";
import { WAIT_FIELDS, type WaitNode, waitOf } from "../common/waiting-merges.js";
import { headName } from "./fields.js";
import { type PullAnswer, type PullQuestion, toAnswer, unlessChecksFail } from "./get-answer.js";
import { type ListedSection, SECTIONS, type SectionName } from "./get-sections.js";
import type { PullRequest } from "./types.js";

const FIELDS = `number title body isDraft ${AUTHOR} url ${PULL_STATE_FIELDS}
headRepository{nameWithOwner} mergeable reviewDecision additions deletions changedFiles createdAt
mergedAt mergeCommit{oid} ${WAIT_FIELDS}
updatedAt milestone{title} labels(first:100){nodes{name}} assignees(first:100){nodes{login}}
${REVIEW_REQUESTS}`;

const COMMIT_COUNT = "commitCount:commits{totalCount}";

type PullNode = Pick<
  PullRequest,
  "number" | "title" | "body" | "url" | "additions" | "deletions" | "changedFiles" | "createdAt" | "updatedAt"
> & {
  isDraft: boolean;
  mergedAt: string | null;
  mergeCommit: { oid: string } | null;
  commitCount?: { totalCount: number } | null;
  headRepository: { nameWithOwner: string } | null;
  mergeable: string;
  reviewDecision: string | null;
  milestone: { title: string } | null;
  labels: Connection<{ name: string }> | null;
  assignees: Connection<RawActor>;
  reviewRequests: ReviewRequests | null;
} & AuthoredNode &
  WaitNode &
  PullChecksNode &
  Partial<Record<ListedSection, Connection<never> | null>>;

function toPull(repo: Repo, node: PullNode): PullRequest {
  const origin = {
    ...authorshipOf(node.author, node.authorAssociation),
    headBranch: node.headRefName,
    headRepo: node.headRepository?.nameWithOwner ?? null,
  };
  return {
    number: node.number,
    title: node.title,
    body: node.body,
    url: node.url,
    additions: node.additions,
    deletions: node.deletions,
    changedFiles: node.changedFiles,
    createdAt: node.createdAt,
    updatedAt: node.updatedAt,
    state: node.state.toLowerCase() as PullRequest["state"],
    draft: node.isDraft,
    mergedAt: node.mergedAt,
    mergeCommit: node.mergeCommit?.oid ?? null,
    mergeWait: waitOf(node),
    ...origin,
    base: node.baseRefName,
    head: headName(repo, origin),
    headSha: node.headRefOid,
    mergeable: node.mergeable === "UNKNOWN" ? null : node.mergeable === "MERGEABLE",
    mergeState: node.mergeStateStatus.toLowerCase(),
    reviewDecision: (node.reviewDecision?.toLowerCase() ?? null) as PullRequest["reviewDecision"],
    labels: nodesOf(node.labels).map(({ name }) => name),
    assignees: nodesOf(node.assignees).map(({ login }) => login),
    ...awaitedIn(node.reviewRequests),
    milestone: node.milestone?.title ?? null,
  };
}

function select(context: Context, name: SectionName, first: number, isContinued: boolean): string {
  if (name === "checks") return pullChecksField(context, "outline");
  const { connection, fields } = SECTIONS[name];
  return `${name}:${connection}(first:${first}${isContinued ? ",after:$after" : ""}){totalCount ${POSITIONS} nodes{${fields}}}`;
}

/** @param refused Collects the fields that the token cannot read, which must not cost it the rest. */
async function querySections(
  context: Context,
  question: PullQuestion,
  names: SectionName[],
  refused: Set<unknown>,
  perRequest?: number,
): Promise<PullNode> {
  const { number, listed, window } = question;
  const { first, after } = window;
  const counted = !refused.has("commitCount");
  const continued = names.find((name) => after !== undefined && name === listed[0]);
  try {
    return await queryPull<PullNode>(context, number, {
      fields: [
        FIELDS,
        counted ? COMMIT_COUNT : "",
        ...names.map((name) => select(context, name, first, name === continued)),
      ].join(" "),
      variables: continued ? { after: ["String", after] } : {},
      tolerate: refusedFieldsInto(refused),
      perRequest,
    });
  } catch (error) {
    // A refused field that cannot be null takes the whole pull request with it.
    if (!hasCode(error, "not_found") || refused.size === 0) throw error;
    const rest = names.filter((name) => !refused.has(name));
    if (rest.length < names.length || (counted && refused.has("commitCount")))
      return querySections(context, question, rest, refused);
    throw new GitHubError(
      "forbidden",
      `The token cannot read the pull request's ${[...refused].join(", ")}.`,
    );
  }
}

/** One query, or else a smaller one for each section. The checks, which GraphQL is slowest at, are then left to REST. */
async function queryNode(context: Context, question: PullQuestion, refused: Set<unknown>): Promise<PullNode> {
  const { listed, withChecks } = question;
  const names: SectionName[] = withChecks ? ["checks", ...listed] : listed;
  try {
    // Several pull requests can share a request, but only a few if it takes their checks.
    return await querySections(context, question, names, refused, withChecks ? 5 : 10);
  } catch (error) {
    if (!isOverloaded(error) || error.code === "rate_limited" || names.length < 2) throw error;
  }
  const parts = await Promise.all(listed.map((name) => querySections(context, question, [name], refused)));
  if (new Set(parts.map(({ headRefOid }) => headRefOid)).size > 1) throw pushedWhileRead();
  return Object.assign({}, ...parts);
}

/** The pull request with a page of each section, as a rule in one request. */
export async function readPullByGraphql(context: Context, question: PullQuestion): Promise<PullAnswer> {
  const refused = new Set<unknown>();
  const node = await queryNode(context, question, refused);
  const { listed, window } = question;
  const checks = refused.has("checks") ? undefined : node.checks;
  const unread = [...refused].filter(
    (name) =>
      !["checks", "commitCount", "headRef", "potentialMergeCommit", "mergeCommit"].includes(String(name)),
  );
  return toAnswer(question, toPull(context.repo, node), {
    survey: question.withChecks
      ? await unlessChecksFail(surveyPullNode(context, { ...node, checks }, { explainsAbsence: true }))
      : undefined,
    head: headOfNode(node),
    commitCount: node.commitCount?.totalCount,
    gap: unread.length > 0 && `The token cannot read all of: ${unread.join(", ")}.`,
    pageOf: (name) =>
      chunkOf<never, unknown>(node[name], name === listed[0] ? window : { first: window.first }, (item) =>
        SECTIONS[name].toItem(item, context),
      ),
  });
}
