import { type BatchOutcome, createGitHub, type GitHub, GitHubError } from "hubkeep";
import { EXIT, UsageError } from "./exit.js";
import { quote } from "./names.js";
import { printFailure } from "./output.js";
import { ask, isYes } from "./person.js";
import { isObject } from "./read-json.js";
import { hostOf } from "./remote.js";
import { hasTerminal, openSession } from "./session.js";
import type { Arguments, Io, Session } from "./types.js";
import { allowRepeat, dropWaiting, findWaiting, isWrite, listWaiting, type Waiting } from "./waiting.js";

/** After these, the plan can never be sent. After any other, such as a network's fault, it keeps waiting. */
const FINAL_ERRORS = ["stale", "outcome_unknown", "conflict", "unprocessable", "invalid_input", "blocked"];

function linkOf(data: unknown): string[] {
  return isObject(data) && typeof data.url === "string" ? [data.url] : [];
}

/** Gives the errors: one for each write that did not land. */
async function send(
  github: GitHub,
  { plan, callId }: Waiting,
  by: string | undefined,
  io: Io,
): Promise<GitHubError[]> {
  try {
    const data = await github.apply(plan, { by, callId, signal: io.signal });
    const outcomes = plan.operation === "batch" ? (data as BatchOutcome[]) : [];
    const errors = outcomes.flatMap((outcome) => (outcome.success ? [] : outcome.error));
    const links = [data, ...outcomes.map((outcome) => outcome.success && outcome.data)].flatMap(linkOf);
    const verdict =
      errors.length === 0
        ? `Sent: ${plan.summary}`
        : `${outcomes.length - errors.length} of ${outcomes.length} were sent.`;
    io.stdout.write(`${[verdict, ...links].join("\n")}\n`);
    return errors;
  } catch (error) {
    if (!(error instanceof GitHubError)) throw error;
    return [error];
  }
}

async function decide(session: Session, waiting: Waiting, io: Io): Promise<number> {
  const { id, plan, conversationId, host } = waiting;
  // Sent from here it would be refused as stale, and lost.
  if (isWrite(plan) && host !== hostOf(session.baseUrl)) {
    io.stderr.write(
      `${id} is for ${host}, but this terminal is set up for ${hostOf(session.baseUrl)}. It is still waiting. Set GITHUB_API_URL, or give --config, as the agent did.\n`,
    );
    return EXIT.failed;
  }
  const { store } = session.options;
  // The policy and the token are the approver's own. `apply` plans the write again, and refuses it unless this preview is true.
  const github = createGitHub({ ...session.options, conversationId });
  const answer = await ask(plan, io);
  const { outcome, by } = answer;
  if (!isYes(answer)) {
    if (outcome === "rejected") await dropWaiting(store, id);
    io.stdout.write(
      outcome === "rejected" ? `Rejected ${id}. Nothing was sent.\n` : `\n${id} is still waiting.\n`,
    );
    return outcome === "rejected" ? EXIT.failed : EXIT.waiting;
  }

  let errors: GitHubError[] = [];
  if (isWrite(plan)) errors = await send(github, waiting, by, io);
  else {
    await allowRepeat(store, id);
    io.stdout.write(`Allowed ${id}. The agent can now repeat its call.\n`);
  }
  for (const error of errors) printFailure(error, io);
  if (errors.every(({ code }) => FINAL_ERRORS.includes(code))) await dropWaiting(store, id);
  else io.stdout.write(`${id} is still waiting.\n`);
  return errors.length > 0 ? EXIT.failed : EXIT.done;
}

/** `hubkeep approve [id]`. */
export async function approve(args: Arguments, io: Io): Promise<number> {
  const session = await openSession(args, io, { repo: false });
  const { store } = session.options;
  const id = args.words[0]?.trim().toLowerCase();
  const all = id === undefined ? await listWaiting(store) : [(await findWaiting(store, id)) ?? []].flat();
  if (all.length === 0 && id !== undefined)
    throw new UsageError(
      `Nothing waits under the id ${quote(id)}: it was answered, or has expired. hubkeep approve shows all that wait.`,
    );
  if (all.length === 0) {
    io.stdout.write("Nothing waits for approval.\n");
    return EXIT.done;
  }
  if (!hasTerminal(io)) {
    io.stdout.write(
      all.map((one) => `${one.id}  ${one.plan.operation}  ${one.plan.permissions.join(", ")}\n`).join(""),
    );
    io.stderr.write(
      "Only a person at a terminal can approve, so nothing was sent. Ask the user to run this command.\n",
    );
    return EXIT.waiting;
  }
  let worst: number = EXIT.done;
  for (const waiting of all) {
    if (all.length > 1) io.stderr.write(`\n${waiting.id} (${all.indexOf(waiting) + 1} of ${all.length})\n`);
    worst = Math.max(worst, await decide(session, waiting, io));
    if (worst === EXIT.waiting || io.signal.aborted) break;
  }
  return worst;
}
