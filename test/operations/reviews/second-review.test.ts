import { describe, expect, it } from "vitest";
import { failure, outputOf, setUp } from "../../support/set-up.js";

function withPull(options = {}) {
  const world = setUp({ repo: { files: { "a.ts": "one\ntwo\nthree\n" } }, ...options });
  const pull = world.repo.addPull({
    changes: { "a.ts": "one\n2\n2b\nthree\n", "logo.png": new Uint8Array([137, 0, 1]) },
  });
  const review = (comments, more = {}) =>
    world.github.reviews.submit({ number: pull.number, event: "COMMENT", body: "Notes", comments, ...more });
  return { ...world, pull, number: pull.number, review };
}

const remark = { path: "a.ts", line: 2, body: "Spell it out." };

describe("a second review", () => {
  it("leaves out what this account has open on that line, even after the line moved, and says so", async () => {
    const { pull, review } = withPull();
    await review([remark]);
    pull.push({ "a.ts": "zero\none\n2\n2b\nthree\n" });
    const second = await review([
      { ...remark, line: 3, body: "Spell  it out.\n" },
      { ...remark, line: 3, body: "Another point." },
      { ...remark, line: 4 },
    ]);
    expect(second.commentCount).toBe(2);
    expect(second.notes).toEqual([
      `comments[0]: Not repeated, as this account already has it open in ${pull.threads[0].nodeId}.`,
    ]);
    expect(pull.threads).toHaveLength(3);
  });

  it("says again what was resolved, or what someone else said", async () => {
    const { pull, review } = withPull();
    await review([remark]);
    pull.threads[0].resolved = true;
    pull.addThread({ ...remark, author: "dana" });
    expect(await review([remark])).toMatchObject({ commentCount: 1, notes: [] });
  });

  it("takes the same suggestion for other lines as another one", async () => {
    const { review } = withPull();
    const suggestion = { path: "a.ts", line: 3, body: "```suggestion\ntwo\n```" };
    await review([suggestion]);
    const counts = [];
    for (const startLine of [2, 2, undefined])
      counts.push((await review([{ ...suggestion, startLine }])).commentCount);
    expect(counts).toEqual([1, 0, 0]);
  });

  it("asks GraphQL nothing when no comment was made before", async () => {
    const { sandbox, review } = withPull();
    const graphql = sandbox.inject(/graphql/, { status: 403, body: { message: "Resource not accessible" } });
    expect([(await review([remark])).commentCount, graphql.hits]).toEqual([1, 0]);
  });

  it("does not approve a head that lags its branch", async () => {
    const { pull, review } = withPull();
    const expectedHead = pull.headSha;
    pull.lag();
    pull.push({ "a.ts": "unread\n" });
    expect((await failure(review([], { event: "APPROVE", expectedHead }))).code).toBe("stale");
    expect(pull.reviews).toEqual([]);
  });
});

describe("the look for repeats after a diff", () => {
  async function afterDiff() {
    const world = withPull();
    const { pull, tool, number, sandbox } = world;
    pull.addThread({ path: "logo.png", author: "octo-agent", body: "Use an SVG." });
    const read = () => outputOf(tool("pulls.diff"), { number });
    await read();
    const looks = () => sandbox.requests.filter(({ line }) => /^GET .*\/comments$/.test(line)).length;
    return { ...world, read, looks };
  }

  it("is not needed for a file that had no thread, while nobody has commented since", async () => {
    const { review, looks } = await afterDiff();
    expect([(await review([remark])).commentCount, looks()]).toEqual([1, 0]);
    expect((await review([remark])).commentCount).toBe(0);
  });

  it("is made for a file that had one", async () => {
    const { review } = await afterDiff();
    expect((await review([{ path: "logo.png", body: "Use an SVG." }])).commentCount).toBe(0);
  });

  it("is made when another worker has put one comment in the place of another", async () => {
    const { review, pull } = await afterDiff();
    pull.threads.pop();
    pull.addThread({ ...remark, author: "octo-agent" });
    expect((await review([remark])).commentCount).toBe(0);
  });

  it("is made for a file that is given by its old name", async () => {
    const { review, pull, read } = await afterDiff();
    pull.push({ "a.ts": null, "b.ts": "one\ntwo\nthree\n4\n" });
    pull.addThread({ ...remark, path: "b.ts", author: "octo-agent" });
    await read();
    expect((await review([remark])).commentCount).toBe(0);
  });

  it("is made when the diff's query did not reach every thread", async () => {
    const { review, pull, read } = await afterDiff();
    for (let count = 0; count < 100; count++) pull.addThread({ path: "logo.png", body: "Hm." });
    pull.addThread({ ...remark, author: "octo-agent" });
    await read();
    expect((await review([remark])).commentCount).toBe(0);
  });
});

