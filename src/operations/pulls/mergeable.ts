import { GitHubError } from "../../core/errors.js";
import type { Context } from "../../define/operation.js";
import { checkSeenHead } from "../common/seen-head.js";
import { type RawPullItem, readPullItem, stateOfItem } from "../items/item.js";

/** A pull request that is open, at the expected head, and not known to conflict with its base. */
export async function readMergeable(
  context: Context,
  { number, expectedHead }: { number: number; expectedHead?: string },
  method: string,
): Promise<RawPullItem> {
  const pull = await readPullItem(context, number, method);
  if (pull.state !== "open") throw new GitHubError("conflict", `#${number} is already ${stateOfItem(pull)}.`);
  // Unlike a merge, updating the branch accepts none of its commits, so an unread push does not stop it.
  if (method === "merge" || expectedHead)
    await checkSeenHead(context, { number, expectedHead }, pull.head.sha);
  if (pull.mergeable === false || pull.mergeable_state === "dirty") {
    throw new GitHubError(
      "conflict",
      `#${number} conflicts with its base. Resolve that on its branch first.`,
    );
  }
  return pull;
}

export function headMoved({ status }: GitHubError): GitHubError {
  return new GitHubError(
    "stale",
    "The pull request was pushed to in the meantime, so GitHub merged nothing. Read what changed before you try again.",
    { status },
  );
}
