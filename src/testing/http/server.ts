import { once } from "node:events";
import { createServer, type IncomingMessage, type Server, type ServerResponse } from "node:http";
import type { AddressInfo, ListenOptions } from "node:net";
import { buffer } from "node:stream/consumers";
import type { Site } from "./context.js";
import type { Exchange } from "./exchange.js";

/** A sandbox that is being served over HTTP. */
export interface Listening {
  /** The API's base URL. */
  url: string;
  /** The second origin, which holds logs and stands in for foreign hosts. */
  storageUrl: string;
  /** Stops the servers, and closes their connections. */
  close(): Promise<void>;
}

type Locate = (request: IncomingMessage) => { origin: string; site: Site };

async function respond(
  exchange: Exchange,
  locate: Locate,
  request: IncomingMessage,
  response: ServerResponse,
) {
  const body = await buffer(request).catch(() => undefined);
  if (body === undefined) return;
  const { origin, site } = locate(request);
  const outcome = await exchange.handle({
    method: request.method ?? "GET",
    url: new URL(origin + request.url),
    headers: request.headers as Record<string, string>,
    body,
    site,
  });
  if (outcome === "hang") return;
  if (outcome === "drop") return void response.destroy();
  response.writeHead(outcome.status, outcome.headers);
  if (!outcome.broken) return void response.end(outcome.body);
  response.flushHeaders();
  response.write(outcome.body.subarray(0, outcome.body.length >> 1));
  if (outcome.broken === "cut") response.socket?.end();
}

async function start(exchange: Exchange, address: ListenOptions, locate: Locate): Promise<Server> {
  // Without a keep-alive timeout, the server never closes a connection that a client is about to reuse.
  const server = createServer({ keepAliveTimeout: 0 }, (request, response) => {
    respond(exchange, locate, request, response).catch((error) => {
      exchange.gaps.record(`Crash on ${request.method} ${request.url}: ${error.stack}`);
      response.destroy();
    });
  });
  await once(server.listen({ ...address, backlog: 2048 }), "listening");
  return server;
}

async function stop(server: Server): Promise<void> {
  const closed = new Promise((resolve) => server.close(resolve));
  server.closeAllConnections();
  await closed;
}

/** On a unix socket every host name arrives at the one server, so the sandbox keeps its usual URLs. */
export async function listenOnSocket(exchange: Exchange, site: Site, path: string): Promise<Listening> {
  const server = await start(exchange, { path }, ({ headers }) => ({
    origin: `https://${headers.host}`,
    site,
  }));
  return { url: site.api, storageUrl: site.storage, close: () => stop(server) };
}

export async function listenOnLoopback(exchange: Exchange, { web }: Site): Promise<Listening> {
  const originOf = (port?: number) => `http://127.0.0.1:${port}`;
  const locate: Locate = (request) => ({
    origin: originOf(request.socket.localPort),
    site: {
      api: request.url?.startsWith("/api/") ? `${url}/api/v3` : url,
      web,
      storage,
      uploads: `${url}/api/uploads`,
      foreign: storage,
    },
  });
  const servers = await Promise.all(
    [0, 0].map((port) => start(exchange, { host: "127.0.0.1", port }, locate)),
  );
  const [url, storage] = servers.map((server) => originOf((server.address() as AddressInfo).port)) as [
    string,
    string,
  ];
  return { url, storageUrl: storage, close: async () => void (await Promise.all(servers.map(stop))) };
}
