import type { DiffLine, Hunk } from "./hunks.js";

/** The first and last line of a stretch of the new file. */
type LineRun = readonly [first: number, last: number];

/** Every line of the new file, with the removed ones in between. The hunks' own lines are not copied. */
function wholeFile(hunks: readonly Hunk[], text: string): DiffLine[] {
  const texts = text.replace(/\n$/, "").split("\n");
  const all: DiffLine[] = [];
  let [oldLine, newLine] = [1, 1];
  const fillUpTo = (end: number): void => {
    for (; newLine < end; newLine++, oldLine++) {
      const isOpenEnd = newLine === texts.length && !text.endsWith("\n");
      all.push({
        kind: "context",
        oldLine,
        newLine,
        text: texts[newLine - 1] ?? "",
        ...(isOpenEnd && { noNewline: true }),
      });
    }
  };
  for (const { newStart, lines } of hunks) {
    fillUpTo(newStart);
    for (const line of lines) {
      all.push(line);
      if (line.kind !== "added") oldLine++;
      if (line.kind !== "removed") newLine++;
    }
  }
  if (text !== "") fillUpTo(texts.length + 1);
  return all;
}

/**
 * Adds the unchanged lines of the stretch around each change, and joins the hunks that then meet.
 * @param text The new file.
 * @param around Gives the stretch that holds some lines, if there is one.
 */
export function growHunks(
  hunks: readonly Hunk[],
  text: string,
  around: (first: number, last: number) => LineRun | undefined,
): Hunk[] {
  const all = wholeFile(hunks, text);
  const stretches = new Map<string, LineRun>();
  let previous = 0;
  for (const { kind, newLine } of all) {
    previous = newLine ?? previous;
    if (kind === "context") continue;
    // A removed line lies between two lines of the new file.
    const stretch = around(previous, kind === "removed" ? previous + 1 : previous);
    if (stretch) stretches.set(stretch.join(), stretch);
  }
  const wanted = new Set<number | undefined>();
  for (const [first, last] of stretches.values())
    for (let line = first; line <= last; line++) wanted.add(line);

  const own = new Set(hunks.flatMap(({ lines }) => lines));
  const startedBy = new Map(hunks.map((hunk) => [hunk.lines[0], hunk]));
  const grown: Hunk[] = [];
  let open: Hunk | undefined;
  for (const line of all) {
    if (!own.has(line) && !wanted.has(line.newLine)) open = undefined;
    else if (open) open.lines.push(line);
    else {
      const start = startedBy.get(line) ?? {
        oldStart: line.oldLine ?? 0,
        newStart: line.newLine ?? 0,
        heading: "",
      };
      open = { ...start, lines: [line] };
      grown.push(open);
    }
  }
  return grown;
}
