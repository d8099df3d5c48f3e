import type { Chunk } from "../../core/sequence.js";
import type { Context } from "../../define/operation.js";
import {
  AUTHOR,
  type AuthoredNode,
  type Connection,
  nextOf,
  nodesOf,
  PAGE_INFO,
  queryRepository,
  type RawActor,
} from "../common/graphql.js";
import { COMMENT_FIELDS, type CommentNode, fromCommentNode } from "../common/graphql-comments.js";
import { unlessShortcutFails } from "../common/shortcut.js";
import { authorshipOf } from "../common/users.js";
import { namesOf } from "../items/item.js";
import { admitLinked } from "../items/linked.js";
import { ASSIGNEES, assigneesOf, LABELS } from "../items/mutation.js";
import type { ItemState } from "../items/types.js";
import type { Comment } from "../types.js";
import type { Issue, IssueLinks, LinkedItem } from "./types.js";

export type Opening = Omit<Issue, "comments" | "next">;

interface LinkedNode extends AuthoredNode {
  number: number;
  title: string;
  state: string;
  url: string;
  repository: { nameWithOwner: string; isPrivate: boolean };
}

interface IssueNode
  extends Omit<LinkedNode, "repository">,
    Partial<Record<"parent" | "duplicateOf", LinkedNode | null>> {
  body: string;
  locked: boolean;
  stateReason: string | null;
  createdAt: string;
  updatedAt: string;
  labels: Connection<{ name: string }> | null;
  assignees: Connection<RawActor>;
  milestone: { title: string } | null;
  issueType?: { name: string } | null;
  comments: Connection<CommentNode>;
  subIssues?: Connection<LinkedNode> | null;
  blockedBy?: Connection<LinkedNode> | null;
  blocking?: Connection<LinkedNode> | null;
  closedByPullRequestsReferences?: Connection<LinkedNode> | null;
}

const LINKED =
  "number title state url author{__typename login} authorAssociation repository{nameWithOwner isPrivate}";
const BASICS = `number title state stateReason url body locked createdAt updatedAt ${AUTHOR} milestone{title}
${LABELS} ${ASSIGNEES}
comments(first:100){totalCount ${PAGE_INFO} nodes{${COMMENT_FIELDS}}}`;

/** The fields that an Enterprise Server may lack, or a token may be refused. GitHub allows no more links than these. */
const EXTRAS = {
  issueType: "{name}",
  parent: `{${LINKED}}`,
  duplicateOf: `{${LINKED}}`,
  subIssues: `(first:100){nodes{${LINKED}}}`,
  blockedBy: `(first:50){nodes{${LINKED}}}`,
  blocking: `(first:50){nodes{${LINKED}}}`,
  closedByPullRequestsReferences: `(first:100,includeClosedPrs:true){nodes{${LINKED}}}`,
};
type Extra = keyof typeof EXTRAS;

/** REST's pages hold 100 comments too, so its second goes on where this query stops. */
const SECOND_REST_PAGE = "2";

/** @returns The issue, and those of the extras that GitHub refused in whole or in part. */
async function query(
  context: Context,
  number: number,
  extras: Extra[],
): Promise<[IssueNode | null, Set<Extra>]> {
  const refused = new Set<Extra>();
  const lacking = new Set<Extra>();
  try {
    const { issue } = await queryRepository<{ issue: IssueNode | null }>(context, {
      fields: `issue(number:$number){${BASICS} ${extras.map((name) => name + EXTRAS[name]).join(" ")}}`,
      variables: { number: ["Int!", number] },
      isSmall: true,
      tolerate({ type, message, path }) {
        const unknown = extras.find((name) => message.includes(`Field '${name}' doesn't exist`));
        if (unknown) lacking.add(unknown);
        const denied =
          (type === "FORBIDDEN" || type === "NOT_FOUND") && extras.find((name) => name === path?.[2]);
        if (denied) refused.add(denied);
        return Boolean(denied);
      },
    });
    return [issue, refused];
  } catch (error) {
    if (lacking.size === 0) throw error;
    return query(
      context,
      number,
      extras.filter((name) => !lacking.has(name)),
    );
  }
}

function linksOf(context: Context, issue: IssueNode, refused: Set<Extra>): IssueLinks {
  let isPartlyHidden = false;
  function admitted(nodes: LinkedNode[], kind: LinkedItem["kind"] = "issue"): LinkedItem[] {
    return nodes.flatMap(({ repository, number, title, state, url, author, authorAssociation }) => {
      const item: LinkedItem = {
        ...{ repo: repository.nameWithOwner, number, kind, title, url },
        state: state.toLowerCase() as ItemState,
        ...authorshipOf(author, authorAssociation),
      };
      if (admitLinked(context, item, repository.isPrivate)) return item;
      isPartlyHidden = true;
      return [];
    });
  }
  const one = (name: "parent" | "duplicateOf"): LinkedItem | null | undefined =>
    issue[name] ? admitted([issue[name]])[0] : refused.has(name) ? undefined : issue[name];
  const many = (list?: Connection<LinkedNode> | null, kind?: "pr"): LinkedItem[] | undefined =>
    list ? admitted(nodesOf(list), kind) : undefined;
  const links = {
    parent: one("parent"),
    subIssues: many(issue.subIssues),
    blockedBy: many(issue.blockedBy),
    blocking: many(issue.blocking),
    duplicateOf: one("duplicateOf"),
    linkedPulls: many(issue.closedByPullRequestsReferences, "pr"),
  };
  const gaps = [
    isPartlyHidden && "The policy hides some of the items that are linked to it.",
    refused.size > 0 && "The token cannot read some of the items that are linked to it.",
  ];
  const incomplete = gaps.filter(Boolean).join(" ") || undefined;
  return Object.fromEntries(
    Object.entries({ ...links, incomplete }).filter(([, value]) => value !== undefined),
  );
}

/** The issue, its links and its first comments, in one request. Undefined if REST must answer, or say why it cannot. */
export async function queryIssue(
  context: Context,
  number: number,
): Promise<{ opening: Opening; comments: Chunk<Comment> } | undefined> {
  const [issue, refused] =
    (await query(context, number, Object.keys(EXTRAS) as Extra[]).catch(unlessShortcutFails)) ?? [];
  if (!issue || !refused) return undefined;
  const { title, url, body, locked, createdAt, updatedAt, comments } = issue;
  return {
    opening: {
      ...{ number, title, url, body, locked, createdAt, updatedAt },
      ...authorshipOf(issue.author, issue.authorAssociation),
      state: issue.state === "OPEN" ? "open" : "closed",
      // Older servers call a duplicate "not planned" in GraphQL.
      reason:
        issue.stateReason === "NOT_PLANNED" && issue.duplicateOf
          ? "duplicate"
          : (issue.stateReason?.toLowerCase() ?? null),
      type: issue.issueType?.name ?? null,
      labels: namesOf(nodesOf(issue.labels)),
      assignees: assigneesOf(issue.assignees),
      milestone: issue.milestone?.title ?? null,
      commentCount: comments.totalCount ?? 0,
      ...linksOf(context, issue, refused),
    },
    comments: { items: nodesOf(comments).map(fromCommentNode), next: nextOf(comments) && SECOND_REST_PAGE },
  };
}
