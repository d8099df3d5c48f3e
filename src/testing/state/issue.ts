import type { Repo } from "./repo.js";
import { CONTRIBUTOR, iso, sameName } from "./world.js";

/** What the seed of anything that someone wrote takes. */
export interface Authored {
  /** Null for a deleted account. */
  author?: string | null;
  body?: string | null;
  createdAt?: string;
  /** Why a maintainer hid this comment or review, such as "spam". */
  minimized?: string;
  /** Who last edited the body. */
  editor?: string;
}

/** A comment in the sandbox. */
export interface Comment {
  id: number;
  nodeId: string;
  author: string | null;
  body: string;
  createdAt: string;
  updatedAt: string;
  /** Why a maintainer hid it, such as "spam". */
  minimized?: string;
  editor?: string;
  reactions?: Reaction[];
}

/** One account's reaction. */
export interface Reaction {
  id: number;
  nodeId: string;
  author: string;
  content: string;
  createdAt: string;
}

/** A label of a repository. */
export interface Label {
  id: number;
  nodeId: string;
  name: string;
  color: string;
  description: string | null;
}

/** A milestone of a repository. */
export interface Milestone {
  id: number;
  nodeId: string;
  number: number;
  title: string;
  state: "open" | "closed";
  description: string | null;
  dueOn: string | null;
  createdAt: string;
}

/** A comment's text, alone or with more about it. */
export type CommentSeed = string | Authored;

/** What `repo.addIssue` takes. */
export interface IssueSeed extends Authored {
  number?: number;
  title?: string;
  state?: "open" | "closed";
  stateReason?: string;
  labels?: string[];
  assignees?: string[];
  /** A title. */
  milestone?: string;
  comments?: CommentSeed[];
  locked?: boolean;
  /** Such as "Bug". */
  type?: string;
  parent?: Issue;
  blockedBy?: Issue[];
}

/** An entry of the timeline, besides the comments, reviews, commits and mentions, which the sandbox works out. */
export interface IssueEvent {
  event: string;
  actor: string;
  createdAt: string;
  /** Further fields, as REST gives them, such as `{ label: { name, color } }`. */
  fields?: object;
  /** The other issue of an event about a link, and the field that REST gives it in. */
  link?: { field: string; issue: Issue };
}

/** The fields that everything written by someone has. */
export function authored(repo: Repo, seed: Authored) {
  const createdAt = repo.world.stamp(seed.createdAt);
  const author = seed.author === undefined ? CONTRIBUTOR : seed.author;
  if (author) repo.world.user(author);
  const { editor, minimized } = seed;
  const updatedAt = editor ? iso(Date.parse(createdAt) + 1000) : createdAt;
  return { author, body: seed.body ?? "", createdAt, updatedAt, minimized, editor };
}

/** An issue in the sandbox. It is live: read it after a write, or assign to it. */
export class Issue {
  declare id: number;
  declare nodeId: string;
  repo: Repo;
  number: number;
  title: string;
  body: string | null;
  author: string | null;
  editor?: string;
  state: "open" | "closed" = "open";
  stateReason: string | null = null;
  labels: string[] = [];
  assignees: string[];
  milestone: Milestone | null;
  locked: boolean;
  lockReason: string | null = null;
  reactions?: Reaction[];
  type?: string;
  duplicateOf?: Issue;
  /** These two follow from other issues' `parent` and `blockedBy`. */
  readonly subIssues = new Set<Issue>();
  readonly blocking = new Set<Issue>();
  readonly events: IssueEvent[] = [];
  readonly comments: Comment[] = [];
  createdAt: string;
  updatedAt: string;
  closedAt: string | null = null;
  #parent?: Issue;
  #blockedBy: readonly Issue[] = [];

  constructor(repo: Repo, seed: IssueSeed, prefix = "I") {
    const { author, createdAt, updatedAt } = authored(repo, seed);
    repo.world.identify(prefix, this, repo);
    this.repo = repo;
    this.number = repo.takeNumber(this, seed.number);
    this.title = seed.title ?? `${prefix === "I" ? "Issue" : "Change"} ${this.number}`;
    this.body = seed.body || null;
    this.author = author;
    this.createdAt = createdAt;
    this.updatedAt = updatedAt;
    this.editor = seed.editor;
    this.locked = seed.locked ?? false;
    this.type = seed.type;
    this.parent = seed.parent;
    this.blockedBy = seed.blockedBy ?? [];
    this.assignees = (seed.assignees ?? []).map((login) => repo.addCollaborator(login));
    this.milestone = seed.milestone ? repo.addMilestone(seed.milestone) : null;
    this.addLabels(seed.labels ?? []);
    for (const comment of seed.comments ?? []) this.addComment(comment);
  }

  get parent(): Issue | undefined {
    return this.#parent;
  }
  set parent(parent: Issue | undefined) {
    this.#parent?.subIssues.delete(this);
    parent?.subIssues.add(this);
    this.#parent = parent;
  }

  get blockedBy(): readonly Issue[] {
    return this.#blockedBy;
  }
  set blockedBy(blockers: readonly Issue[]) {
    for (const blocker of this.#blockedBy) blocker.blocking.delete(this);
    for (const blocker of blockers) blocker.blocking.add(this);
    this.#blockedBy = blockers;
  }

  /** Marks it as updated. */
  touch(time = this.repo.world.stamp()): void {
    if (time > this.updatedAt) this.updatedAt = time;
  }

  /** As on GitHub, a label that the repository lacks is created. */
  addLabels(names: string[]): void {
    this.labels = [...new Set([...this.labels, ...names.map((name) => this.repo.addLabel(name).name)])];
  }

  /** Ignores case. */
  hasLabel = (name: string) => this.labels.some((label) => sameName(label, name));

  /** Adds a comment to its conversation. */
  addComment(seed: CommentSeed): Comment {
    const given = typeof seed === "string" ? { body: seed } : seed;
    const fields = { ...given, ...authored(this.repo, given) };
    const comment = this.repo.world.identify("IC", fields, this.repo);
    // Not enumerable, so that comparing or printing a comment does not drag its whole repository in.
    this.comments.push(Object.defineProperty(comment, "item", { value: this }));
    this.touch(comment.createdAt);
    return comment;
  }

  /** Closes it, by default as completed. */
  close(reason = "completed"): void {
    this.state = "closed";
    this.stateReason = reason;
    this.closedAt = this.repo.world.stamp();
    this.touch(this.closedAt);
  }

  /** Opens it again. */
  reopen(): void {
    this.state = "open";
    this.stateReason = "reopened";
    this.duplicateOf = undefined;
    this.closedAt = null;
    this.touch();
  }

  /** The old number then answers 301. */
  transfer(target: Repo): void {
    this.delete();
    this.repo.departed.set(this.number, this);
    this.repo = target;
    this.number = target.takeNumber(this);
    this.milestone = null;
    this.addLabels([...this.labels]);
    target.world.nodes.set(this.nodeId, { value: this, repo: target });
  }

  /** The number then answers 410. */
  delete(): void {
    this.repo.items.delete(this.number);
    this.repo.departed.set(this.number, null);
    this.repo.world.nodes.delete(this.nodeId);
  }
}
