import { McpServer } from "@modelcontextprotocol/sdk/server/mcp.js";
import { StdioServerTransport } from "@modelcontextprotocol/sdk/server/stdio.js";
import { createGitHub, createTools } from "hubkeep";
import { registerMcpTools } from "hubkeep/mcp";

const server = new McpServer({ name: "github", version: "1.0.0" });
registerMcpTools(server, createTools(createGitHub({ defaultRepo: "acme/app" })));
await server.connect(new StdioServerTransport());
