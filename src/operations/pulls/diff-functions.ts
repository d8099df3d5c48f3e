import type { Context } from "../../define/operation.js";
import { growHunks } from "../../diff/grow.js";
import { type DiffLine, parsePatch } from "../../diff/hunks.js";
import { writePatch } from "../../diff/patches.js";
import { enclosing, hasOutline, outlineOf } from "../../outline/index.js";
import { needs } from "../../permissions/needs.js";
import type { FileDiff } from "../types.js";
import { readVersions } from "./file-versions.js";

/** A longer definition is most often a whole class or suite, which would bury the change. */
export const MOST_DEFINITION_LINES = 200;

function canGrow({ path, patch, status, folded = "data" }: FileDiff): boolean {
  return (
    Boolean(patch) && status !== "added" && status !== "removed" && folded === "data" && hasOutline(path)
  );
}

async function grown(
  file: FileDiff,
  text: string,
  isSince: boolean,
  signal?: AbortSignal,
): Promise<FileDiff> {
  const outline = await outlineOf(file.path, text, signal);
  if (!outline) return file;
  const hunks = parsePatch(file.patch ?? "");
  const given = new Map(
    hunks.flatMap(({ lines }) => lines).map((line, index) => [line, file.lines?.[index]]),
  );
  const larger = growHunks(hunks, text, (first, last) => {
    const { startLine = 0, endLine = Infinity } = enclosing(outline, first, last) ?? {};
    return endLine - startLine < MOST_DEFINITION_LINES ? [startLine, endLine] : undefined;
  });
  // With `since`, the patch's old side is not the base, whose numbers `lines` gives.
  const added = ({ oldLine, ...line }: DiffLine): DiffLine => (isSince ? line : { ...line, oldLine });
  const lines = larger.flatMap((hunk) => hunk.lines).map((line) => given.get(line) ?? added(line));
  return { ...file, patch: writePatch(larger), lines };
}

/** Grows each hunk to the definition around it. Undefined if the policy does not let the files be read. */
export async function withDefinitions(
  context: Context,
  files: FileDiff[],
  head: string,
  isSince: boolean,
): Promise<FileDiff[] | undefined> {
  const paths = files.filter(canGrow).map(({ path }) => path);
  if (paths.length === 0) return files;
  if (!context.admit(needs.contents(context.repo))) return undefined;
  const versions = await readVersions(context, head, paths);
  return Promise.all(
    files.map(async (file) => {
      const text = canGrow(file) ? await versions?.get(file.path)?.text() : undefined;
      return text === undefined ? file : grown(file, text, isSince, context.signal);
    }),
  );
}
