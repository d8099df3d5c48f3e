import { route } from "../../core/route.js";
import type { Context } from "../../define/operation.js";
import {
  type AnchoredComment,
  type DraftComment,
  hasSuggestion,
  type PatchedFile,
} from "../../diff/anchors.js";
import { type Connection, nodesOf } from "../common/graphql.js";
import type { RawPull } from "../common/pull.js";
import { readPages } from "../common/scan.js";
import { queryAllNodes } from "./all-nodes.js";
import { haveNoThread } from "./thread-paths.js";

interface ThreadNode {
  id: string;
  path: string;
  line: number | null;
  startLine: number | null;
  diffSide: string;
  subjectType: "LINE" | "FILE";
  isResolved: boolean;
  isOutdated: boolean;
  comments: Connection<{ viewerDidAuthor: boolean; body: string }>;
}

const FIELDS =
  "id path line startLine diffSide subjectType isResolved isOutdated comments(first:1){nodes{viewerDidAuthor body}}";

function isOwnAndOpen({ isResolved, isOutdated, subjectType, comments }: ThreadNode): boolean {
  const isInPlace = subjectType === "FILE" || !isOutdated;
  return !isResolved && isInPlace && nodesOf(comments)[0]?.viewerDidAuthor === true;
}

/** Whether anyone has said any of this before. REST tells that, for free when a write is planned again. */
async function mayRepeat(
  context: Context,
  number: number,
  comments: readonly DraftComment[],
): Promise<boolean> {
  const path = route`/repos/${context.repo}/pulls/${number}/comments`;
  const { bodies: pages, isCut } = await readPages<{ body: string }[]>(context, path, { shape: ["id"] });
  const said = new Set(pages.flat().map(({ body }) => wordsOf(body)));
  return isCut || comments.some(({ body }) => said.has(wordsOf(body)));
}

/**
 * The unresolved threads that this account began, unless none can hold any of these comments.
 * @param reading The plan's own reading of the pull request.
 */
export async function readOwnOpenThreads(
  context: Context,
  number: number,
  comments: readonly DraftComment[],
  reading: Promise<{ pull: RawPull; files: readonly PatchedFile[] }>,
): Promise<ThreadNode[]> {
  if (comments.length === 0) return [];
  const paths = comments.map(({ path }) => path);
  if (await haveNoThread(context, number, paths, reading)) {
    // A comment that names a file by its old name goes to the new one, which may have a thread.
    const { files } = await reading;
    if (paths.every((path) => files.some((file) => file.path === path))) return [];
  }
  if (!(await mayRepeat(context, number, comments))) return [];
  return (await queryAllNodes<ThreadNode>(context, number, "reviewThreads", FIELDS)).nodes.filter(
    isOwnAndOpen,
  );
}

function isAt({ path, line, startLine = line, side, body }: AnchoredComment, thread: ThreadNode): boolean {
  if (thread.path !== path) return false;
  if (thread.subjectType === "FILE") return line === undefined;
  // A suggestion replaces its range, so for another range it is another suggestion.
  if (hasSuggestion(body) && (thread.startLine ?? thread.line) !== startLine) return false;
  return thread.line === line && thread.diffSide === side;
}

/** Spacing counts only in a code block, where a suggestion may be about nothing else. */
function wordsOf(body = ""): string {
  const text = body.replaceAll("\r\n", "\n").trim();
  return /```|~~~/.test(text) ? text : text.replace(/\s+/g, " ");
}

/** Leaves out what an open thread already says at that place. Other words may be another point, so they are kept. */
export function withoutRepeats(
  comments: readonly AnchoredComment[],
  open: readonly ThreadNode[],
): { fresh: AnchoredComment[]; notes: string[] } {
  const notes: string[] = [];
  const fresh = comments.filter((comment, index) => {
    const same = open.find(
      (thread) =>
        isAt(comment, thread) && wordsOf(nodesOf(thread.comments)[0]?.body) === wordsOf(comment.body),
    );
    if (same)
      notes.push(`comments[${index}]: Not repeated, as this account already has it open in ${same.id}.`);
    return !same;
  });
  return { fresh, notes };
}
