import * as z from "zod";
import { sha256 } from "../../core/hash.js";
import { route } from "../../core/route.js";
import { defineWrite } from "../../define/define.js";
import { body as bodyField, documented, nonBlank, onPull, optional, text } from "../../define/fields.js";
import { sendOrFind } from "../../define/lost-answer.js";
import type { SendContext, WriteOperation } from "../../define/operation.js";
import { line } from "../../render/line.js";
import { standsForHidden } from "../../render/prose.js";
import { sameText } from "../common/text.js";
import { checkLength, planText } from "./body.js";
import { onIssue } from "./fields.js";
import { findComment } from "./find-posted.js";
import { type Kind, mayShow, NOUNS, type RawComment } from "./item.js";
import { findKeyed, isUntouched, refuseUnseenEdit } from "./keyed.js";
import { readOutline } from "./outline.js";
import { itemPermissions } from "./permissions.js";
import { KEY_MARKER_START, seenComment } from "./seen.js";
import type { PostedComment } from "./types.js";

export interface CommentInput {
  repo?: string;
  number: number;
  body: string;
  key?: string;
}

export interface Payload {
  number: number;
  body: string;
  /** The comment to replace, with a hash of its text so that an approval does not outlive an edit. */
  earlier?: { id: number; hash: string };
  /** Set for a keyed comment, whose body starts with it. */
  marker?: string;
  /** Younger comments with the same key that nobody has edited, which an earlier race left behind. */
  duplicates?: number[];
}

/** Encoding leaves no `>`, space or line break with which a key could end the comment. */
function markerOf(key: string): string {
  return `${KEY_MARKER_START}${encodeURIComponent(key)} -->`;
}

function post(context: SendContext, { number, body }: Payload): Promise<RawComment> {
  const path = route`/repos/${context.repo}/issues/${number}/comments`;
  return sendOrFind(
    context,
    () => context.api.write<RawComment>("POST", path, { body }, { shape: "id" }),
    (search) => findComment(context, { number, body }, search),
  );
}

/** @param list `pulls` for a comment in a review thread. */
export function replaceComment(
  context: SendContext,
  { id, list = "issues" }: { id: number; list?: "issues" | "pulls" },
  body: string,
): Promise<RawComment> {
  const path = route`/repos/${context.repo}/${list}/comments/${id}`;
  return sendOrFind(
    context,
    () => context.api.write<RawComment>("PATCH", path, { body }, { shape: "id" }),
    async () => {
      const raw = await context.api.get<RawComment>(path, { shape: "id" });
      return sameText(raw.body, body) ? raw : undefined;
    },
  );
}

function remove({ api, repo }: SendContext, id: number): Promise<unknown> {
  return api.write("DELETE", route`/repos/${repo}/issues/comments/${id}`);
}

/**
 * Processes that share no store can each post under one key. The oldest comment is the one that later calls replace,
 * so a younger one moves its text there and removes itself. Gives the comment that stays.
 */
async function foldIntoOldest(
  context: SendContext,
  { number, body, marker }: Payload,
  posted: RawComment,
): Promise<RawComment> {
  let kept = posted;
  try {
    const [oldest] = marker === undefined ? [] : await findKeyed(context, number, marker);
    if (!oldest || oldest.id === posted.id) return posted;
    kept = await replaceComment(context, oldest, body);
    await remove(context, posted.id);
  } catch {
    // The comment is posted, so the call has succeeded whatever becomes of tidying up.
  }
  return kept;
}

export function withMarker(marker: string | undefined, body: string): string {
  return marker === undefined || body.startsWith(marker) ? body : `${marker}\n${body}`;
}

export function defineComment(kind: Kind): WriteOperation<CommentInput, PostedComment, Payload> {
  const isIssue = kind === "issue";
  return defineWrite({
    description: isIssue ? "Comment on an issue." : "Comment on a pull request's conversation.",
    brief: "",
    details:
      "With `key`, it replaces this account's earlier comment with that key instead of adding another.",
    input: () =>
      z.strictObject({
        ...(isIssue ? onIssue() : onPull()),
        body: documented(nonBlank(bodyField()), "The comment, in Markdown."),
        key: optional(
          nonBlank(text(200)),
          "A name for the comment, kept in a hidden marker, by which a later call replaces it.",
          "replaces your comment with this key",
        ),
      }),
    presets: [isIssue ? "triage" : "review"],
    tokenScopes: isIssue ? "Issues: write" : "Pull requests: write",
    permissions: itemPermissions<CommentInput>(
      kind,
      ({ key, body }) => key !== undefined && standsForHidden(body),
      ["comment"],
    ),

    async plan({ number, body: given, key }, context) {
      const marker = key === undefined ? undefined : markerOf(key);
      const [item, [earlier, ...younger]] = await Promise.all([
        readOutline(context, kind, number, "comment"),
        marker === undefined ? [] : findKeyed(context, number, marker),
      ]);
      if (earlier) await refuseUnseenEdit(context, earlier);
      const duplicates = younger.filter(isUntouched);
      const current = earlier?.body ?? "";
      const showsItem = mayShow(context, kind, number);
      const finish = (text: string): string => withMarker(marker, text);
      const planned =
        earlier &&
        (await planText(
          context,
          { body: given },
          { current: seenComment(earlier), label: "Comment", mayShow: showsItem, finish },
        ));
      const body = planned?.text ?? checkLength(finish(context.forModel ? given.toWellFormed() : given));
      const verb = earlier ? "Replace this account's earlier comment" : "Comment";
      return {
        summary: `${verb} on ${NOUNS[kind]} ${context.repo.fullName}#${number}`,
        preview: [
          { label: "Title", value: showsItem ? item.title : undefined, aside: true },
          { label: "Replaces", value: earlier?.html_url },
          { label: "Deletes its duplicates", value: duplicates.map(({ html_url }) => html_url) },
          planned?.preview ?? { label: "Comment", text: body },
        ],
        newText: [planned?.added ?? given, key ?? ""],
        payload: {
          number,
          body,
          earlier: earlier && { id: earlier.id, hash: await sha256(current) },
          marker,
          duplicates: duplicates.length > 0 ? duplicates.map(({ id }) => id) : undefined,
        },
        // The body holds the marker already, so the digest need not. Duplicates come and go with races.
        floating: ["marker", "duplicates"],
        cannotGoStale: marker === undefined,
        lock: marker && `${context.repo.fullName.toLowerCase()}#${number} ${marker}`,
      };
    },

    async send(payload: Payload, context): Promise<PostedComment> {
      const { earlier, body } = payload;
      const raw = await (earlier ? replaceComment(context, earlier, body) : post(context, payload));
      const kept = earlier ? raw : await foldIntoOldest(context, payload, raw);
      // The comment is there, so failing to tidy up must not fail the call.
      for (const id of payload.duplicates ?? []) await remove(context, id).catch(() => undefined);
      if (payload.marker) context.seen.show(seenComment(kept));
      return { id: kept.id, url: kept.html_url, updated: earlier !== undefined || kept !== raw };
    },
    render: ({ url, updated }) => [line`${updated ? "Replaced the comment" : "Commented"}: ${url}`],
  });
}
