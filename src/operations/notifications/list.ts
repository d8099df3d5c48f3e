import * as z from "zod";
import { parseRepo, type Repo } from "../../core/names.js";
import { route } from "../../core/route.js";
import { exactId, isoSeconds } from "../../core/values.js";
import { defineRead } from "../../define/define.js";
import { optional, paged, timestamp } from "../../define/fields.js";
import { itemView, type Table, table } from "../../define/list.js";
import type { Context } from "../../define/operation.js";
import { needFor } from "../../permissions/needs.js";
import type { Access } from "../../permissions/types.js";
import { identifier, line, writtenBy } from "../../render/line.js";
import { admitsFrom, spanView, takeSpan } from "../common/across-repos.js";
import { day } from "../common/format.js";
import { checkNarrowing, narrowedTo, narrowing } from "../common/narrowing.js";
import type { ScopedPage } from "../types.js";
import { explainNotificationRefusal, NOTIFICATION_TOKEN_SCOPES, type RawThread } from "./thread.js";
import type { NotificationThread } from "./types.js";

const LARGEST_PAGE = 50;

/** A title is a part of its subject, so a denial of reading that hides the notification too. */
const SHOWN_BY = new Map<string, Access>([
  ["Issue", "gh.read issue"],
  ["PullRequest", "gh.read pr"],
  ["Discussion", "gh.read discussion"],
  ["Release", "gh.read release"],
  ["Commit", "git.read contents"],
  ["CheckSuite", "workflow.read path+ref"],
  ["WorkflowRun", "workflow.read path+ref"],
  ["RepositoryVulnerabilityAlert", "alert.read alert"],
  ["RepositoryDependabotAlertsThread", "alert.read alert"],
  ["RepositoryAdvisory", "alert.read alert"],
]);

function toThread({ id, repository, subject, reason, unread, updated_at }: RawThread): NotificationThread {
  const number = /\/(?:issues|pulls|discussions)\/(\d+)$/.exec(subject.url ?? "")?.[1];
  return {
    id: exactId(id),
    repo: repository.full_name,
    type: subject.type,
    number: number ? Number(number) : null,
    title: subject.title,
    reason,
    unread,
    updatedAt: updated_at,
  };
}

function isDenied(context: Context, { repo, type, number }: NotificationThread): boolean {
  const access = SHOWN_BY.get(type) ?? "gh.read";
  return context.isPartlyHidden(needFor(access, parseRepo(repo) as Repo, number ? [number] : []));
}

const ROWS: Table<NotificationThread> = {
  columns: ["id", "about", "title", "reason", "updated"],
  cells: ({ id, repo, number, type, title, reason, unread, updatedAt }) => [
    id,
    line`${identifier(repo)}${number && `#${number}`} ${type}`,
    // GitHub does not say who wrote it.
    writtenBy({ login: null }, title),
    line`${reason}${!unread && " (read)"}`,
    day(updatedAt),
  ],
};

export const list = defineRead({
  description: "List my unread notifications, the latest first.",
  brief: "unread, in all repos",
  details: "It covers every repository that the policy allows, whatever `defaultRepo` is.",
  inCore: false,
  input: () =>
    z.strictObject({
      ...narrowing(),
      includeRead: optional(z.boolean(), "Also those that were read."),
      participating: optional(z.boolean(), "Only threads in which this account takes part or is mentioned."),
      since: optional(timestamp(), "Only those updated since then."),
      ...paged(),
    }),
  check: checkNarrowing,
  tokenScopes: NOTIFICATION_TOKEN_SCOPES,
  spansRepos: (input) => [narrowedTo(input)],
  filters: true,
  permissions: { "notification.read": "*" },

  async read(input, context): Promise<ScopedPage<NotificationThread>> {
    const { repo, includeRead, participating, since, limit } = input;
    const path = repo ? route`/repos/${context.repo}/notifications` : route`/notifications`;
    const query = { all: includeRead, participating, since: since && isoSeconds(Date.parse(since)) };
    let hasDenied = false;
    function shown(raw: RawThread): NotificationThread[] {
      const thread = toThread(raw);
      const { full_name: fullName, private: isPrivate } = raw.repository;
      if (!admitsFrom(context, { fullName, isPrivate, need: (scope) => needFor("notification.read", scope) }))
        return [];
      const isHidden = isDenied(context, thread);
      hasDenied ||= isHidden;
      return isHidden ? [] : [thread];
    }
    const page = await takeSpan<NotificationThread>(context, {
      asked: [needFor("notification.read", narrowedTo(input))],
      limit,
      view: (thread) => itemView(ROWS, thread),
      async *chunks(from) {
        const options = { from, size: LARGEST_PAGE, query, shape: ["subject"] } as const;
        for await (const { body, next } of context.api.pages<RawThread[]>(path, options))
          yield { items: body.flatMap(shown), next };
      },
    }).catch(explainNotificationRefusal);
    return hasDenied ? { ...page, limitedByPolicy: true } : page;
  },
  render: (page) => spanView(page, "notifications", [table(ROWS, page.items)]),
});
