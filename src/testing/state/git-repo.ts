import { type Entry, Git, type Mode, SUBMODULE, SYMLINK } from "../git/objects.js";
import type { Protection, Ruleset } from "./branch-rules.js";
import { CONTRIBUTOR, type World } from "./world.js";

/** A file's new content or mode. Null deletes it. */
export type Change =
  | string
  | Uint8Array
  | null
  | { content?: string | Uint8Array; mode?: Mode }
  | { symlink: string }
  | { submodule: string; url?: string };

/** What one commit changes, by path. */
export type Changes = Record<string, Change>;

/** The rest of what `repo.commit` takes. */
export interface CommitOptions {
  /** The parent. On an existing branch this is a force push. */
  from?: string;
  message?: string;
  /** Null for an address that belongs to no account. */
  author?: string | null;
  date?: string;
}

/** The git half of a repository: refs, and the objects behind them. */
export class GitRepo {
  /** @internal */
  readonly world: World;
  /** @internal */
  readonly git: Git;
  /** By full name, such as `refs/heads/main`. */
  readonly refs = new Map<string, string>();
  readonly protections = new Map<string, Protection>();
  readonly rulesets: Ruleset[] = [];
  /** Those that {@link commit} made, oldest first. */
  readonly forcePushes: { branch: string; before: string; after: string; date: string }[] = [];
  defaultBranch = "main";
  /** How long a ref that was made through the API stays unseen by lookups, commits and new pull requests. */
  newRefLagMs = 0;
  readonly #unseenUntil = new Map<string, number>();

  constructor(world: World, git = new Git()) {
    this.world = world;
    this.git = git;
  }

  get empty(): boolean {
    return this.refs.size === 0;
  }

  /** The SHA of the branch's tip, if there is such a branch. */
  branch = (name: string) => this.refs.get(`refs/heads/${name}`);

  /** @internal */
  noteNewRef(ref: string): void {
    if (this.newRefLagMs > 0) this.#unseenUntil.set(ref, Date.now() + this.newRefLagMs);
  }

