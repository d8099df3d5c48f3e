// Written by `npm run generate` from the operation registry. Edit the operations instead.
import type { Page } from "../core/sequence.js";
import type { AccountStatus, InboxItem } from "../operations/account/types.js";
import type { Branch, CreatedBranch, DeletedBranch } from "../operations/branches/types.js";
import type { AwaitedChecks, CiFailures, CommitChecks, DispatchedRun, JobLog, ReportedCheck, RunRow, WatchedRun, Workflow, WorkflowRunDetails } from "../operations/ci/types.js";
import type { ChangedComment, HiddenState, Reaction } from "../operations/comments/types.js";
import type { CommitDetails, CommitRow, Comparison, CreatedCommit } from "../operations/commits/types.js";
import type { Discussion, DiscussionSummary, NewDiscussion, NewDiscussionComment } from "../operations/discussions/types.js";
import type { Blame, FileCommit, FileContents, FileTree, GrepMatches } from "../operations/files/types.js";
import type { Gist, NewGist } from "../operations/gists/types.js";
import type { CreatedIssue, Issue, IssueRow, Label, TimelineEvent } from "../operations/issues/types.js";
import type { PostedComment, UpdatedItem } from "../operations/items/types.js";
import type { DeletedLabel, SavedLabel } from "../operations/labels/types.js";
import type { Milestone, SavedMilestone } from "../operations/milestones/types.js";
import type { MarkedRead, NotificationThread } from "../operations/notifications/types.js";
import type { ProjectItemChange, ProjectItems, ProjectSummary } from "../operations/projects/types.js";
import type { CancelledMerge, CreatedPull, MergedPull, PullDiff, PullRequest, PullRow, UpdatedBranch } from "../operations/pulls/types.js";
import type { Release, ReleaseChanges, ReleaseSummary, UploadedAsset, WrittenRelease } from "../operations/releases/types.js";
import type { BranchRules, CodeOwners, Fork, NewRepository, Repository, RepositoryAccess, RepositorySummary, Tag } from "../operations/repos/types.js";
import type { DismissedReview, Review, ReviewThread, SubmittedReview, ThreadReply, ThreadState } from "../operations/reviews/types.js";
import type { CodeHit, CommitHit, ItemHit } from "../operations/search/types.js";
import type { Alert, AlertSummary } from "../operations/security/types.js";
import type { ScopedPage } from "../operations/types.js";
import type { LockState } from "../operations/issues/lock.js";
import type { RunArtifacts } from "../operations/ci/artifacts.js";
import type { CancelledRun } from "../operations/ci/cancel.js";
import type { Rerun } from "../operations/ci/rerun.js";
import type { CallOptions, CompletePlan } from "../pipeline/types.js";

export type * from "../operations/account/types.js";
export type * from "../operations/branches/types.js";
export type * from "../operations/ci/types.js";
export type * from "../operations/comments/types.js";
export type * from "../operations/commits/types.js";
export type * from "../operations/discussions/types.js";
export type * from "../operations/files/types.js";
export type * from "../operations/gists/types.js";
export type * from "../operations/issues/types.js";
export type * from "../operations/items/row-types.js";
export type * from "../operations/items/types.js";
export type * from "../operations/labels/types.js";
export type * from "../operations/milestones/types.js";
export type * from "../operations/notifications/types.js";
export type * from "../operations/projects/types.js";
export type * from "../operations/pulls/types.js";
export type * from "../operations/releases/types.js";
export type * from "../operations/repos/types.js";
export type * from "../operations/reviews/types.js";
export type * from "../operations/search/types.js";
export type * from "../operations/security/types.js";
export type * from "../operations/types.js";
export type { LockState } from "../operations/issues/lock.js";
export type { Artifact, ArtifactFile, RunArtifacts } from "../operations/ci/artifacts.js";
export type { CancelledRun } from "../operations/ci/cancel.js";
export type { Rerun } from "../operations/ci/rerun.js";

/** The operations, by module. */
export interface Modules {
  /** Has `comment`, `create`, `get`, `list`, `listLabels`, `lock`, `timeline` and `update`. */
  readonly issues: IssuesModule;
  /** Has `delete`, `edit`, `hide` and `react`. */
  readonly comments: CommentsModule;
  /** Has `delete` and `save`. */
  readonly labels: LabelsModule;
  /** Has `list` and `save`. */
  readonly milestones: MilestonesModule;
  /** Has `cancelMerge`, `comment`, `create`, `diff`, `get`, `list`, `merge`, `update` and `updateBranch`. */
  readonly pulls: PullsModule;
  /** Has `dismiss`, `list`, `reply`, `resolve`, `submit` and `threads`. */
  readonly reviews: ReviewsModule;
  /** Has `create`, `fork`, `get`, `list`, `listTags`, `owners`, `permission` and `rules`. */
  readonly repos: ReposModule;
  /** Has `blame`, `grep`, `history`, `read` and `tree`. */
  readonly files: FilesModule;
  /** Has `compare`, `create`, `get` and `list`. */
  readonly commits: CommitsModule;
  /** Has `create`, `delete` and `list`. */
  readonly branches: BranchesModule;
  /** Has `changes`, `create`, `get`, `list`, `update` and `upload`. */
  readonly releases: ReleasesModule;
  /** Has `code`, `commits`, `issues`, `pulls` and `repos`. */
  readonly search: SearchModule;
  /** Has `artifacts`, `cancel`, `checks`, `dispatch`, `failures`, `getRun`, `listRuns`, `listWorkflows`, `log`, `report`, `rerun`, `wait` and `watchRun`. */
  readonly ci: CiModule;
  /** Has `inbox` and `status`. */
  readonly account: AccountModule;
  /** Has `comment`, `create`, `get` and `list`. */
  readonly discussions: DiscussionsModule;
  /** Has `list` and `markRead`. */
  readonly notifications: NotificationsModule;
  /** Has `getAlert` and `listAlerts`. */
  readonly security: SecurityModule;
  /** Has `items`, `list` and `setItem`. */
  readonly projects: ProjectsModule;
  /** Has `create` and `get`. */
  readonly gists: GistsModule;
}

/** The dry runs, by module. */
export interface PlanModules {
  /** Has dry runs of `comment`, `create`, `lock` and `update`. */
  readonly issues: IssuesPlans;
  /** Has dry runs of `delete`, `edit`, `hide` and `react`. */
  readonly comments: CommentsPlans;
  /** Has dry runs of `delete` and `save`. */
  readonly labels: LabelsPlans;
  /** Has dry runs of `save`. */
  readonly milestones: MilestonesPlans;
  /** Has dry runs of `cancelMerge`, `comment`, `create`, `merge`, `update` and `updateBranch`. */
  readonly pulls: PullsPlans;
  /** Has dry runs of `dismiss`, `reply`, `resolve` and `submit`. */
  readonly reviews: ReviewsPlans;
  /** Has dry runs of `create` and `fork`. */
  readonly repos: ReposPlans;
  /** Has dry runs of `create`. */
  readonly commits: CommitsPlans;
  /** Has dry runs of `create` and `delete`. */
  readonly branches: BranchesPlans;
  /** Has dry runs of `create`, `update` and `upload`. */
  readonly releases: ReleasesPlans;
  /** Has dry runs of `cancel`, `dispatch`, `report` and `rerun`. */
  readonly ci: CiPlans;
  /** Has dry runs of `comment` and `create`. */
  readonly discussions: DiscussionsPlans;
  /** Has dry runs of `markRead`. */
  readonly notifications: NotificationsPlans;
  /** Has dry runs of `setItem`. */
  readonly projects: ProjectsPlans;
  /** Has dry runs of `create`. */
  readonly gists: GistsPlans;
}

/** The methods of `github.issues`. */
export interface IssuesModule {
  /** Comment on an issue. With `key`, it replaces this account's earlier comment with that key instead of adding another. */
  comment(input: IssuesCommentInput, options?: CallOptions): Promise<PostedComment>;
  /** Open an issue. Without push access GitHub ignores labels, assignees, the milestone and the type; `dropped` then names them. */
  create(input: IssuesCreateInput, options?: CallOptions): Promise<CreatedIssue>;
  /** Read an issue with its comments and links. The links are its parent, sub-issues, blockers, what it duplicates, and the pull requests that close it. Those that the policy hides are left out. */
  get(input: IssuesGetInput, options?: CallOptions): Promise<Issue>;
  /** List issues, newest first. It never gives pull requests. */
  list(input?: IssuesListInput, options?: CallOptions): Promise<Page<IssueRow>>;
  /** List a repository's labels. */
  listLabels(input?: IssuesListLabelsInput, options?: CallOptions): Promise<Page<Label>>;
  /** Lock or unlock an issue's or pull request's conversation. While it is locked, only people with write access can comment. Locking it again changes nothing. */
  lock(input: IssuesLockInput, options?: CallOptions): Promise<LockState>;
  /** List what happened to an issue or pull request, and what mentions it. Oldest first. A comment is given by its id, without its text. Mentions and links that the policy hides are left out. */
  timeline(input: IssuesTimelineInput, options?: CallOptions): Promise<Page<TimelineEvent>>;
  /** Edit, label, assign, link, close or reopen an issue. Labels and assignees that it does not name stay. `dropped` lists what GitHub ignored. A body that keeps the placeholders of hidden text needs `gh.read` too. */
  update(input: IssuesUpdateInput, options?: CallOptions): Promise<UpdatedItem>;
}

/** The methods of `github.comments`. */
export interface CommentsModule {
  /** Delete a comment on an issue or pull request, for good. Deleting someone else's needs `gh.moderate`. */
  delete(input: CommentsDeleteInput, options?: CallOptions): Promise<ChangedComment>;
  /** Edit a comment on an issue or pull request. Editing someone else's needs `gh.moderate`. A keyed comment keeps its key. */
  edit(input: CommentsEditInput, options?: CallOptions): Promise<ChangedComment>;
  /** Hide a comment on an issue or pull request, or show it again. GitHub folds it away and names the reason. Tools then withhold its text. */
  hide(input: CommentsHideInput, options?: CallOptions): Promise<HiddenState>;
  /** React to an issue or pull request, or to a comment on it. Reacting twice adds nothing. */
  react(input: CommentsReactInput, options?: CallOptions): Promise<Reaction>;
}

/** The methods of `github.labels`. */
export interface LabelsModule {
  /** Delete a label from the repository, and so from every issue and pull request. */
  delete(input: LabelsDeleteInput, options?: CallOptions): Promise<DeletedLabel>;
  /** Create, change or rename a repository's label. What is left out stays as it is. */
  save(input: LabelsSaveInput, options?: CallOptions): Promise<SavedLabel>;
}

