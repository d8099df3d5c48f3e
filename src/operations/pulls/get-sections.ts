import type { Context } from "../../define/operation.js";
import { type Line, line, writtenBy } from "../../render/line.js";
import type { View } from "../../render/sections.js";
import type { Check } from "../ci/types.js";
import { authorCell, authorOf } from "../common/authors.js";
import { commentSection } from "../common/comment-view.js";
import { changedFileLine } from "../common/diff-view.js";
import { facts, listed, shortSha, subjectOf } from "../common/format.js";
import type { RawActor } from "../common/graphql.js";
import { COMMENT_FIELDS, fromCommentNode } from "../common/graphql-comments.js";
import { authorshipOf } from "../common/users.js";
import { fromReviewNode, REVIEW_FIELDS, reviewSection } from "../reviews/review.js";
import { THREAD_FIELDS, toThread } from "../reviews/thread.js";
import { threadView } from "../reviews/thread-view.js";
import type { ChangedFile, FileStatus } from "../types.js";
import type { PullCommit, PullRequest, PullSections } from "./types.js";

export type SectionName = keyof PullSections;
/** The sections that GitHub lists page by page. The checks are judged as a whole. */
export type ListedSection = Exclude<SectionName, "checks">;
type ItemOf<Name extends SectionName> = NonNullable<PullSections[Name]>[number];

interface SectionSource<Item> {
  /** The GraphQL connection, and what to select on its nodes. */
  connection: string;
  fields: string;
  toItem(node: never, context: Context): Item | Promise<Item>;
  view(items: Item[], pull: PullRequest): View;
}

/** A line for each check that needs explaining, and only the names of the rest. */
function viewChecks(checks: Check[]): View {
  const isDetailed = ({ state, result }: Check): boolean => state === "failing" || result === "expected";
  const named = (state: Check["state"]): Line | undefined =>
    listed(
      state,
      checks.filter((check) => check.state === state && !isDetailed(check)).map(({ name }) => name),
    );
  return [
    ...checks
      .filter(isDetailed)
      .map(({ name, result, job, summary, origin }) =>
        facts(line`${result}: ${name}`, job !== undefined && `job ${job}`, origin, summary),
      ),
    ...(["pending", "passing", "skipped"] as const).map(named),
  ];
}

interface CommitNode {
  commit: { oid: string; message: string; author: { name: string | null; user: RawActor | null } | null };
}

/** `messageHeadline` is cut at 72 characters, so the subject comes from the whole message. */
function toCommit({ commit: { oid, message, author } }: CommitNode): PullCommit {
  return {
    sha: oid,
    ...authorshipOf(author?.user),
    authorName: author?.name ?? "",
    subject: subjectOf(message),
  };
}

function toFile({ changeType, ...file }: Omit<ChangedFile, "status"> & { changeType: string }): ChangedFile {
  return { ...file, status: changeType === "DELETED" ? "removed" : (changeType.toLowerCase() as FileStatus) };
}

/** In the order shown. The sections that can be huge come last, so that the first page holds what decides. */
export const SECTIONS: { [Name in ListedSection]: SectionSource<ItemOf<Name>> } = {
  reviews: {
    connection: "reviews",
    fields: REVIEW_FIELDS,
    toItem: fromReviewNode,
    // Every reply in a thread brings an empty review with it.
    view: (reviews) => reviews.filter(({ state, body }) => state !== "commented" || body).map(reviewSection),
  },
  threads: {
    connection: "reviewThreads",
    fields: THREAD_FIELDS,
    toItem: (node, context) => toThread(context, node),
    view: (threads) => threads.flatMap(threadView),
  },
  comments: {
    connection: "comments",
    fields: COMMENT_FIELDS,
    toItem: fromCommentNode,
    view: (comments) => comments.map(commentSection),
  },
  commits: {
    connection: "commits",
    fields: "commit{oid message author{name user{login}}}",
    toItem: toCommit,
    view: (commits, pull) =>
      commits.map((commit) => {
        const author = { ...authorOf(commit), via: authorOf(pull) };
        return line`${shortSha(commit.sha)} ${authorCell(commit, author)}: ${writtenBy(author, commit.subject)}`;
      }),
  },
  files: {
    connection: "files",
    fields: "path changeType additions deletions",
    toItem: toFile,
    view: (files) => files.map(changedFileLine),
  },
};

export const SECTION_NAMES = ["checks", ...Object.keys(SECTIONS)] as SectionName[];

export function viewSection(name: SectionName, items: unknown[], pull: PullRequest): View {
  return (name === "checks" ? viewChecks : SECTIONS[name].view)(items as never, pull);
}