  /** @internal */
  isUnseen = (ref: string) => Date.now() < (this.#unseenUntil.get(ref) ?? 0);
  /** @internal */
  seenRef = (ref: string) => (this.isUnseen(ref) ? undefined : this.refs.get(ref));

  /** Short names and SHAs of the refs under a prefix, sorted. */
  refsUnder(prefix: string): [name: string, sha: string][] {
    return [...this.allRefs()]
      .filter(([name]) => name.startsWith(prefix))
      .map(([name, sha]): [string, string] => [name.slice(prefix.length), sha])
      .sort(([a], [b]) => (a < b ? -1 : 1));
  }

  /** With those that GitHub keeps for pull requests. */
  allRefs(): Map<string, string> {
    return this.refs;
  }

  /** The full name of the ref that a short name means. As in git, a tag wins over a branch. */
  qualify(name: string): string | undefined {
    const refs = name.includes("pull/") ? this.allRefs() : this.refs;
    if (name === "HEAD") return this.qualify(`refs/heads/${this.defaultBranch}`);
    return [name, `refs/${name}`, `refs/tags/${name}`, `refs/heads/${name}`].find((each) => refs.has(each));
  }

  /** @internal */
  peel = (sha: string) => this.git.tags.get(sha)?.target ?? sha;

  /** The commit that a branch, tag, full ref, SHA or short SHA names, with any `~N` or `^` after it. */
  resolve(revision: string): string | undefined {
    const [, start, steps] = /^(.+)(?:\^|~(\d*))$/.exec(revision) ?? [];
    if (start) {
      let sha = this.resolve(start);
      for (let left = Number(steps || 1); sha && left > 0; left--) sha = this.git.commit(sha).parents[0];
      return sha;
    }
    const ref = this.qualify(revision);
    if (ref) return this.peel((this.refs.get(ref) ?? this.allRefs().get(ref)) as string);
    if (!/^[0-9a-f]{4,40}$/i.test(revision)) return undefined;
    const prefix = this.peel(revision.toLowerCase());
    if (this.git.commits.has(prefix)) return prefix;
    const found = [...this.git.commits.keys()].filter((sha) => sha.startsWith(prefix));
    return found.length === 1 ? found[0] : undefined;
  }

  /** Like `resolve`, for a revision that must exist. */
  sha(revision = this.defaultBranch): string {
    const sha = this.branch(revision) ?? this.resolve(revision);
    if (!sha) throw new Error(`The sandbox repository has no revision "${revision}".`);
    return sha;
  }

  /** Commits to a branch and returns the SHA. A new branch starts from the default one. */
  commit(branch: string, changes: Changes, options: CommitOptions = {}): string {
    const { git } = this;
    const parent = options.from ? this.sha(options.from) : (this.branch(branch) ?? this.resolve("HEAD"));
    const base = parent ? git.commit(parent).tree : git.emptyTree;
    const edits = Object.entries(changes).map(([path, change]): [string, Entry | null] => [
      path,
      this.#toEntry(change, git.entry(base, path)),
    ]);
    const author = this.world.signature(
      options.author === undefined ? CONTRIBUTOR : options.author,
      options.date,
    );
    const sha = git.addCommit({
      tree: git.editTree(base, edits),
      parents: parent ? [parent] : [],
      message: options.message ?? `Update ${edits[0]?.[0] ?? "nothing"}`,
      author,
      committer: author,
      verified: false,
    });
    const before = this.branch(branch);
    if (before && options.from && !git.ancestors(sha).has(before))
      this.forcePushes.push({
        branch,
        before,
        after: sha,
        date: options.date ? this.world.stamp() : author.date,
      });
    this.refs.set(`refs/heads/${branch}`, sha);
    return sha;
  }

  #toEntry(change: Change, before?: Entry): Entry | null {
    if (change === null) return null;
    if (typeof change === "string" || change instanceof Uint8Array) {
      return this.#toEntry({ content: change }, before);
    }
    if ("symlink" in change) return { mode: SYMLINK, sha: this.git.addBlob(change.symlink) };
    if ("submodule" in change) {
      this.git.submoduleUrls.set(change.submodule, change.url ?? "https://git.example/vendor/library.git");
      return { mode: SUBMODULE, sha: change.submodule };
    }
    const sha = change.content === undefined && before ? before.sha : this.git.addBlob(change.content ?? "");
    return { mode: change.mode ?? (before?.mode === "100755" ? before.mode : "100644"), sha };
  }

  /** Makes or moves a branch. */
  addBranch(name: string, from?: string): string {
    const sha = this.sha(from);
    this.refs.set(`refs/heads/${name}`, sha);
    return sha;
  }

  /** With a message, the tag is annotated. Returns the commit's SHA. */
  addTag(name: string, { ref, message }: { ref?: string; message?: string } = {}): string {
    const target = this.sha(ref);
    const tagger = this.world.signature(CONTRIBUTOR);
    this.refs.set(`refs/tags/${name}`, message ? this.git.addTag({ name, target, message, tagger }) : target);
    return target;
  }

  /** Refuses direct pushes and deletion, and holds merges to these rules. */
  protect(branch: string, rules: Protection = {}): void {
    this.protections.set(branch, rules);
  }

  /** Holds merges into the ruleset's branches to its rules. */
  addRuleset(ruleset: Ruleset): Ruleset {
    this.rulesets.push(ruleset);
    return ruleset;
  }

  /** The mode and SHA of what is at a path, by default on the default branch. */
  entry = (path: string, ref?: string) => this.git.entry(this.sha(ref), path);
  /** A file's content. */
  bytes = (path: string, ref?: string): Buffer | undefined =>
    this.git.blobs.get(this.entry(path, ref)?.sha ?? "");
  /** A file's content as text. */
  read = (path: string, ref?: string) => this.bytes(path, ref)?.toString();
  /** Newest first. */
  log = (ref?: string) => this.git.history(this.sha(ref));
}
