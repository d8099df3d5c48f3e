import * as z from "zod";
import { GitHubError } from "../../core/errors.js";
import { isOwner } from "../../core/names.js";
import { route } from "../../core/route.js";
import type { Chunk } from "../../core/sequence.js";
import { DAY_MS } from "../../core/store.js";
import { isoSeconds } from "../../core/values.js";
import { defineRead } from "../../define/define.js";
import { optional, paged, timestamp } from "../../define/fields.js";
import { ofKind } from "../../define/kinds.js";
import { itemView, type Table, table } from "../../define/list.js";
import type { Context } from "../../define/operation.js";
import { needs } from "../../permissions/needs.js";
import { identifier, joined, type Line, line, writtenBy } from "../../render/line.js";
import { admitsFrom, spanView, takeSpan } from "../common/across-repos.js";
import { authorOf, byline } from "../common/authors.js";
import { day } from "../common/format.js";
import { queryRepository } from "../common/graphql.js";
import { checkNarrowing, narrowedTo, narrowing } from "../common/narrowing.js";
import { authorshipOf, ME } from "../common/users.js";
import type { ScopedPage } from "../types.js";
import { type HitNode, type InboxRound, planSearches, searchRound } from "./inbox-search.js";
import { findMentioner, hasAnswered } from "./mentions.js";
import { readStandings, type Standing } from "./own-pulls.js";
import type { InboxItem, InboxReason } from "./types.js";

interface Asked {
  repo?: string;
  owner?: string;
  user?: string;
  since?: string;
}

const MENTIONS_KEPT_DAYS = 7;
const MOST_CHECKS_NAMED = 3;

const MOST_PRESSING_FIRST: readonly InboxReason[] = [
  "failing",
  "conflict",
  "changes-requested",
  "ready",
  "behind",
  "review-requested",
  "mentioned",
  "unknown",
  "assigned",
];

const REFUSED_HITS =
  "GitHub refused the token some items. Authorize it for each organization's single sign-on, and let it read issues and pull requests.";
const UNKNOWN_PULLS =
  "unknown: GitHub is still working out whether it can merge, or the token cannot read its checks.";

const kindOf = (node: HitNode): InboxItem["kind"] => (node.__typename === "PullRequest" ? "pr" : "issue");

function isShown(context: Context, node: HitNode): boolean {
  const { nameWithOwner: fullName, isPrivate } = node.repository;
  return admitsFrom(context, {
    fullName,
    isPrivate,
    need: (scope) => needs[kindOf(node)]("read", scope, node.number),
  });
}

function toItem(node: HitNode): InboxItem {
  const { number, title, updatedAt, url } = node;
  return {
    repo: node.repository.nameWithOwner,
    number,
    kind: kindOf(node),
    reasons: [],
    title,
    draft: node.isDraft ?? false,
    ...authorshipOf(node.author, node.authorAssociation),
    updatedAt,
    url,
  };
}

/** Each item once, with all its reasons. */
function gather(hits: InboxRound["hits"], standings: Map<string, Standing>, user: string): InboxItem[] {
  const items = new Map<string, InboxItem>();
  for (const { tie, node } of hits) {
    const item = items.get(node.id) ?? toItem(node);
    if (tie === "author") Object.assign(item, standings.get(node.id));
    else if (tie !== "mentions") item.reasons.push(tie === "assignee" ? "assigned" : tie);
    else if (!hasAnswered(node, user)) {
      const mentionedBy = findMentioner(node, user);
      item.reasons.push("mentioned");
      if (mentionedBy) item.mentionedBy = mentionedBy;
    }
    items.set(node.id, item);
  }
  const rank = ({ reasons }: InboxItem): number =>
    MOST_PRESSING_FIRST.findIndex((reason) => reasons.includes(reason));
  return [...items.values()]
    .filter(({ reasons }) => reasons.length > 0)
    .sort((one, other) => rank(one) - rank(other) || other.updatedAt.localeCompare(one.updatedAt));
}

/** GraphQL's search finds nothing for a name that is mistyped or has changed, which would pass for an empty inbox. */
async function confirmNames(context: Context, { repo, owner, user }: Asked): Promise<void> {
  const logins = [owner, user].filter((login) => login !== undefined && login !== ME) as string[];
  await Promise.all([
    repo && queryRepository(context, { fields: "" }),
    ...logins.map((login) => context.api.get(route`/users/${login}`, { shape: "login" })),
  ]);
}

