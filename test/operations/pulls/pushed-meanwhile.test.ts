import { describe, expect, it } from "vitest";
import { withoutWaiting } from "../../support/clock.js";
import { outputOf, setUp } from "../../support/set-up.js";

function reviewed() {
  const world = setUp({ repo: { files: { "a.txt": "one\n", "b.txt": "two\n" } } });
  const pull = world.repo.addPull({ changes: { "a.txt": "reviewed\n" } });
  pull.addReview({ author: "octo-agent", body: "Hm." });
  const read = pull.push({ "a.txt": "read\n" });
  return { ...world, pull, number: pull.number, read };
}

describe.each([undefined, "last-review"])("a push among the requests of a diff since %s", (since) => {
  const ways = {
    typed: ({ github, number }) =>
      github.pulls.diff({ number, since }).then(JSON.stringify, ({ message }) => message),
    tool: async ({ tool, number }) => (await tool("pulls.diff").call({ number, since })).output,
  };
  const pushes = {
    "changes a line": (pull) => pull.push({ "a.txt": "pushed\n" }),
    "leaves only a deletion": (pull) => pull.push({ "a.txt": "one\n", "b.txt": null }),
    "leaves no change": (pull) => pull.push({ "a.txt": "one\n" }),
  };

  describe.each(Object.keys(ways))("%s", (way) => {
    it.each(Object.keys(pushes))("is noticed if it %s", async (push) => {
      for (const target of [/pulls\/\d+$/, /\/files/, /graphql/]) {
        const world = reviewed();
        let pushed = "";
        world.sandbox.before(target, () => {
          pushed = pushes[push](world.pull);
        });
        const output = await ways[way](world);
        expect(pushed).not.toBe("");
        expect(output, `${target}`).toMatch(new RegExp(`${pushed.slice(0, 7)}|pushed to while`));
        // The lines are those of the head that is named first.
        const head = /[0-9a-f]{10}/.exec(output)?.[0] ?? "none";
        if (world.read.startsWith(head)) expect(output, `${target}`).toContain("+read");
        if (pushed.startsWith(head)) expect(output, `${target}`).not.toMatch(/\+read|just pushed/);
      }
    });
  });
});

describe("a push between reading a diff and reviewing it", () => {
  it.each([
    ["a summary", { event: "COMMENT", body: "Fine." }],
    ["a request for changes", { event: "REQUEST_CHANGES", body: "No." }],
    ["a quoted line", { event: "COMMENT", comments: [{ path: "a.txt", quote: "read", body: "Why?" }] }],
  ])("is not taken for reviewed by %s", async (_name, review) => {
    const { tool, pull, number, read } = reviewed();
    await outputOf(tool("pulls.diff"), { number });
    pull.push({ "b.txt": "unread\n" });
    expect(await outputOf(tool("reviews.submit"), { number, ...review })).toContain(
      `since ${read.slice(0, 10)} is still unread`,
    );
    expect(await outputOf(tool("pulls.diff"), { number, since: "last-review" })).toContain("+unread");
    await outputOf(tool("reviews.submit"), { number, event: "COMMENT", body: "Now all." });
    expect(pull.reviews.at(-1).body).toBe("Now all.");
    expect(await outputOf(tool("pulls.diff"), { number, since: "last-review" })).toContain("changed nothing");
  });

  it("is not either while GraphQL is down", async () => {
    const { github, sandbox, pull, number } = reviewed();
    await github.pulls.diff({ number });
    pull.push({ "b.txt": "unread\n" });
    await github.reviews.submit({ number, event: "COMMENT", body: "Fine." });
    sandbox.inject("POST /graphql", "bad-gateway", { times: Infinity });
    const diff = await withoutWaiting(() => github.pulls.diff({ number, since: "last-review" }));
    expect([diff.files.length, diff.incomplete]).toEqual([2, expect.stringContaining("did not read")]);
  });

  it("does not change what a saved approval holds for", async () => {
    const { github, connect, pull, number } = reviewed();
    await github.pulls.diff({ number });
    pull.push({ "b.txt": "unread\n" });
    const input = { number, event: "COMMENT", body: "Fine." };
    const [own, other] = await Promise.all([github, connect()].map(({ plan }) => plan.reviews.submit(input)));
    expect(own.digest).toMatch(/\w{16}/);
    expect(own.digest).toBe(other.digest);
  });
});
