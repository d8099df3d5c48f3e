import { GitHubError, hasCode } from "../../core/errors.js";
import { sameName } from "../../core/names.js";
import { route } from "../../core/route.js";
import type { Context, Source } from "../../define/operation.js";
import { viewerLogin } from "../../define/viewer.js";
import { commentName } from "../common/comment-view.js";
import { scan } from "../common/scan.js";
import { unlessShortcutFails } from "../common/shortcut.js";
import type { RawComment } from "./item.js";

const EDITOR = "query($id:ID!){node(id:$id){...on Comment{author{login} editor{login}}}}";

type Account = { login: string } | null;

/**
 * This account's oldest comment that starts with the marker, and then any others, which a race may have
 * left. A quote does not start with the marker, and at the start no unclosed fence can make it visible.
 */
export async function findKeyed(context: Source, number: number, marker: string): Promise<RawComment[]> {
  let login: string | undefined;
  const path = route`/repos/${context.repo}/issues/${number}/comments`;
  const own: RawComment[] = [];
  try {
    for await (const page of scan<RawComment>(context, "comments", path, { shape: ["id"] })) {
      const marked = page.filter(({ body }) => body?.startsWith(marker));
      if (marked.length > 0) login ??= await viewerLogin(context.api);
      own.push(...marked.filter(({ user }) => sameName(user?.login ?? "", login ?? "")));
    }
  } catch (error) {
    // Once the comment to replace is found, the page limit only ends the search for its duplicates.
    if (own.length === 0 || !hasCode(error, "too_large")) throw error;
  }
  return own;
}

export function isUntouched({ created_at, updated_at = created_at }: RawComment): boolean {
  return updated_at === created_at;
}

/** A conversation that never read a comment has nothing to compare it with, so GitHub is asked who edited it last. */
export async function refuseUnseenEdit({ api, seen }: Context, comment: RawComment): Promise<void> {
  const name = commentName(comment.id);
  if (isUntouched(comment) || (await seen.versionOf(name)) !== undefined) return;
  const answer = await api
    .query<{ node: { author: Account; editor: Account } | null }>(EDITOR, { id: comment.node_id })
    .catch(unlessShortcutFails);
  const { author, editor } = answer?.node ?? {};
  if (!editor || editor.login === author?.login) return;
  throw new GitHubError(
    "stale",
    `Someone else has edited ${name}, and this would erase the change. Nothing was sent. Read the comments, and make your change to what is there now.`,
  );
}
