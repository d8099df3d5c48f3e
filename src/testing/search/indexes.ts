import { posix } from "node:path";
import { type Commit, isBinary } from "../git/objects.js";
import { refuse, wants } from "../http/context.js";
import { encodePath, listedRepoShape, minimalRepoShape, pushedAt, webUrl } from "../shapes/accounts.js";
import { commitShape } from "../shapes/git.js";
import { issueShape } from "../shapes/issues.js";
import type { Issue } from "../state/issue.js";
import { Pull } from "../state/pull.js";
import type { Repo } from "../state/repo.js";
import { outcomes } from "../state/rollup.js";
import { sameName } from "../state/world.js";
import type { Index } from "./engine.js";
import { inRange, isScope, type Query, refuseQuery } from "./query.js";

const MAX_INDEXED_BYTES = 384 * 1024;
const FRAGMENT_MARGIN = 60;

const hasWords = ({ terms }: Query) => terms.some(({ qualifier }) => !qualifier);

function issueIs(item: Issue, value: string): boolean {
  const pull = item instanceof Pull ? item : undefined;
  const traits = [item.state, item.repo.private ? "private" : "public", item.locked ? "locked" : "unlocked"];
  if (pull) traits.push("pr", "pull-request", pull.merged ? "merged" : "unmerged", pull.draft ? "draft" : "");
  return [...traits, pull ? "" : "issue"].includes(value.toLowerCase());
}

/** Of the checks and statuses on its head, taken together. */
function statusOf({ repo, headSha }: Pull): string {
  const all = [...outcomes(repo, headSha).values()];
  if (all.includes("failure")) return "failure";
  return all.length === 0 || all.includes("pending") ? "pending" : "success";
}

const ofPull = (test: (pull: Pull, value: string) => boolean) => (item: Issue, value: string) =>
  item instanceof Pull && test(item, value);

export const issues: Index<Issue> = {
  hits: (repo) => [...repo.items.values()].reverse(),
  text: ({ title, body, comments }) => ({
    title,
    body,
    comments: comments.map((each) => each.body).join("\n"),
  }),
  qualifiers: {
    is: issueIs,
    type: issueIs,
    state: issueIs,
    label: (item, value) => value.split(",").some(item.hasLabel),
    author: (item, value) => sameName(item.author, value.replace(/^app\/(.*)/, "$1[bot]")),
    assignee: (item, value) => item.assignees.some((login) => sameName(login, value)),
    commenter: (item, value) => item.comments.some(({ author }) => sameName(author, value)),
    mentions: (item, value) =>
      [item, ...item.comments].some(({ body }) =>
        body?.match(/(?<!\w)@[\w-]+/g)?.some((mention) => sameName(mention, `@${value}`)),
      ),
    archived: (item, value) => String(item.repo.archived) === value,
    milestone: (item, value) => sameName(item.milestone?.title, value),
    no: (item, value) =>
      !{ label: item.labels[0], assignee: item.assignees[0], milestone: item.milestone }[value],
    comments: (item, value) => inRange(item.comments.length, value),
    created: (item, value) => inRange(item.createdAt, value),
    updated: (item, value) => inRange(item.updatedAt, value),
    closed: (item, value) => item.closedAt !== null && inRange(item.closedAt, value),
    draft: ofPull((pull, value) => String(pull.draft) === value),
    status: ofPull((pull, value) => statusOf(pull) === value),
    base: ofPull((pull, value) => pull.base === value),
    head: ofPull((pull, value) => pull.head.startsWith(value)),
    "review-requested": ofPull((pull, value) => pull.reviewers.some((login) => sameName(login, value))),
  },
  sorts: {
    created: (item) => item.createdAt,
    updated: (item) => item.updatedAt,
    comments: (item) => item.comments.length,
    reactions: (item) => item.reactions?.length ?? 0,
  },
  check({ terms }) {
    const kind = terms.some(({ qualifier, value }) =>
      /^(is|type):(issue|pr|pull-request)$/i.test(`${qualifier}:${value}`),
    );
    if (!kind) refuse(422, "Query must include 'is:issue' or 'is:pull-request'");
  },
  extra: { search_type: "lexical" },
  shape: (context, item) => issueShape(context, item),
};

interface CodeHit {
  repo: Repo;
  path: string;
  sha: string;
}

