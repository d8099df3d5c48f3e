import type { Readable, Writable } from "node:stream";
import { finished } from "node:stream/promises";
import { McpServer } from "@modelcontextprotocol/server";
import { StdioServerTransport, serveStdio } from "@modelcontextprotocol/server/stdio";
import { createGitHub, createTools, type Policy, type ToolOptions } from "hubkeep";
import { type DeferredCall, registerMcpTools } from "hubkeep/mcp";
import { textOf } from "./arguments.js";
import { MCP_OPTIONS } from "./catalog.js";
import { endDayIfOver } from "./conversation.js";
import { EXIT, UsageError } from "./exit.js";
import { environment } from "./folders.js";
import { openSession } from "./session.js";
import type { Arguments, Io, Session } from "./types.js";
import { version } from "./version.js";
import { addWaiting, describeWaiting, takeRepeat } from "./waiting.js";

const DAY_CHECK_MS = 60_000;

/**
 * Where the host asks before each call, asking again would be a second prompt. A guard's finding is still asked about,
 * because the guards judge what the policy allows too, and the host's prompt cannot show what they found.
 */
function policyFor(approval = "hubkeep", policy: Policy = {}): Policy {
  if (approval !== "hubkeep" && approval !== "host")
    throw new UsageError("--approval: must be one of hubkeep, host");
  const wouldAsk = (policy.writes ?? "ask").trim().toLowerCase() === "ask";
  return approval === "host" && wouldAsk ? { ...policy, writes: "allow" } : policy;
}

async function defer(
  session: Session,
  { plan, runApproved }: DeferredCall,
): ReturnType<DeferredCall["runApproved"]> {
  if (await takeRepeat(session, plan)) return runApproved();
  return { success: false, output: describeWaiting(session, await addWaiting(session, plan)) };
}

/** `hubkeep mcp`. It ends when the host closes standard input. */
export async function serveMcp(args: Arguments, io: Io): Promise<number> {
  // Claude Code promises a server no working folder, and names the project's in this variable.
  const session = await openSession(args, io, { clone: environment("CLAUDE_PROJECT_DIR") });
  const policy = policyFor(textOf(args, MCP_OPTIONS.approval), session.options.policy);
  const github = createGitHub({ ...session.options, policy });
  const choice = {
    preset: args.values.get(MCP_OPTIONS.preset.name)?.flatMap((names) => names.split(",")),
    style: textOf(args, MCP_OPTIONS.style) ?? "compact",
  };
  const tools = createTools(github, choice as ToolOptions);

  const connection = serveStdio(
    () => {
      const server = new McpServer(
        { name: "hubkeep", version: version() },
        { instructions: github.instructions() },
      );
      registerMcpTools(server, tools, { defer: (call) => defer(session, call) });
      return server;
    },
    {
      transport: new StdioServerTransport(io.stdin as Readable, io.stdout as Writable),
      onerror: ({ message }) => io.stderr.write(`${message}\n`),
    },
  );
  // A server can outlive the day in which it started.
  const timer = setInterval(() => endDayIfOver(session), DAY_CHECK_MS);
  await finished(io.stdin, { signal: io.signal, writable: false }).catch(() => undefined);
  clearInterval(timer);
  await connection.close();
  return EXIT.done;
}
