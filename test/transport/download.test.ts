import { expect, test } from "vitest";
import { route } from "../../src/core/route.js";
import { failure } from "../support/set-up.js";
import { API, all, scripted } from "./support.js";

const logs = route`/repos/acme/app/actions/jobs/1/logs`;
const SIGNED = "https://storage.example/log?sig=SIGNATURE";

function behindRedirect(storage: (request: Request) => Response, location = SIGNED, limits = {}) {
  return scripted(
    (request) => (request.url.startsWith(API) ? Response.redirect(location, 302) : storage(request)),
    { limits },
  );
}

async function text(download) {
  return Buffer.concat(await all<Uint8Array>((await download).chunks)).toString();
}

test("goes to storage without the token, and reports no signed address", async () => {
  const { connection, requests } = behindRedirect(() => new Response("log"));
  const events: unknown[] = [];
  expect(await text(connection.open({ onRequest: (event) => events.push(event) }).download(logs))).toBe(
    "log",
  );
  expect(requests.map(({ headers }) => headers.has("authorization"))).toEqual([true, false]);
  expect(events).toHaveLength(2);
  expect(JSON.stringify(events)).not.toContain("SIGNATURE");
});

test.each([
  [
    "honoured",
    () => new Response("def", { status: 206, headers: { "content-range": "bytes 3-5/6" } }),
    3,
    "def",
  ],
  ["ignored", () => new Response("abcdef"), 0, "abcdef"],
  ["at the end", () => new Response(null, { status: 416 }), 3, ""],
])("says where the bytes start when the offset is %s", async (_, storage, offset, expected) => {
  const { session, requests } = behindRedirect(storage);
  const download = await session.download(logs, { offset: 3 });
  expect([download.offset, await text(download)]).toEqual([offset, expected]);
  expect(requests[1]?.headers.get("range")).toBe("bytes=3-");
});

test.each([
  ["a cut body", () => new Response("abc", { headers: { "content-length": "9" } }), "network"],
  ["a stalled body", () => new Response(new ReadableStream()), "timeout"],
  ["too much", () => new Response("x".repeat(101)), "too_large"],
  ["an expired log", () => new Response(SIGNED, { status: 404 }), "not_found"],
  ["a second redirect", () => Response.redirect(SIGNED, 302), "bad_response"],
  [
    "another range",
    () => new Response("b", { status: 206, headers: { "content-range": "bytes 1-1/2" } }),
    "bad_response",
  ],
  ["a fault that names the address", () => expect.fail(`could not fetch ${SIGNED}`), "network"],
])("fails on %s without showing the address", async (_, storage, code) => {
  const { session } = behindRedirect(storage, SIGNED, { timeoutMs: 300, maxResponseBytes: 100 });
  const error = await failure(text(session.download(logs)));
  expect(error.code).toBe(code);
  expect(error.message).not.toContain("SIGNATURE");
});

test.each([
  ["sends the rest", () => new Response("def", { status: 206, headers: { "content-range": "bytes 3-5/6" } })],
  ["starts again", () => new Response("abcdef")],
])("a cut download gives every byte once when storage %s", async (_, rest) => {
  const { session } = behindRedirect(({ headers }) =>
    headers.has("range") ? rest() : new Response("abc", { headers: { "content-length": "6" } }),
  );
  expect(await text(session.download(logs))).toBe("abcdef");
});

test("does not follow a redirect to plain HTTP", async () => {
  const { session, requests } = behindRedirect(() => new Response("log"), "http://storage.example/log");
  expect((await failure(session.download(logs))).code).toBe("bad_response");
  expect(requests).toHaveLength(1);
});

test("a reader that stops early closes the connection", async () => {
  const endless = () =>
    new Response(new ReadableStream({ pull: (stream) => stream.enqueue(new Uint8Array(9)) }));
  const { session, requests } = behindRedirect(endless);
  for await (const _ of (await session.download(logs)).chunks) break;
  expect(requests[1]?.signal.aborted).toBe(true);
});
