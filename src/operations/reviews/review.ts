import { exactId } from "../../core/values.js";
import { line } from "../../render/line.js";
import type { Section } from "../../render/sections.js";
import { byline } from "../common/authors.js";
import { writtenSection } from "../common/comment-view.js";
import { shortSha } from "../common/format.js";
import { AUTHOR, type AuthoredNode } from "../common/graphql.js";
import { MINIMIZED_FIELDS, type MinimizedNode, minimizedOf } from "../common/graphql-comments.js";
import { authorshipOf, type RawUser } from "../common/users.js";
import type { Association } from "../types.js";
import type { Review, ReviewState } from "./types.js";

/** Ends a review that was written before the head that it is posted at, so that `last-review` skips no unread push. */
export const OUTDATED_MARKER = "<!-- hubkeep: written before the latest push -->";

export interface RawReview {
  id: number;
  user: RawUser | null;
  author_association?: Association;
  state: string;
  body: string | null;
  commit_id: string | null;
  submitted_at?: string | null;
  html_url: string;
}

export function toReview(raw: RawReview): Review {
  return {
    id: raw.id,
    ...authorshipOf(raw.user, raw.author_association),
    state: raw.state.toLowerCase() as ReviewState,
    body: raw.body ?? "",
    commit: raw.commit_id,
    submittedAt: raw.submitted_at ?? null,
    url: raw.html_url,
  };
}

export function reviewSection(review: Review): Section {
  const { id, state, commit } = review;
  // Only these can be dismissed, which is what the id is for.
  const name = (state === "approved" || state === "changes_requested") && ` (review ${id})`;
  return writtenSection(
    line`${byline(review)} ${state}${commit ? ` at ${shortSha(commit)}` : ""}${name}`,
    review,
  );
}

export const REVIEW_FIELDS = `fullDatabaseId ${AUTHOR} state body commit{oid} submittedAt url ${MINIMIZED_FIELDS}`;

interface ReviewNode extends AuthoredNode, MinimizedNode {
  fullDatabaseId: string;
  state: string;
  body: string;
  commit: { oid: string } | null;
  submittedAt: string | null;
  url: string;
}

export function fromReviewNode({
  fullDatabaseId,
  author,
  state,
  body,
  commit,
  submittedAt,
  url,
  ...rest
}: ReviewNode): Review {
  return {
    id: exactId(fullDatabaseId),
    ...authorshipOf(author, rest.authorAssociation),
    state: state.toLowerCase() as ReviewState,
    body,
    commit: commit?.oid ?? null,
    submittedAt,
    url,
    ...minimizedOf(rest),
  };
}
