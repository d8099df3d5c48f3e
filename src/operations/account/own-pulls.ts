import type { GraphqlError } from "../../core/api.js";
import { parseRepo, type Repo } from "../../core/names.js";
import type { Context, Source } from "../../define/operation.js";
import { PULL_STATE_FIELDS, type PullChecksNode, pullChecksField } from "../ci/rollup.js";
import { RULES_ARE_MET, surveyPullNode } from "../ci/survey.js";
import type { InboxItem, InboxReason } from "./types.js";

export interface OwnPullNode extends PullChecksNode {
  id: string;
  isDraft: boolean;
  mergeable: string;
  reviewDecision: string | null;
}

export type Standing = Pick<InboxItem, "reasons" | "failedChecks">;

async function standingOf(source: Source, node: OwnPullNode): Promise<Standing> {
  const state = node.mergeStateStatus.toLowerCase();
  const wantsChanges = node.reviewDecision === "CHANGES_REQUESTED";
  const awaitsPeople = node.isDraft || wantsChanges || node.reviewDecision === "REVIEW_REQUIRED";
  let survey = await surveyPullNode(source, node, { reportedOnly: true });
  // GitHub objects to something that neither the head's checks nor the reviews explain, which is worth more requests.
  if (
    ["passing", "none"].includes(survey.verdict) &&
    ["unstable", "blocked"].includes(state) &&
    !awaitsPeople
  )
    survey = await surveyPullNode(source, node);
  const { verdict, findings } = survey;
  const hasPassed = verdict === "passing" || verdict === "none";
  const holds: Partial<Record<InboxReason, boolean>> = {
    failing: verdict === "failing",
    conflict: node.mergeable === "CONFLICTING",
    "changes-requested": wantsChanges,
    ready: hasPassed && !awaitsPeople && RULES_ARE_MET.includes(state),
    behind: hasPassed && !awaitsPeople && state === "behind",
    unknown: verdict === "unknown" || (verdict !== "failing" && node.mergeable === "UNKNOWN"),
  };
  const failed = findings.filter((finding) => finding.state === "failing").map(({ name }) => name);
  return {
    reasons: (Object.keys(holds) as InboxReason[]).filter((reason) => holds[reason]),
    ...(failed.length > 0 && { failedChecks: [...new Set(failed)] }),
  };
}

/** What it takes to tell what a pull request asks of its author. */
export function standingFields(source: Source): string {
  return `...on PullRequest{id isDraft mergeable reviewDecision ${PULL_STATE_FIELDS} ${pullChecksField(source, "outline")}}`;
}

/** Reads an answer's `nodes` of {@link standingFields}, of which GitHub may refuse some or their checks. */
export class OwnPullReader {
  private readonly withoutChecks = new Set<unknown>();

  /** @param path From the list of nodes on. */
  tolerates(type: GraphqlError["type"], [index, field]: (string | number)[]): boolean {
    if (field === "checks") this.withoutChecks.add(index);
    return (type === "FORBIDDEN" || type === "NOT_FOUND") && index !== undefined;
  }

  read(nodes: readonly (OwnPullNode | null)[]): OwnPullNode[] {
    return nodes.flatMap((node, index) =>
      node && this.withoutChecks.has(index) ? { ...node, checks: undefined } : (node ?? []),
    );
  }
}

async function queryOwnPulls(context: Context, ids: readonly string[]): Promise<OwnPullNode[]> {
  if (ids.length === 0) return [];
  const reader = new OwnPullReader();
  const { nodes } = await context.api.query<{ nodes: (OwnPullNode | null)[] }>(
    `query($ids:[ID!]!){nodes(ids:$ids){${standingFields(context)}}}`,
    { ids },
    { tolerate: ({ type, path = [] }) => reader.tolerates(type, path.slice(1)) },
  );
  return reader.read(nodes);
}

/**
 * What each of these pull requests asks of its author, by node id.
 * @param known Those that came with the search. One request serves all the others.
 */
export async function readStandings(
  context: Context,
  pulls: readonly { id: string; repository: { nameWithOwner: string } }[],
  known: readonly OwnPullNode[],
): Promise<Map<string, Standing>> {
  const unknown = pulls.map(({ id }) => id).filter((id) => !known.some((node) => node.id === id));
  const nodes = [...known, ...(await queryOwnPulls(context, unknown))];
  const standings = pulls.map(async ({ id, repository }): Promise<[string, Standing]> => {
    const node = nodes.find((each) => each.id === id);
    if (!node) return [id, { reasons: ["unknown"] }];
    // The search's index lags behind a merge.
    if (node.state !== "OPEN") return [id, { reasons: [] }];
    return [id, await standingOf({ ...context, repo: parseRepo(repository.nameWithOwner) as Repo }, node)];
  });
  return new Map(await Promise.all(standings));
}
