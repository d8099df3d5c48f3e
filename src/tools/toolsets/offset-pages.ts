import { LRUCache } from "lru-cache";
import { GitHubError, invalidInput } from "../../core/errors.js";
import { fingerprint, stableJson } from "../../core/hash.js";
import type { Page } from "../../core/sequence.js";
import type { NamedOperation } from "../../define/named.js";
import type { ReadContext, ReadOperation, Sequence } from "../../define/operation.js";
import { unmatchedNotice } from "../../operations/common/unmatched-paths.js";
import { unsentNotice } from "../../operations/common/unsent-patches.js";
import type { FileDiff } from "../../operations/types.js";
import type { Client } from "../../pipeline/call.js";
import { type Cut, clip, withShortHeads } from "../../render/clip.js";
import { type Displayed, notice, print } from "../../render/sections.js";
import { displayFor, type Printer } from "../run-operation.js";
import { type Diff, diffSummary, plainSection } from "./plain-diff.js";
import type { Given } from "./toolset.js";

/**
 * An offset counts characters within one of GitHub's pages of files, and each page starts at a multiple of this.
 * So a call starts at the page that it needs, and the page cap never puts a file out of reach.
 */
const PAGE_SPAN = 1_000_000_000;
const FILES_PER_PAGE = 100;
const MOST_OFFSETS_KEPT = 1000;

/** The sections of one of GitHub's pages. */
type Batch = Displayed[];

interface Reading {
  entry: NamedOperation;
  printer: Printer;
}

function span({ body }: Displayed): number {
  return body.length + 1;
}

function lengthOf(sections: readonly Displayed[]): number {
  return sections.reduce((length, section) => length + span(section), 0);
}

function locate(batch: Batch, characters: number): Omit<Cut, "midLine"> {
  let offset = characters;
  for (const [section, one] of batch.entries()) {
    if (offset < span(one)) return { section, offset };
    offset -= span(one);
  }
  if (characters === 0) return { section: 0, offset: 0 };
  throw pastTheEnd();
}

/** The batch that holds a cut, and the characters before the cut there. */
function placeOf(batches: readonly Batch[], cut: Cut): { index: number; characters: number } {
  let { section } = cut;
  let index = 0;
  for (const batch of batches) {
    if (section < batch.length) break;
    section -= batch.length;
    index++;
  }
  return { index, characters: lengthOf(batches[index]?.slice(0, section) ?? []) + cut.offset };
}

function pastTheEnd(): GitHubError {
  return invalidInput(
    "offset: is past the end. Pass the one that clipped output named, or none to start again.",
  );
}

function continuation(offset: number, midLine = false): string {
  return `\n[clipped${midLine ? " mid-line" : ""}] For more, repeat with offset: ${offset}`;
}

/** Turns `pulls.diff` or `commits.compare` into a plain diff that continues by `offset`. */
export function offsetPager(
  client: Client,
  budget: number,
): (entry: NamedOperation, input: Given, offset: number) => Reading {
  // An offset has no room for a fingerprint of the text that it points into, so those of recent ones are kept.
  const marks = new LRUCache<string, string>({ max: MOST_OFFSETS_KEPT });

  return (entry, input, offset) => {
    const operation = entry.operation as ReadOperation<unknown, Diff>;
    const firstPage = Math.floor(offset / PAGE_SPAN);
    const skipped = offset % PAGE_SPAN;
    const batches: Batch[] = [];
    let version = "";
    let hasMore = false;

    function keep({ items, incomplete }: Page<FileDiff>): void {
      const isStart = firstPage === 0 && batches.length === 0;
      const view = [
        isStart && notice(incomplete),
        unsentNotice(items, input.paths !== undefined),
        ...items.map(plainSection),
      ];
      batches.push(withShortHeads(displayFor(client, view), budget / 2));
    }

    async function take({ chunks }: Sequence<FileDiff>): Promise<Page<FileDiff>> {
      const taken: Page<FileDiff> = { items: [] };
      for await (const chunk of chunks(
        firstPage > 0 ? String(firstPage + 1) : undefined,
        FILES_PER_PAGE,
        0,
      )) {
        keep(chunk);
        taken.items.push(...chunk.items);
        if (chunk.incomplete) taken.incomplete = chunk.incomplete;
        version = chunk.version ?? "";
        hasMore = chunk.next !== undefined;
        if (batches.length >= client.limits.maxPages || lengthOf(batches.flat()) - skipped >= budget) break;
      }
      return taken;
    }

    async function read(asked: unknown, context: ReadContext): Promise<Diff> {
      const diff = await operation.read(asked, { ...context, take: take as ReadContext["take"] });
      if (batches.length > 0) return diff;
      // A comparison comes whole.
      if (firstPage > 0) throw pastTheEnd();
      keep({ items: diff.files, incomplete: diff.incomplete });
      return diff;
    }

    const keyOf = (at: number): string => stableJson([input, at]);
    const markOf = (batch: Batch = [], characters: number): Promise<string> =>
      fingerprint(`${version}\n${characters > 0 ? batch.map(print).join("\n") : ""}`);

    const printer: Printer = async (summary, pageBudget) => {
      const [first = []] = batches;
      const expected = marks.get(keyOf(offset));
      if (expected !== undefined && expected !== (await markOf(first, skipped))) {
        throw new GitHubError(
          "stale",
          "The diff changed since this offset was given. Read it again without `offset`.",
        );
      }
      if (firstPage > 0 && first.length === 0 && !input.paths) throw pastTheEnd();
      const sections = batches.flat();
      const start = locate(first, skipped);
      const none = notice(
        `No ${offset > 0 ? "further " : ""}changed file${input.paths ? " matches paths" : "s"}.`,
      );
      const heading = summary.map(print).join("\n");
      const room = pageBudget - heading.length - 1;

      const whole = clip(sections, start, room);
      if (!whole.cut && !hasMore) return `${heading}\n${whole.text || none?.print()}`;
      const { text, cut } = clip(sections, start, room - continuation(Number.MAX_SAFE_INTEGER, true).length);
      const { index, characters } = cut ? placeOf(batches, cut) : { index: batches.length, characters: 0 };
      const next = (firstPage + index) * PAGE_SPAN + characters;
      marks.set(keyOf(next), await markOf(batches[index], characters));
      return `${heading}${text && `\n${text}`}${continuation(next, cut?.midLine)}`;
    };

    const plain: ReadOperation<unknown, Diff> = {
      ...operation,
      read,
      render: (diff) => [diffSummary(diff), unmatchedNotice(diff)],
    };
    return { entry: { ...entry, operation: plain }, printer };
  };
}
