import { fingerprint } from "../../core/hash.js";
import type { Context } from "../../define/operation.js";
import { type Connection, holdsAll, nodesOf } from "../common/graphql.js";
import type { RawPull } from "../common/pull.js";

// Reading a diff notes which files have a thread, so that a review of other files need not read the comments to rule
// out a repeat. A thread's path never changes, and a new comment changes the pull request's revision.

export const THREAD_PATHS = "reviewThreads(first:100){totalCount nodes{path}}";

export interface ThreadPathsNode {
  reviewThreads: Connection<{ path: string }>;
}

const nameOf = (number: number): string => `the files with a thread in #${number}`;

function revisionOf({ updated_at: time, review_comments: count }: RawPull): string {
  return `${time}/${count}`;
}

/** @param node Must have been asked for after `pull` was read, or it could lack a thread that `pull` counts. */
export async function noteThreadPaths(
  context: Context,
  pull: RawPull,
  node: ThreadPathsNode | undefined,
): Promise<void> {
  const paths = nodesOf(node?.reviewThreads).map(({ path }) => path);
  if (pull.review_comments !== 0 && !holdsAll(node?.reviewThreads)) return;
  const marks = await Promise.all([...new Set(paths)].map(fingerprint));
  context.seen.show({ name: nameOf(pull.number), version: [revisionOf(pull), ...marks].join(" ") });
}

/**
 * Whether it is known that none of these files has a thread.
 * @param reading The pull request as it is now. It is awaited only if there is a note for it to confirm.
 */
export async function haveNoThread(
  context: Context,
  number: number,
  paths: readonly string[],
  reading: Promise<{ pull: RawPull }>,
): Promise<boolean> {
  const [revision, ...marks] = (await context.seen.versionOf(nameOf(number)))?.split(" ") ?? [];
  if (!revision) return false;
  const wanted = await Promise.all(paths.map(fingerprint));
  return !wanted.some((mark) => marks.includes(mark)) && revision === revisionOf((await reading).pull);
}
