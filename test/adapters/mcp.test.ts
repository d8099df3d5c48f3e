import { createRequestStateCodec } from "@modelcontextprotocol/server";
import { describe, expect, it, vi } from "vitest";
import { connectMcp, MCP_KINDS, NO, YES } from "./support/mcp.js";
import { handMade, world } from "./support/world.js";

const textOf = (result) => result.content[0].text;

describe.each(Object.entries(MCP_KINDS))("%s", (_name, kind) => {
  it("lists the read-only and destructive hints", async () => {
    const { tools, read } = world();
    const { client } = await connectMcp([...tools, handMade().tool], kind);
    const hints = Object.fromEntries(
      (await client.listTools()).tools.map((tool) => [tool.name, tool.annotations]),
    );
    expect(hints[read().name]).toEqual({ readOnlyHint: true, destructiveHint: false });
    expect(hints.deploy).toEqual({ readOnlyHint: false, destructiveHint: true });
  });

  it("asks with the preview and the permission, then sends", async () => {
    const { tools, review, sandbox, posted } = world();
    const onAsk = vi.fn(() => (sandbox.writes.length === 0 ? YES : NO));
    const { call } = await connectMcp(tools, { ...kind, onAsk });
    const result = await call(review("Looks good."));

    expect(onAsk.mock.calls).toMatchObject([
      [{ message: expect.stringMatching(/Looks good\..*gh\.update/s) }],
    ]);
    expect(result.content).toEqual([{ type: "text", text: expect.stringContaining("Posted") }]);
    expect([result.isError, result.structuredContent, posted()]).toEqual([
      undefined,
      undefined,
      ["Looks good."],
    ]);
  });

  it.each([
    NO,
    { action: "cancel" },
    { action: "accept", content: { approve: false } },
    { action: "accept" },
  ])("sends nothing on %j, even if the policy now allows it", async (answer) => {
    const { tools, review, sandbox, github } = world();
    const grant = () => github.permissions.grant('gh.update({"org": "acme", "repo": "app", "pr": "*"})');
    const { call } = await connectMcp(tools, { ...kind, onAsk: () => grant().then(() => answer) });
    const result = await call(review("No."));
    expect([result.isError, textOf(result)]).toEqual([true, expect.stringContaining("approval_rejected")]);
    expect(sandbox.writes).toEqual([]);
  });

  it("sends nothing if the head moves while the person decides", async () => {
    const { tools, review, sandbox, pull } = world();
    function onAsk() {
      pull.push({ "late.txt": "unseen\n" });
      return YES;
    }
    const { call } = await connectMcp(tools, { ...kind, onAsk });
    expect(textOf(await call(review("No.")))).toContain("Error (stale)");
    expect(sandbox.writes).toEqual([]);
  });

  it("sends nothing if the call is aborted while the person decides", async () => {
    const { tools, review, read, sandbox } = world();
    const controller = new AbortController();
    const late = Promise.resolve().then(
      () => new Promise((resolve) => controller.signal.addEventListener("abort", resolve)),
    );
    function onAsk() {
      controller.abort();
      return late.then(() => new Promise((resolve) => setTimeout(resolve, 20, YES)));
    }
    const { call } = await connectMcp(tools, { ...kind, onAsk });
    await expect(call(review("No."), { signal: controller.signal })).rejects.toThrow(/abort/i);
    await new Promise((resolve) => setTimeout(resolve, 60));
    expect((await call(read())).isError).toBeUndefined();
    expect(sandbox.writes).toEqual([]);
  });

  it.each([
    ["decline", 1],
    ["cancel", 2],
  ])("after a %s, has asked for one permission %i times", async (action, times) => {
    const { tools, review } = world({ policy: { writes: "on-request" } });
    const onAsk = vi.fn(() => ({ action }));
    const { call } = await connectMcp(tools, { ...kind, onAsk });
    await call(review("Refused."));
    const input = {
      permission: 'gh.update({"org": "acme", "repo": "app", "pr": "1"})',
      reason: "To review.",
    };
    for (const _ of [1, 2]) expect((await call({ name: "ask_custom_permission", input })).isError).toBe(true);
    expect(onAsk).toHaveBeenCalledTimes(times);
  });

  it("refuses in our words when the client cannot ask", async () => {
    const { tools, review, sandbox } = world();
    const result = await (await connectMcp(tools, kind)).call(review("No."));
    expect([result.isError, textOf(result), sandbox.writes]).toEqual([
      true,
      expect.stringContaining("nobody to ask"),
      [],
    ]);
  });

  it("does not mix up connections, whose request ids are the same", async () => {
    const { tools, review, posted } = world();
    for (const answer of [YES, NO, YES])
      await (await connectMcp(tools, { ...kind, onAsk: () => answer })).call(review("Same."));
    expect(posted()).toEqual(["Same.", "Same."]);
  });

  it.each([{}, { requestState: "made up" }, { requestState: crypto.randomUUID() }])(
    "ignores an answer that it did not ask for (%#)",
    async (state) => {
      const { tools, review, sandbox } = world();
      const { call } = await connectMcp(tools, { ...kind, onAsk: () => NO });
      const result = await call(review("No."), {}, { inputResponses: { approval: YES }, ...state });
      expect([result.isError, sandbox.writes]).toEqual([true, []]);
    },
  );
});

describe("MCP's request state", () => {
  const modern = { major: 2, modern: true };

  it("is spent by a refusal", async () => {
    const { tools, review, sandbox } = world();
    const { call } = await connectMcp(tools, { ...modern, onAsk: () => NO });
    const { requestState } = await call(review("No."), { allowInputRequired: true });
    for (const approval of [NO, YES])
      await call(review("No."), {}, { requestState, inputResponses: { approval } });
    expect([typeof requestState, sandbox.writes]).toEqual(["string", []]);
  });

  it("can be signed for a server that verifies it", async () => {
    const { tools, review, posted } = world();
    const { mint, verify } = createRequestStateCodec({ key: crypto.getRandomValues(new Uint8Array(32)) });
    const settings = { serverOptions: { requestState: { verify } }, options: { mintState: mint } };
    await (await connectMcp(tools, { ...modern, ...settings, onAsk: () => YES })).call(review("Yes."));
    expect(posted()).toEqual(["Yes."]);
  });
});