async function* chunks(asked: Asked, context: Context, start?: string): AsyncGenerator<Chunk<InboxItem>> {
  const { since } = asked;
  const user = asked.user?.replace(/^@(?!me$)/, "") ?? ME;
  const recently = day(isoSeconds(context.api.now() - MENTIONS_KEPT_DAYS * DAY_MS));
  const searches = await planSearches(context, user, since ? isoSeconds(Date.parse(since)) : recently);
  let from = start;
  do {
    const { viewer, hits, ownPulls, hasRefusals, next } = await searchRound(context, searches, from);
    if (user === ME && viewer.endsWith("[bot]")) {
      throw new GitHubError(
        "unsupported",
        "An App's or Actions' token belongs to no person, so it has no inbox. Give a login as user, or use a person's token.",
      );
    }
    if (hits.length === 0 && !from) await confirmNames(context, { ...asked, user });
    const shown = hits.filter(({ node }) => isShown(context, node));
    const own = shown.filter(({ tie }) => tie === "author").map(({ node }) => node);
    const items = gather(shown, await readStandings(context, own, ownPulls), user === ME ? viewer : user);
    const isUnsure = items.some(({ reasons }) => reasons.includes("unknown"));
    const gaps = [hasRefusals && REFUSED_HITS, isUnsure && UNKNOWN_PULLS].filter(Boolean);
    yield { items, next, incomplete: gaps.join("\n") || undefined };
    from = next;
  } while (from);
}

const ROWS: Table<InboxItem> = {
  columns: ["why", "item", "title", "updated"],
  cells(item) {
    const { reasons, failedChecks = [], mentionedBy, url } = item;
    const more = failedChecks.length - MOST_CHECKS_NAMED;
    const failed = joined([...failedChecks.slice(0, MOST_CHECKS_NAMED), more > 0 && `${more} more`], ", ");
    const kind = item.kind === "pr" && (item.draft ? " draft PR" : " PR");
    const detailed: Partial<Record<InboxReason, Line>> = {
      failing: failedChecks.length > 0 ? line`failing (${failed})` : undefined,
      mentioned: mentionedBy && line`mentioned by ${byline({ ...mentionedBy, url })}`,
    };
    return [
      joined(
        reasons.map((reason) => detailed[reason] ?? reason),
        ", ",
      ),
      line`${identifier(item.repo)}#${item.number}${kind}`,
      writtenBy(authorOf(item), item.title),
      day(item.updatedAt),
    ];
  },
};

export const inbox = defineRead({
  description:
    "What needs my attention: review requests, mentions, assignments, and my failing, conflicting or ready pull requests.",
  brief: "what needs my attention",
  details:
    "It covers open items in every repository that the policy allows, whatever `defaultRepo` is, the most pressing first. Your own pull requests that only wait for checks or reviewers are left out, and so is a mention where you wrote the last comment.",
  input: () =>
    z.strictObject({
      ...narrowing(),
      user: optional(
        ofKind("text", z.string()).refine(
          (name) => name === ME || isOwner(name.replace(/^@/, "")),
          "must be a login",
        ),
        "Whose inbox, as far as the token can see it. Default: this account's. An App's token must name a person.",
      ),
      since: optional(timestamp(), "Mentions count in items updated since then. Default: 7 days ago."),
      ...paged(),
    }),
  check: checkNarrowing,
  tokenScopes: "Issues: read; Pull requests: read; Checks: read",
  spansRepos: (input) => [narrowedTo(input)],
  filters: true,
  permissions: { "gh.read issue": "*", "gh.read pr": "*" },

  read: (input, context): Promise<ScopedPage<InboxItem>> =>
    takeSpan(context, {
      asked: [needs.issue, needs.pr].map((need) => need("read", narrowedTo(input), "*")),
      limit: input.limit,
      chunks: (from) => chunks(input, context, from),
      view: (item) => itemView(ROWS, item),
    }),
  render: (page) => spanView(page, "items to attend to", [table(ROWS, page.items)]),
});
