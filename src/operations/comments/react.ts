import * as z from "zod";
import { sameName } from "../../core/names.js";
import { type Route, route } from "../../core/route.js";
import { defineWrite } from "../../define/define.js";
import { documented, optional } from "../../define/fields.js";
import { sendOrFind } from "../../define/lost-answer.js";
import type { Context, Source } from "../../define/operation.js";
import { viewerLogin } from "../../define/viewer.js";
import { line } from "../../render/line.js";
import { findInPages, scan } from "../common/scan.js";
import type { RawUser } from "../common/users.js";
import { onItem } from "../items/fields.js";
import { kindOf, NOUNS, readItem } from "../items/item.js";
import { commentId, findTarget, pathOf } from "./target.js";
import type { Reaction } from "./types.js";

interface RawReaction {
  id: number;
  user: RawUser | null;
}

async function findSubject(
  context: Context,
  number: number,
  comment: number | string | undefined,
): Promise<{ name: string; url: string; path: Route }> {
  if (comment !== undefined) {
    const { name, raw, place } = await findTarget(context, number, comment);
    return { name, url: raw.html_url, path: pathOf(context, place) };
  }
  const item = await readItem(context, number);
  return {
    name: `${NOUNS[kindOf(item)]} ${context.repo.fullName}#${number}`,
    url: item.html_url,
    path: route`/repos/${context.repo}/issues/${number}`,
  };
}

async function findOwn(source: Source, reactions: Route, content: string): Promise<RawReaction | undefined> {
  const login = await viewerLogin(source.api);
  const pages = scan<RawReaction>(source, "reactions", reactions, { query: { content }, shape: ["id"] });
  return findInPages(pages, async (page) => page.find(({ user }) => sameName(user?.login ?? "", login)));
}

export const react = defineWrite({
  description: "React to an issue or pull request, or to a comment on it.",
  details: "Reacting twice adds nothing.",
  brief: "",
  input: () =>
    z.strictObject({
      ...onItem(),
      comment: optional(commentId(), "The id or URL of a comment on that item. Default: the item itself."),
      reaction: documented(
        z.enum(["+1", "-1", "laugh", "confused", "heart", "hooray", "rocket", "eyes"]),
        "The reaction.",
      ),
      remove: optional(z.boolean(), "Take this account's reaction back instead."),
    }),
  tokenScopes: "Issues: write; for a pull request, Pull requests: write",
  permissions: { "gh.update item": { on: ({ number }) => number, kinds: ["comment"] } },
  idempotent: true,

  async plan({ number, comment, reaction, remove = false }, context) {
    const { name, url, path } = await findSubject(context, number, comment);
    return {
      summary: `${remove ? "Take back a reaction" : "React"} to ${name}`,
      preview: [
        { label: "Reaction", value: reaction },
        { label: "On", value: url },
      ],
      payload: { path, reaction, present: !remove, on: url },
      cannotGoStale: true,
    };
  },

  async send({ path, ...wanted }, context): Promise<Reaction> {
    const { reaction: content, present } = wanted;
    const reactions = `${path}/reactions` as Route;
    const own = present ? undefined : await findOwn(context, reactions, content);
    if (!present && !own) return wanted;
    await sendOrFind<unknown>(
      context,
      () =>
        own
          ? context.api.write("DELETE", `${reactions}${route`/${own.id}`}` as Route)
          : context.api.write("POST", reactions, { content }, { shape: "id" }),
      async () => Boolean(await findOwn(context, reactions, content)) === present || undefined,
    );
    return wanted;
  },
  render: ({ reaction, present, on }) => [line`${present ? "Reacted with" : "Took back"} ${reaction}: ${on}`],
});
