// Written by `npm run generate` from the operation registry. Edit the operations instead.
import type { Page } from "../core/sequence.js";
import type { AccountStatus } from "../operations/account/types.js";
import type { CommitDetails, CommitSummary, Comparison } from "../operations/commits/types.js";
import type { Blame, FileContents, FileTree } from "../operations/files/types.js";
import type { PullDiff } from "../operations/pulls/diff-types.js";
import type { PullRequest } from "../operations/pulls/get-types.js";
import type { Review, ReviewThread, SubmittedReview, ThreadReply, ThreadState } from "../operations/reviews/types.js";
import type { CallOptions, Plan } from "./types.js";

export type * from "../operations/account/types.js";
export type * from "../operations/ci/check-types.js";
export type * from "../operations/commits/types.js";
export type * from "../operations/files/types.js";
export type * from "../operations/pulls/diff-types.js";
export type * from "../operations/pulls/get-types.js";
export type * from "../operations/reviews/types.js";
export type * from "../operations/types.js";

/** The operations, by module. */
export interface Modules {
  /** Operations on issues. */
  readonly issues: IssuesModule;
  /** Operations on pulls. */
  readonly pulls: PullsModule;
  /** Operations on reviews. */
  readonly reviews: ReviewsModule;
  /** Operations on repos. */
  readonly repos: ReposModule;
  /** Operations on files. */
  readonly files: FilesModule;
  /** Operations on commits. */
  readonly commits: CommitsModule;
  /** Operations on branches. */
  readonly branches: BranchesModule;
  /** Operations on releases. */
  readonly releases: ReleasesModule;
  /** Operations on search. */
  readonly search: SearchModule;
  /** Operations on ci. */
  readonly ci: CiModule;
  /** Operations on account. */
  readonly account: AccountModule;
}

/** The dry runs, by module. */
export interface PlanModules {
  /** Dry runs on reviews. */
  readonly reviews: ReviewsPlans;
}

/** `github.issues` */
export type IssuesModule = Record<string, never>;

/** `github.pulls` */
export interface PullsModule {
  /** A pull request's diff. Lines read `41+added`, `40-removed` (old file's number), `42 context`. Well-known lock files show as stats only, unless `paths` names them. */
  diff(input: PullsDiffInput, options?: CallOptions): Promise<PullDiff>;
  /** Read a pull request: description, head SHA, mergeability and sections. An ordinary pull request takes one request. A huge one continues through `next`. */
  get(input: PullsGetInput, options?: CallOptions): Promise<PullRequest>;
}

/** `github.reviews` */
export interface ReviewsModule {
  /** List a pull request's reviews, oldest first. */
  list(input: ReviewsListInput, options?: CallOptions): Promise<Page<Review>>;
  /** Reply in a review thread. */
  reply(input: ReviewsReplyInput, options?: CallOptions): Promise<ThreadReply>;
  /** Resolve a review thread, or reopen it. */
  resolve(input: ReviewsResolveInput, options?: CallOptions): Promise<ThreadState>;
  /** Post one review with inline comments on lines of the diff. Every comment is checked against the diff before anyone is asked, and the review is pinned to that head. */
  submit(input: ReviewsSubmitInput, options?: CallOptions): Promise<SubmittedReview>;
  /** List a pull request's review threads. */
  threads(input: ReviewsThreadsInput, options?: CallOptions): Promise<Page<ReviewThread>>;
}

/** `github.repos` */
export type ReposModule = Record<string, never>;

/** `github.files` */
export interface FilesModule {
  /** The commit that last changed each line of a file. */
  blame(input: FilesBlameInput, options?: CallOptions): Promise<Blame>;
  /** Read files as numbered lines, or list directories. A path that is missing or too large is marked so beside the others. The call fails only if every path is missing, or its one file is too large. */
  read(input?: FilesReadInput, options?: CallOptions): Promise<FileContents>;
  /** List all files under a folder, recursively. A tree that GitHub truncates is read subtree by subtree. */
  tree(input?: FilesTreeInput, options?: CallOptions): Promise<FileTree>;
}

