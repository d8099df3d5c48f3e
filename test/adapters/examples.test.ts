import { createVerify, generateKeyPairSync } from "node:crypto";
import Anthropic from "@anthropic-ai/sdk";
import { describe, expect, it, onTestFinished, vi } from "vitest";
import { runAgent as aiSdk } from "../../examples/ai-sdk.js";
import { runAgent as anthropic } from "../../examples/anthropic.js";
import { connectAsApp } from "../../examples/github-app.js";
import { runAgent as langChain } from "../../examples/langchain.js";
import { runAgent as openAiAgents } from "../../examples/openai-agents.js";
import { aiSdkModel, anthropicFetch, langChainModel, openAiModel } from "./support/models.js";
import { world } from "./support/world.js";

// examples/mcp.ts runs in stdio.test.ts, and examples/restart.ts in fleet.test.ts.

function useGlobally(sandbox, fetch = sandbox.fetch) {
  vi.stubEnv("GH_TOKEN", sandbox.token);
  vi.stubGlobal("fetch", fetch);
  onTestFinished(() => vi.unstubAllGlobals().unstubAllEnvs());
}

describe("examples", () => {
  it.each([
    ["ai-sdk", (turns, ...rest) => aiSdk(aiSdkModel(turns), ...rest)],
    ["openai-agents", (turns, ...rest) => openAiAgents(openAiModel(turns), ...rest)],
    ["langchain", (turns, ...rest) => langChain(langChainModel(turns), ...rest)],
    [
      "anthropic",
      (turns, ...rest) =>
        anthropic(new Anthropic({ apiKey: "unused", fetch: anthropicFetch(turns) }), "scripted", ...rest),
    ],
  ])("%s posts what the person confirms, and nothing else", async (_name, runAgent) => {
    const { sandbox, review, read, posted } = world();
    useGlobally(sandbox);
    const turns = [[{ ...read(), name: "github_pulls_diff" }], [review("Rude.", "a"), review("Kind.", "b")]];
    const confirm = vi.fn(async ({ preview }) => preview.includes("Kind."));

    expect(await runAgent(turns, "Review #1.", confirm)).toBe("Done.");
    expect([posted(), confirm.mock.calls.length]).toEqual([["Kind."], 2]);
  });

  it("github-app signs in as the installation, and keeps its token", async () => {
    const { sandbox } = world();
    const { privateKey, publicKey } = generateKeyPairSync("rsa", { modulusLength: 2048 });
    const issued = [];
    useGlobally(sandbox, async (url, init) => {
      if (!String(url).endsWith("/app/installations/2/access_tokens")) return sandbox.fetch(url, init);
      const [, signed, signature] = /^bearer (.+)\.(.+)$/.exec(
        new Headers(init.headers).get("authorization"),
      );
      expect(createVerify("RSA-SHA256").update(signed).verify(publicKey, signature, "base64url")).toBe(true);
      issued.push(sandbox.addToken({ kind: "installation" }));
      const expires_at = new Date(Date.now() + 3_600_000).toISOString();
      return Response.json({ token: issued[0], expires_at }, { status: 201 });
    });
    const github = connectAsApp(1, privateKey.export({ type: "pkcs8", format: "pem" }), 2);
    for (const _ of [1, 2]) await github.reviews.list({ repo: "acme/app", number: 1 });

    expect(issued).toHaveLength(1);
    expect(sandbox.requests.at(-1).headers.authorization).toContain(issued[0]);
  });
});
