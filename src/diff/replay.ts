import type { Allowance } from "./patches.js";

/** A line with its ending. */
interface ReplayedLine {
  text: string;
  /** Its number in the new base, unless the change brought it. */
  baseLine?: number;
}

/** A change as it would look on a newer base. */
interface Replayed {
  lines: ReplayedLine[];
  /** The base rewrote some lines that the change also touched. There, `lines` holds the base's. */
  hasConflict: boolean;
}

/** Something for each of four commits: the head and its merge base, as they were and as they are. */
export type AtEachCommit<Value> = Record<"oldBase" | "oldHead" | "newBase" | "newHead", Value>;

/** Puts `lines` in place of the old base's lines from `start` up to `end`. */
interface Edit {
  start: number;
  end: number;
  lines: string[];
  isOfBase: boolean;
}

/** Edits that overlap, and the stretch of the old base that they cover. */
interface Region {
  start: number;
  end: number;
  edits: Edit[];
}

async function editsBetween(
  before: string[],
  after: string[],
  isOfBase: boolean,
  time: Allowance,
): Promise<Edit[] | undefined> {
  // The search below is at its slowest where nothing is shared.
  if (before.length === 0 || after.length === 0)
    return before.length === after.length ? [] : [{ start: 0, end: before.length, lines: after, isOfBase }];
  const { diffArrays } = await import("diff");
  const parts = diffArrays(before, after, { timeout: time() });
  if (!parts) return undefined;
  const edits: Edit[] = [];
  let position = 0;
  for (const { added, removed, value } of parts) {
    const start = position;
    if (!added) position += value.length;
    if (!added && !removed) continue;
    const earlier = edits.at(-1)?.end === start ? edits.pop() : undefined;
    const lines = (earlier?.lines ?? []).concat(added ? value : []);
    edits.push({ start: earlier?.start ?? start, end: position, lines, isOfBase });
  }
  return edits;
}

function regionsOf(edits: Edit[]): Region[] {
  const regions: Region[] = [];
  for (const edit of edits.sort((one, other) => one.start - other.start || one.end - other.end)) {
    const last = regions.at(-1);
    if (last && (edit.start < last.end || edit.end === last.start)) {
      last.end = Math.max(last.end, edit.end);
      last.edits.push(edit);
    } else regions.push({ start: edit.start, end: edit.end, edits: [edit] });
  }
  return regions;
}

/** A region as one side left it. */
function sideOf(oldBase: string[], { start, end, edits }: Region, isOfBase: boolean): string[] {
  const parts: string[][] = [];
  let position = start;
  for (const edit of edits.filter((each) => each.isOfBase === isOfBase)) {
    parts.push(oldBase.slice(position, edit.start), edit.lines);
    position = edit.end;
  }
  return [...parts, oldBase.slice(position, end)].flat();
}

/**
 * Merges the change from `oldBase` to `oldHead` into `newBase`, as a rebase would. What `newHead` has beyond the result
 * is the author's own work. Undefined if it takes too long.
 */
export async function replay(
  { oldBase, oldHead, newBase, newHead }: AtEachCommit<string[]>,
  time: Allowance,
): Promise<Replayed | undefined> {
  const ofChange = await editsBetween(oldBase, oldHead, false, time);
  const ofBase = await editsBetween(oldBase, newBase, true, time);
  if (!ofChange || !ofBase) return undefined;

  const newText = newHead.join("");
  const parts: ReplayedLine[][] = [];
  let baseLine = 0;
  const fromBase = (texts: string[]): ReplayedLine[] => texts.map((text) => ({ text, baseLine: ++baseLine }));
  let position = 0;
  let hasConflict = false;
  for (const region of regionsOf([...ofChange, ...ofBase])) {
    parts.push(fromBase(oldBase.slice(position, region.start)));
    position = region.end;
    const [changed, based] = [sideOf(oldBase, region, false), sideOf(oldBase, region, true)];
    const [ours, theirs] = [changed.map((text) => ({ text })), fromBase(based)];
    const [ourText, theirText] = [changed.join(""), based.join("")];
    if (region.edits.length === 1) parts.push(region.edits[0]?.isOfBase ? theirs : ours);
    else if (ourText === theirText) parts.push(theirs);
    // Both added lines at one place, as in a changelog, and either order keeps all of them.
    else if (region.start === region.end)
      parts.push(...(newText.includes(ourText + theirText) ? [ours, theirs] : [theirs, ours]));
    else {
      parts.push(theirs);
      hasConflict = true;
    }
  }
  parts.push(fromBase(oldBase.slice(position)));

  const lines = parts.flat();
  // A line that ended its file may now have others after it.
  for (const line of lines.slice(0, -1)) if (!line.text.endsWith("\n")) line.text += "\n";
  return { lines, hasConflict };
}
