import { GitHubError, hasCode, quoted, reword } from "../../../core/errors.js";
import { foldersAbove } from "../../../core/names.js";
import { backslashHint, compilePaths, compilePattern, isExclusion } from "../../../core/path-patterns.js";
import { sleep } from "../../../core/wait.js";
import type { Context } from "../../../define/operation.js";
import { lfsSize, toText } from "../../common/blob.js";
import type { LineSearch } from "../../common/matcher.js";
import { describeRevision, isEmptyRepository, type Revision } from "../../common/revision.js";
import { withoutBom } from "../../common/text.js";
import { nearestHint, nearestPath } from "../nearest.js";
import type { TreeEntry, Unsearched } from "../types.js";
import { keptFor } from "./kept.js";
import { contentsOf, isKeptWhole, readSnapshot, type Snapshot } from "./snapshot.js";

export interface GrepOutcome {
  snapshot: Snapshot;
  /** In the order of the tree. */
  hits: { file: TreeEntry; lines: number[] }[];
  searchedFiles: number;
  unsearched: Unsearched[];
  /** Those of `paths` that name no file. */
  unmatched: string[];
}

/** Kept files need no waiting, so after this much of them timers and other calls get their turn. */
const BYTES_IN_A_TURN = 4 * 1024 * 1024;

/** The first files that match are kept unpacked, since the first pages quote them. */
const MOST_HIT_BYTES = 8 * 1024 * 1024;

export function textOf(bytes: Uint8Array): string {
  return withoutBom(toText(bytes));
}

function prefixesOf(path: string): string[] {
  return foldersAbove(path).map((folder) => `${folder}/`);
}

/** Each path, or the highest folder above it that holds none of the `others`. */
function collapsedIntoFolders(paths: readonly string[], others: readonly TreeEntry[]): string[] {
  const mixed = new Set(paths.length > 0 ? others.flatMap(({ path }) => prefixesOf(path)) : []);
  return [...new Set(paths.map((path) => prefixesOf(path).find((folder) => !mixed.has(folder)) ?? path))];
}

export async function searchCommit(
  context: Context,
  input: Revision & { paths?: string[] },
  findLines: LineSearch,
  onListed: (snapshot?: Snapshot) => void,
): Promise<GrepOutcome> {
  const { paths = [] } = input;
  const snapshot = await readSnapshot(context, input.ref ?? "HEAD", input.paths).catch((error: unknown) => {
    if (!hasCode(error, "not_found") || isEmptyRepository(error)) throw error;
    throw reword(
      error,
      `Not found: ${context.repo.fullName} at ${describeRevision(input)}. Check both, and that the token can see the repository.`,
    );
  });
  onListed(isKeptWhole(context, snapshot) ? snapshot : undefined);
  const isWanted = compilePaths(paths);
  const wanted = snapshot.entries.filter(({ type, path }) => type !== "directory" && isWanted(path));
  const unmatched = paths.filter((pattern) => {
    const fits = compilePattern(pattern);
    return (
      !isExclusion(pattern) &&
      snapshot.unlisted.length === 0 &&
      !snapshot.entries.some(({ path }) => fits(path))
    );
  });
  if (wanted.length === 0 && paths.length > 0 && snapshot.unlisted.length === 0) {
    const nearest = unmatched[0] && (await nearestPath(unmatched[0], snapshot.entries));
    throw new GitHubError(
      "not_found",
      `No file in ${context.repo.fullName} at ${describeRevision(input)} fits ${quoted(paths.join(", "), 200)}, so nothing was searched.${nearestHint(nearest)}${backslashHint(...paths)}`,
    );
  }

  const files = wanted.filter(({ type }) => type === "file");
  const found = new Map<TreeEntry, number[]>();
  const reasons = new Map<TreeEntry, Unsearched["reason"]>();
  let sinceTurn = 0;
  let keepable = MOST_HIT_BYTES;
  for await (const [file, content] of contentsOf(context, snapshot, files)) {
    if (typeof content === "string") {
      reasons.set(file, content);
      continue;
    }
    const text = textOf(content);
    const lines = await findLines(text);
    found.set(file, lines);
    if (lines.length > 0 && keepable > 0) {
      keepable -= content.length;
      keptFor(context).set(file.sha, content);
    }
    if (lfsSize(text) !== undefined) reasons.set(file, "lfs");
    sinceTurn += content.length;
    if (sinceTurn < BYTES_IN_A_TURN) continue;
    sinceTurn = 0;
    await sleep(0, context.signal);
  }

  const unsearched: Unsearched[] = [];
  const unfetched: string[] = [];
  for (const entry of wanted) {
    const { path, type, size = 0 } = entry;
    const isLarge = size > context.limits.maxFileBytes;
    const reason = type === "submodule" ? type : (reasons.get(entry) ?? (isLarge ? "too-large" : undefined));
    if (reason) unsearched.push({ path, reason });
    else if (type === "file" && !found.has(entry)) unfetched.push(path);
  }
  for (const path of [...collapsedIntoFolders(unfetched, [...found.keys()]), ...snapshot.unlisted]) {
    unsearched.push({ path, reason: "not-fetched" });
  }
  const hits = files
    .map((file) => ({ file, lines: found.get(file) ?? [] }))
    .filter(({ lines }) => lines.length > 0);
  return { snapshot, hits, searchedFiles: found.size, unsearched, unmatched };
}
