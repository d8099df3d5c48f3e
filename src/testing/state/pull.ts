import { cached } from "../collections.js";
import { diffCommits, type FileDiff } from "../git/diff.js";
import { mergeCommits } from "../git/merge.js";
import type { Commit } from "../git/objects.js";
import { rulesOf, unmetRequirement } from "./branch-rules.js";
import type { Changes } from "./git-repo.js";
import { type Authored, authored, Issue, type IssueSeed } from "./issue.js";
import type { Repo } from "./repo.js";
import {
  locate,
  opinions,
  type Review,
  type ReviewComment,
  type ReviewSeed,
  type Thread,
  type ThreadSeed,
} from "./reviews.js";
import { outcomes } from "./rollup.js";
import { CONTRIBUTOR, digest, VIEWER } from "./world.js";

/** What `repo.addPull` takes. */
export interface PullSeed extends IssueSeed {
  head?: string;
  base?: string;
  /** Committed to the head branch first. */
  changes?: Changes;
  /** The repository that holds the head, or the login whose fork does. */
  fork?: Repo | string;
  draft?: boolean;
  merged?: boolean;
  /** Logins, or `org/team`. */
  reviewers?: string[];
  reviews?: ReviewSeed[];
  threads?: ThreadSeed[];
  stack?: { position: number; size: number };
}

/** How a pull request is merged, and by whom. */
export interface MergeOptions {
  method?: "merge" | "squash" | "rebase";
  by?: string;
  title?: string;
  message?: string;
}

/** A pull request in the sandbox. It is live, as an issue is. */
export class Pull extends Issue {
  head: string;
  base: string;
  headRepo: Repo;
  draft: boolean;
  reviewers: string[];
  stack?: { position: number; size: number };
  readonly reviews: Review[] = [];
  readonly threads: Thread[] = [];
  merged = false;
  mergedBy: string | null = null;
  mergeSha: string | null = null;
  /** While true, GitHub has not worked out whether it can merge. */
  computing = false;
  forkDeleted = false;
  /** It waits in its base's merge queue. */
  queued = false;
  /** How it will merge once it may. It stays set across the pushes of those with write access. */
  autoMerge?: MergeOptions;
  /** The commits that its merge made on the base. */
  readonly landed: string[] = [];
  #laggingAt?: string;
  #closedOn?: { head: string; base: string };
  readonly #diffs = new Map<string, Map<string, FileDiff>>();

  constructor(repo: Repo, seed: PullSeed) {
    super(repo, seed, "PR");
    this.base = seed.base ?? repo.defaultBranch;
    this.head = seed.head ?? `change-${this.number}`;
    this.headRepo = typeof seed.fork === "string" ? repo.fork(seed.fork) : (seed.fork ?? repo);
    this.draft = seed.draft ?? false;
    this.stack = seed.stack;
    this.reviewers = [...(seed.reviewers ?? [])];
    const exists = this.headRepo.branch(this.head);
    if (seed.changes || !exists) {
      const changes = seed.changes ?? { [`change-${this.number}.txt`]: `${this.title}\n` };
      const from = exists ?? repo.sha(this.base);
      this.headRepo.commit(this.head, changes, { from, message: this.title, author: this.author });
    }
    for (const review of seed.reviews ?? []) this.addReview(review);
    for (const thread of seed.threads ?? []) this.addThread(thread);
    if (seed.merged) this.merge({ by: CONTRIBUTOR });
  }

