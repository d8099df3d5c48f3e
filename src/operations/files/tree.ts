import * as z from "zod";
import { GitHubError, hasCode, invalidInput, quoted } from "../../core/errors.js";
import { MAX_GLOB_LENGTH } from "../../core/glob.js";
import { folderOf } from "../../core/names.js";
import { backslashHint } from "../../core/path-patterns.js";
import type { Chunk } from "../../core/sequence.js";
import { defineRead } from "../../define/define.js";
import { continued, fileOrFolder, inRepo, optional } from "../../define/fields.js";
import { ofKind } from "../../define/kinds.js";
import type { ReadContext } from "../../define/operation.js";
import { line } from "../../render/line.js";
import { notice } from "../../render/sections.js";
import {
  atRevision,
  checkRevision,
  describeRevision,
  headLine,
  isEmptyRepository,
  pinRevision,
  type Revision,
} from "../common/revision.js";
import { compileTreeGlob, foldersForTreeGlob } from "./glob.js";
import { byFolder, entryName, folderLabel, treeLines } from "./listing.js";
import { lookUpHint } from "./nearest.js";
import type { FileTree, TreeEntry } from "./types.js";
import { walkTree } from "./walk.js";

interface Selection extends Revision {
  path?: string;
  glob?: string;
}

interface Arranged extends Chunk<TreeEntry> {
  /** The entries that begin a folder's line. */
  lineStarts: Set<TreeEntry | undefined>;
}

function arrange(chunk: Chunk<TreeEntry>, isFirst: boolean, fits?: (path: string) => boolean): Arranged {
  const groups = [...byFolder(fits ? chunk.items.filter(({ path }) => fits(path)) : chunk.items).values()];
  // This is several times quicker than `flat`.
  const items: TreeEntry[] = [];
  for (const group of groups) for (const entry of group) items.push(entry);
  const isWhole = isFirst && chunk.next === undefined && !chunk.incomplete;
  const lineStarts = new Set(groups.map(([first]) => first));
  return { ...chunk, items, lineStarts, total: isWhole ? items.length : undefined };
}

async function takeEntries(input: Selection, context: ReadContext): Promise<FileTree> {
  const { path = "", glob } = input;
  const fits = glob === undefined ? undefined : compileTreeGlob(glob, path && `${path}/`);
  const enters = glob === undefined ? undefined : foldersForTreeGlob(glob, path && `${path}/`);
  let walk: AsyncGenerator<Chunk<TreeEntry>> | undefined;
  let chunk!: Arranged;

  async function readChunk(from: string | undefined): Promise<Arranged> {
    walk ??= walkTree(context, { ref: input.ref ?? "HEAD", path, from, enters });
    return arrange((await walk.next()).value, from === undefined, fits);
  }

  const { items, ...page } = await context.take<TreeEntry>({
    reserve: 200,
    view: (entry) => [
      chunk.lineStarts.has(entry) && { body: folderLabel(folderOf(entry.path)), kind: "code" },
      { body: entryName(entry), kind: "code" },
    ],
    async *chunks(start) {
      let from = start;
      do {
        chunk = await context.resume(`${input.ref} ${from}`, () => readChunk(from));
        yield chunk;
        from = chunk.next;
      } while (from !== undefined);
    },
  });
  return { entries: items, ...page };
}

/** A directory that has a line of its own need not be named in its parent's too. */
function withoutImplied(entries: TreeEntry[]): TreeEntry[] {
  const folders = byFolder(entries);
  return entries.filter((entry) => entry.type !== "directory" || !folders.has(`${entry.path}/`));
}

export const tree = defineRead({
  description: "List files recursively.",
  brief: "like **/*.ts",
  details: "A tree that GitHub truncates is read subtree by subtree.",
  input: () =>
    z.strictObject({
      ...inRepo(),
      ...atRevision(),
      path: optional(fileOrFolder(), "The folder. Default: the root."),
      glob: optional(
        ofKind("text", z.string()).min(1).max(MAX_GLOB_LENGTH),
        "Only paths that fit this, from the root or from `path`. Without a slash, such as `*.ts`, it is for names at any depth.",
      ),
      ...continued(),
    }),
  presets: ["review", "author"],
  tokenScopes: "Contents: read",
  check: checkRevision,
  permissions: { "git.read contents": "*" },

  async read(given, context): Promise<FileTree> {
    const { pinned: input, named } = await pinRevision(context, given);
    try {
      return { ...named, ...(await takeEntries(input, context)) };
    } catch (error) {
      if (isEmptyRepository(error)) return { entries: [], total: 0, empty: true };
      const folder = quoted(input.path ?? "/", 200);
      if (input.path && hasCode(error, "unprocessable"))
        throw invalidInput(`path: ${folder} is not a folder`);
      if (!hasCode(error, "not_found")) throw error;
      const hint = input.path ? await lookUpHint(context, input.ref, input.path) : "";
      throw new GitHubError(
        "not_found",
        `Not found in ${context.repo.fullName} at ${describeRevision(input)}: the folder ${folder}.${hint} Check each of the three, and that the token can see the repository.${backslashHint(input.path)}`,
        { status: error.status },
      );
    }
  },

  render: ({ headSha, entries, total, empty, next, incomplete }, _input, { continued }) => [
    headLine(headSha),
    empty && line`The repository is empty: it has no commits yet.`,
    !empty &&
      entries.length === 0 &&
      (next || continued ? line`No entries on this page.` : line`No entries.`),
    next && total !== undefined && line`${entries.length} of ${total} entries; path or glob narrows them.`,
    { body: treeLines(withoutImplied(entries)), kind: "code" },
    notice(incomplete),
  ],
});
