import { memoryStore } from "hubkeep";
import { afterEach, expect, test, vi } from "vitest";
import { route } from "../../src/core/route.js";
import { withoutWaiting } from "../support/clock.js";
import { failure } from "../support/set-up.js";
import { json, latch, REVIEW, scripted, withPull } from "./support.js";

const path = route`/repos/acme/app/forks`;

afterEach(() => vi.useRealTimers());

test("one token's writes go one at a time across clients, and a queued one can be aborted", async () => {
  const { sandbox, client, pull } = withPull();
  const { held, release } = latch();
  const rule = sandbox.before(REVIEW, () => held);
  const first = client().write("first");
  await expect.poll(() => rule.hits).toBe(1);
  const controller = new AbortController();
  const [aborted, last] = [
    failure(client().write("aborted", { signal: controller.signal })),
    client().write("last"),
  ];
  await client({ token: sandbox.token }).write("another token");
  controller.abort();
  expect((await aborted).code).toBe("aborted");
  release();
  await Promise.all([first, last]);
  expect(pull.reviews.map(({ body }) => body)).toEqual(["another token", "first", "last"]);
});

test("five writes go at once, then one a second, and no timer is left", async () => {
  await scripted(() => json({})).session.write("POST", path, {});
  vi.useFakeTimers();
  const { session, requests } = scripted(() => json({}));
  for (let count = 0; count < 5; count++) await session.write("POST", path, {});
  for (const sent of [5, 6]) {
    const next = session.write("POST", path, {});
    while (vi.getTimerCount() === 0) await vi.dynamicImportSettled();
    await vi.advanceTimersByTimeAsync(999);
    expect(requests).toHaveLength(sent);
    await vi.advanceTimersByTimeAsync(1);
    await next;
  }
  expect([requests.length, vi.getTimerCount()]).toEqual([7, 0]);
});

test.each([
  ["backend-timeout", "network"],
  ["bad-gateway", "network"],
  ["drop", "network"],
  ["cut", "network"],
  ["invalid-json", "bad_response"],
  ["html", "bad_response"],
  ["stall", "timeout"],
])("a write that meets %j is not sent again", async (fault, lostTo) => {
  const { sandbox, overHttp, pull } = withPull();
  const { write } = await overHttp(lostTo === "timeout" ? { limits: { timeoutMs: 1000 } } : {});
  sandbox.inject(REVIEW, fault, { afterEffect: true });
  sandbox.after(REVIEW, () => void sandbox.inject(/^GET/, { status: 403 }, { times: 9 }));
  expect(await failure(write())).toMatchObject({ code: "outcome_unknown", lostTo });
  expect([sandbox.writes.length, pull.reviews.length]).toEqual([1, 1]);
});

test("an abort after sending leaves the outcome unknown", async () => {
  const { sandbox, write } = withPull();
  const controller = new AbortController();
  sandbox.after(REVIEW, () => controller.abort());
  expect(await failure(write("Fine", { signal: controller.signal }))).toMatchObject({
    code: "outcome_unknown",
    lostTo: "aborted",
  });
});

test("a refused connection is no lost answer, and does not use up the call id", async () => {
  const { sandbox, client, pull } = withPull();
  const closed = await sandbox.listen();
  await closed.close();
  let down = true;
  const { write } = client({
    fetch: (url, init) =>
      down && url.endsWith("/reviews") ? fetch(closed.url, init) : sandbox.fetch(url, init),
  });
  expect(await failure(write("Fine", { callId: "1" }))).toMatchObject({
    code: "network",
    message: expect.stringContaining("ECONNREFUSED"),
  });
  down = false;
  await write("Fine", { callId: "1" });
  expect(pull.reviews).toHaveLength(1);
});

test("a write does not follow a repository that moved", async () => {
  const { sandbox, repo, write, pull } = withPull();
  sandbox.before(REVIEW, () => void repo.rename("acme/new"));
  expect(await failure(write())).toMatchObject({ code: "moved", status: 307, movedTo: { repo: "acme/new" } });
  expect(pull.reviews).toEqual([]);
});

test("processes that share a store share one pace", async () => {
  const options = { token: "one-token", store: memoryStore() };
  const workers = [];
  for (let count = 0; count < 4; count++) {
    // Fresh modules share no memory, as in another process.
    vi.resetModules();
    const { scripted } = await import("./support.js");
    await scripted(() => json({})).session.write("POST", path, {});
    workers.push(scripted(() => json({}), options));
  }
  vi.useFakeTimers({ now: 1_800_000_000_000 });
  const writing = workers.flatMap(({ session }) => [1, 2, 3].map(() => session.write("POST", path, {})));
  const sent = () => workers.flatMap(({ requests }) => requests).length;
  for (let expected = 5; expected <= 12; expected++) {
    while (sent() < expected) await vi.dynamicImportSettled();
    await vi.advanceTimersByTimeAsync(999);
    expect(sent()).toBe(expected);
    await vi.advanceTimersByTimeAsync(1);
  }
  await Promise.all(writing);
});

test("processes that share a store count each thing that a mutation creates", async () => {
  const options = { token: "one-token", store: memoryStore() };
  const fields = Array.from({ length: 10 }, (_, index) => `c${index}:addComment(input:$input){subject{id}}`);
  const sessions = [];
  for (let count = 0; count < 3; count++) {
    vi.resetModules();
    const { scripted } = await import("./support.js");
    await scripted(() => json({})).session.write("POST", path, {});
    sessions.push(scripted(() => json({ data: { c0: {} } }), options).session);
  }
  const seconds = await withoutWaiting(async () => {
    vi.setSystemTime(1_800_000_000_000);
    const sentAfter = [];
    for (const session of sessions) {
      await session.mutate(`mutation($input:AddCommentInput!){${fields.join(" ")}}`, {});
      sentAfter.push((Date.now() - 1_800_000_000_000) / 1000);
    }
    return sentAfter;
  });
  expect(seconds).toEqual([0, 0, 10]);
});
