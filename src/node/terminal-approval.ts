import { createInterface } from "node:readline/promises";
import type { ApprovalOutcome } from "../core/events.js";
import { oneAtATime } from "../core/semaphore.js";
import { sleep } from "../core/wait.js";
import type { ApprovalAnswer, ApprovalRequest, ApproveHook } from "../pipeline/types.js";

/** The options of {@link terminalApproval}. */
export interface TerminalApprovalOptions {
  /** Where answers are read. Default: standard input, and only if it is a terminal. */
  input?: NodeJS.ReadableStream;
  /** Where the preview and the question are written. Default: standard error, which a stdio protocol leaves free. */
  output?: NodeJS.WritableStream;
  /** Who sits at the terminal, for the audit events. */
  by?: string;
}

const ANSWERS: Record<string, ApprovalOutcome> = {
  y: "allowed-once",
  yes: "allowed-once",
  a: "allowed-always",
  always: "allowed-always",
};

function describe({ preview, warnings, permissions, grants = [] }: ApprovalRequest): string {
  const lines = [
    ...warnings.map((warning) => `Warning: ${warning}`),
    ...permissions.map((one) => `Needs: ${one}`),
    ...grants.map((one) => `"Always" grants: ${one}`),
  ];
  return `\n${preview}\n\n${lines.join("\n")}\n`;
}

/** Long enough for a terminal to hand over what it has been holding. */
const QUIET_MS = 50;

/** What was typed before a preview appeared is no answer to it. */
async function discardTypeAhead(input: NodeJS.ReadableStream): Promise<void> {
  const terminal = input as Partial<NodeJS.ReadStream>;
  const wasRaw = terminal.isRaw ?? false;
  let hasInput = true;
  const discard = (): void => {
    hasInput = true;
  };
  // A terminal keeps a line to itself until Enter, unless it is in raw mode.
  terminal.setRawMode?.(true);
  input.on("data", discard).resume();
  while (hasInput) {
    hasInput = false;
    await sleep(QUIET_MS);
  }
  input.off("data", discard).pause();
  terminal.setRawMode?.(wasRaw);
}

/** Only a bare yes allows. Any other text is a no, and its reason: "n too blunt", or just "too blunt". */
function answerIn(line: string, by: string | undefined): ApprovalAnswer | ApprovalOutcome {
  const word = line.toLowerCase();
  const allowed = Object.hasOwn(ANSWERS, word) ? ANSWERS[word] : undefined;
  const reason = allowed ? "" : line.replace(/^no?(?:$|[\s,.:;]+)/i, "");
  const outcome = allowed ?? "rejected";
  return reason || by ? { outcome, ...(reason && { reason }), ...(by && { by }) } : outcome;
}

async function prompt(
  request: ApprovalRequest,
  options: TerminalApprovalOptions,
): Promise<ApprovalAnswer | ApprovalOutcome> {
  const { input = process.stdin, output = process.stderr } = options;
  // Whatever is piped into a program was not typed in answer to this preview.
  if (!options.input && !process.stdin.isTTY) return "unavailable";
  if (input.readable) await discardTypeAhead(input);
  if (request.signal.aborted || !input.readable) return "cancelled";

  const terminal = createInterface({ input, output });
  // Readline takes Ctrl-C as a key, so the agent would run on.
  if (input === process.stdin) {
    terminal.once("SIGINT", () => {
      terminal.close();
      process.kill(process.pid, "SIGINT");
    });
  }
  try {
    output.write(describe(request));
    const closed = new Promise<undefined>((resolve) => terminal.once("close", () => resolve(undefined)));
    const always = request.grants?.length === 0 ? "" : " [a]lways,";
    const question = terminal.question(`Allow? [y]es,${always} [N]o, or a reason to refuse: `, {
      signal: request.signal,
    });
    const answer = (await Promise.race([question.catch(() => undefined), closed]))?.trim();
    return answer === undefined ? "cancelled" : answerIn(answer, options.by);
  } finally {
    terminal.close();
  }
}

/**
 * An `approve` hook that shows the preview and asks at the terminal. With no terminal, it refuses.
 * Ctrl-C at the question interrupts the program, as at any other time.
 * @example
 * const github = createGitHub({ approve: terminalApproval() });
 */
export function terminalApproval(options: TerminalApprovalOptions = {}): ApproveHook {
  // One question at a time, or a single answer would serve several.
  const hook: ApproveHook = (request) => oneAtATime(hook, () => prompt(request, options));
  return hook;
}
