import * as z from "zod";
import { clientOf, type GitHub } from "../client/create-github.js";
import { spell } from "../permissions/language.js";
import { withCall } from "../pipeline/call.js";
import { rememberReads } from "../pipeline/exposure.js";
import type { CallOptions } from "../pipeline/types.js";
import { admit } from "../pipeline/write.js";
import type { CommandOptions } from "./command-options.js";
import { checkOptions, commandOptions } from "./command-options.js";
import { examine } from "./examine.js";
import { rememberShown } from "./output.js";
import { parseCommand } from "./parse.js";

/** The options of {@link authorizeCommand}. `callId` only labels its events, since the host does the running. */
export interface AuthorizeCommandOptions extends CommandOptions, Pick<CallOptions, "callId" | "approved"> {}

/** A command that may run. */
export interface AuthorizedCommand {
  /** The program that the line starts. */
  program: "gh" | "git";
  /** Its arguments, for a host that runs it without a shell. A merge, an approval or a release is pinned in them to the commit that was shown. */
  args: string[];
  /** What it needed. Empty for local git. */
  permissions: string[];
}

export async function authorize(
  github: GitHub,
  command: string,
  options: AuthorizeCommandOptions,
): Promise<AuthorizedCommand> {
  checkOptions({ ...commandOptions, callId: z.string(), approved: z.string() }, options);
  const { signal, callId, approved } = options;
  return withCall(clientOf(github), "command", { signal, callId, approved }, async (call) => {
    const parsed = await parseCommand(command);
    const { needs, verdict, reads, args, sight } = await admit({
      call,
      prepare: () => examine(call, parsed, options),
    });
    await rememberReads(call, verdict.memory, reads);
    await rememberShown(call, sight.shown);
    for (const seen of sight.intents ?? []) await seen.rememberIntent();
    return { program: parsed.program, args, permissions: needs.map(spell) };
  });
}
