import { type Authored, authored, type Comment } from "./issue.js";
import type { Repo } from "./repo.js";

/** What `discussion.addComment` takes. */
export interface DiscussionCommentSeed extends Authored {
  replies?: (string | Authored)[];
  /** It is the chosen answer. */
  isAnswer?: boolean;
}

/** What `repo.addDiscussion` takes. */
export interface DiscussionSeed extends Authored {
  title?: string;
  /** Default `General`. Only `Q&A` takes answers. */
  category?: string;
  closed?: boolean;
  locked?: boolean;
  comments?: (string | DiscussionCommentSeed)[];
}

/** A comment on a discussion, or a reply to one. */
export interface DiscussionComment extends Comment {
  discussion: Discussion;
  replyTo?: DiscussionComment;
  replies: DiscussionComment[];
}

/** A category of a repository's discussions. */
export interface DiscussionCategory {
  nodeId: string;
  name: string;
}

/** Made on first mention. */
export function categoryOf(repo: Repo, name: string): DiscussionCategory {
  const known = repo.discussionCategories.find((category) => category.name === name);
  if (known) return known;
  const category = repo.world.identify("DIC", { name }, repo);
  repo.discussionCategories.push(category);
  return category;
}

/** A discussion in the sandbox. */
export class Discussion {
  declare id: number;
  declare nodeId: string;
  readonly repo: Repo;
  readonly number: number;
  title: string;
  body: string;
  author: string | null;
  editor?: string;
  category: DiscussionCategory;
  closed: boolean;
  locked: boolean;
  /** Without replies, which each comment holds. */
  readonly comments: DiscussionComment[] = [];
  answer?: DiscussionComment;
  createdAt: string;
  updatedAt: string;

  constructor(repo: Repo, number: number, seed: DiscussionSeed) {
    const { author, body, createdAt, updatedAt } = authored(repo, seed);
    repo.world.identify("D", this, repo);
    this.repo = repo;
    this.number = number;
    this.title = seed.title ?? `Discussion ${number}`;
    this.body = body;
    this.author = author;
    this.editor = seed.editor;
    this.category = categoryOf(repo, seed.category ?? "General");
    this.closed = seed.closed ?? false;
    this.locked = seed.locked ?? false;
    this.createdAt = createdAt;
    this.updatedAt = updatedAt;
    for (const comment of seed.comments ?? []) this.addComment(comment);
  }

  /** Adds a comment or, with `replyTo`, a reply. */
  addComment(seed: string | DiscussionCommentSeed, replyTo?: DiscussionComment): DiscussionComment {
    const given = typeof seed === "string" ? { body: seed } : seed;
    const fields = { ...authored(this.repo, given), discussion: this, replyTo, replies: [] };
    const comment: DiscussionComment = this.repo.world.identify("DC", fields, this.repo);
    (replyTo?.replies ?? this.comments).push(comment);
    if (given.isAnswer) this.answer = comment;
    if (comment.createdAt > this.updatedAt) this.updatedAt = comment.createdAt;
    for (const reply of given.replies ?? []) this.addComment(reply, comment);
    return comment;
  }
}
