import fc from "fast-check";
import { expect, test } from "vitest";
import { route } from "../../src/core/route.js";
import { failure } from "../support/set-up.js";
import { API, all, json, scripted } from "./support.js";

const issues = route`/repos/acme/app/issues/events`;
const link = (query: string, origin = API) => ({
  link: `<${origin}/repositories/1/issues?${query}>; rel="next"`,
});

test("applies only the paging parameters of a Link, to its own path, and only when asked", async () => {
  const { session, requests } = scripted((_, index) =>
    json([index], 200, index === 0 ? link("state=closed&page=2&after=Y3Vy%3D") : {}),
  );
  const pages = session.pages(issues, { query: { labels: "c++" }, size: 5 })[Symbol.asyncIterator]();
  expect((await pages.next()).value).toEqual({ body: [0], next: "2~Y3Vy=" });
  expect(requests).toHaveLength(1);
  expect((await pages.next()).value).toEqual({ body: [1] });
  expect(requests[1]?.url).toBe(`${API}${issues}?labels=c%2B%2B&per_page=5&page=2&after=Y3Vy%3D`);
  expect((await pages.next()).done).toBe(true);
});

test("any cursor of GitHub's comes back through its token", async () => {
  const cursors = fc.asyncProperty(fc.string({ minLength: 1 }), async (after) => {
    const { session, requests } = scripted((_, index) =>
      json([], 200, index === 0 ? link(`after=${encodeURIComponent(after)}`) : {}),
    );
    const [first] = await all(session.pages(issues));
    expect(first?.next).toMatch(/^[\w~%=+/-]+$/);
    await all(session.pages(issues, { from: first?.next }));
    expect(new URL(requests[2]?.url ?? "").searchParams.get("after")).toBe(after);
  });
  await fc.assert(cursors, { seed: 1, numRuns: 50 });
});

test("keeps a wrapped body as it was sent", async () => {
  const body = { total_count: 1, incomplete_results: true, items: [1] };
  expect(await all(scripted(() => json(body)).session.pages(issues))).toEqual([{ body }]);
});

test("a 409 is an error, not an empty list", async () => {
  const { session } = scripted(() => json({ message: "Git Repository is empty." }, 409));
  expect(await failure(all(session.pages(issues)))).toMatchObject({ code: "conflict", status: 409 });
});

test.each([
  ["another origin", link("page=2", "https://elsewhere.example"), 1],
  ["the same page again", link("page=2"), 2],
  ["the same cursor again", link("after=x"), 2],
  ["no page at all", link("since=5"), 1],
])("refuses a Link to %s", async (_, headers, sent) => {
  const { session, requests } = scripted(() => json([], 200, headers));
  expect((await failure(all(session.pages(issues)))).code).toBe("bad_response");
  expect(requests).toHaveLength(sent);
});

test("refuses a token that it did not make", async () => {
  const { session, requests } = scripted(() => json([]));
  expect((await failure(all(session.pages(issues, { from: "2&state=all" })))).code).toBe("invalid_input");
  expect(requests).toEqual([]);
});

test("a page that was not modified keeps its Link", async () => {
  const { session, requests } = scripted((request) => {
    if (request.headers.has("if-none-match")) return new Response(null, { status: 304 });
    return request.url.includes("&page=2")
      ? json([2], 200, { etag: '"2"' })
      : json([1], 200, { etag: '"1"', ...link("page=2") });
  });
  const first = await all(session.pages(issues));
  expect(await all(session.pages(issues))).toEqual(first);
  expect(requests.map(({ headers }) => headers.get("if-none-match"))).toEqual([null, null, '"1"', '"2"']);
});

test("notices a page added after a full one that did not change", async () => {
  const { session } = scripted((request, index) => {
    if (request.headers.has("if-none-match")) return new Response(null, { status: 304 });
    if (request.url.includes("&page=2")) return json([3]);
    return json([1, 2], 200, { etag: '"1"', ...(index > 0 && link("page=2")) });
  });
  expect(await all(session.pages(issues, { size: 2 }))).toHaveLength(1);
  expect(await all(session.pages(issues, { size: 2 }))).toHaveLength(2);
});