/** The methods of `github.milestones`. */
export interface MilestonesModule {
  /** List milestones, by due date. */
  list(input?: MilestonesListInput, options?: CallOptions): Promise<Page<Milestone>>;
  /** Create, change, close or reopen a milestone. What is left out stays as it is. */
  save(input: MilestonesSaveInput, options?: CallOptions): Promise<SavedMilestone>;
}

/** The methods of `github.pulls`. */
export interface PullsModule {
  /** Turn off a pull request's auto-merge, or leave the merge queue. If it waits for neither, nothing is sent. */
  cancelMerge(input: PullsCancelMergeInput, options?: CallOptions): Promise<CancelledMerge>;
  /** Comment on a pull request's conversation. With `key`, it replaces this account's earlier comment with that key instead of adding another. */
  comment(input: PullsCommentInput, options?: CallOptions): Promise<PostedComment>;
  /** Open a pull request. Commits any changes to head, a new branch. Without `changes`, `head` must be pushed already. With them, one approval covers the branch, the commit and the pull request. Reviewers are asked last. If a step fails, the error says what has landed. */
  create(input: PullsCreateInput, options?: CallOptions): Promise<CreatedPull>;
  /** A pull request's diff. Lines read `41+added`, `40-removed` (old file's number), `42 context`. Well-known lock files show as stats only, unless `paths` names them. Where GitHub sends no patch, as in a big diff, it is made from the files for up to 20 that `paths` selects. That, `since` and `context` need the policy to allow `git.read`. */
  diff(input: PullsDiffInput, options?: CallOptions): Promise<PullDiff>;
  /** Read a pull request. It gives the head SHA and mergeability too. An ordinary pull request takes one request. A huge one continues through `next`. If GraphQL does not answer, REST gives all but the threads. */
  get(input: PullsGetInput, options?: CallOptions): Promise<PullRequest>;
  /** List pull requests, newest first. */
  list(input?: PullsListInput, options?: CallOptions): Promise<Page<PullRow>>;
  /** Merge a pull request. It sends the head that was planned, and refuses a pull request that is closed, a draft, in conflict or in a stack. If the base branch has a merge queue, the pull request joins it, and `state` is `queued`. While it waits, a push to its branch needs `gh.merge` and a person's approval. */
  merge(input: PullsMergeInput, options?: CallOptions): Promise<MergedPull>;
  /** Edit, label, assign, close or reopen a pull request, or ask for reviews. It works as `issues.update` does. */
  update(input: PullsUpdateInput, options?: CallOptions): Promise<UpdatedItem>;
  /** Merge the base branch into a pull request's branch. It pushes to the head branch, so it needs `git.update` on that branch, in the fork if there is one. */
  updateBranch(input: PullsUpdateBranchInput, options?: CallOptions): Promise<UpdatedBranch>;
}

/** The methods of `github.reviews`. */
export interface ReviewsModule {
  /** Dismiss an approval or a request for changes. The review stays visible, and no longer counts for or against merging. This cannot be undone. */
  dismiss(input: ReviewsDismissInput, options?: CallOptions): Promise<DismissedReview>;
  /** List a pull request's reviews, oldest first. */
  list(input: ReviewsListInput, options?: CallOptions): Promise<Page<Review>>;
  /** Reply to a review thread. */
  reply(input: ReviewsReplyInput, options?: CallOptions): Promise<ThreadReply>;
  /** Resolve a review thread, or reopen it. */
  resolve(input: ReviewsResolveInput, options?: CallOptions): Promise<ThreadState>;
  /** Post one review with inline comments on lines of the diff. Every comment is checked against the diff before anyone is asked, and the review is pinned to that head. One that this account already has open on that line is left out, with a note. GitHub takes a comment on a whole file only by itself, so those follow the review, whose summary is "See the comments." if it would be empty. */
  submit(input: ReviewsSubmitInput, options?: CallOptions): Promise<SubmittedReview>;
  /** List a pull request's review threads. */
  threads(input: ReviewsThreadsInput, options?: CallOptions): Promise<Page<ReviewThread>>;
}

/** The methods of `github.repos`. */
export interface ReposModule {
  /** Create the repository named by repo. Its owner is this account or an organisation. Unlike GitHub's default, it is private. */
  create(input?: ReposCreateInput, options?: CallOptions): Promise<NewRepository>;
  /** Fork a repository. It needs `repo.create` on the fork's name. An account has one fork of a repository at most: if it exists, perhaps under another name, the result is that one. */
  fork(input?: ReposForkInput, options?: CallOptions): Promise<Fork>;
  /** Get a repository's description, default branch, visibility, stars and topics. */
  get(input?: ReposGetInput, options?: CallOptions): Promise<Repository>;
  /** List an owner's repositories, or without owner your own. An organization's private repositories are included, and so are those of the token's own user. */
  list(input?: ReposListInput, options?: CallOptions): Promise<ScopedPage<RepositorySummary>>;
  /** List tags and their commits. */
  listTags(input?: ReposListTagsInput, options?: CallOptions): Promise<Page<Tag>>;
  /** Who owns paths, by CODEOWNERS. The last rule that matches decides. For a pull request, GitHub reads the file on its base branch, and asks no review of an owner who lacks write access. */
  owners(input: ReposOwnersInput, options?: CallOptions): Promise<CodeOwners>;
  /** Whether a user has write access, and their role. A name that is no user's has the permission `none`. GitHub answers a user's token only if that user can push. */
  permission(input: ReposPermissionInput, options?: CallOptions): Promise<RepositoryAccess>;
  /** A branch's rules: required checks, reviews, merge methods. It unites classic protection with the active rulesets, and needs no admin. Of a classic protection GitHub then tells only the required checks. For a branch that does not exist, it gives the rulesets that would apply. */
  rules(input?: ReposRulesInput, options?: CallOptions): Promise<BranchRules>;
}

/** The methods of `github.files`. */
export interface FilesModule {
  /** The commit that last changed each line of a file, and why. A tool shows the start of the message of the three newest commits. In a tool, `path` can end in lines, as `src/a.ts:10-40`. */
  blame(input: FilesBlameInput, options?: CallOptions): Promise<Blame>;
  /** Like git grep. It finds every matching line, at any commit. It streams the commit's archive, holds each file against the tree, and keeps the files for the next search. `unsearched` names all that it left out. */
  grep(input: FilesGrepInput, options?: CallOptions): Promise<GrepMatches>;
  /** The commits that changed a file, newest first, across renames. It takes a folder too, without `match` and without following renames. With `match`, a call searches up to 100 commits for each of `limits.maxPages`, and `next` goes on from there. */
  history(input: FilesHistoryInput, options?: CallOptions): Promise<Page<FileCommit>>;
  /** Read files or folders; a.ts:10-40 for lines. A tool numbers the lines. A path that is missing or too large is marked so beside the others. The call fails only if every path is missing, or its one file is too large. */
  read(input?: FilesReadInput, options?: CallOptions): Promise<FileContents>;
  /** List files recursively. A tree that GitHub truncates is read subtree by subtree. */
  tree(input?: FilesTreeInput, options?: CallOptions): Promise<FileTree>;
}

/** The methods of `github.commits`. */
export interface CommitsModule {
  /** The commits and diff that head adds to base. It reads 100 commits for each of `limits.maxPages`, and GitHub gives at most 300 files. `incomplete` says when there are more. */
  compare(input: CommitsCompareInput, options?: CallOptions): Promise<Comparison>;
  /** Commit files. Prefer edits to content. The commit is atomic, and never overwrites a concurrent push. Line endings, a BOM and file modes survive. GitHub signs it, unless it sets a mode, moves a binary or large file, or swaps a file and a folder, or GraphQL is not answering. Edits and moves also need `git.read`. */
  create(input: CommitsCreateInput, options?: CallOptions): Promise<CreatedCommit>;
  /** A commit's message and diff. Well-known lock files show as stats only, unless `paths` names them. */
  get(input: CommitsGetInput, options?: CallOptions): Promise<CommitDetails>;
  /** List commits, newest first. */
  list(input?: CommitsListInput, options?: CallOptions): Promise<Page<CommitRow>>;
}

/** The methods of `github.branches`. */
export interface BranchesModule {
  /** Create a branch. */
  create(input: BranchesCreateInput, options?: CallOptions): Promise<CreatedBranch>;
  /** Delete a branch. The default branch is refused, and a person is asked if someone else's commits would be lost. A push in the meantime gives `stale`, and the result has the commit that restores the branch. */
  delete(input: BranchesDeleteInput, options?: CallOptions): Promise<DeletedBranch>;
  /** List branches. */
  list(input?: BranchesListInput, options?: CallOptions): Promise<Page<Branch>>;
}

/** The methods of `github.releases`. */
export interface ReleasesModule {
  /** Pull requests merged between two refs; by default, since the latest release. It goes by the history, so merges, squashes and rebases count alike, and those into other branches do not. Commits that came without a pull request are listed too. Up to 100 commits after a tag or branch take one request, and longer ranges two for each 100. It reads `limits.maxPages` times that many. */
  changes(input?: ReleasesChangesInput, options?: CallOptions): Promise<ReleaseChanges>;
  /** Create a release, and its tag if that is new. It refuses a tag that has a release or a draft. A new tag is pinned to the commit in the preview. */
  create(input: ReleasesCreateInput, options?: CallOptions): Promise<WrittenRelease>;
  /** Get a release's notes and assets; the latest without tag. It finds drafts too, for a token that can push. */
  get(input?: ReleasesGetInput, options?: CallOptions): Promise<Release>;
  /** List releases, newest first. Drafts are listed only for a token that can push. */
  list(input?: ReleasesListInput, options?: CallOptions): Promise<Page<ReleaseSummary>>;
  /** Edit a release, or publish a draft with stage. Publishing a draft creates its tag if need be, pinned to the commit in the preview. */
  update(input: ReleasesUpdateInput, options?: CallOptions): Promise<WrittenRelease>;
  /** Attach a file to a release or draft. It takes the file's content, up to 14 MB, and never a path. It replaces no file: one of that name is a `conflict`, unless GitHub's digest shows that it is the same, and then only a new `label` is set. What a broken upload left is cleared away. */
  upload(input: ReleasesUploadInput, options?: CallOptions): Promise<UploadedAsset>;
}

