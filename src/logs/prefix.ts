/** What build tools, containers and monorepo runners put before each line of the program that they run. */
const WRAPPER =
  /^(?:#\d+ \d+\.\d+|\d+\.\d{3}|[a-z][\w.-]* +\||[@\w/-]+:[a-z][\w:-]*:|[\w.-]+\/[\w./@-]+ [a-z:-]+:|\[(?:\d|info)\]|│)(?: |$)/;

const DATE = /\d{2,4}[-/.]\d\d(?:[-/.]\d{2,4})?[T ]|(?:[A-Z][a-z]{2},? +){1,2}\d\d?,? (?:\d{4} )?/;
const CLOCK = /\d\d?:\d\d:\d\d(?:[.,:]\d+)?(?: ?(?:Z|UTC|GMT|[AP]M|[+-]\d\d:?\d\d)){0,2}/;
const ELAPSED = /\[ *\+?\d+(?:\.\d+s?| ?m?s)\]| ?\d+:\d\d\.\d\d/;
/** The time that a program, or a filter after it, puts before each line, besides the runner's. */
const OWN_TIME = new RegExp(
  `^(?:(?:\\[(?:[a-z]+ )?|\\()?(?:${DATE.source})?${CLOCK.source}[\\])]?:?|${ELAPSED.source})(?: ▸)?(?:[ \\t]|$)`,
);

/** What stands before the words of a line. */
interface Prefix {
  length: number;
  /** Which of several parallel programs printed the line, or "". */
  source: string;
  isTimed: boolean;
}

/** A time may stand on either side of a wrapper's name. */
export function prefixOf(text: string): Prefix {
  const outer = OWN_TIME.exec(text)?.[0].length ?? 0;
  const wrapper = WRAPPER.exec(text.slice(outer))?.[0] ?? "";
  const inner = outer + wrapper.length > 0 ? OWN_TIME.exec(text.slice(outer + wrapper.length)) : undefined;
  return {
    length: outer + wrapper.length + (inner?.[0].length ?? 0),
    // Docker's prefix holds the seconds, which do not tell programs apart.
    source: wrapper.replace(/\d+\.\d+/, "0").trim(),
    isTimed: outer > 0 || Boolean(inner),
  };
}
