import * as z from "zod";
import { type GitHubError, hasCode, invalidInput, phrasedError, quoted } from "../../core/errors.js";
import { sameName, shortBranch } from "../../core/names.js";
import { route } from "../../core/route.js";
import { defineWrite } from "../../define/define.js";
import { body, branch, documented, inRepo, optional, title } from "../../define/fields.js";
import { creationOf, sendOrFind } from "../../define/lost-answer.js";
import type { Context, Draft, SendContext } from "../../define/operation.js";
import { line } from "../../render/line.js";
import { notice } from "../../render/sections.js";
import { changes, commitMessage, readsFiles } from "../commits/changes.js";
import { checkChanges } from "../commits/clashes.js";
import { committedFiles } from "../commits/tally.js";
import { shortSha } from "../common/format.js";
import { onceBranchIsSeen } from "../common/new-branch.js";
import { saysItExists } from "../common/refs.js";
import { seenHead } from "../common/seen-head.js";
import { sameText } from "../common/text.js";
import { droppedNotice, reviewersOf } from "../items/effects.js";
import { mayShow, type RawPullItem } from "../items/item.js";
import { seenItem } from "../items/seen.js";
import { addingReviewers, checkTeams, runSteps } from "../items/steps.js";
import {
  checkStrayMessage,
  type FirstCommit,
  planFirstCommit,
  sendFirstCommit,
  withFirstCommit,
} from "./create-commit.js";
import { readEnds } from "./create-ends.js";
import { newHead, qualifiedHead, reviewers, splitFork, splitHead } from "./fields.js";
import type { CreatedPull } from "./types.js";

interface Payload extends FirstCommit {
  pull: { title: string; head: string; head_repo?: string; base: string; body?: string; draft: boolean };
  /** Known for a branch of this repository. It makes an approval lapse on a push. */
  headSha?: string;
  reviewers: string[];
}

/** What GitHub says while it has not yet seen a branch, or the commit on it. */
const MISSES_HEAD = /\bhead\b.*\binvalid\b|No commits between/i;

function alreadyOpen(head: string, number?: number): GitHubError {
  return phrasedError(
    "conflict",
    (names) =>
      `A pull request from ${quoted(head, 300)} into that base is already open${number ? `: #${number}` : ""}. Push to its branch, or edit it with ${names.operation("pulls.update")}.`,
  );
}

async function checkBranches(
  context: Context,
  given: { head: string; base?: string },
): Promise<{ head: string; fork?: string; base: string; headSha?: string }> {
  const { repo } = context;
  const named = splitFork(given.head);
  const fork = sameName(named.fork ?? "", repo.fullName) ? undefined : named.fork;
  const { owner = repo.owner, branch } = splitHead(qualifiedHead(named.head, repo));
  const isOurs = !fork && sameName(owner, repo.owner);
  const wanted = given.base && shortBranch(given.base);
  const found = await onceBranchIsSeen(
    context,
    branch,
    () => readEnds(context, { owner, branch, base: wanted }),
    ({ result }) => isOurs && result !== undefined && !result.headSha,
  );
  const { base } = found;
  const problems = [
    !base && `base: ${repo.fullName} has no ${wanted ? `branch ${quoted(wanted, 255)}` : "commits yet"}`,
    isOurs &&
      !found.headSha &&
      `head: ${repo.fullName} has no branch ${quoted(branch, 255)}; push it first, or name its fork as "owner/name:branch"`,
    isOurs && branch === base && "head: is the same branch as base",
  ].filter((problem) => problem !== false);
  if (!base || problems.length > 0) throw invalidInput(...problems);

  const head = isOurs ? branch : `${owner}:${branch}`;
  // Open pull requests name only their head's owner, who may have several forks. So GitHub is left to refuse a fork's twin.
  const twin = fork ? undefined : found.open.find((pull) => pull.base === base);
  if (twin) throw alreadyOpen(head, mayShow(context, "pr", twin.number) ? twin.number : undefined);
  return { head, fork, base, headSha: isOurs ? found.headSha : undefined };
}

