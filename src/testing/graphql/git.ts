import { posix } from "node:path";
import { blame } from "../git/blame.js";
import { diffCommits, totals } from "../git/diff.js";
import { splitLines } from "../git/lines.js";
import { type Commit, type Entry, isBinary, type Signature, SUBMODULE, typeOf } from "../git/objects.js";
import type { Json, View } from "../http/context.js";
import { compareStatus } from "../rest/commits.js";
import { isBetween } from "../rest/items.js";
import { splitHead } from "../rest/pulls.js";
import { webUrl } from "../shapes/accounts.js";
import { gitNodeId } from "../shapes/git.js";
import { checkName } from "../state/branch-rules.js";
import type { Repo } from "../state/repo.js";
import { rollupNode, statusNode, suiteNodes } from "./checks.js";
import { actorNode, filterItems } from "./issues.js";
import { connection, fail, type Node, upper } from "./support.js";

const signatureNode = (view: View, { name, email, date, login }: Signature): Node => ({
  name,
  email,
  date,
  user: () => actorNode(view, login),
});

function entryNode(view: View, repo: Repo, path: string, entry: Entry): Node {
  const bytes = repo.git.blobs.get(entry.sha);
  const submodule = entry.mode === SUBMODULE;
  const name = posix.basename(path);
  return {
    name,
    path,
    extension: posix.extname(path),
    mode: Number.parseInt(entry.mode, 8),
    type: typeOf(entry),
    oid: entry.sha,
    size: bytes?.length ?? 0,
    lineCount: () => bytes && splitLines(bytes.toString()).length,
    isGenerated: false,
    object: () => (submodule ? null : objectNode(view, repo, entry.sha, path)),
    submodule: submodule
      ? { name, path, gitUrl: repo.git.submoduleUrls.get(entry.sha), subprojectCommitOid: entry.sha }
      : null,
  };
}

function blobFields({ world }: View, bytes: Buffer): Node {
  const binary = isBinary(bytes);
  const most = world.caps.graphqlTextBytes;
  return {
    __typename: "Blob",
    byteSize: bytes.length,
    isBinary: binary,
    isTruncated: !binary && bytes.length > most,
    // Text that is not UTF-8 comes back changed, with nothing to say so.
    text: () => (binary ? null : bytes.toString("utf8", 0, most)),
  };
}

function commitFields(view: View, repo: Repo, commit: Commit): Node {
  const { git } = repo;
  const { sha, message } = commit;
  const files = () => diffCommits(git, commit.parents[0], sha);
  const [headline = ""] = message.split("\n");
  const entryAt = (path: string) =>
    git.entry(sha, path) ?? fail("NOT_FOUND", `Could not resolve file for path '${path}'.`);
  const history = ({ path, since, until, author }: Json) =>
    git
      .history(sha, path ?? "")
      .filter(({ committer: { date } }) => isBetween(date, since, until))
      .filter(({ author: { email, login } }) => {
        if (author?.id) return login !== null && view.world.user(login).nodeId === author.id;
        return author?.emails?.includes(email) ?? true;
      });
  return {
    __typename: "Commit",
    message,
    messageHeadline: headline.length > 72 ? `${headline.slice(0, 69)}…` : headline,
    messageBody: message.slice(headline.length).trim(),
    url: `${webUrl(view, repo)}/commit/${sha}`,
    authoredDate: commit.author.date,
    committedDate: commit.committer.date,
    author: () => signatureNode(view, commit.author),
    authors: connection([commit.author], (author) => signatureNode(view, author)),
    committer: () => signatureNode(view, commit.committer),
    signature: commit.verified
      ? { __typename: "GpgSignature", isValid: true, state: "VALID", wasSignedByGitHub: true }
      : null,
    additions: () => totals(files()).additions,
    deletions: () => totals(files()).deletions,
    changedFilesIfAvailable: () => files().length,
    parents: connection(commit.parents, (parent) => objectNode(view, repo, parent)),
    tree: () => objectNode(view, repo, commit.tree),
    file: ({ path }: Json) => entryNode(view, repo, path, entryAt(path)),
    history: connection(history, (each) => objectNode(view, repo, each.sha)),
    blame: ({ path }: Json) => ({
      ranges: (git.blobs.has(git.entry(sha, path)?.sha ?? "") ? blame(git, sha, path) : []).map((range) => ({
        ...range,
        age: 1,
        commit: () => objectNode(view, repo, range.sha),
      })),
    }),
    associatedPullRequests: connection(
      (args) =>
        filterItems(repo.pulls, args).filter(
          (pull) => pull.landed.includes(sha) || pull.commits.includes(commit),
        ),
      (pull) => view.graph.itemNode(view, pull),
    ),
    statusCheckRollup: () => rollupNode(view, repo, sha),
    checkSuites: suiteNodes(view, repo, sha),
    status: () => statusNode(view, repo, sha),
  };
}

