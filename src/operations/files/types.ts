import type { Page } from "../../core/sequence.js";
import type { Definition } from "../../outline/types.js";
import type { CommitSummary } from "../commits/types.js";
import type { ItemLink } from "../items/row-types.js";
import type { Authorship, DiffLine } from "../types.js";

export type { Definition };

/** One entry of a directory or a tree. */
export interface TreeEntry {
  /** From the repository's root. */
  path: string;
  type: "file" | "directory" | "symlink" | "submodule";
  /** The git object, or the commit that a submodule is pinned to. */
  sha: string;
  /** A file's size in bytes. */
  size?: number;
}

/** Consecutive lines of a file. */
export interface FileExcerpt {
  startLine: number;
  /** The lines with their line endings. */
  text: string;
}

/** What was found at one path. */
export interface FileContent {
  /** As it was asked for. Empty for the root. */
  path: string;
  /**
   * - `text`: see `text`, or with `match` see `excerpts`.
   * - `directory`: see `entries`.
   * - `binary`: it holds a NUL byte, as UTF-16 text also does.
   * - `lfs`: a Git LFS pointer. `size` is that of the stored file.
   * - `too-large`: over `limits.maxFileBytes`.
   * - `symlink`: a link to anything but a file of this repository. A link to a file has that file's type.
   * - `submodule`: `sha` is its commit and `target` its URL.
   * - `missing`: nothing is there.
   */
  type: "text" | "directory" | "binary" | "lfs" | "too-large" | "symlink" | "submodule" | "missing";
  /** The git object at `path`. */
  sha?: string;
  /** In bytes. */
  size?: number;
  /** Where a symlink points, as it is written in the link, or a submodule's URL. */
  target?: string;
  /** The lines that were asked for, with their line endings and any BOM. Absent where there are `excerpts`. */
  text?: string;
  /** The first line of `text`, or the first that `match` looked at. */
  startLine?: number;
  /** The last such line. Below `startLine` when the file ends before that. */
  endLine?: number;
  /** The lines in the whole file. */
  totalLines?: number;
  /** With `match`: the numbers of the matching lines. */
  matches?: number[];
  /**
   * With `match`: the matching lines, and two lines on each side. With `symbol`: each definition, unless there is just
   * one run of lines, which is in `text`. Empty with `outline`.
   */
  excerpts?: FileExcerpt[];
  /** With `outline`: the file's definitions. With `symbol`: those of that name. Absent if its language has no outline. */
  definitions?: Definition[];
  /** They were read from the layout, or some syntax was not understood, so a definition may be missing or off. */
  approximate?: true;
  /** In a tool: the path that a missing one most likely means. */
  nearest?: string;
  /** The file is not valid UTF-8, so U+FFFD stands for some of its bytes. */
  lossy?: true;
  entries?: TreeEntry[];
  /** Why something that was asked for is not here. */
  incomplete?: string;
}

/** What `files.read` found. */
export interface FileContents {
  /** With `pr`: the commit that was read. */
  headSha?: string;
  /** One for each path, in the order given. */
  files: FileContent[];
}

/** Everything under a folder. */
export interface FileTree {
  /** With `pr`: the commit that was read. */
  headSha?: string;
  /** The entries of one directory stand together. There can be none, with more to come. */
  entries: TreeEntry[];
  /** How many there are on all pages. Absent for a tree that GitHub cannot list at once. */
  total?: number;
  /** The repository has no commits. */
  empty?: true;
  /** Pass this as `cursor` for the rest. */
  next?: string;
  /** Why GitHub itself held something back. */
  incomplete?: string;
}

/** Consecutive lines that one commit last changed. */
export interface BlameRange extends Authorship {
  startLine: number;
  endLine: number;
  sha: string;
  /** The first line of the commit's message. */
  subject: string;
  /** The rest of that message. */
  body: string;
  /** The pull requests that brought the commit, as far as the policy shows them. Absent if GitHub did not tell. */
  pulls?: ItemLink[];
  /** The name written in the commit. */
  authorName: string;
  date: string;
}

/** Who last changed each line of a file. */
export interface Blame {
  /** In the order of the file, cut to the lines that were asked for. */
  ranges: BlameRange[];
  totalLines: number;
  /** Why `pulls` may be absent, or lack some. */
  incomplete?: string;
}

/** One line that `files.grep` found. */
export interface GrepMatch {
  path: string;
  /** Counted from 1. */
  line: number;
  /** The whole line, without its ending. */
  text: string;
  /** With `context`: the lines above it, back to the previous match at most. */
  before?: string[];
  /** With `context`: the lines below it, up to the next match at most. */
  after?: string[];
  /** The innermost definition around it, in a language that has outlines. */
  definition?: Definition;
}

/** Something that `files.grep` was asked to search, and did not. */
export interface Unsearched {
  /** A file, or with a final slash a folder in which nothing was searched. */
  path: string;
  /**
   * - `binary`: it has a NUL byte near its start, which is how git tells.
   * - `utf-16`: text that git also takes for binary.
   * - `lfs`: only its Git LFS pointer was searched.
   * - `submodule`: its files are in another repository.
   * - `too-large`: over `limits.maxFileBytes`.
   * - `not-fetched`: more than one call may fetch. Search it with narrower `paths`.
   */
  reason: "binary" | "utf-16" | "lfs" | "submodule" | "too-large" | "not-fetched";
}

/** What `files.grep` found, by path and then by line. */
export interface GrepMatches extends Page<GrepMatch> {
  /** The commit that was searched. */
  sha: string;
  /** How many lines match, on all pages. */
  total: number;
  /** How many files hold those lines. */
  matchingFiles: number;
  /** How many files were searched. */
  searchedFiles: number;
  unsearched: Unsearched[];
  /** Present unless every file but the binary ones was searched. Only without it does no match prove absence. */
  incomplete?: string;
}

/** A commit in a file's history. */
export interface FileCommit extends CommitSummary {
  /** The file's name at that commit. */
  path: string;
  status: "added" | "removed" | "modified" | "renamed";
  /** The name that it was renamed from. */
  previousPath?: string;
  /** With `match`: the matching lines that the commit added or removed. */
  lines?: DiffLine[];
  /** With `match`: this version is binary or too large to compare, so the commit may or may not match. */
  unsearched?: true;
}
