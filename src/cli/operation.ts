import {
  type ApproveHook,
  type BatchOutcome,
  createGitHub,
  createTools,
  type GitHub,
  GitHubError,
  type Mode,
  type Tool,
  type ToolResult,
} from "hubkeep";
import { isOn, OPTIONS, textOf } from "./arguments.js";
import { EXIT, UsageError } from "./exit.js";
import { commandName } from "./names.js";
import { orderOf } from "./order.js";
import { FLAG_NAMES, printFailure, printJson, withFlagsToContinue } from "./output.js";
import { ask } from "./person.js";
import { progressOf } from "./progress.js";
import { hasTerminal, openSession } from "./session.js";
import type { Call, Io } from "./types.js";
import { addWaiting, describeWaiting, takeRepeat } from "./waiting.js";

/** A shell has no `ask_custom_permission`: running the command is the request. */
const asking = (mode: Mode | undefined): Mode | undefined => (mode === "on-request" ? "ask" : mode);

/** A tool that the policy could never permit is not made. */
function toolFor(github: GitHub, include: readonly string[], dryRun: boolean): Tool | GitHubError {
  const tools = include.map((operation) => createTools(github, { include: [operation], dryRun })[0]);
  const refused = include.find((_, index) => !tools[index]);
  if (refused)
    return new GitHubError("permission_denied", `The policy never permits ${commandName(refused)}.`);
  return (
    include.length > 1 ? createTools(github, { include, style: "compact", names: FLAG_NAMES }) : tools
  )[0] as Tool;
}

function printResult(
  result: ToolResult,
  { isJson, hasSeveral }: { isJson: boolean; hasSeveral: boolean },
  io: Io,
): number {
  if (isJson) printJson(result.success ? result.data : { error: result.error }, io);
  if (!result.success) return printFailure(result.error, io);
  if (!isJson) io.stdout.write(`${withFlagsToContinue(result.output, hasSeveral)}\n`);
  const outcomes = hasSeveral && Array.isArray(result.data) ? (result.data as BatchOutcome[]) : [];
  return outcomes.some(({ success }) => !success) ? EXIT.failed : EXIT.done;
}

/** `hubkeep <module> <verb>`, or several of them joined by `+`: one call of a tool. */
export async function runCalls(calls: readonly Call[], io: Io): Promise<number> {
  const { operations, isWrite, args, input, namingRepo } = await orderOf(calls, io);
  const isJoined = operations.length > 1;
  const session = await openSession(args, io, { repo: namingRepo === operations.length ? false : undefined });
  // Someone who ends the line with `-R` may take it to be for all.
  if (namingRepo > 0 && session.options.defaultRepo)
    io.stderr.write(`A read that names no repository is of ${session.options.defaultRepo}.\n`);
  const { policy = {} } = session.options;
  const isJson = isOn(args, OPTIONS.json);
  const isDryRun = isOn(args, OPTIONS.dryRun);
  if (isJson && policy.outsiders === "withhold" && (!isWrite || isDryRun))
    throw new UsageError(
      '--json would show the text that the policy\'s outsiders: "withhold" keeps back. Leave it out.',
    );

  const progress = progressOf(operations.map(commandName).join(" + "), io);
  let mustWait = false;
  const approve: ApproveHook = (request) => {
    progress.stop();
    mustWait = !hasTerminal(io);
    return mustWait ? "unavailable" : ask(request, io);
  };
  const github = createGitHub({
    ...session.options,
    policy: { ...policy, reads: asking(policy.reads), writes: asking(policy.writes) },
    approve,
    onEvent: progress.onEvent,
  });
  const tool = toolFor(github, operations, isDryRun);
  const form = { isJson, hasSeveral: isJoined || "numbers" in input };
  if (tool instanceof GitHubError) return printResult({ success: false, output: "", error: tool }, form, io);

  const callId = textOf(args, OPTIONS.callId);
  const options = { signal: io.signal, callId };
  try {
    let result = await tool.call(input, options);
    if (mustWait && !result.success) {
      const plan = await tool.plan(input, { signal: io.signal });
      if (!(await takeRepeat(session, plan))) {
        const waiting = await addWaiting(session, plan, callId);
        progress.stop();
        if (isJson) printJson({ waiting: true, id: waiting.id, expiresAt: plan.expiresAt }, io);
        (isJson ? io.stderr : io.stdout).write(`${describeWaiting(session, waiting)}\n`);
        return EXIT.waiting;
      }
      result = await tool.call(input, { ...options, approved: plan.digest });
    }
    progress.stop();
    const code = printResult(result, form, io);
    // When all of several reads fail, the error has the first one's code, and their order must not decide ours.
    return isJoined ? Math.min(code, EXIT.failed) : code;
  } finally {
    progress.stop();
  }
}
