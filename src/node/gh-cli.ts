import * as z from "zod";
import { PLAIN_GH } from "../commands/gh-program.js";
import { type ProgramOptions, type ProgramResult, runProgram } from "../commands/run-program.js";
import type { Host, Transport } from "../core/api.js";
import { GitHubError, messageOf, quoted, reword } from "../core/errors.js";
import { DEFAULT_LIMITS } from "../core/limits.js";
import { parseOrRefuse } from "../core/problems.js";
import { withSemaphore } from "../core/semaphore.js";
import { resolveHost } from "../transport/host.js";
import { MOST_TRANSPORT_REQUESTS } from "../transport/read.js";
import { NotSentError, type TransportInit, tooLarge } from "../transport/wire.js";
import { findGh } from "./gh-cli-discovery.js";
import { responseOf } from "./gh-cli-response.js";

/** Which `gh` to run, and against which host. */
export interface GhCliOptions {
  /** The program's path. By default, it is looked for on `PATH`, then where its installers put it. */
  ghPath?: string;
  /** The host that `gh` is signed in to. Default `github.com`. */
  hostname?: string;
}

/** Room for the headers and for what gh prints on standard error. */
const HEAD_BYTES = 64 * 1024;
const VERSION_TIMEOUT_MS = 10_000;
/** Without it, new versions print nothing for a body that holds ESC. Old versions refuse it. */
const ESCAPES_FLAG = "--allow-escape-sequences";
const INSTALL_ADVICE =
  "Install it (`brew install gh`, `winget install GitHub.cli`, or see https://cli.github.com), or set ghPath.";

/** GH_DEBUG traces each address requested, and no headers. */
const ENVIRONMENT = { ...PLAIN_GH, GH_DEBUG: "1" };

/** Old versions send these to any host but github.com, such as the storage that a log redirects to. */
const NO_ENTERPRISE_TOKEN = { GH_ENTERPRISE_TOKEN: undefined, GITHUB_ENTERPRISE_TOKEN: undefined };

function readOptions(options: GhCliOptions): { ghPath?: string; host: Host } {
  const schema = z.strictObject({ ghPath: z.string().trim(), hostname: z.string() }).partial();
  const { ghPath, hostname } = parseOrRefuse(schema, options, "ghCli");
  try {
    return { ghPath: ghPath || undefined, host: resolveHost(hostname || "github.com") };
  } catch (error) {
    throw reword(error as GitHubError, messageOf(error).replace("baseUrl", "hostname"));
  }
}

function argumentsFor(host: Host, url: string, { method = "GET", headers }: RequestInit): string[] {
  const { origin, pathname, search } = new URL(url);
  // gh expands `:owner` and `{repo}` wherever they stand.
  const address = origin + (pathname + search).replace(/[:{}]/g, encodeURIComponent);
  return [
    "--include",
    `--hostname=${new URL(host.webUrl).hostname}`,
    `--method=${method}`,
    ...[...new Headers(headers)].map(([name, value]) => `--header=${name}: ${value}`),
    // Given a body on standard input, even an empty one, gh cannot repeat a write elsewhere after a 307.
    ...(method === "GET" ? [] : ["--input=-"]),
    "--",
    address,
  ];
}

/**
 * Sends every request through the signed-in GitHub CLI, on that account's quota. The token stays in `gh`.
 *
 * `gh` rewrites control characters in JSON answers, so that ESC in an issue's body or a patch reads as `^[`.
 * An edit that could store such text is refused. File contents and logs are exact.
 *
 * @example
 * const github = createGitHub({ transport: ghCli() });
 */
export function ghCli(options: GhCliOptions = {}): Transport {
  const { ghPath, host } = readOptions(options);
  let program = ghPath;
  let flags = [ESCAPES_FLAG];

  async function run(args: string[], settings: ProgramOptions): Promise<ProgramResult> {
    program ??= await findGh();
    const file = program;
    if (!file)
      throw new NotSentError("unsupported", `The GitHub CLI (gh) is not installed. ${INSTALL_ADVICE}`);
    const gate = { key: "gh", size: MOST_TRANSPORT_REQUESTS, signal: settings.signal };
    try {
      return await withSemaphore(gate, () =>
        runProgram(file, args, {
          ...settings,
          env: { ...process.env, ...ENVIRONMENT, ...(host.kind === "github.com" && NO_ENTERPRISE_TOKEN) },
        }),
      );
    } catch (error) {
      if (error instanceof GitHubError) throw error;
      program = ghPath;
      const { code } = error as NodeJS.ErrnoException;
      const problem = code === "ENOENT" ? "is not installed" : `could not be started (${code})`;
      throw new NotSentError(
        "unsupported",
        `The GitHub CLI (gh) ${problem} at ${quoted(file, 200)}. ${INSTALL_ADVICE}`,
      );
    }
  }

  async function fetch(url: string, init: TransportInit): Promise<Response> {
    const { method = "GET", maxBytes = DEFAULT_LIMITS.maxResponseBytes } = init;
    const tried = flags;
    const result = await run(["api", ...tried, ...argumentsFor(host, url, init)], {
      stdin: (init.body ?? undefined) as string | Uint8Array | undefined,
      signal: init.signal ?? undefined,
      maxOutputBytes: maxBytes + HEAD_BYTES,
    });
    if (
      tried.length > 0 &&
      result.stderr.toString("utf8", 0, 100).startsWith(`unknown flag: ${ESCAPES_FLAG}`)
    ) {
      flags = [];
      return fetch(url, init);
    }
    if (result.overflowed) throw tooLarge("a request through gh", maxBytes);
    return responseOf(host, method, result);
  }

  async function describe(): Promise<string> {
    const signal = AbortSignal.timeout(VERSION_TIMEOUT_MS);
    const { stdout } = await run(["--version"], { signal, maxOutputBytes: HEAD_BYTES }).catch(
      (error: unknown) => {
        if (!signal.aborted) throw error;
        throw new GitHubError(
          "timeout",
          `\`gh --version\` did not end within ${VERSION_TIMEOUT_MS} ms. Check ghPath.`,
        );
      },
    );
    return `gh ${/version (\S+)/.exec(stdout.toString())?.[1] ?? "of an unknown version"} (${program})`;
  }

  return { hostname: new URL(host.webUrl).host, altersControlCharacters: true, fetch, describe };
}