  get headSha(): string {
    return this.#closedOn?.head ?? this.#laggingAt ?? this.headRepo.sha(this.head);
  }
  get baseSha(): string {
    return this.#closedOn?.base ?? this.repo.sha(this.base);
  }
  /** The commit that GitHub makes to try the merge. It is on no branch, but can be given statuses. */
  get testMergeSha(): string {
    return digest(this.baseSha + this.headSha).slice(0, 40);
  }
  /** Where the test merge has a status, that decides in place of the head. */
  get #judgedSha(): string {
    const { testMergeSha } = this;
    return this.repo.statuses.some(({ sha }) => sha === testMergeSha) ? testMergeSha : this.headSha;
  }
  get files(): FileDiff[] {
    return this.filesAt(this.headSha);
  }
  get commits(): Commit[] {
    return this.repo.git.between(this.baseSha, this.headSha);
  }
  get behind(): boolean {
    return !this.repo.git.ancestors(this.headSha).has(this.baseSha);
  }
  /** Undefined on a conflict. */
  get mergedTree(): string | undefined {
    return mergeCommits(this.repo.git, this.baseSha, this.headSha);
  }

  /** @internal */
  filesAt(commit: string): FileDiff[] {
    return diffCommits(this.repo.git, this.repo.git.mergeBase(this.baseSha, commit), commit);
  }

  /** @internal */
  fileAt(commit: string, path: string): FileDiff | undefined {
    const index = () => new Map(this.filesAt(commit).map((file) => [file.path, file]));
    return cached(this.#diffs, `${this.baseSha} ${commit}`, index).get(path);
  }

  /** Commits to the head branch. */
  push(changes: Changes, message?: string): string {
    this.touch();
    return this.headRepo.commit(this.head, changes, { message, author: this.author });
  }

  /** Until `catchUp`, the pull request and `refs/pull/N/head` show this head, whatever is pushed to the branch. */
  lag(): void {
    this.#laggingAt = this.headSha;
  }

  /** Ends a `lag`. */
  catchUp(): void {
    this.#laggingAt = undefined;
  }

  /** Closes it unmerged. It keeps the commits that it has now. */
  override close(): void {
    this.#closedOn = { head: this.headSha, base: this.baseSha };
    super.close();
    this.autoMerge = undefined;
    this.stateReason = null;
  }

  /** Opens it again, at its branches' tips. */
  override reopen(): void {
    this.#closedOn = undefined;
    super.reopen();
  }

  /** Adds a review, with a thread for each of its comments. */
  addReview(seed: ReviewSeed = {}): Review {
    const commit = seed.commit ?? this.headSha;
    const fields = { ...authored(this.repo, seed), pull: this, state: seed.state ?? "COMMENTED", commit };
    const review: Review = this.repo.world.identify("PRR", { ...fields, threads: [] }, this.repo);
    this.reviews.push(review);
    for (const comment of seed.comments ?? []) this.addThread(comment, review);
    if (review.state !== "PENDING")
      this.reviewers = this.reviewers.filter((login) => login !== review.author);
    this.touch(review.createdAt);
    return review;
  }

  /** As on GitHub, a lone comment or reply comes with an empty review of its own. */
  addThread(seed: ThreadSeed, review = this.addReview({ author: seed.author })): Thread {
    const { path, line, startLine, side = "RIGHT", resolved = false, outdated } = seed;
    const startSide = startLine ? (seed.startSide ?? side) : undefined;
    const place = locate(this.fileAt(review.commit, path), line, side);
    const fields = { path, line, startLine, side, startSide, resolved, outdated, ...place };
    const thread: Thread = this.repo.world.identify(
      "PRRT",
      { ...fields, pull: this, commit: review.commit, comments: [] },
      this.repo,
    );
    this.threads.push(thread);
    review.threads.push(thread);
    this.reply(
      thread,
      { author: review.author, body: seed.body, createdAt: seed.createdAt, minimized: seed.minimized },
      review,
    );
    for (const reply of seed.replies ?? []) this.reply(thread, reply);
    return thread;
  }

  /** Adds a comment to a thread, by default within an empty review of its own. */
  reply(thread: Thread, seed: string | Authored, within?: Review): ReviewComment {
    const fields = authored(this.repo, typeof seed === "string" ? { body: seed } : seed);
    const review = within ?? this.addReview({ author: fields.author });
    const comment = this.repo.world.identify("PRRC", { ...fields, thread, review }, this.repo);
    thread.comments.push(comment);
    return comment;
  }

  get #requiredReviews(): number {
    return Math.max(...rulesOf(this.repo, this.base).map(({ requiredReviews = 0 }) => requiredReviews));
  }

  get hasMergeQueue(): boolean {
    return rulesOf(this.repo, this.base).some(({ mergeQueue }) => mergeQueue);
  }

  get reviewDecision(): "APPROVED" | "CHANGES_REQUESTED" | "REVIEW_REQUIRED" | null {
    const states = opinions(this).map(({ state }) => state);
    const required = this.#requiredReviews;
    if (states.includes("CHANGES_REQUESTED")) return "CHANGES_REQUESTED";
    if (!required) return null;
    return states.length >= required ? "APPROVED" : "REVIEW_REQUIRED";
  }

  /** Why the base branch's rules refuse a merge. */
  get blocker(): string | undefined {
    const unmet = unmetRequirement(this.repo, this.base, this.#judgedSha);
    if (unmet || !this.#requiredReviews || this.reviewDecision === "APPROVED") return unmet;
    return `At least ${this.#requiredReviews} approving review is required by reviewers with write access.`;
  }

  get mergeState(): "unknown" | "dirty" | "blocked" | "behind" | "unstable" | "clean" {
    if (this.computing || this.state === "closed") return "unknown";
    if (!this.mergedTree) return "dirty";
    if (this.blocker) return "blocked";
    if (this.behind && rulesOf(this.repo, this.base).some(({ upToDate }) => upToDate)) return "behind";
    const results = [...outcomes(this.repo, this.#judgedSha).values()];
    return results.every((result) => result === "success") ? "clean" : "unstable";
  }

  /** Checks that are not required may still be running or failing. */
  get canMergeNow(): boolean {
    return ["clean", "unstable"].includes(this.mergeState);
  }

  /** What GitHub does a moment after the base's rules are met: with auto-merge on, it merges or joins the queue. */
  runAutoMerge(): void {
    if (!this.autoMerge || !this.canMergeNow) return;
    if (this.hasMergeQueue) Object.assign(this, { queued: true, autoMerge: undefined });
    else this.merge(this.autoMerge);
  }

  /** Merges it whatever the base's rules say, and gives the base's new tip. It throws on a conflict. */
  merge({ method = "merge", by = VIEWER, title, message }: MergeOptions = {}): string {
    const { git, world } = this.repo;
    const tree = this.mergedTree;
    if (!tree) throw new Error(`Pull request ${this.number} has conflicts.`);
    const committer = world.signature(by);
    let tip = this.baseSha;
    if (method === "rebase") {
      for (const commit of this.commits.filter(({ parents }) => parents.length === 1)) {
        const picked = mergeCommits(git, tip, commit.sha, commit.parents[0]) ?? tree;
        tip = git.addCommit({ ...commit, tree: picked, parents: [tip], committer });
        this.landed.push(tip);
      }
    } else {
      const squash = method === "squash";
      const subject = squash
        ? `${this.title} (#${this.number})`
        : `Merge pull request #${this.number} from ${this.headRepo.owner}/${this.head}`;
      tip = git.addCommit({
        tree,
        parents: squash ? [tip] : [tip, this.headSha],
        message: `${title ?? subject}\n\n${message ?? (squash ? "" : this.title)}`.trimEnd(),
        author: squash ? world.signature(this.author) : committer,
        committer,
        verified: true,
      });
      this.landed.push(tip);
    }
    this.close();
    Object.assign(this, { merged: true, queued: false, mergedBy: by, mergeSha: tip });
    this.repo.refs.set(`refs/heads/${this.base}`, tip);
    return tip;
  }
}
