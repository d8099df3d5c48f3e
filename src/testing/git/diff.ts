import { cached } from "../collections.js";
import { type Edit, type Hunk, lineEdits, splitLines, toHunks } from "./lines.js";
import { DIRECTORY, type Entry, type Git, isBinary, SUBMODULE } from "./objects.js";

interface PathChange {
  path: string;
  before?: Entry;
  after?: Entry;
  previousPath?: string;
  similarity?: number;
}

/** One file's part of a diff. */
export interface FileDiff extends PathChange {
  status: "added" | "removed" | "modified" | "renamed" | "changed";
  binary: boolean;
  additions: number;
  deletions: number;
  /** @internal */
  edits: Edit[];
  /** @internal */
  hunks: Hunk[];
  /** The hunks without the last newline, as GitHub gives them. Empty when no line changed. */
  patch: string;
}

const MAX_RENAME_PAIRS = 10_000;

export function contentOf(git: Git, entry?: Entry): Buffer {
  if (!entry) return Buffer.alloc(0);
  return entry.mode === SUBMODULE ? Buffer.from(`Subproject commit ${entry.sha}\n`) : git.blob(entry.sha);
}
export const linesOf = (git: Git, entry?: Entry) => splitLines(contentOf(git, entry).toString());

/** The files that differ between two trees, without looking into subtrees that are the same. */
export function changedPaths(git: Git, from: string, to: string, prefix = ""): PathChange[] {
  if (from === to) return [];
  const [old, current] = [git.tree(from), git.tree(to)];
  const subtree = (entry?: Entry) => (entry?.mode === DIRECTORY ? entry.sha : git.emptyTree);
  const file = (entry?: Entry) => (entry?.mode === DIRECTORY ? undefined : entry);
  return [...new Set([...old.keys(), ...current.keys()])].flatMap((name) => {
    const inner = changedPaths(git, subtree(old.get(name)), subtree(current.get(name)), `${prefix}${name}/`);
    const [before, after] = [file(old.get(name)), file(current.get(name))];
    const same = before?.sha === after?.sha && before?.mode === after?.mode;
    return same ? inner : [{ path: prefix + name, before, after }, ...inner];
  });
}

function similarity(git: Git, before?: Entry, after?: Entry): number {
  const unused = new Map<string, number>();
  for (const line of linesOf(git, before)) unused.set(line, (unused.get(line) ?? 0) + 1);
  let common = 0;
  for (const line of linesOf(git, after)) {
    const left = unused.get(line) ?? 0;
    if (left > 0) common += Buffer.byteLength(line);
    unused.set(line, left - 1);
  }
  const size = Math.max(contentOf(git, before).length, contentOf(git, after).length, 1);
  return Math.min(99, Math.floor((100 * common) / size));
}

function pairRenames(git: Git, changes: PathChange[]): PathChange[] {
  const removed = new Set(changes.filter(({ after }) => !after));
  const added = changes.filter(({ before }) => !before);
  const pair = (target: PathChange, source: PathChange, similarity: number) => {
    Object.assign(target, { before: source.before, previousPath: source.path, similarity });
    removed.delete(source);
  };
  const bySha = new Map<string, PathChange[]>();
  for (const source of removed) cached(bySha, source.before?.sha ?? "", () => []).push(source);
  for (const target of added) {
    const source = bySha.get(target.after?.sha ?? "")?.shift();
    if (source) pair(target, source, 100);
  }
  const unpaired = added.filter(({ before }) => !before);
  for (const target of unpaired.length * removed.size <= MAX_RENAME_PAIRS ? unpaired : []) {
    const [best] = [...removed]
      .map((source) => ({ source, score: similarity(git, source.before, target.after) }))
      .sort((a, b) => b.score - a.score);
    if (best && best.score >= 50) pair(target, best.source, best.score);
  }
  return changes.filter((change) => change.after || removed.has(change));
}

