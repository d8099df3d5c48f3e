import * as z from "zod";
import { GitHubError, invalidInput, undefinedOn } from "../../core/errors.js";
import { lazy } from "../../core/lazy.js";
import { commentIdIn, sameName } from "../../core/names.js";
import { type Route, route } from "../../core/route.js";
import { documented, positive } from "../../define/fields.js";
import { ofKind } from "../../define/kinds.js";
import type { Context, Requirements, Source } from "../../define/operation.js";
import { viewerLogin } from "../../define/viewer.js";
import type { TypedPermission } from "../../permissions/language.js";
import { needFor, needs } from "../../permissions/needs.js";
import type { PreviewPart } from "../../render/preview.js";
import { addressIn } from "../items/address.js";
import { onItem } from "../items/fields.js";
import { type Kind, kindOf, mayShow, NOUNS, type RawComment, readItem } from "../items/item.js";
import { KEY_MARKER_START } from "../items/seen.js";

const NOT_A_COMMENT = "must be a comment's id, or its URL, which ends in #issuecomment-… or #discussion_r…";

export const commentId = lazy(() =>
  ofKind("id", z.union([z.string().max(500), positive()], { error: NOT_A_COMMENT })).refine(
    (given) => /^\d+$/.test(String(given)) || commentIdIn(String(given)),
    NOT_A_COMMENT,
  ),
);

export const onComment = lazy(() => ({
  ...onItem(),
  comment: documented(
    commentId(),
    "The id or URL of a comment on that item, in its conversation or in a review thread.",
    "id",
  ),
}));

/** GitHub keeps a conversation's comments under `issues`, and those of review threads under `pulls`. */
interface CommentPlace {
  list: "issues" | "pulls";
  id: number;
}

interface RawPlacedComment extends RawComment {
  node_id: string;
  issue_url?: string;
  pull_request_url?: string;
}

/** A comment that is known to be on the item that the call names. */
interface FoundComment {
  place: CommentPlace;
  raw: RawPlacedComment;
  kind: Kind;
  number: number;
  /** For a summary, such as `a comment on issue acme/app#7`. */
  name: string;
}

export function pathOf(
  { repo }: Source,
  { list, id }: { list: CommentPlace["list"]; id: number | string },
): Route {
  return route`/repos/${repo}/${list}/comments/${id}`;
}

function idOf({ api, repo }: Source, number: number, given: string): string {
  const id = commentIdIn(given);
  if (id === undefined) return given;
  const address = addressIn(given, api.host);
  if (address?.number === number && sameName(address.repo.fullName, repo.fullName)) return id;
  throw invalidInput(`comment: the URL is not that of a comment on ${repo.fullName}#${number}`);
}

/** GitHub serves a comment by its id alone, so this is what keeps an id from reaching past the item's permission. */
export async function findTarget(
  context: Context,
  number: number,
  given: number | string,
): Promise<FoundComment> {
  const id = idOf(context, number, String(given));
  async function lookIn(
    list: CommentPlace["list"],
  ): Promise<Pick<FoundComment, "place" | "raw"> | undefined> {
    const raw = await context.api
      .get<RawPlacedComment>(pathOf(context, { list, id }), { shape: "node_id" })
      .catch(undefinedOn("not_found"));
    const isOnItem = (raw?.issue_url ?? raw?.pull_request_url)?.endsWith(`/${number}`);
    return raw && isOnItem ? { place: { list, id: raw.id }, raw } : undefined;
  }
  const [item, inConversation] = await Promise.all([readItem(context, number), lookIn("issues")]);
  const kind = kindOf(item);
  const found = inConversation ?? (kind === "pr" ? await lookIn("pulls") : undefined);
  const where = `${NOUNS[kind]} ${context.repo.fullName}#${number}`;
  if (!found) throw new GitHubError("not_found", `There is no comment ${id} on ${where}.`);
  return { ...found, kind, number, name: `a comment on ${where}` };
}

export function previewTarget(
  context: Context,
  { raw, kind, number }: FoundComment,
  withText = true,
): PreviewPart[] {
  const isShown = mayShow(context, kind, number);
  return [
    { label: "Comment", value: raw.html_url },
    { label: "By", value: isShown ? raw.user?.login : undefined },
    { label: "Text", text: isShown && withText ? (raw.body ?? undefined) : undefined },
  ];
}

/** Of editing and deleting. Which of the two writes it takes depends on who wrote the comment. */
export const CHANGE_PERMISSIONS: Requirements<{ number: number }> = {
  "gh.read item": ({ number }) => number,
  "gh.update item": "planned",
  "gh.moderate item": "planned",
};

/** The comment to edit or delete, with the permission for that. Changing someone else's is moderation. */
export async function findToChange(
  context: Context,
  number: number,
  given: number | string,
): Promise<FoundComment & { permission: TypedPermission }> {
  const [target, login] = await Promise.all([findTarget(context, number, given), viewerLogin(context.api)]);
  const { raw, kind } = target;
  const permission = sameName(raw.user?.login ?? "", login)
    ? needs[kind]("update", context.repo, number, [
        raw.body?.startsWith(KEY_MARKER_START) ? "comment" : "edit",
      ])
    : needFor(`gh.moderate ${kind}`, context.repo, [number]);
  return { ...target, permission };
}
