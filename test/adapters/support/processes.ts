import { onTestFinished } from "vitest";

export const tsx = (file) => ({ command: process.execPath, args: ["--import", "tsx", file] });

/** Serves the sandbox on loopback, and gives the environment that points a default client at it. */
export async function environmentFor(sandbox) {
  const { url, close } = await sandbox.listen();
  onTestFinished(close);
  return { GH_TOKEN: sandbox.token, GITHUB_API_URL: url };
}
