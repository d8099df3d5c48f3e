import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";
import { StdioClientTransport as StdioV1 } from "@modelcontextprotocol/sdk/client/stdio.js";
import { expect, it } from "vitest";
import { connectClient, NO, YES } from "./support/mcp.js";
import { environmentFor, tsx } from "./support/processes.js";
import { world } from "./support/world.js";

it.each([
  ["test/adapters/support/mcp-1-server.ts", { major: 1 }],
  ["examples/mcp.ts", { major: 1 }],
  ["examples/mcp.ts", { major: 2, modern: true }],
])("%s serves a client over stdio (%j)", async (file, kind) => {
  const { sandbox, review, read, posted } = world();
  const env = await environmentFor(sandbox);
  const transport = new (kind.major === 1 ? StdioV1 : StdioClientTransport)({ ...tsx(file), env });
  const onAsk = ({ message }) => (message.includes("Kind.") ? YES : NO);
  const { call } = await connectClient(transport, { ...kind, onAsk });
  const inRepo = ({ name, input }) => ({ name, input: { ...input, repo: "acme/app" } });

  expect((await call(inRepo(review("Rude.")))).isError).toBe(true);
  await call(inRepo(review("Kind.")));
  expect(posted()).toEqual(["Kind."]);
  expect((await call(inRepo(read()))).content[0].text).toContain(sandbox.login);
});
