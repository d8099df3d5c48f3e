import { describe, expect, it } from "vitest";
import { withoutWaiting } from "../../support/clock.js";
import { failure, outputOf, pagesOf, setUp } from "../../support/set-up.js";

const text = (count, replaced = {}) =>
  Array.from({ length: count }, (_, index) => `${replaced[index + 1] ?? `line ${index + 1}`}\n`).join("");

/** A pull request that changed line 20 of a.txt and added new.txt, which this account has reviewed. */
function reviewed(options = {}) {
  const world = setUp({ repo: { files: { "a.txt": text(40), "b.txt": text(9) } }, ...options });
  const { repo, github } = world;
  const pull = repo.addPull({ changes: { "a.txt": text(40, { 20: "mine" }), "new.txt": "new\n" } });
  const { number, headSha: old } = pull;
  const review = pull.addReview({ author: "octo-agent", state: "APPROVED" });
  const rebase = (onBase, changes) => {
    repo.commit("main", onBase);
    return repo.commit(pull.head, { "new.txt": "new\n", ...changes }, { from: "main" });
  };
  const since = (more = {}) => github.pulls.diff({ number, since: "last-review", ...more });
  return { ...world, pull, number, old, review, rebase, since };
}

const changesOf = ({ files }) =>
  files.map(({ path, status, lines = [] }) => [
    `${path} ${status}`,
    ...lines
      .filter(({ kind }) => kind !== "context")
      .map(({ kind, oldLine = "", newLine, text }) =>
        kind === "added" ? `${newLine}+${text}` : `${oldLine}-${text}`,
      ),
  ]);

