/**
 * A plugin for DeepSeek Harness.
 * @module hubkeep/dsh
 */

import * as z from "zod";
import { createGitHub } from "../client/create-github.js";
import type { ApprovalOutcome } from "../core/events.js";
import { DEFAULT_LIMITS, MIN_OUTPUT_CHARS } from "../core/limits.js";
import { parseOrRefuse } from "../core/problems.js";
import { ghCli } from "../node/gh-cli.js";
import { type Bridge, bridges } from "../pauses/bridge.js";
import type { ApprovalRequest } from "../pipeline/types.js";
import { codeSpan } from "../render/markdown.js";
import { createReviewTools } from "../tools/toolsets/review-tools.js";

/** The `config` of the row `github-cli`. An unknown key is an error. */
export interface Config {
  /** The path of `gh`. Empty, the default, means find it. */
  ghPath?: string;
  /** `owner/name`, used when a call omits `repo`. Empty by default. */
  defaultRepo?: string;
  /** The most characters of one call's output. At least 500. Default: as many as fit the 50,000 bytes that DSH passes on whole. */
  maxOutputChars?: number;
  /** The limit for one `gh` process. Default 60,000. */
  timeoutMs?: number;
  /** `false` allows unattended writes. Default `true`. */
  requireApproval?: boolean;
}

/** The part of the host's context that the plugin uses. */
export interface DshContext {
  /** The tool registry. */
  tools: {
    /** Adds a tool. */
    register(definition: object): unknown;
  };
  /** Finds a service that the host may lack. */
  get(name: string): unknown;
}

/** One call, as the registry presents it. */
interface Execution {
  name: string;
  callId: string;
  signal: AbortSignal;
  agent?: { session: { id: string } };
}

interface ApprovalService {
  request(request: Omit<Execution, "name"> & { toolName: string; reason: string }): Promise<string>;
}

/** The plugin's name in the host. */
export const name = "github-cli";

/** The services that it waits for. Approval is not among them: without it, reads still work. */
export const inject = ["tools"];

/** DSH moves the middle of a result over 50,000 bytes into a file. This leaves room for what it adds to an error. */
const MOST_RESULT_BYTES = 49_900;

const configSchema = z.strictObject({
  ghPath: z.string().default(""),
  defaultRepo: z.string().trim().default(""),
  maxOutputChars: z.int().min(MIN_OUTPUT_CHARS).optional(),
  timeoutMs: z.int().min(1).default(DEFAULT_LIMITS.timeoutMs),
  requireApproval: z.boolean().default(true),
});

async function askHost(
  context: DshContext,
  execution: Execution | undefined,
  { preview, warnings, signal }: ApprovalRequest,
): Promise<ApprovalOutcome> {
  const service = context.get("approval") as ApprovalService | undefined;
  if (!service || !execution?.agent) return "unavailable";
  const { agent, callId, name: toolName } = execution;
  const reason = [...warnings.map((warning) => `Warning: ${codeSpan(warning)}`), preview].join("\n\n");
  const outcome = await service.request({ agent, toolName, callId, reason, signal });
  // Whatever a later host may add, nothing but `allowed-once` lets a write through.
  const known = ["allowed-once", "cancelled", "unavailable"] as const;
  return known.find((one) => one === outcome) ?? "rejected";
}

function definitionOf({ tool, schema, run }: Bridge, executions: WeakMap<AbortSignal, Execution>): object {
  return {
    name: tool.name,
    description: tool.description,
    parameters: schema,
    output: {
      schema: { type: "string" },
      render: (_input: unknown, text: string) => [{ type: "text", text }],
    },
    isConcurrencySafe: () => tool.readOnly,
    async execute(input: unknown, execution: Execution): Promise<string> {
      // The calls of one turn can share a signal.
      const signal = AbortSignal.any([execution.signal]);
      executions.set(signal, execution);
      const thread = execution.agent?.session.id;
      const { success, output } = await run({ id: execution.callId, input, signal, thread });
      if (success) return output;
      // The host puts its own "Error: " in front.
      throw new Error(output.replace(/^Error(?: \((\w+)\))?: /, (_, code) => (code ? `${code}: ` : "")));
    },
  };
}

/**
 * Registers the seven review tools, over the signed-in `gh`. The host calls it.
 * @throws `GitHubError` with `invalid_input`, naming each bad or unknown key.
 */
export function apply(context: DshContext, config?: Config): void {
  const { ghPath, defaultRepo, maxOutputChars, timeoutMs, requireApproval } = parseOrRefuse(
    configSchema,
    config ?? {},
  );

  // One client serves every agent, so its hook finds the call that it is asking for by that call's signal.
  const executions = new WeakMap<AbortSignal, Execution>();
  const github = createGitHub({
    transport: ghCli({ ghPath }),
    defaultRepo: defaultRepo || undefined,
    policy: { writes: requireApproval ? "ask" : "allow" },
    approve: (request) => askHost(context, executions.get(request.signal), request),
    limits: { timeoutMs },
  });
  const bound = maxOutputChars === undefined ? { maxOutputBytes: MOST_RESULT_BYTES } : { maxOutputChars };
  for (const bridge of bridges(createReviewTools(github, bound), {}))
    context.tools.register(definitionOf(bridge, executions));
}
