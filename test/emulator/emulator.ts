import { createEmulator } from "emulate";
import { createGitHub } from "hubkeep";
import { expect, onTestFinished } from "vitest";

/**
 * Vercel's GitHub emulator on loopback, as a reading of GitHub's API that is not ours. It has no GraphQL, and its
 * pull requests, reviews and Actions differ from GitHub's, so none of those are tried here.
 */
export async function startEmulator() {
  // Writes are paced by token, so each of several clients gets its own.
  const tokens = Array.from({ length: 10 }, () => crypto.randomUUID());
  const emulator = await createEmulator({
    service: "github",
    hostname: "127.0.0.1",
    port: 0,
    seed: {
      tokens: Object.fromEntries(
        tokens.map((token) => [token, { login: "agent", scopes: ["repo", "user"] }]),
      ),
      github: {
        users: [{ login: "agent" }, { login: "colleague" }],
        repos: [{ owner: "agent", name: "app", auto_init: true }],
      },
    },
  });
  onTestFinished(() => emulator.close());
  const baseUrl = `http://127.0.0.1:${new URL(emulator.url).port}`;
  const authorization = `Bearer ${tokens.pop()}`;
  const connect = (options = {}) =>
    createGitHub({ token: tokens.pop(), baseUrl, defaultRepo: "agent/app", approve: () => true, ...options });

  /** Prepares the repository without the client. */
  async function send(method: string, path: string, body: object) {
    const headers = { authorization, "content-type": "application/json" };
    const response = await fetch(`${baseUrl}/repos/agent/app${path}`, {
      method,
      headers,
      body: JSON.stringify(body),
    });
    expect(response.ok, `${method} ${path}`).toBe(true);
    return response.json();
  }

  const blobs = new Map<string, string>();

  /** Commits one file, and gives the commit's SHA. */
  async function put(path: string, content: string | Uint8Array, branch = "main"): Promise<string> {
    const address = `/contents/${path.split("/").map(encodeURIComponent).join("/")}`;
    const file = { content: Buffer.from(content).toString("base64"), sha: blobs.get(path) };
    const written = await send("PUT", address, { message: `Write ${path}`, branch, ...file });
    blobs.set(path, written.content.sha);
    return written.commit.sha;
  }

  return { github: connect(), connect, send, put };
}