describe("pulls.diff since", () => {
  it("shows the one new line after a rebase, numbered for a review", async () => {
    const { rebase, tool, number, old, github } = reviewed();
    rebase(
      { "a.txt": `top\n${text(40)}`, "b.txt": "base\n" },
      { "a.txt": `top\n${text(40, { 20: "mine", 30: "late" })}` },
    );
    const output = await outputOf(tool("pulls.diff"), { number, since: "last-review" });
    expect(output).toContain(`since ${old.slice(0, 10)}`);
    expect(output).toContain("31-line 30\n31+late");
    expect(output).not.toMatch(/mine|top|new\.txt|b\.txt/);
    const comments = [
      { path: "a.txt", line: 31, quote: "late", body: "New" },
      { path: "a.txt", line: 31, side: "LEFT", quote: "line 30", body: "Old" },
    ];
    expect(
      (await github.reviews.submit({ number, event: "COMMENT", body: "Again", comments })).commentCount,
    ).toBe(2);
  });

  it("says that a rebase alone changed nothing", async () => {
    const { rebase, tool, number, old } = reviewed();
    rebase({ "a.txt": text(40, { 19: "base" }) }, { "a.txt": text(40, { 19: "base", 20: "mine" }) });
    expect(await outputOf(tool("pulls.diff"), { number, since: old.slice(0, 7) })).toContain(
      "The author changed nothing",
    );
  });

  it("shows work that was taken back, whose lines have no number in the base", async () => {
    const { pull, since } = reviewed();
    pull.push({ "a.txt": text(40), "new.txt": null });
    expect(changesOf(await since())).toEqual([
      ["a.txt modified", "-mine", "20+line 20"],
      ["new.txt removed", "-new"],
    ]);
  });

  it("shows a rebase that threw away the base's change, though both heads hold the same text", async () => {
    const { rebase, since } = reviewed();
    rebase({ "a.txt": text(40, { 5: "fix" }) }, { "a.txt": text(40, { 20: "mine" }) });
    expect(changesOf(await since())).toEqual([["a.txt modified", "5-fix", "5+line 5"]]);
  });

  it.each([{}, { "a.txt": text(40, { 5: "fix" }) }])(
    "names a new mode, with %j on the base",
    async (onBase) => {
      const { rebase, since } = reviewed();
      const content = text(40, { 5: onBase["a.txt"] && "fix", 20: "mine" });
      rebase(onBase, { "a.txt": { content, mode: "100755" } });
      const diff = await since();
      expect(changesOf(diff)).toEqual([["a.txt modified"]]);
      expect(diff.incomplete).toContain('Now executable: "a.txt"');
    },
  );

  it("does not blame the author for a mode that the base set", async () => {
    const { rebase, since } = reviewed();
    rebase({ "a.txt": { mode: "100755" } }, { "a.txt": text(40, { 20: "mine" }) });
    expect((await since()).files).toEqual([]);
  });

  it("shows how a conflict was settled, and names the file", async () => {
    const { rebase, since } = reviewed();
    rebase({ "a.txt": text(40, { 20: "theirs" }) }, { "a.txt": text(40, { 20: "mine" }) });
    const diff = await since();
    expect(changesOf(diff)).toEqual([["a.txt modified", "20-theirs", "20+mine"]]);
    expect(diff.incomplete).toMatch(/conflicts with the base in "a.txt"/);
  });

  it("follows a file that the base renamed, and names one that the author renamed", async () => {
    const { rebase, since } = reviewed();
    rebase(
      { "a.txt": null, "c.txt": text(40) },
      { "c.txt": text(40, { 20: "mine" }), "new.txt": null, "n.txt": "new\n" },
    );
    expect((await since()).files).toMatchObject([
      { path: "n.txt", previousPath: "new.txt", status: "renamed" },
    ]);
  });

  it("names a binary file that changed again", async () => {
    const { pull, since } = reviewed();
    const first = pull.push({ "a.png": new Uint8Array([0, 1]), "b.png": new Uint8Array([0, 2]) });
    pull.push({ "a.png": new Uint8Array([0, 3]) });
    expect((await since({ since: first })).files.map(({ path }) => path)).toEqual(["a.png"]);
  });

  it("folds nothing for a mark that an earlier push of the same pull request added", async () => {
    const { pull, tool, number } = reviewed();
    const first = pull.push({ "b.txt": `# @generated\n${text(9)}` });
    pull.push({ "b.txt": `# @generated\n${text(9, { 1: text(30, { 1: "hidden" }) })}` });
    expect(await outputOf(tool("pulls.diff"), { number, since: first })).toContain("+hidden");
  });

  it("does not call a file merely renamed where GitHub has stopped counting lines", async () => {
    const { pull, since } = reviewed({ sandbox: { caps: { diffBytes: 100 } } });
    const many = Object.fromEntries(
      Array.from({ length: 20 }, (_, index) => [`many/${index}`, `${index}\n`]),
    );
    pull.push({ ...many, "b.txt": null, "z.txt": text(9, { 5: "changed" }) });
    const { files } = await since({ paths: ["z*"] });
    expect(changesOf({ files })).toEqual([["z.txt renamed", "5-line 5", "5+changed"]]);
  });

  it("takes no reply, pending review or other person's review for the last one", async () => {
    const { pull, since, old } = reviewed();
    const thread = pull.addThread({ path: "a.txt", line: 20, author: "dana", body: "Why?" });
    pull.push({ "new.txt": "newer\n" });
    pull.reply(thread, { author: "octo-agent", body: "Because." });
    pull.addReview({ author: "dana", body: "Fine." });
    pull.addReview({ author: "octo-agent", body: "Draft", state: "PENDING" });
    expect((await since()).since).toBe(old);
  });

  it("trusts a review's comments when GitHub has moved the review", async () => {
    const { pull, since, old } = reviewed();
    const review = pull.addReview({
      author: "octo-agent",
      comments: [{ path: "a.txt", line: 20, body: "Hm." }],
    });
    review.commit = pull.push({ "new.txt": "newer\n" });
    expect((await since()).since).toBe(old);
  });

  it.each([
    [
      "has moved",
      ({ review, pull }) => void Object.assign(review, { commit: pull.push({ "new.txt": "2\n" }) }),
    ],
    [
      "came after it",
      ({ review, pull, repo }) => {
        const options = { from: "main", date: "2020-01-01T00:00:00Z" };
        review.commit = repo.commit(pull.head, { "a.txt": "other\n", "new.txt": "new\n" }, options);
      },
    ],
    ["has not reviewed", ({ pull }) => void pull.reviews.pop()],
    ["may be gone", () => ({ since: "f".repeat(40) })],
    ["may be gone", () => ({ since: "fffffff" })],
  ])("gives the whole diff, and says why: %s", async (reason, arrange) => {
    const world = reviewed();
    const diff = await world.since(arrange(world));
    expect([diff.since, diff.files.length]).toEqual([undefined, 2]);
    expect(diff.incomplete).toMatch(new RegExp(`whole diff, because .*${reason}`));
  });

  it.each(["a rebase", "a push", "a merge of a base that has moved on"])(
    "asks for the merge base only where the commits do not tell it, after %s",
    async (way) => {
      const { rebase, repo, pull, sandbox, tool, number } = reviewed();
      if (way === "a rebase") rebase({ "b.txt": "base\n" }, { "a.txt": text(40, { 20: "mine" }) });
      else repo.commit("main", { "b.txt": "base\n" });
      if (way.includes("merge")) {
        await tool("pulls.updateBranch").call({ number });
        repo.commit("main", { "b.txt": "later\n" });
      }
      pull.push({ "new.txt": text(60) });
      const before = sandbox.requests.length;
      const output = await outputOf(tool("pulls.diff"), { number, since: "last-review" });
      expect(output.match(/\w+\.txt/g)).toEqual(["new.txt"]);
      const count = (pattern) =>
        sandbox.requests.slice(before).filter(({ line }) => pattern.test(line)).length;
      expect([count(/graphql/), count(/compare/)]).toEqual([2, way.includes("merge") ? 2 : 1]);
    },
  );

  it.each([
    ["a remark", { state: "COMMENTED", body: "Hm." }, true],
    [
      "an approval with a comment",
      { state: "APPROVED", comments: [{ path: "a.txt", line: 20, body: "Hm." }] },
      true,
    ],
    ["a bare approval, which may have moved", { state: "APPROVED" }, false],
  ])("goes by REST while GraphQL is down: %s", async (_name, review, isKnown) => {
    const { pull, since, old, sandbox } = reviewed();
    pull.addReview({ author: "octo-agent", ...review });
    const thread = pull.addThread({ path: "a.txt", line: 20, author: "dana", body: "Why?" });
    pull.push({ "new.txt": "newer\n" });
    pull.reply(thread, { author: "octo-agent", body: "Because." });
    sandbox.inject("POST /graphql", "bad-gateway", { times: Infinity });
    const diff = await withoutWaiting(since);
    expect([diff.since, diff.files.length]).toEqual(isKnown ? [old, 1] : [undefined, 2]);
    if (!isKnown) expect(diff.incomplete).toMatch(/only GraphQL can tell/);
  });

  it("reads no other commit without git.read", async () => {
    const { pull, since, sandbox } = reviewed({
      policy: { deny: [{ action: "git.read", org: "acme", repo: "app", contents: "*" }] },
    });
    pull.push({ "new.txt": "2\n" });
    expect((await since()).incomplete).toMatch(/git\.read/);
    expect(JSON.stringify(sandbox.requests)).not.toContain("/compare/");
  });

  it("pages, selects by paths, and refuses a branch's name", async () => {
    const { pull, since, tool, number } = reviewed({ limits: { maxOutputChars: 2000 } });
    pull.push(Object.fromEntries([1, 2, 3, 4].map((n) => [`more/${n}.txt`, text(100)])));
    const pages = await pagesOf(tool("pulls.diff"), { number, since: "last-review" });
    expect(pages.join("\n").match(/^\d+\+line/gm)).toHaveLength(400);
    expect((await since({ paths: ["more/2.txt", "a.txt"] })).files).toHaveLength(1);
    expect((await failure(since({ since: "main" }))).code).toBe("invalid_input");
  });
});
