import { expect } from "vitest";
import { MORE, type Replay, recording, some } from "./replay.js";

const FILE = { paths: ["x"] };
const SCRIPT = {
  branch: "fresh",
  from: "main",
  message: "M",
  changes: [{ path: "run.sh", content: "two\n" }],
};

const filesOf = ({ files = [] }) =>
  files.map(({ filename, status, previous_filename: was }) => ({
    path: filename,
    status,
    ...(was && { previousPath: was }),
  }));
const commitsOf = (body) => body.map(({ sha, author }) => ({ sha, author: author?.login ?? null }));
const treeOf = ({ tree }) => ({
  total: tree.length,
  entries: expect.arrayContaining(tree.map(({ path, sha }) => expect.objectContaining({ path, sha }))),
});

/** Has the contents endpoint leave a file's text out, as it does above 1 MB, so that its blob is fetched. */
const withoutText =
  (name: string) =>
  ({ sandbox }) => {
    const { request, response } = recording(name);
    const body = {
      type: "file",
      path: "x",
      sha: request.path.slice(-40),
      size: response.body.length,
      content: "",
      encoding: "none",
    };
    sandbox.inject(/contents/, { status: 200, body }, { times: 2 });
  };

const files: Replay[] = [
  ...Object.entries({
    "contents--plain": { type: "text", text: "\u0001\u0002\u0003" },
    "contents--readme as GET ~/contents/*": { type: "text", text: expect.stringContaining("PyGitHub") },
    "contents--symlink": { type: "symlink", target: "a-dir-with-3-entries" },
    "contents--directory-odd-path": { type: "directory", entries: [{ type: "file", size: 34 }] },
  }).map(([answers, file]) => ({ answers, call: "files.read", input: FILE, gives: { files: [file] } })),
  { answers: "contents--404-not-found", call: "files.read", input: FILE, fails: ["not_found", '"x"'] },
  {
    answers: "git-blobs--text",
    call: "files.read",
    input: FILE,
    prepare: withoutText("git-blobs--text"),
    gives: (text) => ({ files: [{ text }] }),
  },
  {
    answers: "contents--text",
    call: "files.read",
    input: { paths: ["link"] },
    prepare({ repo, sandbox }) {
      repo.commit("main", { link: { symlink: "README.md" } });
      const withheld = { edit: (body) => ({ ...body, content: "", encoding: "none" }) };
      sandbox.inject(
        ({ path, headers }) => path.endsWith("/link") && !headers.accept.includes("raw"),
        withheld,
        { times: 2 },
      );
    },
    gives: { files: [{ target: "README.md", text: "# hello-world" }] },
  },
  { answers: "git-trees--plain", call: "files.tree", gives: treeOf },
  { answers: "git-trees--recursive-symlink", call: "files.tree", gives: treeOf },
  {
    answers: "git-trees--recursive-symlink",
    call: "files.tree",
    gives: { entries: some({ type: "symlink" }) },
  },
  {
    answers: "git-refs--409-git-repository-is-empty as GET ~/git/trees/*",
    call: "files.tree",
    gives: { empty: true },
  },
];