it("lists the reviews when GraphQL takes no call without a token", async () => {
  const { pull, number, github, sandbox } = withPull();
  pull.addReview({ author: "dana", body: "Hm." });
  sandbox.inject(
    /graphql/,
    { status: 401, body: { message: "Requires authentication" } },
    { times: Infinity },
  );
  expect(await github.reviews.list({ number })).toMatchObject({
    items: [{ body: "Hm." }],
    incomplete: expect.stringContaining("hid it"),
  });
});

describe("a comment on a whole file", () => {
  it("is posted once, also on a file with no lines", async () => {
    const { pull, review } = withPull();
    const onFile = { path: "logo.png", body: "Use an SVG." };
    expect((await review([remark, onFile])).commentCount).toBe(2);
    expect((await review([onFile])).commentCount).toBe(0);
    expect(pull.threads.map(({ path, line }) => [path, line])).toEqual([
      ["a.ts", 2],
      ["logo.png", undefined],
    ]);
  });

  it.each([
    [{ path: "b.ts", body: "Why?" }, /not in the diff/],
    [{ path: "a.ts", body: "```suggestion\nx\n```" }, /give line or quote/],
    [{ path: "a.ts", startLine: 2, body: "Why?" }, /needs line or quote/],
  ])("refuses %j before anything is sent", async (comment, message) => {
    const { pull, review } = withPull();
    expect((await failure(review([comment]))).message).toMatch(message);
    expect(pull.reviews).toEqual([]);
  });
});

it("shows the commented lines beside a thread", async () => {
  const { pull, number, github, tool } = withPull();
  pull.addThread({ path: "a.ts", startLine: 2, line: 3, body: "Both" });
  pull.addThread({ path: "a.ts", line: 2, side: "LEFT", body: "Old" });
  pull.addThread({ path: "a.ts", body: "File" });
  const { items } = await github.reviews.threads({ number });
  expect(items.map(({ quote }) => quote)).toEqual(["2\n2b", "two", undefined]);
  expect(await outputOf(tool("reviews.threads"), { number })).toContain("a.ts:2-3 unresolved\n2 2\n3 2b\n");
});

describe("reviews.dismiss", () => {
  const blocking = { author: "dana", state: "CHANGES_REQUESTED", body: "No." };
  const message = "Mended.";

  it("dismisses the review that the list names, once", async () => {
    const { pull, number, github, tool } = withPull();
    const { id } = pull.addReview(blocking);
    expect(await outputOf(tool("reviews.list"), { number })).toContain(`(review ${id})`);
    expect((await github.reviews.dismiss({ number, review: id, message })).changed).toBe(true);
    expect(pull.reviewDecision).toBeNull();
    expect((await github.reviews.dismiss({ number, review: id, message })).changed).toBe(false);
  });

  it("reaches no review of another pull request, and none that only comments", async () => {
    const { repo, pull, number, github, asked } = withPull();
    const codeFor = async ({ id }) =>
      (await failure(github.reviews.dismiss({ number, review: id, message }))).code;
    expect(await codeFor(repo.addPull().addReview(blocking))).toBe("not_found");
    expect(await codeFor(pull.addReview({ body: "Hm." }))).toBe("unprocessable");
    expect(asked).toEqual([]);
  });

  it("takes gh.moderate", async () => {
    const { pull, number, connect } = withPull();
    const input = { number, review: pull.addReview(blocking).id, message };
    const allowing = (action) =>
      connect({ policy: { writes: "deny", allow: [{ action, org: "acme", repo: "app", pr: "*" }] } });
    for (const action of ["gh.update", "gh.approve", "gh.merge"])
      expect((await failure(allowing(action).reviews.dismiss(input))).code).toBe("permission_denied");
    expect((await allowing("gh.moderate").reviews.dismiss(input)).changed).toBe(true);
  });
});
