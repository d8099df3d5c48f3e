import { invalidInput, quoted } from "../../core/errors.js";
import type { Context } from "../../define/operation.js";
import { literal } from "../../render/markdown.js";
import { blobSha, fromBase64, isExact, toBytes, toText } from "../common/blob.js";
import {
  DIRECTORY,
  EXECUTABLE,
  editableText,
  isFile,
  type PathEntry,
  PLAIN_FILE,
  SUBMODULE,
  SYMLINK,
  verifiedText,
} from "../common/entry.js";
import { recallSpellings } from "../common/seen-spellings.js";
import { lookUpHint } from "../files/nearest.js";
import { type Change, fieldOf, isNewContent } from "./changes.js";
import { newText, withEndings } from "./new-text.js";
import { destinationProblem, type KnownTree, sourceProblem } from "./placement.js";
import { asMeant } from "./spellings.js";

/** A change, worked out against the file that is there. With neither `after` nor `binary`, the content is kept. */
export interface Resolved {
  change: Change;
  path: string;
  /** Where a moved file was. */
  from?: string;
  /** The file as it was. Absent for a new one. */
  entry?: PathEntry;
  /** Absent for a deleted file. */
  mode?: number;
  /** Absent for a new file, and for one whose text was not needed and not at hand. */
  before?: string;
  /** The new text, a symlink's target or a submodule's commit. */
  after?: string;
  /** How many matches its edits replaced. */
  replacements?: number;
  /** New content that is no text. */
  binary?: { bytes: Uint8Array; oid: string };
}

/** Each takes a request, and a pass over the whole tree. */
const MOST_HINTS = 3;

const MODES = { symlink: SYMLINK, submodule: SUBMODULE };

/** The object that the path will hold. Undefined for a deleted file. */
export async function oidAfter({ entry, mode, after, binary }: Resolved): Promise<string | undefined> {
  if (mode === undefined) return undefined;
  if (after === undefined) return binary?.oid ?? entry?.oid;
  return mode === SUBMODULE ? after : blobSha(toBytes(after));
}

function modeAfter({ type, executable }: Change, entry: PathEntry | undefined): number {
  if (type && type !== "file") return MODES[type];
  if (!type && entry && !isFile(entry)) return entry.mode;
  return (executable ?? entry?.mode === EXECUTABLE) ? EXECUTABLE : PLAIN_FILE;
}

/** Text that is meant for a file must not land in a link of that name by mistake. */
function linkProblem(change: Change, entry: PathEntry, mayShow: boolean): string | undefined {
  const isReplaced = change.type && isNewContent(change);
  const isTouched =
    isNewContent(change) || change.edits || change.lineEndings || change.executable || change.type;
  if (isFile(entry) || isReplaced || !isTouched) return undefined;
  if (entry.mode === SUBMODULE)
    return 'is a submodule; give type "submodule", with its new commit as content';
  const target = mayShow && entry.object?.text ? ` to ${literal(quoted(entry.object.text, 200))}` : "";
  return `is a symlink${target}; change the file that it points to, or give type and content to replace it`;
}

async function decoded(base64: string): Promise<Pick<Resolved, "after" | "binary">> {
  const bytes = fromBase64(base64);
  const text = toText(bytes);
  const isText = !text.includes("\0") && isExact(text, bytes);
  return isText ? { after: text } : { binary: { bytes, oid: await blobSha(bytes) } };
}

/** Models fill in fields that they do not mean, so blank content beside `executable` creates a file but empties none. */
function withoutPadding({ forModel }: Context, change: Change, { entries, vacated }: KnownTree): Change {
  const entry = vacated.has(change.path) ? undefined : entries.get(change.path);
  const isPadded = forModel && change.content === "" && change.executable && entry && isFile(entry);
  return isPadded ? { ...change, content: undefined } : change;
}

