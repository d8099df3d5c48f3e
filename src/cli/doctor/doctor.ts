import { createGitHub, type GitHub, type GitHubOptions } from "hubkeep";
import { liveSampler } from "hubkeep/testing";
import { isOn, OPTIONS, textOf } from "../arguments.js";
import { WRITE_OPTION } from "../catalog.js";
import { COMMANDS } from "../commands.generated.js";
import { EXIT, UsageError } from "../exit.js";
import { ask, isYes } from "../person.js";
import { progressOf } from "../progress.js";
import { hostOf } from "../remote.js";
import { hasTerminal, openSession } from "../session.js";
import type { Arguments, Io } from "../types.js";
import { version } from "../version.js";
import { callByName } from "./call.js";
import { cleanUp } from "./clean-up.js";
import { Report } from "./report.js";
import { type Scratch, scratchIn } from "./scratch.js";

const CALLS_AT_ONCE = 4;
/** Writes that make a thing whose name is the sample's text, by which the clean-up finds it. */
const NAMED_BY_TEXT = ["milestones.save"];

/** Runs each read, and plans each write, that the report does not have yet. */
async function tryWithoutWriting(
  github: GitHub,
  repo: string,
  report: Report,
  signal: AbortSignal,
): Promise<void> {
  const sampleOf = liveSampler(github, repo);
  const calls: (() => Promise<void>)[] = [];
  for (const { operation, isWrite } of COMMANDS.filter(({ operation }) => !report.has(operation))) {
    signal.throwIfAborted();
    const sample = await sampleOf(operation).catch((error) => report.noteNoSample(operation, error));
    if (!sample) continue;
    if ("lacks" in sample) report.note(operation, { verdict: "skipped", note: `found no ${sample.lacks}` });
    else {
      calls.push(() =>
        callByName(isWrite ? github.plan : github, operation, sample.input, signal).then(
          () => report.note(operation, { verdict: isWrite ? "planned" : "ok" }),
          (error) => report.noteError(operation, error, sample.excused),
        ),
      );
    }
  }
  const work = async (): Promise<void> => {
    for (let call = calls.shift(); call; call = calls.shift()) await call();
  };
  await Promise.all(Array.from({ length: CALLS_AT_ONCE }, work));
}

/** Sends each write that can act on things of the doctor's own. Any other might change what cannot be put back. */
async function tryWrites(github: GitHub, repo: string, scratch: Scratch, report: Report): Promise<void> {
  const sampleOf = liveSampler(github, repo, scratch);
  for (const { operation } of COMMANDS.filter(({ isWrite }) => isWrite)) {
    const sample = await sampleOf(operation).catch((error) => report.noteNoSample(operation, error));
    if (sample && "input" in sample && (sample.namesAnything || NAMED_BY_TEXT.includes(operation)))
      await scratch.send(operation, sample.input, sample.excused);
  }
}

async function mayWrite(repo: string, io: Io): Promise<boolean> {
  const summary = `Try every write in ${repo}`;
  const preview = `${summary}

It opens issues and pull requests, makes branches, tags, releases, labels and milestones, and merges into a branch of its own.
Afterwards it closes or deletes them all. Closed issues and pull requests stay visible, and watchers are notified.`;
  const warnings = ["Do this only in a scratch repository."];
  return isYes(
    await ask({ operation: "doctor", summary, preview, warnings, permissions: [], digest: "" }, io),
  );
}

function kindOfHost(baseUrl: string): string {
  const host = hostOf(baseUrl);
  if (host === "github.com") return host;
  return host.endsWith(".ghe.com") ? "a ghe.com tenant" : "a server of its own";
}

/** `hubkeep doctor [owner/name] [--write]`. */
export async function doctor(args: Arguments, io: Io): Promise<number> {
  const named = args.words[0] ?? textOf(args, OPTIONS.repo);
  const writes = isOn(args, WRITE_OPTION);
  if (writes && !named)
    throw new UsageError("--write needs a scratch repository by name: hubkeep doctor you/scratch --write");
  if (writes && !hasTerminal(io)) throw new UsageError("--write asks first, so it needs a terminal.");
  const session = await openSession(args, io, { repo: named });
  if (!session.options.defaultRepo) throw new UsageError("Name a repository: hubkeep doctor owner/name");

  const progress = progressOf("doctor", io);
  // With a store of its own, it tests the host and not the cache, and leaves the guards' memory alone.
  const { store: _store, conversationId: _conversationId, ...kept } = session.options;
  const options: GitHubOptions = { ...kept, onEvent: progress.onEvent };
  const report = new Report();
  let left: string[] = [];
  try {
    const reader = createGitHub(options);
    // Without the repository, every further line would repeat the same cause.
    const { fullName, defaultBranch } = await reader.repos.get({}, { signal: io.signal });
    progress.stop();
    if (writes && !(await mayWrite(fullName, io))) {
      io.stderr.write("Nothing was written.\n");
      return EXIT.failed;
    }
    const writer = createGitHub({
      ...options,
      policy: { ...options.policy, repos: [fullName] },
      approve: () => true,
    });
    const scratch = writes ? scratchIn(writer, defaultBranch, report, io.signal) : undefined;
    try {
      if (scratch) await tryWrites(writer, fullName, scratch, report);
      await tryWithoutWriting(reader, fullName, report, io.signal);
    } catch (error) {
      if (!io.signal.aborted) throw error;
    } finally {
      if (scratch) left = await cleanUp(options, scratch.mark, scratch.opened);
    }
  } finally {
    progress.stop();
  }

  const messages = report.messages();
  if (messages.length > 0)
    io.stderr.write(`The failures in full. These may name private things:\n${messages.join("\n")}\n\n`);
  const signIn = options.transport ? "gh" : "a token";
  const cleaned =
    left.length > 0 ? `It could not remove: ${left.join(", ")}` : "What it made is closed or deleted.";
  const lines = [
    `hubkeep ${version()}, Node ${process.versions.node} on ${process.platform}, ${kindOfHost(session.baseUrl)}, through ${signIn}`,
    "This report names no repository, person or token, so it is safe to paste into a bug.\n",
    report.print(),
    writes
      ? cleaned
      : "Nothing was written, so the token's write permissions are untested: --write tries them.",
  ];
  io.stdout.write(`${lines.join("\n")}\n`);
  return report.hasFailures || left.length > 0 ? EXIT.failed : EXIT.done;
}
