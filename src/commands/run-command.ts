import { GitHubError, invalidInput } from "../core/errors.js";
import type { WriteEvent } from "../core/events.js";
import { throwIfAborted } from "../core/wait.js";
import { spell } from "../permissions/language.js";
import type { Call } from "../pipeline/call.js";
import type { Write } from "../pipeline/commit.js";
import type { Departure } from "../pipeline/departure.js";
import { rememberReads } from "../pipeline/exposure.js";
import { planOf } from "../pipeline/plans.js";
import type { Sent } from "../pipeline/sent.js";
import type { Plan } from "../pipeline/types.js";
import { runWrite } from "../pipeline/write.js";
import { runWithin, withoutPasswords } from "./checkout.js";
import type { CommandOptions } from "./command-options.js";
import { type Examination, examine, type PreparedCommand } from "./examine.js";
import { unmergedNotes, wayAround } from "./gh-dead-ends.js";
import { asAskedFor, listsBodies, shownOfList } from "./gh-listed.js";
import { shownOfCreated } from "./gh-shown.js";
import { HELP, USAGE_EXIT_CODE } from "./help.js";
import { proseRead } from "./hidden-text.js";
import { Lookups } from "./lookups.js";
import { runOrFind } from "./lost-answer.js";
import { withoutTitles } from "./outsiders.js";
import { type Command, parseCommand } from "./parse.js";
import type { Ran } from "./result.js";
import type { Turns } from "./turns.js";
import { confineFiles, enterRepository, environmentFor, realRoot } from "./workspace.js";

export interface Runner {
  cwd: string;
  env: CommandOptions["env"];
  timeoutMs: number;
  maxOutputBytes: number;
  turns: Turns;
}

/** Views are printed with these in place of HTML comments. In a new text they stand for nothing. */
function refusePlaceholders(texts: string[]): void {
  if (!texts.some((text) => /<!--hidden \d+-->/.test(text))) return;
  throw invalidInput(
    "the text holds a <!--hidden N--> placeholder, which stands for nothing here and would be sent as it is. Leave it out.",
  );
}

async function enter(call: Call, command: Command, runner: Runner): Promise<Examination> {
  const { connection, limits } = call.client;
  const cwd = await realRoot(runner.cwd);
  const outer = { cwd, env: environmentFor(connection.host, cwd, runner.env), signal: call.signal };
  const { env, notes } = await enterRepository(command, outer, limits);
  return {
    ...outer,
    env,
    notes,
    isRunByUs: true,
    confine: (effect) => confineFiles(cwd, effect),
    checkProse: refusePlaceholders,
  };
}

export async function planCommand(call: Call, command: Command, runner: Runner): Promise<Plan> {
  const place = await enter(call, command, runner);
  return planOf(await examine(call, command, { ...place, isPlan: true }));
}

/** Starts the command's program with these arguments. */
type Run = (args: string[]) => Promise<Ran>;

async function runAsWrite(call: Call, command: Command, prepared: PreparedCommand, run: Run): Promise<Ran> {
  const ran = await runOrFind(call, prepared, async () => {
    const first = await run(prepared.args);
    const otherArgs = wayAround(command, prepared, first);
    if (!otherArgs) return first;
    const second = await run(otherArgs);
    return second.exitCode === 0 ? second : { ...second, stderr: first.stderr + second.stderr };
  });
  if (ran.exitCode === 0) {
    ran.notes = [...(ran.notes ?? []), ...(await unmergedNotes(call, command, prepared))];
    for (const seen of prepared.sight.intents ?? []) await seen.rememberSent();
  }
  return { ...ran, shown: ran.shown ?? shownOfCreated(command, prepared.body, ran.stdout) };
}

