import * as z from "zod";
import { GitHubError, invalidInput, undefinedOn } from "../../core/errors.js";
import { sameName } from "../../core/names.js";
import { route } from "../../core/route.js";
import { isoSeconds } from "../../core/values.js";
import { defineWrite } from "../../define/define.js";
import { countGiven, inRepo, optional, positive, timestamp } from "../../define/fields.js";
import { sendOrFind } from "../../define/lost-answer.js";
import type { SendContext, Source } from "../../define/operation.js";
import { line } from "../../render/line.js";
import { plural } from "../common/format.js";
import { readRepository } from "../common/repository.js";
import { explainNotificationRefusal, NOTIFICATION_TOKEN_SCOPES, type RawThread } from "./thread.js";
import type { MarkedRead } from "./types.js";

/** A thread's address names no repository, so only the answer tells whether it is in the one that was authorized. */
async function isUnread({ api, repo }: Source, id: number): Promise<boolean> {
  const thread = await api
    .get<RawThread>(route`/notifications/threads/${id}`, { shape: "subject" })
    .catch(undefinedOn("not_found"));
  if (thread && sameName(thread.repository.full_name, repo.fullName)) return thread.unread;
  // The thread may only seem to be elsewhere because the repository was renamed. This then fails with `moved`.
  await readRepository({ api, repo });
  throw new GitHubError(
    "not_found",
    `${repo.fullName} has no notification ${id}. Give each id with the repository that the list shows beside it.`,
  );
}

async function markThreads(context: SendContext, ids: readonly number[]): Promise<void> {
  for (const id of ids) {
    await sendOrFind(
      context,
      () => context.api.write("PATCH", route`/notifications/threads/${id}`),
      async () => !(await isUnread(context, id)) || undefined,
    );
    context.landed(`marked ${id}`);
  }
}

async function markUpTo(context: SendContext, before: string): Promise<void> {
  const { api, repo } = context;
  const path = route`/repos/${repo}/notifications`;
  await sendOrFind(
    context,
    () => api.write("PUT", path, { last_read_at: before }),
    async () => {
      const left = await api.get<RawThread[]>(path, { query: { before, per_page: 1 }, shape: ["subject"] });
      return left.length === 0 || undefined;
    },
  );
}

export const markRead = defineWrite({
  description: "Mark notifications of one repository as read, by ids or all before a time.",
  brief: "ids or before",
  inCore: false,
  input: () =>
    z.strictObject({
      ...inRepo(),
      ids: optional(
        z.array(positive()).min(1).max(50),
        "Threads of this repository, from `notifications.list`.",
      ),
      before: optional(timestamp(), "Instead, all of the repository's that were last updated before then."),
    }),
  check: (input, invalid) =>
    countGiven(["ids", "before"], input, invalid) === 1 ? [] : ["ids: give either ids or before"],
  tokenScopes: NOTIFICATION_TOKEN_SCOPES,
  permissions: { "notification.update": "*" },
  idempotent: true,

  async plan(input, context) {
    const ids = input.ids && [...new Set(input.ids)];
    const before = input.before && isoSeconds(Date.parse(input.before));
    // It would swallow whatever arrives until the write is sent. The minute allows for clocks that differ.
    if (before && Date.parse(before) > context.api.now() + 60_000)
      throw invalidInput("before: it must not lie in the future");
    const states = await Promise.all((ids ?? []).map((id) => isUnread(context, id))).catch(
      explainNotificationRefusal,
    );
    const what = ids ? plural(ids.length, "notification") : "the notifications";
    return {
      summary: `Mark ${what} of ${context.repo.fullName} as read`,
      preview: [
        { label: "Threads", value: ids?.map(String) },
        { label: "All before", value: before },
      ],
      payload: { ids, before, unread: ids?.filter((_, index) => states[index]) ?? [] },
      // What counts is the state that they end in.
      floating: ["unread"],
    };
  },

  async send({ ids, before, unread }, context): Promise<MarkedRead> {
    await (before ? markUpTo(context, before) : markThreads(context, unread)).catch(
      explainNotificationRefusal,
    );
    return before ? { before } : { ids };
  },
  render: ({ ids, before }) => [
    line`Marked as read: ${ids ? plural(ids.length, "notification") : `all before ${before}`}`,
  ],
});
