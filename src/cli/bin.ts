#!/usr/bin/env node
import { EXIT } from "./exit.js";
import { main } from "./main.js";

/** A shell's codes for a program that a signal ended. */
const SIGNAL_CODES = { SIGINT: 130, SIGTERM: 143 };

const interruption = new AbortController();
// The call is aborted and not killed, so that it can say whether a write landed. A second signal ends the process.
for (const [signal, code] of Object.entries(SIGNAL_CODES))
  process.once(signal, () => interruption.abort(code));

// A reader that has had enough, such as `head`, is no failure. The command goes on, since it may be amid a write.
process.stderr.on("error", () => undefined);
process.stdout.on("error", ({ code }: NodeJS.ErrnoException) => {
  if (code === "EPIPE") return;
  process.stderr.write(`The command ran, but its output could not be written (${code}).\n`);
  process.exitCode = EXIT.failed;
});

const code = await main(process.argv.slice(2), {
  get stdin() {
    return process.stdin;
  },
  stdout: process.stdout,
  stderr: process.stderr,
  cwd: process.cwd(),
  signal: interruption.signal,
  // The command also works untuned, as it must where the engine is not V8.
  warmUp: () => import("./warm-up.js").then(({ warmUp }) => warmUp()).catch(() => undefined),
});
process.exitCode = interruption.signal.reason ?? process.exitCode ?? code;
