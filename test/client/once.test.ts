import { memoryStore } from "hubkeep";
import { describe, expect, it } from "vitest";
import { failure, setUp } from "../support/set-up.js";

function withPull(options = {}) {
  const world = setUp({ store: memoryStore(), ...options });
  const pull = world.repo.addPull({ changes: { "a.txt": "one\n" } });
  const submit = (github = world.github, body = "Fine.") =>
    github.reviews.submit({ number: 1, event: "COMMENT", body }, { callId: "call-1" });
  return { ...world, pull, submit };
}

describe("a write with a callId", () => {
  it("is asked about and sent once, even while the first is in flight", async () => {
    const { submit, pull, asked } = withPull();
    const [first, second] = await Promise.all([submit(), submit()]);
    expect([second, await submit()]).toEqual([first, first]);
    expect([pull.reviews.length, asked.length]).toEqual([1, 1]);
  });

  it("is sent once by clients that share a store, whatever their tokens", async () => {
    const { submit, connect, sandbox, pull } = withPull({ sandbox: { latencyMs: 10 } });
    const results = await Promise.all([
      submit(),
      submit(connect({ token: sandbox.addToken({ user: sandbox.login }) })),
    ]);
    expect([pull.reviews.length, results[0].url]).toEqual([1, results[1].url]);
  });

  it("is a conflict with another input", async () => {
    const { submit, github, pull } = withPull();
    const [, during] = await Promise.all([submit(), failure(submit(github, "Other."))]);
    expect([during.code, (await failure(submit(github, "Other."))).code, pull.reviews.length]).toEqual([
      "conflict",
      "conflict",
      1,
    ]);
  });

  it("belongs to its conversation", async () => {
    const { submit, connect, pull } = withPull();
    await submit(connect({ conversationId: "one" }));
    await submit(connect({ conversationId: "two" }));
    expect(pull.reviews).toHaveLength(2);
  });

  it("does not use up its id when nothing was sent", async () => {
    const { submit, connect, sandbox, pull } = withPull();
    await failure(submit(connect({ approve: () => false })));
    sandbox.inject(/POST .*reviews$/, { rateLimit: "secondary", retryAfter: 60 });
    expect((await failure(submit())).code).toBe("rate_limited");
    await submit(connect({ token: sandbox.addToken({ user: sandbox.login }) }));
    expect(pull.reviews).toHaveLength(1);
  });

  it("repeats an unknown outcome instead of sending again", async () => {
    const { submit, sandbox } = withPull({ limits: { timeoutMs: 1000 } });
    sandbox.inject(/POST .*reviews$/, "hang");
    expect((await failure(submit())).code).toBe("outcome_unknown");
    expect((await failure(submit())).code).toBe("outcome_unknown");
    expect(sandbox.writes).toHaveLength(1);
  });

  it("is sent by a repeat that outlives an aborted first call", async () => {
    const { github, submit, pull } = withPull();
    const controller = new AbortController();
    const input = { number: 1, event: "COMMENT", body: "Fine." };
    const first = failure(github.reviews.submit(input, { callId: "call-1", signal: controller.signal }));
    const repeat = submit();
    controller.abort();
    expect([(await first).code, (await repeat).url]).toEqual(["aborted", expect.any(String)]);
    expect(pull.reviews).toHaveLength(1);
  });

  it.each(["", "null", "0", "{}", "<html>"])("is refused at once if its record reads %j", async (junk) => {
    const store = memoryStore();
    await store.set("hubkeep:v1:once::call-1:", junk, { ttlMs: 60_000 });
    const { submit, sandbox } = withPull({ store });
    expect((await failure(submit())).message).toContain("hubkeep:v1:once::call-1: is damaged");
    expect(sandbox.writes).toEqual([]);
  });

  it("can be aborted while the store hangs", async () => {
    const controller = new AbortController();
    const get = () => new Promise(() => controller.abort());
    const { github } = withPull({ store: { ...memoryStore(), get } });
    const options = { callId: "call-1", signal: controller.signal };
    const error = await failure(github.reviews.submit({ number: 1, event: "COMMENT", body: "No." }, options));
    expect(error.code).toBe("aborted");
  });

  it("fails rather than risk a double when the store is down", async () => {
    const down = () => Promise.reject(new Error("connection lost"));
    const { submit, github, sandbox } = withPull({
      store: { get: down, set: down, claim: down, delete: down },
    });
    expect((await github.pulls.diff({ number: 1 })).files).toHaveLength(1);
    expect((await failure(submit())).message).toContain("connection lost");
    expect(sandbox.writes).toEqual([]);
  });
});