async function resolveChange(
  context: Context,
  change: Change,
  tree: KnownTree,
  hintFor: (missing: string) => Promise<string>,
): Promise<Resolved | string[]> {
  const { path, moveFrom: from, content, base64 } = change;
  const { entries, vacated, mayShow } = tree;
  const refuse = (reason: string): string[] => [`path: ${quoted(path, 200)} ${reason}`];
  const refuseSource = (reason: string): string[] =>
    from ? [`moveFrom: ${quoted(from, 200)} ${reason}`] : refuse(reason);

  const isFree = (entries.get(path)?.mode ?? DIRECTORY) === DIRECTORY || vacated.has(path);
  const isNew = !from && isNewContent(change) && isFree;
  const missing = isNew ? undefined : sourceProblem(from ?? path, tree);
  if (missing) {
    const couldBeCreated = missing === "does not exist" && !from && !change.delete;
    const problem = couldBeCreated ? `${missing}; give content to create it` : missing;
    const hint = await hintFor(from ?? path);
    return refuseSource(hint ? `${problem}.${hint}` : problem);
  }
  const taken = (isNew || from) && (await destinationProblem(context, path, tree));
  if (taken) return refuse(taken);

  const entry = isNew ? undefined : entries.get(from ?? path);
  const known = {
    change,
    path,
    from,
    entry,
    before: entry?.mode === SUBMODULE ? entry.oid : entry && (await verifiedText(entry)),
  };
  if (change.delete) return known;
  const misdirected = entry && linkProblem(change, entry, mayShow);
  if (misdirected) return refuseSource(misdirected);
  // Either of these two fields could be the one that a model did not mean.
  if (context.forModel && content === "" && change.executable === false && entry?.mode === EXECUTABLE)
    return refuse("is executable; give either content to empty it, or executable to change that");

  const resolved = { ...known, mode: modeAfter(change, entry) };
  if (base64 !== undefined) return { ...resolved, ...(await decoded(base64)) };
  if (content === undefined && !change.edits && !change.lineEndings) return resolved;
  if (resolved.mode === SUBMODULE) return { ...resolved, after: content?.trim().toLowerCase() };
  if (!entry || !isFile(entry) || !isFile(resolved))
    return { ...resolved, after: withEndings(content ?? "", change) };

  const found = await editableText(context, entry);
  if ("refusal" in found) return refuseSource(found.refusal);
  // A model that may not read the file has seen no spelling of its characters.
  const outcome = newText(change, found.text, context.forModel && mayShow);
  if ("problems" in outcome) return outcome.problems;
  return { ...resolved, before: found.text, after: outcome.text, replacements: outcome.replacements };
}

/** A file may gain text that the model took from another: one in the same commit, or else one that it has read. */
async function withCopiedCharacters(
  { seen }: Context,
  resolved: Resolved[],
  one: Resolved,
): Promise<Resolved> {
  const { change, path, before = "", after = "" } = one;
  if (!after.includes("<U+") || before.includes("<U+") || change.base64 !== undefined) return one;
  const beside = resolved.map((other) => other.before ?? "").join("\n");
  const moved = asMeant(after, beside).text;
  if (beside.includes("<U+")) return { ...one, after: moved };
  const { text, unclear } = asMeant(moved, await recallSpellings(seen, moved));
  if (!unclear) return { ...one, after: text };
  throw invalidInput(
    `${quoted(path, 200)}: the files that were read hold ${unclear} both as typed text and as the character, so it could mean either. Write it as an escape, or give the file as base64`,
  );
}

/** Works out every change, or fails with the problems of them all. */
export async function resolveChanges(
  context: Context,
  changes: readonly Change[],
  tree: KnownTree,
): Promise<Resolved[]> {
  let hints = tree.mayShow && tree.commit ? MOST_HINTS : 0;
  const hintFor = async (missing: string): Promise<string> =>
    !tree.entries.get(missing) && hints-- > 0 ? lookUpHint(context, tree.commit, missing) : "";
  const outcomes = await Promise.all(
    changes.map((change) => resolveChange(context, withoutPadding(context, change, tree), tree, hintFor)),
  );
  const problems = outcomes.flatMap((outcome, index) =>
    Array.isArray(outcome) ? outcome.map((problem) => `${fieldOf(changes, index)}.${problem}`) : [],
  );
  if (problems.length > 0) throw invalidInput(...problems);
  const resolved = outcomes as Resolved[];
  if (!context.forModel || !tree.mayShow) return resolved;
  return Promise.all(resolved.map((one) => withCopiedCharacters(context, resolved, one)));
}