/** `github.commits` */
export interface CommitsModule {
  /** The commits and diff that head adds to base. GitHub gives at most 250 commits and 300 files, and `incomplete` says when it held some back. */
  compare(input: CommitsCompareInput, options?: CallOptions): Promise<Comparison>;
  /** A commit's message and diff. Well-known lock files show as stats only, unless `paths` names them. */
  get(input: CommitsGetInput, options?: CallOptions): Promise<CommitDetails>;
  /** List commits, newest first. */
  list(input?: CommitsListInput, options?: CallOptions): Promise<Page<CommitSummary>>;
}

/** `github.branches` */
export type BranchesModule = Record<string, never>;

/** `github.releases` */
export type ReleasesModule = Record<string, never>;

/** `github.search` */
export type SearchModule = Record<string, never>;

/** `github.ci` */
export type CiModule = Record<string, never>;

/** `github.account` */
export interface AccountModule {
  /** Who is signed in, and the API quota left. */
  status(input?: AccountStatusInput, options?: CallOptions): Promise<AccountStatus>;
}

/** `github.plan.reviews` */
export interface ReviewsPlans {
  /** Reply in a review thread. */
  reply(input: ReviewsReplyInput, options?: CallOptions): Promise<Plan>;
  /** Resolve a review thread, or reopen it. */
  resolve(input: ReviewsResolveInput, options?: CallOptions): Promise<Plan>;
  /** Post one review with inline comments on lines of the diff. Every comment is checked against the diff before anyone is asked, and the review is pinned to that head. */
  submit(input: ReviewsSubmitInput, options?: CallOptions): Promise<Plan>;
}

/** The input of `pulls.diff`. */
export interface PullsDiffInput {
  /** The repository, as `owner/name`. Default: the client's `defaultRepo`. */
  repo?: string;
  /** The pull request's number. */
  number: number;
  /** Only these files, and what is under these folders. Naming a lock file shows its patch. */
  paths?: readonly string[];
  /** The `next` of an earlier call with the same input. */
  cursor?: string;
}

/** The input of `pulls.get`. */
export interface PullsGetInput {
  /** The repository, as `owner/name`. Default: the client's `defaultRepo`. */
  repo?: string;
  /** The pull request's number. */
  number: number;
  /** The sections to read. Default: all. */
  include?: readonly ("files" | "comments" | "threads" | "reviews" | "commits" | "checks")[];
  /** The `next` of an earlier call with the same input. */
  cursor?: string;
}

/** The input of `reviews.list`. */
export interface ReviewsListInput {
  /** The repository, as `owner/name`. Default: the client's `defaultRepo`. */
  repo?: string;
  /** The pull request's number. */
  number: number;
  /** The most items to return, up to 1,000. Default 30. */
  limit?: number;
  /** The `next` of an earlier call with the same input. */
  cursor?: string;
}

/** The input of `reviews.reply`. */
export interface ReviewsReplyInput {
  /** The repository, as `owner/name`. Default: the client's `defaultRepo`. */
  repo?: string;
  /** The pull request's number. */
  number: number;
  /** The thread's `id`, from `reviews.threads` or `pulls.get`. */
  thread: string;
  /** The reply, in Markdown. */
  body: string;
  /** Also resolve the thread. */
  resolve?: boolean;
}

/** The input of `reviews.resolve`. */
export interface ReviewsResolveInput {
  /** The repository, as `owner/name`. Default: the client's `defaultRepo`. */
  repo?: string;
  /** The pull request's number. */
  number: number;
  /** The thread's `id`, from `reviews.threads` or `pulls.get`. */
  thread: string;
  /** Mark it unresolved instead. */
  reopen?: boolean;
}

/** The input of `reviews.submit`. */
export interface ReviewsSubmitInput {
  /** The repository, as `owner/name`. Default: the client's `defaultRepo`. */
  repo?: string;
  /** The pull request's number. */
  number: number;
  /** The verdict. */
  event: "COMMENT" | "APPROVE" | "REQUEST_CHANGES";
  /** The summary, in Markdown. Required unless the review approves. */
  body?: string;
  /** The head commit that was read. A tool requires it to approve. */
  expectedHead?: string;
  /** Up to 100 inline comments. */
  comments?: readonly ReviewComment[];
}

