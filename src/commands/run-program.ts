import { type ChildProcess, spawn } from "node:child_process";
import { abortedError, throwIfAborted } from "../core/wait.js";

export interface ProgramOptions {
  /** The whole of its standard input, which is then closed. */
  stdin?: string | Uint8Array;
  cwd?: string;
  /** Its whole environment. By default, this process's. */
  env?: NodeJS.ProcessEnv;
  signal?: AbortSignal;
  /** The most that is kept of standard output and standard error together. Past it, the program is killed. */
  maxOutputBytes: number;
}

export interface ProgramResult {
  /** Null when a signal ended it. */
  exitCode: number | null;
  stdout: Buffer;
  stderr: Buffer;
  /** Whether it was killed for printing more than `maxOutputBytes`. */
  overflowed: boolean;
}

/** Under the 128 KiB that Linux allows one argument, with room for GitHub's longest body. */
export const MAX_ARGUMENT_BYTES = 120_000;

/** Windows has no process groups to signal. */
const HAS_GROUPS = process.platform !== "win32";
/** Time for git to remove its lock files. */
const GRACE_MS = 1000;

/** Reaches what the program started too, such as the HTTP helper that would go on with a push. */
function signalAll(child: ChildProcess, name: NodeJS.Signals): void {
  try {
    if (HAS_GROUPS && child.pid) process.kill(-child.pid, name);
    else child.kill(name);
  } catch {
    // They have all ended.
  }
}

/**
 * Runs a program without a shell. An abort kills it and its children, and throws `aborted`; a failure to start
 * throws Node's own error, whose `code` says why.
 */
export function runProgram(
  file: string,
  args: readonly string[],
  options: ProgramOptions,
): Promise<ProgramResult> {
  const { stdin, cwd, env, signal, maxOutputBytes } = options;
  return new Promise((resolve, reject) => {
    throwIfAborted(signal);
    const child = spawn(file, args, { cwd, env, windowsHide: true, detached: HAS_GROUPS });
    const stdout: Buffer[] = [];
    const stderr: Buffer[] = [];
    let room = maxOutputBytes;
    let grace: NodeJS.Timeout | undefined;

    function kill(): void {
      if (grace) return;
      grace = setTimeout(() => signalAll(child, "SIGKILL"), GRACE_MS);
      signalAll(child, "SIGTERM");
      // Its own children may hold the pipes open, and "close" waits for them.
      child.stdout?.destroy();
      child.stderr?.destroy();
    }

    function collect(into: Buffer[], chunk: Buffer): void {
      into.push(chunk.subarray(0, Math.max(room, 0)));
      room -= chunk.length;
      if (room < 0) kill();
    }

    signal?.addEventListener("abort", kill, { once: true });
    child.on("error", (error) => {
      signal?.removeEventListener("abort", kill);
      reject(error);
    });
    child.on("close", (exitCode) => {
      signal?.removeEventListener("abort", kill);
      clearTimeout(grace);
      if (grace) signalAll(child, "SIGKILL");
      if (signal?.aborted) reject(abortedError());
      else
        resolve({
          exitCode,
          stdout: Buffer.concat(stdout),
          stderr: Buffer.concat(stderr),
          overflowed: room < 0,
        });
    });
    // The pipes are missing when the process ran out of file descriptors.
    child.stdout?.on("data", (chunk: Buffer) => collect(stdout, chunk));
    child.stderr?.on("data", (chunk: Buffer) => collect(stderr, chunk));
    // A program may exit without reading its input.
    child.stdin?.on("error", () => {}).end(stdin);
  });
}
