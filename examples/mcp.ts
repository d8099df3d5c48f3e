// An MCP server over stdio. The MCP client shows each write to its user first.
import { McpServer } from "@modelcontextprotocol/server";
import { serveStdio } from "@modelcontextprotocol/server/stdio";
import { createGitHub, createTools } from "hubkeep";
import { registerMcpTools } from "hubkeep/mcp";

const github = createGitHub({ policy: { repos: ["acme/*"] } });

serveStdio(() => {
  const server = new McpServer({ name: "github", version: "1.0.0" }, { instructions: github.instructions() });
  registerMcpTools(server, createTools(github));
  return server;
});