/** An inline comment on a line of the diff. */
export interface ReviewComment {
  /** The file, as the diff names it. */
  path: string;
  /** The line, or the last line of a range. */
  line?: number;
  /** The first line of a range, in the same hunk. */
  startLine?: number;
  /** `LEFT` for a removed line, by its old number. */
  side?: "LEFT" | "RIGHT";
  /** The text of the line, instead of its number. Given both, they must agree. */
  quote?: string;
  /** The comment, in Markdown. */
  body: string;
}

/** The input of `reviews.threads`. */
export interface ReviewsThreadsInput {
  /** The repository, as `owner/name`. Default: the client's `defaultRepo`. */
  repo?: string;
  /** The pull request's number. */
  number: number;
  /** Only the threads that are still open. */
  unresolved?: boolean;
  /** The most items to return, up to 1,000. Default 30. */
  limit?: number;
  /** The `next` of an earlier call with the same input. */
  cursor?: string;
}

/** The input of `files.blame`. */
export interface FilesBlameInput {
  /** The repository, as `owner/name`. Default: the client's `defaultRepo`. */
  repo?: string;
  /** The file. */
  path: string;
  /** A branch, tag or commit. Default: the default branch. */
  ref?: string;
  /** The first line, counted from 1. */
  startLine?: number;
  /** The last line. */
  endLine?: number;
  /** The `next` of an earlier call with the same input. */
  cursor?: string;
}

/** The input of `files.read`. */
export interface FilesReadInput {
  /** The repository, as `owner/name`. Default: the client's `defaultRepo`. */
  repo?: string;
  /** Up to 50 files or directories. Default: the root. */
  paths?: readonly string[];
  /** A branch, tag or commit. Default: the default branch. */
  ref?: string;
  /** A pull request, to read its head instead of `ref`. It can come from a fork. */
  pr?: number;
  /** The first line, counted from 1. */
  startLine?: number;
  /** The last line. */
  endLine?: number;
  /** Only the matching lines, with two lines on each side. A line matches if it holds the pattern as plain text, or if the pattern, read as an RE2 regular expression, finds something in it. Case is ignored unless the pattern has a capital letter. */
  match?: string;
  /** The `next` of an earlier call with the same input. */
  cursor?: string;
}

/** The input of `files.tree`. */
export interface FilesTreeInput {
  /** The repository, as `owner/name`. Default: the client's `defaultRepo`. */
  repo?: string;
  /** A branch, tag or commit. Default: the default branch. */
  ref?: string;
  /** A pull request, to read its head instead of `ref`. It can come from a fork. */
  pr?: number;
  /** The folder. Default: the root. */
  path?: string;
  /** Only paths that fit this, from the root or from `path`. Without a slash, such as `*.ts`, it is for names at any depth. */
  glob?: string;
  /** The `next` of an earlier call with the same input. */
  cursor?: string;
}

/** The input of `commits.compare`. */
export interface CommitsCompareInput {
  /** The repository, as `owner/name`. Default: the client's `defaultRepo`. */
  repo?: string;
  /** The older branch, tag or commit, in this repository. */
  base: string;
  /** The newer one. */
  head: string;
  /** Leaves out the other part. */
  only?: "commits" | "files";
  /** Only these files, and what is under these folders. Naming a lock file shows its patch. */
  paths?: readonly string[];
  /** The `next` of an earlier call with the same input. */
  cursor?: string;
}

/** The input of `commits.get`. */
export interface CommitsGetInput {
  /** The repository, as `owner/name`. Default: the client's `defaultRepo`. */
  repo?: string;
  /** A commit, branch or tag. */
  ref: string;
  /** Only these files, and what is under these folders. Naming a lock file shows its patch. */
  paths?: readonly string[];
  /** The `next` of an earlier call with the same input. */
  cursor?: string;
}

/** The input of `commits.list`. */
export interface CommitsListInput {
  /** The repository, as `owner/name`. Default: the client's `defaultRepo`. */
  repo?: string;
  /** A branch, tag or commit. Default: the default branch. */
  ref?: string;
  /** Only commits that change this file or folder. */
  path?: string;
  /** Only commits by this login or email address, or by `@me`. */
  author?: string;
  /** Only commits from this date (UTC) or time on. */
  since?: string;
  /** The most items to return, up to 1,000. Default 30. */
  limit?: number;
  /** The `next` of an earlier call with the same input. */
  cursor?: string;
}

/** The input of `account.status`. */
export type AccountStatusInput = Record<string, never>;
