import type { Context } from "../../define/operation.js";
import { AUTHOR, queryRepository } from "../common/graphql.js";
import { type Kind, type RawItem, READERS } from "./item.js";

/** What most plans need of an item. */
export type Outline = Pick<RawItem, "id" | "node_id" | "title" | "state" | "state_reason" | "merged_at">;

interface OutlineNode {
  id?: string;
  fullDatabaseId: string;
  title: string;
  url: string;
  state: string;
  stateReason?: string | null;
  mergedAt?: string | null;
}

/** `outsiders: "withhold"` judges the title by its author and address. */
const SHARED = `id fullDatabaseId title state url ${AUTHOR}`;
const FIELDS = { issue: `...on Issue{${SHARED} stateReason}`, pr: `...on PullRequest{${SHARED} mergedAt}` };

/**
 * Reads an item through GraphQL, so that all the items of a batch share one request. Undefined where REST is better. A
 * write that is alone uses REST, since reading the item again after approval is then a free 304. And REST explains an
 * item that is missing, moved or of the other kind.
 */
export async function queryOutline(
  context: Context,
  kind: Kind,
  number: number,
): Promise<Outline | undefined> {
  if (!context.isInBatch) return undefined;
  const answer = await queryRepository<{ item: OutlineNode | null }>(context, {
    fields: `item:issueOrPullRequest(number:$number){__typename ${FIELDS[kind]}}`,
    variables: { number: ["Int!", number] },
    perRequest: 100,
    isOptional: true,
  }).catch(() => undefined);
  const node = answer?.item;
  const place = `/${context.repo.fullName}/${kind === "pr" ? "pull" : "issues"}/${number}`;
  if (!node?.id || !node.url.toLowerCase().endsWith(place.toLowerCase())) return undefined;
  // Before 3.20, Enterprise Server's GraphQL says this of a duplicate too.
  if (node.stateReason === "NOT_PLANNED" && context.api.host.kind === "enterprise-server") return undefined;
  return {
    id: Number(node.fullDatabaseId),
    node_id: node.id,
    title: node.title,
    state: node.state === "OPEN" ? "open" : "closed",
    state_reason: node.stateReason?.toLowerCase(),
    merged_at: node.mergedAt,
  };
}

/** @param method The calling operation, such as `update`, to name its counterpart in the error. */
export async function readOutline(
  context: Context,
  kind: Kind,
  number: number,
  method: string,
): Promise<Outline> {
  return (await queryOutline(context, kind, number)) ?? READERS[kind](context, number, method);
}
