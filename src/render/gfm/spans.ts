/** A stretch of a text, by offsets; `end` is exclusive. */
export interface Span {
  start: number;
  end: number;
}

/** A stretch that the page does not show. */
export interface Hidden extends Span {
  /** What would end it, if it was left open and runs to the end of the text. */
  closer?: string;
}

export function shift({ start, end }: Span, offset: number): Span {
  return { start: start + offset, end: end + offset };
}

/** In order, with those that overlap or touch made into one. */
export function mergeSpans(spans: readonly Hidden[]): Hidden[] {
  const merged: Hidden[] = [];
  for (const span of spans.filter(({ start, end }) => end > start).sort((a, b) => a.start - b.start)) {
    const last = merged.at(-1);
    if (!last || span.start > last.end) merged.push({ ...span });
    else if (span.end >= last.end) {
      last.closer = (span.closer ?? "") + (span.end === last.end ? (last.closer ?? "") : "");
      last.end = span.end;
    }
  }
  return merged;
}

/** Those of `spans` that do not start inside any of `others`, which must be in order and not overlap. */
export function outside<T extends Span>(spans: readonly T[], others: readonly Span[]): T[] {
  let index = 0;
  return spans
    .toSorted((a, b) => a.start - b.start)
    .filter(({ start }) => {
      while ((others[index]?.end ?? Infinity) <= start) index++;
      return (others[index]?.start ?? Infinity) > start;
    });
}

/** Where a sticky pattern ends, if it matches at `start`. */
export function matchEnd(pattern: RegExp, text: string, start: number): number | undefined {
  pattern.lastIndex = start;
  return pattern.test(text) ? pattern.lastIndex : undefined;
}
