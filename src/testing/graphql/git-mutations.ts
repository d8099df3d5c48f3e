import { type Entry, typeOf } from "../git/objects.js";
import type { Json, View } from "../http/context.js";
import { decodeBase64 } from "../rest/contents.js";
import { checkNewRef, checkPath, moveRef, removeRef } from "../rest/git-guards.js";
import type { Repo } from "../state/repo.js";
import { objectNode, refNode } from "./git.js";
import { lookUp, visibleRepo } from "./query.js";
import { fail, loginOf, type Mutation } from "./support.js";

const NO_COMMIT = "0".repeat(40);

function branchOf(view: View, { id, repositoryNameWithOwner, branchName }: Json): [Repo, string] {
  if (id) {
    const { repo, value } = lookUp<string>(view, id, "REF");
    return [repo, value];
  }
  if (!repositoryNameWithOwner || !branchName) {
    fail(
      "UNPROCESSABLE",
      "Either branch.id or both of branch.repositoryNameWithOwner, branch.branchName must be passed",
    );
  }
  return [
    visibleRepo(view, repositoryNameWithOwner),
    `refs/heads/${branchName.replace(/^refs\/heads\//, "")}`,
  ];
}

const createCommitOnBranch: Mutation = (
  view,
  { branch, expectedHeadOid, fileChanges, message },
  authorize,
) => {
  const [repo, ref] = branchOf(view, branch);
  const { git } = repo;
  authorize(repo);
  const head = repo.seenRef(ref) ?? fail("NOT_FOUND", `Could not resolve to a branch named '${ref}'.`);
  if (head !== expectedHeadOid) {
    fail(
      "STALE_DATA",
      `Expected branch to point to "${expectedHeadOid}" but it did not.  Pull and try again.`,
    );
  }
  if (!message.headline.trim()) fail("UNPROCESSABLE", "A commit message headline is required.");
  const deletions: [string, null][] = (fileChanges?.deletions ?? []).map(({ path }: Json) => {
    const entry = git.entry(head, path);
    if (entry && typeOf(entry) !== "tree") return [path, null];
    return fail(
      "UNPROCESSABLE",
      `A path was requested for deletion which does not exist as of commit oid \`${head}\``,
    );
  });
  const pruned = git.editTree(git.commit(head).tree, deletions);
  // The mutation has no field for a mode and GitHub does not promise to keep one, so none is kept.
  const additions: [string, Entry][] = (fileChanges?.additions ?? []).map(({ path, contents }: Json) => {
    checkPath(repo, pruned, path);
    return [path, { mode: "100644", sha: git.addBlob(decodeBase64(contents)) }];
  });
  if (new Map<string, unknown>([...deletions, ...additions]).size < deletions.length + additions.length) {
    fail("UNPROCESSABLE", "Paths in fileChanges must be unique.");
  }
  const author = view.world.signature(loginOf(view));
  const sha = git.addCommit({
    tree: git.editTree(pruned, additions),
    parents: [head],
    message: [message.headline, message.body].filter(Boolean).join("\n\n"),
    author,
    committer: { ...author, name: "GitHub", email: "noreply@github.com", login: "web-flow" },
    verified: true,
  });
  moveRef(view, repo, ref, sha);
  return { commit: objectNode(view, repo, sha), ref: refNode(view, repo, ref) };
};

const createRef: Mutation = (view, { repositoryId, name, oid }, authorize) => {
  const { repo } = lookUp(view, repositoryId, "R");
  authorize(repo);
  if (repo.refs.has(name)) fail("UNPROCESSABLE", `A ref named "${name}" already exists in the repository.`);
  checkNewRef(repo, name, oid);
  moveRef(view, repo, name, oid);
  return { ref: refNode(view, repo, name) };
};

const deleteRef: Mutation = (view, { refId }, authorize) => {
  const { repo, value } = lookUp<string>(view, refId, "REF");
  authorize(repo);
  removeRef(repo, value);
  return {};
};

function updateRef(view: View, repo: Repo, { name, beforeOid, afterOid, force }: Json): void {
  const current = repo.refs.get(name);
  if (beforeOid && beforeOid !== (current ?? NO_COMMIT)) {
    // Unlike `createCommitOnBranch`, it does not say that the ref has moved.
    fail(undefined, "Something went wrong while executing your query.");
  }
  if (afterOid === NO_COMMIT) {
    removeRef(repo, name);
    return;
  }
  if (!current) checkNewRef(repo, name, afterOid);
  else if (!repo.git.commits.has(afterOid)) fail("UNPROCESSABLE", "Object does not exist");
  else if (!force && !repo.git.ancestors(afterOid).has(current))
    fail("UNPROCESSABLE", "Update is not a fast forward");
  moveRef(view, repo, name, afterOid);
}

/** Every ref moves, or none does. */
const updateRefs: Mutation = (view, { repositoryId, refUpdates }, authorize) => {
  const { repo } = lookUp(view, repositoryId, "R");
  authorize(repo);
  const before = new Map(repo.refs);
  try {
    for (const update of refUpdates) updateRef(view, repo, update);
  } catch (error) {
    repo.refs.clear();
    for (const [name, sha] of before) repo.refs.set(name, sha);
    throw error;
  }
  return {};
};

export const GIT_MUTATIONS: Record<string, Mutation> = {
  createCommitOnBranch,
  createRef,
  deleteRef,
  updateRefs,
};
