import { GitHubError, hasCode } from "../../core/errors.js";
import { route } from "../../core/route.js";
import type { SendContext } from "../../define/operation.js";
import { batchesBySize } from "../common/size-batches.js";
import {
  base64Of,
  type ChildCommit,
  commitMessageOf,
  type FileWrite,
  type Landed,
  modeOf,
} from "./payload.js";

export interface RawObject {
  sha: string;
  html_url: string;
}

/** GitHub gives up on a tree that takes too long to build, so a large one is made in steps. */
const MOST_ENTRIES = 300;
const MOST_CHARACTERS = 2_000_000;

/** An object that no branch points to changes nothing, so after a lost answer it is simply made again. */
async function createObject(
  context: SendContext,
  kind: "blobs" | "trees" | "commits",
  body: object,
): Promise<RawObject> {
  const { api, repo } = context;
  const create = (): Promise<RawObject> =>
    api.write("POST", route`/repos/${repo}/git/${kind}`, body, { shape: "sha" });
  try {
    return await create().catch((error: unknown) => {
      if (!hasCode(error, "outcome_unknown")) throw error;
      return create();
    });
  } catch (error) {
    if (!hasCode(error, "outcome_unknown")) throw error;
    const message = "GitHub's answer was lost before any branch was touched. The commit can be sent again.";
    throw new GitHubError(error.lostTo ?? "network", message, { status: error.status });
  } finally {
    context.leftNoEffect();
  }
}

async function toTreeEntry(context: SendContext, file: FileWrite): Promise<object> {
  const { path, text, oid } = file;
  const mode = modeOf(file);
  const entry = { path, mode, type: mode === "160000" ? "commit" : "blob" };
  if (text) return { ...entry, content: text };
  if (text === null || oid) return { ...entry, sha: oid ?? null };
  const { sha } = await createObject(context, "blobs", { content: base64Of(file), encoding: "base64" });
  return { ...entry, sha };
}

function inSteps(files: readonly FileWrite[]): FileWrite[][] {
  const sizeOf = ({ text }: FileWrite): number => text?.length ?? 0;
  return batchesBySize(files, { mostItems: MOST_ENTRIES, mostSize: MOST_CHARACTERS, sizeOf });
}

/** Makes the commit as an object, which no branch holds yet. */
export async function createCommitObject(context: SendContext, payload: ChildCommit): Promise<Landed> {
  const { parent, files } = payload;
  // GitHub does not say in what order it applies entries, so what needs a deletion first gets a later request.
  const steps = [
    ...inSteps(files.filter(({ needsRoom }) => !needsRoom)),
    ...inSteps(files.filter(({ needsRoom }) => needsRoom)),
  ];
  let tree = parent.tree;
  for (const step of steps) {
    const entries: object[] = [];
    for (const file of step) entries.push(await toTreeEntry(context, file));
    tree = (await createObject(context, "trees", { base_tree: tree, tree: entries })).sha;
  }
  const commit = { message: commitMessageOf(payload), tree, parents: [parent.commit] };
  const { sha, html_url: url } = await createObject(context, "commits", commit);
  return { oid: sha, url };
}
