import { generateText } from "ai";
import { createGitHub, createTools, memoryStore } from "hubkeep";
import { toAiSdk } from "hubkeep/ai-sdk";
import { expect, onTestFinished, test, vi } from "vitest";
import { aiSdkModel } from "../adapters/support/models.js";
import { failure } from "../support/set-up.js";

// Stores hold such entries across upgrades. If one can no longer be read, raise FORMAT_VERSION; never edit them here.
const NOW = 1798877915953;
const CREDENTIAL = "85ea7f9fb9210b0a020d34a80af3ee1e";
const BINDING = "11203831933971dce71c436ce02751610c73400dcdce5f4d709e43c2b91dec51";
const INPUT = "9517a42fb0dc844699d2dd338d2621c9dec04f3cc75d920fddf602fcfa2cadec";
const V1 = {
  [`cache:${CREDENTIAL}::https%3A%2F%2Fapi.github.com%2Frepos%2Facme%2Fapp%2Ftags%3Fper_page%3D30`]:
    '"one"\n\n38\n[{"name":"v1","commit":{"sha":"abc"}}]',
  [`pause:${CREDENTIAL}:search`]: "1798878516034 429 secondary",
  "conversation:https%3A%2F%2Fgithub.com:chat":
    '{"lasting":[{"action":"gh.update","org":"acme","repo":"app","pr":"7"}],"once":[],"lacked":[],"rejected":[],"reposRead":{"acme/app":"unknown"},"unaskedWrites":0}',
  "once:chat:sent:": `{"input":"${INPUT}","startedAt":${NOW},"data":{"number":1,"url":"https://github.com/acme/app/issues/1"}}`,
  "once:chat:failed:": `{"input":"${INPUT}","startedAt":${NOW},"error":{"code":"rate_limited","message":"Wait.","details":{"status":429,"retryAt":"2027-01-03T00:00:00.000Z"}}}`,
  "plan:chat::paused": BINDING,
  [`plan:chat::paused:${BINDING}`]:
    '{"plan":{"operation":"issues.create","summary":"Open an issue in acme/app","preview":"Bug","permissions":[],"warnings":[],"digest":"aecc881bc6864c31a5699dfdc91df35e5b182c379e519374df4904fa655b2cc3","decision":"ask"},"ticket":"efa08827-464a-4ca9-ad61-74309b4fa794"}',
};

test("entries of format v1 keep their meaning", async () => {
  vi.setSystemTime(NOW);
  onTestFinished(() => vi.useRealTimers());
  const store = memoryStore();
  for (const [key, value] of Object.entries(V1)) await store.set(`hubkeep:v1:${key}`, value, { ttlMs: 1000 });
  const sent = [];
  async function fetch(_url, { method, headers }) {
    sent.push(`${method} ${new Headers(headers).get("if-none-match") ?? ""}`);
    if (method === "GET") return new Response(null, { status: 304 });
    return Response.json({ number: 2, html_url: "https://github.com/acme/app/issues/2" }, { status: 201 });
  }
  const github = createGitHub({
    token: "stand-in",
    fetch,
    store,
    conversationId: "chat",
    defaultRepo: "acme/app",
  });
  const input = { title: "Bug" };

  expect((await github.repos.listTags()).items).toEqual([{ name: "v1", sha: "abc" }]);
  expect((await failure(github.search.issues({ query: "x" }))).retryAt).toEqual(new Date(1798878516034));
  expect(await github.permissions.list()).toEqual(['gh.update({"org": "acme", "repo": "app", "pr": "7"})']);
  expect((await github.issues.create(input, { callId: "sent" })).number).toBe(1);
  expect(await failure(github.issues.create(input, { callId: "failed" }))).toMatchObject({
    code: "rate_limited",
    status: 429,
    retryAt: new Date("2027-01-03"),
  });

  const call = { type: "tool-call", toolCallId: "paused", toolName: "github_issues_create", input };
  const messages = [
    {
      role: "assistant",
      content: [call, { type: "tool-approval-request", approvalId: "a", toolCallId: "paused" }],
    },
    { role: "tool", content: [{ type: "tool-approval-response", approvalId: "a", approved: true }] },
  ];
  await generateText({ model: aiSdkModel([]), tools: toAiSdk(createTools(github)), messages });
  expect(sent).toEqual(['GET "one"', "POST "]);
  expect(await store.get("hubkeep:v1:once:chat:paused:efa08827-464a-4ca9-ad61-74309b4fa794")).toContain(
    "issues/2",
  );
});