function statusOf({ before, after, previousPath }: PathChange): FileDiff["status"] {
  if (previousPath) return "renamed";
  if (!before || !after) return before ? "removed" : "added";
  return before.mode.slice(0, 2) === after.mode.slice(0, 2) ? "modified" : "changed";
}

function diffFile(git: Git, change: PathChange): FileDiff {
  const sides = [change.before, change.after];
  const binary = sides.some((entry) => isBinary(contentOf(git, entry)));
  const [before = [], after = []] = binary ? [] : sides.map((entry) => linesOf(git, entry));
  const edits = lineEdits(before, after);
  const hunks = toHunks(before, after, edits);
  return {
    ...change,
    status: statusOf(change),
    binary,
    additions: edits.reduce((sum, edit) => sum + edit.newEnd - edit.newStart, 0),
    deletions: edits.reduce((sum, edit) => sum + edit.oldEnd - edit.oldStart, 0),
    edits,
    hunks,
    patch: hunks
      .map(({ text }) => text)
      .join("")
      .slice(0, -1),
  };
}

/** The diff between two commits, with renames found by content. Without `from`, everything is new. */
export function diffCommits(git: Git, from: string | undefined, to: string): FileDiff[] {
  const [old, current] = [from ? git.commit(from).tree : git.emptyTree, git.commit(to).tree];
  return git.derive(`diff ${old} ${current}`, () =>
    pairRenames(git, changedPaths(git, old, current))
      .sort((a, b) => (a.path < b.path ? -1 : 1))
      .map((change) => diffFile(git, change)),
  );
}

export function totals(files: FileDiff[]) {
  const additions = files.reduce((sum, file) => sum + file.additions, 0);
  const deletions = files.reduce((sum, file) => sum + file.deletions, 0);
  return { total: additions + deletions, additions, deletions };
}

const ESCAPES: Record<string, string> = { '"': '\\"', "\\": "\\\\", "\t": "\\t", "\n": "\\n", "\r": "\\r" };

function quotePath(path: string): string {
  const escaped = Buffer.from(path)
    .toString("latin1")
    .replace(
      /[^ -~]|["\\]/g,
      (byte) => ESCAPES[byte] ?? `\\${byte.charCodeAt(0).toString(8).padStart(3, "0")}`,
    );
  return escaped === path ? path : `"${escaped}"`;
}

function fileText(git: Git, file: FileDiff): string {
  const { path, before, after, previousPath } = file;
  if (file.status === "changed") {
    const halves = [diffFile(git, { path, before }), diffFile(git, { path, after })];
    return unifiedDiff(git, halves);
  }
  const [a, b] = [quotePath(`a/${previousPath ?? path}`), quotePath(`b/${path}`)];
  const lines = [`diff --git ${a} ${b}`];
  if (!before) lines.push(`new file mode ${after?.mode}`);
  else if (!after) lines.push(`deleted file mode ${before.mode}`);
  else if (before.mode !== after.mode) lines.push(`old mode ${before.mode}`, `new mode ${after.mode}`);
  if (previousPath) {
    lines.push(`similarity index ${file.similarity}%`);
    lines.push(`rename from ${quotePath(previousPath)}`, `rename to ${quotePath(path)}`);
  }
  if (before?.sha !== after?.sha) {
    const short = (entry?: Entry) => entry?.sha.slice(0, 7) ?? "0000000";
    lines.push(
      `index ${short(before)}..${short(after)}${before?.mode === after?.mode ? ` ${after?.mode}` : ""}`,
    );
    const [from, to] = [before ? a : "/dev/null", after ? b : "/dev/null"];
    const label = (name: string) => (name.includes(" ") ? `${name}\t` : name);
    if (file.binary) lines.push(`Binary files ${from} and ${to} differ`);
    else if (file.patch) lines.push(`--- ${label(from)}`, `+++ ${label(to)}`, file.patch);
  }
  return `${lines.join("\n")}\n`;
}

/** What `git diff` would print. */
export function unifiedDiff(git: Git, files: FileDiff[]): string {
  return files.map((file) => fileText(git, file)).join("");
}
