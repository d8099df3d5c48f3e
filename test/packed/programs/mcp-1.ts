import { McpServer } from "@modelcontextprotocol/sdk/server/mcp.js";
import { createGitHub, createTools } from "hubkeep";
import { registerMcpTools } from "hubkeep/mcp";

registerMcpTools(new McpServer({ name: "github", version: "1.0.0" }), createTools(createGitHub()));
