import { memoryStore, toDialect } from "hubkeep";
import { toAiSdk } from "hubkeep/ai-sdk";
import { describe, expect, it, vi } from "vitest";
import { all } from "./support/drivers.js";
import { handMade, REVIEW, world } from "./support/world.js";

const ALLOW = { policy: { writes: "allow" } };

describe.each(Object.entries(all))("%s", (name, drive) => {
  it.each(["plain", "openai-strict", "gemini"])("advertises the %s schema", async (dialect) => {
    const { tools } = world();
    const seen = await drive(tools, [], { options: { dialect } });
    expect(seen.tools).toMatchObject(tools.map(({ name }) => ({ name })));
    expect(seen.tools.map(({ schema }) => schema)).toEqual(
      tools.map((tool) => toDialect(tool.inputSchema, dialect)),
    );
    if (/AI SDK|OpenAI/.test(name)) expect(seen.tools[0].strict === true).toBe(dialect === "openai-strict");
  });

  it("gives the model a read's output alone, with no planning and no pending plan", async () => {
    const store = memoryStore();
    const keys = vi.spyOn(store, "get");
    const { tools, read, pull } = world({ store });
    pull.addReview({ author: "reviewer", state: "APPROVED", body: "Fine." });
    const watched = tools.map((tool) => ({ ...tool, plan: vi.fn(tool.plan) }));
    const { outputs } = await drive(watched, [[read()]]);

    expect(outputs).toEqual([
      (await tools.find((tool) => tool.name === read().name).call(read().input)).output,
    ]);
    expect(watched.flatMap(({ plan }) => plan.mock.calls)).toEqual([]);
    expect(keys.mock.calls.filter(([key]) => key.includes(":plan:"))).toEqual([]);
  });

  it("lets loose input reach the repair", async () => {
    const { tools, pull, posted } = world(ALLOW);
    const input = { pull_number: `#${pull.number}`, event: "comment", body: "Loose.", comments: null };
    await drive(tools, [[{ id: "call_0", name: REVIEW, input }]]);
    expect(posted()).toEqual(["Loose."]);
  });

  it("returns errors as our text, and the run goes on", async () => {
    const { tools, read } = world();
    const bad = { id: "bad", name: REVIEW, input: { number: "seven", colour: "red" } };
    const missing = { ...read("missing"), input: { number: 99 } };
    const { outputs, errors, previews } = await drive(tools, [[bad], [missing], [read()]]);

    expect(outputs[0]).toContain((await tools.find((tool) => tool.name === REVIEW).call(bad.input)).output);
    expect(outputs[1]).toContain("Error (not_found)");
    expect(outputs).toHaveLength(3);
    expect(previews).toEqual([]);
    if (errors) expect(errors).toEqual([true, true, false]);
  });

  it("leaves the decision to a hook, at no extra request", async () => {
    const approve = ({ preview }) => preview.includes("Kind.");
    const direct = world({ approve });
    const adapted = world({ approve });
    const calls = [adapted.review("Kind.", "a"), adapted.review("Rude.", "b")];
    for (const { input } of calls) await direct.tool("reviews.submit").call(input);
    const { outputs, previews } = await drive(
      adapted.tools,
      calls.map((call) => [call]),
    );

    expect(previews).toEqual([]);
    expect(adapted.posted()).toEqual(["Kind."]);
    expect(outputs[1]).toContain("approval_rejected");
    expect(adapted.sandbox.requests).toHaveLength(direct.sandbox.requests.length);
  });

  it("leaves it to the hook behind a hand-made wrapper too", async () => {
    const { tools, review, posted } = world({ approve: () => false });
    const { outputs, previews } = await drive(
      tools.map(({ pausing: _, ...documented }) => documented),
      [[review("No.")]],
    );
    expect([previews, posted()]).toEqual([[], []]);
    expect(outputs[0]).toContain("approval_rejected");
  });

  it("sends each of several runs' writes, though they share an id", async () => {
    const { tools, review, posted } = world(ALLOW);
    const first = await drive(tools, [[review("One.")]]);
    const second = await drive(tools, [[review("Two.")]]);
    expect(posted()).toEqual(["One.", "Two."]);
    expect(second.outputs).not.toEqual(first.outputs);
  });

  it("passes on the call id and the abort signal", async () => {
    const controller = new AbortController();
    const { promise: started, resolve } = withResolvers();
    const { tool, call } = handMade({
      plan: async () => ({ decision: "allow" }),
      call: (_input, options) =>
        new Promise((finish) => {
          resolve(options);
          options.signal.addEventListener("abort", () => finish({ success: false, output: "Aborted." }));
        }),
    });
    const running = drive([tool], [[call]], { signal: controller.signal }).catch(() => undefined);
    const { callId, signal } = await started;
    expect(signal.aborted).toBe(false);
    controller.abort();
    await running;

    await vi.waitFor(() => expect(signal.aborted).toBe(true));
    expect(callId).toMatch(name.startsWith("MCP") ? /^[\da-f-]{36}$/ : /^call_0$/);
  });

  it("survives a hand-made tool that throws", async () => {
    const fail = () => Promise.reject(new Error("It broke."));
    const { tool, call } = handMade({ call: fail, plan: fail });
    expect((await drive([tool], [[call]])).outputs[0]).toContain("It broke.");
  });

  it("undoes a dialect for a hand-made tool", async () => {
    const { tool, calls, call } = handMade({ plan: async () => ({ decision: "allow" }) });
    const turns = [null, '{"fast":"yes"}'].map((flags, index) => [
      { ...call, id: `c${index}`, input: { target: "a", flags } },
    ]);
    await drive([tool], turns, { options: { dialect: "openai-strict" } });
    expect(calls.map(({ input }) => input)).toEqual([
      { target: "a" },
      { target: "a", flags: { fast: "yes" } },
    ]);
  });
});

function withResolvers() {
  let resolve: (value: unknown) => void;
  const promise = new Promise((done) => {
    resolve = done;
  });
  return { promise, resolve };
}

describe("an adapter's arguments", () => {
  it.each([
    [(tools) => toAiSdk(tools, { resumes: "stateless" }), /resumes/],
    [(tools) => toAiSdk(tools, { dialect: "claude" }), /dialect/],
    [(tools) => toAiSdk(tools, { store: {} }), /expected a store/],
    [(tools) => toAiSdk([...tools, tools[0]]), /two tools are named/],
    [() => toAiSdk(world().github), /list of tools/],
  ])("are checked at once (%#)", (adapt, message) => {
    expect(() => adapt(world().tools)).toThrow(message);
  });
});
