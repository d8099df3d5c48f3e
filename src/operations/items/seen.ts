import type { Sighting } from "../../define/seen.js";
import { commentName } from "../common/comment-view.js";
import type { Comment } from "../types.js";

export const KEY_MARKER_START = "<!-- hubkeep-key:";

export function seenTitle(number: number, text: string): Sighting {
  return { name: `the title of #${number}`, text };
}

export function seenBody(number: number, text: string | null | undefined): Sighting {
  return { name: `the description of #${number}`, text: text ?? "" };
}

export function seenItem(item: { number: number; title: string; body?: string | null }): Sighting[] {
  return [seenTitle(item.number, item.title), seenBody(item.number, item.body)];
}

export function seenComment({ id, body }: { id: number; body?: string | null }): Sighting {
  return { name: commentName(id), text: body ?? "", isShared: true };
}

const MOST_COMMENTS_NOTED = 30;

/** The keyed comments and the latest others. All of a long thread would crowd the files out of the memory. */
export function seenComments(comments: readonly Pick<Comment, "id" | "body">[]): Sighting[] {
  const firstOfLatest = comments.length - MOST_COMMENTS_NOTED;
  return comments
    .filter(({ body }, index) => index >= firstOfLatest || body.startsWith(KEY_MARKER_START))
    .map(seenComment);
}