/** At most two fragments, however often the words occur. */
function textMatches(text: string, patterns: RegExp[], url: string) {
  const found = patterns.flatMap((pattern) => [...text.matchAll(pattern)]).sort((a, b) => a.index - b.index);
  const fragments = [];
  let end = 0;
  for (const match of found) {
    if (match.index < end || fragments.length === 2) continue;
    const start = Math.max(end, match.index - FRAGMENT_MARGIN);
    end = match.index + match[0].length + FRAGMENT_MARGIN;
    const matches = found
      .filter((each) => each.index >= start && each.index + each[0].length <= end)
      .map((each) => ({ text: each[0], indices: [each.index - start, each.index - start + each[0].length] }));
    const fragment = text.slice(start, end).toWellFormed();
    fragments.push({ object_url: url, object_type: "FileContent", property: "content", fragment, matches });
  }
  return fragments;
}

const EXTENSIONS: Record<string, string> = {
  typescript: "ts",
  javascript: "js",
  python: "py",
  markdown: "md",
  rust: "rs",
};
const hasExtension = ({ path }: CodeHit, extension: string) => path.endsWith(`.${extension}`);

export const code: Index<CodeHit> = {
  hits(repo) {
    const { git } = repo;
    const head = repo.parent ? undefined : repo.branch(repo.defaultBranch);
    return (head ? git.walk(git.commit(head).tree) : [])
      .filter(
        ([, { mode, sha }]) =>
          mode.startsWith("100") && git.blob(sha).length < MAX_INDEXED_BYTES && !isBinary(git.blob(sha)),
      )
      .map(([path, { sha }]) => ({ repo, path, sha }));
  },
  text: ({ repo, sha, path }) => ({ file: repo.git.blob(sha).toString(), path }),
  defaultFields: ["file"],
  qualifiers: {
    path: ({ path }, value) =>
      value === "/" ? !path.includes("/") : path.startsWith(value.replace(/^\//, "")),
    filename: ({ path }, value) => posix.basename(path).includes(value),
    extension: hasExtension,
    language: (hit, value) => hasExtension(hit, EXTENSIONS[value.toLowerCase()] ?? value.toLowerCase()),
  },
  check(query) {
    if (!hasWords(query) && !query.terms.some(({ qualifier }) => qualifier === "filename")) {
      refuseQuery("Must include at least one search term.");
    }
  },
  shape(context, { repo, path, sha }, patterns) {
    const base = `${context.site.api}/repositories/${repo.id}`;
    const url = `${base}/contents/${encodePath(path)}?ref=${repo.sha()}`;
    return {
      name: posix.basename(path),
      path,
      sha,
      url,
      git_url: `${base}/git/blobs/${sha}`,
      html_url: `${webUrl(context, repo)}/blob/${repo.sha()}/${encodePath(path)}`,
      repository: minimalRepoShape(context, repo),
      text_matches: wants(context, "text-match")
        ? textMatches(repo.git.blob(sha).toString(), patterns, url)
        : undefined,
    };
  },
};

export const commits: Index<Commit & { repo: Repo }> = {
  hits: (repo) => (repo.empty || repo.parent ? [] : repo.log().map((commit) => ({ ...commit, repo }))),
  text: ({ message }) => ({ message }),
  qualifiers: {
    author: ({ author }, value) => sameName(author.login, value),
    committer: ({ committer }, value) => sameName(committer.login, value),
    "author-date": ({ author }, value) => inRange(author.date, value),
    "committer-date": ({ committer }, value) => inRange(committer.date, value),
    hash: ({ sha }, value) => sha.startsWith(value),
    merge: ({ parents }, value) => String(parents.length > 1) === value,
  },
  sorts: { "author-date": ({ author }) => author.date, "committer-date": ({ committer }) => committer.date },
  check({ terms }) {
    if (terms.every(isScope)) {
      refuseQuery(
        "Search text is required when searching commits. Searches that use qualifiers only are not allowed.",
      );
    }
  },
  shape: (context, hit) => ({
    ...commitShape(context, hit.repo, hit),
    repository: minimalRepoShape(context, hit.repo),
  }),
};

export const repositories: Index<Repo> = {
  hits: (repo) => (repo.parent ? [] : [repo]),
  text: ({ name, description, topics }) => ({ name, description, topics: topics.join(" ") }),
  qualifiers: {
    language: (repo, value) => sameName(repo.language, value),
    topic: (repo, value) => repo.topics.includes(value),
    stars: (repo, value) => inRange(repo.stars, value),
    archived: (repo, value) => String(repo.archived) === value,
    is: (repo, value) => value === (repo.private ? "private" : "public"),
  },
  sorts: { stars: (repo) => repo.stars, updated: pushedAt },
  shape: (context, repo) => listedRepoShape(context, repo),
};
