import type { Host } from "../../core/api.js";
import { REQUESTS_ARE_ISOLATED } from "../../core/semaphore.js";
import { untilAborted } from "../../core/wait.js";
import type { Context, Source } from "../../define/operation.js";
import type { Revision } from "../common/revision.js";
import { classify } from "./contents.js";
import type { Snapshot } from "./grep/snapshot.js";
import type { FileContent } from "./types.js";

// A model reads the files that it has just searched, or is searching in the same turn. The search has downloaded them,
// so that costs only a look at whether the commit is still the same, which is free of quota.

interface Search {
  /** The repository and the revision, as they were given. */
  place: string;
  /** Its tree, if that is small enough to wait for. */
  listed: Promise<Snapshot | undefined>;
  ended: Promise<unknown>;
}

/** Confirming a larger tree takes longer than fetching a file. */
const MOST_ENTRIES = 10_000;

/** By each client's own `host` object. */
const latestSearches = new WeakMap<Host, Search>();

function placeOf({ repo }: Source, { ref, pr }: Revision): string {
  return `${repo.fullName.toLowerCase()} ${ref ?? "HEAD"} ${pr}`;
}

/** Runs a search, and lets reads use what it fetches. It gives `onListed` its tree, if it will keep all the files. */
export function sharingSearch<Result>(
  source: Source,
  revision: Revision,
  search: (onListed: (snapshot?: Snapshot) => void) => Promise<Result>,
): Promise<Result> {
  let settle!: (snapshot?: Snapshot) => void;
  const listed = new Promise<Snapshot | undefined>((resolve) => {
    settle = resolve;
  });
  const result = search((snapshot) =>
    settle(snapshot && snapshot.entries.length <= MOST_ENTRIES ? snapshot : undefined),
  );
  const ended = result.catch(() => undefined).then(() => settle());
  if (!REQUESTS_ARE_ISOLATED)
    latestSearches.set(source.api.host, { place: placeOf(source, revision), listed, ended });
  return result;
}

/**
 * These files, if the client's latest search holds them all and its commit is still the one that is asked for.
 * @param paths No path twice.
 * @param pinned The `ref` that `given` stands for.
 */
export async function readSearched(
  context: Context,
  paths: readonly string[],
  given: Revision,
  pinned = "HEAD",
): Promise<FileContent[] | undefined> {
  const { host } = context.api;
  const search = latestSearches.get(host);
  if (search?.place !== placeOf(context, given)) return undefined;
  const snapshot = await untilAborted(search.listed, context.signal);
  const wanted = snapshot?.entries.filter(({ type, path }) => type === "file" && paths.includes(path));
  if (!snapshot || wanted?.length !== paths.length) return undefined;

  const { isCurrent } = await import("./grep/snapshot.js");
  if (!(await isCurrent(context, snapshot, pinned))) {
    if (latestSearches.get(host) === search) latestSearches.delete(host);
    return undefined;
  }
  await untilAborted(search.ended, context.signal);
  const kept = (await import("./grep/kept.js")).keptFor(context);
  const files = new Map<string, FileContent>();
  for (const { path, sha } of wanted) {
    const bytes = kept.get(sha);
    if (typeof bytes !== "object") return undefined;
    files.set(path, { path, sha, ...classify(bytes, context.limits.maxFileBytes) });
  }
  return paths.map((path) => files.get(path) as FileContent);
}
