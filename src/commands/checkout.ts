import { GitHubError, hasCode, messageOf } from "../core/errors.js";
import type { Limits } from "../core/limits.js";
import type { CommandOptions } from "./command-options.js";
import type { Program } from "./flags.js";
import { PLAIN_GH } from "./gh-program.js";
import { type ProgramOptions, type ProgramResult, runProgram } from "./run-program.js";

/** Nobody is at the terminal. Undefined removes a variable. */
export const UNATTENDED = {
  GIT_TERMINAL_PROMPT: "0",
  GCM_INTERACTIVE: "never",
  GIT_EDITOR: ":",
  GIT_SEQUENCE_EDITOR: ":",
  GIT_PAGER: "cat",
  GH_PAGER: "cat",
  GH_DEBUG: undefined,
  ...PLAIN_GH,
};

/** A remote's URL can hold a password, and git prints it. */
export function withoutPasswords(text: string): string {
  return text.replace(/(?<=https?:\/\/)[^\s/@"]+@/g, "[credentials]@");
}

/** Runs a program under a deadline. Every failure is a `GitHubError`. */
export async function runWithin(
  timeoutMs: number,
  program: Program,
  args: readonly string[],
  options: ProgramOptions,
): Promise<ProgramResult> {
  const deadline = AbortSignal.timeout(timeoutMs);
  const signal = options.signal ? AbortSignal.any([options.signal, deadline]) : deadline;
  try {
    return await runProgram(program, args, { ...options, signal });
  } catch (error) {
    if (!hasCode(error, "aborted")) {
      const advice = `Check that it is on PATH and that ${options.cwd} is a folder.`;
      throw new GitHubError(
        "unsupported",
        `${program} could not be started (${messageOf(error)}). ${advice}`,
      );
    }
    if (!deadline.aborted) throw error;
    throw new GitHubError("timeout", `${program} was stopped after ${timeoutMs} ms.`);
  }
}

/** git's configuration. Sections and variable names are in lower case, and a key can have several values. */
export class GitConfig {
  constructor(readonly entries: readonly (readonly [key: string, value: string])[]) {}

  all(key: string): string[] {
    return this.entries.filter(([name]) => name === key).map(([, value]) => value);
  }

  last(key: string): string | undefined {
    return this.all(key).at(-1);
  }

  isOn(key: string): boolean {
    return !isOff(this.last(key) ?? "");
  }
}

export function isOff(value: string): boolean {
  return /^(?:false|no|off|0|)$/i.test(value);
}

export interface LocalRef {
  sha: string;
  /** Its full name, or for a symbolic ref that of its target. */
  target: string;
}

/** Asks git about the repository in which a command would run. It changes nothing. */
export class Checkout {
  readonly cwd: string;
  /** Whether the host described the remotes itself, so that there may be no repository to look at. */
  readonly isDescribed: boolean;
  /** It gave no `cwd` either, so git is not asked at all. */
  private readonly isAbsent: boolean;

  constructor(
    private readonly options: CommandOptions,
    private readonly limits: Limits,
  ) {
    this.cwd = options.cwd ?? process.cwd();
    this.isDescribed = options.remotes !== undefined;
    this.isAbsent = this.isDescribed && options.cwd === undefined;
  }

  private async run(args: string[], stdin?: string): Promise<ProgramResult> {
    const { timeoutMs, maxResponseBytes: maxOutputBytes } = this.limits;
    // A push sends the real objects, whatever replaces them here.
    const env = {
      ...(this.options.env ?? process.env),
      ...UNATTENDED,
      GIT_NO_REPLACE_OBJECTS: "1",
      GIT_OPTIONAL_LOCKS: "0",
    };
    const { cwd, options } = this;
    const result = await runWithin(timeoutMs, "git", args, {
      cwd,
      env,
      stdin,
      maxOutputBytes,
      signal: options.signal,
    });
    if (!result.overflowed) return result;
    throw new GitHubError(
      "too_large",
      `Checking this command means reading more than ${maxOutputBytes} bytes (limits.maxResponseBytes). Push less at once.`,
    );
  }

  /** What git prints. Its failure fails the command. */
  async read(args: string[], stdin?: string): Promise<string> {
    const { exitCode, stdout, stderr } = await this.run(args, stdin);
    if (exitCode === 0) return stdout.toString();
    const reason = withoutPasswords(stderr.toString()).trim().slice(0, 500);
    throw new GitHubError(
      "unprocessable",
      `The command could not be checked, as git ${args[0]} failed: ${reason}`,
    );
  }

  /** What git prints without its last line break, or nothing if it has no answer. */
  async ask(...args: string[]): Promise<string | undefined> {
    const result = this.isAbsent ? undefined : await this.run(args);
    return result?.exitCode === 0 ? result.stdout.toString().replace(/\n$/, "") : undefined;
  }

  /** @param withLocal False for a clone, which ignores the configuration of the repository that it starts in. */
  async config(withLocal = true): Promise<GitConfig> {
    const fields = this.isAbsent
      ? []
      : (await this.read(["config", "--list", "--show-scope", "-z"])).split("\0");
    const entries = fields.flatMap((field, index): [string, string][] => {
      if (index % 2 === 0 || (!withLocal && /^(?:local|worktree)$/.test(fields[index - 1] ?? ""))) return [];
      const [key = "", ...lines] = field.split("\n");
      if (this.isDescribed && /^url\.|^remote\..*\.(?:push)?url$/.test(key)) return [];
      return [[key, lines.length > 0 ? lines.join("\n") : "true"]];
    });
    for (const [name, url] of Object.entries(this.options.remotes ?? {}))
      entries.push([`remote.${name}.url`, url]);
    return new GitConfig(entries);
  }

  /** Nothing when HEAD is detached. */
  async currentBranch(): Promise<string | undefined> {
    return /^refs\/heads\/(.+)/.exec((await this.ask("symbolic-ref", "--quiet", "HEAD")) ?? "")?.[1];
  }

  commitOf(revision: string): Promise<string | undefined> {
    return this.ask("rev-parse", "--quiet", "--verify", "--end-of-options", `${revision}^{commit}`);
  }

  /** By full name. */
  async refs(): Promise<Map<string, LocalRef>> {
    const lines = await this.ask("for-each-ref", "--format=%(objectname) %(refname) %(symref)");
    return new Map(
      (lines ? lines.split("\n") : []).map((line) => {
        const [sha = "", name = "", target] = line.split(" ");
        return [name, { sha, target: target || name }];
      }),
    );
  }
}
