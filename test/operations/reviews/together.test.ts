import { memoryStore } from "hubkeep";
import { describe, expect, it } from "vitest";
import { withoutWaiting } from "../../support/clock.js";
import { setUp } from "../../support/set-up.js";

const REPLIES = ({ fields }) => fields.includes("addPullRequestReviewThreadReply");
const RESOLVES = ({ fields }) => fields.includes("resolveReviewThread");

function withThreads(count = 3, options = {}) {
  const world = setUp(options);
  const pull = world.repo.addPull({
    changes: { "a.txt": "one\n" },
    threads: Array.from({ length: count }, () => ({ path: "a.txt", line: 1, author: "dana", body: "Why?" })),
  });
  const on = (index) => ({ number: pull.number, thread: pull.threads[index].nodeId });
  const reply = (index, more = {}) => ({
    operation: "reviews.reply",
    input: { ...on(index), body: "Done.", resolve: true, ...more },
  });
  const resolve = (index, more = {}) => ({ operation: "reviews.resolve", input: { ...on(index), ...more } });
  const replies = pull.threads.map((_, index) => reply(index));
  const run = (calls = replies) => withoutWaiting(() => world.github.batch(calls));
  /** For each thread, its number of replies and whether it is resolved. */
  const states = () => pull.threads.map(({ comments, resolved }) => `${comments.length - 1} ${resolved}`);
  return { ...world, pull, reply, resolve, replies, run, states };
}

const codes = (results) => results.map((result) => (result.success ? "ok" : result.error.code));
const ALL_DONE = ["1 true", "1 true", "1 true"];