function open(context: SendContext, pull: Payload["pull"]): Promise<RawPullItem> {
  const path = route`/repos/${context.repo}/pulls`;
  const post = (more?: object): Promise<RawPullItem> =>
    context.api.write<RawPullItem>("POST", path, { ...pull, ...more }, { shape: "number" });
  return sendOrFind(
    context,
    () =>
      post().catch((error: unknown) => {
        // By default maintainers get to push to the fork, which only someone who can push there may grant.
        if (!hasCode(error, "unprocessable") || !/fork.collab/i.test(error.message)) throw error;
        return post({ maintainer_can_modify: false });
      }),
    async ({ pick }) => {
      const query = { state: "all", head: qualifiedHead(pull.head, context.repo), base: pull.base };
      const newest = await context.api.get<RawPullItem[]>(path, { query, shape: ["number"] });
      return pick(
        newest.filter((raw) => sameText(raw.title, pull.title)),
        creationOf,
      );
    },
  ).catch((error: unknown) => {
    throw saysItExists(error) ? alreadyOpen(pull.head) : error;
  });
}

export const create = defineWrite({
  description: "Open a pull request. Commits any changes to head, a new branch.",
  brief: "commits changes to head, a new branch",
  details:
    "Without `changes`, `head` must be pushed already. With them, one approval covers the branch, the commit and the pull request. Reviewers are asked last. If a step fails, the error says what has landed.",
  input: () =>
    z.strictObject({
      ...inRepo(),
      title: documented(title(), "The title."),
      head: documented(
        newHead(),
        "The branch with the changes, as `owner:branch` for a fork, or `owner/name:branch` for one in the same organisation.",
      ),
      base: optional(branch(), "The branch to merge into. Default: the default branch."),
      body: optional(body(), "The description, in Markdown."),
      draft: optional(z.boolean(), "Opens it as a draft."),
      reviewers: optional(reviewers(), "Logins, and teams as `org/team`.", "or org/team"),
      changes: optional(
        changes(),
        "Makes the branch `head` from `base`, with one commit of these, as `commits.create` takes them.",
      ),
      message: optional(commitMessage(), "That commit's message. Default: the title."),
    }),
  presets: ["author"],
  tokenScopes:
    "Pull requests: write, Contents: read (write with `changes`); for a team as reviewer, also the organization's Members: read",
  check: (input, invalid) => [...checkChanges(input.changes ?? []), ...checkStrayMessage(input, invalid)],
  permissions: {
    "gh.create pr": "*",
    "git.read contents": { when: ({ changes }) => changes && readsFiles(changes), on: "*" },
    "git.create branch": {
      when: ({ changes }) => changes,
      on: ({ head }) => shortBranch(splitHead(head).branch),
    },
  },

  async plan({ title, body, draft = false, reviewers = [], changes, message = title, ...ends }, context) {
    checkTeams("reviewers", context.repo, reviewers);
    const first = changes && (await planFirstCommit(context, { ...ends, changes, message }));
    const { head, fork, base, headSha } = first
      ? { ...first, fork: undefined, headSha: undefined }
      : await checkBranches(context, ends);
    const payload: Payload = {
      pull: { title, head, head_repo: fork, base, body, draft },
      headSha,
      reviewers,
    };
    const opening: Draft<Payload> = {
      summary: `Open a ${draft ? "draft " : ""}pull request in ${context.repo.fullName}, from ${fork ? `${fork}:${splitHead(head).branch}` : head} into ${base}`,
      preview: [
        { label: "Title", value: title },
        { label: "Description", text: body },
        { label: "Reviewers", value: reviewers },
      ],
      payload,
    };
    return first ? withFirstCommit(opening, first.draft, [title, body ?? "", ...reviewers]) : opening;
  },

  async send({ pull, reviewers, ...first }, context): Promise<CreatedPull> {
    const commit = await sendFirstCommit(context, first);
    const raw = await onceBranchIsSeen(
      context,
      pull.head,
      () => open(context, pull),
      ({ error }) => hasCode(error, "unprocessable") && MISSES_HEAD.test(error.message),
    );
    const { number, html_url: url } = raw;
    context.landed(`opened #${number} (${url})`);
    context.seen.show(...seenItem(raw), seenHead(number, raw.head.sha));
    const subject = { context, kind: "pr", number } as const;
    const { known, dropped } = await runSteps(subject, [addingReviewers(subject, reviewers)]);
    return {
      number,
      url,
      base: raw.base.ref,
      headSha: raw.head.sha,
      draft: raw.draft ?? false,
      reviewers: known.reviewers ?? reviewersOf(raw, context.repo),
      dropped,
      ...(commit && { commit }),
    };
  },
  render: ({ number, url, draft, headSha, dropped, commit }) => [
    line`Opened ${draft ? "draft " : ""}#${number} at ${shortSha(headSha)}${commit && line` with ${committedFiles(commit)}`}: ${url}`,
    ...(commit?.notes ?? []).map(notice),
    droppedNotice(dropped),
  ],
});
