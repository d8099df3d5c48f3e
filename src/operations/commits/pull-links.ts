import type { Context } from "../../define/operation.js";
import type { Connection } from "../common/graphql.js";
import { type LinkNode, linkFields, toLinks } from "../items/linked.js";
import type { ItemLink } from "../items/row-types.js";

/** On a commit in a GraphQL query. */
export const PULLS_OF_COMMIT = `pulls:associatedPullRequests(first:10){${linkFields("pr")}}`;

export interface CommitWithPulls {
  pulls?: Connection<LinkNode> | null;
}

/** The pull requests that merged a commit or, if none did, those that hold it. Undefined if GitHub did not tell. */
export function pullsOf(
  context: Context,
  repo: string,
  { pulls }: CommitWithPulls = {},
): ItemLink[] | undefined {
  if (!pulls) return undefined;
  const links = toLinks(context, "pr", repo, pulls);
  const merged = links.filter(({ state }) => state === "merged");
  return merged.length > 0 ? merged : links;
}
