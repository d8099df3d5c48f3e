import { describe, expect, it } from "vitest";
import { failure, outputOf, setUp } from "../../support/set-up.js";

function withThreads(options = {}) {
  const world = setUp(options);
  const seed = (body) =>
    world.repo.addPull({
      changes: { "a.txt": `one\ntwo\n${body}\n` },
      threads: [
        { path: "a.txt", line: 1, body: "Settled.", resolved: true },
        { path: "a.txt", startLine: 1, line: 2, body, replies: ["A second voice."] },
      ],
    });
  const [pull, other] = [seed("Open question?"), seed("Elsewhere.")];
  return { ...world, pull, other, on: { number: pull.number, thread: pull.threads[1].nodeId } };
}

describe("review threads", () => {
  it("lists the unresolved ones, replies and resolves", async () => {
    const { github, tool, pull, on } = withThreads();
    const listing = await outputOf(tool("reviews.threads"), { number: pull.number, unresolved: true });
    expect(listing).toContain(`${on.thread} a.txt:1-2 unresolved`);
    expect(listing).not.toContain("Settled.");

    await github.reviews.reply({ ...on, body: "Done.", resolve: true });
    expect(pull.threads[1].comments.at(-1).body).toBe("Done.");
    expect((await github.reviews.threads({ number: pull.number, unresolved: true })).items).toEqual([]);

    await github.reviews.resolve({ ...on, reopen: true });
    expect(pull.threads[1].resolved).toBe(false);
  });

  it.each(["reply", "resolve"])("%s refuses a thread of another pull request", async (method) => {
    const { github, sandbox, pull, other, asked } = withThreads();
    const input = {
      number: pull.number,
      thread: other.threads[1].nodeId,
      ...(method === "reply" && { body: "Hi" }),
    };
    expect((await failure(github.reviews[method](input))).code).toBe("not_found");
    expect([sandbox.writes, asked]).toEqual([[], []]);
  });

  it("shows the thread in a preview only if it may be read", async () => {
    const { github, connect, on } = withThreads();
    expect((await github.plan.reviews.resolve(on)).preview).toContain("A second voice.");
    const blind = connect({ policy: { reads: "deny" } });
    expect((await blind.plan.reviews.resolve(on)).preview).not.toMatch(/second voice|a\.txt/);
  });

  it("says that the reply landed when resolving fails", async () => {
    const { github, sandbox, on } = withThreads();
    const refusal = {
      data: null,
      errors: [{ type: "FORBIDDEN", message: "Resource not accessible by integration" }],
    };
    sandbox.inject(({ kind, write }) => kind === "graphql" && write, { status: 200, body: refusal });
    const error = await failure(github.reviews.reply({ ...on, body: "Done.", resolve: true }));
    expect(error).toMatchObject({ code: "forbidden", landed: [expect.stringContaining("posted the reply")] });
  });

  it("lists reviews across pages, and says when there are more", async () => {
    const { github, repo } = setUp();
    const reviews = Array.from({ length: 35 }, (_, index) => ({
      state: index < 34 ? "COMMENTED" : "APPROVED",
      body: "x",
      author: "reviewer",
    }));
    const { number } = repo.addPull({ changes: { a: "a\n" }, reviews });
    const first = await github.reviews.list({ number });
    const rest = await github.reviews.list({ number, cursor: first.next });
    expect([first.items.length, rest.items.length, rest.items.at(-1).state, rest.next]).toEqual([
      30,
      5,
      "approved",
      undefined,
    ]);
  });
});
