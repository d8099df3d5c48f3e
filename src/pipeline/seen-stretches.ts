import { lazyPer } from "../core/lazy.js";
import { lineFinder } from "../core/line-finder.js";
import type { Sighting } from "../define/seen.js";
import type { ShownText } from "../render/clip.js";
import type { Stretch } from "./seen-memory.js";

const lineFinderOf = lazyPer(({ body }: ShownText["section"]) => lineFinder(body));

/** How many lines lie before `offset`, with a fraction for a cut inside a line. */
function linesBefore(section: ShownText["section"], offset: number): number {
  const { body } = section;
  const count = lineFinderOf(section)(offset) - 1;
  const start = count === 0 ? 0 : body.lastIndexOf("\n", offset - 1) + 1;
  if (offset >= body.length) return count + 1;
  return count + (offset - start) / ((body.indexOf("\n", start) + 1 || body.length) - start);
}

/** The stretches of a sighting that a page holds. Without `shown`, all that the sighting gives. */
export function stretchesOf({ part }: Sighting, shown?: ShownText): Stretch[] | undefined {
  if (shown?.section.body === "") return stretchesOf({ name: "", part });
  if (!part) return shown && [[shown.from / shown.section.body.length, shown.to / shown.section.body.length]];
  const [from, to] = shown
    ? [linesBefore(shown.section, shown.from), linesBefore(shown.section, shown.to)]
    : [0, Infinity];
  let before = 0;
  return part.runs.map(([first, last]): Stretch => {
    const [skipped, length] = [before, last - first + 1];
    before += length;
    const share = (at: number): number =>
      (first - 1 + Math.min(Math.max(at - skipped, 0), length)) / part.lines;
    return [share(from), share(to)];
  });
}
