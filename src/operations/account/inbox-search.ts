import type { GraphqlError } from "../../core/api.js";
import type { Context } from "../../define/operation.js";
import { AUTHOR, type AuthoredNode, type Connection, nextOf, nodesOf, PAGE_INFO } from "../common/graphql.js";
import { isOverloaded } from "../common/shortcut.js";
import { planRequests } from "../search/requests.js";
import { type OwnPullNode, OwnPullReader, standingFields } from "./own-pulls.js";

/** How an item has to do with a person, in the words of GitHub's search. */
type Tie = "author" | "review-requested" | "assignee" | "mentions";

interface InboxSearch {
  tie: Tie;
  query: string;
  isAdvanced: boolean;
}

export interface HitNode extends AuthoredNode {
  __typename: "Issue" | "PullRequest";
  id: string;
  number: number;
  title: string;
  url: string;
  updatedAt: string;
  isDraft?: boolean;
  repository: { nameWithOwner: string; isPrivate: boolean };
  /** Only a search for mentions gives these. */
  body?: string;
  comments?: Connection<AuthoredNode & { body: string }>;
}

export interface InboxRound {
  viewer: string;
  hits: { tie: Tie; node: HitNode }[];
  /** The state and checks of the person's latest pull requests. */
  ownPulls: OwnPullNode[];
  /** GitHub refused some hits, as it does for an organisation whose single sign-on the token lacks. */
  hasRefusals: boolean;
  /** Names the next round, if any search has more. */
  next?: string;
}

interface Answer {
  viewer: { login: string };
  own?: Connection<OwnPullNode>;
  [search: `s${number}`]: Connection<HitNode>;
}

const HITS_PER_SEARCH = 30;
const TIES: readonly Tie[] = ["author", "review-requested", "assignee", "mentions"];
const OF_PULLS_ONLY: readonly Tie[] = ["author", "review-requested"];

/** GitHub is slow at checks, and gives the whole request ten seconds. */
const OWN_PULLS_WITH_SEARCH = 10;

const HIT = `id number title url updatedAt ${AUTHOR} repository{nameWithOwner isPrivate}`;
const MENTION = `${HIT} body comments(last:5){totalCount nodes{body ${AUTHOR}}}`;

function hitsOf(tie: Tie): string {
  const fields = tie === "mentions" ? MENTION : HIT;
  return `${PAGE_INFO} nodes{__typename ...on Issue{${fields}} ...on PullRequest{${fields} isDraft}}`;
}

/** One search for each tie and kind of item, within the places that the call was let read. */
export async function planSearches(context: Context, user: string, since: string): Promise<InboxSearch[]> {
  const forPulls = { ...context, authorized: context.authorized.filter(({ pr }) => pr !== undefined) };
  const planned = TIES.map(async (tie) => {
    const text = `${tie}:${user} is:open archived:false${tie === "mentions" ? ` updated:>=${since}` : ""}`;
    const requests = await planRequests(OF_PULLS_ONLY.includes(tie) ? forPulls : context, text, true);
    return requests.map(({ q, isAdvanced }) => ({ tie, query: `${q} sort:updated-desc`, isAdvanced }));
  });
  return (await Promise.all(planned)).flat();
}

/**
 * The next hits of every search that has more, in one request.
 * @param from An earlier round's `next`: each search's own cursor, which is empty once it has ended.
 */
export async function searchRound(
  context: Context,
  searches: readonly InboxSearch[],
  from: string | undefined,
  withOwnPulls = from === undefined,
): Promise<InboxRound> {
  const cursors = from?.split(",");
  const open = searches
    .map((search, index) => ({ ...search, name: `s${index}` as const, after: cursors?.[index] }))
    .filter(({ after }) => !cursors || after);
  const search = ({ name, isAdvanced }: (typeof open)[number], first: number): string =>
    `search(query:$${name},after:$${name}After,first:${first},type:${isAdvanced ? "ISSUE_ADVANCED" : "ISSUE"})`;
  const own = withOwnPulls ? open.find(({ tie }) => tie === "author") : undefined;
  const fields = [
    ...open.map((one) => `${one.name}:${search(one, HITS_PER_SEARCH)}{${hitsOf(one.tie)}}`),
    own ? `own:${search(own, OWN_PULLS_WITH_SEARCH)}{nodes{${standingFields(context)}}}` : "",
  ];
  const reader = new OwnPullReader();
  let hasRefusals = false;
  const tolerate = ({ type, path = [] }: GraphqlError): boolean => {
    if (path[0] === "own") return reader.tolerates(type, path.slice(2));
    const isOfOneHit = type === "FORBIDDEN" && path.length > 2;
    hasRefusals ||= isOfOneHit;
    return isOfOneHit;
  };
  const data = await context.api
    .query<Answer>(
      `query(${open.map(({ name }) => `$${name}:String!,$${name}After:String`).join(",")}){viewer{login} ${fields.join(" ")}}`,
      Object.fromEntries(
        open.flatMap(({ name, query, after }) => [
          [name, query],
          [`${name}After`, after],
        ]),
      ),
      { tolerate },
    )
    .catch((error: unknown) => {
      if (!own || !isOverloaded(error) || error.code === "rate_limited") throw error;
    });
  if (!data) return searchRound(context, searches, from, false);
  const rest = searches.map((_, index) => nextOf(data[`s${index}`]) ?? "");
  return {
    viewer: data.viewer.login,
    hits: open.flatMap(({ name, tie }) => nodesOf(data[name]).map((node) => ({ tie, node }))),
    ownPulls: reader.read(data.own?.nodes ?? []),
    hasRefusals,
    next: rest.some(Boolean) ? rest.join(",") : undefined,
  };
}
