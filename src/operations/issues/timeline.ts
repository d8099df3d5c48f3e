import * as z from "zod";
import { parseRepo, sameName } from "../../core/names.js";
import { route } from "../../core/route.js";
import { isRecord } from "../../core/values.js";
import { paged } from "../../define/fields.js";
import { defineList, restChunks } from "../../define/list.js";
import type { Context } from "../../define/operation.js";
import { needs } from "../../permissions/needs.js";
import { joined, type Line, line, writtenBy } from "../../render/line.js";
import { mention } from "../common/authors.js";
import { day, shortSha } from "../common/format.js";
import { authorshipOf, type RawUser } from "../common/users.js";
import { addressIn } from "../items/address.js";
import { onItem } from "../items/fields.js";
import { itemUrl, kindOf, type RawItem, stateOfItem } from "../items/item.js";
import { admitLinked } from "../items/linked.js";
import { showLinked } from "./linked-item.js";
import type { LinkedItem, TimelineEvent } from "./types.js";

/** A mention holds the whole item, and an event about a link only its number, title, state and repository. */
type RawLinked = RawItem & { repository?: { full_name: string; private?: boolean } };

interface RawEvent extends Partial<Record<(typeof LINK_KEYS)[number], RawLinked | null>> {
  event?: string;
  id?: number;
  actor?: RawUser | null;
  user?: RawUser | null;
  created_at?: string;
  submitted_at?: string;
  committer?: { date?: string };
  sha?: string;
  commit_id?: string | null;
  commit_url?: string | null;
  state?: string;
  state_reason?: string | null;
  lock_reason?: string | null;
  label?: { name: string };
  milestone?: { title: string };
  issue_type?: { name: string } | null;
  prev_issue_type?: { name: string } | null;
  assignee?: RawUser | null;
  requested_reviewer?: RawUser | null;
  requested_team?: { slug: string } | null;
  rename?: { from: string; to: string };
  source?: { issue?: RawLinked };
}

const LINK_KEYS = ["sub_issue", "parent_issue", "blocked_by", "blocking"] as const;
/** They say only who gets notified, and there is a pair for each mention of a person. */
const NOISE = ["mentioned", "subscribed", "unsubscribed"];

/** GitHub does not promise that a commit has an `event`. */
function shapeOfEvent(raw: unknown): string {
  return isRecord(raw) && "sha" in raw ? "sha" : "event";
}

function toLinked(context: Context, raw: RawLinked): LinkedItem | undefined {
  const repo =
    parseRepo(raw.repository?.full_name ?? "") ?? addressIn(raw.html_url ?? "", context.api.host)?.repo;
  if (!repo) return undefined;
  const { number, title } = raw;
  const kind = kindOf(raw);
  const item = {
    ...{ repo: repo.fullName, number, kind, title, state: stateOfItem(raw) },
    ...authorshipOf(raw.user, raw.author_association),
    url: itemUrl({ ...context, repo }, kind, number),
  };
  return admitLinked(context, item, raw.repository?.private) ? item : undefined;
}

/** A commit of any repository can mention or close an item. */
function mayNameCommit(context: Context, { commit_url: url }: RawEvent): boolean {
  const repo = parseRepo(/\/repos\/([^/]+\/[^/]+)\//.exec(url ?? "")?.[1] ?? "");
  return !repo || sameName(repo.fullName, context.repo.fullName) || context.admit(needs.contents(repo));
}

function detailOf(raw: RawEvent): string | undefined {
  const account = raw.assignee ?? raw.requested_reviewer;
  const type = raw.issue_type ?? raw.prev_issue_type;
  const name = raw.label?.name ?? raw.milestone?.title ?? type?.name ?? raw.requested_team?.slug;
  return account?.login ?? name ?? raw.state_reason ?? raw.lock_reason ?? raw.state;
}

/** Nothing for an event that comes from, or only leads to, something that the policy hides. */
function toEvent(context: Context, raw: RawEvent): TimelineEvent | [] {
  const { event = "committed" } = raw;
  if (NOISE.includes(event)) return [];
  const linked = raw.source?.issue ?? LINK_KEYS.map((key) => raw[key]).find(Boolean);
  const item = linked ? toLinked(context, linked) : undefined;
  const showsCommit = mayNameCommit(context, raw);
  if ((linked && !item) || (event === "referenced" && !showsCommit)) return [];
  const commit = showsCommit && (raw.sha ?? raw.commit_id);
  const detail = detailOf(raw);
  return {
    event,
    actor: (raw.actor ?? raw.user)?.login ?? null,
    createdAt: raw.created_at ?? raw.submitted_at ?? raw.committer?.date ?? null,
    ...(detail && { detail }),
    ...(event === "commented" && { comment: raw.id }),
    ...(commit && { commit }),
    ...(raw.rename && { renamed: { from: raw.rename.from, to: raw.rename.to } }),
    ...(item && { item }),
  };
}

function showDetails({ actor, detail, comment, commit, renamed, item }: TimelineEvent): Line {
  // GitHub does not say who wrote the title that was replaced.
  const titles =
    renamed &&
    line`${writtenBy({ login: null }, renamed.from)} \u2192 ${writtenBy({ login: actor }, renamed.to)}`;
  return joined(
    [detail, comment && line`id ${comment}`, commit && shortSha(commit), titles, item && showLinked(item)],
    " ",
  );
}

export const timeline = defineList({
  description: "List what happened to an issue or pull request, and what mentions it.",
  details:
    "Oldest first. A comment is given by its id, without its text. Mentions and links that the policy hides are left out.",
  brief: "PRs too",
  input: () => z.strictObject({ ...onItem(), ...paged() }),
  tokenScopes: "Issues: read; for a pull request, Pull requests: read",
  permissions: { "gh.read item": ({ number }) => number },
  noun: "events",
  // Many events are left out, and a larger page is cheaper than a second request.
  pageSize: () => 100,
  chunks: ({ number }, context, paging) =>
    restChunks(
      context.api,
      route`/repos/${context.repo}/issues/${number}/timeline`,
      { ...paging, shape: [shapeOfEvent] },
      (page: RawEvent[]) => page.flatMap((raw) => toEvent(context, raw)),
    ),
  show: {
    columns: ["date", "who", "event", "details"],
    cells: (one: TimelineEvent) => [
      day(one.createdAt),
      one.actor && mention(one.actor),
      one.event,
      showDetails(one),
    ],
  },
});
