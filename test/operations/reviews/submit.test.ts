import { describe, expect, it, onTestFinished, vi } from "vitest";
import { failure, outputOf, setUp } from "../../support/set-up.js";

const lines = (count, name = "line") =>
  Array.from({ length: count }, (_, index) => `${name} ${index + 1}\n`).join("");

function withPull(options = {}) {
  const world = setUp({ repo: { files: { "a.txt": lines(100), "gone.txt": lines(5, "old") } }, ...options });
  const changes = { "a.txt": lines(100).replace("line 12\n", "twelve\n"), "gone.txt": null };
  const pull = world.repo.addPull({ title: "Spell twelve", changes });
  const review = { number: pull.number, event: "COMMENT", body: "Two notes." };
  return { ...world, pull, review };
}

describe("reviews.submit", () => {
  it("posts all comments in one request, pinned to the head", async () => {
    const { github, sandbox, pull, review, asked } = withPull();
    const comments = [
      { path: "a.txt", quote: "twelve", body: "Why a word?" },
      { path: "gone.txt", line: 5, body: "Still needed." },
    ];
    const posted = await github.reviews.submit({ ...review, comments });

    expect(sandbox.writes).toHaveLength(1);
    expect(sandbox.writes[0].body.commit_id).toBe(pull.headSha);
    expect(pull.threads.map(({ path, line, side }) => [path, line, side])).toEqual([
      ["a.txt", 12, "RIGHT"],
      ["gone.txt", 5, "LEFT"],
    ]);
    expect(posted).toMatchObject({
      state: "commented",
      commentCount: 2,
      notes: [expect.stringContaining("LEFT")],
    });
    for (const shown of ["Two notes.", "12+twelve", "Why a word?", "Still needed."])
      expect(asked[0].preview).toContain(shown);
  });

  it("refuses every comment outside the diff before anyone is asked", async () => {
    const { github, sandbox, review, asked } = withPull();
    const comments = [
      { path: "a.txt", line: 90, body: "Far away" },
      { path: "a.txt", line: 12, body: "Fine" },
      { path: "b.txt", line: 1, body: "No such file" },
    ];
    const error = await failure(github.reviews.submit({ ...review, comments }));
    expect(error.code).toBe("invalid_input");
    expect(error.message).toMatch(/comments\[0\].*9-15[\s\S]*comments\[2\]/);
    expect([asked, sandbox.writes]).toEqual([[], []]);
  });

  it("ties a model's approval to the head that it read", async () => {
    const { tool, pull, sandbox } = withPull();
    const submit = tool("reviews.submit");
    const approval = { number: pull.number, event: "approve" };
    expect((await submit.call(approval)).output).toContain("expectedHead: is required");
    const read = pull.headSha.slice(0, 7);
    pull.push({ "late.txt": "x\n" });
    expect((await submit.call({ ...approval, expectedHead: read })).error.code).toBe("stale");
    expect(sandbox.writes).toEqual([]);
    expect(await outputOf(submit, { ...approval, expectedHead: pull.headSha.slice(0, 7) })).toContain(
      "approved",
    );
  });

  it("leaves the account's pending review alone", async () => {
    const { github, sandbox, pull, review } = withPull();
    pull.addReview({ author: sandbox.login, state: "PENDING", body: "My draft" });
    expect(await failure(github.reviews.submit(review))).toMatchObject({
      code: "conflict",
      message: /unsubmitted/,
    });
    expect(pull.reviews.map(({ state }) => state)).toEqual(["PENDING"]);
  });

  it("suggests COMMENT on the account's own pull request", async () => {
    const { github, sandbox, repo } = withPull();
    const own = repo.addPull({ author: sandbox.login, changes: { "own.txt": "x\n" } });
    const error = await failure(github.reviews.submit({ number: own.number, event: "APPROVE" }));
    expect(error.message).toContain("Use event COMMENT");
  });

  it.each([
    [504, 0],
    [502, 10_000],
  ])("does not call a retry safe after a %i that took %i ms", async (status, tookMs) => {
    const { github, sandbox, review } = withPull();
    onTestFinished(() => vi.useRealTimers());
    sandbox.before(/POST .*reviews$/, () => void vi.setSystemTime(Date.now() + tookMs));
    sandbox.inject(/POST .*reviews$/, { status, body: { message: "Server Error" } });
    expect((await failure(github.reviews.submit(review))).code).toBe("outcome_unknown");
  });

  it("finds a review whose answer was lost, and does not mistake an earlier one for it", async () => {
    const { github, sandbox, pull, review } = withPull();
    sandbox.inject(/POST .*reviews$/, "bad-gateway", { afterEffect: true });
    expect((await github.reviews.submit(review)).state).toBe("commented");
    sandbox.inject(/POST .*reviews$/, "bad-gateway");
    expect((await failure(github.reviews.submit(review))).code).toBe("network");
    expect(pull.reviews).toHaveLength(1);
  });
});
