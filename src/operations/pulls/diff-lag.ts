import type { Context } from "../../define/operation.js";
import { queryPull, type RawPull } from "../common/pull.js";
import {
  HEAD_FIELDS,
  type HeadNode,
  headOfNode,
  headOfPull,
  lagNotice,
  type PullHead,
} from "../common/pull-head.js";
import { unlessShortcutFails } from "../common/shortcut.js";
import { noteThreadPaths, THREAD_PATHS, type ThreadPathsNode } from "../reviews/thread-paths.js";

/**
 * Says so if the branch has a newer commit than the diff. If that takes a query, it also serves {@link noteThreadPaths}.
 * @param askedEarly The head, if it was asked for beside the pull request.
 */
export async function readLag(
  context: Context,
  pull: RawPull,
  askedEarly: Promise<PullHead | undefined> | undefined,
): Promise<string | undefined> {
  const shown = pull.head.sha;
  const early = askedEarly && (await askedEarly);
  // Of two answers that came side by side and name different heads, either may be the newer.
  const mustAsk = !askedEarly || (early && early.sha !== shown && early.lagsAt !== shown);
  const node = mustAsk
    ? await queryPull<HeadNode & ThreadPathsNode>(context, pull.number, {
        fields: `${HEAD_FIELDS} ${THREAD_PATHS}`,
        isSmall: true,
      }).catch(unlessShortcutFails)
    : undefined;
  await noteThreadPaths(context, pull, node);
  const { sha } = (mustAsk ? node && headOfNode(node) : early) ?? (await headOfPull(context, pull));
  return sha === shown ? undefined : lagNotice({ sha, lagsAt: shown });
}
