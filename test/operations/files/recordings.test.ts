import { existsSync, readFileSync } from "node:fs";
import { createGitHub } from "hubkeep";
import { describe, expect, it } from "vitest";
import { failure, outputOf, toolOf } from "../../support/set-up.js";

const FOLDER = new URL("../../../../shared/data/recordings/", import.meta.url);

/** A client whose every request is answered as GitHub once answered one. */
function replaying(name) {
  const { status, body } = JSON.parse(readFileSync(new URL(`${name}--1.json`, FOLDER), "utf8")).response;
  const fetch = async () => Response.json(body, { status });
  return { body, github: createGitHub({ token: "recorded", defaultRepo: "acme/app", fetch }) };
}

const pathsOf = (files) => files.map((file) => file.path ?? file.filename);

describe.skipIf(!existsSync(FOLDER))("git data recorded from GitHub", () => {
  it.each([
    ["contents--plain", { type: "text", text: "\u0001\u0002\u0003" }],
    ["contents--readme", { type: "text", totalLines: expect.any(Number) }],
    ["contents--symlink", { type: "symlink", target: "a-dir-with-3-entries" }],
    ["contents--directory-odd-path", { type: "directory", entries: [{ type: "file", size: 34 }] }],
  ])("reads %s", async (name, file) => {
    expect((await replaying(name).github.files.read({ paths: ["x"] })).files).toMatchObject([file]);
  });

  it("reads a missing file and an empty repository", async () => {
    const missing = replaying("contents--404-not-found").github.files.read({ paths: ["x"] });
    expect((await failure(missing)).code).toBe("not_found");
    expect((await replaying("git-refs--409-git-repository-is-empty").github.files.tree()).empty).toBe(true);
  });

  it.each(["git-trees--plain", "git-trees--recursive-symlink"])("lists %s", async (name) => {
    const { github, body } = replaying(name);
    const { entries } = await github.files.tree();
    expect(pathsOf(entries).sort()).toEqual(pathsOf(body.tree).sort());
    expect(entries.some(({ type }) => type === "symlink")).toBe(name.endsWith("symlink"));
  });

  it("lists branches", async () => {
    const { github, body } = replaying("branches--protected-list");
    expect((await github.branches.list()).items).toEqual(
      body.map((raw) => ({ name: raw.name, sha: raw.commit.sha, protected: raw.protected })),
    );
  });

  it.each(["commits--next-page", "commits--null-user-bot"])("lists %s", async (name) => {
    const { github, body } = replaying(name);
    expect((await github.commits.list()).items).toMatchObject(
      body.map(({ sha, author }) => ({ sha, author: author?.login ?? null })),
    );
  });

  it.each(["no-patch-binary-or-empty", "null-user-removed", "renamed"])(
    "reads the commit %s",
    async (name) => {
      const { github, body } = replaying(`commit--${name}`);
      expect(pathsOf((await github.commits.get({ ref: "x" })).files)).toEqual(pathsOf(body.files));
      expect(await outputOf(toolOf(github, "commits.get"), { ref: "x" })).toContain(body.sha.slice(0, 10));
    },
  );

  it.each([
    ["next-page-ahead", /1 of the 9 commits/],
    ["no-patch-binary-or-empty", /^GitHub compares only the first 300 files/],
    ["null-user-next-page", /100 of the 283 commits/],
    ["renamed-binary-or-empty", /100 of the 431 commits.*300 files/],
  ])("reads the comparison %s", async (name, held) => {
    const { github, body } = replaying(`compare--${name}`);
    const { files, incomplete } = await github.commits.compare({ base: "a", head: "b" });
    expect([pathsOf(files), incomplete]).toEqual([pathsOf(body.files ?? []), expect.stringMatching(held)]);
  });
});
