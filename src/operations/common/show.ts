import * as z from "zod";
import { batchesOf } from "../../core/values.js";
import { optional } from "../../define/fields.js";
import type { Columns } from "../../define/table.js";
import { unlessShortcutFails } from "./shortcut.js";

/** The cell of a row for which GitHub did not answer. An empty one would pass for "none". */
export const UNKNOWN = "?";

/** What each value of a list's `show` adds. */
export type Showable<Name extends string, Item> = Record<Name, Columns<Item>>;

/** The field `show` of a list. */
export function showField<Name extends string>(
  showable: Showable<Name, never>,
  description: string,
): z.ZodOptional<z.ZodArray<z.ZodType<Name, Name>>> {
  const names = Object.keys(showable) as [Name, ...Name[]];
  return optional(z.array(z.enum(names)).max(20), description);
}

export function columnsFor<Name extends string, Item>(
  showable: Showable<Name, Item>,
  show: readonly Name[] = [],
): Columns<Item> {
  return Object.assign({}, ...show.map((name) => showable[name]));
}

/**
 * Asks about rows in batches that go out together. GitHub gives up on a query that takes it ten seconds, and one that
 * fails leaves only its own rows undefined.
 */
export async function inBatches<Row, Answer>(
  rows: readonly Row[],
  size: number,
  ask: (batch: Row[]) => Promise<(Answer | undefined)[]>,
): Promise<(Answer | undefined)[]> {
  const batches = batchesOf(rows, size).map(async (batch) => {
    const answers = await ask(batch).catch(unlessShortcutFails);
    return batch.map((_, position) => answers?.[position]);
  });
  return (await Promise.all(batches)).flat();
}

export function unreadNotice(names: readonly string[]): string | undefined {
  if (names.length === 0) return undefined;
  return `Some rows lack ${names.join(", ")}: GitHub did not answer, or the token cannot read that. Read those rows one by one.`;
}
