import { GitHubError, hasCode, quoted } from "../core/errors.js";
import { sendOrFind } from "../define/lost-answer.js";
import type { Call } from "../pipeline/call.js";
import { noteReported, wasReported } from "../pipeline/reported.js";
import type { PreparedCommand } from "./examine.js";
import { NEVER_CONNECTED } from "./gh-program.js";
import { Lookups } from "./lookups.js";
import type { Ran } from "./result.js";

const SERVER_FAULT = /(?:HTTP|status code:|returned error:) (5\d\d|499)\b/;
const BROKEN_OFF =
  /\bEOF$|connection reset|broken pipe|i\/o timeout|deadline exceeded|stream error|unexpected end of JSON|invalid character '<'|Something went wrong while executing|hung up unexpectedly|unexpected disconnect|RPC failed; curl/im;

/** A write that failed without GitHub refusing it may have landed all the same. */
function lostAnswerOf({ exitCode, stderr }: Ran): GitHubError | undefined {
  if (exitCode === 0 || NEVER_CONNECTED.test(stderr) || /\bHTTP 4(?!99)\d\d\b/.test(stderr)) return undefined;
  const status = Number(SERVER_FAULT.exec(stderr)?.[1]) || undefined;
  if (!status && exitCode !== null && !BROKEN_OFF.test(stderr)) return undefined;
  return new GitHubError(
    "outcome_unknown",
    `GitHub's answer was lost (${quoted(stderr.trim(), 300)}). Check whether the write landed before you repeat it.`,
    { status, lostTo: "network" },
  );
}

/** Runs a write. If its answer is lost, its effect is looked for as the matching operation would. */
export async function runOrFind(
  call: Call,
  prepared: PreparedCommand,
  run: () => Promise<Ran>,
): Promise<Ran> {
  const { posted } = prepared.effect;
  let failed: Ran | undefined;
  async function send(): Promise<Ran> {
    const ran = await run().catch((error: unknown) => {
      if (!hasCode(error, "timeout", "aborted")) throw error;
      const message = `${error.message} Check whether the write landed before you repeat it.`;
      throw new GitHubError("outcome_unknown", message, { lostTo: error.code });
    });
    const lost = lostAnswerOf(ran);
    if (!lost) return ran;
    failed = ran;
    throw lost;
  }
  if (!posted) return send();

  const source = new Lookups(call).sourceOf(posted.repo);
  const context = { ...source, signal: call.signal, wasReported: (url: string) => wasReported(call, url) };
  const ran = await sendOrFind(context, send, async (search) => {
    // A throw here means that the search cannot tell, so the outcome stays unknown.
    if (!failed) throw new Error("It was stopped, and may still be at work.");
    // gh may be signed in to another account than the client, so the same text by anyone leaves the outcome open.
    let isInDoubt = false;
    const found = await posted.find(source, prepared.body ?? "", {
      since: search.since,
      async pick(candidates, describe) {
        for (const one of candidates) isInDoubt ||= !(await context.wasReported(describe(one).url));
        return search.pick(candidates, describe);
      },
    });
    if (!found && isInDoubt) throw new Error("This may be gh's write.");
    return found && { ...failed, exitCode: 0, stdout: `${found.html_url}\n`, stderr: "" };
  });
  if (ran.exitCode === 0) await noteReported(call, ran.stdout.trim());
  return ran;
}
