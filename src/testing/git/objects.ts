import { createHash } from "node:crypto";
import { cached } from "../collections.js";

/** A file, an executable, a symbolic link, a submodule or a directory. */
export type Mode = "100644" | "100755" | "120000" | "160000" | "040000";

/** What a git tree holds under one name. */
export interface Entry {
  mode: Mode;
  sha: string;
}

/** Who made a commit or a tag, and when. */
export interface Signature {
  name: string;
  email: string;
  date: string;
  /** Null when the address belongs to no account. */
  login: string | null;
}

/** A git commit in the sandbox. */
export interface Commit {
  sha: string;
  tree: string;
  parents: string[];
  message: string;
  author: Signature;
  committer: Signature;
  verified: boolean;
  /** Parents are always stored first, so this orders history. */
  sequence: number;
}
interface AnnotatedTag {
  sha: string;
  name: string;
  target: string;
  message: string;
  tagger: Signature;
}
type TreeEdits = Iterable<[path: string, entry: Entry | null]>;

export const DIRECTORY = "040000";
export const SYMLINK = "120000";
export const SUBMODULE = "160000";

export const typeOf = ({ mode }: Entry) =>
  mode === DIRECTORY ? "tree" : mode === SUBMODULE ? "commit" : "blob";
export const isBinary = (bytes: Buffer) => bytes.subarray(0, 8000).includes(0);

const hash = (type: string, bytes: Buffer) =>
  createHash("sha1").update(`${type} ${bytes.length}\0`).update(bytes).digest("hex");
const signed = ({ name, email, date }: Signature) => `${name} <${email}> ${Date.parse(date) / 1000} +0000`;

/** A git object database with git's own hashes. A repository and its forks share one. */
export class Git {
  readonly blobs: Map<string, Buffer> = new Map();
  readonly trees = new Map<string, Map<string, Entry>>();
  readonly commits = new Map<string, Commit>();
  readonly tags = new Map<string, AnnotatedTag>();
  readonly submoduleUrls = new Map<string, string>();
  readonly emptyTree = this.addTree(new Map());
  readonly #derived = new Map<string, unknown>();

  /** Objects never change, so whatever is computed from their SHAs is computed once. */
  derive<Value>(key: string, make: () => Value): Value {
    return cached(this.#derived, key, make) as Value;
  }

  blob = (sha: string) => this.blobs.get(sha) as Buffer;
  tree = (sha: string) => this.trees.get(sha) as Map<string, Entry>;
  commit = (sha: string) => this.commits.get(sha) as Commit;

  addBlob(content: string | Uint8Array): string {
    const bytes = Buffer.from(content);
    const sha = hash("blob", bytes);
    this.blobs.set(sha, bytes);
    return sha;
  }

  addTree(entries: Map<string, Entry>): string {
    const sorted = [...entries]
      .map(([name, entry]) => {
        const raw = Buffer.from(name).toString("latin1");
        return { name, entry, raw, key: entry.mode === DIRECTORY ? `${raw}/` : raw };
      })
      .sort((a, b) => (a.key < b.key ? -1 : 1));
    const rows = sorted.map(
      ({ entry, raw }) => `${Number(entry.mode)} ${raw}\0${Buffer.from(entry.sha, "hex").toString("latin1")}`,
    );
    const sha = hash("tree", Buffer.from(rows.join(""), "latin1"));
    this.trees.set(sha, new Map(sorted.map(({ name, entry }) => [name, entry])));
    return sha;
  }

  addCommit(fields: Omit<Commit, "sha" | "sequence">): string {
    const { tree, parents, author, committer, message } = fields;
    const lines = [`tree ${tree}`, ...parents.map((parent) => `parent ${parent}`)];
    lines.push(`author ${signed(author)}`, `committer ${signed(committer)}`, "", message);
    const sha = hash("commit", Buffer.from(lines.join("\n")));
    if (!this.commits.has(sha)) this.commits.set(sha, { ...fields, sha, sequence: this.commits.size });
    return sha;
  }

  addTag(fields: Omit<AnnotatedTag, "sha">): string {
    const { target, name, tagger, message } = fields;
    const text = `object ${target}\ntype commit\ntag ${name}\ntagger ${signed(tagger)}\n\n${message}`;
    const sha = hash("tag", Buffer.from(text));
    this.tags.set(sha, { ...fields, sha });
    return sha;
  }

  /** The tree that results from setting or (with null) removing paths. Emptied directories vanish. */
  editTree(base: string, edits: TreeEdits): string {
    const entries = new Map(this.tree(base));
    const nested = new Map<string, [string, Entry | null][]>();
    for (const [path, entry] of edits) {
      const slash = path.indexOf("/");
      if (slash >= 0) cached(nested, path.slice(0, slash), () => []).push([path.slice(slash + 1), entry]);
      else if (entry) entries.set(path, entry);
      else entries.delete(path);
    }
    for (const [name, inner] of nested) {
      const before = entries.get(name);
      const wasDirectory = before?.mode === DIRECTORY;
      const sha = this.editTree(wasDirectory ? before.sha : this.emptyTree, inner);
      if (sha !== this.emptyTree) entries.set(name, { mode: DIRECTORY, sha });
      else if (wasDirectory) entries.delete(name);
    }
    return this.addTree(entries);
  }

  /** What is at a path of a commit or tree. The empty path is the root. */
  entry(treeish: string, path: string): Entry | undefined {
    let entry: Entry | undefined = { mode: DIRECTORY, sha: this.commits.get(treeish)?.tree ?? treeish };
    for (const name of path ? path.split("/") : []) {
      entry = entry?.mode === DIRECTORY ? this.tree(entry.sha).get(name) : undefined;
    }
    return entry;
  }

  /** Every entry below a tree, directories included, in git's order. */
  walk(tree: string): [path: string, entry: Entry][] {
    return this.derive(`walk ${tree}`, () => {
      const found: [string, Entry][] = [];
      const visit = (sha: string, prefix: string) => {
        for (const [name, entry] of this.tree(sha)) {
          found.push([prefix + name, entry]);
          if (entry.mode === DIRECTORY) visit(entry.sha, `${prefix}${name}/`);
        }
      };
      visit(tree, "");
      return found;
    });
  }

  ancestors(sha: string): Set<string> {
    return this.derive(`ancestors ${sha}`, () => {
      const seen = new Set([sha]);
      for (const each of seen) for (const parent of this.commit(each).parents) seen.add(parent);
      return seen;
    });
  }

  /** Newest first, limited to commits that changed `path` when it is given. */
  history(sha: string, path = ""): Commit[] {
    const at = (commit: string) => JSON.stringify(this.entry(commit, path));
    const touches = ({ sha, parents }: Commit) =>
      parents.length ? parents.every((parent) => at(parent) !== at(sha)) : at(sha) !== undefined;
    return this.derive(`history ${sha} ${path}`, () =>
      [...this.ancestors(sha)]
        .map(this.commit)
        .filter((commit) => !path || touches(commit))
        .sort((a, b) => b.sequence - a.sequence),
    );
  }

  /** `base..head`, oldest first. */
  between(base: string, head: string): Commit[] {
    const known = this.ancestors(base);
    return this.history(head)
      .filter(({ sha }) => !known.has(sha))
      .reverse();
  }

  mergeBase(one: string, other: string): string | undefined {
    const known = this.ancestors(one);
    return this.history(other).find(({ sha }) => known.has(sha))?.sha;
  }
}
