import { createGitHub } from "hubkeep";
import { EXIT, UsageError } from "./exit.js";
import { hasTerminal, openSession } from "./session.js";
import type { Arguments, Io } from "./types.js";

/** `hubkeep forget`. It lifts what the guards hold against an agent, so it is for a person. */
export async function forget(args: Arguments, io: Io): Promise<number> {
  if (!hasTerminal(io))
    throw new UsageError("Only a person at a terminal can do this. Ask the user to run this command.");
  const { options } = await openSession(args, io, { repo: false });
  const withdrawn = await createGitHub(options).permissions.reset({ reads: true });
  const lines = [
    ...withdrawn.map((permission) => `Withdrawn: ${permission}`),
    "The guards no longer know which private repositories were read, and the count for maxWrites is 0.",
  ];
  io.stdout.write(`${lines.join("\n")}\n`);
  return EXIT.done;
}
