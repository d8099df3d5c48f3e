/**
 * A local GitHub for testing agents and operations, on Node. docs/testing.md is its manual.
 * @module hubkeep/testing
 */

export type { FileDiff } from "./git/diff.js";
export type { Commit, Entry, Mode, Signature } from "./git/objects.js";
export { FAULT_NAMES, type Fault, type RateLimitFault } from "./http/faults.js";
export type { LoggedRequest } from "./http/log.js";
export type { RouteHandler, RouteReply, RouteRequest } from "./http/own-route.js";
export type { Bucket, RateLimits } from "./http/quota.js";
export type { FaultOptions, Hook, Matcher, Rule, RuleOptions } from "./http/rules.js";
export type { Listening } from "./http/server.js";
export {
  createSandbox,
  type RequestOptions,
  type Sandbox,
  type SandboxOptions,
  type SandboxResponse,
} from "./sandbox.js";
export { type LiveSample, liveSampler, type OwnThings } from "./scenarios/live.js";
export type { Gist, GistSeed, NotificationSeed, NotificationThread } from "./state/account.js";
export type { Alert, AlertSeed, Scanner } from "./state/alerts.js";
export type { Artifact, ArtifactSeed } from "./state/artifacts.js";
export type { Protection, RequiredCheck, Ruleset } from "./state/branch-rules.js";
export type {
  Annotation,
  Check,
  CheckSeed,
  JobSeed,
  Progress,
  Run,
  RunSeed,
  Status,
  StatusSeed,
  StepSeed,
  Workflow,
  WorkflowSeed,
} from "./state/ci.js";
export type {
  Discussion,
  DiscussionCategory,
  DiscussionComment,
  DiscussionCommentSeed,
  DiscussionSeed,
} from "./state/discussion.js";
export type { Change, Changes, CommitOptions } from "./state/git-repo.js";
export type {
  Authored,
  Comment,
  CommentSeed,
  Issue,
  IssueEvent,
  IssueSeed,
  Label,
  Milestone,
  Reaction,
} from "./state/issue.js";
export type { FieldSeed, Project, ProjectField, ProjectRow, ProjectSeed } from "./state/project.js";
export type { MergeOptions, Pull, PullSeed } from "./state/pull.js";
export type { AssetSeed, Release, ReleaseSeed } from "./state/release.js";
export type { Repo } from "./state/repo.js";
export type { RepoSeed, RepoSettings, Role } from "./state/repo-seed.js";
export type {
  Anchor,
  Review,
  ReviewComment,
  ReviewSeed,
  ReviewState,
  Side,
  Thread,
  ThreadSeed,
} from "./state/reviews.js";
export type { TokenOptions, User } from "./state/world.js";