/** The methods of `github.search`. */
export interface SearchModule {
  /** Search default branches by whole words. It takes no regex. GitHub ignores punctuation, and does not index most forks or files over 384 KB. */
  code(input: SearchCodeInput, options?: CallOptions): Promise<ScopedPage<CodeHit>>;
  /** Search commit messages on the default branch. */
  commits(input: SearchCommitsInput, options?: CallOptions): Promise<ScopedPage<CommitHit>>;
  /** Search issues, in GitHub's search syntax. */
  issues(input: SearchIssuesInput, options?: CallOptions): Promise<ScopedPage<ItemHit>>;
  /** Search pull requests, in GitHub's search syntax. */
  pulls(input: SearchPullsInput, options?: CallOptions): Promise<ScopedPage<ItemHit>>;
  /** Search repositories, in GitHub's search syntax. `defaultRepo` does not narrow it. */
  repos(input: SearchReposInput, options?: CallOptions): Promise<ScopedPage<RepositorySummary>>;
}

/** The methods of `github.ci`. */
export interface CiModule {
  /** A run's artifacts; with name, one's files; with path too, a file's text. An artifact that holds one text file gives it at once. An artifact may have up to `limits.maxResponseBytes`, and the file up to `limits.maxFileBytes`. Only that file is unpacked, in memory. */
  artifacts(input: CiArtifactsInput, options?: CallOptions): Promise<RunArtifacts>;
  /** Cancel a workflow run. If the run has ended, nothing is sent. */
  cancel(input: CiCancelInput, options?: CallOptions): Promise<CancelledRun>;
  /** One verdict over the checks and statuses of a pr or ref. A required check that has not reported is pending. A run that a later one replaced does not count. Checks or rules that the token cannot read give `unknown`, never `passing`. */
  checks(input?: CiChecksInput, options?: CallOptions): Promise<CommitChecks>;
  /** Start a workflow on a branch or tag. The file must exist at `ref` and on the default branch. A name that is both a branch and a tag means the branch; `refs/tags/…` means the tag. */
  dispatch(input: CiDispatchInput, options?: CallOptions): Promise<DispatchedRun>;
  /** Why CI failed for a pr, ref or run (default: latest failed): jobs, steps and log lines. With no target it takes the repository's latest failed run. Each log is searched whole, and its lines are numbered for `ci.log`. A page holds up to 5 failures. Checks outside Actions give their summary and link. */
  failures(input?: CiFailuresInput, options?: CallOptions): Promise<CiFailures>;
  /** A workflow run and its jobs. */
  getRun(input: CiGetRunInput, options?: CallOptions): Promise<WorkflowRunDetails>;
  /** List workflow runs, newest first. */
  listRuns(input?: CiListRunsInput, options?: CallOptions): Promise<Page<RunRow>>;
  /** List workflows. */
  listWorkflows(input?: CiListWorkflowsInput, options?: CallOptions): Promise<Page<Workflow>>;
  /** A job's log: the failure excerpt, or the lines in a range or that match. Lines come without timestamps and colour codes. A later page downloads only its own part of the log. */
  log(input: CiLogInput, options?: CallOptions): Promise<JobLog>;
  /** Post a check's result on a commit. An App's token makes a check run, and completes the one that it reported as `pending`. Any other token makes a commit status, which holds 140 characters and no annotations, and counts `neutral` as `success`. It takes a commit and no branch, so that a verdict never lands on a later push. */
  report(input: CiReportInput, options?: CallOptions): Promise<ReportedCheck>;
  /** Re-run a run's failed jobs, or one job. The jobs that depend on them run again too. It runs the same commit, with the rights of whoever first started it. */
  rerun(input?: CiRerunInput, options?: CallOptions): Promise<Rerun>;
  /** Wait for the verdict on a pr or ref. It ends at the first failure, or once all checks, the required ones included, have passed. It follows a new push. Polling costs quota only when something has changed. If the time runs out, the result has `finished: false`. */
  wait(input?: CiWaitInput, options?: CallOptions): Promise<AwaitedChecks>;
  /** Wait for a workflow run to end. Polls at growing intervals, which costs quota only when the run has changed. If the time runs out, the result has `finished: false`. */
  watchRun(input: CiWatchRunInput, options?: CallOptions): Promise<WatchedRun>;
}

/** The methods of `github.account`. */
export interface AccountModule {
  /** What needs my attention: review requests, mentions, assignments, and my failing, conflicting or ready pull requests. It covers open items in every repository that the policy allows, whatever `defaultRepo` is, the most pressing first. Your own pull requests that only wait for checks or reviewers are left out, and so is a mention where you wrote the last comment. */
  inbox(input?: AccountInboxInput, options?: CallOptions): Promise<ScopedPage<InboxItem>>;
  /** Who is signed in, and the API quota left. */
  status(input?: AccountStatusInput, options?: CallOptions): Promise<AccountStatus>;
}

/** The methods of `github.discussions`. */
export interface DiscussionsModule {
  /** Comment on a discussion, or reply to one of its comments. */
  comment(input: DiscussionsCommentInput, options?: CallOptions): Promise<NewDiscussionComment>;
  /** Start a discussion. */
  create(input: DiscussionsCreateInput, options?: CallOptions): Promise<NewDiscussion>;
  /** Read a discussion with its comments and replies. */
  get(input: DiscussionsGetInput, options?: CallOptions): Promise<Discussion>;
  /** List discussions, the latest updated first. */
  list(input?: DiscussionsListInput, options?: CallOptions): Promise<Page<DiscussionSummary>>;
}

/** The methods of `github.notifications`. */
export interface NotificationsModule {
  /** List my unread notifications, the latest first. It covers every repository that the policy allows, whatever `defaultRepo` is. */
  list(input?: NotificationsListInput, options?: CallOptions): Promise<ScopedPage<NotificationThread>>;
  /** Mark notifications of one repository as read, by ids or all before a time. */
  markRead(input?: NotificationsMarkReadInput, options?: CallOptions): Promise<MarkedRead>;
}

/** The methods of `github.security`. */
export interface SecurityModule {
  /** Read one security alert. For a secret it gives the type and the places, never the secret itself. */
  getAlert(input: SecurityGetAlertInput, options?: CallOptions): Promise<Alert>;
  /** List secret scanning, code scanning and Dependabot alerts. They come in that order, and never hold the secret. Code scanning covers the default branch. A scanner that is off, or closed to the token, is named in `incomplete`; if none answers, the call fails. */
  listAlerts(input?: SecurityListAlertsInput, options?: CallOptions): Promise<Page<AlertSummary>>;
}

/** The methods of `github.projects`. */
export interface ProjectsModule {
  /** List a project's items with their field values. An issue or pull request is shown only if the policy allows reading it. */
  items(input: ProjectsItemsInput, options?: CallOptions): Promise<ProjectItems>;
  /** List an organisation's or user's projects. The newest come first. A token without access to projects may be shown none, or only the public ones. */
  list(input: ProjectsListInput, options?: CallOptions): Promise<Page<ProjectSummary>>;
  /** Add an issue or pull request to a project, and set its fields there. Fields and options go by name, in any case. Only values that differ are sent. It also needs `gh.read` on the item's repository, and is refused for an item that the policy denies reading. */
  setItem(input: ProjectsSetItemInput, options?: CallOptions): Promise<ProjectItemChange>;
}

/** The methods of `github.gists`. */
export interface GistsModule {
  /** Create a gist. Even a secret one is open to anyone with its URL. The private-to-public guard counts every gist as public. */
  create(input: GistsCreateInput, options?: CallOptions): Promise<NewGist>;
  /** Read a gist. */
  get(input: GistsGetInput, options?: CallOptions): Promise<Gist>;
}

/** The dry runs of `github.plan.issues`, which send no write and ask nobody. */
export interface IssuesPlans {
  /** Comment on an issue. With `key`, it replaces this account's earlier comment with that key instead of adding another. */
  comment(input: IssuesCommentInput, options?: CallOptions): Promise<CompletePlan>;
  /** Open an issue. Without push access GitHub ignores labels, assignees, the milestone and the type; `dropped` then names them. */
  create(input: IssuesCreateInput, options?: CallOptions): Promise<CompletePlan>;
  /** Lock or unlock an issue's or pull request's conversation. While it is locked, only people with write access can comment. Locking it again changes nothing. */
  lock(input: IssuesLockInput, options?: CallOptions): Promise<CompletePlan>;
  /** Edit, label, assign, link, close or reopen an issue. Labels and assignees that it does not name stay. `dropped` lists what GitHub ignored. A body that keeps the placeholders of hidden text needs `gh.read` too. */
  update(input: IssuesUpdateInput, options?: CallOptions): Promise<CompletePlan>;
}

/** The dry runs of `github.plan.comments`, which send no write and ask nobody. */
export interface CommentsPlans {
  /** Delete a comment on an issue or pull request, for good. Deleting someone else's needs `gh.moderate`. */
  delete(input: CommentsDeleteInput, options?: CallOptions): Promise<CompletePlan>;
  /** Edit a comment on an issue or pull request. Editing someone else's needs `gh.moderate`. A keyed comment keeps its key. */
  edit(input: CommentsEditInput, options?: CallOptions): Promise<CompletePlan>;
  /** Hide a comment on an issue or pull request, or show it again. GitHub folds it away and names the reason. Tools then withhold its text. */
  hide(input: CommentsHideInput, options?: CallOptions): Promise<CompletePlan>;
  /** React to an issue or pull request, or to a comment on it. Reacting twice adds nothing. */
  react(input: CommentsReactInput, options?: CallOptions): Promise<CompletePlan>;
}

/** The dry runs of `github.plan.labels`, which send no write and ask nobody. */
export interface LabelsPlans {
  /** Delete a label from the repository, and so from every issue and pull request. */
  delete(input: LabelsDeleteInput, options?: CallOptions): Promise<CompletePlan>;
  /** Create, change or rename a repository's label. What is left out stays as it is. */
  save(input: LabelsSaveInput, options?: CallOptions): Promise<CompletePlan>;
}

/** The dry runs of `github.plan.milestones`, which send no write and ask nobody. */
export interface MilestonesPlans {
  /** Create, change, close or reopen a milestone. What is left out stays as it is. */
  save(input: MilestonesSaveInput, options?: CallOptions): Promise<CompletePlan>;
}

/** The dry runs of `github.plan.pulls`, which send no write and ask nobody. */
export interface PullsPlans {
  /** Turn off a pull request's auto-merge, or leave the merge queue. If it waits for neither, nothing is sent. */
  cancelMerge(input: PullsCancelMergeInput, options?: CallOptions): Promise<CompletePlan>;
  /** Comment on a pull request's conversation. With `key`, it replaces this account's earlier comment with that key instead of adding another. */
  comment(input: PullsCommentInput, options?: CallOptions): Promise<CompletePlan>;
  /** Open a pull request. Commits any changes to head, a new branch. Without `changes`, `head` must be pushed already. With them, one approval covers the branch, the commit and the pull request. Reviewers are asked last. If a step fails, the error says what has landed. */
  create(input: PullsCreateInput, options?: CallOptions): Promise<CompletePlan>;
  /** Merge a pull request. It sends the head that was planned, and refuses a pull request that is closed, a draft, in conflict or in a stack. If the base branch has a merge queue, the pull request joins it, and `state` is `queued`. While it waits, a push to its branch needs `gh.merge` and a person's approval. */
  merge(input: PullsMergeInput, options?: CallOptions): Promise<CompletePlan>;
  /** Edit, label, assign, close or reopen a pull request, or ask for reviews. It works as `issues.update` does. */
  update(input: PullsUpdateInput, options?: CallOptions): Promise<CompletePlan>;
  /** Merge the base branch into a pull request's branch. It pushes to the head branch, so it needs `git.update` on that branch, in the fork if there is one. */
  updateBranch(input: PullsUpdateBranchInput, options?: CallOptions): Promise<CompletePlan>;
}

