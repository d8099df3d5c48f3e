import { resolve } from "node:path";
import * as z from "zod";
import { clientOf, type GitHub } from "../client/create-github.js";
import { MAX_CURSOR_LENGTH } from "../core/cursor.js";
import { MIB } from "../core/limits.js";
import { lazyTool } from "../tools/lazy-tool.js";
import { published, toolSchema } from "../tools/schema.js";
import type { Tool } from "../tools/types.js";
import { type CommandOptions, checkOptions, placeOptions } from "./command-options.js";
import { withChecks } from "./deferred-checks.js";

/** The options of {@link createCommandTool}. */
export interface CommandToolOptions extends Pick<CommandOptions, "env"> {
  /** Where commands run, and the only folder whose files they may name. Default: this process's. */
  cwd?: string;
  /** Time for one command. Default 300,000. */
  timeoutMs?: number;
  /** A command that prints more is stopped. Default 8 MiB. */
  maxOutputBytes?: number;
}

/**
 * The tool `github_command`, which runs one `gh` or `git` command under the client's policy: without a shell,
 * on the machine's own credentials, and with its output clipped. It checks command lines, and is not a sandbox.
 * @example
 * const tools = [...createTools(github), createCommandTool(github, { cwd: "./app" })];
 */
export function createCommandTool(github: GitHub, options: CommandToolOptions = {}): Tool {
  const client = clientOf(github);
  const bound = z
    .int()
    .min(1)
    .max(2 ** 31 - 1);
  checkOptions({ ...placeOptions, timeoutMs: bound, maxOutputBytes: bound }, options);
  const { cwd = ".", env, timeoutMs = 300_000, maxOutputBytes = 8 * MIB } = options;
  const place = { cwd: resolve(cwd), env, timeoutMs, maxOutputBytes };

  const schema = z.strictObject({
    command: z.string(),
    cursor: z.string().max(MAX_CURSOR_LENGTH).optional(),
  });
  const described = {
    name: "github_command",
    description:
      "Run one gh or git command. There is no shell: no pipes, redirections, substitutions or chaining; put text in single quotes. Always give gh -R owner/name.",
    inputSchema: published(toolSchema(schema)),
    readOnly: false,
    destructive: true,
  };
  return lazyTool(client, described, withChecks, ({ commandRunner }) => commandRunner(client, schema, place));
}
