import { undefinedOn } from "../../core/errors.js";
import type { Context } from "../../define/operation.js";
import { type Allowance, makePatch, timeForAPage } from "../../diff/patches.js";
import { needs } from "../../permissions/needs.js";
import { type Line, line } from "../../render/line.js";
import { notice } from "../../render/sections.js";
import type { FileDiff } from "../types.js";
import { readBlob, toText } from "./blob.js";
import { readEntries } from "./entries.js";
import { SUBMODULE } from "./entry.js";
import { plural } from "./format.js";

/** How many patches one page of a diff makes from blobs, when `paths` selects their files. */
const MOST_ASKED_FOR = 20;
/** If no more files than this lack their counts, their patches are made even without `paths`. */
export const FEW_FILES = 5;

export interface Ends {
  /** The blob of each file at the head, or at the base if it was removed. */
  blobs: ReadonlyMap<string, string | null | undefined>;
  /** The commit that the diff starts from. Asked for only when needed. */
  base(): Promise<string | undefined>;
}

type Texts = [before: string, after: string];

// The patches are an extra: without them the diff is still true, since it says which are missing.
const unavailable = undefinedOn(
  "not_found",
  "forbidden",
  "too_large",
  "unprocessable",
  "network",
  "timeout",
  "rate_limited",
);

export function isUnsent({ omitted }: FileDiff): boolean {
  return omitted === "too-large" || omitted === "unknown";
}

async function readTexts(context: Context, files: FileDiff[], ends: Ends): Promise<(Texts | undefined)[]> {
  const others = files
    .filter(({ status }) => status !== "added" && status !== "removed")
    .map(({ path, previousPath = path }) => previousPath);
  const entries = (async () => {
    const base = others.length > 0 ? await ends.base() : undefined;
    return base === undefined ? undefined : readEntries(context, base, { others });
  })().catch(unavailable);
  const read = (sha: string): Promise<string | undefined> => readBlob(context, sha).then(toText, unavailable);

  return Promise.all(
    files.map(async ({ path, previousPath = path, status }): Promise<Texts | undefined> => {
      const sha = ends.blobs.get(path);
      const entry = (await entries)?.get(previousPath);
      if (!sha) return undefined;
      if (status === "added" || status === "removed") {
        const text = await read(sha);
        return text === undefined ? undefined : status === "added" ? ["", text] : [text, ""];
      }
      if (!entry || entry.mode === SUBMODULE) return undefined;
      if (entry.oid === sha) return ["", ""];
      const [before, after] = await Promise.all([read(entry.oid), read(sha)]);
      return before === undefined || after === undefined ? undefined : [before, after];
    }),
  );
}

async function withPatch(file: FileDiff, [before, after]: Texts, time: Allowance): Promise<FileDiff> {
  if (before === after || before.includes("\0") || after.includes("\0"))
    return { ...file, omitted: "no-text" };
  const made = await makePatch(before, after, time);
  if (!made) return file;
  const { omitted: _, ...rest } = file;
  return { ...rest, ...made };
}

/**
 * Makes the patches that GitHub did not send from the files' blobs, within bounds.
 * @param areAskedFor Whether `paths` selected these files.
 */
export async function fillInPatches(
  context: Context,
  files: FileDiff[],
  areAskedFor: boolean,
  ends: Ends,
): Promise<FileDiff[]> {
  const unknown = files.filter(({ omitted }) => omitted === "unknown");
  const few = unknown.length <= FEW_FILES ? unknown : [];
  const wanted = areAskedFor ? files.filter(isUnsent).slice(0, MOST_ASKED_FOR) : few;
  if (wanted.length === 0 || !context.admit(needs.contents(context.repo))) return files;

  const texts = await readTexts(context, wanted, ends);
  const time = timeForAPage();
  const filled = new Map<FileDiff, FileDiff>();
  for (const [index, file] of wanted.entries()) {
    const pair = texts[index];
    if (pair) filled.set(file, await withPatch(file, pair, time));
  }
  return files.map((file) => filled.get(file) ?? file);
}

/** Said once for a page, not beside each file. */
export function unsentNotice(files: readonly FileDiff[], areAskedFor: boolean): Line | undefined {
  const unsent = files.filter(isUnsent);
  if (unsent.length === 0) return undefined;
  const doubt =
    unsent.some(({ omitted }) => omitted === "unknown") &&
    " Those without counts may have changed in any way.";
  const advice = areAskedFor
    ? `Up to ${MOST_ASKED_FOR} a call are made from the files, if those can be read and are not too large: narrow paths, or read the files.`
    : `Name up to ${MOST_ASKED_FOR} in paths to get theirs.`;
  return notice(
    line`GitHub sent no patch for ${plural(unsent.length, "file")} marked [not sent].${doubt} ${advice}`,
  );
}
