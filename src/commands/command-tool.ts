import { resolve } from "node:path";
import * as z from "zod";
import { clientOf, type GitHub } from "../client/create-github.js";
import { MAX_CURSOR_LENGTH } from "../core/cursor.js";
import { GitHubError } from "../core/errors.js";
import { stableJson } from "../core/hash.js";
import { MIB } from "../core/limits.js";
import { parsePermission } from "../permissions/language.js";
import { refuseDenied } from "../pipeline/authorize.js";
import { type Call, withCall } from "../pipeline/call.js";
import { planOf } from "../pipeline/plans.js";
import { readTask } from "../pipeline/read.js";
import { printNotes } from "../pipeline/sent.js";
import { checkedInput, defineTool, type ToolOutput } from "../tools/define-tool.js";
import type { Repaired } from "../tools/repair.js";
import { toolSchema } from "../tools/schema.js";
import type { Tool } from "../tools/types.js";
import type { CommandOptions } from "./command-options.js";
import { SIGNED_OUT_EXIT_CODE } from "./gh-program.js";
import { checkOptions, placeOptions } from "./options.js";
import { printTranscript, transcriptAt } from "./output.js";
import { parseCommand } from "./parse.js";
import { planCommand, type Runner, runCommand } from "./run-command.js";
import { Turns } from "./turns.js";

/** The options of {@link createCommandTool}. */
export interface CommandToolOptions extends Pick<CommandOptions, "env"> {
  /** Where commands run, and the only folder whose files they may name. Default: this process's. */
  cwd?: string;
  /** Time for one command. Default 300,000. */
  timeoutMs?: number;
  /** A command that prints more is stopped. Default 8 MiB. */
  maxOutputBytes?: number;
}

type CommandInput = { command: string; cursor?: string };

/** Room for the words that come before the output of a command that failed. */
const FAILURE_HEAD_CHARS = 80;
const NO_SHELL = { isForShell: false };

async function answer(
  call: Call,
  { command: line, cursor }: CommandInput,
  runner: Runner,
): Promise<ToolOutput> {
  const command = await parseCommand(line, NO_SHELL);
  const query = stableJson([runner.cwd, command.program, command.args]);
  const sent = cursor ? undefined : await runCommand(call, command, runner);
  const transcript = sent ? { ran: sent.data } : await transcriptAt(call, query, cursor as string);
  const notes = sent
    ? printNotes({ notes: [...sent.notes, ...(sent.data.notes ?? [])] })
        .map((note) => `${note}\n`)
        .join("")
    : "";
  const { isProse: _isProse, printed: _printed, notes: _notes, shown: _shown, ...data } = transcript.ran;
  // What was kept is not handed to a client whose policy forbids the command.
  if (cursor || call.callId) await refuseDenied(call, data.permissions.map(parsePermission));

  const { maxOutputChars } = call.client.limits;
  const hasFailed = !cursor && (data.exitCode !== 0 || data.overflowed);
  const output =
    notes +
    (await printTranscript(
      call,
      query,
      transcript,
      maxOutputChars - notes.length - (hasFailed ? FAILURE_HEAD_CHARS : 0),
    ));
  if (!hasFailed) return { output, data };
  const isSignedOut = command.program === "gh" && data.exitCode === SIGNED_OUT_EXIT_CODE;
  const ending = data.exitCode === null ? "was stopped" : `exited with ${data.exitCode}`;
  throw new GitHubError(
    data.overflowed ? "too_large" : isSignedOut ? "unauthenticated" : "unprocessable",
    `${command.name} ${ending}.\n${output}`.trimEnd(),
  );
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
  const runner = { cwd: resolve(cwd), env, timeoutMs, maxOutputBytes, turns: new Turns() };

  const schema = z.strictObject({
    command: z.string(),
    cursor: z.string().max(MAX_CURSOR_LENGTH).optional(),
  });
  const read = (repaired: Repaired): CommandInput => checkedInput(schema, repaired);
  return defineTool(client, {
    name: "github_command",
    description:
      "Run one gh or git command. There is no shell: no pipes, redirections, substitutions or chaining; put text in single quotes. Always give gh -R owner/name.",
    inputSchema: toolSchema(schema),
    readOnly: false,
    destructive: true,
    budget: client.limits.maxOutputChars,
    run: (repaired, callOptions) =>
      withCall(client, "command", callOptions, (call) => answer(call, read(repaired), runner)),
    plan: (repaired, callOptions) =>
      withCall(client, "command", callOptions, async (call) => {
        const input = read(repaired);
        if (input.cursor) return planOf(await readTask(call, input, []).prepare());
        return planCommand(call, await parseCommand(input.command, NO_SHELL), runner);
      }),
  });
}
