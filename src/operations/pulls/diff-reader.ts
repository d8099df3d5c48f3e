import type { ReadContext } from "../../define/operation.js";
import type { DiffPage } from "../common/diff-pages.js";
import {
  type FileFilter,
  finishDiffs,
  type RawFile,
  selectDiffs,
  withoutLockPatch,
} from "../common/file-diffs.js";
import type { RawPull } from "../common/pull.js";
import { filesCapNotice, type PullFilesPage, pullFilePages } from "../common/pull-files.js";
import { type PullHead, queryHead } from "../common/pull-head.js";
import type { FileDiff } from "../types.js";
import { withDefinitions } from "./diff-functions.js";
import { readLag } from "./diff-lag.js";
import { type Doubt, lastReviewed } from "./last-review.js";
import { type MergeBase, mergeBaseOf, queryMergeBase } from "./merge-base.js";
import { changesSince, type Since } from "./since.js";

export const LAST_REVIEW = "last-review";

interface DiffInput extends FileFilter {
  number: number;
  since?: string;
  context?: "function";
}

/** For a request that is awaited only later: if the call fails before that, its own failure must not go unhandled. */
function early<Value>(asking: Promise<Value>): Promise<Value> {
  asking.catch(() => undefined);
  return asking;
}

function sentences(...all: (string | undefined)[]): string | undefined {
  return all.filter(Boolean).join(" ") || undefined;
}

/** Tells a cursor whether the diff is still the same. A change of the base can alter it too, and shows in the totals. */
function versionOf({ head, base, changed_files: files, additions, deletions }: RawPull): string {
  return [head.sha, base.ref, files, additions, deletions].join();
}

/** Reads the pages of a pull request's diff for one call, and keeps what they tell of the whole. */
export class DiffReader {
  /** Set by the first page. */
  pull!: RawPull;
  /** The files that GitHub has listed so far. */
  readonly seen: RawFile[] = [];
  /** The earlier head, if the pages hold only what changed since. */
  since?: string;
  readonly #context: ReadContext;
  readonly #input: DiffInput;
  #earlyHead?: Promise<PullHead | undefined>;
  #lag?: Promise<string | undefined>;
  #mergeBase?: Promise<MergeBase | undefined>;

  constructor(context: ReadContext, input: DiffInput) {
    this.#context = context;
    this.#input = input;
  }

  async *pagesFrom(from: string | undefined): AsyncGenerator<DiffPage> {
    const context = this.#context;
    const { number, since } = this.#input;
    // Queries that are asked at one moment share a request. A tool's whole diff must later ask for `.gitattributes`,
    // so it asks for the head then. Any other diff asks now, beside its first requests.
    if (!context.continued && (since !== undefined || !context.forModel)) {
      this.#earlyHead = early(queryHead(context, number));
      if (since !== undefined) this.#mergeBase = early(queryMergeBase(context, number));
    }
    const pages = this.#listed(from);
    const fetched: PullFilesPage[] = [];
    // Only a whole diff has later pages to start from.
    const changes =
      since !== undefined && from === undefined ? await this.#changesSince(since, pages, fetched) : undefined;

    if (changes && "sha" in changes) {
      this.since = changes.sha;
      const files = changes.files.map((file) => withoutLockPatch(file, this.#input));
      const version = `${versionOf(this.pull)} ${changes.sha}`;
      yield this.#page(files, this.seen, {
        version,
        isLast: true,
        incomplete: sentences(...changes.notes),
      });
      return;
    }
    const doubt = changes && `This is the whole diff, because ${changes.doubt}.`;
    for (
      let page = fetched.shift() ?? (await pages.next()).value;
      page;
      page = fetched.shift() ?? (await pages.next()).value
    ) {
      const { changed_files: total } = page.pull;
      const cap = filesCapNotice(total);
      yield this.#page(selectDiffs(page.files, this.#input, total), page.files, {
        next: page.next,
        isLast: page.next === undefined && !cap,
        version: versionOf(page.pull),
        incomplete: sentences(doubt, cap),
      });
    }
  }

  async *#listed(from: string | undefined): AsyncGenerator<PullFilesPage, undefined> {
    for await (const page of pullFilePages(this.#context, this.#input.number, from)) {
      this.pull = page.pull;
      this.seen.push(...page.files);
      yield page;
    }
  }

  /** @param fetched Gets the pages that this reads, which are still needed in case of doubt. */
  async #changesSince(
    given: string,
    pages: AsyncIterator<PullFilesPage, undefined>,
    fetched: PullFilesPage[],
  ): Promise<Since | Doubt> {
    const context = this.#context;
    const { number, paths } = this.#input;
    const fetchPage = async (): Promise<void> => {
      const { value } = await pages.next();
      if (value) fetched.push(value);
    };
    const [since] = await Promise.all([
      given === LAST_REVIEW ? lastReviewed(context, number) : given,
      fetchPage(),
    ]);
    if (typeof since !== "string") return since;
    for (let count = 1; fetched.at(-1)?.next && count < context.limits.maxPages; count++) await fetchPage();
    if (fetched.at(-1)?.next || filesCapNotice(this.pull.changed_files))
      return { doubt: "it has too many files to compare" };
    return changesSince(context, this.pull, this.seen, {
      since,
      paths,
      mergeBase: () => this.#readMergeBase(),
    });
  }

  async #readMergeBase(): Promise<string> {
    const { pull } = this;
    const known = await this.#mergeBase;
    const isOfThisDiff = known?.head === pull.head.sha && known.base === pull.base.sha;
    return isOfThisDiff ? known.sha : mergeBaseOf(this.#context, pull);
  }

  #page(files: FileDiff[], raw: readonly RawFile[], facts: Omit<DiffPage, "files" | "finish">): DiffPage {
    const context = this.#context;
    const { pull, since } = this;
    const origin = { raw, base: () => this.#readMergeBase(), attributesAt: pull.base.sha };
    const page: DiffPage = {
      ...facts,
      files,
      finish: async () => {
        if (!context.continued) this.#lag ??= readLag(context, pull, this.#earlyHead);
        const [finished, lag] = await Promise.all([
          finishDiffs(context, files, this.#input, origin),
          this.#lag,
        ]);
        page.incomplete = sentences(lag, facts.incomplete);
        if (!this.#input.context) return finished;
        const grown = await withDefinitions(context, finished, pull.head.sha, since !== undefined);
        if (!grown)
          page.incomplete = sentences(
            page.incomplete,
            "The hunks are not grown, as that takes the permission git.read.",
          );
        return grown ?? finished;
      },
    };
    return page;
  }
}
