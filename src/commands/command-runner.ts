import type * as z from "zod";
import { GitHubError } from "../core/errors.js";
import { stableJson } from "../core/hash.js";
import { parsePermission } from "../permissions/language.js";
import { refuseDenied } from "../pipeline/authorize.js";
import { type Call, type Client, withCall } from "../pipeline/call.js";
import { planOf } from "../pipeline/plans.js";
import { readTask } from "../pipeline/read.js";
import { printNotes } from "../pipeline/sent.js";
import { checkedInput, type ToolOutput, type ToolRunner } from "../tools/define-tool.js";
import { toolSchema } from "../tools/schema.js";
import { SIGNED_OUT_EXIT_CODE } from "./gh-program.js";
import { printTranscript, transcriptAt } from "./output.js";
import { parseCommand } from "./parse.js";
import { planCommand, type Runner, runCommand } from "./run-command.js";
import { Turns } from "./turns.js";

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

export function commandRunner(
  client: Client,
  schema: z.ZodType<CommandInput>,
  place: Omit<Runner, "turns">,
): ToolRunner {
  const runner = { ...place, turns: new Turns() };
  return {
    inputSchema: toolSchema(schema),
    budget: client.limits.maxOutputChars,
    run: (repaired, options) =>
      withCall(client, "command", options, (call) => answer(call, checkedInput(schema, repaired), runner)),
    plan: (repaired, options) =>
      withCall(client, "command", options, async (call) => {
        const input = checkedInput(schema, repaired);
        if (input.cursor) return planOf(await readTask(call, input, []).prepare());
        return planCommand(call, await parseCommand(input.command, NO_SHELL), runner);
      }),
  };
}