/** The dry runs of `github.plan.reviews`, which send no write and ask nobody. */
export interface ReviewsPlans {
  /** Dismiss an approval or a request for changes. The review stays visible, and no longer counts for or against merging. This cannot be undone. */
  dismiss(input: ReviewsDismissInput, options?: CallOptions): Promise<CompletePlan>;
  /** Reply to a review thread. */
  reply(input: ReviewsReplyInput, options?: CallOptions): Promise<CompletePlan>;
  /** Resolve a review thread, or reopen it. */
  resolve(input: ReviewsResolveInput, options?: CallOptions): Promise<CompletePlan>;
  /** Post one review with inline comments on lines of the diff. Every comment is checked against the diff before anyone is asked, and the review is pinned to that head. One that this account already has open on that line is left out, with a note. GitHub takes a comment on a whole file only by itself, so those follow the review, whose summary is "See the comments." if it would be empty. */
  submit(input: ReviewsSubmitInput, options?: CallOptions): Promise<CompletePlan>;
}

/** The dry runs of `github.plan.repos`, which send no write and ask nobody. */
export interface ReposPlans {
  /** Create the repository named by repo. Its owner is this account or an organisation. Unlike GitHub's default, it is private. */
  create(input?: ReposCreateInput, options?: CallOptions): Promise<CompletePlan>;
  /** Fork a repository. It needs `repo.create` on the fork's name. An account has one fork of a repository at most: if it exists, perhaps under another name, the result is that one. */
  fork(input?: ReposForkInput, options?: CallOptions): Promise<CompletePlan>;
}

/** The dry runs of `github.plan.commits`, which send no write and ask nobody. */
export interface CommitsPlans {
  /** Commit files. Prefer edits to content. The commit is atomic, and never overwrites a concurrent push. Line endings, a BOM and file modes survive. GitHub signs it, unless it sets a mode, moves a binary or large file, or swaps a file and a folder, or GraphQL is not answering. Edits and moves also need `git.read`. */
  create(input: CommitsCreateInput, options?: CallOptions): Promise<CompletePlan>;
}

/** The dry runs of `github.plan.branches`, which send no write and ask nobody. */
export interface BranchesPlans {
  /** Create a branch. */
  create(input: BranchesCreateInput, options?: CallOptions): Promise<CompletePlan>;
  /** Delete a branch. The default branch is refused, and a person is asked if someone else's commits would be lost. A push in the meantime gives `stale`, and the result has the commit that restores the branch. */
  delete(input: BranchesDeleteInput, options?: CallOptions): Promise<CompletePlan>;
}

/** The dry runs of `github.plan.releases`, which send no write and ask nobody. */
export interface ReleasesPlans {
  /** Create a release, and its tag if that is new. It refuses a tag that has a release or a draft. A new tag is pinned to the commit in the preview. */
  create(input: ReleasesCreateInput, options?: CallOptions): Promise<CompletePlan>;
  /** Edit a release, or publish a draft with stage. Publishing a draft creates its tag if need be, pinned to the commit in the preview. */
  update(input: ReleasesUpdateInput, options?: CallOptions): Promise<CompletePlan>;
  /** Attach a file to a release or draft. It takes the file's content, up to 14 MB, and never a path. It replaces no file: one of that name is a `conflict`, unless GitHub's digest shows that it is the same, and then only a new `label` is set. What a broken upload left is cleared away. */
  upload(input: ReleasesUploadInput, options?: CallOptions): Promise<CompletePlan>;
}

/** The dry runs of `github.plan.ci`, which send no write and ask nobody. */
export interface CiPlans {
  /** Cancel a workflow run. If the run has ended, nothing is sent. */
  cancel(input: CiCancelInput, options?: CallOptions): Promise<CompletePlan>;
  /** Start a workflow on a branch or tag. The file must exist at `ref` and on the default branch. A name that is both a branch and a tag means the branch; `refs/tags/…` means the tag. */
  dispatch(input: CiDispatchInput, options?: CallOptions): Promise<CompletePlan>;
  /** Post a check's result on a commit. An App's token makes a check run, and completes the one that it reported as `pending`. Any other token makes a commit status, which holds 140 characters and no annotations, and counts `neutral` as `success`. It takes a commit and no branch, so that a verdict never lands on a later push. */
  report(input: CiReportInput, options?: CallOptions): Promise<CompletePlan>;
  /** Re-run a run's failed jobs, or one job. The jobs that depend on them run again too. It runs the same commit, with the rights of whoever first started it. */
  rerun(input?: CiRerunInput, options?: CallOptions): Promise<CompletePlan>;
}

/** The dry runs of `github.plan.discussions`, which send no write and ask nobody. */
export interface DiscussionsPlans {
  /** Comment on a discussion, or reply to one of its comments. */
  comment(input: DiscussionsCommentInput, options?: CallOptions): Promise<CompletePlan>;
  /** Start a discussion. */
  create(input: DiscussionsCreateInput, options?: CallOptions): Promise<CompletePlan>;
}

/** The dry runs of `github.plan.notifications`, which send no write and ask nobody. */
export interface NotificationsPlans {
  /** Mark notifications of one repository as read, by ids or all before a time. */
  markRead(input?: NotificationsMarkReadInput, options?: CallOptions): Promise<CompletePlan>;
}

/** The dry runs of `github.plan.projects`, which send no write and ask nobody. */
export interface ProjectsPlans {
  /** Add an issue or pull request to a project, and set its fields there. Fields and options go by name, in any case. Only values that differ are sent. It also needs `gh.read` on the item's repository, and is refused for an item that the policy denies reading. */
  setItem(input: ProjectsSetItemInput, options?: CallOptions): Promise<CompletePlan>;
}

/** The dry runs of `github.plan.gists`, which send no write and ask nobody. */
export interface GistsPlans {
  /** Create a gist. Even a secret one is open to anyone with its URL. The private-to-public guard counts every gist as public. */
  create(input: GistsCreateInput, options?: CallOptions): Promise<CompletePlan>;
}

/** The input of `issues.comment`. */
export interface IssuesCommentInput {
  /** The repository, as `owner/name`. Default: the client's `defaultRepo`. */
  repo?: string;
  /** The issue's number. */
  number: number;
  /** The comment, in Markdown. */
  body: string;
  /** A name for the comment, kept in a hidden marker, by which a later call replaces it. */
  key?: string;
}

/** The input of `issues.create`. */
export interface IssuesCreateInput {
  /** The repository, as `owner/name`. Default: the client's `defaultRepo`. */
  repo?: string;
  /** The title. */
  title: string;
  /** The description, in Markdown. */
  body?: string;
  /** Labels. GitHub creates those that the repository lacks. */
  labels?: readonly string[];
  /** Logins to assign, or `@me`. */
  assignees?: readonly string[];
  /** A milestone's title or number. A string of digits is a number only if no milestone has it as its title. */
  milestone?: string | number;
  /** An issue type of the organisation, such as `Bug`, or `none`. */
  type?: string;
  /** Makes it a sub-issue of this one: a number, `owner/name#7` or a URL, or `none`. It needs `gh.update` on that issue too, and on the parent that it leaves. */
  parent?: string | number;
  /** Issues to add as its blockers, named as `parent` is. Each needs `gh.update` too. */
  blockedBy?: readonly (string | number)[];
}

/** The input of `issues.get`. */
export interface IssuesGetInput {
  /** The repository, as `owner/name`. Default: the client's `defaultRepo`. */
  repo?: string;
  /** The issue's number. */
  number: number;
  /** In a tool, shows the collapsed details and HTML of bots too. Typed results are always whole. */
  unfold?: boolean;
  /** The `next` of an earlier call with the same input. */
  cursor?: string;
}

/** The input of `issues.list`. */
export interface IssuesListInput {
  /** The repository, as `owner/name`. Default: the client's `defaultRepo`. */
  repo?: string;
  /** Default `open`. */
  state?: "open" | "closed" | "all";
  /** Only issues that have all of these labels. */
  labels?: readonly string[];
  /** A login, `@me`, `none` for unassigned issues, or `*` for assigned ones. */
  assignee?: string;
  /** A login, or `@me`. */
  author?: string;
  /** Only issues updated at or after this date or time. */
  since?: string;
  /** The order, descending. Default `created`. */
  sort?: "created" | "updated" | "comments";
  /** Further columns. `comments` is how many there are and who wrote the last, and `pulls` the pull requests that close the issue. */
  show?: readonly ("author" | "assignees" | "dates" | "comments" | "pulls")[];
  /** The most items to return, up to 1,000. Default 30. */
  limit?: number;
  /** The `next` of an earlier call with the same input. */
  cursor?: string;
}

/** The input of `issues.listLabels`. */
export interface IssuesListLabelsInput {
  /** The repository, as `owner/name`. Default: the client's `defaultRepo`. */
  repo?: string;
  /** The most items to return, up to 1,000. Default 30. */
  limit?: number;
  /** The `next` of an earlier call with the same input. */
  cursor?: string;
}

/** The input of `issues.lock`. */
export interface IssuesLockInput {
  /** The repository, as `owner/name`. Default: the client's `defaultRepo`. */
  repo?: string;
  /** The number of the issue or pull request. */
  number: number;
  /** Shown in its timeline. */
  reason?: "off-topic" | "too heated" | "resolved" | "spam";
  /** Unlock it instead. */
  unlock?: boolean;
}

/** The input of `issues.timeline`. */
export interface IssuesTimelineInput {
  /** The repository, as `owner/name`. Default: the client's `defaultRepo`. */
  repo?: string;
  /** The number of the issue or pull request. */
  number: number;
  /** The most items to return, up to 1,000. Default 30. */
  limit?: number;
  /** The `next` of an earlier call with the same input. */
  cursor?: string;
}

