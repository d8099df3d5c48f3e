import { execFile } from "node:child_process";
import { once } from "node:events";
import { createServer, type RequestListener } from "node:http";
import type { AddressInfo } from "node:net";
import { pipeline, Readable } from "node:stream";
import { promisify } from "node:util";
import { createGzip } from "node:zlib";
import { expect, onTestFinished, test } from "vitest";

async function endingsOf(mode: string, listener: RequestListener): Promise<Record<string, string>> {
  const server = createServer(listener).listen(0, "127.0.0.1");
  await once(server, "listening");
  onTestFinished(() => void server.close().closeAllConnections());
  const url = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
  const parameters = ["--max-old-space-size=96", "--import", "tsx", "test/limits/child.ts", mode, url];
  return JSON.parse((await promisify(execFile)(process.execPath, parameters)).stdout);
}

function* forever(text: string) {
  const chunk = Buffer.from(text.repeat(65_536 / text.length));
  for (;;) yield chunk;
}

const endless: RequestListener = ({ url = "" }, response) => {
  if (url.endsWith("/jobs/1")) return void response.end('{"id":1,"status":"completed","steps":[]}');
  if (url.includes("/declared/"))
    return void response.writeHead(200, { "content-length": 2 ** 40 }).write("[");
  const isCompressed = url.includes("/compressed/");
  response.writeHead(
    url.includes("/refusing/") ? 404 : 200,
    isCompressed ? { "content-encoding": "gzip" } : {},
  );
  const body = Readable.from(forever(url.includes("/lines/") ? `${"a step went well ".repeat(15)}\n` : "["));
  pipeline([body, ...(isCompressed ? [createGzip()] : []), response], () => {});
};

test("an oversize input is refused in a 96 MB heap, and nothing is sent", async () => {
  const sent: unknown[] = [];
  const endings = await endingsOf("inputs", ({ url }, response) => {
    sent.push(url);
    response.writeHead(404).end();
  });
  expect(Object.keys(endings).length).toBeGreaterThan(100);
  expect(Object.entries(endings).filter(([, ending]) => ending !== "invalid_input")).toEqual([]);
  expect(sent).toEqual([]);
}, 180_000);

test("an oversize answer is refused, or marked as cut, in a 96 MB heap", async () => {
  expect(await endingsOf("answers", endless)).toEqual({
    endless: "too_large",
    declared: "too_large",
    compressed: "too_large",
    "endless error": "not_found",
    "endless GraphQL": "too_large",
    "endless answer to a write": "outcome_unknown",
    "endless log": "incomplete",
    "endless log line": "incomplete",
    "endless log line, searched": "too_large",
  });
}, 180_000);
