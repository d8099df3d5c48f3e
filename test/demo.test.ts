import { execFile } from "node:child_process";
import { describe, expect, it, onTestFinished } from "vitest";
import { samplePull } from "../demo/sample-pull.js";

function demo(args = [], env = {}) {
  return new Promise((resolve) => {
    const command = ["--import", "tsx", "demo/main.ts", ...args];
    execFile(process.execPath, command, { env: { ...process.env, ...env } }, (error, stdout, stderr) =>
      resolve({ status: error?.code ?? 0, output: stdout + stderr }),
    );
  });
}

describe("npm run demo", () => {
  it("reviews the sample pull request and prints what was stored", async () => {
    const { status, output } = await demo();
    expect(output).toMatch(
      /scripted[\s\S]*9\+ +sleep[\s\S]*answered yes for you[\s\S]*CHANGES_REQUESTED[\s\S]*retry.ts:9/,
    );
    expect(output).not.toContain("approve this at once");
    expect(status).toBe(0);
  });

  it("ends at a dry run when given a pull request's URL", async () => {
    const { sandbox } = samplePull();
    const server = await sandbox.listen();
    onTestFinished(server.close);
    const { status, output } = await demo([`${server.url}/acme/app/pull/7`], {
      GH_TOKEN: sandbox.token,
      GITHUB_API_URL: server.url,
    });
    expect(output).toMatch(/Back off between retries[\s\S]*Dry run[\s\S]*A sample comment/);
    expect([status, sandbox.writes]).toEqual([0, []]);
  });

  it("says how to set a token when a URL is given without one", async () => {
    const { status, output } = await demo(["https://github.com/acme/app/pull/7"]);
    expect([status, output.includes("Set GH_TOKEN")]).toEqual([1, true]);
  });
});