describe("a batch of replies and resolves", () => {
  it("takes one request for each plan, one to reply and one to resolve", async () => {
    const { run, states, sandbox, pull } = withThreads();
    const results = await run();
    expect(states()).toEqual(ALL_DONE);
    expect(sandbox.requests.map(({ write, fields }) => [write, fields.length])).toEqual([
      [false, 3],
      [false, 3],
      [true, 3],
      [true, 3],
    ]);
    expect(results.map(({ data }) => data)).toEqual(
      pull.threads.map(({ comments: [, { id }] }) => ({
        id,
        url: expect.stringContaining(`${id}`),
        resolved: true,
      })),
    );
  });

  it("mixes the two operations, and keeps the order of writes to one thread", async () => {
    const { run, states, reply, resolve, pull } = withThreads();
    const [first, second] = ["First.", "Second."].map((body) => reply(1, { body, resolve: false }));
    const results = await run([
      reply(0),
      first,
      resolve(1),
      resolve(2),
      second,
      resolve(0, { reopen: true }),
    ]);
    expect(codes(results)).toEqual(Array(6).fill("ok"));
    expect(states()).toEqual(["1 false", "2 true", "0 true"]);
    expect(pull.threads[1].comments.map(({ body }) => body)).toEqual(["Why?", "First.", "Second."]);
  });

  it("sends ten replies at a time", async () => {
    const { run, sandbox, states } = withThreads(23);
    await run();
    expect(sandbox.writes.filter(REPLIES).map(({ fields }) => fields.length)).toEqual([10, 10, 3]);
    expect(states()).toEqual(Array(23).fill("1 true"));
  });

  it("posts at most 80 replies in any minute, also from clients that share only the token", async () => {
    const { replies, sandbox, connect } = withThreads(100, { limits: { writeSpacingMs: 1000 } });
    const times = [];
    sandbox.before(REPLIES, ({ fields }) => times.push(...fields.map(() => Date.now())), { times: Infinity });
    const token = sandbox.addToken();
    await withoutWaiting(async () => {
      for (let start = 0; start < replies.length; start += 20)
        await connect({ token, store: memoryStore() }).batch(replies.slice(start, start + 20));
    });
    expect([times.length, times[9] - times[0]]).toEqual([100, 0]);
    const spans = times.slice(80).map((time, index) => time - times[index]);
    expect(Math.min(...spans)).toBeGreaterThanOrEqual(60_000);
  });

  it("sends no reply before a commit that stands before it", async () => {
    const { run, reply, pull, sandbox } = withThreads();
    const changes = [{ path: "a.txt", content: "two\n" }];
    const commit = { operation: "commits.create", input: { branch: pull.head, message: "Fix", changes } };
    await run([reply(0, { resolve: false }), commit, reply(1), reply(2)]);
    expect(sandbox.writes.map(({ fields }) => fields.length)).toEqual([0, 1, 2, 2]);
  });

  it.each([
    ["the replies", REPLIES],
    ["the resolves", RESOLVES],
  ])("finds each effect when the answer to %s is lost", async (_name, target) => {
    const { run, states, sandbox } = withThreads();
    sandbox.inject(target, "bad-gateway", { afterEffect: true });
    expect([codes(await run()), states(), sandbox.writes.length]).toEqual([["ok", "ok", "ok"], ALL_DONE, 2]);
  });

  it("does not send lost replies again by itself, and a retry does", async () => {
    const { run, states, sandbox } = withThreads();
    sandbox.inject(REPLIES, "bad-gateway");
    expect([codes(await run()), sandbox.writes.length]).toEqual([Array(3).fill("network"), 1]);
    expect([codes(await run()), states()]).toEqual([["ok", "ok", "ok"], ALL_DONE]);
  });

  it("resolves nothing and repeats nothing after an abort while the replies are on their way", async () => {
    const { github, run, replies, states, sandbox } = withThreads();
    const controller = new AbortController();
    sandbox.after(REPLIES, () => controller.abort());
    const results = await github.batch(replies, { signal: controller.signal });
    await run();
    expect([codes(results), states()]).toEqual([Array(3).fill("outcome_unknown"), Array(3).fill("1 false")]);
  });

  it("never repeats a reply that it cannot account for", async () => {
    const { run, states, sandbox } = withThreads();
    sandbox.inject(REPLIES, "bad-gateway", { afterEffect: true });
    const blind = sandbox.inject(() => sandbox.writes.length > 0, { status: 403 }, { times: Infinity });
    expect(codes(await run())).toEqual(Array(3).fill("outcome_unknown"));
    blind.remove();
    await run();
    expect(states()).toEqual(Array(3).fill("1 false"));
  });

  it.each([
    ["no data", { data: null, errors: [{ type: "RESOURCE_LIMITS_EXCEEDED", message: "Too much" }] }],
    [
      "null fields",
      { data: { step0: null }, errors: [{ type: "RESOURCE_LIMITS_EXCEEDED", message: "Too much" }] },
    ],
  ])("looks for the replies when GitHub runs out of resources and gives %s", async (_name, body) => {
    const { run, states, sandbox } = withThreads();
    sandbox.inject(REPLIES, { status: 200, body }, { afterEffect: true });
    expect([codes(await run()), states()]).toEqual([["ok", "ok", "ok"], ALL_DONE]);
  });

  it("does not repeat a reply that was made but could not be shown", async () => {
    const { run, states, sandbox } = withThreads();
    const aliases = ["step0", "step1", "step2"];
    const body = {
      data: Object.fromEntries(aliases.map((alias) => [alias, { comment: null }])),
      errors: aliases.map((alias) => ({ type: "FORBIDDEN", message: "No", path: [alias, "comment"] })),
    };
    sandbox.inject(REPLIES, { status: 200, body }, { afterEffect: true });
    expect([codes(await run()), states()]).toEqual([["ok", "ok", "ok"], ALL_DONE]);
  });

  it("does not take a reply that slipped into a pending review for posted, when its answer is lost", async () => {
    const { run, states, sandbox, pull } = withThreads();
    sandbox.before(REPLIES, () => pull.addReview({ author: "octo-agent", state: "PENDING" }));
    sandbox.inject(REPLIES, "bad-gateway", { afterEffect: true });
    expect([codes(await run()), states()]).toEqual([Array(3).fill("conflict"), Array(3).fill("1 false")]);
  });

  it("does not take an earlier reply in the same words for one that was lost", async () => {
    const { run, states, sandbox, reply } = withThreads(2);
    const replies = [0, 1].map((index) => reply(index, { resolve: false }));
    await run(replies);
    sandbox.inject(REPLIES, "bad-gateway");
    expect([codes(await run(replies)), states()]).toEqual([
      ["network", "network"],
      ["1 false", "1 false"],
    ]);
  });

  it("does not either if that reply is of the same batch", async () => {
    const { run, states, sandbox, reply } = withThreads(2);
    sandbox.inject(REPLIES, "bad-gateway", { skip: 1 });
    const results = await run(
      [false, true].flatMap((resolve) => [reply(0, { resolve }), reply(1, { resolve })]),
    );
    expect([codes(results), states()]).toEqual([
      ["ok", "ok", "network", "network"],
      ["1 false", "1 false"],
    ]);
  });

  it("gives a refused reply its own error, and finishes the others", async () => {
    const { run, states, sandbox, pull } = withThreads();
    sandbox.before(REPLIES, () => {
      const [gone] = pull.threads.splice(1, 1);
      sandbox.world.nodes.delete(gone.nodeId);
    });
    expect([codes(await run()), states()]).toEqual([
      ["ok", "not_found", "ok"],
      ["1 true", "1 true"],
    ]);
    expect(sandbox.writes.find(RESOLVES).fields).toHaveLength(2);
  });

  it("says that the replies landed when the token may not resolve", async () => {
    const { run, states, sandbox } = withThreads();
    sandbox.inject(RESOLVES, { status: 403 }, { times: Infinity });
    const landed = [expect.stringContaining("posted the reply")];
    expect(await run()).toMatchObject(Array(3).fill({ error: { code: "forbidden", landed } }));
    await run();
    expect(states()).toEqual(Array(3).fill("1 false"));
  });

  it("hides no reply in a review that this account began while it was asked", async () => {
    const approve = () => Boolean(world.pull.addReview({ author: "octo-agent", state: "PENDING" }));
    const world = withThreads(3, { approve });
    expect(codes(await world.run())).toEqual(Array(3).fill("conflict"));
    expect(world.states()).toEqual(Array(3).fill("0 false"));
  });

  it("says so, and resolves nothing, if that review begins at the last moment", async () => {
    const { run, states, sandbox, pull } = withThreads();
    sandbox.before(REPLIES, () => pull.addReview({ author: "octo-agent", state: "PENDING" }));
    const error = { code: "conflict", message: expect.stringContaining("nobody sees the reply") };
    expect(await run()).toMatchObject(Array(3).fill({ error }));
    expect(states()).toEqual(Array(3).fill("1 false"));
  });

  it("resolves nothing once its grant is revoked, and says which replies landed", async () => {
    const { run, states, reply, sandbox, github, pull } = withThreads(2);
    const grant = { action: "gh.update", org: "acme", repo: "app", pr: `${pull.number}` };
    await github.permissions.grant(grant);
    sandbox.after(REPLIES, () => github.permissions.revoke(grant));
    expect(await run([reply(0, { resolve: false }), reply(1)])).toMatchObject([
      { success: true },
      { error: { code: "permission_denied", landed: [expect.stringContaining("posted the reply")] } },
    ]);
    expect(states()).toEqual(["1 false", "1 false"]);
  });

  it("leaves out a thread of another pull request", async () => {
    const { run, states, reply, repo } = withThreads();
    const { number } = repo.addPull();
    expect(codes(await run([reply(0), reply(1, { number }), reply(2)]))).toEqual(["ok", "not_found", "ok"]);
    expect(states()).toEqual(["1 true", "0 false", "1 true"]);
  });
});
