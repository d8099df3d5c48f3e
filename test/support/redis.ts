import { spawn } from "node:child_process";
import { once } from "node:events";
import { type AddressInfo, createServer } from "node:net";
import { tmpdir } from "node:os";
import { onPath } from "./programs.js";

export const hasRedis = onPath("redis-server") !== undefined;

export interface RedisServer {
  url: string;
  /** Stops answering while keeping its connections open. */
  freeze(): void;
  thaw(): void;
  stop(): Promise<void>;
}

async function freePort() {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address() as AddressInfo;
  await new Promise((resolve) => server.close(resolve));
  return port;
}

/** Starts a real redis-server on loopback that saves nothing. */
export function startRedis(): Promise<RedisServer> {
  // Another process can take the free port before the server binds it.
  return startOnFreePort().catch((error) =>
    /already in use/.test(error.message) ? startRedis() : Promise.reject(error),
  );
}

async function startOnFreePort(): Promise<RedisServer> {
  const port = await freePort();
  const settings = ["--bind", "127.0.0.1", "--port", String(port), "--save", "", "--appendonly", "no"];
  const child = spawn("redis-server", settings, { cwd: tmpdir(), stdio: ["ignore", "pipe", "inherit"] });
  const closed = new Promise((resolve) => child.on("close", resolve));
  await new Promise<void>((resolve, reject) => {
    let log = "";
    child.stdout.on("data", (chunk) => {
      log += chunk;
      if (/ready to accept connections/i.test(log)) resolve();
    });
    child.on("error", reject).on("close", () => reject(new Error(`redis-server ended early:\n${log}`)));
  });
  return {
    url: `redis://127.0.0.1:${port}`,
    freeze: () => void child.kill("SIGSTOP"),
    thaw: () => void child.kill("SIGCONT"),
    async stop() {
      child.kill("SIGKILL");
      await closed;
    },
  };
}