/** For every command that leaves GitHub as it is. */
async function runAsRead(call: Call, command: Command, prepared: PreparedCommand, run: Run): Promise<Ran> {
  const prose = proseRead(command);
  const first = await run(prose?.args ?? prepared.args);
  const isWhole = first.exitCode === 0 && !first.overflowed;
  const isList = isWhole && first.stdout !== "" && listsBodies(command);
  const stdout = isList ? asAskedFor(command, first.stdout) : first.stdout;
  const filtered = prose?.thenJq && isWhole ? await run(prose.thenJq(stdout)) : undefined;
  const ran = filtered ?? { ...first, stdout, printed: prose?.printed };
  if (isList) ran.shown = shownOfList(first.stdout, filtered?.stdout);
  const afterword = await prepared.effect.afterword?.(new Lookups(call).sourceOf);
  if (!afterword) return ran;
  return {
    ...ran,
    exitCode: ran.exitCode === 0 ? (afterword.exitCode ?? 0) : ran.exitCode,
    notes: [...(ran.notes ?? []), ...afterword.notes],
  };
}

async function spawn(
  call: Call,
  command: Command,
  prepared: PreparedCommand,
  { cwd, env, signal, notes }: Examination,
  { timeoutMs, maxOutputBytes }: Runner,
): Promise<Ran> {
  const known = {
    permissions: prepared.needs.map(spell),
    isProse: prepared.effect.printsProse === true,
    notes,
    shown: prepared.sight.shown,
  };
  const textOf = (bytes: Buffer): string => withoutPasswords(call.client.connection.redact(bytes.toString()));
  async function run(args: string[]): Promise<Ran> {
    const result = await runWithin(timeoutMs, command.program, args, { cwd, env, signal, maxOutputBytes });
    const exitCode = command.subcommand === HELP && result.exitCode === USAGE_EXIT_CODE ? 0 : result.exitCode;
    return {
      ...result,
      ...known,
      exitCode,
      stdout: textOf(result.stdout),
      stderr: withoutTitles(call, command, textOf(result.stderr)),
    };
  }

  if (prepared.isSkipped) {
    return {
      ...known,
      exitCode: 0,
      stdout: "",
      stderr: "",
      overflowed: false,
      notes: ["It is so already, so nothing was sent."],
    };
  }
  return (command.subcommand.kind === "write" ? runAsWrite : runAsRead)(call, command, prepared, run);
}

class CommandWrite implements Write<Ran, PreparedCommand> {
  readonly identity: unknown;
  private readonly mark: number;
  private place?: Promise<Examination>;

  constructor(
    readonly call: Call,
    private readonly command: Command,
    private readonly runner: Runner,
  ) {
    if (command.subcommand.kind !== "read") this.identity = [runner.cwd, command.program, command.args];
    this.mark = runner.turns.now();
  }

  private enter(): Promise<Examination> {
    this.place ??= enter(this.call, this.command, this.runner);
    return this.place;
  }

  async withInput({ command }: Record<string, unknown>): Promise<CommandWrite> {
    if (typeof command !== "string") throw invalidInput("command: is required");
    return new CommandWrite(this.call, await parseCommand(command, { isForShell: false }), this.runner);
  }

  async prepare(): Promise<PreparedCommand> {
    return examine(this.call, this.command, await this.enter());
  }

  async send(prepared: PreparedCommand, departure: Departure): Promise<Ran> {
    const { call, command, runner } = this;
    const { kind } = command.subcommand;
    await rememberReads(call, prepared.verdict.memory, prepared.reads);
    for (const seen of prepared.sight.intents ?? []) await seen.rememberIntent();
    const start = async (hasChanged: boolean): Promise<Ran> => {
      throwIfAborted(call.signal);
      // Another command may have switched the branch or replaced a file since this one was checked.
      await departure.check(hasChanged);
      return spawn(call, command, prepared, await this.enter(), runner).catch((error: unknown) => {
        departure.hadNoEffect = error instanceof GitHubError && error.landed?.length === 0;
        throw error;
      });
    };
    // `gh run watch` can take minutes, and has no use for the directory.
    const isApart = command.program === "gh" && kind === "read";
    return isApart ? start(false) : runner.turns.take(this.mark, kind === "local", start);
  }

  outcomeOf({ exitCode }: Ran): WriteEvent["outcome"] {
    return exitCode === 0 ? "succeeded" : "unprocessable";
  }
}

/** Authorizes a command and runs it. One that changes anything runs once for its `callId`. */
export function runCommand(call: Call, command: Command, runner: Runner): Promise<Sent<Ran>> {
  return runWrite(new CommandWrite(call, command, runner));
}