/** The input of `issues.update`. */
export interface IssuesUpdateInput {
  /** The repository, as `owner/name`. Default: the client's `defaultRepo`. */
  repo?: string;
  /** The issue's number. */
  number: number;
  /** The new title. */
  title?: string;
  /** The whole new description, in Markdown. */
  body?: string;
  /** Replacements in the text as it is now, instead of `body`. The rest stays. They need `gh.read` too. */
  edits?: readonly FileEdit[];
  /** Closes or reopens it. */
  state?: "open" | "closed";
  /** Labels to add. GitHub creates those that the repository lacks. */
  addLabels?: readonly string[];
  /** Labels to remove. One that is absent is no error. */
  removeLabels?: readonly string[];
  /** The whole new set of labels. The preview shows those that go, so this needs `gh.read` too. Not in the tool. */
  setLabels?: readonly string[];
  /** Logins to assign, or `@me`. */
  addAssignees?: readonly string[];
  /** Logins to unassign, or `@me`. */
  removeAssignees?: readonly string[];
  /** A milestone's title or number. A string of digits is a number only if no milestone has it as its title. */
  milestone?: string | number;
  /** `true` takes it out of its milestone. */
  clearMilestone?: boolean;
  /** Why it is being closed. */
  reason?: "completed" | "not_planned" | "duplicate";
  /** Closes it as a duplicate of this one: a number, `owner/name#7` or a URL. It needs `gh.read` on that issue. */
  duplicateOf?: string | number;
  /** An issue type of the organisation, such as `Bug`, or `none`. */
  type?: string;
  /** Makes it a sub-issue of this one: a number, `owner/name#7` or a URL, or `none`. It needs `gh.update` on that issue too, and on the parent that it leaves. */
  parent?: string | number;
  /** Issues to add as its blockers, named as `parent` is. Each needs `gh.update` too. */
  blockedBy?: readonly (string | number)[];
  /** Blockers to remove. One that is absent is no error. */
  removeBlockedBy?: readonly (string | number)[];
}

/** One replacement in a file, a description or release notes. */
export interface FileEdit {
  /** Text that occurs exactly once. `\n` also matches CRLF. */
  old: string;
  /** What replaces it. Its lines take the line endings around it. */
  new: string;
  /** `true` replaces every match of `old`, which may then occur more than once. */
  all?: boolean;
}

/** The input of `comments.delete`. */
export interface CommentsDeleteInput {
  /** The repository, as `owner/name`. Default: the client's `defaultRepo`. */
  repo?: string;
  /** The number of the issue or pull request. */
  number: number;
  /** The id or URL of a comment on that item, in its conversation or in a review thread. */
  comment: string | number;
}

/** The input of `comments.edit`. */
export interface CommentsEditInput {
  /** The repository, as `owner/name`. Default: the client's `defaultRepo`. */
  repo?: string;
  /** The number of the issue or pull request. */
  number: number;
  /** The id or URL of a comment on that item, in its conversation or in a review thread. */
  comment: string | number;
  /** The whole new text, in Markdown. */
  body?: string;
  /** Replacements in the text as it is now, instead of `body`. The rest stays. They need `gh.read` too. */
  edits?: readonly FileEdit[];
}

/** The input of `comments.hide`. */
export interface CommentsHideInput {
  /** The repository, as `owner/name`. Default: the client's `defaultRepo`. */
  repo?: string;
  /** The number of the issue or pull request. */
  number: number;
  /** The id or URL of a comment on that item, in its conversation or in a review thread. */
  comment: string | number;
  /** Why it is hidden. */
  reason?: "spam" | "abuse" | "off-topic" | "outdated" | "duplicate" | "resolved";
  /** Show it again instead. */
  unhide?: boolean;
}

/** The input of `comments.react`. */
export interface CommentsReactInput {
  /** The repository, as `owner/name`. Default: the client's `defaultRepo`. */
  repo?: string;
  /** The number of the issue or pull request. */
  number: number;
  /** The id or URL of a comment on that item. Default: the item itself. */
  comment?: string | number;
  /** The reaction. */
  reaction: "+1" | "-1" | "laugh" | "confused" | "heart" | "hooray" | "rocket" | "eyes";
  /** Take this account's reaction back instead. */
  remove?: boolean;
}

/** The input of `labels.delete`. */
export interface LabelsDeleteInput {
  /** The repository, as `owner/name`. Default: the client's `defaultRepo`. */
  repo?: string;
  /** The label, in any case. */
  name: string;
}

/** The input of `labels.save`. */
export interface LabelsSaveInput {
  /** The repository, as `owner/name`. Default: the client's `defaultRepo`. */
  repo?: string;
  /** The label, in any case. It is created if the repository lacks it. */
  name: string;
  /** Renames it, on every issue and pull request that has it. */
  newName?: string;
  /** Six hex digits, with or without `#`. */
  color?: string;
  /** Up to 100 characters. */
  description?: string;
}

/** The input of `milestones.list`. */
export interface MilestonesListInput {
  /** The repository, as `owner/name`. Default: the client's `defaultRepo`. */
  repo?: string;
  /** Default `open`. */
  state?: "open" | "closed" | "all";
  /** The most items to return, up to 1,000. Default 30. */
  limit?: number;
  /** The `next` of an earlier call with the same input. */
  cursor?: string;
}

/** The input of `milestones.save`. */
export interface MilestonesSaveInput {
  /** The repository, as `owner/name`. Default: the client's `defaultRepo`. */
  repo?: string;
  /** The milestone. It is created if the repository lacks it. */
  title: string;
  /** Renames it. */
  newTitle?: string;
  /** The whole description. */
  description?: string;
  /** A date, or `none` to take it away. */
  due?: string;
  /** Closes or reopens it. */
  state?: "open" | "closed";
}

/** The input of `pulls.cancelMerge`. */
export interface PullsCancelMergeInput {
  /** The repository, as `owner/name`. Default: the client's `defaultRepo`. */
  repo?: string;
  /** The pull request's number. */
  number: number;
}

/** The input of `pulls.comment`. */
export interface PullsCommentInput {
  /** The repository, as `owner/name`. Default: the client's `defaultRepo`. */
  repo?: string;
  /** The pull request's number. */
  number: number;
  /** The comment, in Markdown. */
  body: string;
  /** A name for the comment, kept in a hidden marker, by which a later call replaces it. */
  key?: string;
}

/** The input of `pulls.create`. */
export interface PullsCreateInput {
  /** The repository, as `owner/name`. Default: the client's `defaultRepo`. */
  repo?: string;
  /** The title. */
  title: string;
  /** The branch with the changes, as `owner:branch` for a fork, or `owner/name:branch` for one in the same organisation. */
  head: string;
  /** The branch to merge into. Default: the default branch. */
  base?: string;
  /** The description, in Markdown. */
  body?: string;
  /** Opens it as a draft. */
  draft?: boolean;
  /** Logins, and teams as `org/team`. */
  reviewers?: readonly string[];
  /** Makes the branch `head` from `base`, with one commit of these, as `commits.create` takes them. */
  changes?: readonly FileChange[];
  /** That commit's message. Default: the title. */
  message?: string;
}

/** What a commit does to one file. */
export interface FileChange {
  /** The file. */
  path: string;
  /** Up to 100 replacements in an existing file. */
  edits?: readonly FileEdit[];
  /** The whole text of a new or an existing file. An existing file keeps its BOM, and its line endings unless this text has CRLF. */
  content?: string;
  /** The file's exact bytes, in place of `content`. */
  base64?: string;
  /** `true` deletes the file. */
  delete?: boolean;
  /** Moves this file or folder to `path`, with its modes. The other fields then apply to the file. */
  moveFrom?: string;
  /** Sets or clears the executable bit. Default: it stays as it is. */
  executable?: boolean;
  /** Gives every line of the file this ending. */
  lineEndings?: "lf" | "crlf";
  /** What `content` is: a file's text, a symlink's target or a submodule's commit. It is needed to write a symlink or a submodule, or to replace one. */
  type?: "file" | "symlink" | "submodule";
}

/** The input of `pulls.diff`. */
export interface PullsDiffInput {
  /** The repository, as `owner/name`. Default: the client's `defaultRepo`. */
  repo?: string;
  /** The pull request's number. */
  number: number;
  /** Only these files, folders and globs. One that starts with `!` leaves out. Naming a lock file or a folded one shows its patch. */
  paths?: readonly string[];
  /** An earlier head, or `last-review` for the one that this account last reviewed. Gives only what the author changed since: rebases and merges of the base add nothing. In doubt it gives the whole diff, and `incomplete` says why. */
  since?: string;
  /** Grows each hunk to the definition around it, if that has at most 200 lines. The lines that this adds cannot take a comment. */
  context?: "function";
  /** `true` gives the patches of lock files too. Not in the tool. */
  lockFiles?: boolean;
  /** The `next` of an earlier call with the same input. */
  cursor?: string;
}

/** The input of `pulls.get`. */
export interface PullsGetInput {
  /** The repository, as `owner/name`. Default: the client's `defaultRepo`. */
  repo?: string;
  /** The pull request's number. */
  number: number;
  /** The sections to read. Default: all, but a tool only counts the files and commits. A tool that is given sections shows the description only if it is among them. */
  include?: readonly ("description" | "files" | "comments" | "threads" | "reviews" | "commits" | "checks")[];
  /** In a tool, shows the collapsed details and HTML of bots too. Typed results are always whole. */
  unfold?: boolean;
  /** The `next` of an earlier call with the same input. */
  cursor?: string;
}

/** The input of `pulls.list`. */
export interface PullsListInput {
  /** The repository, as `owner/name`. Default: the client's `defaultRepo`. */
  repo?: string;
  /** Default `open`. `closed` includes the merged ones. `merged` gives the latest merged first. */
  state?: "open" | "closed" | "merged" | "all";
  /** Only those into this branch. */
  base?: string;
  /** Only those from this branch, as `owner:branch` for a fork. */
  head?: string;
  /** Further columns. `comments` is how many there are and who wrote the last, and `pulls` the issues that a pull request closes. */
  show?: readonly ("author" | "assignees" | "dates" | "comments" | "pulls" | "checks" | "review" | "size")[];
  /** The most items to return, up to 1,000. Default 30. */
  limit?: number;
  /** The `next` of an earlier call with the same input. */
  cursor?: string;
}

/** The input of `pulls.merge`. */
export interface PullsMergeInput {
  /** The repository, as `owner/name`. Default: the client's `defaultRepo`. */
  repo?: string;
  /** The pull request's number. */
  number: number;
  /** Default: the first of these that the repository and the base branch's rules allow. */
  method?: "merge" | "squash" | "rebase";
  /** The head commit that was read. Default: the one last read in this conversation. The tool requires it. */
  expectedHead?: string;
  /** The first line of the merge or squash commit. */
  title?: string;
  /** The rest of that commit's message. */
  message?: string;
  /** If the base branch's rules are not met yet, have GitHub merge it once they are. `state` is then `auto-merge`. */
  auto?: boolean;
}

