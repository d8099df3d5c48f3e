import { afterEach, beforeEach, expect, it, vi } from "vitest";
import { setUp } from "../support/set-up.js";

// Each test has a library whose operations have not loaded yet, and later files must not get that copy.
beforeEach(() => void vi.resetModules());
afterEach(() => {
  vi.doUnmock("../../src/client/methods.js");
  vi.doUnmock("../../src/tools/runners.js");
  vi.resetModules();
});

async function unused() {
  const { sandbox, repo } = setUp();
  const issues = [repo.addIssue(), repo.addIssue()];
  const { createGitHub, createTools } = await import("hubkeep");
  const started = [];
  const github = createGitHub({
    onEvent: ({ type, callId }) => type === "start" && started.push(callId),
    token: sandbox.token,
    fetch: sandbox.fetch,
    defaultRepo: "acme/app",
    policy: { writes: "allow" },
    limits: { writeSpacingMs: 0 },
  });
  const [tool] = createTools(github, { include: ["issues.comment"] });
  return {
    github,
    tool,
    started,
    bodies: () => issues.map(({ comments }) => comments.map(({ body }) => body)),
  };
}

it("sends what each of the first calls was given, though the caller reuses its objects", async () => {
  const { github, tool, bodies } = await unused();
  const [input, options, calls] = [{}, {}, []];
  for (const [name, send] of Object.entries({
    method: () => github.issues.comment(input, options),
    tool: () => tool.call(input, options),
    batch: () => github.batch([{ operation: "issues.comment", input }], options),
  })) {
    for (const number of [1, 2]) {
      Object.assign(input, { number, body: `${name} ${number}` });
      options.callId = input.body;
      calls.push(send());
    }
  }
  await Promise.all(calls);
  expect(bodies().map((all) => all.toSorted())).toEqual([
    ["batch 1", "method 1", "tool 1"],
    ["batch 2", "method 2", "tool 2"],
  ]);
});

it("does the same for an instance of a class", async () => {
  const { github, bodies } = await unused();
  class Comment {
    number = 1;
    #count = 0;
    get body() {
      return `No. ${this.#count}`;
    }
    next() {
      this.#count++;
      return this;
    }
  }
  const input = new Comment();
  await Promise.all([1, 2, 3].map(() => github.issues.comment(input.next())));
  expect(bodies()[0].toSorted()).toEqual(["No. 1", "No. 2", "No. 3"]);
});

it("starts the calls in order though their imports end in another, and keeps dates and methods", async () => {
  const { deferring } = await import("../../src/core/deferred.js");
  const [imports, started] = [[], []];
  const call = deferring(() => new Promise((end) => imports.push(end)))(
    async (_code, at, price) => void started.push([at.getTime(), price.format()]),
  );
  const price = new (class {
    #cents = 250;
    format() {
      return `${this.#cents / 100}`;
    }
  })();
  const at = new Date(0);
  const calls = [1, 2].map((time) => call(at.setTime(time) && at, price));
  for (const end of imports.toReversed()) end({});
  await Promise.all(calls);
  expect(started).toEqual([
    [1, "2.5"],
    [2, "2.5"],
  ]);
});

it("lets no method overtake the first call of a tool", async () => {
  const { github, tool, started } = await unused();
  await github.repos.get({}, { callId: "loads" });
  const input = { number: 1, body: "Hi" };
  await Promise.all([
    tool.call(input, { callId: "tool" }),
    github.issues.comment(input, { callId: "method" }),
  ]);
  expect(started).toEqual(["loads", "tool", "method"]);
});

it("obeys a signal and refuses bad input in the first calls, as in later ones", async () => {
  const { github, bodies } = await unused();
  const circle = { number: 1 };
  circle.body = circle;
  const stop = new AbortController();
  const calls = [
    github.issues.comment({ number: 1, body: "Hi" }, { signal: stop.signal }),
    github.issues.comment(circle),
    github.issues.update({ number: 1, addLabels: new Array(1e9) }),
  ];
  stop.abort();
  const codes = await Promise.all(calls.map((call) => call.catch(({ code }) => code)));
  expect([codes, bodies()]).toEqual([
    ["aborted", "invalid_input", "invalid_input"],
    [[], []],
  ]);
});

it("says so if its code is gone, as after an update under a running process", async () => {
  const gone = () => Promise.reject(new Error("Cannot find module"));
  vi.doMock("../../src/client/methods.js", gone);
  vi.doMock("../../src/tools/runners.js", gone);
  const { github, tool } = await unused();
  await expect(github.repos.get()).rejects.toMatchObject({ name: "GitHubError", code: "unsupported" });
  expect(await tool.call({ number: 1, body: "Hi" })).toMatchObject({
    success: false,
    output: expect.stringContaining("restart the process"),
  });
});
