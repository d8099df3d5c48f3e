import { route } from "../../core/route.js";
import { MAX_BODY_CHARACTERS } from "../../define/fields.js";
import { type Search, sendOrFind } from "../../define/lost-answer.js";
import type { SendContext } from "../../define/operation.js";
import { shortSha } from "../common/format.js";
import { findSent, scan } from "../common/scan.js";
import { sameText } from "../common/text.js";
import { type FileComment, postOnFiles } from "./file-comments.js";
import { OUTDATED_MARKER, type RawReview, toReview } from "./review.js";
import type { SubmittedReview } from "./types.js";

export const EVENTS = {
  COMMENT: { verb: "Comment on", state: "COMMENTED" },
  APPROVE: { verb: "Approve", state: "APPROVED" },
  REQUEST_CHANGES: { verb: "Request changes on", state: "CHANGES_REQUESTED" },
};

export interface ReviewPayload {
  number: number;
  base: string;
  notes: string[];
  review: { commit_id: string; event: keyof typeof EVENTS; body?: string; comments: object[] };
  /** Absent if there are none. */
  onFiles?: FileComment[];
  /** The head whose diff the caller read, if someone has pushed since. */
  readAt?: string;
}

function findReview(
  context: SendContext,
  number: number,
  review: ReviewPayload["review"],
  search: Search,
): Promise<RawReview | undefined> {
  const isAlike = (raw: RawReview): boolean =>
    raw.commit_id === review.commit_id &&
    raw.state === EVENTS[review.event].state &&
    sameText(raw.body, review.body);
  const pages = scan<RawReview>(context, "reviews", route`/repos/${context.repo}/pulls/${number}/reviews`, {
    shape: ["id"],
  });
  return findSent(pages, search, isAlike, (raw) => ({
    url: raw.html_url,
    author: raw.user?.login,
    createdAt: raw.submitted_at,
  }));
}

/** A body at GitHub's limit has no room for the marker. */
function markedOutdated(body = ""): string {
  const marked = `${body}\n\n${OUTDATED_MARKER}`.trimStart();
  return marked.length > MAX_BODY_CHARACTERS ? body : marked;
}

export async function postReview(payload: ReviewPayload, context: SendContext): Promise<SubmittedReview> {
  const { number, onFiles = [], readAt } = payload;
  const review = readAt ? { ...payload.review, body: markedOutdated(payload.review.body) } : payload.review;
  const path = route`/repos/${context.repo}/pulls/${number}/reviews`;
  const raw = await sendOrFind(
    context,
    () => context.api.write<RawReview>("POST", path, review, { shape: "id" }),
    (search) => findReview(context, number, review, search),
  );
  if (onFiles.length > 0) context.landed(`posted the review ${raw.html_url}`);
  await postOnFiles(context, number, review.commit_id, onFiles);
  const notes = [...payload.notes];
  if (readAt) {
    notes.push(
      `#${number} was pushed to after its diff was read. The diff since ${shortSha(readAt)} is still unread.`,
    );
  }
  return { ...toReview(raw), commentCount: review.comments.length + onFiles.length, notes };
}
