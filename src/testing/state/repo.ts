import { cached } from "../collections.js";
import { addNotification, type NotificationSeed, type NotificationThread } from "./account.js";
import { type Alert, type AlertSeed, addAlert, type Scanner } from "./alerts.js";
import {
  addCheck,
  type Check,
  type CheckSeed,
  Run,
  type RunSeed,
  type Status,
  type StatusSeed,
  type Workflow,
  type WorkflowSeed,
} from "./ci.js";
import { Discussion, type DiscussionCategory, type DiscussionSeed } from "./discussion.js";
import { GitRepo } from "./git-repo.js";
import type { Label, Milestone } from "./issue.js";
import { authored, Issue, type IssueSeed } from "./issue.js";
import { Pull, type PullSeed } from "./pull.js";
import type { AssetSeed, Release, ReleaseSeed } from "./release.js";
import type { RepoSeed, RepoSettings, Role } from "./repo-seed.js";
import { sameName, VIEWER, type World } from "./world.js";

/** A repository in the sandbox. It is live: read it after a write, or assign to it. */
export class Repo extends GitRepo implements RepoSettings {
  declare id: number;
  declare nodeId: string;
  owner = "";
  name = "";
  private = false;
  access: RepoSettings["access"] = "write";
  description: string | null = null;
  language: string | null = "TypeScript";
  topics: string[] = [];
  stars = 0;
  archived = false;
  hasIssues = true;
  hasDiscussions = true;
  scanners: Scanner[] = ["dependabot", "code", "secret"];
  issueTypes = ["Task", "Bug", "Feature"];
  allowsAutoMerge = false;
  mergeMethods = ["merge", "squash", "rebase"];
  collaborators: string[] = [];
  roles: Record<string, Role> = {};
  outsideCollaborators: string[] = [];
  privateMembers: string[] = [];
  readonly createdAt: string;
  readonly parent?: Repo;
  readonly formerNames: string[] = [];
  /** Issues and pull requests, by number. */
  readonly items = new Map<number, Issue>();
  /** Numbers that were transferred away or (null) deleted. */
  readonly departed = new Map<number, Issue | null>();
  /** By lower-case name. */
  readonly labels = new Map<string, Label>();
  readonly milestones: Milestone[] = [];
  readonly releases: Release[] = [];
  latestRelease?: Release;
  readonly checks: Check[] = [];
  readonly statuses: Status[] = [];
  readonly workflows: Workflow[] = [];
  readonly runs: Run[] = [];
  readonly discussions: Discussion[] = [];
  readonly discussionCategories: DiscussionCategory[] = [];
  readonly alerts: Alert[] = [];
  readonly notifications: NotificationThread[] = [];
  #lastNumber = 0;

  constructor(world: World, fullName: string, { files, empty, ...settings }: RepoSeed = {}, parent?: Repo) {
    super(world, parent?.git);
    Object.assign(world.identify("R", this, this), settings);
    this.parent = parent;
    this.createdAt = world.stamp();
    this.#setName(fullName);
    world.repos.push(this);
    if (parent) for (const [name, sha] of parent.refs) this.refs.set(name, sha);
    else if (!empty) {
      this.commit(this.defaultBranch, files ?? { "README.md": `# ${this.name}\n` }, {
        message: "Initial commit",
      });
    }
  }

  get fullName(): string {
    return `${this.owner}/${this.name}`;
  }
  /** Without pull requests. */
  get issues(): Issue[] {
    return [...this.items.values()].filter((item) => !(item instanceof Pull));
  }
  get pulls(): Pull[] {
    return [...this.items.values()].filter((item) => item instanceof Pull);
  }
  get forks(): Repo[] {
    return this.world.repos.filter(({ parent }) => parent === this);
  }
  /** The issue or pull request with this number. */
  issue = (number: number) => this.items.get(number) as Issue;
  /** The pull request with this number. */
  pull = (number: number) => this.items.get(number) as Pull;

