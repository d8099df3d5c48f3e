import type { Context, Routes } from "../http/context.js";
import { paged } from "../http/paging.js";
import { apiUrl, repoShape, userShape } from "../shapes/accounts.js";
import { gitCommitShape } from "../shapes/git.js";
import { commentShape, issueShape } from "../shapes/issues.js";
import { reviewShape } from "../shapes/pulls.js";
import type { Issue, IssueEvent } from "../state/issue.js";
import { allItems, mentionsIn } from "../state/links.js";
import { Pull } from "../state/pull.js";
import { canSee } from "../state/world.js";
import { itemOf } from "./items.js";

/** When it happened, and its JSON, which is made only if it is on the page. */
type Entry = [time: string, shape: () => object];

/** All that an event about a link tells of the other issue. */
function referenceShape(context: Context, { repo, number, title, state, stateReason }: Issue) {
  if (!canSee(context.credential, repo)) return null;
  const repository = repoShape(context, repo);
  return { number, title, state, state_reason: stateReason, repository, issue_type: null };
}

/** One for each commit whose message mentions the item, in any repository that the token sees. */
function referencesTo(context: Context, item: Issue): IssueEvent[] {
  return context.world.repos
    .filter((repo) => canSee(context.credential, repo) && !repo.parent && repo.branch(repo.defaultBranch))
    .flatMap((repo) =>
      repo
        .log()
        .filter(({ message }) => mentionsIn({ repo }, message, item).length > 0)
        .map(({ sha, committer }) => ({
          event: "referenced",
          actor: committer.login ?? "ghost",
          createdAt: committer.date,
          fields: { commit_id: sha, commit_url: `${apiUrl(context, repo)}/commits/${sha}` },
        })),
    );
}

function eventsOf(context: Context, item: Issue): Entry[] {
  return [...item.events, ...referencesTo(context, item)].map(
    ({ event, actor, createdAt, fields = {}, link }, index) => {
      const id = item.id * 1000 + index;
      const shape = () => ({
        id,
        node_id: `E_${id}`,
        url: `${apiUrl(context, item.repo)}/issues/events/${id}`,
        event,
        actor: userShape(context, actor),
        created_at: createdAt,
        commit_id: null,
        commit_url: null,
        performed_via_github_app: null,
        ...fields,
        ...(link && { [link.field]: referenceShape(context, link.issue) }),
        ...("assignee" in fields && { assignee: userShape(context, String(fields.assignee)) }),
      });
      return [createdAt, shape];
    },
  );
}

/** One for each item that mentions this one, from any repository that the token sees. */
function mentionsOf(context: Context, item: Issue): Entry[] {
  return allItems(context.world).flatMap((source): Entry[] => {
    if (source === item || !canSee(context.credential, source.repo)) return [];
    const first = [source, ...source.comments].find(({ body }) => mentionsIn(source, body, item).length > 0);
    if (!first) return [];
    const shape = () => ({
      event: "cross-referenced",
      actor: userShape(context, first.author),
      created_at: first.createdAt,
      updated_at: first.createdAt,
      source: {
        type: "issue",
        issue: { ...issueShape(context, source), repository: repoShape(context, source.repo) },
      },
    });
    return [[first.createdAt, shape]];
  });
}

function commitsAndReviewsOf(context: Context, pull: Pull): Entry[] {
  const commits = pull.commits.map(
    (commit): Entry => [
      commit.committer.date,
      () => ({ ...gitCommitShape(context, pull.repo, commit), event: "committed" }),
    ],
  );
  const reviews = pull.reviews
    .filter(({ state }) => state !== "PENDING")
    .map(
      (review): Entry => [
        review.createdAt,
        () => ({ ...reviewShape(context, review), state: review.state.toLowerCase(), event: "reviewed" }),
      ],
    );
  return [...commits, ...reviews];
}

export const timelineRoutes: Routes = {
  "GET ~/issues/{issue_number}/timeline": (context) => {
    const item = itemOf(context);
    const comments = item.comments.map(
      (comment): Entry => [
        comment.createdAt,
        () => {
          const user = userShape(context, comment.author);
          return { ...commentShape(context, item, comment), event: "commented", user, actor: user };
        },
      ],
    );
    const entries = [
      ...(item instanceof Pull ? commitsAndReviewsOf(context, item) : []),
      ...comments,
      ...mentionsOf(context, item),
      ...eventsOf(context, item),
    ];
    return paged(
      context,
      entries.sort(([one], [other]) => Date.parse(one) - Date.parse(other)),
      ([, shape]) => shape(),
    );
  },
};