/** The input of `pulls.update`. */
export interface PullsUpdateInput {
  /** The repository, as `owner/name`. Default: the client's `defaultRepo`. */
  repo?: string;
  /** The pull request's number. */
  number: number;
  /** The new title. */
  title?: string;
  /** The whole new description, in Markdown. */
  body?: string;
  /** Replacements in the text as it is now, instead of `body`. The rest stays. They need `gh.read` too. */
  edits?: readonly FileEdit[];
  /** Closes or reopens it. */
  state?: "open" | "closed";
  /** Labels to add. GitHub creates those that the repository lacks. */
  addLabels?: readonly string[];
  /** Labels to remove. One that is absent is no error. */
  removeLabels?: readonly string[];
  /** The whole new set of labels. The preview shows those that go, so this needs `gh.read` too. Not in the tool. */
  setLabels?: readonly string[];
  /** Logins to assign, or `@me`. */
  addAssignees?: readonly string[];
  /** Logins to unassign, or `@me`. */
  removeAssignees?: readonly string[];
  /** A milestone's title or number. A string of digits is a number only if no milestone has it as its title. */
  milestone?: string | number;
  /** `true` takes it out of its milestone. */
  clearMilestone?: boolean;
  /** The new base branch. */
  base?: string;
  /** Logins, and teams as `org/team`, to ask for a review. */
  addReviewers?: readonly string[];
  /** Converts it to a draft, or marks it ready for review. */
  stage?: "draft" | "ready";
}

/** The input of `pulls.updateBranch`. */
export interface PullsUpdateBranchInput {
  /** The repository, as `owner/name`. Default: the client's `defaultRepo`. */
  repo?: string;
  /** The pull request's number. */
  number: number;
  /** The head commit that was read. */
  expectedHead?: string;
}

/** The input of `reviews.dismiss`. */
export interface ReviewsDismissInput {
  /** The repository, as `owner/name`. Default: the client's `defaultRepo`. */
  repo?: string;
  /** The pull request's number. */
  number: number;
  /** The review's `id`, from `reviews.list` or `pulls.get`. */
  review: number;
  /** Why. It is shown in the timeline. */
  message: string;
}

/** The input of `reviews.list`. */
export interface ReviewsListInput {
  /** The repository, as `owner/name`. Default: the client's `defaultRepo`. */
  repo?: string;
  /** The pull request's number. */
  number: number;
  /** In a tool, shows the collapsed details and HTML of bots too. Typed results are always whole. */
  unfold?: boolean;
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
  /** The summary, in Markdown. Required unless the review approves or has inline comments. */
  body?: string;
  /** The head commit that was read. Default: the one last read in this conversation. A tool requires it to approve. */
  expectedHead?: string;
  /** Up to 100 inline comments. */
  comments?: readonly ReviewComment[];
}

/** A comment on a line of the diff or, with neither `line` nor `quote`, on a whole file. */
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
  /** In a tool, shows the collapsed details and HTML of bots too. Typed results are always whole. */
  unfold?: boolean;
  /** The most items to return, up to 1,000. Default 30. */
  limit?: number;
  /** The `next` of an earlier call with the same input. */
  cursor?: string;
}

/** The input of `repos.create`. */
export interface ReposCreateInput {
  /** The repository, as `owner/name`. Default: the client's `defaultRepo`. */
  repo?: string;
  /** One line about it. */
  description?: string;
  /** `false` makes it public. Default `true`. */
  private?: boolean;
  /** `true` starts it with a README. By default it is empty. */
  readme?: boolean;
}

/** The input of `repos.fork`. */
export interface ReposForkInput {
  /** The repository, as `owner/name`. Default: the client's `defaultRepo`. */
  repo?: string;
  /** The fork's owner. Default: this account. */
  organization?: string;
  /** Default: the same name. */
  name?: string;
  /** `true` copies no other branch. */
  defaultBranchOnly?: boolean;
}

/** The input of `repos.get`. */
export interface ReposGetInput {
  /** The repository, as `owner/name`. Default: the client's `defaultRepo`. */
  repo?: string;
}

/** The input of `repos.list`. */
export interface ReposListInput {
  /** A user or an organization. Default: all that the token has access to. */
  owner?: string;
  /** The most items to return, up to 1,000. Default 30. */
  limit?: number;
  /** The `next` of an earlier call with the same input. */
  cursor?: string;
}

/** The input of `repos.listTags`. */
export interface ReposListTagsInput {
  /** The repository, as `owner/name`. Default: the client's `defaultRepo`. */
  repo?: string;
  /** The most items to return, up to 1,000. Default 30. */
  limit?: number;
  /** The `next` of an earlier call with the same input. */
  cursor?: string;
}

/** The input of `repos.owners`. */
export interface ReposOwnersInput {
  /** The repository, as `owner/name`. Default: the client's `defaultRepo`. */
  repo?: string;
  /** Files or folders, which need not exist. */
  paths: readonly string[];
  /** A branch, tag or commit, or one like `main~2`. Default: the default branch. */
  ref?: string;
  /** The `next` of an earlier call with the same input. */
  cursor?: string;
}

/** The input of `repos.permission`. */
export interface ReposPermissionInput {
  /** The repository, as `owner/name`. Default: the client's `defaultRepo`. */
  repo?: string;
  /** A login, or `@me`. */
  user: string;
}

/** The input of `repos.rules`. */
export interface ReposRulesInput {
  /** The repository, as `owner/name`. Default: the client's `defaultRepo`. */
  repo?: string;
  /** Default: the default branch. */
  branch?: string;
}

/** The input of `files.blame`. */
export interface FilesBlameInput {
  /** The repository, as `owner/name`. Default: the client's `defaultRepo`. */
  repo?: string;
  /** The file. */
  path: string;
  /** A branch, tag or commit, or one like `main~2`. Default: the default branch. */
  ref?: string;
  /** The first line, counted from 1. */
  startLine?: number;
  /** The last line. */
  endLine?: number;
  /** Only this definition, such as `send` or `Client.send`, or this Markdown heading. */
  symbol?: string;
  /** The `next` of an earlier call with the same input. */
  cursor?: string;
}

/** The input of `files.grep`. */
export interface FilesGrepInput {
  /** The repository, as `owner/name`. Default: the client's `defaultRepo`. */
  repo?: string;
  /** What to look for. A line matches if it holds the pattern as plain text, or if the pattern, read as an RE2 regular expression, finds something in it. Case is ignored unless the pattern has a capital letter. */
  pattern: string;
  /** A branch, tag or commit, or one like `main~2`. Default: the default branch. */
  ref?: string;
  /** A pull request, to read its head instead of `ref`. It can come from a fork. */
  pr?: number;
  /** Only these files, folders and globs. `!` leaves out. */
  paths?: readonly string[];
  /** Lines to give on each side of a match, up to 20. Default 0. */
  context?: number;
  /** The most lines to return. Default 1000, or 100 in a tool. */
  limit?: number;
  /** The `next` of an earlier call with the same input. */
  cursor?: string;
}

/** The input of `files.history`. */
export interface FilesHistoryInput {
  /** The repository, as `owner/name`. Default: the client's `defaultRepo`. */
  repo?: string;
  /** The file. It may since have been deleted. */
  path: string;
  /** Only commits that added or removed a matching line, with those lines. A line matches if it holds the pattern as plain text, or if the pattern, read as an RE2 regular expression, finds something in it. Case is ignored unless the pattern has a capital letter. */
  match?: string;
  /** A branch, tag or commit, or one like `main~2`. Default: the default branch. */
  ref?: string;
  /** The most items to return, up to 1,000. Default 30. */
  limit?: number;
  /** The `next` of an earlier call with the same input. */
  cursor?: string;
}

/** The input of `files.read`. */
export interface FilesReadInput {
  /** The repository, as `owner/name`. Default: the client's `defaultRepo`. */
  repo?: string;
  /** Up to 50 files or directories. Default: the root. In a tool, each can end in lines of its own, as `src/a.ts:10-40`. */
  paths?: readonly string[];
  /** A branch, tag or commit, or one like `main~2`. Default: the default branch. */
  ref?: string;
  /** A pull request, to read its head instead of `ref`. It can come from a fork. */
  pr?: number;
  /** The first line, counted from 1. */
  startLine?: number;
  /** The last line. */
  endLine?: number;
  /** Only the matching lines, with two lines on each side. A line matches if it holds the pattern as plain text, or if the pattern, read as an RE2 regular expression, finds something in it. Case is ignored unless the pattern has a capital letter. */
  match?: string;
  /** Only the definitions in each file, with their lines. */
  outline?: boolean;
  /** Only this definition, such as `send` or `Client.send`, or this Markdown heading. */
  symbol?: string;
  /** The `next` of an earlier call with the same input. */
  cursor?: string;
}

/** The input of `files.tree`. */
export interface FilesTreeInput {
  /** The repository, as `owner/name`. Default: the client's `defaultRepo`. */
  repo?: string;
  /** A branch, tag or commit, or one like `main~2`. Default: the default branch. */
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
  /** Only these files, folders and globs. One that starts with `!` leaves out. Naming a lock file or a folded one shows its patch. */
  paths?: readonly string[];
  /** `true` gives the patches of lock files too. Not in the tool. */
  lockFiles?: boolean;
  /** The `next` of an earlier call with the same input. */
  cursor?: string;
}

/** The input of `commits.create`. */
export interface CommitsCreateInput {
  /** The repository, as `owner/name`. Default: the client's `defaultRepo`. */
  repo?: string;
  /** The branch to commit to. */
  branch: string;
  /** Creates the branch from this branch, tag or commit. It must not exist yet. */
  from?: string;
  /** The commit message. */
  message: string;
  /** The commit that was read: the branch's head, or that of `from`. */
  expectedHead?: string;
  /** What the commit does to each file, for up to 1,000 files. */
  changes: readonly FileChange[];
  /** `true` commits even if no file changes, and lets `changes` be empty. */
  allowEmpty?: boolean;
}

/** The input of `commits.get`. */
export interface CommitsGetInput {
  /** The repository, as `owner/name`. Default: the client's `defaultRepo`. */
  repo?: string;
  /** A commit, branch or tag. */
  ref: string;
  /** Only these files, folders and globs. One that starts with `!` leaves out. Naming a lock file or a folded one shows its patch. */
  paths?: readonly string[];
  /** The `next` of an earlier call with the same input. */
  cursor?: string;
}

