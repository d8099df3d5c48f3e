import { hasCode, quoted } from "../../core/errors.js";
import { route } from "../../core/route.js";
import type { Context } from "../../define/operation.js";
import { needs } from "../../permissions/needs.js";
import { type Line, line } from "../../render/line.js";
import type { PreviewPart } from "../../render/preview.js";
import { notice } from "../../render/sections.js";
import { readPages } from "../common/scan.js";
import { includesName } from "./effects.js";
import { namesOf, type RawLabel } from "./item.js";
import { findLabel, fitsInUrl } from "./label.js";
import type { NewLabel } from "./types.js";

const LEAST_LIKENESS = 0.5;

function wordsOf(label: string): string[] {
  return label.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? [];
}

/** Each two neighbouring letters. Names that differ by a slip of the finger share most of them. */
function pairsOf(words: readonly string[]): Set<string> {
  const letters = [..." ", ...words.join(""), ..." "];
  return new Set(letters.slice(1).map((letter, index) => letters[index] + letter));
}

/** From 0 to 1. A word counts for the longer one that it starts, as `docs` does for `documentation`. */
function likeness(wanted: string, existing: string): number {
  const [words, others] = [wordsOf(wanted), wordsOf(existing)];
  if (words.length === 0 || others.length === 0) return 0;
  const [pairs, otherPairs] = [pairsOf(words), pairsOf(others)];
  const bySpelling =
    (2 * [...pairs].filter((pair) => otherPairs.has(pair)).length) / (pairs.size + otherPairs.size);
  const starts = (word: string, other: string): boolean => {
    const stem = word.replace(/s$/, "");
    return word === other || (stem.length >= 3 && other.startsWith(stem));
  };
  const covers = (some: string[], all: string[]): boolean =>
    some.every((word) => all.some((other) => starts(word, other) || starts(other, word)));
  return covers(words, others) || covers(others, words) ? (1 + bySpelling) / 2 : bySpelling;
}

function nearest(wanted: string, existing: readonly string[]): string | undefined {
  const [best] = existing
    .map((name) => ({ name, score: likeness(wanted, name) }))
    .sort((one, other) => other.score - one.score);
  return best && best.score >= LEAST_LIKENESS ? best.name : undefined;
}

/**
 * Undefined if all of the list is needed, and it is too long to read. Its first page always comes first, since that is
 * free to read again whichever label is wanted. Past it, a lone label is asked for by name. The writes of a batch share
 * the list instead.
 */
async function readLabels(context: Context, wanted: readonly string[]): Promise<RawLabel[] | undefined> {
  const path = route`/repos/${context.repo}/labels`;
  const options = { shape: ["name"] } as const;
  const [name = ""] = wanted;
  const isLone = wanted.length === 1 && !context.isInBatch && fitsInUrl(name);
  for await (const { body, next } of isLone ? context.api.pages<RawLabel[]>(path, options) : []) {
    if (next === undefined || includesName(namesOf(body), name)) return body;
    const label = await findLabel(context, name);
    if (label) return [...body, label];
    break;
  }
  const { bodies, isCut } = await readPages<RawLabel[]>(context, path, options);
  return isCut ? undefined : bodies.flat();
}

/** Labels that cannot be read must not stop a write which may well succeed. */
function unlessAborted(error: unknown): undefined {
  if (hasCode(error, "aborted")) throw error;
  return undefined;
}

/** Labels of the repository, the wanted ones among them, and those of the wanted ones that it lacks, which GitHub would create without a word. */
export async function checkLabels(
  context: Context,
  wanted: readonly string[] = [],
): Promise<{ existing: RawLabel[]; newLabels?: NewLabel[] }> {
  const existing = wanted.length === 0 ? undefined : await readLabels(context, wanted).catch(unlessAborted);
  return { existing: existing ?? [], newLabels: existing && newAmong(context, wanted, namesOf(existing)) };
}

function newAmong(context: Context, wanted: readonly string[], existing: string[]): NewLabel[] | undefined {
  const names = wanted.filter((name, index) => !includesName([...existing, ...wanted.slice(0, index)], name));
  if (names.length === 0) return undefined;
  const mayList = context.admit(needs.metadata(context.repo));
  return names.map((name) => {
    const near = mayList ? nearest(name, existing) : undefined;
    return { name, ...(near && { near }) };
  });
}

function describe({ name, near }: NewLabel): string {
  return `${quoted(name)}${near ? ` (did you mean ${quoted(near)}?)` : ""}`;
}

export function newLabelsPreview(labels: readonly NewLabel[] = []): PreviewPart {
  return { label: "Creates new labels", value: labels.map(describe).join(", ") || undefined, aside: true };
}

/** The result's `newLabels`: those that the item now has. Without push access GitHub creates none. */
export function createdLabels(
  planned: readonly NewLabel[] = [],
  now?: readonly string[],
): { newLabels?: NewLabel[] } {
  const newLabels = planned.filter(({ name }) => includesName(now, name));
  return newLabels.length > 0 ? { newLabels } : {};
}

export function newLabelsNotice(labels: readonly NewLabel[] | undefined): Line | undefined {
  return labels && notice(line`Created new labels: ${labels.map(describe).join(", ")}.`);
}
