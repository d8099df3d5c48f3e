import { sameName } from "../../core/names.js";
import { route } from "../../core/route.js";
import type { Source } from "../../define/operation.js";
import { viewerLogin } from "../../define/viewer.js";
import { type Connection, nodesOf } from "../common/graphql.js";
import { queryPull } from "../common/pull.js";
import { readPages } from "../common/scan.js";
import { queryOrGet, unlessShortcutFails } from "../common/shortcut.js";
import { OUTDATED_MARKER, type RawReview } from "../reviews/review.js";

/** Why the whole diff is given in place of what changed. It continues "…, because". */
export interface Doubt {
  doubt: string;
}

interface ReviewNode {
  viewerDidAuthor: boolean;
  state: string;
  body: string;
  submittedAt: string | null;
  commit: { oid: string; committedDate: string } | null;
  comments: Connection<{ replyTo: object | null; originalCommit: { oid: string } | null }>;
}

interface ForcePush {
  createdAt: string;
  afterCommit: { oid: string } | null;
}

interface Reviews {
  timelineItems: Connection<ForcePush>;
  reviews: {
    nodes: (ReviewNode | null)[] | null;
    pageInfo: { hasPreviousPage: boolean; startCursor: string };
  };
}

interface RawComment {
  pull_request_review_id: number | null;
  in_reply_to_id?: number;
  original_commit_id: string;
}

const NOT_REVIEWED: Doubt = { doubt: "this account has not reviewed it yet" };
const WRITTEN_EARLIER: Doubt = {
  doubt: "this account's last review was written before a push that it did not read",
};
const TOO_FAR_BACK: Doubt = { doubt: "this account's last review lies beyond limits.maxPages" };

const REVIEWS =
  "reviews(last:100,before:$before){pageInfo{hasPreviousPage startCursor} nodes{viewerDidAuthor state body submittedAt commit{oid committedDate} comments(first:1){nodes{replyTo{id} originalCommit{oid}}}}}";
const FORCE_PUSHES =
  "timelineItems(last:100,itemTypes:[HEAD_REF_FORCE_PUSHED_EVENT]){nodes{...on HeadRefForcePushedEvent{createdAt afterCommit{oid}}}}";

/** A reply in a thread comes with an empty review at the latest head, which its author need not have read. */
function isReview({ state, body }: Pick<RawReview, "state" | "body">, beginsThread: boolean): boolean {
  return state !== "PENDING" && (state !== "COMMENTED" || Boolean(body) || beginsThread);
}

function isOwnReview(node: ReviewNode): boolean {
  return node.viewerDidAuthor && isReview(node, nodesOf(node.comments)[0]?.replyTo === null);
}

/**
 * GitHub can move a review to a later head. Its comments still name the original one. Without comments, a move shows
 * in a commit that was made or pushed after the review.
 */
function commitOf({ body, commit, submittedAt, comments }: ReviewNode, pushes: ForcePush[]): string | Doubt {
  if (body.includes(OUTDATED_MARKER)) return WRITTEN_EARLIER;
  const [first] = nodesOf(comments);
  if (first?.replyTo === null && first.originalCommit) return first.originalCommit.oid;
  if (!commit) return { doubt: "the commit of this account's last review is gone" };
  const pushedAt = pushes.find(({ afterCommit }) => afterCommit?.oid === commit.oid)?.createdAt;
  const wasThere = (date: string): boolean => Date.parse(date) <= Date.parse(submittedAt ?? "");
  if (wasThere(commit.committedDate) && (!pushedAt || wasThere(pushedAt))) return commit.oid;
  return { doubt: "GitHub has moved this account's last review to a commit that came after it" };
}

async function queryLastReviewed(source: Source, number: number): Promise<string | Doubt> {
  let before: string | undefined;
  for (let page = 0; page < source.limits.maxPages; page++) {
    const { reviews, timelineItems } = await queryPull<Reviews>(source, number, {
      fields: `${REVIEWS} ${FORCE_PUSHES}`,
      variables: { before: ["String", before] },
      isSmall: true,
    });
    const review = nodesOf({ nodes: reviews.nodes }).findLast(isOwnReview);
    if (review) return commitOf(review, nodesOf(timelineItems));
    if (!reviews.pageInfo.hasPreviousPage) return NOT_REVIEWED;
    before = reviews.pageInfo.startCursor;
  }
  return TOO_FAR_BACK;
}

async function getLastReviewed(source: Source, number: number): Promise<string | Doubt> {
  const { api, repo } = source;
  const [login, reviews, comments] = await Promise.all([
    viewerLogin(api).catch(unlessShortcutFails),
    readPages<RawReview[]>(source, route`/repos/${repo}/pulls/${number}/reviews`, { shape: ["id"] }),
    readPages<RawComment[]>(source, route`/repos/${repo}/pulls/${number}/comments`, { shape: ["id"] }),
  ]);
  if (!login) return { doubt: "GitHub did not say which account this is" };
  if (reviews.isCut || comments.isCut) return TOO_FAR_BACK;
  const firstComments = new Map(
    comments.bodies
      .flat()
      .toReversed()
      .map((comment) => [comment.pull_request_review_id, comment]),
  );
  const threadBegunBy = ({ id }: RawReview): RawComment | undefined =>
    firstComments.get(id)?.in_reply_to_id ? undefined : firstComments.get(id);
  const review = reviews.bodies
    .flat()
    .findLast(
      (raw) => sameName(raw.user?.login ?? "", login) && isReview(raw, threadBegunBy(raw) !== undefined),
    );
  if (!review) return NOT_REVIEWED;
  if (review.body?.includes(OUTDATED_MARKER)) return WRITTEN_EARLIER;
  // GitHub moves only approvals, and REST lacks the times of force pushes that would show such a move.
  const mayHaveMoved = review.state === "APPROVED" || review.state === "DISMISSED";
  const commit = threadBegunBy(review)?.original_commit_id ?? (mayHaveMoved ? null : review.commit_id);
  return (
    commit ?? { doubt: "only GraphQL can tell which commit this account reviewed, and it did not answer" }
  );
}

/** The head that this account last reviewed. */
export function lastReviewed(source: Source, number: number): Promise<string | Doubt> {
  return queryOrGet(
    () => queryLastReviewed(source, number),
    () => getLastReviewed(source, number),
  );
}