function fieldsOf(view: View, repo: Repo, sha: string, path: string): Node | undefined {
  const { git } = repo;
  if (git.commits.has(sha)) return commitFields(view, repo, git.commit(sha));
  if (git.blobs.has(sha)) return blobFields(view, git.blob(sha));
  if (git.trees.has(sha)) {
    const entries = () =>
      [...git.tree(sha)].map(([name, entry]) => entryNode(view, repo, posix.join(path, name), entry));
    return { __typename: "Tree", entries };
  }
  const tag = git.tags.get(sha);
  return (
    tag && {
      __typename: "Tag",
      name: tag.name,
      message: tag.message,
      tagger: () => signatureNode(view, tag.tagger),
      target: () => objectNode(view, repo, tag.target),
    }
  );
}

/** A commit, tree, blob or annotated tag. `path` is where a tree was found. */
export function objectNode(view: View, repo: Repo, sha?: string | null, path = ""): Node | null {
  const fields = sha && fieldsOf(view, repo, sha, path);
  if (!sha || !fields) return null;
  return {
    id: gitNodeId("C", repo, sha),
    oid: sha,
    abbreviatedOid: sha.slice(0, 7),
    commitUrl: `${webUrl(view, repo)}/commit/${sha}`,
    repository: () => view.graph.repoNode(view, repo),
    ...fields,
  };
}

function comparisonNode(view: View, repo: Repo, base: string, headRef: string): Node {
  const [holder, revision] = splitHead(repo, headRef);
  const head = holder?.resolve(revision) ?? fail("NOT_FOUND", `Could not resolve head ref '${headRef}'.`);
  const [commits, behindBy] = [repo.git.between(base, head), repo.git.between(head, base).length];
  return {
    aheadBy: commits.length,
    behindBy,
    status: upper(compareStatus(commits.length, behindBy)),
    baseTarget: () => objectNode(view, repo, base),
    headTarget: () => objectNode(view, repo, head),
    commits: connection(commits, ({ sha }) => objectNode(view, repo, sha)),
  };
}

export function refNode(view: View, repo: Repo, ref: string): Node | null {
  const sha = repo.refs.get(ref) ?? repo.allRefs().get(ref);
  if (!sha || repo.isUnseen(ref)) return null;
  const [, prefix, name = ""] = /^(refs\/[^/]+\/)(.*)$/.exec(ref) ?? [];
  const rules = repo.protections.get(name);
  const rule = rules && {
    pattern: name,
    allowsDeletions: false,
    allowsForcePushes: false,
    requiredApprovingReviewCount: rules.requiredReviews ?? 0,
    requiredStatusCheckContexts: rules.requiredChecks?.map(checkName) ?? [],
    requiresLinearHistory: rules.linearHistory ?? false,
  };
  const pulls = () =>
    view.world.repos
      .flatMap((each) => each.pulls)
      .filter((pull) => pull.headRepo === repo && pull.head === name);
  return {
    __typename: "Ref",
    id: gitNodeId("REF", repo, ref),
    name,
    prefix,
    target: () => objectNode(view, repo, sha),
    repository: () => view.graph.repoNode(view, repo),
    refUpdateRule: rule,
    branchProtectionRule: rule,
    compare: ({ headRef }: Json) => comparisonNode(view, repo, repo.peel(sha), headRef),
    associatedPullRequests: connection(
      (args) => filterItems(pulls(), args),
      (pull) => view.graph.itemNode(view, pull),
    ),
  };
}
