import { Client, StreamableHTTPClientTransport } from "@modelcontextprotocol/client";
import { Client as ClientV1 } from "@modelcontextprotocol/sdk/client/index.js";
import { InMemoryTransport as InMemoryV1 } from "@modelcontextprotocol/sdk/inMemory.js";
import { McpServer as McpServerV1 } from "@modelcontextprotocol/sdk/server/mcp.js";
import { ElicitRequestSchema } from "@modelcontextprotocol/sdk/types.js";
import { createMcpHandler, InMemoryTransport, McpServer } from "@modelcontextprotocol/server";
import { registerMcpTools } from "hubkeep/mcp";
import { expect, onTestFinished } from "vitest";

export const YES = { action: "accept", content: { approve: true } };
export const NO = { action: "decline" };

const INFO = { name: "test", version: "1.0.0" };

/** Connects a real client. With `onAsk` it can show forms. */
export async function connectClient(transport, { major = 2, modern = false, onAsk }) {
  const capabilities = onAsk ? { elicitation: { form: {} } } : {};
  const negotiation = modern && { versionNegotiation: { mode: "auto" } };
  const client = new (major === 1 ? ClientV1 : Client)(INFO, { capabilities, ...negotiation });
  const method = major === 1 ? ElicitRequestSchema : "elicitation/create";
  if (onAsk) client.setRequestHandler(method, ({ params }) => onAsk(params));
  await client.connect(transport);
  onTestFinished(() => client.close());
  if (major === 2) expect(client.getNegotiatedProtocolVersion()).toBe(modern ? "2026-07-28" : "2025-11-25");
  const call = ({ name, input }, options = {}, extra = {}) =>
    client.callTool(
      { name, arguments: input, ...extra },
      ...(major === 1 ? [undefined, options] : [options]),
    );
  return { client, call };
}

export async function connectMcp(tools, { options, serverOptions, ...settings }) {
  function makeServer() {
    const server = new (settings.major === 1 ? McpServerV1 : McpServer)(INFO, serverOptions);
    registerMcpTools(server, tools, options);
    return server;
  }
  if (settings.modern) {
    const handler = createMcpHandler(makeServer);
    const fetch = (url, init) => handler.fetch(new Request(url, init));
    return connectClient(
      new StreamableHTTPClientTransport(new URL("http://127.0.0.1/mcp"), { fetch }),
      settings,
    );
  }
  const [near, far] = (settings.major === 1 ? InMemoryV1 : InMemoryTransport).createLinkedPair();
  await makeServer().connect(far);
  return connectClient(near, settings);
}

export const MCP_KINDS = {
  "MCP 1": { major: 1 },
  "MCP 2 on the 2025 protocol": { major: 2 },
  "MCP 2 on the 2026 protocol": { major: 2, modern: true },
};