  #setName(fullName: string): void {
    [this.owner, this.name] = fullName.split("/") as [string, string];
    this.world.user(this.owner, "Organization");
  }

  /** The old name then redirects. */
  rename(fullName: string): void {
    this.formerNames.push(this.fullName);
    this.#setName(fullName);
  }

  /** This owner's repository in the same network of forks. */
  forkOf(owner: string): Repo | undefined {
    return this.world.repos.find((repo) => repo.git === this.git && sameName(repo.owner, owner));
  }

  /**
   * Forks it, or gives the fork that this owner has.
   * @param name An owner, or `owner/name` for a fork with another name.
   */
  fork(name: string, settings: Partial<RepoSettings> = {}): Repo {
    const [owner = name, own] = name.split("/");
    this.world.user(owner);
    const seed = { private: this.private, defaultBranch: this.defaultBranch, ...settings };
    return (
      (own ? undefined : this.forkOf(owner)) ??
      new Repo(this.world, `${owner}/${own ?? this.name}`, seed, this)
    );
  }

  override allRefs(): Map<string, string> {
    const heads = this.pulls.map((pull) => [`refs/pull/${pull.number}/head`, pull.headSha] as const);
    return new Map([...this.refs, ...heads]);
  }

  /** Closes the pull requests that come from it or go into it. */
  deleteBranch(name: string): void {
    for (const pull of this.world.repos.flatMap((repo) => repo.pulls)) {
      const uses =
        (pull.headRepo === this && pull.head === name) || (pull.repo === this && pull.base === name);
      if (uses && pull.state === "open") pull.close();
    }
    this.refs.delete(`refs/heads/${name}`);
  }

  /** @internal */
  takeNumber(item: Issue, number = this.#lastNumber + 1): number {
    this.#lastNumber = Math.max(this.#lastNumber, number);
    this.items.set(number, item);
    return number;
  }

  /** Opens an issue, with the next number unless it names one. */
  addIssue(seed: IssueSeed = {}): Issue {
    const issue = new Issue(this, seed);
    if (seed.state === "closed") issue.close(seed.stateReason);
    return issue;
  }

  /** Opens a pull request. A head branch that does not exist is made, with one commit. */
  addPull(seed: PullSeed = {}): Pull {
    const pull = new Pull(this, seed);
    if (seed.state === "closed" && !pull.merged) pull.close();
    return pull;
  }

  /** It takes the next number after the issues and pull requests. */
  addDiscussion(seed: DiscussionSeed = {}): Discussion {
    const discussion = new Discussion(this, ++this.#lastNumber, seed);
    this.discussions.push(discussion);
    return discussion;
  }

  /** Raises a security alert. */
  addAlert = (seed: AlertSeed): Alert => addAlert(this, seed);
  /** Notifies an account, by default that of `sandbox.token`. */
  addNotification = (seed: NotificationSeed = {}): NotificationThread => addNotification(this, seed);

  /** Gives an account write access. */
  addCollaborator(login: string): string {
    if (!this.collaborators.includes(login)) this.collaborators.push(login);
    return login;
  }

  /** What an account was granted here. Anyone may read a public repository without a role. */
  roleOf(login: string): Role | undefined {
    if (sameName(this.owner, login)) return "admin";
    const [, given] = Object.entries(this.roles).find(([name]) => sameName(name, login)) ?? [];
    return given ?? (this.assignable.some((name) => sameName(name, login)) ? "write" : undefined);
  }

  get assignable(): string[] {
    const holders = [...this.world.credentials.values()].filter(
      ({ push, kind }) => push && kind !== "installation",
    );
    return [...new Set([VIEWER, ...holders.map(({ user }) => user), ...this.collaborators])];
  }

  /** Makes a label, or changes the one of that name. */
  addLabel(name: string, seed: Partial<Label> = {}): Label {
    const make = () => this.world.identify("LA", { name, color: "ededed", description: null }, this);
    return Object.assign(cached<Label>(this.labels, name.toLowerCase(), make), seed);
  }

  /** Makes a milestone, or changes the one of that title. */
  addMilestone(title: string, seed: Partial<Milestone> = {}): Milestone {
    const known = this.milestones.find((milestone) => milestone.title === title);
    if (known) return Object.assign(known, seed);
    const number = (this.milestones.at(-1)?.number ?? 0) + 1;
    const fields = { number, title, description: null, dueOn: null, createdAt: this.world.stamp() };
    const milestone = this.world.identify("MI", { ...fields, state: "open" as const, ...seed }, this);
    this.milestones.push(milestone);
    return milestone;
  }

  /** Unless it is a draft, it is published, and its tag is made. */
  addRelease({ latest, ...seed }: ReleaseSeed): Release {
    const defaults = {
      name: null,
      target: this.defaultBranch,
      draft: true,
      prerelease: false,
      immutable: false,
      assets: [],
    };
    const fields = { ...defaults, ...seed, ...authored(this, seed), publishedAt: null };
    const release = this.world.identify("RE", fields, this);
    // Were they numbered when first shown, a read would change the ids of what is made after it.
    for (const asset of release.assets as AssetSeed[])
      if (asset.id === undefined) this.world.identify("RA", asset, this);
    this.releases.push(release);
    if (!seed.draft) this.publish(release, latest);
    return release;
  }

  /** A draft's tag is only made now. */
  publish(release: Release, latest = true): void {
    release.draft = false;
    release.publishedAt ??= this.world.stamp();
    if (!this.refs.has(`refs/tags/${release.tag}`)) this.addTag(release.tag, { ref: release.target });
    if (latest && !release.prerelease) this.latestRelease = release;
  }

  /** Reports a check run from an App outside Actions. */
  addCheck = (seed: CheckSeed): Check => addCheck(this, seed);

  /**
   * The SHA itself, if it is a pull request's test merge.
   * @internal
   */
  testMerge(sha: string | undefined): string | undefined {
    return sha?.length === 40 && this.pulls.some((pull) => pull.testMergeSha === sha) ? sha : undefined;
  }

  /** Reports a commit status. */
  addStatus(seed: StatusSeed): Status {
    const fields = {
      ...seed,
      state: seed.state ?? "success",
      sha: this.testMerge(seed.ref) ?? this.sha(seed.ref),
    };
    const status = this.world.identify("SC", { ...fields, createdAt: this.world.stamp() }, this);
    this.statuses.push(status);
    return status;
  }

  /** Makes a workflow, or changes the one of that file. It commits nothing. */
  addWorkflow(file: string, seed: WorkflowSeed = {}): Workflow {
    const known = this.workflows.find((workflow) => workflow.file === file);
    if (known) return Object.assign(known, seed);
    const name = file === "ci.yml" ? "CI" : file.replace(/\.ya?ml$/, "");
    const fields = { file, name, state: "active", dispatch: true, inputs: {}, createdAt: this.world.stamp() };
    const workflow = this.world.identify("W", { ...fields, ...seed }, this);
    this.workflows.push(workflow);
    return workflow;
  }

  /** Adds a workflow run, which has passed unless it says otherwise. */
  addRun(seed: RunSeed = {}): Run {
    const run = new Run(this, seed);
    this.runs.push(run);
    return run;
  }
}
