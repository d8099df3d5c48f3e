import { describe, expect, it } from "vitest";
import { failure, outputOf, pagesOf, setUp } from "../../support/set-up.js";

const config = (retries, name) =>
  `name: ${name}\n${"# A comment that stays as it is.\n".repeat(5)}retries: ${retries}\n`;

function withHistory(options = {}) {
  const world = setUp(options);
  const commit = (message, changes, branch = "main") => world.repo.commit(branch, changes, { message });
  commit("Add", { "old.yml": config(3, "a") });
  commit("Retry more", { "old.yml": config(5, "a") });
  commit("Elsewhere", { "other.txt": "retries: 9\n" });
  commit("Move", { "old.yml": null, "conf/new.yml": config(5, "a") });
  commit("Name it", { "conf/new.yml": config(5, "b") });
  const history = (input = {}) => world.github.files.history({ path: "conf/new.yml", ...input });
  return { ...world, commit, history };
}

const messagesOf = ({ items }) => items.map(({ message }) => message);

describe("files.history", () => {
  it("follows a rename", async () => {
    const { items } = await withHistory().history();
    expect(
      items.map(({ message, path, status, previousPath }) => [message, path, status, previousPath]),
    ).toEqual([
      ["Name it", "conf/new.yml", "modified", undefined],
      ["Move", "conf/new.yml", "renamed", "old.yml"],
      ["Retry more", "old.yml", "modified", undefined],
      ["Add", "old.yml", "added", undefined],
    ]);
  });

  it("tells which commits changed a setting, with the lines", async () => {
    const output = await outputOf(withHistory().tool("files.history"), {
      path: "conf/new.yml",
      match: "retries",
    });
    expect(output).toMatch(
      /^\w{10} .* in old.yml: Retry more\n7-retries: 3\n7\+retries: 5\n.*\[added\]: Add\n7\+retries: 3$/,
    );
  });

  it("gives each commit once, a page at a time", async () => {
    const pages = await pagesOf(withHistory().tool("files.history"), { path: "conf/new.yml", limit: 1 });
    expect(pages.map((page) => /: (.*)/.exec(page)[1])).toEqual(["Name it", "Move", "Retry more", "Add"]);
  });

  it("searches a hundred commits in two requests, and never takes a cap for the end", async () => {
    const { commit, sandbox, tool } = withHistory({ limits: { maxPages: 1 } });
    for (let count = 0; count < 100; count++) commit("Name", { "conf/new.yml": config(5, count) });
    const input = { path: "conf/new.yml", match: "retries: 3" };
    expect(await outputOf(tool("files.history"), input)).toMatch(
      /^None of these commits matches.\n\[clipped/,
    );
    expect(sandbox.requests).toHaveLength(2);
    expect((await pagesOf(tool("files.history"), input)).at(-1)).toContain("Retry more");
  });

  it("credits a line to its own commit, not to the merge", async () => {
    const { repo, commit, history } = withHistory();
    const pull = repo.addPull({ title: "Retry less", changes: { "conf/new.yml": config(1, "b") } });
    commit("Name again", { "conf/new.yml": config(5, "c") });
    pull.merge();
    expect(messagesOf(await history({ match: "retries: 1" }))).toEqual(["Retry less"]);
  });

  it("reads a deleted file, a folder and an older ref", async () => {
    const { commit, history } = withHistory();
    commit("Drop", { "conf/new.yml": null, "conf/keep": "" });
    expect(messagesOf(await history({ match: "name: b" }))).toEqual(["Drop", "Name it"]);
    expect(messagesOf(await history({ path: "conf" }))).toEqual(["Drop", "Name it", "Move"]);
    expect(messagesOf(await history({ ref: "main~2", limit: 1 }))).toEqual(["Move"]);
  });

  it("matches the start of a line that follows a BOM", async () => {
    const { github } = setUp({ repo: { files: { a: "\uFEFFkey=1\n" } } });
    expect((await github.files.history({ path: "a", match: "^key" })).items).toHaveLength(1);
  });

  it("says which versions it could not search", async () => {
    const { commit, history } = withHistory();
    commit("Pack", { "conf/new.yml": new Uint8Array([0, 1]) });
    expect((await history({ match: "absent" })).items).toMatchObject([{ message: "Pack", unsearched: true }]);
  });

  it.each([
    [{ path: "typo.yml" }, "not_found", /No commit .* has "typo.yml"/],
    [{ ref: "nowhere" }, "not_found", /no branch, tag or commit/],
    [{ path: "conf", match: "a" }, "invalid_input", /is a folder/],
    [{ match: "a\nb" }, "invalid_input", /one line/],
  ])("refuses %j", async (input, code, message) => {
    expect(await failure(withHistory().history(input))).toMatchObject({
      code,
      message: expect.stringMatching(message),
    });
  });
});
