/**
 * A local GitHub for testing agents and operations, on Node. docs/testing.md is its manual.
 * @module hubkeep/testing
 */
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
export type { Gist, GistSeed, NotificationSeed } from "./state/account.js";
export type { Alert, AlertSeed } from "./state/alerts.js";
export type { Check, CheckSeed, JobSeed, Run, RunSeed } from "./state/ci.js";
export type { Discussion, DiscussionSeed } from "./state/discussion.js";
export type { Changes } from "./state/git-repo.js";
export type { Issue, IssueSeed } from "./state/issue.js";
export type { Project, ProjectSeed } from "./state/project.js";
export type { Pull, PullSeed } from "./state/pull.js";
export type { Release, ReleaseSeed } from "./state/release.js";
export type { Repo } from "./state/repo.js";
export type { RepoSeed } from "./state/repo-seed.js";
export type { Review, ReviewSeed, Thread, ThreadSeed } from "./state/reviews.js";
export type { TokenOptions, User } from "./state/world.js";
