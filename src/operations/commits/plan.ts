import { invalidInput } from "../../core/errors.js";
import { shortBranch } from "../../core/names.js";
import type { Context, Draft } from "../../define/operation.js";
import { needs } from "../../permissions/needs.js";
import { literal } from "../../render/markdown.js";
import { toText } from "../common/blob.js";
import { plural, shortSha } from "../common/format.js";
import { WRITES_DEFAULT_BRANCH } from "../common/refs.js";
import { addedText, withLineFeeds } from "../common/text.js";
import { checkChanges } from "./clashes.js";
import { refusePlainLfsFiles } from "./lfs.js";
import { refuseMistyped } from "./mistyped.js";
import { type PlacedChanges, readParent } from "./parent.js";
import { type CommitPayload, commitMessageOf, needsGitData } from "./payload.js";
import { vacatedBy } from "./placement.js";
import { previewDiffs, previewWithoutReading, remarksOn } from "./preview.js";
import { type Resolved, resolveChanges } from "./resolve.js";
import { tallyOf } from "./tally.js";
import { checkUnseen } from "./unseen.js";
import { toWrites } from "./writes.js";

interface WantedCommit extends PlacedChanges {
  message: string;
  allowEmpty?: boolean;
}

const UNSIGNED =
  "This commit needs the git data API, as any with a file mode does, and there GitHub signs only an app's commits.";
const UNSIGNED_BY_REST =
  "GitHub's GraphQL API is not answering, so this commit is made through REST, where it is not signed unless an app makes it.";

function isUnchanged({ from, entry, mode, before, after = before, binary }: Resolved): boolean {
  if (from !== undefined || !entry || mode !== entry.mode) return false;
  return binary ? binary.oid === entry.oid : after === before;
}

/** What the credentials guard checks. Without its zero bytes, a key in UTF-16 reads as any other. */
function textAddedBy({ before = "", after = "", binary }: Resolved, mayShow: boolean): string {
  if (!binary) return mayShow ? addedText(after, before) : after;
  const text = toText(binary.bytes);
  return `${text}\n${text.replaceAll("\0", "")}`;
}

/** @param ifTaken What to do if the branch is to be created, and exists. */
export async function planCommit(
  given: WantedCommit,
  context: Context,
  ifTaken: string,
): Promise<Draft<CommitPayload> & { defaultBranch?: string }> {
  const { repo } = context;
  const { from, message } = given;
  const branch = shortBranch(given.branch);
  const { start, entries, changes } = await readParent(context, { ...given, branch }, ifTaken);
  const clashes = checkChanges(changes, true);
  if (clashes.length > 0) throw invalidInput(...clashes);
  refuseMistyped(changes, entries);
  const mayShow = context.admit(needs.contents(repo));
  const tree = { commit: start.commit?.oid, entries, vacated: vacatedBy(changes), mayShow };
  const resolved = await resolveChanges(context, changes, tree);
  await refusePlainLfsFiles(context, resolved, tree);

  // Saying that a file is unchanged would reveal its content, which takes the right to read it.
  const unchanged = new Set(mayShow ? resolved.filter(isUnchanged) : []);
  const changed = resolved.filter((one) => !unchanged.has(one));
  if (changed.length === 0 && !given.allowEmpty) {
    throw invalidInput(
      "changes: leave every file as it is (line endings and a BOM are kept), so there is nothing to commit",
    );
  }
  const files = toWrites(changed, tree);
  if (start.isEmpty && needsGitData(files))
    throw invalidInput(
      "changes: must be one plain file in a first commit, since GitHub takes nothing else there",
    );

  const origin = from === "HEAD" ? start.defaultBranch : from && shortBranch(from);
  const unread = await checkUnseen(context, { branch, origin }, changed);
  const [headline = "", ...rest] = withLineFeeds(message).trim().split("\n");
  const remarks = changed.flatMap((one) => remarksOn(one, mayShow));
  // A first commit goes through REST in any case.
  const isByRest = !start.isEmpty && (context.wasFallback ?? start.isByRest ?? false);
  const payload: CommitPayload = {
    repositoryId: start.repositoryId,
    branch,
    branchId: start.branchId,
    from,
    parent: start.commit && { commit: start.commit.oid, tree: start.commit.tree.oid },
    headline: headline.trimEnd(),
    body: rest.join("\n").replace(/^\n+/, ""),
    files,
    ...(isByRest && { isByRest }),
    notes: [...unchanged].map(({ path }) => `${literal(path)} was already so, and is not in the commit.`),
    remarks: isByRest ? [...remarks, UNSIGNED_BY_REST] : remarks,
    tally: tallyOf(changed),
  };
  const paths = files.map(({ path }) => path);
  return {
    summary: `Commit ${plural(files.length, "file")} to ${from ? "the new branch " : ""}${branch} of ${repo.fullName}`,
    preview: [
      { label: "From", value: origin },
      { label: "Parent", value: start.commit && shortSha(start.commit.oid) },
      { label: "Message", text: commitMessageOf(payload) },
      ...(mayShow ? await previewDiffs(changed) : changed.flatMap(previewWithoutReading)),
      ...[...payload.notes, ...payload.remarks].map((note) => ({ note })),
      { note: needsGitData(files) && !isByRest ? UNSIGNED : undefined },
    ],
    payload,
    floating: start.point ? ["remarks", "tally", "parent"] : ["remarks", "tally"],
    start: start.point,
    isFallback: isByRest,
    keepsReads: true,
    permissions: start.isEmpty ? [needs.branch("create", repo, branch)] : [],
    warnings: [
      ...(start.isEmpty || branch === start.defaultBranch ? [WRITES_DEFAULT_BRANCH] : []),
      ...(mayShow ? unread : []),
    ],
    newText: [
      branch,
      message,
      ...changes.map(({ path }) => path),
      ...changed.map((one) => ({ place: one.path, text: textAddedBy(one, mayShow) })),
    ],
    paths: [...paths, ...start.guardedPaths],
    waitingMerges: start.waitingMerges,
    defaultBranch: start.defaultBranch,
  };
}
