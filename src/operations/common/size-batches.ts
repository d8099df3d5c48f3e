interface Bounds<Item> {
  mostItems?: number;
  mostSize: number;
  sizeOf(item: Item): number;
}

/** Splits items, in their order, into what one request may carry. One that is over `mostSize` goes alone. */
export function batchesBySize<Item>(
  items: readonly Item[],
  { mostItems = Number.POSITIVE_INFINITY, mostSize, sizeOf }: Bounds<Item>,
): Item[][] {
  const batches: Item[][] = [];
  let size = 0;
  for (const item of items) {
    const last = batches.at(-1);
    size += sizeOf(item);
    if (last && last.length < mostItems && size <= mostSize) last.push(item);
    else {
      batches.push([item]);
      size = sizeOf(item);
    }
  }
  return batches;
}
