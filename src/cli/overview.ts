import { createGitHub, createTools } from "hubkeep";
import { EXIT } from "./exit.js";
import { shortGeneralHelp } from "./help.js";
import { commandName } from "./names.js";
import { describeFailure } from "./output.js";
import { openSession } from "./session.js";
import type { Arguments, Io, Session } from "./types.js";
import { listWaiting } from "./waiting.js";

const READS = { "repos.get": {}, "pulls.list": { limit: 5 }, "issues.list": { limit: 5 } };

async function stateOf({ options }: Session, { signal }: Io): Promise<string[]> {
  if (!options.defaultRepo) return ["No repository: run this in a clone, or give -R owner/name."];
  const github = createGitHub(options);
  const parts = await Promise.all(
    Object.entries(READS).map(async ([operation, input]) => {
      const result = await createTools(github, { include: [operation] })[0]?.call(input, { signal });
      if (!result?.success) return result ? describeFailure(result.error) : [];
      // A cursor would belong to another command than the one that was typed.
      return `$ hubkeep ${commandName(operation)}\n${result.output.replace(/\n\[clipped.*$/, "\n…")}`;
    }),
  );
  // When the sign-in fails, all of them fail alike.
  return [...new Set(parts.flat())];
}

/** `hubkeep` alone: the repository's state, and the commands. */
export async function overview(args: Arguments, io: Io): Promise<number> {
  const session = await openSession(args, io);
  const [state, waiting] = await Promise.all([stateOf(session, io), listWaiting(session.options.store)]);
  const note =
    waiting.length > 0 ? [`Waiting for hubkeep approve: ${waiting.map(({ id }) => id).join(", ")}`] : [];
  io.stdout.write(`${[...state, ...note, shortGeneralHelp()].join("\n\n")}\n`);
  return EXIT.done;
}