const commits: Replay[] = [
  {
    answers: "git-blobs--create",
    call: "commits.create",
    prepare({ repo }) {
      // The tree must name the blob of the answer, so the sandbox needs to hold that one already.
      const recorded = Buffer.from(recording("git-blobs--create").request.body.content, "base64");
      repo.commit("topic", { recorded });
      const changes = [{ path: "tool", base64: "/wD+", executable: true }];
      return { input: { branch: "main", message: "Add a tool", changes } };
    },
    gives: { branch: "main", sha: expect.stringMatching(/^[0-9a-f]{40}$/) },
  },
  {
    answers: "commits--next-page",
    call: "commits.list",
    gives: (body) => ({ items: commitsOf(body), ...MORE }),
  },
  { answers: "commits--null-user-bot", call: "commits.list", gives: (body) => ({ items: commitsOf(body) }) },
  ...["no-patch-binary-or-empty", "null-user-removed", "renamed"].map((name) => ({
    answers: `commit--${name}`,
    call: "commits.get",
    input: { ref: "x" },
    gives: (body) => ({ sha: body.sha, additions: body.stats.additions, files: filesOf(body) }),
  })),
  ...Object.entries({
    "next-page-ahead": /1 of the 9 commits/,
    "no-patch-binary-or-empty": /^GitHub compares only the first 300 files/,
    "null-user-next-page": /100 of the 283 commits/,
    "renamed-binary-or-empty": /100 of the 431 commits.*300 files/,
  }).map(([name, held]) => ({
    answers: `compare--${name}`,
    call: "commits.compare",
    input: { base: "a", head: "b" },
    gives: (body) => ({
      commits: commitsOf(body.commits),
      files: filesOf(body),
      incomplete: expect.stringMatching(held),
    }),
  })),
  {
    answers: ["git-commits--create", "git-trees--delete-entry-create", "git-refs--create"],
    call: "commits.create",
    input: SCRIPT,
    gives: ({ sha, html_url }) => ({ sha, url: html_url }),
  },
  {
    answers: "contents--put",
    call: "commits.create",
    input: { repo: "acme/blank", branch: "main", message: "M", changes: [{ path: "a", content: "a" }] },
    prepare: ({ sandbox }) => void sandbox.addRepo("acme/blank", { empty: true }),
    gives: ({ commit }) => ({ sha: commit.sha, url: commit.html_url }),
  },
  {
    answers: "branches--protected-list",
    call: "branches.list",
    gives: (body) => ({
      items: body.map((raw) => ({ name: raw.name, sha: raw.commit.sha, protected: raw.protected })),
    }),
  },
  {
    answers: "git-refs--create",
    call: "branches.create",
    input: { branch: "draft" },
    gives: { name: "draft" },
  },
  {
    answers: "git-refs--404-not-found as GET ~/git/ref/*",
    call: "pulls.update",
    input: { number: 2, base: "topic" },
    fails: ["invalid_input", 'no branch "topic"'],
  },
];

const repositories: Replay[] = [
  {
    answers: "repo--plain",
    call: "repos.get",
    gives: { stars: 1230, forks: 769, license: "MIT", visibility: "public" },
  },
  {
    answers: "repo--304-not-modified",
    call: "repos.get",
    prepare: ({ github }) => github.repos.get(),
    gives: { fullName: "acme/app" },
  },
  { answers: "repo--301-moved-permanently", call: "repos.get", fails: ["moved", "acme/app has moved"] },
  {
    answers: "tags--next-page",
    call: "repos.listTags",
    gives: (body) => ({ items: body.map(({ name, commit }) => ({ name, sha: commit.sha })), ...MORE }),
  },
  {
    answers: "releases--draft-list",
    call: "releases.list",
    gives: { items: some({ id: 44344, draft: true, author: null }) },
  },
  {
    answers: "releases--latest-assets",
    call: "releases.get",
    gives: { tag: "v3.0", assets: [{ name: "CheckIDNumber.jar" }] },
  },
  {
    answers: "releases--null-user-prerelease as GET ~/releases/tags/*",
    call: "releases.get",
    input: { tag: "v0.0.0-alpha" },
    gives: { author: null, prerelease: true },
  },
  {
    answers: "releases--404-not-found as GET ~/releases/latest",
    call: "releases.get",
    fails: ["not_found", "no latest release"],
  },
  {
    answers: ["releases--create", "git-refs--get"],
    call: "releases.create",
    input: { tag: "v1.0.0" },
    // The plan reads the tag from REST only where GraphQL does not answer.
    prepare: ({ sandbox }) => void sandbox.inject(/graphql/, { status: 403 }, { times: 10 }),
    gives: ({ id, html_url }) => ({ id, tag: "v1.0.0", url: html_url }),
  },
  {
    answers: "releases--create",
    call: "releases.create",
    input: { tag: "v1.0.0" },
    gives: ({ id, html_url }) => ({ id, tag: "v1.0.0", url: html_url }),
  },
  {
    answers: "releases--422-validation-failed",
    call: "releases.create",
    input: { tag: "v2" },
    fails: ["conflict", "exists already"],
  },
];

export const git = [...files, ...commits, ...repositories];
