// Written by `npm run generate` from the operation registry. Edit the operations instead.
import type { Page } from "../core/sequence.js";
import type { AccountStatus } from "../operations/account/types.js";
import type { PullDiff } from "../operations/pulls/diff-types.js";
import type { PullRequest } from "../operations/pulls/get-types.js";
import type { Review, ReviewThread, SubmittedReview, ThreadReply, ThreadState } from "../operations/reviews/types.js";
import type { CallOptions, Plan } from "./types.js";

export type * from "../operations/account/types.js";
export type * from "../operations/ci/check-types.js";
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
export type FilesModule = Record<string, never>;

/** `github.commits` */
export type CommitsModule = Record<string, never>;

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

/** The input of `account.status`. */
export type AccountStatusInput = Record<string, never>;