/** The input of `commits.list`. */
export interface CommitsListInput {
  /** The repository, as `owner/name`. Default: the client's `defaultRepo`. */
  repo?: string;
  /** A branch, tag or commit, or one like `main~2`. Default: the default branch. */
  ref?: string;
  /** Only commits that change this file or folder. */
  path?: string;
  /** Only commits by this login or email address, or by `@me`. */
  author?: string;
  /** Only commits from this date (UTC) or time on. */
  since?: string;
  /** Further columns. `files` takes a request for each commit, so `limit` is then at most 100. */
  show?: readonly ("body" | "files" | "pull")[];
  /** The most items to return, up to 1,000. Default 30. */
  limit?: number;
  /** The `next` of an earlier call with the same input. */
  cursor?: string;
}

/** The input of `branches.create`. */
export interface BranchesCreateInput {
  /** The repository, as `owner/name`. Default: the client's `defaultRepo`. */
  repo?: string;
  /** The new branch's name. */
  branch: string;
  /** The branch, tag or commit to start from. Default: the default branch. */
  from?: string;
}

/** The input of `branches.delete`. */
export interface BranchesDeleteInput {
  /** The repository, as `owner/name`. Default: the client's `defaultRepo`. */
  repo?: string;
  /** The branch's name. */
  branch: string;
}

/** The input of `branches.list`. */
export interface BranchesListInput {
  /** The repository, as `owner/name`. Default: the client's `defaultRepo`. */
  repo?: string;
  /** The most items to return, up to 1,000. Default 30. */
  limit?: number;
  /** The `next` of an earlier call with the same input. */
  cursor?: string;
}

/** The input of `releases.changes`. */
export interface ReleasesChangesInput {
  /** The repository, as `owner/name`. Default: the client's `defaultRepo`. */
  repo?: string;
  /** The earlier tag, branch or commit. Default: the latest release, or the one before `to` if that does not follow the latest, or else the first commit. */
  from?: string;
  /** The later one. Default: the default branch. */
  to?: string;
  /** The `next` of an earlier call with the same input. */
  cursor?: string;
}

/** The input of `releases.create`. */
export interface ReleasesCreateInput {
  /** The repository, as `owner/name`. Default: the client's `defaultRepo`. */
  repo?: string;
  /** The release's tag. */
  tag: string;
  /** The title. Default: GitHub shows the tag. */
  title?: string;
  /** The notes, in Markdown, up to 125,000 characters. */
  body?: string;
  /** The branch or commit for a new tag. Default: the default branch. An existing tag must be there already. */
  target?: string;
  /** Save it without publishing it or creating its tag. */
  draft?: boolean;
  /** Mark it as not ready for production. */
  prerelease?: boolean;
  /** Have GitHub add notes on the merged pull requests after `body`. No preview can show them. */
  generateNotes?: boolean;
  /** The tag that generated notes start from. Default: GitHub picks one. */
  previousTag?: string;
  /** Whether it becomes the latest release. Default: on publishing, unless the latest has a higher version. */
  latest?: boolean;
}

/** The input of `releases.get`. */
export interface ReleasesGetInput {
  /** The repository, as `owner/name`. Default: the client's `defaultRepo`. */
  repo?: string;
  /** The release's tag. Default: the release that GitHub marks as latest. */
  tag?: string;
  /** In a tool, shows the collapsed details and HTML of bots too. Typed results are always whole. */
  unfold?: boolean;
  /** The `next` of an earlier call with the same input. */
  cursor?: string;
}

/** The input of `releases.list`. */
export interface ReleasesListInput {
  /** The repository, as `owner/name`. Default: the client's `defaultRepo`. */
  repo?: string;
  /** The most items to return, up to 1,000. Default 30. */
  limit?: number;
  /** The `next` of an earlier call with the same input. */
  cursor?: string;
}

/** The input of `releases.update`. */
export interface ReleasesUpdateInput {
  /** The repository, as `owner/name`. Default: the client's `defaultRepo`. */
  repo?: string;
  /** The tag of the release or draft. */
  tag: string;
  /** The new title. */
  title?: string;
  /** The new notes, which replace the old, up to 125,000 characters. */
  body?: string;
  /** Replacements in the text as it is now, instead of `body`. The rest stays. They need `gh.read` too. */
  edits?: readonly FileEdit[];
  /** The stage to move it to. */
  stage?: "draft" | "prerelease" | "published";
  /** Whether it becomes the latest release. Default: on publishing, unless the latest has a higher version. */
  latest?: boolean;
}

/** The input of `releases.upload`. */
export interface ReleasesUploadInput {
  /** The repository, as `owner/name`. Default: the client's `defaultRepo`. */
  repo?: string;
  /** The release's tag. */
  tag: string;
  /** The file's name. */
  name: string;
  /** The file's text. */
  content?: string;
  /** Its bytes, in place of `content`. */
  base64?: string;
  /** Shown in place of the name. */
  label?: string;
}

/** The input of `search.code`. */
export interface SearchCodeInput {
  /** Words and qualifiers in GitHub's search syntax. Without `repo` and `owner`, its own `repo:`, `org:` and `user:` are the scope. A qualifier such as `sort:updated-desc` sets the order. */
  query: string;
  /** Search only this repository, as `owner/name`. */
  repo?: string;
  /** Search all the repositories of this user or organization. */
  owner?: string;
  /** The most items to return, up to 1,000. Default 30. */
  limit?: number;
  /** The `next` of an earlier call with the same input. */
  cursor?: string;
}

/** The input of `search.commits`. */
export interface SearchCommitsInput {
  /** Words and qualifiers in GitHub's search syntax. Without `repo` and `owner`, its own `repo:`, `org:` and `user:` are the scope. A qualifier such as `sort:updated-desc` sets the order. */
  query: string;
  /** Search only this repository, as `owner/name`. */
  repo?: string;
  /** Search all the repositories of this user or organization. */
  owner?: string;
  /** The order, descending unless `-asc` follows: `author-date`, `committer-date`. Default: the best match first. */
  sort?: string;
  /** Further columns. `files` takes a request for each commit, so `limit` is then at most 100. */
  show?: readonly ("body" | "files" | "pull")[];
  /** The most items to return, up to 1,000. Default 30. */
  limit?: number;
  /** The `next` of an earlier call with the same input. */
  cursor?: string;
}

/** The input of `search.issues`. */
export interface SearchIssuesInput {
  /** Words and qualifiers in GitHub's search syntax. Without `repo` and `owner`, its own `repo:`, `org:` and `user:` are the scope. A qualifier such as `sort:updated-desc` sets the order. */
  query: string;
  /** Search only this repository, as `owner/name`. */
  repo?: string;
  /** Search all the repositories of this user or organization. */
  owner?: string;
  /** The order, descending unless `-asc` follows: `created`, `updated`, `comments`, `interactions`, `reactions`, `reactions-+1`, `reactions--1`, `reactions-smile`, `reactions-thinking_face`, `reactions-heart`, `reactions-tada`. Default: the best match first. */
  sort?: string;
  /** Further columns. `comments` is how many there are and who wrote the last, and `pulls` the pull requests that close the issue. */
  show?: readonly ("author" | "assignees" | "dates" | "comments" | "pulls")[];
  /** The most items to return, up to 1,000. Default 30. */
  limit?: number;
  /** The `next` of an earlier call with the same input. */
  cursor?: string;
}

/** The input of `search.pulls`. */
export interface SearchPullsInput {
  /** Words and qualifiers in GitHub's search syntax. Without `repo` and `owner`, its own `repo:`, `org:` and `user:` are the scope. A qualifier such as `sort:updated-desc` sets the order. */
  query: string;
  /** Search only this repository, as `owner/name`. */
  repo?: string;
  /** Search all the repositories of this user or organization. */
  owner?: string;
  /** The order, descending unless `-asc` follows: `created`, `updated`, `comments`, `interactions`, `reactions`, `reactions-+1`, `reactions--1`, `reactions-smile`, `reactions-thinking_face`, `reactions-heart`, `reactions-tada`. Default: the best match first. */
  sort?: string;
  /** Further columns. `comments` is how many there are and who wrote the last, and `pulls` the issues that a pull request closes. */
  show?: readonly ("author" | "assignees" | "dates" | "comments" | "pulls" | "checks" | "review" | "size")[];
  /** The most items to return, up to 1,000. Default 30. */
  limit?: number;
  /** The `next` of an earlier call with the same input. */
  cursor?: string;
}

/** The input of `search.repos`. */
export interface SearchReposInput {
  /** Words and qualifiers in GitHub's search syntax. Without `repo` and `owner`, its own `repo:`, `org:` and `user:` are the scope. A qualifier such as `sort:updated-desc` sets the order. */
  query: string;
  /** Search only this repository, as `owner/name`. */
  repo?: string;
  /** Search all the repositories of this user or organization. */
  owner?: string;
  /** The order, descending unless `-asc` follows: `stars`, `forks`, `updated`, `help-wanted-issues`. Default: the best match first. */
  sort?: string;
  /** The most items to return, up to 1,000. Default 30. */
  limit?: number;
  /** The `next` of an earlier call with the same input. */
  cursor?: string;
}

/** The input of `ci.artifacts`. */
export interface CiArtifactsInput {
  /** The repository, as `owner/name`. Default: the client's `defaultRepo`. */
  repo?: string;
  /** The workflow run's id. */
  run: number;
  /** An artifact of the run. */
  name?: string;
  /** A text file in that artifact. */
  path?: string;
  /** The `next` of an earlier call with the same input. */
  cursor?: string;
}

/** The input of `ci.cancel`. */
export interface CiCancelInput {
  /** The repository, as `owner/name`. Default: the client's `defaultRepo`. */
  repo?: string;
  /** The workflow run's id. */
  run: number;
  /** Also stops the jobs that go on after a cancel, such as those with `always()`. */
  force?: boolean;
}

/** The input of `ci.checks`. */
export interface CiChecksInput {
  /** The repository, as `owner/name`. Default: the client's `defaultRepo`. */
  repo?: string;
  /** A pull request, for its head commit. */
  pr?: number;
  /** A branch, a tag or a commit SHA. */
  ref?: string;
  /** The `next` of an earlier call with the same input. */
  cursor?: string;
}

/** The input of `ci.dispatch`. */
export interface CiDispatchInput {
  /** The repository, as `owner/name`. Default: the client's `defaultRepo`. */
  repo?: string;
  /** The workflow's file, such as `ci.yml`. */
  workflow: string;
  /** The branch or tag to run on. */
  ref: string;
  /** The workflow's inputs: up to 25 (10 on older Enterprise Servers), and 65,535 characters in all. */
  inputs?: Record<string, string | number | boolean>;
}

