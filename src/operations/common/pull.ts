import { GitHubError, hasCode } from "../../core/errors.js";
import type { Repo } from "../../core/names.js";
import { route } from "../../core/route.js";
import type { Source } from "../../define/operation.js";
import { shortSha } from "./format.js";
import { queryRepository, type RepositoryQuery } from "./graphql.js";
import type { RawUser } from "./users.js";

interface RawPullEnd {
  ref: string;
  sha: string;
  /** Null once a fork is deleted. */
  repo: { full_name: string; private: boolean; default_branch: string } | null;
}

/** What we use of REST's pull request. */
export interface RawPull {
  number: number;
  node_id: string;
  html_url: string;
  title: string;
  body: string | null;
  state: "open" | "closed";
  draft?: boolean;
  user: RawUser | null;
  head: RawPullEnd;
  base: RawPullEnd;
  created_at: string;
  updated_at: string;
  merged_at: string | null;
  auto_merge?: { merge_method: string } | null;
  additions: number;
  deletions: number;
  changed_files: number;
  review_comments: number;
}

function noSuchPull(repo: Repo, number: number, status?: number): GitHubError {
  const message = `${repo.fullName} has no pull request #${number} that the token can see. The number may be an issue's.`;
  return new GitHubError("not_found", message, { status });
}

export async function readPull<Pull = RawPull>({ api, repo }: Source, number: number): Promise<Pull> {
  try {
    return await api.get<Pull>(route`/repos/${repo}/pulls/${number}`, { shape: "number" });
  } catch (error) {
    throw hasCode(error, "not_found") ? noSuchPull(repo, number, error.status) : error;
  }
}

/** Queries one pull request. `fields` are selected on it. */
export async function queryPull<Data>(
  context: Source,
  number: number,
  { fields, variables, tolerate, ...options }: RepositoryQuery,
): Promise<Data> {
  const { pullRequest } = await queryRepository<{ pullRequest: Data | null }>(context, {
    ...options,
    fields: `pullRequest(number:$number){${fields}}`,
    variables: { ...variables, number: ["Int!", number] },
    tolerate: (error) =>
      (error.type === "NOT_FOUND" && error.path?.length === 2) || tolerate?.(error) === true,
  });
  if (pullRequest) return pullRequest;
  throw noSuchPull(context.repo, number);
}

/** A `tolerate` for {@link queryPull} that collects the fields of which the token was refused some part. */
export function refusedFieldsInto(refused: Set<unknown>): RepositoryQuery["tolerate"] {
  return ({ type, path = [] }) => type === "FORBIDDEN" && path.length > 2 && Boolean(refused.add(path[2]));
}

export function pushedWhileRead(): GitHubError {
  return new GitHubError("stale", "The pull request was pushed to while it was being read. Read it again.");
}

/** Fails unless `head` is the commit that the caller read. `expected` may be a short SHA. */
export function checkHead(head: string, expected: string | undefined): void {
  if (expected !== undefined && !head.startsWith(expected.toLowerCase())) {
    throw new GitHubError(
      "stale",
      `The head is now ${shortSha(head)}, not ${expected}, so nothing was sent. Read what changed before you try again.`,
    );
  }
}
