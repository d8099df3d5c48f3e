import type { RestPage } from "../../core/api.js";
import { route } from "../../core/route.js";
import type { Source } from "../../define/operation.js";
import { withExactPatches } from "./exact-patches.js";
import { explainHugeDiff, type RawFile } from "./file-diffs.js";
import { pushedWhileRead, type RawPull, readPull } from "./pull.js";

export interface PullFilesPage {
  pull: RawPull;
  files: RawFile[];
  next?: string;
}

/** GitHub lists no more files than this. */
const MAX_PULL_FILES = 3000;

export function filesCapNotice(changedFiles: number): string | undefined {
  if (changedFiles <= MAX_PULL_FILES) return undefined;
  return `GitHub lists only the first ${MAX_PULL_FILES} of these ${changedFiles} files.`;
}

/** The list does not say which head it is of, but a file's `contents_url` does. A removed file's names the base. */
function namesHead(files: RawFile[], head: string): boolean {
  return files.some(({ status, contents_url: url }) => status !== "removed" && url?.endsWith(head));
}

/** A pull request's files, page by page, each page known to belong to the head that comes with it. */
export async function* pullFilePages(
  context: Source,
  number: number,
  from?: string,
): AsyncGenerator<PullFilesPage> {
  const pagesFrom = (start?: string): AsyncIterable<RestPage<RawFile[]>> =>
    context.api.pages<RawFile[]>(route`/repos/${context.repo}/pulls/${number}/files`, {
      from: start,
      shape: ["filename"],
    });
  const pages = pagesFrom(from)[Symbol.asyncIterator]();
  const nextPage = (): ReturnType<typeof pages.next> =>
    pages
      .next()
      .catch((error: unknown) =>
        Promise.reject(explainHugeDiff(error, "Read the files at the head instead.")),
      );
  let [pull, page] = await Promise.all([readPull(context, number), nextPage()]);

  for (let start = from; !page.done; start = page.value.next, page = await nextPage()) {
    let { body: files, next } = page.value;
    if (!namesHead(files, pull.head.sha)) {
      // Read between two looks at the head, the page is surely that head's, whatever its URLs say.
      for await (const again of pagesFrom(start)) {
        ({ body: files, next } = again);
        break;
      }
      if ((await readPull(context, number)).head.sha !== pull.head.sha) throw pushedWhileRead();
    }
    const address = route`/repos/${context.repo}/pulls/${number}`;
    yield { pull, files: await withExactPatches(context, address, files), next };
  }
}