/** The input of `ci.failures`. */
export interface CiFailuresInput {
  /** The repository, as `owner/name`. Default: the client's `defaultRepo`. */
  repo?: string;
  /** A pull request, for its head commit. */
  pr?: number;
  /** A branch, a tag or a commit SHA. */
  ref?: string;
  /** A workflow run's id. */
  run?: number;
  /** An attempt of the run, from 1. Default: the latest. */
  attempt?: number;
  /** The `next` of an earlier call with the same input. */
  cursor?: string;
}

/** The input of `ci.getRun`. */
export interface CiGetRunInput {
  /** The repository, as `owner/name`. Default: the client's `defaultRepo`. */
  repo?: string;
  /** The workflow run's id. */
  run: number;
  /** An attempt of the run, from 1. Default: the latest. */
  attempt?: number;
  /** The `next` of an earlier call with the same input. */
  cursor?: string;
}

/** The input of `ci.listRuns`. */
export interface CiListRunsInput {
  /** The repository, as `owner/name`. Default: the client's `defaultRepo`. */
  repo?: string;
  /** Only runs of this workflow file, such as `ci.yml`. */
  workflow?: string;
  /** Only runs on this branch. */
  branch?: string;
  /** Only runs of this commit. */
  sha?: string;
  /** Only runs with this status or conclusion. */
  status?: "queued" | "in_progress" | "waiting" | "completed" | "success" | "failure" | "cancelled";
  /** Further columns. `failures` is the failed jobs and their failed steps. */
  show?: readonly "failures"[];
  /** The most items to return, up to 1,000. Default 30. */
  limit?: number;
  /** The `next` of an earlier call with the same input. */
  cursor?: string;
}

/** The input of `ci.listWorkflows`. */
export interface CiListWorkflowsInput {
  /** The repository, as `owner/name`. Default: the client's `defaultRepo`. */
  repo?: string;
  /** The most items to return, up to 1,000. Default 30. */
  limit?: number;
  /** The `next` of an earlier call with the same input. */
  cursor?: string;
}

/** The input of `ci.log`. */
export interface CiLogInput {
  /** The repository, as `owner/name`. Default: the client's `defaultRepo`. */
  repo?: string;
  /** The job's id. */
  job: number;
  /** Only the lines that match. A line matches if it holds the pattern as plain text, or if the pattern, read as an RE2 regular expression, finds something in it. Case is ignored unless the pattern has a capital letter. */
  match?: string;
  /** The first line, counted from 1. */
  startLine?: number;
  /** The last line. */
  endLine?: number;
  /** The `next` of an earlier call with the same input. */
  cursor?: string;
}

/** The input of `ci.report`. */
export interface CiReportInput {
  /** The repository, as `owner/name`. Default: the client's `defaultRepo`. */
  repo?: string;
  /** The commit that was checked. */
  sha: string;
  /** The check's name. A later report of that name takes its place. */
  name: string;
  /** How it ended, if it has. */
  conclusion: "success" | "failure" | "neutral" | "pending";
  /** One line, shown beside the name. */
  title?: string;
  /** The findings, in Markdown. */
  summary?: string;
  /** Where the details are. */
  url?: string;
  /** Remarks on lines, up to 50. */
  annotations?: readonly ReportAnnotation[];
}

/** A remark on one line of a file. */
export interface ReportAnnotation {
  /** The file. */
  path: string;
  /** Its line at that commit. */
  line: number;
  /** What is wrong there. */
  message: string;
  /** Default: `failure` in a check that failed, and else `warning`. */
  level?: "notice" | "warning" | "failure";
}

/** The input of `ci.rerun`. */
export interface CiRerunInput {
  /** The repository, as `owner/name`. Default: the client's `defaultRepo`. */
  repo?: string;
  /** The workflow run's id. */
  run?: number;
  /** One job's id, in place of all that failed. */
  job?: number;
  /** Also the jobs that passed. */
  all?: boolean;
}

/** The input of `ci.wait`. */
export interface CiWaitInput {
  /** The repository, as `owner/name`. Default: the client's `defaultRepo`. */
  repo?: string;
  /** A pull request, for its head commit. */
  pr?: number;
  /** A branch, a tag or a commit SHA. */
  ref?: string;
  /** The names of checks not to wait for, such as the job that makes this call. */
  ignore?: readonly string[];
  /** How long to wait, up to an hour. Default 50,000. */
  timeoutMs?: number;
}

/** The input of `ci.watchRun`. */
export interface CiWatchRunInput {
  /** The repository, as `owner/name`. Default: the client's `defaultRepo`. */
  repo?: string;
  /** The workflow run's id. */
  run: number;
  /** An attempt of the run, from 1. Default: the latest. */
  attempt?: number;
  /** How long to wait, up to an hour. Default 50,000. */
  timeoutMs?: number;
}

/** The input of `account.inbox`. */
export interface AccountInboxInput {
  /** Only this repository, as `owner/name`. */
  repo?: string;
  /** Only the repositories of this user or organization. */
  owner?: string;
  /** Whose inbox, as far as the token can see it. Default: this account's. An App's token must name a person. */
  user?: string;
  /** Mentions count in items updated since then. Default: 7 days ago. */
  since?: string;
  /** The most items to return, up to 1,000. Default 30. */
  limit?: number;
  /** The `next` of an earlier call with the same input. */
  cursor?: string;
}

/** The input of `account.status`. */
export type AccountStatusInput = Record<string, never>;

/** The input of `discussions.comment`. */
export interface DiscussionsCommentInput {
  /** The repository, as `owner/name`. Default: the client's `defaultRepo`. */
  repo?: string;
  /** The discussion's number. */
  number: number;
  /** The comment, in Markdown. */
  body: string;
  /** The `id` of a comment in this discussion. A reply's stands for its thread. */
  replyTo?: string;
}

/** The input of `discussions.create`. */
export interface DiscussionsCreateInput {
  /** The repository, as `owner/name`. Default: the client's `defaultRepo`. */
  repo?: string;
  /** A category's name, such as `General` or `Q&A`. */
  category: string;
  /** Its title. */
  title: string;
  /** Its text, in Markdown. */
  body: string;
}

/** The input of `discussions.get`. */
export interface DiscussionsGetInput {
  /** The repository, as `owner/name`. Default: the client's `defaultRepo`. */
  repo?: string;
  /** The discussion's number. */
  number: number;
  /** In a tool, shows the collapsed details and HTML of bots too. Typed results are always whole. */
  unfold?: boolean;
  /** The `next` of an earlier call with the same input. */
  cursor?: string;
}

/** The input of `discussions.list`. */
export interface DiscussionsListInput {
  /** Default `open`. */
  state?: "open" | "closed" | "all";
  /** A category's name. */
  category?: string;
  /** Only questions with, or without, a chosen answer. Categories that take no answers are left out. */
  answered?: boolean;
  /** The most items to return, up to 1,000. Default 30. */
  limit?: number;
  /** The `next` of an earlier call with the same input. */
  cursor?: string;
  /** The repository, as `owner/name`. Default: the client's `defaultRepo`. */
  repo?: string;
}

/** The input of `notifications.list`. */
export interface NotificationsListInput {
  /** Only this repository, as `owner/name`. */
  repo?: string;
  /** Only the repositories of this user or organization. */
  owner?: string;
  /** Also those that were read. */
  includeRead?: boolean;
  /** Only threads in which this account takes part or is mentioned. */
  participating?: boolean;
  /** Only those updated since then. */
  since?: string;
  /** The most items to return, up to 1,000. Default 30. */
  limit?: number;
  /** The `next` of an earlier call with the same input. */
  cursor?: string;
}

/** The input of `notifications.markRead`. */
export interface NotificationsMarkReadInput {
  /** The repository, as `owner/name`. Default: the client's `defaultRepo`. */
  repo?: string;
  /** Threads of this repository, from `notifications.list`. */
  ids?: readonly number[];
  /** Instead, all of the repository's that were last updated before then. */
  before?: string;
}

/** The input of `security.getAlert`. */
export interface SecurityGetAlertInput {
  /** The repository, as `owner/name`. Default: the client's `defaultRepo`. */
  repo?: string;
  /** Its scanner, since each numbers its own alerts. */
  kind: "secret" | "code" | "dependabot";
  /** The alert's number. */
  number: number;
  /** The `next` of an earlier call with the same input. */
  cursor?: string;
}

/** The input of `security.listAlerts`. */
export interface SecurityListAlertsInput {
  /** The repository, as `owner/name`. Default: the client's `defaultRepo`. */
  repo?: string;
  /** Only this scanner's. */
  kind?: "secret" | "code" | "dependabot";
  /** Default `open`. */
  state?: "open" | "closed" | "all";
  /** Leaves out lesser ones. Secrets are always included. */
  minSeverity?: "critical" | "high" | "medium" | "low";
  /** The most items to return, up to 1,000. Default 30. */
  limit?: number;
  /** The `next` of an earlier call with the same input. */
  cursor?: string;
}

/** The input of `projects.items`. */
export interface ProjectsItemsInput {
  /** The organisation or user that owns the projects. */
  org: string;
  /** The project's number. */
  project: number;
  /** Only items with these values, such as `{ Status: "Todo" }`. `""` finds those that have none. */
  where?: Record<string, string | number>;
  /** The most items to return, up to 1,000. Default 30. */
  limit?: number;
  /** The `next` of an earlier call with the same input. */
  cursor?: string;
}

/** The input of `projects.list`. */
export interface ProjectsListInput {
  /** The organisation or user that owns the projects. */
  org: string;
  /** Default `open`. */
  state?: "open" | "closed" | "all";
  /** The most items to return, up to 1,000. Default 30. */
  limit?: number;
  /** The `next` of an earlier call with the same input. */
  cursor?: string;
}

/** The input of `projects.setItem`. */
export interface ProjectsSetItemInput {
  /** The organisation or user that owns the projects. */
  org: string;
  /** The project's number. */
  project: number;
  /** An issue or pull request, as `owner/name#7` or its address, or a draft's id from `projects.items`. */
  item: string;
  /** New values, such as `{ Status: "Done", Estimate: 3 }`. `""` clears a field. */
  values?: Record<string, string | number>;
}

/** The input of `gists.create`. */
export interface GistsCreateInput {
  /** Up to 100 files. */
  files: readonly NewGistFile[];
  /** One line about it. */
  description?: string;
  /** `true` lists it on your profile and in searches. By default it is secret. */
  public?: boolean;
}

/** One file of a new gist. */
export interface NewGistFile {
  /** The file's name. */
  name: string;
  /** Its text. GitHub takes no blank file. */
  content: string;
}

/** The input of `gists.get`. */
export interface GistsGetInput {
  /** The gist's id, or its address. */
  id: string;
  /** Only the file of this name. */
  file?: string;
  /** The `next` of an earlier call with the same input. */
  cursor?: string;
}
