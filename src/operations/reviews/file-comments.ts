import { route } from "../../core/route.js";
import { creationOf, sendOrFind } from "../../define/lost-answer.js";
import type { SendContext } from "../../define/operation.js";
import { findSent, scan } from "../common/scan.js";
import { sameText } from "../common/text.js";
import type { RawUser } from "../common/users.js";

export interface FileComment {
  path: string;
  body: string;
}

interface RawComment extends FileComment {
  html_url: string;
  user: RawUser | null;
  created_at: string;
}

/** Posts comments on whole files. REST takes those only one by one, outside a review. */
export async function postOnFiles(
  context: SendContext,
  number: number,
  commit: string,
  comments: readonly FileComment[],
): Promise<void> {
  const endpoint = route`/repos/${context.repo}/pulls/${number}/comments`;
  for (const { path, body } of comments) {
    const request = { commit_id: commit, path, body, subject_type: "file" };
    const isAlike = (raw: RawComment): boolean => raw.path === path && sameText(raw.body, body);
    const posted = await sendOrFind(
      context,
      () => context.api.write<RawComment>("POST", endpoint, request, { shape: "id" }),
      (search) => {
        const options = { query: { since: search.since }, shape: ["id"] } as const;
        return findSent(
          scan<RawComment>(context, "review comments", endpoint, options),
          search,
          isAlike,
          creationOf,
        );
      },
    );
    context.landed(`posted the comment ${posted.html_url}`);
  }
}
