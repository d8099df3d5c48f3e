import { expect, test } from "vitest";
import { type Route, route } from "../../src/core/route.js";
import { failure } from "../support/set-up.js";
import { API, json, latch, scripted } from "./support.js";

const path = route`/repos/acme/app/issues/7/events`;

test("an id above 2^53 keeps its digits and serialises, and text that looks like one is untouched", async () => {
  const text = '{"id":9007199254740993,"run_id":1000000000000000,"body":"{\\"id\\":9007199254740993}"}';
  expect(await scripted(() => new Response(text)).session.get(path)).toEqual({
    id: "9007199254740993",
    run_id: 1e15,
    body: '{"id":9007199254740993}',
  });
});

test("callers that share a request get data of their own", async () => {
  const { session, requests } = scripted(() => json({ labels: [] }));
  await session.get(path);
  const [first, second] = await Promise.all([1, 2].map(() => session.get<{ labels: string[] }>(path)));
  first?.labels.push("changed");
  expect([requests.length, second]).toEqual([2, { labels: [] }]);
});

test.each([
  ["a BOM and NUL", [0xef, 0xbb, 0xbf, 0, 13, 10]],
  ["Latin-1", [0x63, 0xe9, 0xff]],
])("bytes with %s are exact when read again", async (_, values) => {
  const bytes = new Uint8Array(values);
  const { session } = scripted(({ headers }) =>
    headers.has("if-none-match")
      ? new Response(null, { status: 304 })
      : new Response(bytes, { headers: { etag: '"1"' } }),
  );
  expect([await session.bytes(path, {}), await session.bytes(path, {})]).toEqual([bytes, bytes]);
  expect((await failure(session.bytes(path, { maxBytes: 2 }))).code).toBe("too_large");
});

test("a body that does not parse is not cached under its ETag", async () => {
  const { session, requests } = scripted((_, index) =>
    index ? json({}) : new Response("{", { headers: { etag: '"1"' } }),
  );
  await failure(session.get(path));
  await session.get(path);
  expect(requests[1]?.headers.has("if-none-match")).toBe(false);
});

test.each(["/repos/acme/app/../other", "/repos/acme/app/%2E%2E/x", "@elsewhere.example/", "/x#y"])(
  "sends nothing to %s",
  async (bad) => {
    const { session, requests } = scripted(() => json({}));
    expect((await failure(session.get(bad as Route))).code).toBe("invalid_input");
    expect(requests).toEqual([]);
  },
);

test("a query cannot carry a mutation", async () => {
  const { session, requests } = scripted(() => json({ data: { search: {} } }));
  for (const document of ["# note\nmutation { a }", 'query A { a(b: "#") } mutation B { b }']) {
    expect((await failure(session.query(document, {}))).code).toBe("invalid_input");
  }
  expect(requests).toEqual([]);
  await session.query('{ search(query: "} mutation") { issueCount } }', {});
});

test.each([
  ["NOT_FOUND", "not_found"],
  ["INSUFFICIENT_SCOPES", "forbidden"],
  ["STALE_DATA", "stale"],
  ["UNPROCESSABLE", "unprocessable"],
])("a GraphQL %s is %s unless it is tolerated", async (type, code) => {
  const { session } = scripted(() =>
    json({ data: { a: null }, errors: [{ type, message: "Why", path: ["a"] }] }),
  );
  const expected = { code, status: 200, message: expect.stringContaining("Why") };
  expect(await failure(session.query("{ a }", {}))).toMatchObject(expected);
  expect(await failure(session.mutate("mutation { a }", {}))).toMatchObject(expected);
  expect(await session.query("{ a }", {}, { tolerate: (error) => error.type === type })).toEqual({ a: null });
});

test.each([
  ["a timeout", { data: null, errors: [{ message: "Something went wrong while executing your query." }] }],
  [
    "an error in its result",
    { data: { a: {} }, errors: [{ type: "FORBIDDEN", message: "No", path: ["a", "b"] }] },
  ],
])("a mutation that meets %s has an unknown outcome", async (_, body) => {
  const { session, requests } = scripted(() => json(body));
  expect((await failure(session.mutate("mutation { a }", {}))).code).toBe("outcome_unknown");
  expect([requests.length, session.writesSent]).toEqual([1, 1]);
});

test.each([
  [204, 1],
  [422, 1],
  [502, 1],
  [401, 0],
  [429, 0],
])("a write answered with %i counts as %i sent", async (status, sent) => {
  const { session } = scripted(() => new Response(null, { status }));
  await session.write("DELETE", path).catch(() => {});
  expect(session.writesSent).toBe(sent);
});

test("a read after a write does not join one from before it, nor does a fresh one", async () => {
  const { held, release } = latch();
  const { connection, session, requests } = scripted(async (_, index) => {
    if (index === 0) await held;
    return json({ index });
  });
  const early = session.get(path);
  await expect.poll(() => requests.length).toBe(1);
  expect(await connection.open({ fresh: true }).get(path)).toEqual({ index: 1 });
  await session.write("PATCH", path, {});
  expect(await session.get(path)).toEqual({ index: 3 });
  release();
  expect(await early).toEqual({ index: 0 });
});

test.each([
  [
    "a transferred issue",
    "/repositories/2/issues/12",
    "acme/other",
    { repo: "acme/other", number: 12 },
    "acme/other#12",
  ],
  ["a renamed branch", "/repositories/1/branches/trunk", "Acme/App", undefined, "branch"],
])("tells %s from a renamed repository", async (_, location, name, movedTo, words) => {
  const { session } = scripted((_, index) =>
    index ? json({ full_name: name }) : Response.redirect(API + location, 301),
  );
  const error = await failure(session.get(path));
  expect([error.code, error.movedTo]).toEqual(["moved", movedTo]);
  expect(error.message).toContain(words);
});

test("the clock is GitHub's", async () => {
  const date = "Wed, 01 Jan 2020 00:00:00 GMT";
  const { session } = scripted(() => json({}, 200, { date }));
  await session.get(path);
  expect(new Date(session.now()).toISOString()).toMatch(/^2020-01-01T00:0/);
});
